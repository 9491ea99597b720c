//! Literals whose width and meaning come from a type.

use std::fmt::{self, Write};

use super::grammar::{FPEncoding, Op};
use super::{Id, Instruction, Module, float};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NumberKind {
    Unsigned,
    Signed,
    /// IEEE 754, unless the type names an encoding.
    Float(Option<FPEncoding>),
}

/// An `OpTypeInt` or `OpTypeFloat`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NumberType {
    pub kind: NumberKind,
    /// In bits; never 0.
    pub width: u32,
}

impl NumberType {
    pub(super) const FLOAT: Self = Self { kind: NumberKind::Float(None), width: 32 };

    /// The type that an instruction with these words declares, if it is one of these.
    #[inline]
    pub(super) fn declared_by(opcode: Op, words: &[u32]) -> Option<Self> {
        let kind = match (opcode, words.get(3)) {
            (Op::TypeInt, None | Some(0)) => NumberKind::Unsigned,
            (Op::TypeInt, _) => NumberKind::Signed,
            (Op::TypeFloat, encoding) => NumberKind::Float(encoding.copied().map(FPEncoding)),
            _ => return None,
        };
        Some(Self { kind, width: *words.get(2).filter(|&&width| width != 0)? })
    }

    /// How many words a literal takes.
    pub fn words(self) -> usize {
        self.width.div_ceil(32) as usize
    }
}

/// A literal with its type. Prints as assembly text spells it.
#[derive(Clone, Copy, Debug)]
pub struct Number<'a> {
    pub of_type: NumberType,
    /// Lowest first.
    pub words: &'a [u32],
}

impl Number<'_> {
    /// Its lowest 64 bits.
    pub fn bits(self) -> u64 {
        self.words.iter().take(2).rev().fold(0, |bits, &word| bits << 32 | u64::from(word))
    }

    /// A floating-point value that assembly text spells in hexadecimal, as people read it.
    pub(super) fn in_decimal(self) -> Option<String> {
        let NumberKind::Float(encoding) = self.of_type.kind else { return None };
        float::Format::of(self.of_type.width, encoding)?.explain(self.bits())
    }

    pub(super) fn write(self, text: &mut String) {
        let (bits, mut digits) = (self.bits(), itoa::Buffer::new());
        match (self.of_type.kind, self.words) {
            (NumberKind::Unsigned, [_] | [_, _]) => text.push_str(digits.format(bits)),
            (NumberKind::Signed, [_]) => text.push_str(digits.format(bits as i32)),
            (NumberKind::Signed, [_, _]) => text.push_str(digits.format(bits as i64)),
            (NumberKind::Float(encoding), [_] | [_, _])
                if let Some(format) = float::Format::of(self.of_type.width, encoding) =>
            {
                format.write(bits, text);
            }
            _ => {
                text.push_str("0x");
                for word in self.words.iter().rev() {
                    let _ = write!(text, "{word:08x}");
                }
            }
        }
    }
}

impl fmt::Display for Number<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut text = String::new();
        self.write(&mut text);
        f.pad(&text)
    }
}

#[inline]
pub(super) fn push_number(text: &mut String, number: u32) {
    text.push_str(itoa::Buffer::new().format(number));
}

impl Module {
    /// What `id` is, if it is an integer or floating-point type.
    #[inline]
    fn number_type(&self, id: Id) -> Option<NumberType> {
        let definition = self.definition(id)?;
        NumberType::declared_by(definition.opcode(), definition.words)
    }
}

impl<'a> Instruction<'a> {
    /// The type of the value of an `OpConstant` or `OpSpecConstant`, or of an `OpSwitch`'s cases.
    #[inline]
    pub fn literal_type(self) -> Option<NumberType> {
        if self.opcode() != Op::Switch {
            return self.module.number_type(self.result_type()?);
        }
        let selector = self.module.number_type(self.module.type_of(self.id(1))?)?;
        (!matches!(selector.kind, NumberKind::Float(_))).then_some(selector)
    }

    /// The value of an `OpConstant`, or the default of an `OpSpecConstant`.
    pub fn constant(self) -> Option<Number<'a>> {
        if !matches!(self.opcode(), Op::Constant | Op::SpecConstant) || self.is_malformed() {
            return None;
        }
        Some(Number { of_type: self.literal_type()?, words: self.words.get(3..)? })
    }
}
