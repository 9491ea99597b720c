//! Dot products of integers, and of floats of mixed widths.

use super::common::*;

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    const HALVES: Shape = FLOAT.bits(16).counts(&[2]);
    const BYTES: Shape = FLOAT.bits(8).counts(&[4]);
    const ANY: Shape = Shape::Any;
    let (signature, unsigned_from) = match op {
        Op::SDot => (signature!( => ONE_INT), 2),
        Op::SUDot => (signature!( => ONE_INT), 1),
        Op::UDot => (signature!( => ONE_UNSIGNED), 0),
        Op::SDotAccSat => (signature!(ANY, ANY, AS_RESULT => ONE_INT), 2),
        Op::SUDotAccSat => (signature!(ANY, ANY, AS_RESULT => ONE_INT), 1),
        Op::UDotAccSat => (signature!(ANY, ANY, AS_RESULT => ONE_UNSIGNED), 0),
        Op::FDot4MixAcc32VALVE => return inst.expect(signature!(BYTES, BYTES, AS_RESULT => F32)),
        Op::FDot2MixAcc32VALVE => {
            inst.expect(signature!(HALVES, HALVES, AS_RESULT => F32))?;
            return check_halves(inst, Capability::DotProductFloat16AccFloat32VALVE);
        }
        Op::FDot2MixAcc16VALVE => {
            inst.expect(signature!(HALVES, HALVES, AS_RESULT => FLOAT.bits(16).scalar()))?;
            check_halves(inst, Capability::DotProductFloat16AccFloat16VALVE)?;
            return inst.result_type().expect(&const { Shape::components_of(Arg(0)) });
        }
        _ => return Ok(()),
    };
    inst.expect(signature)?;
    let first = inst.arg(0)?;
    let ty = first.ty()?;
    if ty.op() == Op::TypeInt && ty.width() == Some(32) {
        check_packed(inst, signature.args.len().max(2))
    } else {
        check_vectors(inst, unsigned_from)
    }
}

/// `format` is the number of the argument that says how the vectors are packed.
fn check_packed(inst: Inst, format: usize) -> Check {
    let first = inst.arg(0)?;
    inst.arg(1)?.expect(&INT32)?;
    first.needs(Capability::DotProductInput4x8BitPacked, first.ty()?)?;
    want!(inst.ty()?.width() >= Some(8), inst.result_type(), "at least 8 bits")?;
    require!(
        inst.arg(format).is_ok(),
        inst,
        BAD_COUNT,
        "`{}` needs a `Packed Vector Format`, as its vectors are scalars",
        inst.name()
    )
}

fn check_vectors(inst: Inst, unsigned_from: usize) -> Check {
    inst.expect(signature!(INT.vector(), INT.vector().bits_of(Arg(0)) => Shape::Any))?;
    let (first, second) = (inst.arg(0)?, inst.arg(1)?);
    let ty = first.ty()?;
    want!(may_equal(ty.count(), second.ty()?.count()), second, "as many components as `{ty}`")?;
    want!(inst.ty()?.width() >= ty.width(), inst.result_type(), "the width of `{ty}` or more")?;
    if !has(inst, Capability::DotProductInputAll) {
        let capability = match (ty.count(), ty.width()) {
            (Some(4), Some(8)) => Capability::DotProductInput4x8Bit,
            _ => Capability::DotProductInputAll,
        };
        first.needs(capability, ty)?;
    }
    inst.args().take(2).skip(unsigned_from).try_for_each(|vector| vector.expect(&UNSIGNED))
}

fn check_halves(inst: Inst, for_ieee: Capability) -> Check {
    inst.arg(1)?.expect(&const { Shape::components_of(Arg(0)) })?;
    let first = inst.arg(0)?;
    let ty = first.ty()?;
    first.needs(ty.encoding().map_or(for_ieee, |_| Capability::DotProductBFloat16AccVALVE), ty)
}
