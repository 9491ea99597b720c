//! Control flow, as labels, terminators and merge instructions state it.

use std::sync::Arc;

use super::grammar::{Category, Op};
use super::{Function, Id, Instruction, Module, hints};
use crate::model::{BasicBlock, Branch, ControlFlow, MOST_BLOCKS, Selection};

pub(super) struct Flow {
    module: Arc<Module>,
    /// The places in [`Module::functions`] of those that have blocks.
    defined: Vec<usize>,
}

impl Flow {
    pub fn new(module: &Arc<Module>) -> Self {
        let functions = module.functions();
        let defined = (0..functions.len()).filter(|&at| !functions[at].blocks.is_empty()).collect();
        Self { module: module.clone(), defined }
    }

    fn function(&self, function: usize) -> &Function {
        &self.module.functions()[self.defined[function]]
    }

    fn result_name(&self, instruction: u32) -> String {
        let result = self.module.instruction(instruction).result();
        self.module.name_of(result.unwrap_or_default()).to_string()
    }

    /// `None` unless `id` is a label of `function`.
    fn place_of(&self, id: Id, function: &Function) -> Option<usize> {
        let label = self.module.definition(id).filter(|found| found.opcode() == Op::Label)?;
        let block = self.module.block_containing(label.index())? as u32;
        function.blocks.contains(&block).then(|| (block - function.blocks.start) as usize)
    }
}

impl ControlFlow for Flow {
    fn function_count(&self) -> usize {
        self.defined.len()
    }

    fn name(&self, function: usize) -> String {
        let start = self.function(function).instructions.start;
        let id = self.module.instruction(start).result().unwrap_or_default();
        let entry_point = self.module.entry_point_of(id).map(|entry| hints::excerpt(entry, 3));
        let stand_in =
            entry_point.filter(|it| !it.is_empty() && self.module.debug_name(id).is_none());
        stand_in.unwrap_or_else(|| self.result_name(start))
    }

    fn extent(&self, function: usize) -> Selection {
        self.module.span_of(self.function(function).instructions.clone()).into()
    }

    fn blocks(&self, function: usize) -> Option<Vec<BasicBlock>> {
        let (module, function) = (&self.module, self.function(function));
        let place = |id| self.place_of(id, function);
        let describe = |block: &super::Block| {
            let all = block.instructions.clone();
            let mut block = BasicBlock {
                label: self.result_name(all.start),
                extent: module.span_of(all.clone()).into(),
                code: module.span_of(all.start + 1..all.end).into(),
                ..BasicBlock::default()
            };
            // Line notes may follow the terminator, so it need not be last.
            for instruction in module.instructions_in(all) {
                match instruction.opcode() {
                    Op::SelectionMerge => block.merge = place(instruction.id(1)),
                    Op::LoopMerge => {
                        block.is_loop_header = true;
                        block.merge = place(instruction.id(1));
                        block.continue_target = place(instruction.id(2));
                    }
                    Op::Branch | Op::BranchConditional | Op::Switch => {
                        let cases = targets(instruction).into_iter();
                        let known = cases.filter_map(|(id, label)| Some((place(id)?, label)));
                        block.successors = Branch::gather(known);
                        break;
                    }
                    _ => {}
                }
            }
            block
        };
        let blocks = module.blocks_of(function);
        (blocks.len() <= MOST_BLOCKS).then(|| blocks.iter().map(describe).collect())
    }
}

fn targets(branch: Instruction) -> Vec<(Id, String)> {
    match branch.opcode() {
        Op::Branch => vec![(branch.id(1), String::new())],
        Op::BranchConditional => {
            vec![(branch.id(2), "true".to_owned()), (branch.id(3), "false".to_owned())]
        }
        _ => {
            let (mut cases, mut label) = (Vec::new(), "default".to_owned());
            for operand in branch.operands().skip(1) {
                match operand.kind.category() {
                    Category::Id => cases.push((operand.id(), std::mem::take(&mut label))),
                    _ => label = branch.operand_text(operand),
                }
            }
            cases
        }
    }
}
