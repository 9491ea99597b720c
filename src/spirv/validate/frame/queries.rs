//! Small questions that every group of rules asks.

use super::{Check, Inst, Stop, Type};
use crate::spirv::grammar::{BuiltIn, Capability, Decoration, Op};

#[inline]
pub fn has(inst: Inst, capability: Capability) -> bool {
    inst.cx.declared.has(capability)
}

/// The type that one word of a type's declaration names.
#[inline]
pub fn part(ty: Type, word: usize) -> Check<Type> {
    ty.0.operand_at(word).definition()?.as_type().ok_or(Stop)
}

/// An array's element, or any other type itself.
pub fn without_array(ty: Type) -> Type {
    ty.element().filter(|_| ty.is_array()).unwrap_or(ty)
}

pub fn member_count(structure: Inst) -> usize {
    structure.raw().words().len().saturating_sub(2)
}

/// What a variable holds, or another pointer points to.
pub fn data_type(pointer: Inst) -> Check<Type> {
    match pointer.op() {
        Op::UntypedVariableKHR => pointer.operand_at(4).definition()?.as_type().ok_or(Stop),
        _ => pointer.ty()?.pointee().ok_or(Stop),
    }
}

/// Which heap of descriptors the variable stands for.
pub fn heap_of(variable: Inst) -> Option<BuiltIn> {
    let built_in = BuiltIn(variable.decorations().value(Decoration::BuiltIn)?);
    let is_heap = matches!(built_in, BuiltIn::ResourceHeapEXT | BuiltIn::SamplerHeapEXT);
    (is_heap && variable.op() == Op::UntypedVariableKHR).then_some(built_in)
}
