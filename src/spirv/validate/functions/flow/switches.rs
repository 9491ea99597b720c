//! The cases of a structured switch, and how they fall through.

use super::super::edges::Step;
use super::structured::Structure;
use super::*;
use crate::model::Order;

codes! {
    CASE = "spirv/switch-case": "A case is entered from outside its switch, or falls through to anything but the next case.";
}

#[derive(Clone, Copy)]
struct Case {
    block: u32,
    falls_to: u32,
    is_fallen_into: bool,
}

pub(super) fn check(structure: &Structure, headers: &mut dyn Iterator<Item = u32>) -> Check {
    let islands = std::cell::LazyCell::new(|| find_islands(structure));
    for header in headers {
        let cases = find_cases(structure, header, &islands)?;
        check_order(structure, header, &cases)?;
    }
    Ok(())
}

/// Numbers the blocks so that dead code, which only a merge instruction leads to, differs from the
/// code around it. A branch in dead code is no fall-through.
fn find_islands(structure: &Structure) -> Vec<u32> {
    let mut islands = vec![NONE; structure.flow.blocks.len()];
    let mut roots = structure.dominators.preorder().iter().copied();
    structure.flow.successors.walk(&mut roots, |step| {
        if let Step::Enter { node, parent } = step {
            islands[node as usize] = islands.get(parent as usize).copied().unwrap_or(node);
        }
    });
    islands
}

/// Sorted by rank among the dominators.
fn find_cases(structure: &Structure, header: u32, islands: &[u32]) -> Check<Vec<Case>> {
    let Structure { flow, dominators, .. } = structure;
    let (merge, name) = (flow.block(header).merge, |block| flow.name(block));
    let mut cases = Vec::new();
    for &block in flow.successors.from(header).iter().filter(|&&target| target != merge) {
        let at = flow.at_branch_of(header);
        require!(
            dominators.parent(block) == header,
            at,
            CASE,
            "The case `{}` can be reached without passing its switch in `{}`",
            name(block),
            name(header)
        )?;
        cases.push(Case { block, falls_to: NONE, is_fallen_into: false });
    }
    cases.order_by(|case| dominators.rank(case.block));
    let mut fallen_into_twice = None;
    for to in dominators.children(header).filter(|&child| child != merge) {
        for &from in flow.predecessors.from(to) {
            let Some(source) = case_around(structure, &cases, from) else { continue };
            let Case { block, falls_to, .. } = cases[source];
            if block == to || falls_to == to || islands[from as usize] != islands[block as usize] {
                continue;
            }
            let at = Problem::from(flow.label(block)).see(flow.terminator(from), "the branch");
            let Some(target) = case_around(structure, &cases, to) else {
                return fail!(
                    at,
                    CASE,
                    "The case `{}` branches to `{}`; expected another case, a break or a continue",
                    name(block),
                    name(to)
                );
            };
            require!(
                falls_to == NONE,
                at,
                CASE,
                "The case `{}` falls through to both `{}` and `{}`",
                name(block),
                name(falls_to),
                name(to)
            )?;
            cases[source].falls_to = to;
            if std::mem::replace(&mut cases[target].is_fallen_into, true) {
                fallen_into_twice = Some(to);
            }
        }
    }
    let Some(case) = fallen_into_twice else { return Ok(cases) };
    check_order(structure, header, &cases)?;
    fail!(flow.label(case), CASE, "More than one case falls through to `{}`", name(case))
}

/// The place of the case that dominates a block.
fn case_around(structure: &Structure, cases: &[Case], block: u32) -> Option<usize> {
    let tree = &structure.dominators;
    let after = cases.partition_point(|case| tree.rank(case.block) <= tree.rank(block));
    after.checked_sub(1).filter(|&place| tree.dominates(cases[place].block, block))
}

/// The default has no place in the list, so a fall through it counts as one to where it falls.
fn check_order(structure: &Structure, header: u32, cases: &[Case]) -> Check {
    let flow = structure.flow;
    let mut targets = Vec::new();
    branches::for_each_target(flow.terminator(header), |operand| {
        targets.extend(flow.block_of(operand.id()).map(|block| (block, operand)));
    });
    let Some((&(default, _), listed)) = targets.split_first() else { return Ok(()) };
    let is_default_listed = listed.iter().any(|&(block, _)| block == default);
    let falls_to =
        |block| case_around(structure, cases, block).map_or(NONE, |it| cases[it].falls_to);
    for (place, &(block, operand)) in listed.iter().enumerate() {
        let next = listed.get(place + 1).map_or(NONE, |&(next, _)| next);
        let target = match falls_to(block) {
            target if target == default && !is_default_listed => falls_to(default),
            target => target,
        };
        let (name, other) = (flow.name(block), flow.name(target));
        require!(
            target == NONE || next == target || next == block,
            operand,
            CASE,
            "The case `{name}` falls through to `{other}`, so `{other}` has to be listed right after it"
        )?;
    }
    Ok(())
}
