//! `CTAB`, the comment in which FXC names a shader's constants and samplers.

mod buffers;
pub mod parse;
mod read;
mod text;
mod types;
mod write;

pub(super) use self::read::{CODES, read};
use self::types::Type;
use super::operand::Register;
use crate::model::{Fact, Span, Spanned, enumeration};

pub const TAG: &[u8] = b"CTAB";
const HEADER_SIZE: u32 = 28;
const CONSTANT_SIZE: u32 = 20;

enumeration! {
    pub struct RegisterSet(u16) {
        BOOLEAN = 0: "boolean",
        INTEGER = 1: "integer",
        FLOAT = 2: "float",
        SAMPLER = 3: "sampler",
    }
}

impl RegisterSet {
    const LETTERS: [char; 4] = ['b', 'i', 'c', 's'];

    /// The set of a register, and its number there.
    pub fn of(Register { kind, number }: Register) -> Option<(Self, u32)> {
        Some(match kind {
            Register::BOOLEAN => (Self::BOOLEAN, number),
            Register::INTEGER => (Self::INTEGER, number),
            Register::FLOAT => (Self::FLOAT, number),
            11..=13 => (Self::FLOAT, (kind - 10) * 2048 + number),
            Register::SAMPLER => (Self::SAMPLER, number),
            _ => return None,
        })
    }

    /// The 32-bit words of one register.
    fn width(self) -> u32 {
        if self == Self::BOOLEAN { 1 } else { 4 }
    }
}

#[derive(Default)]
pub struct Table {
    pub creator: Spanned<String>,
    pub target: Spanned<String>,
    pub version: u32,
    pub flags: Spanned<u32>,
    pub constants: Vec<Constant>,
    /// Indices into `constants`, by set and first register. Only a table that was read has them.
    pub order: Vec<usize>,
    /// From the tag to the end of the comment.
    pub span: Span,
}

#[derive(Default)]
pub struct Constant {
    name: Spanned<String>,
    set: RegisterSet,
    first: Spanned<u16>,
    /// Fewer than its type needs if the last are not used.
    count: Spanned<u16>,
    reserved: u16,
    shape: Type,
    /// The bits of each scalar, in the order of an HLSL initializer.
    default: Option<Vec<u32>>,
    pub span: Span,
}

impl Table {
    pub fn unreadable(offset: u32, length: u32) -> Self {
        Self { span: Span::new(offset, length), ..Self::default() }
    }

    fn by_register(&self) -> impl Iterator<Item = &Constant> {
        self.order.iter().map(|&index| &self.constants[index])
    }

    /// The constant that has a register.
    pub fn holder(&self, set: RegisterSet, register: u32) -> Option<&Constant> {
        let after =
            self.order.partition_point(|&at| self.constants[at].start() <= (set.0, register));
        Some(&self.constants[self.order[after.checked_sub(1)?]])
            .filter(|it| it.holds(set, register))
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let known = [("Compiler", &self.creator), ("Target", &self.target)].into_iter();
        let known = known.filter(|(_, text)| !text.value.is_empty());
        known.map(|(label, text)| Fact::new(label, &text.value, text.span))
    }
}

impl Constant {
    fn start(&self) -> (u16, u32) {
        (self.set.0, self.first.value.into())
    }

    fn holds(&self, set: RegisterSet, register: u32) -> bool {
        let within = register.checked_sub(self.first.value.into());
        self.set == set && within.is_some_and(|within| within < self.count.value.into())
    }

    /// The part of it that a register holds.
    pub fn path(&self, register: u32) -> String {
        let mut path = self.name.value.clone();
        self.shape.extend_path(self.set, register - u32::from(self.first.value), &mut path);
        path
    }

    /// Such as `c4`.
    fn register(&self) -> String {
        match RegisterSet::LETTERS.get(usize::from(self.set.0)) {
            Some(letter) => format!("{letter}{}", self.first.value),
            None => format!("set{}_{}", self.set.0, self.first.value),
        }
    }
}
