//! The operands of branches, merge instructions and phis. [`flow`](super::flow) has their graph.

use super::*;

codes! {
    SAME_BLOCK = "spirv/same-block": "Two operands that have to name different blocks name the same.";
}

const LABEL: Shape = Shape::Defined("an `OpLabel`", |inst| inst.op() == Op::Label);

#[inline]
pub(super) fn for_each_target<'a>(terminator: Inst<'a>, mut visit: impl FnMut(Operand<'a>)) {
    match terminator.op() {
        Op::Branch => visit(terminator.operand_at(1)),
        Op::BranchConditional => (2..4).for_each(|word| visit(terminator.operand_at(word))),
        Op::Switch => terminator.raw().for_each_id(|word, _| {
            if word > 1 {
                visit(terminator.operand_at(word));
            }
        }),
        _ => {}
    }
}

pub(super) fn check_branch(inst: Inst) -> Check {
    let mut outcome = match inst.op() {
        Op::BranchConditional => check_conditional(inst),
        Op::Switch => inst.operand_at(1).expect(&INTEGER),
        _ => Ok(()),
    };
    for_each_target(inst, |target| outcome = outcome.and(target.expect(&LABEL)));
    outcome
}

fn check_conditional(inst: Inst) -> Check {
    let (weights, other) = (inst.args().len() - 3, inst.operand_at(3));
    require!(
        matches!(weights, 0 | 2),
        inst,
        COUNT,
        "`OpBranchConditional` has {weights} weights; expected two or none"
    )?;
    inst.operand_at(1).expect(&BOOLEAN)?;
    let is_fine =
        other.id() != inst.raw().id(2) || inst.cx.module.header().version < Version::new(1, 6);
    require!(
        is_fine,
        other,
        SAME_BLOCK,
        "{other} is also the `True Label`, which SPIR-V 1.6 does not allow"
    )
}

pub(super) fn check_merge(inst: Inst) -> Check {
    let (merge, target, control) = (inst.operand_at(1), inst.operand_at(2), inst.operand_at(3));
    merge.expect(&LABEL)?;
    if inst.op() == Op::SelectionMerge {
        return Ok(());
    }
    target.expect(&LABEL)?;
    let (module, label) = (inst.cx.module, merge.definition()?.index);
    let is_own =
        label < inst.index && module.block_containing(label) == module.block_containing(inst.index);
    require!(!is_own, merge, SAME_BLOCK, "{merge} is the loop's own header")?;
    require!(merge.id() != target.id(), target, SAME_BLOCK, "{target} is also the `Merge Block`")?;
    check_loop_control(control)
}

fn check_loop_control(operand: Operand) -> Check {
    use LoopControl as L;
    let mask = LoopControl(operand.literal());
    let unrolling = LoopControl(mask.0 & (L::Unroll | L::PeelCount | L::PartialCount).0);
    require!(
        unrolling.0 == 0 || !mask.contains(L::DontUnroll),
        operand,
        BAD_VALUE,
        "`DontUnroll` contradicts `{unrolling}`"
    )?;
    let before = mask.0 & (L::DependencyLength | L::MinIterations | L::MaxIterations).0;
    let multiple = operand.neighbour(1 + before.count_ones() as isize);
    require!(
        !mask.contains(L::IterationMultiple) || multiple.literal() != 0,
        multiple,
        BAD_VALUE,
        "`IterationMultiple` is `0`; expected at least 1"
    )
}

pub(super) fn check_phi(inst: Inst) -> Check {
    require!(
        inst.args().len().is_multiple_of(2),
        inst,
        COUNT,
        "The last value of `OpPhi` has no parent block"
    )?;
    inst.expect(signature!(Shape::Each(&[AS_RESULT, LABEL]) => NOT_VOID))?;
    let (result, ty) = (inst.result_type(), inst.ty()?);
    let is_handle = match ty.op() {
        Op::TypeImage | Op::TypeSampler => has(inst, Capability::Shader),
        op => op == Op::TypeSampledImage,
    };
    let is_bindless = has(inst, Capability::BindlessTextureNV)
        || inst.cx.rules.allows(Relaxation::BeforeHlslLegalization);
    require!(
        !is_handle || is_bindless,
        result,
        RESULT_TYPE,
        "{result} is `{ty}`, but a phi cannot choose between images or samplers"
    )?;
    logical_pointers::check_chosen(result)
}
