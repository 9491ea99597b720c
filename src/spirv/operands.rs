//! Splits an instruction's words into operands, by the grammar. Allocates nothing.

use std::borrow::Cow;
use std::ops::Range;

use super::grammar::{Category, OperandKind, OperandSpec};
use super::places::Places;
use super::{Id, Instruction};

#[derive(Clone, Copy, Debug)]
pub struct Operand<'a> {
    /// [`OperandKind::Raw`] for all the words left over in a malformed instruction.
    pub kind: OperandKind,
    /// The number of its first word in the instruction.
    pub start: usize,
    /// Never empty. Only strings, wide numbers and raw words have more than one.
    pub words: &'a [u32],
    /// Its place in the grammar; `None` for raw words, and ids that the grammar leaves open.
    pub spec: Option<&'static OperandSpec>,
    /// Which repetition of its place it is, from 1; 0 if the place does not repeat.
    pub ordinal: u32,
}

impl Operand<'_> {
    /// Its first word.
    #[inline]
    pub fn value(&self) -> u32 {
        self.words[0]
    }

    #[inline]
    pub fn id(&self) -> Id {
        Id(self.value())
    }

    /// Its word numbers, for [`Instruction::words_span`].
    #[inline]
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.words.len()
    }

    /// `Result type`, `Pointer`, `Argument 2`.
    pub fn label(&self) -> Cow<'static, str> {
        let open = if self.kind == OperandKind::Raw { self.kind.name() } else { "Operand" };
        match (self.spec.map_or(open, OperandSpec::name), self.ordinal) {
            (name, 0) => name.into(),
            // Other instructions refer to a structure's members by number, from 0.
            ("Member", ordinal) => format!("Member {}", ordinal - 1).into(),
            (name, ordinal) => format!("{name} {ordinal}").into(),
        }
    }
}

/// The operands of an instruction, which hold each of its words but the first.
#[derive(Clone)]
pub struct Operands<'a> {
    instruction: Instruction<'a>,
    position: usize,
    places: Places,
}

impl<'a> Operands<'a> {
    #[inline]
    pub(super) fn new(instruction: Instruction<'a>) -> Self {
        Self { instruction, position: 1, places: Places::of(instruction.opcode()) }
    }

    /// After the last operand: the place that should have been filled next, if any.
    pub(super) fn missing(&mut self) -> Option<&'static OperandSpec> {
        self.places.missing()
    }

    /// Acts on an operand that may shape what follows. Gives its length; `None` if that is unknown.
    fn interpret(&mut self, kind: OperandKind, word: u32) -> Option<usize> {
        let instruction = self.instruction;
        match kind {
            OperandKind::LiteralString => {
                return Some(instruction.string_bytes(self.position).len() / 4 + 1);
            }
            OperandKind::LiteralContextDependentNumber => {
                return instruction.literal_type().map(|number| number.words());
            }
            OperandKind::LiteralExtInstInteger => {
                self.places.enter_extended(instruction.opcode(), instruction.ext_set(), word);
            }
            _ => self.places.follow(kind, word),
        }
        Some(1)
    }
}

impl<'a> Iterator for Operands<'a> {
    type Item = Operand<'a>;

    #[inline]
    fn next(&mut self) -> Option<Operand<'a>> {
        let start = self.position;
        let rest = self.instruction.words.get(start..)?;
        let &word = rest.first()?;
        let raw = Operand { kind: OperandKind::Raw, start, words: rest, spec: None, ordinal: 0 };
        let operand = match (self.places.take(), &mut self.places.open_ids) {
            // Only a run of unreadable words is this long, and it may be most of the file.
            _ if start > usize::from(u16::MAX) => raw,
            (Some((place, ordinal)), _) => {
                let kind = place.kind;
                let is_id = kind.category() == Category::Id;
                let length = if is_id { Some(1) } else { self.interpret(kind, word) };
                length.map_or(raw, |length| {
                    let words = &rest[..length.min(rest.len())];
                    Operand { kind, start, words, spec: Some(place), ordinal }
                })
            }
            (None, Some(count)) => {
                *count += 1;
                Operand { kind: OperandKind::IdRef, words: &rest[..1], ordinal: *count, ..raw }
            }
            (None, None) => raw,
        };
        self.position += operand.words.len();
        Some(operand)
    }
}
