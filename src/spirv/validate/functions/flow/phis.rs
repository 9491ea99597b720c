//! Holds each `OpPhi` against the predecessors of its block.

use super::*;

codes! {
    PARENTS = "spirv/phi-parents": "An `OpPhi` does not name each predecessor of its block exactly once.";
}

pub(super) fn check(flow: &Flow) -> Check {
    let mut latest_phi = vec![NONE; flow.blocks.len()];
    all(flow.successors.nodes().map(|block| {
        let Block { label, terminator, .. } = flow.block(block);
        let body = (label + 1..terminator).map(|index| flow.cx.inst(index));
        let mut phis = body.filter(|inst| inst.op() == Op::Phi && inst.trust() == Trust::Sound);
        // A wrong edge shows in all of a block's phis alike.
        phis.try_for_each(|phi| check_parents(flow, block, phi, &mut latest_phi))
    }))
}

fn check_parents(flow: &Flow, block: u32, phi: Inst, latest_phi: &mut [u32]) -> Check {
    let (sources, name) = (flow.predecessors.from(block), flow.name(block));
    for operand in phi.args().skip(1).step_by(2) {
        let parent = flow.block_named(operand)?;
        let is_source = sources.binary_search(&parent).is_ok();
        require!(is_source, operand, PARENTS, "{operand} does not branch to `{name}`")?;
        let is_new = std::mem::replace(&mut latest_phi[parent as usize], phi.index) != phi.index;
        require!(is_new, operand, PARENTS, "{operand} is listed twice")?;
    }
    let Some(&missing) = sources.iter().find(|&&it| latest_phi[it as usize] != phi.index) else {
        return Ok(());
    };
    let at = Problem::from(phi).see(flow.terminator(missing), "the branch");
    fail!(
        at,
        PARENTS,
        "`OpPhi` has no value for `{}`, which branches to `{name}`",
        flow.name(missing)
    )
}
