//! An LLVM 3.7 module, in flat arrays that refer to each other by index.
//!
//! An index may lead nowhere in a damaged module, so look-ups return `Option`.

mod attributes;
mod constants;
mod function;
mod globals;
mod instructions;
mod metadata;
mod read;
mod syntax;
mod types;

use std::ops::Range;

use self::attributes::Attributes;
pub use self::attributes::FUNCTION_SLOT;
pub use self::instructions::code;
pub use self::metadata::MetaKind;
use self::metadata::Metadata;
pub(crate) use self::read::CODES;
pub use self::read::{Reach, read};
pub use self::syntax::{Lead, Part, Piece, Words};
pub use self::types::{Type, TypeKind};
use super::bitstream::Extent;
use crate::model::Diagnostics;

/// The index that nothing has.
pub const NONE: u32 = u32::MAX;

/// A stretch of one of the module's arrays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Run {
    pub start: u32,
    pub end: u32,
}

impl Run {
    /// From `start` to the end of `list`.
    pub fn since<T>(start: usize, list: &[T]) -> Self {
        Self { start: start as u32, end: list.len() as u32 }
    }

    fn append<T>(list: &mut Vec<T>, items: impl IntoIterator<Item = T>) -> Self {
        let start = list.len();
        list.extend(items);
        Self::since(start, list)
    }

    #[inline]
    pub fn of<T>(self, list: &[T]) -> &[T] {
        list.get(self.start as usize..self.end as usize).unwrap_or_default()
    }

    pub fn indices(self) -> Range<u32> {
        self.start..self.end
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }
}

#[derive(Default)]
pub struct Module {
    pub bitcode: Extent,
    pub triple: (Run, Extent),
    pub data_layout: (Run, Extent),
    pub types: Vec<Type>,
    pub attributes: Attributes,
    /// The module's own, then each function's.
    pub values: Vec<Value>,
    /// Global variables and aliases.
    pub variables: Vec<Variable>,
    pub functions: Vec<Function>,
    pub blocks: Vec<BasicBlock>,
    pub instructions: Vec<Instruction>,
    pub metadata: Metadata,
    /// The names of sections, in `text`.
    pub sections: Vec<Run>,
    pub pieces: Vec<Piece>,
    pub numbers: Vec<u64>,
    pub text: Vec<u8>,
    /// Whether function bodies were stepped over.
    pub is_partial: bool,
    pub diagnostics: Diagnostics,
}

#[derive(Clone, Copy)]
pub struct Value {
    pub kind: ValueKind,
    pub type_id: u32,
    pub name: Run,
    /// The number that stands for a global or local without a name.
    pub slot: u32,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq)]
pub enum ValueKind {
    Global,
    Argument,
    Instruction(u32),
    Null,
    Undefined,
    Integer(i64),
    Float(u64),
    /// In `pieces`.
    Aggregate(Run),
    /// In `pieces`.
    Expression(Run),
    /// Integers or floats, in `numbers`.
    Data(Run),
    /// With its record's code.
    Unreadable(u32),
}

impl ValueKind {
    pub fn is_constant(self) -> bool {
        !matches!(self, Self::Global | Self::Argument | Self::Instruction(_))
    }
}

pub struct Variable {
    pub value: u32,
    /// What follows the equals sign.
    pub pieces: Run,
}

#[derive(Default)]
pub struct Function {
    pub value: u32,
    pub signature: u32,
    pub attributes: u32,
    pub is_definition: bool,
    /// What precedes its name, and what follows its parameters.
    pub pieces: [Run; 2],
    /// In `values`.
    pub arguments: Run,
    pub blocks: Run,
    pub instructions: Run,
    /// Pairs of a kind and a node, in `numbers`.
    pub attachments: Run,
}

pub struct BasicBlock {
    pub name: Run,
    pub slot: u32,
    /// Never empty.
    pub instructions: Run,
}

pub struct Instruction {
    /// Its record's, or [`code::UNREADABLE`].
    pub code: u8,
    pub value: u32,
    pub pieces: Run,
    /// A `DILocation` node.
    pub location: u32,
    /// Pairs of a kind and a node, in `numbers`.
    pub attachments: Run,
    pub extent: Extent,
}

impl Module {
    #[inline]
    pub fn value(&self, id: u32) -> Option<&Value> {
        self.values.get(id as usize)
    }

    #[inline]
    pub fn type_of(&self, value: u32) -> u32 {
        self.value(value).map_or(NONE, |value| value.type_id)
    }

    pub fn name_of(&self, value: u32) -> &[u8] {
        self.value(value).map_or(&[], |value| value.name.of(&self.text))
    }

    /// An integer constant, extended by its sign.
    pub fn integer(&self, value: u32) -> Option<i64> {
        match self.value(value)?.kind {
            ValueKind::Integer(number) => Some(number),
            ValueKind::Null => Some(0),
            _ => None,
        }
    }

    /// The values that some pieces name.
    pub fn operands(&self, pieces: Run) -> impl DoubleEndedIterator<Item = u32> {
        pieces.of(&self.pieces).iter().filter(|it| it.part.is_value()).map(|it| it.index)
    }

    /// The number of the `dx.op` operation that an instruction calls.
    #[inline]
    pub fn operation(&self, instruction: &Instruction) -> Option<u32> {
        let mut operands =
            (instruction.code == code::CALL).then(|| self.operands(instruction.pieces))?;
        self.name_of(operands.next()?).strip_prefix(b"dx.op.")?;
        Some(self.integer(operands.next()?)? as u32)
    }

    /// The blocks that a block's last instruction may go to.
    pub fn successors(&self, block: &BasicBlock) -> impl Iterator<Item = u32> {
        let last = &self.instructions[block.instructions.end as usize - 1];
        let labels = last.pieces.of(&self.pieces).iter().filter(|it| it.part == Part::Label);
        labels.map(|label| label.index).filter(|&index| index != NONE)
    }

    pub fn block_extent(&self, block: &BasicBlock) -> Extent {
        let [first, last] = [block.instructions.start, block.instructions.end - 1]
            .map(|index| self.instructions[index as usize].extent);
        Extent { start: first.start, end: last.end }
    }
}
