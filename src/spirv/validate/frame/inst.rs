//! An instruction, as rules see it.

use super::facts::{Fact, Role};
use super::{Check, Context, Operand, Stop, Trust, Type};
use crate::spirv::grammar::{ExtSet, Op};
use crate::spirv::{Instruction, Region};

#[derive(Clone, Copy)]
pub struct Inst<'a> {
    pub cx: &'a Context<'a>,
    pub(super) fact: &'a Fact<'a>,
}

impl<'a> std::ops::Deref for Inst<'a> {
    type Target = Fact<'a>;

    #[inline]
    fn deref(&self) -> &Fact<'a> {
        self.fact
    }
}

impl PartialEq for Inst<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.fact, other.fact)
    }
}

impl<'a> Inst<'a> {
    /// Its words, strings and operand walk.
    #[inline(always)]
    pub fn raw(self) -> Instruction<'a> {
        let Fact { index, words, marks, .. } = *self.fact;
        Instruction { module: self.cx.module, words, index, marks }
    }

    #[inline]
    pub fn op(self) -> Op {
        Op(self.fact.opcode.into())
    }

    /// The extended instruction's name, or else the opcode's.
    pub fn name(self) -> &'static str {
        self.raw().ext_entry().or(self.op().entry()).map_or("", |entry| entry.name())
    }

    /// The set of an extended instruction.
    #[inline]
    pub fn ext_set(self) -> Option<ExtSet> {
        if self.op().is_extended() { self.raw().ext_set() } else { None }
    }

    /// An extended instruction's number within its set.
    #[inline]
    pub fn ext_number(self) -> u32 {
        self.raw().word(4)
    }

    #[inline]
    pub fn is_type(self) -> bool {
        self.fact.role == Role::Type
    }

    /// Whether it has a result type.
    #[inline]
    pub fn is_value(self) -> bool {
        matches!(self.fact.role, Role::Value | Role::Untyped)
    }

    /// The type that it declares.
    #[inline]
    pub fn as_type(self) -> Option<Type<'a>> {
        self.is_type().then_some(Type(self))
    }

    #[inline(always)]
    pub(super) fn is_usable_value(self) -> bool {
        self.role == Role::Value && self.trust() != Trust::Unusable
    }

    /// The type of its result.
    #[inline]
    pub fn ty(self) -> Check<Type<'a>> {
        let is_usable = self.is_usable_value();
        let fact = self.cx.facts.instructions.get(self.link as usize);
        let ty = fact.filter(|ty| is_usable && ty.trust.get() == Trust::Sound).ok_or(Stop)?;
        Ok(Type(Self { fact: ty, ..self }))
    }

    /// The bits of an integer constant. A specialization constant has none yet.
    pub fn integer(self) -> Option<u64> {
        self.ty().ok().filter(|ty| ty.op() == Op::TypeInt)?;
        match (self.op(), self.raw().words().get(3..)?) {
            (Op::ConstantNull, _) => Some(0),
            (Op::Constant, &[low]) => Some(low.into()),
            (Op::Constant, &[low, high]) => Some(u64::from(high) << 32 | u64::from(low)),
            _ => None,
        }
    }

    pub fn is_spec_constant(self) -> bool {
        self.op().entry().is_some_and(|entry| entry.name().starts_with("OpSpecConstant"))
    }

    #[rustfmt::skip]
    pub fn ends_block(self) -> bool {
        matches!(
            self.op(),
            Op::Branch | Op::BranchConditional | Op::Switch | Op::Return | Op::ReturnValue
            | Op::Kill | Op::Unreachable | Op::TerminateInvocation | Op::IgnoreIntersectionKHR
            | Op::TerminateRayKHR | Op::EmitMeshTasksEXT | Op::AbortKHR
        )
    }

    /// By its word number in the specification.
    #[inline]
    pub fn operand_at(self, word: usize) -> Operand<'a> {
        Operand { inst: self, word }
    }

    #[inline]
    pub fn result_type(self) -> Operand<'a> {
        self.operand_at(1)
    }

    /// Its arguments are the words after the result, or after the number of an extended
    /// instruction or of `OpSpecConstantOp`'s operation.
    #[inline]
    pub fn args(self) -> impl ExactSizeIterator<Item = Operand<'a>> {
        let raw = self.raw();
        let first = match self.op() {
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR => 5,
            Op::SpecConstantOp => 4,
            _ => raw.result_word().unwrap_or(0) + 1,
        };
        (first..raw.words().len()).map(move |word| self.operand_at(word))
    }

    /// One of [`Self::args`], from 0. An optional one that is absent ends the check.
    #[inline]
    pub fn arg(self, n: usize) -> Check<Operand<'a>> {
        self.args().nth(n).ok_or(Stop)
    }

    /// The stretch of the module that it stands in.
    pub fn region(self) -> &'a Region {
        let regions = self.cx.module.regions();
        &regions[regions.partition_point(|region| region.instructions.end <= self.index)]
    }

    #[inline]
    pub fn trust(self) -> Trust {
        self.fact.trust.get()
    }

    pub fn distrust(self, trust: Trust) {
        self.fact.trust.update(|before| before.max(trust));
    }
}

/// With the other values that are declared among the types.
#[rustfmt::skip]
pub fn is_constant(inst: Inst) -> bool {
    matches!(
        inst.op(),
        Op::ConstantTrue | Op::ConstantFalse | Op::Constant | Op::ConstantComposite
        | Op::ConstantSampler | Op::ConstantNull | Op::SpecConstantTrue | Op::SpecConstantFalse
        | Op::SpecConstant | Op::SpecConstantComposite | Op::SpecConstantOp
        | Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT
        | Op::ConstantFunctionPointerINTEL | Op::ConstantStringAMDX | Op::SpecConstantStringAMDX
        | Op::GraphConstantARM | Op::AsmTargetINTEL | Op::AsmINTEL | Op::ConstantSizeOfEXT
        | Op::SpecConstantArchitectureINTEL | Op::SpecConstantTargetINTEL
        | Op::SpecConstantCapabilitiesINTEL | Op::ConstantDataKHR | Op::SpecConstantDataKHR
    )
}

pub fn is_variable(inst: Inst) -> bool {
    matches!(inst.op(), Op::Variable | Op::UntypedVariableKHR)
}
