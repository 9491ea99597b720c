//! The lengths of arrays, which specialization constants may set.

use crate::spirv::validate::frame::*;

/// An array's length, with a specialization constant at its default. `None` if it is not known.
pub(super) fn length(array: Type) -> Option<u32> {
    evaluate(length_constant(array)?, 4)?.try_into().ok()
}

/// `6`, or `constant 5 = 6` where specialization can change it.
pub(super) fn length_text(array: Type) -> String {
    let value = length(array).map(|length| length.to_string()).unwrap_or_default();
    match length_constant(array)
        .filter(|it| it.is_spec_constant())
        .map(|it| it.decorations().value(Decoration::SpecId))
    {
        Some(Some(id)) => format!("constant {id} = {value}"),
        Some(None) if value.is_empty() => "specialized".to_owned(),
        Some(None) => format!("specialized = {value}"),
        None => value,
    }
}

/// An integer constant's default, through `depth` levels of simple arithmetic.
fn evaluate(constant: Inst, depth: u32) -> Option<u64> {
    let raw = constant.raw();
    if constant.op() != Op::SpecConstantOp {
        return Some(raw.constant()?.bits());
    }
    let operand = |word| evaluate(constant.cx.lookup(raw.id(word))?, depth.checked_sub(1)?);
    let (left, right) = (operand(4)?, operand(5)?);
    match Op(raw.word(3)) {
        Op::IAdd => left.checked_add(right),
        Op::ISub => left.checked_sub(right),
        Op::IMul => left.checked_mul(right),
        Op::UDiv | Op::SDiv => left.checked_div(right),
        Op::ShiftLeftLogical => left.checked_shl(right.try_into().ok()?),
        Op::ShiftRightLogical => left.checked_shr(right.try_into().ok()?),
        _ => None,
    }
}

fn length_constant(array: Type) -> Option<Inst> {
    array.0.cx.lookup(array.0.raw().id(3)).filter(|_| array.op() == Op::TypeArray)
}
