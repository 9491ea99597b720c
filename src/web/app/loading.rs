//! Keeps the workers in step with the file on screen.

use std::cell::Cell;
use std::rc::Rc;

use bytes::Bytes;
use gloo::utils::window;
use yew::Callback;

use super::{App, Message};
use crate::explorer::excerpt;
use crate::explorer::protocol::{Chosen, HexRow, Load, Request};
use crate::intake::{Entry, file_stem};
use crate::model::Verdict;
use crate::web::client::Client;
use crate::web::detail::Tab;
use crate::web::files::{self, Given};
use crate::web::open_file::{Check, OpenFile, Place};
use crate::web::workers::Job;

impl App {
    pub(super) fn may_leave(&self) -> bool {
        let question = "This shader has edits that are not saved. Discard them?";
        !self.is_unsaved.get() || window().confirm_with_message(question).unwrap_or(false)
    }

    pub(super) fn open(&mut self) {
        (self.list, self.file, self.places) = Default::default();
        match &self.given[..] {
            [] => {}
            // Most files are one shader, and need not wait to be searched.
            [Given { name, is_in_folder: false, file }] => {
                let stem = file_stem(name, &Entry::whole(Ok(Bytes::new())));
                let file = OpenFile::new(excerpt(name, 200), stem, file.clone());
                file.place
                    .set(Place { selection: self.linked.map(Into::into), ..Place::default() });
                let lister = self.workers.as_mut().and_then(|workers| workers.idle(Job::List));
                lister.inspect(|lister| lister.load(&Load::List(Vec::new()), []));
                self.show(file);
            }
            _ => self.start_list(),
        }
    }

    pub(super) fn start_list(&mut self) {
        self.file = None;
        let Some(workers) = &mut self.workers else { return };
        // Their answers would be about the file that was on screen.
        [Job::Browse, Job::Validate].into_iter().for_each(|job| drop(workers.idle(job)));
        if let Some(lister) = workers.idle(Job::List) {
            let names = self.given.iter().map(|given| (given.name.clone(), given.is_in_folder));
            lister.load(&Load::List(names.collect()), self.given.iter().map(|given| &given.file));
            self.loads += 1;
            (self.list, self.about_list) = (Some(self.loads), self.about(self.loads));
        }
    }

    pub(super) fn choose(
        &mut self,
        Chosen { id, name, stem, content, debug_file }: Chosen,
        wanted: Option<Place>,
    ) {
        let is_open = self.file.as_ref().is_some_and(|file| file.id == Some(id));
        if is_open && wanted.is_none() || !self.may_leave() {
            return;
        }
        self.places.resize_with(self.places.len().max(id as usize + 1), Rc::default);
        let place = &mut self.places[id as usize];
        if let Some(Place { selection, tab }) = wanted {
            // A new cell, since the viewer that is leaving still writes to the old one.
            *place = Rc::new(Cell::new(Place { selection, tab: tab.or(place.get().tab) }));
        }
        let bytes = match (&content, &self.given[..]) {
            (Err(_), [only]) if excerpt(&only.name, 600) == name => only.file.clone(),
            _ => files::blob_of(content.as_deref().unwrap_or_default()),
        };
        let file = OpenFile {
            id: Some(id),
            place: place.clone(),
            refusal: content.err(),
            debug_file: debug_file.map(|(name, bytes)| (name, files::blob_of(&bytes))),
            ..OpenFile::new(name, stem, bytes)
        };
        self.show(file);
    }

    fn show(&mut self, file: OpenFile) {
        (self.file, self.first_load) = (Some(file), self.loads + 1);
        self.about_file = self.about(self.first_load);
        self.load();
    }

    fn about(&self, load: u32) -> Callback<Message> {
        self.app.reform(move |message| Message::About(load, Box::new(message)))
    }

    fn load(&mut self) {
        self.loads += 1;
        let browser = self.workers.as_mut().and_then(|workers| workers.idle(Job::Browse));
        if let (Some(browser), Some(file)) = (browser, &self.file) {
            browser.load(&Load::Shader, [file.versions.current()]);
            if let Some((name, debug_file)) = &file.debug_file {
                browser.load(&Load::DebugFile(name.clone()), [debug_file]);
            }
            self.summarise();
        }
    }

    pub(super) fn summarise(&mut self) {
        if let Some(browser) = self.client(Job::Browse) {
            let on_summary = self.about_file.reform(Message::Summarised);
            browser.ask(Request::Summary, move |summary| on_summary.emit(Box::new(summary)));
            // The first rows make the worker name things, which it can do while the page is laid out.
            browser.ask(Request::HexRows { rows: 0..64, columns: 16 }, |_: Vec<HexRow>| {});
        }
        self.validate();
    }

    pub(super) fn validate(&mut self) {
        let checker = self.workers.as_mut().and_then(|workers| workers.idle(Job::Validate));
        let (Some(checker), Some(file)) = (checker, &mut self.file) else { return };
        if let Some(reason) = file.refusal.clone() {
            file.check =
                Check::Done(Verdict { diagnostics: (*reason).into(), ..Verdict::default() }.into());
            return;
        }
        (file.check, file.checks) = (Check::Running, file.checks + 1);
        // With few cores, reading and checking a large file would hold up the first screen.
        let has_few_cores = window().navigator().hardware_concurrency() < 4.0;
        let is_large = file.versions.current().size() > 1e6;
        file.is_check_held = has_few_cores && is_large && file.panes_drawn < 2;
        if !file.is_check_held {
            checker.load(&Load::Shader, [file.versions.current()]);
            let check = file.checks;
            let on_verdict = self.about_file.reform(move |it| Message::Checked(check, it));
            checker.ask(Request::Validate(file.rules.clone()), move |it| on_verdict.emit(it));
        }
    }

    pub(super) fn client(&self, job: Job) -> Option<Client> {
        self.workers.as_ref()?.get(job)
    }

    pub(super) fn step(&mut self, step: isize) {
        if let (Some(browser), Some(file)) = (self.client(Job::Browse), &mut self.file)
            && file.versions.step(step)
        {
            browser.load(&Load::Revision, [file.versions.current()]);
            self.summarise();
        }
    }

    pub(super) fn save(&mut self) {
        if let (Some(browser), Some(file)) = (self.client(Job::Browse), &mut self.file) {
            let (stem, edited) = (file.stem.clone(), file.versions.state().can_undo);
            browser.ask(Request::Save { edited }, move |(extension, bytes): (String, Bytes)| {
                files::save(&format!("{stem}.{extension}"), &files::blob_of(&bytes));
            });
            file.versions.mark_saved();
        }
    }

    pub(super) fn recover(&mut self, job: Job, reason: &str) {
        // It may have been replaced while the message waited.
        if self.client(job).is_some_and(|worker| !worker.has_stopped()) {
            return;
        }
        self.workers.iter_mut().for_each(|workers| workers.replace(job));
        let outcome = match (job, &mut self.file) {
            (Job::List, _) => {
                self.given.clear();
                self.list.take().map_or("", |_| " The list has been closed.")
            }
            (_, None) => "",
            (Job::Validate, Some(OpenFile { check: Check::Done(_), .. })) => "",
            (Job::Validate, Some(file)) => {
                file.check = Check::Failed;
                " The file was not checked."
            }
            (Job::Browse, Some(file)) if file.retried && file.summary.is_none() => {
                if file.versions.step(-1) {
                    self.load();
                    " The last edit stops it, and has been undone."
                } else {
                    (self.file, self.given) = Default::default();
                    " The file could not be opened."
                }
            }
            (Job::Browse, Some(file)) => {
                (file.retried, file.summary, file.panes_drawn) = (true, None, 0);
                // What was on screen may be the cause.
                let tab = file.unapplied_text.as_ref().map(|_| Tab::Edit);
                file.place.set(Place { selection: None, tab });
                self.load();
                " Another worker has opened the file again, with any edits."
            }
        };
        self.notice = Some(format!("A worker stopped: {}.{outcome}", excerpt(reason, 300)));
    }
}
