//! An operand, as rules see it.

use super::{Check, Inst, Stop, Trust, Type, fail};
use crate::model::codes;
use crate::spirv::Id;

codes! {
    pub BAD_VALUE = "spirv/operand-value": "An instruction does not take this literal, constant, index or flag.";
    NOT_A_VALUE = "spirv/not-a-value": "An operand names a type, a label or the like, where a value is needed.";
}

/// Prints as ``"`N` of `Reflect` (`%normal`)"``. Its grammar name and its bytes are looked up
/// only for a message.
#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub inst: Inst<'a>,
    /// The number of its first word.
    pub word: usize,
}

impl<'a> Operand<'a> {
    /// The word itself: a literal or an enumerant.
    #[inline]
    pub fn literal(self) -> u32 {
        self.inst.raw().word(self.word)
    }

    #[inline]
    pub fn id(self) -> Id {
        Id(self.literal())
    }

    #[inline]
    pub fn is_result_type(self) -> bool {
        self.word == 1 && self.inst.is_value()
    }

    /// Whether the instruction is long enough to have it.
    pub fn is_present(self) -> bool {
        self.word < self.inst.raw().words().len()
    }

    pub fn is_last(self) -> bool {
        self.word + 1 == self.inst.raw().words().len()
    }

    /// The operand that many words later, or earlier.
    pub fn neighbour(self, distance: isize) -> Self {
        self.inst.operand_at(self.word.saturating_add_signed(distance))
    }

    /// The instruction that defines it, if that has no error.
    #[inline]
    pub fn definition(self) -> Check<Inst<'a>> {
        self.inst.cx.lookup(self.id()).filter(|inst| inst.trust() == Trust::Sound).ok_or(Stop)
    }

    /// The type of the value, or the result type itself. Reports an operand that is no value.
    #[inline]
    pub fn ty(self) -> Check<Type<'a>> {
        if self.is_result_type() { self.inst.ty() } else { Self::value_type(self.inst, self.word) }
    }

    /// Takes the operand in parts, which then pass in registers.
    fn value_type(inst: Inst<'a>, word: usize) -> Check<Type<'a>> {
        match inst.cx.lookup(inst.raw().id(word)) {
            Some(value) if value.is_value() => value.ty(),
            _ => Err(inst.operand_at(word).refuse_as_value()),
        }
    }

    #[cold]
    #[inline(never)]
    fn refuse_as_value(self) -> Stop {
        let _: Check = self.definition().and_then(|definition| self.fail_as_no_value(definition));
        Stop
    }

    /// The bits of the integer constant that it names.
    pub fn integer(self) -> Check<u64> {
        self.definition()?.integer().ok_or(Stop)
    }

    #[cold]
    #[inline(never)]
    pub fn fail_as_no_value<T>(self, definition: Inst) -> Check<T> {
        fail!(self, NOT_A_VALUE, "{self} is {}; expected a value", definition.kind())
    }

    /// Keeps other rules from relying on it.
    pub fn distrust(self) {
        self.inst.distrust(if self.is_result_type() { Trust::Unusable } else { Trust::TypeOnly });
    }

    /// Its place in the grammar, by a walk over the instruction.
    pub(super) fn parsed(self) -> Option<crate::spirv::Operand<'a>> {
        self.inst.raw().operands().find(|operand| operand.range().contains(&self.word))
    }
}
