//! Operations that only cooperative matrices have.

use super::common::*;
use CooperativeMatrixUse as Use;

pub(super) fn check(inst: Inst, op: Op) -> Check {
    match op {
        Op::CooperativeMatrixMulAddNV => {
            inst.expect(signature!(MATRIX_NV, MATRIX_NV, MATRIX_NV => MATRIX_NV))?;
            check_product(inst)
        }
        Op::CooperativeMatrixMulAddKHR => {
            inst.expect(signature!(MATRIX_KHR, MATRIX_KHR, MATRIX_KHR => MATRIX_KHR))?;
            let roles = [Use::MatrixAKHR, Use::MatrixBKHR, Use::MatrixAccumulatorKHR];
            for (operand, role) in inst.args().zip(roles) {
                want!(use_of(operand.ty()?) == Some(role), operand, "the use `{role}`")?;
            }
            check_product(inst)
        }
        Op::CooperativeMatrixReduceNV => check_reduction(inst),
        Op::CooperativeMatrixConvertNV | Op::CooperativeMatrixTransposeNV => {
            check_change_of_use(inst, op == Op::CooperativeMatrixTransposeNV)
        }
        _ => Ok(()),
    }
}

pub(super) fn use_of(matrix: Type) -> Option<Use> {
    matrix.extent(Extent::Use).map(|role| Use(role as u32))
}

fn expect_use(operand: Operand, role: Use) -> Check {
    want!(may_equal(use_of(operand.ty()?), Some(role)), operand, "the use `{role}`")
}

/// Result = A × B + C.
fn check_product(inst: Inst) -> Check {
    use Extent::{Columns, Rows, Scope};
    let [result, a, b, c] = [1, 3, 4, 5].map(|word| inst.operand_at(word));
    let equal_extents: [&[(Operand, Extent)]; 4] = [
        &[(result, Scope), (a, Scope), (b, Scope), (c, Scope)],
        &[(result, Rows), (a, Rows), (c, Rows)],
        &[(result, Columns), (b, Columns), (c, Columns)],
        &[(a, Columns), (b, Rows)],
    ];
    for group in equal_extents {
        let mut known = None;
        for &(operand, extent) in group {
            let own = (operand.ty()?, extent);
            match known {
                Some(other) => operand.expect_extent(own, other)?,
                None => known = own.0.extent(extent).map(|_| own),
            }
        }
    }
    Ok(())
}

fn check_reduction(inst: Inst) -> Check {
    use CooperativeMatrixReduce as Reduce;
    inst.expect(signature!(MATRIX_KHR, Shape::Any, FUNCTION => MATRIX_KHR))?;
    let (matrix, mode, combine) = (inst.arg(0)?, inst.arg(1)?, inst.arg(2)?);
    let (found, result) = (matrix.ty()?, inst.ty()?);
    let component = result.cooperative_component().ok_or(Stop)?;
    agree!(found.cooperative_component() == Some(component), matrix, "a matrix of `{component}`")?;
    let expect_same = |extent| matrix.expect_extent((found, extent), (result, extent));
    expect_same(Extent::Scope)?;
    expect_use(inst.result_type(), Use::MatrixAccumulatorKHR)?;
    expect_use(matrix, Use::MatrixAccumulatorKHR)?;
    match Reduce(mode.literal()) {
        Reduce::Row => expect_same(Extent::Rows)?,
        Reduce::Column => expect_same(Extent::Columns)?,
        Reduce::CooperativeMatrixReduce2x2 => {
            let size = |ty: Type| ty.extent(Extent::Rows).zip(ty.extent(Extent::Columns));
            let doubled = size(result).map(|(rows, columns)| (rows << 1, columns << 1));
            agree!(may_equal(size(found), doubled), matrix, "twice the result's rows and columns")?;
        }
        both if both == Reduce::Row | Reduce::Column => {}
        other => {
            fail!(mode, BAD_VALUE, "{mode} is `{other}`; expected `Row`, `Column`, both, or `2x2`")?
        }
    }
    let function_type = combine.definition()?.operand_at(4).definition()?;
    require!(
        function_type.raw().words().get(2..) == Some(&[component.0.raw().word(1); 3]),
        combine,
        OPERAND_TYPE,
        "{combine} must take two `{component}` and return one"
    )
}

fn check_change_of_use(inst: Inst, is_transpose: bool) -> Check {
    inst.expect(signature!(MATRIX_KHR => MATRIX_KHR))?;
    let matrix = inst.arg(0)?;
    let (found, result) = (matrix.ty()?, inst.ty()?);
    let mut reshaping = super::conversions::reshaping(inst);
    reshaping.transposes |= is_transpose;
    matrix.expect_matrix_shape(found, result, reshaping)?;

    let use_id = |ty: Type| ty.0.raw().word(Extent::Use as usize);
    let is_changed = use_id(found) != use_id(result)
        && use_of(found).is_none_or(|role| Some(role) != use_of(result));
    agree!(is_changed, matrix, "another use than the result's")?;
    if is_transpose || !has(inst, Capability::CooperativeMatrixConversionsEXT) {
        expect_use(matrix, Use::MatrixAccumulatorKHR)?;
        let is_factor = use_of(result).is_none_or(|role| role <= Use::MatrixBKHR);
        want!(is_factor, inst.result_type(), "the use `MatrixAKHR` or `MatrixBKHR`")?;
    }
    if is_transpose {
        return expect_use(inst.result_type(), Use::MatrixBKHR);
    }
    let (from, to) = component_of(found).zip(component_of(result)).ok_or(Stop)?;
    let are_ints = from.op() == Op::TypeInt && to.op() == Op::TypeInt;
    agree!(from == to || are_ints && from.width() == to.width(), matrix, "a matrix of `{to}`")
}
