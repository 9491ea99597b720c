//! What `MaximallyReconvergesKHR` asks of every function that its entry point reaches.

use super::*;

codes! {
    RECONVERGENCE = "spirv/maximal-reconvergence": "Under `MaximallyReconvergesKHR`, paths join where no construct says that they do.";
}

/// For each function, whether the rules apply to it.
pub(super) fn functions(cx: &Context) -> Vec<bool> {
    let entries = cx.declared.entry_points().iter();
    let reached = cx.first_to_reach(
        &mut entries.filter(|it| cx.has_mode(it, ExecutionMode::MaximallyReconvergesKHR)),
    );
    reached.iter().map(Option::is_some).collect()
}

pub(super) fn check(flow: &Flow) -> Check {
    let mut may_join: Vec<bool> =
        flow.blocks.iter().map(|it| it.is_loop() || it.merges != NONE).collect();
    for (place, block) in (0..).zip(&flow.blocks) {
        if block.is_loop() {
            may_join[block.continue_target as usize] = true;
        }
        if flow.terminator(place).op() == Op::Switch {
            flow.successors.from(place).iter().for_each(|&case| may_join[case as usize] = true);
        }
    }
    all(flow.successors.nodes().map(|block| {
        let (branch, name) = (flow.terminator(block), flow.name(block));
        if branch.op() == Op::BranchConditional && flow.successors.from(block).len() == 1 {
            let target = branch.operand_at(3);
            return fail!(target, RECONVERGENCE, "{target} is also the other target, which `MaximallyReconvergesKHR` does not allow");
        }
        require!(
            may_join[block as usize] || flow.predecessors.from(block).len() < 2,
            flow.label(block),
            RECONVERGENCE,
            "Several blocks branch to `{name}`; under `MaximallyReconvergesKHR` it has to be a loop header, a merge block, a continue target or a case"
        )
    }))
}
