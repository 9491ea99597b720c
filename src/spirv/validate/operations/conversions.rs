//! Conversions between numbers, and bit casts.

use super::common::*;
use super::encoded_floats::is_microscaled;

const FLOATS: Shape = Shape::Typed("a scalar, vector or cooperative matrix of floats", |ty| {
    is_made_of(ty, Op::TypeFloat)
});
const INTS: Shape = Shape::Typed("a scalar, vector or cooperative matrix of integers", |ty| {
    is_made_of(ty, Op::TypeInt)
});
const UINTS: Shape =
    Shape::Typed("a scalar, vector or cooperative matrix of unsigned integers", |ty| {
        component_of(ty).is_some_and(Type::is_unsigned)
    });
const BITS: Shape =
    Shape::Typed("a pointer, or a scalar, vector or cooperative matrix of numbers", |ty| {
        ty.storage_class().is_some() || component_of(ty).and_then(Type::width).is_some()
    });

pub(super) fn check(inst: Inst, op: Op) -> Check {
    let signature = match op {
        Op::ConvertFToU => signature!(FLOATS => UINTS),
        Op::ConvertFToS => signature!(FLOATS => INTS),
        Op::ConvertSToF | Op::ConvertUToF => signature!(INTS => FLOATS),
        Op::UConvert => signature!(INTS => UINTS),
        Op::SConvert => signature!(INTS => INTS),
        Op::FConvert => signature!(FLOATS => FLOATS),
        Op::QuantizeToF16 => return inst.expect(signature!(AS_RESULT => FLOAT.bits(32))),
        Op::SatConvertSToU | Op::SatConvertUToS => {
            return inst.expect(signature!(INT.count_of(ResultType) => INT));
        }
        Op::ConvertUToAccelerationStructureKHR => {
            return inst.expect(signature!(UNSIGNED_64 => super::ray_tracing::SCENE));
        }
        Op::Bitcast => return check_bitcast(inst),
        Op::BitcastExtractEXT => return check_bit_extraction(inst),
        _ => return super::pointer_casts::check(inst, op),
    };
    inst.expect(signature)?;
    let (value, result) = (inst.arg(0)?, inst.result_type());
    let (found, ty) = (value.ty()?, inst.ty()?);
    if found.is_cooperative_matrix() || ty.is_cooperative_matrix() {
        value.expect_matrix_shape(found, ty, reshaping(inst))?;
    } else if found.op() == Op::TypeVectorIdEXT || ty.op() == Op::TypeVectorIdEXT {
        value.expect_vector_shape(found, ty)?;
    } else {
        agree!(found.count() == ty.count(), value, "as many components as `{ty}`")?;
    }

    let (from, to) = component_of(found).zip(component_of(ty)).ok_or(Stop)?;
    let is_refused = |component| inst.cx.is_vulkan() && is_microscaled(component);
    match op {
        Op::UConvert | Op::SConvert => {
            agree!(from.width() != to.width(), value, "another width than the result's")
        }
        Op::FConvert => {
            agree!(from != to, value, "another component type than the result's")?;
            want!(!is_refused(to), result, vuid "StandaloneSpirv-OpFConvert-12466", "no microscaling type")
        }
        _ => [(value, from), (result, to)].into_iter().try_for_each(|(operand, component)| {
            let vuid = "StandaloneSpirv-OpConvertFToU-12465";
            want!(!is_refused(component), operand, vuid vuid, "no microscaling type")?;
            expect_full_use(operand)
        }),
    }
}

/// How a conversion may change a cooperative matrix.
pub(super) fn reshaping(inst: Inst) -> Reshaping {
    let transposes = inst.decorations().has(Decoration::CooperativeMatrixTransposeEXT);
    Reshaping { converts: true, transposes }
}

fn check_bitcast(inst: Inst) -> Check {
    inst.expect(signature!(BITS => BITS))?;
    let (value, result) = (inst.arg(0)?, inst.result_type());
    let (found, ty) = (value.ty()?, inst.ty()?);
    let has_vector_id = found.op() == Op::TypeVectorIdEXT || ty.op() == Op::TypeVectorIdEXT;
    if found.is_cooperative_matrix() || ty.is_cooperative_matrix() {
        value.expect_matrix_shape(found, ty, Reshaping::default())?;
    } else if has_vector_id && !has(inst, Capability::LongVectorEXT) {
        value.expect_vector_shape(found, ty)?;
    }
    match (found.storage_class(), ty.storage_class()) {
        (Some(_), Some(_)) => {}
        (Some(_), None) => expect_address(result)?,
        (None, Some(_)) => expect_address(value)?,
        (None, None) => {
            let bits = |ty: Type| Some(u64::from(ty.width()?) * u64::from(ty.count()?));
            agree!(bits(found) == bits(ty), value, "as many bits as `{ty}`")?;
        }
    }
    expect_full_use(result)?;
    expect_full_use(value)
}

/// What a pointer is cast to or from.
fn expect_address(operand: Operand) -> Check {
    let (inst, ty) = (operand.inst, operand.ty()?);
    let takes_vectors = is_since(inst, 5)
        || inst.cx.declared.has_extension(Extension::SPV_KHR_physical_storage_buffer);
    let is_words = is_made_of(ty, Op::TypeInt) && ty.width() == Some(32);
    want!(
        ty.op() == Op::TypeInt || takes_vectors && is_words,
        operand,
        "a pointer or a scalar integer{}",
        if takes_vectors { ", or a vector of 32-bit integers" } else { "" }
    )
}

fn check_bit_extraction(inst: Inst) -> Check {
    inst.expect(signature!(NUMBER.count_of(ResultType), ONE_INT => NUMBER))?;
    let (base, result) = (inst.arg(0)?, inst.ty()?);
    if inst.cx.is_vulkan() {
        let is_narrow = result.encoding().is_some() && result.width() < Some(8);
        want!(is_narrow, inst.result_type(), vuid "StandaloneSpirv-Result-12468", "4 or 6-bit floats")?;
        want!(is_made_of(base.ty()?, Op::TypeInt), base, vuid "StandaloneSpirv-Base-12469", "integers")?;
    }
    agree!(base.ty()?.width() > result.width(), base, "components wider than those of `{result}`")
}
