//! What the operands of debug information may name.

use crate::spirv::validate::frame::Shape::{Defined, Rule};
use crate::spirv::validate::frame::*;
use {
    OpenClDebugBaseTypeAttributeEncoding as Encoding, OpenClDebugCompositeType as Tag,
    ShaderDebug as D,
};

codes! {
    VALUE = "spirv/debug-value": "A count or a size in debug information is out of range.";
}

pub(super) fn is_shader_flavour(inst: Inst) -> bool {
    inst.ext_set() == Some(ExtSet::ShaderDebug)
}

/// Which debug instruction it is, in either flavour.
pub(super) fn debug_kind(inst: Inst) -> Option<D> {
    let is_debug = matches!(inst.ext_set()?, ExtSet::ShaderDebug | ExtSet::OpenClDebug);
    is_debug.then(|| D(inst.ext_number()))
}

/// The value of an operand that is a literal in one flavour and a constant in the other.
pub(super) fn number(operand: Operand) -> Check<u32> {
    if !is_shader_flavour(operand.inst) {
        return Ok(operand.literal());
    }
    let constant = operand.definition()?;
    let value = constant.integer().filter(|_| constant.op() == Op::Constant && is_uint32(constant));
    value.map(|value| value as u32).ok_or(Stop)
}

macro_rules! one_of {
    ($name:literal: $($kind:ident)|+) => {
        Defined($name, |inst| matches!(debug_kind(inst), Some($(D::$kind)|+)))
    };
    ($kind:ident) => {
        Defined(concat!("a `", stringify!($kind), "`"), |inst| debug_kind(inst) == Some(D::$kind))
    };
}

pub(super) const SOURCE: Shape = one_of!(DebugSource);
pub(super) const COMPILATION_UNIT: Shape = one_of!(DebugCompilationUnit);
pub(super) const BASIC_TYPE: Shape = one_of!(DebugTypeBasic);
pub(super) const VECTOR_TYPE: Shape = one_of!(DebugTypeVector);
pub(super) const FUNCTION_TYPE: Shape = one_of!(DebugTypeFunction);
pub(super) const COMPOSITE: Shape = one_of!(DebugTypeComposite);
pub(super) const DATA_MEMBER: Shape = one_of!(DebugTypeMember);
pub(super) const DEBUG_FUNCTION: Shape = one_of!(DebugFunction);
pub(super) const DECLARATION: Shape = one_of!(DebugFunctionDeclaration);
pub(super) const INLINED_AT: Shape = one_of!(DebugInlinedAt);
pub(super) const LOCAL_VARIABLE: Shape = one_of!(DebugLocalVariable);
pub(super) const EXPRESSION: Shape = one_of!(DebugExpression);
pub(super) const OPERATION: Shape = one_of!(DebugOperation);
pub(super) const SCOPE: Shape = one_of!(
    "a scope: a compilation unit, function, lexical block or composite type":
    DebugCompilationUnit | DebugFunction | DebugLexicalBlock | DebugTypeComposite
);
pub(super) const MEMBER: Shape = one_of!(
    "a `DebugTypeMember`, `DebugFunction` or `DebugTypeInheritance`":
    DebugTypeMember | DebugFunction | DebugTypeInheritance
);
pub(super) const TEMPLATE_TARGET: Shape =
    one_of!("a `DebugTypeComposite` or `DebugFunction`": DebugTypeComposite | DebugFunction);
pub(super) const TEMPLATE_PARAMETER: Shape = one_of!("a template parameter": DebugTypeTemplateParameter | DebugTypeTemplateTemplateParameter);

pub(super) const TYPE: Shape = Defined("a debug type", is_type);
pub(super) const TYPE_OR_PARAMETER: Shape =
    Defined("a debug type or a template parameter", is_type_or_parameter);
pub(super) const RETURN_TYPE: Shape =
    Defined("a debug type, a template parameter or `void`", |inst| {
        inst.op() == Op::TypeVoid || is_type_or_parameter(inst)
    });
pub(super) const CLASS: Shape =
    Defined("the `DebugTypeComposite` of a class or a structure", |inst| {
        let tag = inst.arg(1).and_then(number).map(Tag);
        debug_kind(inst) == Some(D::DebugTypeComposite) && !matches!(tag, Ok(Tag::Union))
    });

pub(super) const CONSTANT: Shape = Defined("an `OpConstant`", |inst| inst.op() == Op::Constant);
pub(super) const CONSTANT_OR_NONE: Shape = Defined("an `OpConstant` or `DebugInfoNone`", |inst| {
    inst.op() == Op::Constant || is_none(inst)
});
pub(super) const FUNCTION_OR_NONE: Shape = Defined("an `OpFunction` or `DebugInfoNone`", |inst| {
    inst.op() == Op::Function || is_none(inst)
});
pub(super) const STORAGE: Shape = Defined("an `OpVariable` or `OpFunctionParameter`", |inst| {
    matches!(inst.op(), Op::Variable | Op::FunctionParameter)
});
#[rustfmt::skip]
pub(super) const GLOBAL: Shape = Defined("an `OpVariable`, a constant or `DebugInfoNone`", |inst| {
    is_none(inst) || matches!(
        inst.op(),
        Op::Variable | Op::ConstantTrue | Op::ConstantFalse | Op::Constant | Op::ConstantComposite
        | Op::ConstantSampler | Op::ConstantNull | Op::SpecConstantTrue | Op::SpecConstantFalse
        | Op::SpecConstant | Op::SpecConstantComposite | Op::SpecConstantOp
    )
});

/// A [`number`].
pub(super) const UINT: Shape = Rule(|operand| match is_shader_flavour(operand.inst) {
    true => operand.expect(&UINT32_CONSTANT),
    false => Ok(()),
});
pub(super) const SPECIALIZABLE: Shape =
    Defined("a constant or specialization constant of type `uint`", |inst| {
        (inst.op() == Op::Constant || inst.is_spec_constant()) && is_uint32(inst)
    });
pub(super) const ANY_INTEGER: Shape = INT.scalar();
pub(super) const INDEX: Shape =
    Defined("an integer `OpConstant`, or a debug variable of integer type", |inst| {
        inst.op() == Op::Constant && inst.integer().is_some()
            || matches!(variable_type(inst), Ok((Encoding::Signed | Encoding::Unsigned, _)))
    });

pub(super) const UP_TO_FOUR: Shape = Rule(|operand| {
    operand.expect(&UINT)?;
    let count = number(operand)?;
    require!((1..=4).contains(&count), operand, VALUE, "{operand} is `{count}`; expected 1 to 4")
});

pub(super) const ENUM_SIZE: Shape = Rule(|size| {
    size.expect(&Defined("an integer `OpConstant`", |inst| {
        inst.op() == Op::Constant && inst.integer().is_some()
    }))?;
    check_not_zero(size)
});

/// A value that ends the instruction is an extra operand, not half of a pair.
pub(super) const ENUM_VALUE: Shape =
    Rule(|value| if value.is_last() { Ok(()) } else { value.expect(&CONSTANT) });

pub(super) const ARRAY_LENGTH: Shape = Rule(|length| {
    length.expect(&Defined(
        "a 32 or 64-bit integer constant, or an unsigned debug variable of that size",
        is_length,
    ))?;
    // Only shaders have arrays whose length is specialized, or 0 for one known at run time.
    if is_shader_flavour(length.inst) {
        Ok(())
    } else if length.definition()?.is_spec_constant() {
        length.expect(&CONSTANT)
    } else {
        check_not_zero(length)
    }
});

fn check_not_zero(operand: Operand) -> Check {
    require!(
        !matches!(operand.integer(), Ok(0)),
        operand,
        VALUE,
        "{operand} is `0`; expected at least 1"
    )
}

fn is_none(inst: Inst) -> bool {
    debug_kind(inst) == Some(D::DebugInfoNone)
}

fn is_type(inst: Inst) -> bool {
    debug_kind(inst).is_some_and(|kind| match kind {
        D::DebugInfoNone | D::DebugTypeMatrix => true,
        D::DebugTypeVectorIdEXT | D::DebugTypeCooperativeMatrixKHR => true,
        _ => (D::DebugTypeBasic..=D::DebugTypeTemplate).contains(&kind),
    })
}

fn is_type_or_parameter(inst: Inst) -> bool {
    let kind = debug_kind(inst);
    is_type(inst)
        || matches!(
            kind,
            Some(D::DebugTypeTemplateParameter | D::DebugTypeTemplateTemplateParameter)
        )
}

fn is_length(inst: Inst) -> bool {
    if inst.op() == Op::Constant || inst.is_spec_constant() {
        return inst
            .ty()
            .is_ok_and(|ty| ty.op() == Op::TypeInt && matches!(ty.width(), Some(32 | 64)));
    }
    matches!(variable_type(inst), Ok((Encoding::Unsigned, Some(32 | 64))))
}

/// The encoding and the bits of a debug variable whose type is a `DebugTypeBasic`.
fn variable_type(variable: Inst) -> Check<(Encoding, Option<u64>)> {
    let is_variable =
        matches!(debug_kind(variable), Some(D::DebugLocalVariable | D::DebugGlobalVariable));
    let ty = variable.cx.lookup(variable.arg(1)?.id()).filter(|_| is_variable);
    let ty = ty.filter(|&ty| debug_kind(ty) == Some(D::DebugTypeBasic)).ok_or(Stop)?;
    Ok((Encoding(number(ty.arg(2)?)?), ty.arg(1)?.integer().ok()))
}
