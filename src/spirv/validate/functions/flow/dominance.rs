//! Definitions dominate their uses, and blocks follow their dominators.

use super::*;

codes! {
    BLOCK_ORDER = "spirv/block-order": "A block stands before one that dominates it.";
    NOT_DOMINATED = "spirv/use-not-dominated": "A result is used where some path has not defined it.";
    FOREIGN = "spirv/use-in-other-function": "A result of one function is used in another.";
}

pub(super) fn check_block_order(flow: &Flow, dominators: &Dominators) -> Check {
    let is_early = |&block: &u32| (block..NONE).contains(&dominators.parent(block));
    let Some(block) = flow.successors.nodes().find(is_early) else { return Ok(()) };
    let dominator = dominators.parent(block);
    let at = Problem::from(flow.label(dominator)).see(flow.label(block), "the dominated block");
    let (name, other) = (flow.name(dominator), flow.name(block));
    fail!(at, BLOCK_ORDER, "Block `{name}` dominates `{other}`, so it has to stand before it")
}

pub(super) fn check_uses(flow: &Flow, dominators: &Dominators, users: &[u32]) -> Check {
    let first_local = flow.cx.module.functions()[0].instructions.start;
    let mut outcome = Ok(());
    for user in users.iter().map(|&index| flow.cx.inst(index)) {
        let Some(block) = flow.home(user.index) else { continue };
        user.raw().for_each_id(|word, id| {
            if let Some(definition) = flow.cx.lookup(id).filter(|it| it.index >= first_local) {
                outcome = outcome.and(check_use(
                    flow,
                    dominators,
                    block,
                    user.operand_at(word),
                    definition,
                ));
            }
        });
    }
    outcome
}

#[inline]
fn check_use(
    flow: &Flow,
    tree: &Dominators,
    block: u32,
    operand: Operand,
    definition: Inst,
) -> Check {
    let user = operand.inst;
    // A phi reads each value at the end of the block named after it.
    let place = match user.op() {
        Op::Phi => flow.block_of(operand.neighbour(1).id()).unwrap_or(block),
        _ => block,
    };
    let module = flow.cx.module;
    let home = flow.home(definition.index);
    let is_dead = || !tree.reaches(place) || !tree.reaches(block);
    let is_fine = match home {
        Some(home) => tree.dominates(home, place) || definition.op() == Op::Label || is_dead(),

        None if flow.function.instructions.contains(&definition.index) => true,
        None => match definition.op() {
            Op::Function => true,
            Op::Label | Op::FunctionParameter => false,
            _ => is_dead() || module.function_containing(definition.index).is_none(),
        },
    };
    if is_fine {
        return Ok(());
    }
    if user.trust() != Trust::Sound || definition.trust() != Trust::Sound {
        return Err(Stop);
    }
    let at = Problem::from(operand).once_for(definition.index);
    let Some(home) = home else {
        return fail!(at, FOREIGN, "{operand} belongs to another function");
    };
    let (home, place) = (flow.name(home), flow.name(place));
    fail!(
        at,
        NOT_DOMINATED,
        "{operand} is defined in block `{home}`, but `{place}` can be reached without passing it"
    )
}
