//! Shifts, bitwise logic and bit fields.

use super::common::*;

pub(super) fn check(inst: Inst, op: Op) -> Check {
    const SIZED: Shape = INT.sized_as(ResultType);
    let on_fields = match op {
        Op::ShiftRightLogical | Op::ShiftRightArithmetic | Op::ShiftLeftLogical => {
            return inst.expect(signature!(SIZED, INT.count_of(ResultType) => INT));
        }
        Op::BitwiseOr | Op::BitwiseXor | Op::BitwiseAnd | Op::Not => {
            return inst.expect(signature!(Shape::Each(&[SIZED]) => INT));
        }
        Op::BitFieldInsert => signature!(AS_RESULT, AS_RESULT, ONE_INT, ONE_INT => INT),
        Op::BitFieldSExtract | Op::BitFieldUExtract | Op::BitReverse => {
            signature!(AS_RESULT, ONE_INT, ONE_INT => INT)
        }
        Op::BitCount => signature!(INT.count_of(ResultType) => INT),
        _ => return Ok(()),
    };
    inst.expect(on_fields)?;
    let base = inst.arg(0)?;
    let ty = base.ty()?;
    require!(
        ty.width() == Some(32) || !inst.cx.is_vulkan(),
        Problem::from(base).vuid("RuntimeSpirv-None-10824").unless(Relaxation::AnyBitwiseWidth),
        OPERAND_TYPE,
        "{base} is `{ty}`; expected 32-bit integers"
    )
}
