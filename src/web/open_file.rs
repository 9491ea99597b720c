//! The file on screen, and its versions. The page keeps them, so that edits outlive a worker.

use std::cell::Cell;
use std::rc::Rc;

use web_sys::Blob;
use yew::AttrValue;

use super::detail::Tab;
use crate::explorer::protocol::{RuleChoice, Selection, Summary};
use crate::model::{Diagnostic, Verdict};

/// Older versions are forgotten once the newer ones take more than this.
const MOST_UNDO_BYTES: f64 = 1e9;

pub struct OpenFile {
    pub name: AttrValue,
    /// What it is saved as, less the extension.
    pub stem: String,
    pub versions: Versions,
    /// The name and bytes of its separate debug file.
    pub debug_file: Option<(String, Blob)>,
    /// Why it is no shader, where only the search of a whole file could tell.
    pub refusal: Option<Box<Diagnostic>>,
    /// Its place in the list, if it came from there.
    pub id: Option<u32>,
    pub place: Rc<Cell<Place>>,
    pub summary: Option<Rc<Summary>>,
    /// Counts summaries, of which each edit brings one.
    pub revision: u32,
    pub panes_drawn: u8,
    pub rules: RuleChoice,
    /// The editor's text, while it has not assembled and so is in no version.
    pub unapplied_text: Option<AttrValue>,
    pub check: Check,
    /// Counts validations, so that the verdict of an earlier one is dropped.
    pub checks: u32,
    /// Whether validation waits for the panes to be drawn.
    pub is_check_held: bool,
    /// A file that stops its worker twice is not tried again.
    pub retried: bool,
}

/// Where the user was in a file, to come back to.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Place {
    pub selection: Option<Selection>,
    pub tab: Option<Tab>,
}

/// How far validation has come.
#[derive(Clone)]
pub enum Check {
    Running,
    Done(Rc<Verdict>),
    Failed,
}

impl PartialEq for Check {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Done(ours), Self::Done(theirs)) => Rc::ptr_eq(ours, theirs),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

impl OpenFile {
    pub fn new(name: String, stem: String, file: Blob) -> Self {
        Self {
            name: name.into(),
            stem,
            versions: Versions { saved: file.clone(), all: vec![file], current: 0 },
            debug_file: None,
            refusal: None,
            id: None,
            place: Rc::default(),
            summary: None,
            revision: 0,
            panes_drawn: 0,
            rules: RuleChoice::default(),
            unapplied_text: None,
            check: Check::Running,
            checks: 0,
            is_check_held: false,
            retried: false,
        }
    }
}

pub struct Versions {
    all: Vec<Blob>,
    current: usize,
    saved: Blob,
}

#[derive(Clone, Copy, PartialEq)]
pub struct EditState {
    pub can_undo: bool,
    pub can_redo: bool,
    pub is_unsaved: bool,
}

impl Versions {
    pub fn current(&self) -> &Blob {
        &self.all[self.current]
    }

    pub fn state(&self) -> EditState {
        EditState {
            can_undo: self.current > 0,
            can_redo: self.current + 1 < self.all.len(),
            is_unsaved: *self.current() != self.saved,
        }
    }

    pub fn push(&mut self, edited: Blob) {
        self.all.truncate(self.current + 1);
        self.all.push(edited);
        while self.all.len() > 2 && self.all.iter().map(Blob::size).sum::<f64>() > MOST_UNDO_BYTES {
            self.all.remove(0);
        }
        self.current = self.all.len() - 1;
    }

    /// Undoes or redoes, and says whether there was anything to.
    pub fn step(&mut self, step: isize) -> bool {
        let next = self.current.checked_add_signed(step).filter(|&next| next < self.all.len());
        self.current = next.unwrap_or(self.current);
        next.is_some()
    }

    pub fn mark_saved(&mut self) {
        self.saved = self.current().clone();
    }
}
