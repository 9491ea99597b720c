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

pub(super) fn check_uses(flow: &Flow, dominators: &Dominators) -> Check {
    let module = flow.cx.module;
    let first_local = module.functions().first().map_or(0, |first| first.instructions.start);
    let mut outcome = Ok(());
    for (block, &Block { label, terminator, .. }) in (0..).zip(&flow.blocks) {
        for user in module.instructions_in(label + 1..terminator + 1) {
            // Within a block, the order of instructions has been checked with the ids.
            let nearby = if user.opcode() == Op::Phi { 0..0 } else { label..terminator };
            user.for_each_id(|word, id| {
                let definition = module.definition_index(id).unwrap_or(0);
                if definition >= first_local && !nearby.contains(&definition) {
                    let operand = flow.cx.inst(user.index()).operand_at(word);
                    let definition = flow.cx.inst(definition);
                    outcome = outcome.and(check_use(flow, dominators, block, operand, definition));
                }
            });
        }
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
    let home = flow.home(definition.index);
    let is_fine = match home {
        Some(home) => tree.dominates(home, place) || !tree.reaches(place) || !tree.reaches(block),
        None => flow.function.instructions.contains(&definition.index),
    };
    let is_block_name = || definition.op() == Op::Label && !user.op().is_extended();
    if is_fine || is_block_name() || definition.op() == Op::Function {
        return Ok(());
    }
    if user.trust() != Trust::Sound || definition.trust() != Trust::Sound {
        return Err(Stop);
    }
    let at = Problem::from(operand).once_for(definition.index);
    match home {
        Some(home) => fail!(
            at,
            NOT_DOMINATED,
            "{operand} is defined in block `{}`, but `{}` can be reached without passing it",
            flow.name(home),
            flow.name(place)
        ),
        None if flow.cx.module.function_containing(definition.index).is_none() => Ok(()),
        None => fail!(at, FOREIGN, "{operand} belongs to another function"),
    }
}
