//! The module as DXC lists it. An index says what each line shows, and lines are printed on demand.

mod flow;
mod header;
mod hints;
mod lines;
mod metadata;
mod numbering;
mod room;
mod type_names;
mod values;

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use self::hints::Hints;
use self::numbering::Numbering;
use self::type_names::TypeNames;
use super::bitstream::Extent;
use super::module::{FUNCTION_SLOT, Instruction, Module, NONE, code};
use crate::model::{Interface, Listing, Order, Printer, Resource, Selection, Span};

/// What a line shows, by index.
#[derive(Clone, Copy)]
enum Line {
    Blank,
    Comment(u32),
    DataLayout,
    Triple,
    Type(u32),
    Variable(u32),
    /// The comment that spells out a function's group of attributes.
    Keywords(u32),
    Function(u32),
    Label(u32),
    Instruction(u32),
    /// A switch, and the first of its case's two pieces.
    Case(u32, u32),
    EndSwitch(u32),
    EndFunction,
    AttributeSet(u32),
    List(u32),
    Node(u32),
}

/// The mnemonic, the value and the default come before a switch's cases.
const SWITCH_HEAD: u32 = 3;

/// Cheap to clone.
#[derive(Clone)]
pub struct Disassembly(Arc<Index>);

struct Index {
    module: Arc<Module>,
    numbering: Numbering,
    type_names: TypeNames,
    comments: Vec<(String, Span)>,
    lines: Vec<Line>,
    /// By block.
    block_lines: Vec<Range<u32>>,
    /// Each edge as its target and its source, sorted.
    edges: Vec<(u32, u32)>,
    resources: Vec<Resource>,
    first_cut_line: OnceLock<usize>,
    /// These two serve only the page.
    hints: OnceLock<Hints>,
    lines_by_bit: OnceLock<Vec<u32>>,
}

impl Disassembly {
    pub(super) fn new(module: Arc<Module>, interface: Interface) -> Self {
        let numbering = Numbering::of(&module);
        let mut edges = Vec::new();
        for (source, block) in (0..).zip(&module.blocks) {
            edges.extend(module.successors(block).map(|target| (target, source)));
        }
        edges.order();
        let mut index = Index {
            type_names: TypeNames::of(&module, &numbering.structures),
            comments: header::comments(&interface),
            lines: Vec::with_capacity(module.instructions.len() + numbering.nodes.len()),
            block_lines: Vec::with_capacity(module.blocks.len()),
            resources: interface.resources,
            first_cut_line: OnceLock::new(),
            hints: OnceLock::new(),
            lines_by_bit: OnceLock::new(),
            module,
            numbering,
            edges,
        };
        index.lay_out();
        Self(Arc::new(index))
    }

    pub(super) fn module(&self) -> &Module {
        &self.0.module
    }

    /// The lines that have a debug location, each with its node.
    pub(super) fn locations(&self) -> impl Iterator<Item = (u32, u32)> {
        let location =
            |line: &Line| Some(self.0.instruction(*line)?.location).filter(|&it| it != NONE);
        (0..).zip(&self.0.lines).filter_map(move |(number, line)| Some((number, location(line)?)))
    }
}

impl Index {
    fn lay_out(&mut self) {
        let (module, lines) = (Arc::clone(&self.module), &mut self.lines);
        let count = |length: usize| 0..length as u32;
        lines.extend(count(self.comments.len()).map(Line::Comment));
        lines.extend((!module.data_layout.0.is_empty()).then_some(Line::DataLayout));
        lines.extend((!module.triple.0.is_empty()).then_some(Line::Triple));
        paragraph(lines, self.numbering.structures.iter().copied().map(Line::Type));
        paragraph(lines, count(module.variables.len()).map(Line::Variable));
        count(module.functions.len()).for_each(|function| self.lay_out_function(&module, function));
        let lines = &mut self.lines;
        paragraph(lines, self.numbering.attribute_sets.iter().copied().map(Line::AttributeSet));
        paragraph(lines, count(module.metadata.lists.len()).map(Line::List));
        paragraph(lines, self.numbering.nodes.iter().copied().map(Line::Node));
    }

    fn lay_out_function(&mut self, module: &Module, index: u32) {
        let (function, lines) = (&module.functions[index as usize], &mut self.lines);
        let group = module.attributes.group(function.attributes, FUNCTION_SLOT);
        let group =
            group.filter(|&it| !module.attributes.groups[it as usize].keywords().is_empty());
        paragraph(lines, group.map(Line::Keywords).into_iter().chain([Line::Function(index)]));
        for id in function.blocks.indices() {
            let (block, is_entry) = (&module.blocks[id as usize], id == function.blocks.start);
            lines.extend((!is_entry).then_some(Line::Blank));
            let first_line = lines.len() as u32;
            lines.extend((!is_entry || !block.name.is_empty()).then_some(Line::Label(id)));
            for at in block.instructions.indices() {
                let Instruction { code, pieces, .. } = module.instructions[at as usize];
                lines.push(Line::Instruction(at));
                if code == code::SWITCH {
                    let cases = (pieces.start + SWITCH_HEAD..pieces.end).step_by(2);
                    lines.extend(
                        cases.map(|piece| Line::Case(at, piece)).chain([Line::EndSwitch(at)]),
                    );
                }
            }
            self.block_lines.push(first_line..lines.len() as u32);
        }
        lines.extend(function.is_definition.then_some(Line::EndFunction));
    }

    fn instruction(&self, line: Line) -> Option<&Instruction> {
        match line {
            Line::Instruction(at) | Line::Case(at, _) | Line::EndSwitch(at) => {
                self.module.instructions.get(at as usize)
            }
            _ => None,
        }
    }

    fn extent_shown(&self, line: Line) -> Selection {
        match line {
            Line::Comment(at) => self.comments[at as usize].1.into(),
            _ => self.extent(line).into(),
        }
    }

    /// The record that a line shows.
    fn extent(&self, line: Line) -> Extent {
        let module = &*self.module;
        let of_value = |id: u32| module.values[id as usize].extent;
        match line {
            Line::DataLayout => module.data_layout.1,
            Line::Triple => module.triple.1,
            Line::Type(id) => module.types[id as usize].extent,
            Line::Variable(index) => of_value(module.variables[index as usize].value),
            Line::Function(index) => of_value(module.functions[index as usize].value),
            Line::Keywords(group) | Line::AttributeSet(group) => {
                module.attributes.groups[group as usize].extent
            }
            Line::Label(index) => module.block_extent(&module.blocks[index as usize]),
            Line::List(index) => module.metadata.lists[index as usize].extent,
            Line::Node(id) => module.metadata.nodes[id as usize].extent,
            _ => self.instruction(line).map(|it| it.extent).unwrap_or_default(),
        }
    }

    /// The first line whose record overlaps `bits`.
    fn line_in(&self, bits: Range<u64>) -> Option<usize> {
        let extent = |line: u32| self.extent(self.lines[line as usize]);
        let sorted = self.lines_by_bit.get_or_init(|| {
            // These share their bits with another line.
            let repeats = |line| {
                matches!(
                    line,
                    Line::Keywords(_) | Line::Label(_) | Line::Case(..) | Line::EndSwitch(_)
                )
            };
            let owns_bits =
                |&line: &u32| !repeats(self.lines[line as usize]) && extent(line).length() > 0;
            let mut lines: Vec<u32> = (0..self.lines.len() as u32).filter(owns_bits).collect();
            lines.order_by(|&line| extent(line).start);
            lines
        });
        let line = *sorted
            .get(sorted.partition_point(|&line| u64::from(extent(line).end) <= bits.start))?;
        (u64::from(extent(line).start) < bits.end).then_some(line as usize)
    }
}

/// Adds some lines after a blank one, if there are any.
fn paragraph(lines: &mut Vec<Line>, new: impl Iterator<Item = Line>) {
    let mut new = new.peekable();
    lines.extend(new.peek().map(|_| Line::Blank));
    lines.extend(new);
}

impl Listing for Disassembly {
    fn line_count(&self) -> usize {
        self.0.lines.len()
    }

    fn span(&self) -> Span {
        self.module().bitcode.span()
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        let first = u64::from(offset) * 8;
        self.0.line_in(first..first + 8)
    }

    fn line_at_bit(&self, bit: u64) -> Option<usize> {
        self.0.line_in(bit..bit.saturating_add(1))
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        self.0.print(lines, printer);
    }
}
