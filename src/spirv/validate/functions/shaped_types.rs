//! Types whose extents are constants: cooperative vectors and matrices, tensors and their views.

use super::types::{COMPOSITION, SCALAR_TYPE};
use super::*;

const NUMBER_TYPE: Shape = Shape::Defined("an integer or float type", |inst| {
    matches!(inst.op(), Op::TypeInt | Op::TypeFloat)
});

pub(super) fn check(inst: Inst) -> Check {
    let (first, second) = (inst.operand_at(2), inst.operand_at(3));
    match inst.op() {
        Op::TypeVectorIdEXT => {
            first.expect(if has(inst, Capability::LongVectorEXT) {
                &SCALAR_TYPE
            } else {
                &NUMBER_TYPE
            })?;
            second.expect(&INT32_CONSTANT)?;
            expect_value(second, "at least 1", |count| count != 0)
        }
        Op::TypeCooperativeMatrixNV | Op::TypeCooperativeMatrixKHR => check_matrix(first),
        Op::TypeTensorLayoutNV => {
            check_dimensions(first).and(second.expect(&INT32))?;
            expect_value(second, "a `TensorClampMode`", |mode| {
                mode <= TensorClampMode::RepeatMirrored.0.into()
            })
        }
        Op::TypeTensorViewNV => {
            check_dimensions(first).and(second.expect(&BOOLEAN))?;
            check_permutation(first)
        }
        Op::TypeTensorARM => first.expect(&SCALAR_TYPE).and(check_tensor_shape(inst)),
        _ => Ok(()),
    }
}

fn check_matrix(component: Operand) -> Check {
    let (inst, scope) = (component.inst, component.neighbour(1));
    component
        .expect(&NUMBER_TYPE)
        .and(all(inst.args().skip(1).map(|it| it.expect(&INTEGER_CONSTANT))))?;
    let scalar = Type(component.definition()?);
    for (kind, capability) in [
        (Holds::BFLOAT16, Capability::BFloat16CooperativeMatrixKHR),
        (Holds::FLOAT8, Capability::Float8CooperativeMatrixEXT),
    ] {
        if scalar.is(kind) {
            expect_capability(
                component.into(),
                inst,
                &[capability],
                format_args!("A cooperative matrix of `{scalar}`"),
            )?;
        }
    }
    match scope.definition()?.integer().map(|value| Scope(value as u32)) {
        None | Some(Scope::Subgroup) => Ok(()),
        Some(Scope::Workgroup) => check_workgroup_size(scope),
        Some(other) => {
            let at = Problem::from(scope).vuid_in_vulkan("StandaloneSpirv-Scope-12243");
            fail!(at, BAD_VALUE, "{scope} is `{other}`; expected `Workgroup` or `Subgroup`")
        }
    }
}

fn check_workgroup_size(scope: Operand) -> Check {
    let cx = scope.inst.cx;
    let known_from = cx.analyses.workgroup_sizes_known_from.get_or_init(|| {
        let known_from = |entry: &EntryPoint| match cx.mode(entry, ExecutionMode::LocalSizeId) {
            Some(mode) => {
                (3..6).filter_map(|word| cx.module.definition_index(mode.raw().id(word))).max()
            }
            None => Some(if cx.has_mode(entry, ExecutionMode::LocalSize) { 0 } else { u32::MAX }),
        };
        cx.declared.entry_points().iter().filter_map(known_from).max().unwrap_or(0)
    });
    require!(
        *known_from < scope.inst.index,
        Problem::from(scope).once_for(*known_from),
        COMPOSITION,
        "{scope} is `Workgroup`, so each entry point needs `LocalSize`, or `LocalSizeId` with constants that come before this type"
    )
}

fn check_dimensions(dimensions: Operand) -> Check {
    dimensions.expect(&INT32)?;
    expect_value(dimensions, "1 to 5", |count| (1..=5).contains(&count))
}

fn check_permutation(dimensions: Operand) -> Check {
    let places = dimensions.inst.args().skip(2);
    let (count, mut taken) = (places.len() as u64, 0_u64);
    for place in places {
        place.expect(&INT32)?;
        let Ok(value) = place.integer() else { continue };
        let bit = 1_u64.unbounded_shl(value as u32);
        require!(
            value < count && taken & bit == 0,
            place,
            BAD_VALUE,
            "{place} is `{value}`; expected each number below {count} once"
        )?;
        taken |= bit;
    }
    let expected = dimensions.integer().unwrap_or(count);
    require!(
        count == expected,
        dimensions.inst,
        COUNT,
        "The view has {expected} dimensions, but its permutation has {count}"
    )
}

fn check_tensor_shape(tensor: Inst) -> Check {
    let rank = tensor.arg(1)?;
    rank.expect(&INTEGER_CONSTANT)?;
    expect_value(rank, "at least 1", |rank| rank != 0)?;
    let shape = tensor.arg(2)?;
    shape.expect(&A_CONSTANT)?;
    let ty = shape.ty()?;
    let has_rank =
        ty.count().zip(rank.integer().ok()).is_none_or(|(count, rank)| u64::from(count) == rank);
    let is_list = ty.op() == Op::TypeArray && part(ty, 2)?.op() == Op::TypeInt;
    require!(
        is_list && has_rank,
        shape,
        OPERAND_TYPE,
        "{shape} is `{ty}`; expected an array with one integer for each dimension"
    )?;
    let is_empty =
        tensor_extents(Type(tensor)).take(MOST_DIMENSIONS).any(|extent| extent == Some(0));
    require!(
        !is_empty,
        shape,
        BAD_VALUE,
        "{shape} holds `0`; expected at least 1 in each dimension"
    )
}

/// Far past any device's. Many types can share one shape, so only this much of it is read.
pub(super) const MOST_DIMENSIONS: usize = 256;

/// Outermost first; `None` for one that is not known yet.
pub(super) fn tensor_extents(tensor: Type) -> impl Iterator<Item = Option<u64>> {
    let shape = tensor.0.arg(2).and_then(Operand::definition);
    let is_listed =
        |shape: &Inst| matches!(shape.op(), Op::ConstantComposite | Op::SpecConstantComposite);
    shape.into_iter().filter(is_listed).flat_map(Inst::args).map(|extent| extent.integer().ok())
}
