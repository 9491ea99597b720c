//! Holds each `OpPhi` against the predecessors of its block.

use super::*;

codes! {
    PARENTS = "spirv/phi-parents": "An `OpPhi` does not name each predecessor of its block exactly once.";
}

/// `users` includes every phi of the function.
pub(super) fn check(flow: &Flow, users: &[u32]) -> Check {
    let mut latest_phi = vec![NONE; flow.blocks.len()];
    // A wrong edge shows in all of a block's phis alike.
    let mut faulty_block = None;
    for phi in users.iter().map(|&index| flow.cx.inst(index)) {
        if phi.op() == Op::Phi
            && phi.trust() == Trust::Sound
            && let Some(block) = flow.home(phi.index).filter(|&block| Some(block) != faulty_block)
            && check_parents(flow, block, phi, &mut latest_phi).is_err()
        {
            faulty_block = Some(block);
        }
    }
    faulty_block.map_or(Ok(()), |_| Err(Stop))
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
