//! A run of tokens that knows its place in the file.

use crate::model::Span;

#[derive(Clone, Copy, Default)]
pub struct Words<'a> {
    words: &'a [[u8; 4]],
    offset: u32,
}

impl<'a> Words<'a> {
    #[inline]
    pub fn new(file: &'a [u8], span: Span) -> Self {
        let words = file.get(span.range()).unwrap_or_default().as_chunks().0;
        Self { words, offset: span.offset }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.words.is_empty()
    }

    #[inline]
    pub fn offset(self) -> u32 {
        self.offset
    }

    #[inline]
    pub fn span(self) -> Span {
        Span::new(self.offset, self.words.len() as u32 * 4)
    }

    pub fn bytes(self) -> &'a [u8] {
        self.words.as_flattened()
    }

    #[inline]
    pub fn get(self, index: usize) -> Option<u32> {
        self.words.get(index).copied().map(u32::from_le_bytes)
    }

    /// Zero if there is none.
    #[inline]
    pub fn first(self) -> u32 {
        self.get(0).unwrap_or(0)
    }

    /// The first two, low half first, as one number.
    #[inline]
    pub fn wide(self) -> u64 {
        u64::from(self.first()) | u64::from(self.get(1).unwrap_or(0)) << 32
    }

    #[inline]
    pub fn take(&mut self, count: usize) -> Option<Self> {
        let (words, rest) = self.words.split_at_checked(count)?;
        let taken = Self { words, offset: self.offset };
        *self = Self { words: rest, offset: self.offset + count as u32 * 4 };
        Some(taken)
    }

    #[inline]
    pub fn word(&mut self) -> Option<u32> {
        self.take(1).map(Self::first)
    }

    #[inline]
    pub fn skip(mut self, count: usize) -> Self {
        self.take(count.min(self.len()));
        self
    }

    /// What was taken of these to leave `rest`.
    #[inline]
    pub fn before(self, rest: Self) -> Self {
        Self { words: &self.words[..self.len() - rest.len()], ..self }
    }

    /// Whole runs of `size`.
    #[inline]
    pub fn chunks(mut self, size: usize) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || self.take(size))
    }
}

/// Some bits of a token.
#[inline]
pub const fn bits(token: u32, shift: u32, width: u32) -> u32 {
    token >> shift & ((1 << width) - 1)
}

/// Set in an opcode or operand token that another token extends.
pub const EXTENDED: u32 = 1 << 31;
