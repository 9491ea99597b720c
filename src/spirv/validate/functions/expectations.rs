//! The shapes, checks and codes that these families share.

use super::*;

codes! {
    pub COUNT = "spirv/wrong-operand-count": "An instruction has more or fewer operands than its types call for, or than a limit allows.";
    pub STORAGE_CLASS = "spirv/storage-class": "A storage class is not allowed in this place or this environment.";
}

pub const BOOLEAN: Shape = Shape::Typed("`bool`", |ty| ty.op() == Op::TypeBool);
pub const INTEGER: Shape = INT.scalar();
pub const NOT_VOID: Shape = Shape::Typed("any type but `void`", |ty| ty.op() != Op::TypeVoid);
pub const TYPED_POINTER: Shape = Shape::Typed("a typed pointer", |ty| ty.op() == Op::TypePointer);
pub const UNTYPED_POINTER: Shape =
    Shape::Typed("an untyped pointer", |ty| ty.op() == Op::TypeUntypedPointerKHR);
pub const A_TYPE: Shape = Shape::Defined("a type", |inst| inst.is_type());
pub const A_CONSTANT: Shape = Shape::Defined("a constant", is_constant);
pub const INTEGER_CONSTANT: Shape = Shape::Rule(|it| expect_constant(it, &INTEGER));
pub const INT32_CONSTANT: Shape = Shape::Rule(|it| expect_constant(it, &INT32));
pub const BOOLEAN_CONSTANT: Shape = Shape::Rule(|it| expect_constant(it, &BOOLEAN));

fn expect_constant(operand: Operand, shape: &Shape) -> Check {
    operand.expect(&A_CONSTANT)?;
    operand.expect(shape)
}

/// Runs every check, and holds if each does.
pub fn all(checks: impl Iterator<Item = Check>) -> Check {
    checks.fold(Ok(()), Result::and)
}

pub fn expect_type(operand: Operand, expected: Type, why: &str) -> Check {
    let found = operand.ty()?;
    if found == expected {
        return Ok(());
    }
    let code = if operand.is_result_type() { RESULT_TYPE } else { OPERAND_TYPE };
    let at = Problem::from(operand).see(expected.0, "the expected type");
    fail!(at, code, "{operand} is `{found}`; expected `{expected}`, {why}")
}

/// Holds for a value that is not known yet.
pub fn expect_value(operand: Operand, expected: &str, test: fn(u64) -> bool) -> Check {
    match operand.definition()?.integer() {
        Some(value) if !test(value) => {
            fail!(operand, BAD_VALUE, "{operand} is `{value}`; expected {expected}")
        }
        _ => Ok(()),
    }
}

/// The value of an integer constant of a signed type, if it is below zero.
pub fn negative_value(constant: Inst) -> Option<i64> {
    let bits = constant.integer()?;
    let ty = constant.ty().ok().filter(|ty| !ty.is_unsigned())?;
    let value = if ty.width()? > 32 { bits as i64 } else { (bits as i32).into() };
    (value < 0).then_some(value)
}

/// The type that an operand names.
pub fn named_type(operand: Operand) -> Check<Type> {
    operand.expect(&A_TYPE)?;
    operand.definition().map(Type)
}

pub fn is_block(ty: Type) -> bool {
    ty.op() == Op::TypeStruct && ty.is(Holds::BLOCK)
}

pub fn has_array_stride(ty: Type) -> bool {
    ty.decorations().has(Decoration::ArrayStride)
        || ty.decorations().has(Decoration::ArrayStrideIdEXT)
}

pub fn in_vulkan(inst: Inst) -> bool {
    inst.cx.env.api() == Api::Vulkan
}

/// That the module declares one of `capabilities`. The message names the first.
pub fn expect_capability(
    at: Problem,
    inst: Inst,
    capabilities: &[Capability],
    what: std::fmt::Arguments,
) -> Check {
    let (is_declared, first) = (capabilities.iter().any(|&it| has(inst, it)), capabilities[0]);
    require!(
        is_declared,
        at.once_for(first.0),
        MISSING_CAPABILITY,
        "{what} needs `OpCapability {first}`"
    )
}
