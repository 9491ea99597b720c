//! A handle on metadata that may be missing or of the wrong shape, which then reads as empty.

use crate::dxil::bitstream::narrow;
use crate::dxil::module::{MetaKind, Module, NONE};
use crate::model::{Span, Spanned};

/// Longer names are cut, since one string may name any number of things.
const LONGEST_NAME: usize = 1024;

pub fn name(bytes: &[u8]) -> String {
    String::from_utf8_lossy(&bytes[..bytes.len().min(LONGEST_NAME)]).into_owned()
}

/// `sky` for `\1?sky@@YAXXZ`.
pub fn plain_name(bytes: &[u8]) -> String {
    let mangled = bytes.strip_prefix(b"\x01?").and_then(|rest| rest.split(|&it| it == b'@').next());
    name(mangled.unwrap_or(bytes))
}

#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub module: &'a Module,
    pub id: u32,
}

impl<'a> Item<'a> {
    /// The nodes of a named list.
    pub fn list(module: &'a Module, name: &str) -> impl Iterator<Item = Self> + use<'a> {
        let list =
            module.metadata.lists.iter().find(|it| it.name.of(&module.text) == name.as_bytes());
        let nodes = list.map_or(&[][..], |list| list.nodes.of(&module.numbers));
        nodes.iter().map(move |&id| Self { module, id: id as u32 })
    }

    pub fn first(module: &'a Module, name: &str) -> Self {
        Self::list(module, name).next().unwrap_or(Self { module, id: NONE })
    }

    pub fn exists(self) -> bool {
        self.module.meta(self.id).is_some()
    }

    pub fn at(self, index: usize) -> Self {
        let stored = self.module.tuple(self.id).get(index).copied().unwrap_or(0);
        Self { id: narrow(stored.wrapping_sub(1)), ..self }
    }

    pub fn items(self) -> impl Iterator<Item = Self> {
        (0..self.module.tuple(self.id).len()).map(move |index| self.at(index))
    }

    /// In a tuple of tags and values, the value after `tag`.
    pub fn tagged(self, tag: u32) -> Self {
        const MOST_TAGS: usize = 64;
        let mut places = (0..self.module.tuple(self.id).len()).step_by(2).take(MOST_TAGS);
        self.at(places
            .find(|&at| self.at(at).number() == Some(tag))
            .map_or(usize::MAX, |at| at + 1))
    }

    pub fn value(self) -> Option<u32> {
        match self.module.meta(self.id)? {
            MetaKind::Value(value) => Some(value),
            _ => None,
        }
    }

    pub fn wide_number(self) -> Option<u64> {
        Some(self.module.integer(self.value()?)? as u64)
    }

    pub fn number(self) -> Option<u32> {
        self.wide_number().map(|number| number as u32)
    }

    pub fn is_set(self) -> bool {
        self.number().is_some_and(|number| number != 0)
    }

    pub fn bytes(self) -> &'a [u8] {
        self.module.meta_text(self.id)
    }

    pub fn text(self) -> String {
        name(self.bytes())
    }

    pub fn span(self) -> Span {
        self.module
            .metadata
            .nodes
            .get(self.id as usize)
            .map(|it| it.extent.span())
            .unwrap_or_default()
    }

    pub fn spanned<T>(self, value: T) -> Spanned<T> {
        Spanned::new(value, self.span())
    }
}
