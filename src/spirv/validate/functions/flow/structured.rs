//! Structured control flow: back edges, the need for merge instructions, and the depth of nesting.

use super::super::edges::Step;
use super::*;
use crate::spirv::validate::Limit;

codes! {
    BACK_EDGE = "spirv/back-edge": "A branch goes back to a block that is no loop header, or a loop has not exactly one such branch.";
    UNSTRUCTURED = "spirv/missing-merge": "Paths part without a merge instruction that says where they join.";
    NESTING = "spirv/nesting-limit": "Control flow is nested deeper than the limit.";
}

/// The graph in which a header also leads to its merge block and its continue target.
pub(super) struct Structure<'a> {
    pub flow: &'a Flow<'a>,
    pub forward: Edges,
    pub backward: Edges,
    pub dominators: Dominators,
    /// For each loop header, the block that branches back to it.
    pub latches: Vec<u32>,
}

pub(super) fn check(flow: &Flow, dominators: &Dominators) -> Check {
    check_depth(flow, dominators)?;
    let mut forward = Edges::with_capacity(flow.blocks.len());
    for (place, block) in (0..).zip(&flow.blocks) {
        let declared = [block.merge, block.continue_target].into_iter().filter(|&it| it != NONE);
        declared.chain(flow.successors.from(place).iter().copied()).for_each(|to| forward.push(to));
        forward.end_node();
    }
    let backward = forward.reversed();
    let dominators = Dominators::of(&forward, &backward, &mut (0..1));
    let latches = vec![NONE; flow.blocks.len()];
    let mut structure = Structure { flow, forward, backward, dominators, latches };
    let postorder = structure.find_latches()?;
    constructs::check(&structure)?;
    check_merges_are_declared(flow, &postorder)
}

impl Structure<'_> {
    /// Gives the blocks that the entry reaches, in postorder.
    fn find_latches(&mut self) -> Check<Vec<u32>> {
        let Self { flow, forward, backward, dominators, latches } = self;
        let mut postorder = Vec::with_capacity(latches.len());
        let (mut outcome, mut surplus) = (Ok(()), None);
        let sources = forward.nodes().filter(|&block| backward.from(block).is_empty());
        forward.walk(&mut sources.chain(forward.nodes()), |step| match step {
            Step::Leave(block) if dominators.reaches(block) => postorder.push(block),
            Step::Back { from, to } if flow.predecessors.from(to).binary_search(&from).is_ok() => {
                let earlier = std::mem::replace(&mut latches[to as usize], from);
                if !flow.block(to).is_loop() {
                    let (source, target) = (flow.name(from), flow.name(to));
                    let at = flow.at_branch_of(from).once_for(flow.block(to).label);
                    outcome = fail!(
                        at,
                        BACK_EDGE,
                        "Block `{source}` branches back to `{target}`, which has no `OpLoopMerge`"
                    );
                } else if earlier != NONE && earlier != from && dominators.reaches(to) {
                    surplus = surplus.or(Some((to, earlier, from)));
                }
            }
            _ => {}
        });
        outcome?;
        if let Some((header, first, second)) = surplus {
            let at =
                Problem::from(flow.label(header)).see(flow.terminator(second), "the second branch");
            let [header, first, second] = [header, first, second].map(|block| flow.name(block));
            return fail!(
                at,
                BACK_EDGE,
                "Both `{first}` and `{second}` branch back to the loop header `{header}`; expected one block to"
            );
        }
        for header in forward.nodes().filter(|&it| flow.block(it).is_loop()) {
            let (start, name) = (flow.block(header).continue_target, flow.name(header));
            if dominators.reaches(header) {
                require!(
                    latches[header as usize] != NONE,
                    flow.label(header),
                    BACK_EDGE,
                    "Nothing branches back to the loop header `{name}`"
                )?;
            } else if dominators.reaches(start) {
                let at =
                    Problem::from(flow.label(start)).see(flow.label(header), "the loop header");
                return fail!(
                    at,
                    BACK_EDGE,
                    "The continue target `{}` can be reached, but never leads back to its loop header `{name}`",
                    flow.name(start)
                );
            }
        }
        Ok(postorder)
    }
}

/// A branch needs no merge instruction if at most one of its targets is new: the other is a break,
/// a continue or a fall-through.
fn check_merges_are_declared(flow: &Flow, postorder: &[u32]) -> Check {
    let mut is_known = vec![false; flow.blocks.len()];
    all(postorder.iter().rev().map(|&place| {
        let (block, branch) = (flow.block(place), flow.terminator(place));
        let mut learn = |target: &u32| {
            is_known.get_mut(*target as usize).is_some_and(|it| !std::mem::replace(it, true))
        };
        learn(&block.merge);
        learn(&block.continue_target);
        if branch.op() == Op::Branch {
            return Ok(());
        }
        let new_targets = flow.successors.from(place).iter().filter(|target| learn(target)).count();
        let is_selection = block.is_header() && !block.is_loop();
        require!(
            is_selection || new_targets < 2 && branch.op() != Op::Switch,
            branch,
            UNSTRUCTURED,
            "`{}` starts a selection, so it needs an `OpSelectionMerge` before it",
            branch.name()
        )
    }))
}

fn check_depth(flow: &Flow, dominators: &Dominators) -> Check {
    let limit = flow.cx.rules.limit(Limit::ControlFlowNestingDepth);
    let mut depths = vec![0; flow.blocks.len()];
    let mut continued = vec![NONE; flow.blocks.len()];
    for (place, block) in (0..).zip(&flow.blocks) {
        let (above, header) = (dominators.parent(place), continued[place as usize]);
        if block.is_loop() {
            continued[block.continue_target as usize] = place;
        }
        let depth = match () {
            () if above == NONE => 0,
            () if block.continue_target == place => depths[above as usize] + 1,
            () if header != NONE => depths[header as usize] + 1,
            () if block.merges != NONE => depths[block.merges as usize],
            () => depths[above as usize] + u32::from(flow.block(above).is_header()),
        };
        let name = flow.name(place);
        require!(
            depth <= limit,
            flow.label(place),
            NESTING,
            "Block `{name}` is nested {depth} deep; the limit is {limit}"
        )?;
        depths[place as usize] = depth;
    }
    Ok(())
}
