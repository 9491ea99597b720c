//! Functions, their parameters, calls and returns.

use super::logical_pointers::{self, LOGICAL_POINTER};
use super::*;
use StorageClass as S;

/// The `OpTypeFunction` of the function that an operand names. That function may come later, so it
/// is not trusted to agree with its type.
pub(super) fn type_of(function: Operand) -> Check<Type> {
    function.expect(&FUNCTION)?;
    let definition = function.definition()?;
    let ty = Type(definition.operand_at(4).definition()?);
    let agrees = ty.op() == Op::TypeFunction && ty.0.raw().id(2) == definition.raw().id(1);
    if agrees { Ok(ty) } else { Err(Stop) }
}

pub(super) fn parameter_count(function_type: Type) -> usize {
    function_type.0.args().len() - 1
}

pub(super) fn parameter_type(function_type: Type, n: usize) -> Check<Type> {
    part(function_type, 3 + n)
}

/// The `OpFunctionParameter`s after an `OpFunction`.
pub(super) fn parameters(function: Inst) -> impl Iterator<Item = Inst> {
    let rest = (function.index + 1..function.cx.module.instruction_count())
        .map(move |index| function.cx.inst(index));
    let head =
        rest.take_while(|inst| !matches!(inst.op(), Op::Label | Op::Function | Op::FunctionEnd));
    head.filter(|inst| inst.op() == Op::FunctionParameter)
}

pub(super) fn check_function(inst: Inst) -> Check {
    const FUNCTION_TYPE: Shape =
        Shape::Defined("an `OpTypeFunction`", |inst| inst.op() == Op::TypeFunction);
    let operand = inst.operand_at(4);
    operand.expect(&FUNCTION_TYPE)?;
    let ty = Type(operand.definition()?);
    expect_type(inst.result_type(), part(ty, 2)?, "which `Function Type` returns")?;
    let count = parameter_count(ty);
    let outcome = parameters(inst).enumerate().try_for_each(|(n, parameter)| {
        parameter.ty()?;
        let at = Problem::from(parameter).see(ty.0, "the function's type");
        require!(
            n < count,
            at,
            COUNT,
            "This is parameter {} of a function whose type has {count}",
            n + 1
        )?;
        expect_type(parameter.result_type(), parameter_type(ty, n)?, "as the function's type says")
    });
    // The function's type may be the mistake, and then calls would disagree with it too.
    outcome.inspect_err(|_| operand.distrust())
}

pub(super) fn check_call(inst: Inst) -> Check {
    let (result, callee) = (inst.result_type(), inst.operand_at(3));
    let ty = type_of(callee)?;
    let returned = part(ty, 2)?;
    expect_type(result, returned, "which the function returns")?;
    let (found, expected) = (inst.args().len() - 1, parameter_count(ty));
    require!(
        found == expected,
        callee,
        COUNT,
        "{callee} takes {expected} arguments, but gets {found}"
    )?;
    all(inst.args().skip(1).enumerate().map(|(n, it)| check_argument(it, parameter_type(ty, n)?)))
}

fn check_argument(argument: Operand, parameter: Type) -> Check {
    let (inst, found) = (argument.inst, argument.ty()?);
    let is_lenient = inst.cx.rules.allows(Relaxation::BeforeHlslLegalization);
    if found != parameter
        && !(is_lenient
            && found.op() == Op::TypePointer
            && found.matches(parameter, Likeness::Decorations))
    {
        return expect_type(argument, parameter, "the type of that parameter");
    }
    let class = match parameter.storage_class() {
        Some(class)
            if class != S::PhysicalStorageBuffer && logical_pointers::are_checked(inst.cx) =>
        {
            class
        }
        _ => return Ok(()),
    };
    match class {
        _ if logical_pointers::may_vary(inst, class) => Ok(()),
        S::UniformConstant => Ok(()),
        S::StorageBuffer => logical_pointers::expect_may_vary(argument, class),
        S::Function
        | S::Private
        | S::Workgroup
        | S::AtomicCounter
        | S::TileImageEXT
        | S::ShaderRecordBufferKHR => {
            let definition = argument.definition()?;
            let is_whole = is_variable(definition) || definition.op() == Op::FunctionParameter;
            require!(
                is_whole,
                argument,
                LOGICAL_POINTER,
                "{argument} is {}; expected a variable or a parameter itself",
                definition.kind()
            )
        }
        _ => fail!(
            argument,
            LOGICAL_POINTER,
            "{argument} points into `{class}`, and such a pointer cannot be passed"
        ),
    }
}

pub(super) fn check_return(inst: Inst) -> Check {
    let module = inst.cx.module;
    let function = &module.functions()[module.function_containing(inst.index).ok_or(Stop)?];
    let function = inst.cx.inst(function.instructions.start);
    let expected = function.ty()?;
    let Ok(value) = inst.arg(0) else {
        let at = Problem::from(inst).see(function, "the function");
        return require!(
            expected.op() == Op::TypeVoid,
            at,
            COUNT,
            "`OpReturn` gives no value, but the function returns `{expected}`"
        );
    };
    value.expect(&NOT_VOID)?;
    expect_type(value, expected, "which the function returns")?;
    match inst.cx.rules.allows(Relaxation::LogicalPointer) {
        true => Ok(()),
        false => logical_pointers::check_chosen(value),
    }
}
