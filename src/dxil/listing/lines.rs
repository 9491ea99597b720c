//! Prints each kind of line.

use super::type_names::closing;
use super::{Index, Line, SWITCH_HEAD};
use crate::dxil::module::{Instruction, Module, NONE, Run, TypeKind, code};
use crate::dxil::operations;
use crate::dxil::spelling::{identifier, number, quote};
use crate::model::{Printer, Role, Span};

const PREDECESSOR_COLUMN: usize = 50;

pub struct Writer<'a> {
    pub index: &'a Index,
    pub module: &'a Module,
    pub out: &'a mut Printer,
    /// Where in the text the line's room ends.
    pub end: usize,
    /// How deep in constants it is.
    pub depth: u32,
}

impl<'a> Writer<'a> {
    pub fn new(index: &'a Index, out: &'a mut Printer) -> Self {
        Self { index, module: &index.module, out, end: 0, depth: 0 }
    }

    /// A token stands for its whole line's record.
    #[inline]
    pub fn token(&mut self, role: Role, write: impl FnOnce(&mut String)) {
        self.out.token(role, Span::default(), write);
    }

    #[inline]
    pub fn word(&mut self, role: Role, word: &str) {
        self.out.word(role, Span::default(), word);
    }

    /// Without its line end. Says whether it fits `room`; if not, its end is wrong.
    pub fn line(&mut self, line: Line, room: usize) -> bool {
        let (index, module) = (self.index, self.module);
        self.end = self.out.text().len().saturating_add(room);
        match line {
            Line::Blank => {}
            Line::Comment(at) => self.word(Role::Comment, &index.comments[at as usize].0),
            Line::DataLayout => self.target("target datalayout", module.data_layout.0),
            Line::Triple => self.target("target triple", module.triple.0),
            Line::Type(id) => {
                self.type_name(id);
                self.out.push(" = ");
                let end = self.end;
                self.token(Role::Keyword, |text| {
                    *text += "type ";
                    index.type_names.describe(module, id, text, end);
                });
            }
            Line::Variable(at) => {
                let variable = &module.variables[at as usize];
                self.value(variable.value);
                self.out.push(" = ");
                self.pieces(variable.pieces);
            }
            Line::Keywords(group) => {
                let keywords = self.fit_text(module.attributes.groups[group as usize].keywords());
                self.token(Role::Comment, |text| text.extend(["; Function Attrs: ", keywords]));
            }
            Line::Function(at) => self.function(at),
            Line::Label(at) => self.label(at),
            Line::Instruction(at) => self.instruction(at),
            Line::Case(_, start) => {
                self.out.push("    ");
                self.pieces(Run { start, end: start + 2 });
            }
            Line::EndSwitch(at) => {
                self.out.push("  ]");
                self.trailer(&module.instructions[at as usize]);
            }
            Line::EndFunction => self.out.push("}"),
            Line::AttributeSet(group) => {
                self.word(Role::Opcode, "attributes");
                self.out.push(" ");
                self.attribute_set(group);
                self.out.push(" = { ");
                self.attributes(group);
                self.out.push(" }");
            }
            Line::List(at) => self.named_list(at),
            Line::Node(id) => self.node(id),
        }
        !self.is_full()
    }

    fn target(&mut self, keyword: &str, value: Run) {
        let value = value.of(&self.module.text);
        self.word(Role::Opcode, keyword);
        self.out.push(" = ");
        self.token(Role::String, |text| quote(text, value));
    }

    fn function(&mut self, at: u32) {
        let module = self.module;
        let function = &module.functions[at as usize];
        self.word(Role::Opcode, if function.is_definition { "define" } else { "declare" });
        self.out.push(" ");
        self.pieces(function.pieces[0]);
        self.out.push(" ");
        self.value(function.value);
        self.out.push("(");
        let parameters = module.members(function.signature).get(1..).unwrap_or_default();
        let mut arguments = function.arguments.indices();
        for (slot, &type_id) in (1..).zip(parameters) {
            if self.is_full() {
                return;
            }
            self.out.push(if slot == 1 { "" } else { ", " });
            self.type_name(type_id as u32);
            if let Some(group) = module.attributes.group(function.attributes, slot) {
                self.out.push(" ");
                self.attributes(group);
            }
            if let Some(argument) = arguments.next().filter(|&id| !module.name_of(id).is_empty()) {
                self.out.push(" ");
                self.value(argument);
            }
        }
        let variadic =
            module.type_kind(function.signature) == TypeKind::Function { variadic: true };
        self.out.push(closing(variadic, !parameters.is_empty()));
        self.pieces(function.pieces[1]);
        self.attachments(" ", function.attachments);
        self.out.push(if function.is_definition { " {" } else { "" });
    }

    fn label(&mut self, at: u32) {
        let (module, edges) = (self.module, &self.index.edges);
        let (block, start) = (&module.blocks[at as usize], self.out.text().len());
        let edges =
            &edges[edges.partition_point(|it| it.0 < at)..edges.partition_point(|it| it.0 <= at)];
        if !block.name.is_empty() || !edges.is_empty() {
            self.token(Role::Id, |text| match block.name.of(&module.text) {
                [] => {
                    *text += "; <label>:";
                    number(text, block.slot);
                }
                name => {
                    identifier(text, name, NONE);
                    text.push(':');
                }
            });
            self.out.link(|| Some(module.block_extent(block)));
        }
        let line_before = self.index.block_lines[at as usize].start as usize - 1;
        if let Line::Function(_) = self.index.lines[line_before] {
            return;
        }
        let width = self.out.text().len() - start;
        self.out.push(
            &"                                                  "
                [width.min(PREDECESSOR_COLUMN - 1)..],
        );
        self.word(Role::Comment, if edges.is_empty() { "; No predecessors!" } else { "; preds =" });
        for (position, &(_, source)) in edges.iter().rev().enumerate() {
            self.out.push(if position == 0 { " " } else { ", " });
            self.block(source);
        }
    }

    fn instruction(&mut self, at: u32) {
        let instruction = &self.module.instructions[at as usize];
        self.out.push("  ");
        if instruction.value != NONE {
            self.value(instruction.value);
            self.out.push(" = ");
        }
        if instruction.code == code::SWITCH {
            self.pieces(Run { end: instruction.pieces.start + SWITCH_HEAD, ..instruction.pieces });
            return self.out.push(" [");
        }
        let operation = self.module.operation(instruction);
        match operation.filter(|_| self.out.is_linked()) {
            Some(operation) => self.explained_call(at, operation),
            None => self.pieces(instruction.pieces),
        }
        self.trailer(instruction);
        if let Some(operation) = operation {
            self.out.push("  ");
            self.token(Role::Comment, |text| match operations::signature(operation) {
                Some(signature) => text.extend(["; ", signature]),
                None => *text += &format!("; operation {operation}"),
            });
        }
    }

    /// An instruction's metadata, and a comment on where it came from.
    #[inline]
    fn trailer(&mut self, instruction: &Instruction) {
        if instruction.location != NONE {
            self.out.push(", ");
            self.word(Role::Keyword, "!dbg");
            self.out.push(" ");
            self.reference(instruction.location);
        }
        self.attachments(", ", instruction.attachments);
        if instruction.location != NONE {
            self.origin(instruction);
        }
    }
}
