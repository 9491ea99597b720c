//! Structures that offsets lead to may be shared, and in a damaged file they may overlap. The tree
//! shows each byte once, so it goes to the first structure that claims it.

use std::collections::BTreeMap;

use super::{Read, Reader, Span, Spanned, Tree};

/// The claimed spans by their starts, each with what is to be known of its owner.
pub struct Claims<T = ()>(BTreeMap<u32, (Span, T)>);

impl<T> Default for Claims<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> Claims<T> {
    /// The last that overlaps `span`.
    pub fn rival(&self, span: Span) -> Option<&(Span, T)> {
        let (_, before) = self.0.range(..span.end()).next_back()?;
        (before.0.end() > span.offset).then_some(before)
    }

    /// For a span that has no rival.
    pub fn insert(&mut self, span: Span, owner: T) {
        self.0.insert(span.offset, (span, owner));
    }

    /// In file order.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.0.values().map(|(span, _)| *span)
    }
}

impl Claims {
    /// Whether all of `span` was free. If so, it no longer is.
    pub fn claim(&mut self, span: Span) -> bool {
        let is_free = !span.is_empty() && self.rival(span).is_none();
        if is_free {
            self.insert(span, ());
        }
        is_free
    }

    /// Confines `read` to the `length` bytes that `pointer` leads to, counting from the start of
    /// the reader's region. It adds to the tree only if they were free.
    pub fn follow<T>(
        &mut self,
        r: &mut Reader,
        what: &str,
        pointer: Spanned<u32>,
        length: u64,
        read: impl FnOnce(&mut Reader) -> Read<T>,
    ) -> Read<T> {
        r.follow(what, r.bounds().offset, pointer)?;
        // Where it overruns, `read` keeps what fits and reports the rest.
        let span = Span::new(r.position(), length.min(r.remaining().length.into()) as u32);
        if self.claim(span) {
            return r.confined(span, read);
        }
        let mut unseen = Reader::new(r.file(), span, Tree::Skip);
        let result = read(&mut unseen);
        unseen.finish().1.listed().iter().for_each(|problem| r.report(problem.clone()));
        result
    }
}
