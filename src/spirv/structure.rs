//! Where a module's sections, functions and blocks lie. This describes what is there, and
//! leaves it to the validator to say what is out of order.

use std::ops::Range;

use super::Module;
use super::grammar::{Class, Op};

/// The parts of a module, in the order that the specification asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    /// Capabilities, extensions, imports, the memory model, entry points and execution modes.
    Mode,
    Debug,
    Annotations,
    /// Types, constants, global variables, and whatever else stands outside a function.
    Globals,
    /// One function, by its place in [`Module::functions`], with the line notes just before it.
    Function(u32),
    /// One data graph.
    Graph,
}

/// Neighbouring instructions of one section. In a disordered module, a section has several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region {
    pub section: Section,
    pub instructions: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Function {
    /// From `OpFunction` to `OpFunctionEnd`; without one, up to the next function or the end.
    pub instructions: Range<u32>,
    /// Its part of [`Module::blocks`]; empty for a declaration.
    pub blocks: Range<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// From `OpLabel` up to the next one, or to what ends the function.
    pub instructions: Range<u32>,
}

#[derive(Default)]
pub(super) struct Structure {
    regions: Vec<Region>,
    functions: Vec<Function>,
    blocks: Vec<Block>,
    in_function: bool,
    in_block: bool,
    in_graph: bool,
    /// The common opcodes that would change nothing.
    unchanging: Range<Op>,
    /// How many `OpLine` and `OpNoLine` came last, outside a function.
    line_notes: u32,
}

impl Module {
    /// Together they hold every instruction.
    pub fn regions(&self) -> &[Region] {
        &self.structure.regions
    }

    pub fn functions(&self) -> &[Function] {
        &self.structure.functions
    }

    /// The blocks of all functions.
    pub fn blocks(&self) -> &[Block] {
        &self.structure.blocks
    }

    pub fn blocks_of(&self, function: &Function) -> &[Block] {
        &self.blocks()[function.blocks.start as usize..function.blocks.end as usize]
    }

    /// The place in [`Self::functions`] of the function that holds an instruction.
    pub fn function_containing(&self, instruction: u32) -> Option<usize> {
        containing(self.functions(), instruction, |function| &function.instructions)
    }

    /// The place in [`Self::blocks`] of the block that holds an instruction.
    pub fn block_containing(&self, instruction: u32) -> Option<usize> {
        containing(self.blocks(), instruction, |block| &block.instructions)
    }
}

fn containing<T>(items: &[T], index: u32, range: fn(&T) -> &Range<u32>) -> Option<usize> {
    let place = items.partition_point(|item| range(item).end <= index);
    range(items.get(place)?).contains(&index).then_some(place)
}

impl Structure {
    /// Takes in the next instruction.
    #[inline]
    pub fn add(&mut self, index: u32, opcode: Op) {
        match opcode {
            Op::Function => self.begin_function(index),
            _ if !self.in_function && self.unchanging.contains(&opcode) => {}
            _ if !self.in_function => self.add_outside(index, opcode),
            Op::Label => {
                self.end_block(index);
                self.blocks.push(Block { instructions: index..index });
                self.in_block = true;
            }
            Op::FunctionEnd => {
                self.end_block(index);
                self.end_function(index + 1);
            }
            _ => {}
        }
    }

    /// Closes what is open after `count` instructions.
    pub fn finish(&mut self, count: u32) {
        self.end_block(count);
        self.end_function(count);
        self.end_region(count);
    }

    fn begin_function(&mut self, index: u32) {
        self.end_block(index);
        self.end_function(index);
        let start = index - std::mem::take(&mut self.line_notes);
        self.begin_region(Section::Function(self.functions.len() as u32), start);
        let blocks = self.blocks.len() as u32;
        self.functions.push(Function { instructions: index..index, blocks: blocks..blocks });
        (self.in_function, self.in_graph, self.unchanging) = (true, false, Range::default());
    }

    fn end_block(&mut self, end: u32) {
        if let Some(block) = self.blocks.last_mut().filter(|_| self.in_block) {
            block.instructions.end = end;
        }
        self.in_block = false;
    }

    fn end_function(&mut self, end: u32) {
        if let Some(function) = self.functions.last_mut().filter(|_| self.in_function) {
            function.instructions.end = end;
            function.blocks.end = self.blocks.len() as u32;
        }
        self.in_function = false;
    }

    fn add_outside(&mut self, index: u32, opcode: Op) {
        let is_line_note = matches!(opcode, Op::Line | Op::NoLine) && !self.in_graph;
        self.line_notes = if is_line_note { self.line_notes + 1 } else { 0 };
        let current = self.regions.last().map(|region| region.section);
        let section = match (opcode, opcode.entry().map(|entry| entry.class)) {
            _ if self.in_graph => Section::Graph,
            (Op::GraphARM, _) => Section::Graph,
            (Op::Line | Op::NoLine | Op::ExtInst | Op::ExtInstWithForwardRefsKHR, _) => {
                Section::Globals
            }
            (Op::SamplerImageAddressingModeNV, _) => Section::Mode,
            (_, Some(Class::ModeSetting | Class::Extension)) => Section::Mode,
            (_, Some(Class::Debug)) => Section::Debug,
            (_, Some(Class::Annotation)) => Section::Annotations,
            // What has no section of its own stays in the one that it interrupts.
            (Op::Nop, _) | (_, None) => current.unwrap_or(Section::Mode).min(Section::Globals),
            _ => Section::Globals,
        };
        if current != Some(section) || opcode == Op::GraphARM {
            self.begin_region(section, index);
        }
        self.in_graph = section == Section::Graph && opcode != Op::GraphEndARM;
        self.unchanging = match section {
            Section::Mode => Op::MemoryModel..Op::TypeVoid,
            Section::Debug => Op::SourceContinued..Op::Line,
            Section::Annotations => Op::Decorate..Op::VectorExtractDynamic,
            Section::Globals if !is_line_note => Op::TypeVoid..Op::Decorate,
            _ => Range::default(),
        };
    }

    fn begin_region(&mut self, section: Section, start: u32) {
        self.end_region(start);
        self.regions.push(Region { section, instructions: start..start });
    }

    fn end_region(&mut self, end: u32) {
        self.regions.pop_if(|region| region.instructions.start == end);
        if let Some(region) = self.regions.last_mut() {
            region.instructions.end = end;
        }
    }
}
