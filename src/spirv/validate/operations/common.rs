//! The shapes and checks that several families of operations share, and the frame with them.

use std::fmt;

pub(super) use crate::spirv::validate::frame::*;
pub(super) use crate::spirv::validate::{Api, Relaxation};

codes! {
    pub NOT_CONSTANT = "spirv/operand-not-constant": "An operand that must be a constant is computed at run time.";
    pub BAD_COUNT = "spirv/operand-count": "An operation has more or fewer operands than its types call for.";
    pub STORAGE_ONLY = "spirv/storage-only-type": "An operation computes with a type that may only be stored and converted.";
}

pub const ONE_BOOL: Shape = BOOLS.scalar();
pub const ONE_INT: Shape = INT.scalar();
pub const ONE_UNSIGNED: Shape = UNSIGNED.scalar();
pub const U32: Shape = ONE_UNSIGNED.bits(32);
pub const F32: Shape = FLOAT.bits(32).scalar();
pub const VEC3: Shape = FLOAT.bits(32).counts(&[3]);
pub const MATRIX: Shape = declared_by!(TypeMatrix, "a matrix");
pub const CONSTANT_INT32: Shape = Shape::Rule(|operand| expect_constant(operand, &INT32));

/// The shape of every type that one opcode declares.
macro_rules! declared_by {
    ($op:ident, $name:literal) => {
        Shape::Typed($name, |ty| ty.op() == Op::$op)
    };
}

/// An [`EntryLimit`] to some execution models.
macro_rules! stages {
    ($needs:literal: $($model:ident)|+) => {
        EntryLimit { allows: |_, entry| matches!(entry.model, $(ExecutionModel::$model)|+), needs: $needs }
    };
}

/// Reports an operand's type unless the condition holds. The message follows "expected".
macro_rules! want {
    ($holds:expr, $operand:expr, vuid $vuid:expr, $($expected:tt)+) => {
        if $holds { Ok(()) } else { Err(refuse_type($operand, $vuid, format_args!($($expected)+))) }
    };
    ($holds:expr, $operand:expr, $($expected:tt)+) => {
        want!($holds, $operand, vuid "", $($expected)+)
    };
}

/// [`want!`] for a comparison with the result type, which may then be the mistake.
macro_rules! agree {
    ($holds:expr, $operand:expr, $($expected:tt)+) => {
        want!($holds, $operand, $($expected)+).inspect_err(|_| $operand.inst.distrust(Trust::Unusable))
    };
}

pub(super) use {agree, declared_by, stages, want};

#[cold]
pub fn refuse_type(operand: Operand, vuid: &'static str, expected: fmt::Arguments) -> Stop {
    let Ok(found) = operand.ty() else { return Stop };
    let code = if operand.is_result_type() { RESULT_TYPE } else { OPERAND_TYPE };
    let at = Problem::from(operand).vuid_in_vulkan(vuid);
    at.report(&code, format_args!("{operand} is `{found}`; expected {expected}"))
}

/// `role` says where `expected` comes from: "the result's component".
#[inline]
pub fn expect_type(operand: Operand, expected: Type, role: &str) -> Check {
    agree!(operand.ty()? == expected, operand, "`{expected}`, {role}")
}

pub fn expect_constant(operand: Operand, shape: &Shape) -> Check {
    operand.expect(shape)?;
    expect_known_early(operand, "")
}

/// That it is a constant or a specialization constant.
pub fn expect_known_early(operand: Operand, vuid: &'static str) -> Check {
    let definition = operand.definition()?;
    let op = definition.op();
    require!(
        op.class() == Class::ConstantCreation
            || definition.is_spec_constant()
            || matches!(op, Op::ConstantSizeOfEXT | Op::GraphConstantARM),
        Problem::from(operand).vuid_in_vulkan(vuid),
        NOT_CONSTANT,
        "{operand} is {}; expected a constant",
        definition.kind()
    )
}

/// That it is an `OpVariable` in one of `classes`.
pub fn expect_variable(operand: Operand, classes: &[StorageClass]) -> Check {
    let is_placed = operand.ty()?.storage_class().is_some_and(|class| classes.contains(&class));
    let listed = fmt::from_fn(|f| {
        let mut separator = "";
        classes.iter().try_for_each(|class| {
            write!(f, "{}`{class}`", std::mem::replace(&mut separator, " or "))
        })
    });
    want!(is_placed, operand, "a variable in {listed}")?;
    operand.expect(&Shape::Defined("an `OpVariable`", |inst| inst.op() == Op::Variable))
}

/// That the operand's type needs no arithmetic capability that a shader lacks.
#[inline]
pub fn expect_full_use(operand: Operand) -> Check {
    let ty = operand.ty()?;
    require!(
        ty.width() == Some(32) || !(ty.has_limited_use() && has(operand.inst, Capability::Shader)),
        Problem::from(operand).once_for(0),
        STORAGE_ONLY,
        "{operand} is `{ty}`, which without `Int8`, `Int16` or `Float16` is only for storage"
    )
}

/// `noun` is plural: "constituents".
pub fn expect_count(inst: Inst, found: usize, expected: u64, noun: &str) -> Check {
    let (name, ty) = (|| inst.name(), inst.ty()?);
    require!(
        found as u64 == expected,
        inst,
        BAD_COUNT,
        "the number of {noun} in `{}` is {found}; `{ty}` takes {expected}",
        name()
    )
    .inspect_err(|_| inst.distrust(Trust::Unusable))
}

#[inline]
pub fn is_opencl(inst: Inst) -> bool {
    matches!(inst.cx.env.api(), Api::OpenCl | Api::OpenClEmbedded)
}

/// Whether the module is SPIR-V 1.`minor` or later.
pub fn is_since(inst: Inst, minor: u8) -> bool {
    inst.cx.module.header().version >= Version::new(1, minor)
}

/// Whether two sizes are equal, or could be once specialized.
pub fn may_equal<T: PartialEq>(a: Option<T>, b: Option<T>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

/// The scalar of a scalar, a vector or a cooperative matrix.
pub fn component_of(ty: Type) -> Option<Type> {
    ty.scalar().or_else(|| ty.cooperative_component())
}

/// Whether it is a scalar, vector or cooperative matrix of the scalars that `op` declares.
pub fn is_made_of(ty: Type, op: Op) -> bool {
    component_of(ty).is_some_and(|component| component.op() == op)
}

/// The element of an `OpTypeArray`.
pub fn array_element(ty: Type) -> Option<Type> {
    ty.element().filter(|_| ty.op() == Op::TypeArray)
}

/// The two members of a structure that has no more.
pub fn pair_of(ty: Type) -> Option<(Type, Type)> {
    let mut members = ty.members();
    members.next().zip(members.next()).filter(|_| members.next().is_none())
}

/// Two or four 16-bit floats, where `AtomicFloat16VectorNV` lets atomics take them.
pub fn is_atomic_vector(ty: Type) -> bool {
    has(ty.0, Capability::AtomicFloat16VectorNV)
        && is_made_of(ty, Op::TypeFloat)
        && ty.width() == Some(16)
        && matches!(ty.count(), Some(2 | 4))
}
