//! SPV_QCOM_cooperative_matrix_conversion, which moves a matrix's lines to and from arrays.

use super::common::*;
use super::cooperative_matrices::use_of;

const ARRAY: Shape = declared_by!(TypeArray, "an array");
const NUMBERS: Shape = Shape::Typed("an array of 32-bit integers or 16 or 32-bit floats", |ty| {
    array_element(ty).is_some_and(|element| is_supported(element, 32))
});

/// What one invocation holds of matrix A or B.
const LINE_BITS: u64 = 256;

pub(super) fn check(inst: Inst, op: Op) -> Check {
    match op {
        Op::CompositeConstructCoopMatQCOM => check_line(inst.result_type(), inst.arg(0)?),
        Op::CompositeExtractCoopMatQCOM => check_line(inst.arg(0)?, inst.result_type()),
        Op::ExtractSubArrayQCOM => {
            inst.expect(signature!(NUMBERS, INT.bits(32) => NUMBERS))?;
            let (source, element) = (inst.arg(0)?, inst.ty()?.element().ok_or(Stop)?);
            agree!(source.ty()?.element() == Some(element), source, "an array of `{element}`")
        }
        Op::BitCastArrayQCOM => {
            inst.expect(signature!(NUMBERS => NUMBERS))?;
            let bits = |ty: Type| Some(u64::from(ty.count()?) * u64::from(ty.element()?.width()?));
            let (source, result) = (inst.arg(0)?, inst.ty()?);
            agree!(
                may_equal(bits(source.ty()?), bits(result)),
                source,
                "as many bits as `{result}`"
            )
        }
        _ => Ok(()),
    }
}

fn is_supported(component: Type, integer_bits: u32) -> bool {
    match component.scalar().map(Type::op) {
        Some(Op::TypeInt) => component.width() == Some(integer_bits),
        _ => component.encoding().is_none() && matches!(component.width(), Some(16 | 32)),
    }
}

/// That `array` holds one line of `matrix`, as it is or packed into 32-bit words.
fn check_line(matrix: Operand, array: Operand) -> Check {
    matrix.expect(&MATRIX_KHR).and(array.expect(&ARRAY))?;
    let (shape, found) = (matrix.ty()?, array.ty()?);
    let in_subgroup = may_equal(shape.extent(Extent::Scope), Some(Scope::Subgroup.0.into()));
    want!(in_subgroup, matrix, "a matrix of `Subgroup` scope")?;

    let (component, element) = shape.cooperative_component().zip(found.element()).ok_or(Stop)?;
    let may_be_packed = element.is_unsigned() && element.width() == Some(32);
    agree!(element == component || may_be_packed, array, "an array of `{component}` or `uint`")?;

    let Some(role) = use_of(shape) else { return Ok(()) };
    let is_sum = role == CooperativeMatrixUse::MatrixAccumulatorKHR;
    let integer_bits = if is_sum { 32 } else { 8 };
    let is_allowed = is_supported(component, integer_bits);
    want!(is_allowed, matrix, "a matrix of {integer_bits}-bit integers or 16 or 32-bit floats")?;

    let bits = u64::from(component.width().ok_or(Stop)?);
    let along =
        if role == CooperativeMatrixUse::MatrixBKHR { Extent::Rows } else { Extent::Columns };
    let Some(length) = shape.extent(along) else { return Ok(()) };
    let line = length.saturating_mul(bits);
    want!(is_sum || line == LINE_BITS, matrix, "a `{role}` whose K is {}", LINE_BITS / bits)?;
    let expected = if element == component { length } else { line / 32 };
    agree!(may_equal(found.count().map(u64::from), Some(expected)), array, "{expected} elements")
}
