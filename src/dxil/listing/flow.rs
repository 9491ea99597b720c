//! Control flow, as each block's last instruction states it.

use super::Disassembly;
use crate::dxil::bitstream::Extent;
use crate::dxil::module::{Function, Module, Part, ValueKind, code};
use crate::dxil::{reflection, spelling};
use crate::model::{BasicBlock, Branch, ControlFlow, MOST_BLOCKS, Selection};

struct Flow {
    listing: Disassembly,
    /// The indices of the functions that have blocks.
    defined: Vec<usize>,
}

impl Disassembly {
    pub fn control_flow(&self) -> Box<dyn ControlFlow> {
        let functions = &self.module().functions;
        let defined = (0..functions.len()).filter(|&at| !functions[at].blocks.is_empty()).collect();
        Box::new(Flow { listing: self.clone(), defined })
    }
}

impl Flow {
    fn function(&self, function: usize) -> (&Module, &Function) {
        let module = self.listing.module();
        (module, &module.functions[self.defined[function]])
    }
}

impl ControlFlow for Flow {
    fn function_count(&self) -> usize {
        self.defined.len()
    }

    fn name(&self, function: usize) -> String {
        let (module, function) = self.function(function);
        reflection::plain_name(module.name_of(function.value))
    }

    fn extent(&self, function: usize) -> Selection {
        let (module, function) = self.function(function);
        let blocks = function.blocks.of(&module.blocks);
        let [first, last] = [blocks.first(), blocks.last()]
            .map(|block| block.map(|it| module.block_extent(it)).unwrap_or_default());
        Extent { start: first.start, end: last.end }.into()
    }

    fn blocks(&self, function: usize) -> Option<Vec<BasicBlock>> {
        let (module, function) = self.function(function);
        let blocks = function.blocks.of(&module.blocks);
        let place = |(target, label): (u32, String)| {
            let is_own = function.blocks.indices().contains(&target);
            is_own.then(|| ((target - function.blocks.start) as usize, label))
        };
        let described = blocks.iter().map(|block| {
            let (extent, mut label) = (module.block_extent(block).into(), "%".to_owned());
            spelling::identifier(&mut label, block.name.of(&module.text), block.slot);
            let cases = targets(module, block.instructions.end as usize - 1);
            let successors = Branch::gather(cases.into_iter().filter_map(place));
            BasicBlock { label, extent, code: extent, successors, ..BasicBlock::default() }
        });
        (blocks.len() <= MOST_BLOCKS).then(|| described.collect())
    }
}

/// The blocks that an instruction branches to, and when.
fn targets(module: &Module, instruction: usize) -> Vec<(u32, String)> {
    let instruction = &module.instructions[instruction];
    let pieces = instruction.pieces.of(&module.pieces);
    let is_conditional = pieces.iter().any(|piece| piece.part.is_value());
    let (mut targets, mut value) = (Vec::new(), None);
    for piece in pieces {
        if piece.part.is_value() {
            value = module.value(piece.index).map(|it| it.kind);
        } else if piece.part == Part::Label {
            let label = match (instruction.code, targets.is_empty(), value) {
                (code::SWITCH, true, _) => "default".to_owned(),
                (code::SWITCH, _, Some(ValueKind::Integer(number))) => number.to_string(),
                (code::SWITCH, _, Some(ValueKind::Null)) => "0".to_owned(),
                (code::SWITCH, ..) => "?".to_owned(),
                (_, is_first, _) if is_conditional => is_first.to_string(),
                _ => String::new(),
            };
            targets.push((piece.index, label));
        }
    }
    targets
}
