//! A view of one instruction.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::grammar::{Category, Entry, ExtSet, Op, OperandKind, Shape};
use super::{Id, Module, Operand, Operands};
use crate::model::Span;

/// What the parser learnt of an instruction. From the lowest bit: two for the result's word number,
/// or 0; one for being malformed; five for 1 more than its extended set, or 0.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Marks {
    bits: u8,
    pub usage: Usage,
}

/// Which of an instruction's words are ids that it uses, and which are enumerants. Several
/// passes of the validator ask, and a walk of the grammar for each would take most of its time.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, packed)]
pub(super) struct Usage {
    /// Bit `n` for word `n`, and bit 0 if that is all of them.
    ids: u16,
    /// The word of its one enumerant; 0 for none.
    enumerant: u8,
}

pub(super) enum Enumerants {
    None,
    /// In this word.
    One(usize),
    Several,
}

impl Usage {
    pub const NOTHING: Self = Self { ids: 1, enumerant: 0 };
    const SEVERAL: u8 = u8::MAX;

    /// Words 1 up to `end` are ids, but for the result and one `literal`.
    #[inline]
    pub fn plain(end: usize, result: usize, literal: usize) -> Self {
        let all = if end <= 16 { (1_u32 << end) - 1 } else { 0 };
        Self { ids: (all & !((1 << result | 1 << literal) & !1)) as u16, enumerant: 0 }
    }

    #[inline]
    pub fn with_enumerant(self, word: u8) -> Self {
        Self { enumerant: word, ..self }
    }

    #[inline]
    pub fn add(&mut self, operand: Operand) {
        match operand.kind.category() {
            Category::Id if operand.kind == OperandKind::IdResult => {}
            Category::Id if operand.start < 16 => self.ids |= 1 << operand.start,
            Category::Id => self.ids &= !1,
            Category::ValueEnum | Category::BitEnum if self.enumerant == 0 => {
                self.enumerant = operand.start.try_into().unwrap_or(Self::SEVERAL);
            }
            Category::ValueEnum | Category::BitEnum => self.enumerant = Self::SEVERAL,
            Category::Literal => {}
        }
    }
}

impl Marks {
    const RESULT_WORD: u8 = 0b11;
    const MALFORMED: u8 = 0b100;
    const SET_SHIFT: u32 = 3;

    #[inline]
    pub fn with_result_at(word: usize) -> Self {
        Self { bits: word as u8, usage: Usage::default() }
    }

    pub fn malformed(self) -> Self {
        Self { bits: self.bits | Self::MALFORMED, ..self }
    }

    pub fn with_set(self, set: Option<ExtSet>) -> Self {
        Self { bits: self.bits | set.map_or(0, |set| (set as u8 + 1) << Self::SET_SHIFT), ..self }
    }
}

/// An instruction of a [`Module`]. Words are numbered as in the specification: word 0 holds the
/// word count and the opcode. No method panics, whatever the words are.
#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub(super) module: &'a Module,
    pub(super) words: &'a [u32],
    pub(super) index: u32,
    pub(super) marks: Marks,
}

impl<'a> Instruction<'a> {
    #[inline]
    pub fn module(self) -> &'a Module {
        self.module
    }

    #[inline]
    pub fn index(self) -> u32 {
        self.index
    }

    #[inline]
    pub fn opcode(self) -> Op {
        Op(self.word(0) & 0xFFFF)
    }

    /// `None` for an unknown opcode, and for a zero word, which is padding and not `OpNop`.
    #[inline]
    pub(super) fn entry(self) -> Option<&'static Entry> {
        self.opcode().entry().filter(|_| self.word(0) != 0)
    }

    /// Whether parsing found an error in it, or in what its layout depends on. If not, its opcode
    /// and enumerants are known, it has the operands that the grammar asks for, no id is 0, its
    /// strings end, and its result is not defined earlier.
    #[inline]
    pub fn is_malformed(self) -> bool {
        self.marks.bits & Marks::MALFORMED != 0
    }

    /// Whether its first word gives its true length. If not, it is the words up to where reading
    /// went on.
    #[inline]
    pub fn is_whole(self) -> bool {
        (self.word(0) >> 16) as usize == self.words.len()
    }

    /// All its words, word 0 included.
    #[inline]
    pub fn words(self) -> &'a [u32] {
        self.words
    }

    /// Word `n`, or 0 if there is none.
    #[inline]
    pub fn word(self, n: usize) -> u32 {
        self.words.get(n).copied().unwrap_or(0)
    }

    /// Word `n` as an id; `Id(0)`, which nothing defines, if there is none.
    #[inline]
    pub fn id(self, n: usize) -> Id {
        Id(self.word(n))
    }

    #[inline(always)]
    pub fn result_type(self) -> Option<Id> {
        (self.result_word() == Some(2)).then(|| self.id(1))
    }

    #[inline(always)]
    pub fn result(self) -> Option<Id> {
        self.result_word().map(|n| self.id(n))
    }

    /// Which word holds the result.
    #[inline]
    pub fn result_word(self) -> Option<usize> {
        Some(usize::from(self.marks.bits & Marks::RESULT_WORD)).filter(|&n| n != 0)
    }

    /// The set that an `OpExtInstImport` imports, or that an `OpExtInst` calls into. The
    /// instruction's number is then word 4, and its operands start at word 5.
    #[inline]
    pub fn ext_set(self) -> Option<ExtSet> {
        ExtSet::from_index(usize::from(self.marks.bits >> Marks::SET_SHIFT).checked_sub(1)?)
    }

    /// The grammar's entry for the extended instruction that an `OpExtInst` calls.
    #[inline]
    pub fn ext_entry(self) -> Option<&'static Entry> {
        self.ext_set().filter(|_| self.opcode().is_extended())?.instruction(*self.words.get(4)?)
    }

    /// The bytes of the string that starts at word `n`, without the closing zero. The string
    /// takes `len() / 4 + 1` words.
    #[inline]
    pub fn string_bytes(self, n: usize) -> &'a [u8] {
        let bytes = &self.module.bytes[self.words_span(n..self.words.len()).range()];
        &bytes[..memchr::memchr(0, bytes).unwrap_or(bytes.len())]
    }

    /// The string that starts at word `n`.
    pub fn string(self, n: usize) -> Cow<'a, str> {
        String::from_utf8_lossy(self.string_bytes(n))
    }

    /// As much of that string as `most_words` hold, so that a huge one costs no more.
    pub(super) fn string_start(self, n: usize, most_words: usize) -> Cow<'a, str> {
        Self { words: &self.words[..self.words.len().min(n + most_words)], ..self }.string(n)
    }

    #[inline]
    pub fn span(self) -> Span {
        // It cannot panic, so it is worked out only where a rule fails.
        let start = self.module.starts.get(self.index as usize).copied().unwrap_or(0);
        Span::new(start * 4, self.words.len() as u32 * 4)
    }

    /// The bytes of word `n`; empty, at the instruction's end, if there is none.
    #[inline]
    pub fn word_span(self, n: usize) -> Span {
        self.words_span(n..n.saturating_add(1))
    }

    #[inline]
    pub fn words_span(self, words: Range<usize>) -> Span {
        let offset = |n: usize| self.span().offset + n.min(self.words.len()) as u32 * 4;
        Span::between(offset(words.start), offset(words.end))
    }

    /// Its operands in file order, the result type and the result included.
    #[inline]
    pub fn operands(self) -> Operands<'a> {
        Operands::new(self)
    }

    /// Of the operand that starts at word `n`.
    pub(super) fn kind_at(self, n: usize) -> Option<OperandKind> {
        let entry = self.entry()?;
        let is_after_plain = n == usize::from(entry.shape.plain_start().1) + 1;
        match entry.operands().get(n.wrapping_sub(1)).filter(|_| is_after_plain) {
            Some(place) => Some(place.kind),
            None => self.operands().find(|operand| operand.start == n).map(|operand| operand.kind),
        }
    }

    /// Visits each id that it uses, with the id's word number: the result type, but not the
    /// result. Much faster than [`Self::operands`].
    #[inline(always)]
    pub fn for_each_id(self, mut visit: impl FnMut(usize, Id)) {
        if self.marks.usage.ids & 1 == 0 {
            return self.walk_ids(&mut visit);
        }
        let mut ids = u32::from(self.marks.usage.ids & !1);
        while ids != 0 {
            let n = ids.trailing_zeros() as usize;
            let Some(&word) = self.words.get(n) else { return };
            visit(n, Id(word));
            ids &= ids - 1;
        }
    }

    /// Of an instruction that is not malformed.
    #[inline]
    pub(super) fn enumerants(self) -> Enumerants {
        match self.marks.usage.enumerant {
            0 => Enumerants::None,
            Usage::SEVERAL => Enumerants::Several,
            word => Enumerants::One(word.into()),
        }
    }

    #[inline(never)]
    fn walk_ids(self, visit: &mut dyn FnMut(usize, Id)) {
        for operand in self.operands() {
            if operand.kind.category() == Category::Id && operand.kind != OperandKind::IdResult {
                visit(operand.start, operand.id());
            }
        }
    }

    /// For a complete instruction that has nothing but ids and then plain integers: where the
    /// ids end. An extended instruction's number lies among them.
    #[inline(always)]
    pub(super) fn plain_id_words(self) -> Option<usize> {
        let (shape, first): (Shape, usize) = match self.opcode() {
            opcode if opcode.is_extended() => (self.ext_entry()?.shape, 5),
            opcode => (opcode.entry()?.shape, 1),
        };
        Some(first + shape.leading_ids(self.words.len().checked_sub(first)?)?)
    }
}

impl fmt::Debug for Instruction<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "#{} {} {:?}", self.index, self.opcode(), &self.words[1..])
    }
}
