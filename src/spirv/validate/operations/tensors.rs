//! Tensors, and the layouts and views through which cooperative matrices address them.

use super::common::*;

const TENSOR: Shape = Shape::Typed("a tensor with a rank", |ty| {
    ty.op() == Op::TypeTensorARM && ty.0.raw().words().len() > 3
});
const LAYOUT: Shape = declared_by!(TypeTensorLayoutNV, "a tensor layout");
const VIEW: Shape = declared_by!(TypeTensorViewNV, "a tensor view");

pub(super) fn check(inst: Inst, op: Op) -> Check {
    match op {
        Op::TensorReadARM => check_access(inst, inst.result_type(), inst.arg(2)),
        Op::TensorWriteARM => check_access(inst, inst.arg(2)?, inst.arg(3)),
        Op::TensorQuerySizeARM => {
            const DIMENSION: Shape = Shape::Rule(|it| expect_constant(it, &ONE_INT));
            inst.expect(signature!(TENSOR, DIMENSION => ONE_INT))?;
            let dimension = inst.arg(1)?;
            let (value, rank) = (dimension.integer()?, rank_of(inst.arg(0)?.ty()?)?);
            require!(
                value < rank,
                dimension,
                BAD_VALUE,
                "{dimension} is `{value}`; the tensor's rank is {rank}"
            )
        }
        Op::CreateTensorLayoutNV => inst.result_type().expect(&LAYOUT),
        Op::CreateTensorViewNV => inst.result_type().expect(&VIEW),
        Op::TensorLayoutSetBlockSizeNV
        | Op::TensorLayoutSetDimensionNV
        | Op::TensorLayoutSetStrideNV => check_setting(inst, LAYOUT, 1),
        Op::TensorLayoutSliceNV => check_setting(inst, LAYOUT, 2),
        Op::TensorLayoutSetClampValueNV => check_setting(inst, LAYOUT, 0),
        Op::TensorViewSetDimensionNV | Op::TensorViewSetStrideNV => check_setting(inst, VIEW, 1),
        Op::TensorViewSetClipNV => check_setting(inst, VIEW, 0),
        _ => Ok(()),
    }
}

fn rank_of(tensor: Type) -> Check<u64> {
    tensor.0.operand_at(3).integer()
}

/// `per_dimension` is 0 where the grammar fixes the number of values.
fn check_setting(inst: Inst, result: Shape, per_dimension: u64) -> Check {
    inst.expect(&Signature { result, args: &[AS_RESULT, Shape::Each(&[INT32])] })?;
    match inst.ty()?.0.operand_at(2).integer() {
        Ok(dimensions) if per_dimension > 0 => {
            let expected = dimensions.saturating_mul(per_dimension);
            expect_count(inst, inst.args().len() - 1, expected, "values")
        }
        _ => Ok(()),
    }
}

fn check_access(inst: Inst, data: Operand, flags: Check<Operand>) -> Check {
    let (tensor, coordinates) = (inst.arg(0)?, inst.arg(1)?);
    tensor.expect(&TENSOR)?;
    let element = part(tensor.ty()?, 2)?;
    let found = data.ty()?;
    let holds_elements = array_element(found).unwrap_or(found) == element;
    want!(holds_elements, data, "`{element}`, the tensor's element, or an array of it")?;

    let found = coordinates.ty()?;
    want!(
        array_element(found).is_some_and(|index| index.op() == Op::TypeInt)
            && may_equal(found.count().map(u64::from), rank_of(tensor.ty()?).ok()),
        coordinates,
        "an array with an integer for each dimension of the tensor"
    )?;
    flags.map_or(Ok(()), |flags| check_flags(flags, element))
}

fn check_flags(operand: Operand, element: Type) -> Check {
    use TensorOperands as T;
    let flags = T(operand.literal());
    let (foreign, coherent) = match operand.inst.op() {
        Op::TensorReadARM => (T::MakeElementAvailableARM, T::MakeElementVisibleARM),
        _ => (T::MakeElementVisibleARM | T::OutOfBoundsValueARM, T::MakeElementAvailableARM),
    };
    let refused = T(flags.0 & foreign.0);
    require!(
        refused.0 == 0,
        operand,
        BAD_VALUE,
        "`{}` cannot have `{refused}`",
        operand.inst.name()
    )?;
    require!(
        !flags.contains(coherent) || flags.contains(T::NonPrivateElementARM),
        operand,
        BAD_VALUE,
        "`{coherent}` needs `NonPrivateElementARM` as well"
    )?;
    if !flags.contains(T::OutOfBoundsValueARM) {
        return Ok(());
    }
    let fallback = operand.neighbour(1);
    let found = fallback.ty()?;
    let own = if found.op() == Op::TypeTensorARM { part(found, 2).ok() } else { found.element() };
    want!(own.unwrap_or(found) == element, fallback, "`{element}`, the tensor's element")
}
