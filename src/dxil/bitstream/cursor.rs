//! Reads bits, lowest first.

use crate::model::{Bits, Selection, Span};

/// A range of bits, counted from the file's first. A file within the size limit has 2³¹ at most.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Extent {
    pub start: u32,
    pub end: u32,
}

impl Extent {
    pub fn of(span: Span) -> Self {
        Self { start: span.offset.saturating_mul(8), end: span.end().saturating_mul(8) }
    }

    pub fn length(self) -> u32 {
        self.end.saturating_sub(self.start)
    }

    pub fn span(self) -> Span {
        Selection::from(self).span
    }
}

impl From<Extent> for Selection {
    fn from(extent: Extent) -> Self {
        if extent.length() == 0 {
            return Span::new(extent.start / 8, 0).into();
        }
        let (span, bits) = Bits::place(0, extent.start.into(), extent.length());
        Self { span, bits: Some(bits) }
    }
}

/// Why something cannot be read, as a diagnostic's message.
pub type Cause = &'static str;

const CUT_SHORT: Cause = "The block ends in the middle of an entry";

pub struct Cursor<'a> {
    pub file: &'a [u8],
    /// Where the bitcode starts. Alignment counts from here, since parts may be unaligned.
    pub origin: u32,
    pub position: u32,
    pub end: u32,
}

impl Cursor<'_> {
    pub fn remaining(&self) -> u32 {
        self.end.saturating_sub(self.position)
    }

    /// At least the next 57 bits; zeros past the end of the file.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = self.file.get(self.position as usize / 8..).unwrap_or_default();
        let word = match rest.first_chunk() {
            Some(bytes) => u64::from_le_bytes(*bytes),
            None => rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte)),
        };
        word >> (self.position % 8)
    }

    /// `width` is 32 at most.
    #[inline]
    pub fn fixed(&mut self, width: u32) -> Result<u64, Cause> {
        if width > self.remaining() {
            return Err(CUT_SHORT);
        }
        let value = self.peek() & ((1 << width) - 1);
        self.position += width;
        Ok(value)
    }

    /// A number in chunks of `width` bits, 2 to 32, whose top bit says that another follows.
    #[inline]
    pub fn variable(&mut self, width: u32) -> Result<u64, Cause> {
        let more = 1 << (width - 1);
        let (mut value, mut shift) = (0, 0);
        while shift < 64 {
            let chunk = self.fixed(width)?;
            value |= (chunk & (more - 1)) << shift;
            if chunk & more == 0 {
                return Ok(value);
            }
            shift += width - 1;
        }
        Err("A variable-width number is longer than 64 bits")
    }

    /// Skips to the next multiple of 32 bits.
    pub fn align(&mut self) -> Result<u64, Cause> {
        self.fixed(self.origin.wrapping_sub(self.position) % 32)
    }
}
