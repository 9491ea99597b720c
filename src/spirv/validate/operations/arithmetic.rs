//! Arithmetic that works on each component.

use super::common::*;

const UNSIGNED_PAIR: Shape =
    Shape::Typed("a structure of two unsigned integers or vectors of one type", |ty| {
        twin_component(ty).is_some_and(Type::is_unsigned)
    });

const INT_PAIR: Shape = Shape::Typed("a structure of two integers or vectors of one type", |ty| {
    twin_component(ty).is_some_and(|component| component.op() == Op::TypeInt)
});

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    let (signature, is_remainder) = match op {
        Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FNegate | Op::FmaKHR | Op::FRem | Op::FMod => {
            (signature!(ALL_AS_RESULT => FLOAT), matches!(op, Op::FRem | Op::FMod))
        }
        Op::UDiv | Op::UMod => (signature!(ALL_AS_RESULT => UNSIGNED), op == Op::UMod),
        Op::IAdd | Op::ISub | Op::IMul | Op::SDiv | Op::SNegate | Op::SRem | Op::SMod => (
            signature!(Shape::Each(&[INT.sized_as(ResultType)]) => INT),
            matches!(op, Op::SRem | Op::SMod),
        ),
        Op::IAddCarry | Op::ISubBorrow | Op::UMulExtended => return check_wide(inst, &UNSIGNED_PAIR),
        Op::SMulExtended => return check_wide(inst, &INT_PAIR),
        _ => return super::matrices::check(inst, op),
    };
    match inst.ty().map(Type::op) {
        Ok(Op::TypeCooperativeMatrixNV) if matches!(op, Op::FMul | Op::IMul) => inst.expect(signature),
        Ok(Op::TypeVectorIdEXT | Op::TypeCooperativeMatrixKHR | Op::TypeCooperativeMatrixNV)
            if !is_remainder => check_cooperative(inst, op),
        _ => inst.expect(signature),
    }
}

/// The operands need only be shaped as the result, since sizes may be specialization constants.
fn check_cooperative(inst: Inst, op: Op) -> Check {
    let (name, is_allowed): (_, fn(Type) -> bool) = match op {
        Op::UDiv => ("unsigned integers", |it| it.is_unsigned()),
        Op::IAdd | Op::ISub | Op::IMul | Op::SDiv | Op::SNegate => {
            ("integers", |it| it.op() == Op::TypeInt)
        }
        _ => ("floats", |it| it.op() == Op::TypeFloat),
    };
    let result = inst.ty()?;
    let component = component_of(result).ok_or(Stop)?;
    want!(is_allowed(component), inst.result_type(), "a type made of {name}")?;
    let ignores_sign = component.op() == Op::TypeInt && op != Op::UDiv;
    inst.args().try_for_each(|operand| {
        let found = operand.ty()?;
        let own = component_of(found);
        match result.op() {
            Op::TypeVectorIdEXT => operand.expect_vector_shape(found, result)?,
            Op::TypeCooperativeMatrixKHR => {
                agree!(own.is_some_and(is_allowed), operand, "a cooperative matrix of {name}")?;
                operand.expect_matrix_shape(found, result, Reshaping::default())?;
            }
            _ if ignores_sign => agree!(found.op() == result.op(), operand, "`{result}`")?,
            _ => expect_type(operand, result, "the result type")?,
        }
        let is_as_wide = own.and_then(Type::width) == component.width();
        agree!(is_as_wide || !ignores_sign, operand, "components as wide as `{component}`")
    })
}

fn twin_component(ty: Type) -> Option<Type> {
    pair_of(ty).filter(|(low, high)| low == high)?.0.scalar()
}

/// An operation whose result has a low and a high half.
fn check_wide(inst: Inst, result: &Shape) -> Check {
    inst.result_type().expect(result)?;
    let (half, _) = pair_of(inst.ty()?).ok_or(Stop)?;
    inst.args().try_for_each(|operand| expect_type(operand, half, "the result's member"))
}
