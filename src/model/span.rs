//! Places in a file.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Serialize, Serializer};

/// A range of bytes, counted from the start of the shader.
///
/// Arithmetic saturates, so that a span made from damaged numbers fails a bounds check
/// instead of wrapping around into one.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    BorshSerialize,
    BorshDeserialize,
)]
pub struct Span {
    pub offset: u32,
    pub length: u32,
}

impl Span {
    #[inline]
    pub const fn new(offset: u32, length: u32) -> Self {
        Self { offset, length }
    }

    #[inline]
    pub const fn between(start: u32, end: u32) -> Self {
        Self::new(start, end.saturating_sub(start))
    }

    /// The span of a whole file.
    pub fn of(bytes: &[u8]) -> Self {
        Self::new(0, u32::try_from(bytes.len()).unwrap_or(u32::MAX))
    }

    #[inline]
    pub const fn end(self) -> u32 {
        self.offset.saturating_add(self.length)
    }

    pub const fn is_empty(self) -> bool {
        self.length == 0
    }

    #[inline]
    pub const fn range(self) -> Range<usize> {
        self.offset as usize..self.end() as usize
    }

    pub const fn contains(self, offset: u32) -> bool {
        self.offset <= offset && offset < self.end()
    }

    pub const fn covers(self, other: Self) -> bool {
        self.offset <= other.offset && other.end() <= self.end()
    }

    pub const fn overlaps(self, other: Self) -> bool {
        self.offset < other.end() && other.offset < self.end()
    }

    /// The smallest span that covers both.
    pub fn join(self, other: Self) -> Self {
        Self::between(self.offset.min(other.offset), self.end().max(other.end()))
    }

    /// The part that lies within `bounds`; empty, at the nearer edge, if none does.
    pub fn within(self, bounds: Self) -> Self {
        let clamp = |offset: u32| offset.clamp(bounds.offset, bounds.end());
        Self::between(clamp(self.offset), clamp(self.end()))
    }
}

/// The bits that a field takes of its span, counted from the lowest bit of the span's first byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Bits {
    pub offset: u8,
    pub length: u32,
}

impl Bits {
    /// Places `length` bits that start `bit` bits after byte `origin`, in the bytes they touch.
    pub fn place(origin: u32, bit: u64, length: u32) -> (Span, Self) {
        let offset = (bit % 8) as u8;
        let start = u32::try_from(u64::from(origin) + bit / 8).unwrap_or(u32::MAX);
        let touched = length.saturating_add(offset.into()).div_ceil(8);
        (Span::new(start, touched), Self { offset, length })
    }
}

/// Some bytes, or some of their bits: the one thing that every pane shows as chosen.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize,
)]
pub struct Selection {
    pub span: Span,
    pub bits: Option<Bits>,
}

impl From<Span> for Selection {
    fn from(span: Span) -> Self {
        Self { span, bits: None }
    }
}

impl Selection {
    /// Counted from the first bit of the file.
    pub fn bit_range(self) -> Range<u64> {
        let start = u64::from(self.span.offset) * 8;
        match self.bits {
            Some(Bits { offset, length }) => {
                start + u64::from(offset)..start + u64::from(offset) + u64::from(length)
            }
            None => start..u64::from(self.span.end()) * 8,
        }
    }

    pub fn covers(self, other: Self) -> bool {
        let (outer, inner) = (self.bit_range(), other.bit_range());
        outer.start <= inner.start && inner.end <= outer.end
    }
}

/// A value and the bytes that hold it. Serializes as the value alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spanned<T> {
    pub value: T,
    pub span: Span,
}

impl<T> Spanned<T> {
    pub const fn new(value: T, span: Span) -> Self {
        Self { value, span }
    }

    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Spanned<U> {
        Spanned::new(convert(self.value), self.span)
    }
}

impl<T: Serialize> Serialize for Spanned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}
