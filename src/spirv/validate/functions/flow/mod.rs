//! The rules about a function's control-flow graph. Blocks go by their place in their function.

mod constructs;
mod dominance;
mod dominators;
mod phis;
mod reconvergence;
mod structured;
mod switches;

use std::fmt::Display;

use self::dominators::Dominators;
use super::edges::{Edges, NONE};
use super::*;
use crate::spirv::{Function, Id};

pub(super) use self::{
    constructs::CODES as CONSTRUCT_CODES, dominance::CODES as DOMINANCE_CODES,
    phis::CODES as PHI_CODES, reconvergence::CODES as RECONVERGENCE_CODES,
    structured::CODES as STRUCTURE_CODES, switches::CODES as SWITCH_CODES,
};

codes! {
    TARGET = "spirv/branch-target": "A branch or merge names a block that it cannot: the entry block, another function's, or another header's merge block.";
}

#[derive(Clone, Copy)]
struct Block {
    /// The indices of its first and last instructions.
    label: u32,
    terminator: u32,
    /// What it declares as a header, or [`NONE`].
    merge: u32,
    continue_target: u32,
    /// The header whose merge block it is, or [`NONE`].
    merges: u32,
}

impl Block {
    fn is_header(self) -> bool {
        self.merge != NONE
    }

    fn is_loop(self) -> bool {
        self.continue_target != NONE
    }
}

struct Flow<'a> {
    cx: &'a Context<'a>,
    function: &'a Function,
    blocks: Vec<Block>,
    /// For each instruction of the function, its block or [`NONE`].
    homes: Vec<u32>,
    /// Without repeats, like the next.
    successors: Edges,
    predecessors: Edges,
}

pub(super) fn check(cx: &Context, mut distant_users: &[u32]) {
    let reconverging = reconvergence::functions(cx);
    for (function, must_reconverge) in cx.module.functions().iter().zip(reconverging) {
        let count = distant_users.partition_point(|&index| index < function.instructions.end);
        let users = distant_users.split_off(..count).unwrap_or_default();
        if !(users.is_empty() && is_straight(cx, function)) {
            let _ = check_function(cx, function, users, must_reconverge);
        }
    }
}

/// Most functions are one block that returns, which needs no graph.
fn is_straight(cx: &Context, function: &Function) -> bool {
    let [block] = cx.module.blocks_of(function) else { return false };
    let last = cx.inst(block.instructions.end - 1);
    matches!(last.op(), Op::Return | Op::ReturnValue) && !is_merge(cx.inst(last.index - 1))
}

/// One wrong edge upsets every later stage, so each runs only if those before it hold.
fn check_function(
    cx: &Context,
    function: &Function,
    distant_users: &[u32],
    must_reconverge: bool,
) -> Check {
    let flow = Flow::of(cx, function)?;
    phis::check(&flow, distant_users)?;
    let dominators = Dominators::of(&flow.successors, &flow.predecessors, &mut (0..1));
    dominance::check_block_order(&flow, &dominators)?;
    if cx.declared.has(Capability::Shader) {
        structured::check(&flow, &dominators)?;
    }
    if must_reconverge {
        let _ = reconvergence::check(&flow);
    }
    dominance::check_uses(&flow, &dominators, distant_users)
}

impl<'a> Flow<'a> {
    /// Stops for a declaration, and where the rules of layout or of a branch have found a fault.
    fn of(cx: &'a Context<'a>, function: &'a Function) -> Check<Self> {
        let count = function.blocks.len();
        if count == 0 {
            return Err(Stop);
        }
        let mut flow = Self {
            cx,
            function,
            blocks: Vec::with_capacity(count),
            homes: vec![NONE; function.instructions.len()],
            successors: Edges::with_capacity(count),
            predecessors: Edges::with_capacity(0),
        };
        for block in cx.module.blocks_of(function) {
            flow.add_block(block.instructions.clone())?;
        }
        let mut latest_source = vec![NONE; count];
        all((0..count as u32).map(|block| flow.link(block, &mut latest_source)))?;
        flow.predecessors = flow.successors.reversed();
        Ok(flow)
    }

    fn add_block(&mut self, instructions: std::ops::Range<u32>) -> Check {
        let label = instructions.start;
        let mut rest = self.cx.instructions_in(instructions);
        let last = rest.find(|inst| inst.ends_block() || is_merge(*inst)).ok_or(Stop)?;
        let last = if is_merge(last) { rest.next().ok_or(Stop)? } else { last };
        let is_whole = last.ends_block() && rest.all(|it| !it.ends_block() && !is_merge(it));
        if !is_whole || last.raw().is_malformed() || self.cx.inst(label).trust() != Trust::Sound {
            return Err(Stop);
        }
        let (start, terminator) = (self.function.instructions.start, last.index);
        self.homes[(label - start) as usize..=(terminator - start) as usize]
            .fill(self.blocks.len() as u32);
        let block = Block { label, terminator, merge: NONE, continue_target: NONE, merges: NONE };
        self.blocks.push(block);
        Ok(())
    }

    fn link(&mut self, block: u32, latest_source: &mut [u32]) -> Check {
        let terminator = self.terminator(block);
        let mut outcome = self.link_header(block, self.cx.inst(terminator.index - 1));
        branches::for_each_target(terminator, |target| match self.block_named(target) {
            Ok(0) => {
                outcome = fail!(target, TARGET, "{target} is the entry block; expected a later one")
            }
            Ok(target) if latest_source[target as usize] == block => {}
            Ok(target) => {
                latest_source[target as usize] = block;
                self.successors.push(target);
            }
            Err(stop) => outcome = Err(stop),
        });
        self.successors.end_node();
        outcome
    }

    fn link_header(&mut self, header: u32, declaration: Inst) -> Check {
        if !is_merge(declaration) {
            return Ok(());
        }
        if declaration.trust() != Trust::Sound {
            return Err(Stop);
        }
        let operand = declaration.operand_at(1);
        let merge = self.block_named(operand)?;
        let rival = std::mem::replace(&mut self.blocks[merge as usize].merges, header);
        if rival != NONE {
            let at = Problem::from(operand).see(self.label(rival), "the other header");
            return fail!(
                at,
                TARGET,
                "{operand} is already the merge block of `{}`",
                self.name(rival)
            );
        }
        self.blocks[header as usize].merge = merge;
        if declaration.op() == Op::LoopMerge {
            self.blocks[header as usize].continue_target =
                self.block_named(operand.neighbour(1))?;
        }
        Ok(())
    }

    fn block_named(&self, operand: Operand) -> Check<u32> {
        let label = self.cx.lookup(operand.id()).ok_or(Stop)?;
        match self.home(label.index) {
            Some(block) if self.block(block).label == label.index => Ok(block),
            _ if label.op() != Op::Label || label.trust() != Trust::Sound => Err(Stop),
            _ => fail!(operand, TARGET, "{operand} is a block of another function"),
        }
    }

    /// The block of this function that holds an instruction.
    #[inline]
    fn home(&self, index: u32) -> Option<u32> {
        let place = index.wrapping_sub(self.function.instructions.start);
        self.homes.get(place as usize).copied().filter(|&block| block != NONE)
    }

    /// The block that a label of this function starts.
    fn block_of(&self, label: Id) -> Option<u32> {
        self.home(self.cx.module.definition_index(label)?)
    }

    #[inline]
    fn block(&self, block: u32) -> Block {
        self.blocks[block as usize]
    }

    fn label(&self, block: u32) -> Inst<'a> {
        self.cx.inst(self.block(block).label)
    }

    fn terminator(&self, block: u32) -> Inst<'a> {
        self.cx.inst(self.block(block).terminator)
    }

    fn name(&self, block: u32) -> impl Display {
        std::fmt::from_fn(move |f| self.cx.module.name_of(self.label(block).raw().id(1)).fmt(f))
    }

    /// At a block, with a link to the branch that ends it.
    fn at_branch_of(&self, block: u32) -> Problem<'a> {
        Problem::from(self.label(block)).see(self.terminator(block), "the branch")
    }
}

fn is_merge(inst: Inst) -> bool {
    matches!(inst.op(), Op::SelectionMerge | Op::LoopMerge)
}
