//! The disassembly, in the default syntax of Khronos' `spirv-dis`.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::generator_name;
use super::plain_lines::PlainLines;
use super::{Header, Id, Instruction, Module, hints};
use crate::model::{Listing, Printer, Role, Span};

/// Opcodes start after this, unless a long result name pushes them on.
pub(super) const INDENT: &str = "               ";

/// One line for each word of the header, then one for each instruction.
pub(super) struct Disassembly(pub Arc<Module>);

impl Listing for Disassembly {
    fn line_count(&self) -> usize {
        Header::WORDS + self.0.instruction_count() as usize
    }

    fn span(&self) -> Span {
        Span::new(0, self.0.partial_word().offset)
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        match offset as usize / 4 {
            word @ ..Header::WORDS => Some(word),
            _ => Some(Header::WORDS + self.0.instruction_at(offset)?.index() as usize),
        }
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        for word in lines.start..lines.end.min(Header::WORDS) {
            print_header_word(self.0.header(), word, printer);
        }
        let index =
            |line: usize| (line.clamp(Header::WORDS, self.line_count()) - Header::WORDS) as u32;
        let instructions = self.0.instructions_in(index(lines.start)..index(lines.end));
        if printer.is_linked() {
            return instructions.for_each(|instruction| print_instruction(instruction, printer));
        }
        let mut plain = PlainLines::new(self.0.names());
        for instruction in instructions {
            if !plain.add(instruction) {
                plain.flush(printer);
                print_instruction(instruction, printer);
            }
        }
        plain.flush(printer);
    }
}

fn print_header_word(header: Header, word: usize, printer: &mut Printer) {
    let comment = match word {
        0 => "; SPIR-V".to_owned(),
        1 => format!("; Version: {}", header.version),
        2 => {
            let (tool, version) = (header.tool(), header.tool_version());
            let name = generator_name(tool).map_or_else(|| format!("Unknown({tool})"), Into::into);
            format!("; Generator: {name}; {version}")
        }
        3 => format!("; Bound: {}", header.bound),
        _ => format!("; Schema: {}", header.schema),
    };
    let span = Span::new(word as u32 * 4, 4);
    printer.word(Role::Comment, span, &comment);
    printer.end_line(span);
}

#[inline(never)]
fn print_instruction(instruction: Instruction, printer: &mut Printer) {
    print_words(instruction, printer);
    printer.end_line(instruction.span());
}

/// An instruction's line, without its end.
pub(super) fn print_words(instruction: Instruction, printer: &mut Printer) {
    let module = instruction.module;
    match instruction.result_word() {
        Some(n) => {
            let id = instruction.id(n);
            printer.push(&INDENT[..padding_before(module.name_of(id).length())]);
            printer.token(Role::Id, instruction.word_span(n), |text| module.write_id(id, text));
            link(module, id, printer);
            printer.hint(|| hints::of_id(module, id));
            printer.push(" = ");
        }
        None => printer.push(INDENT),
    }
    let (first, count) = (instruction.word_span(0), instruction.word(0) >> 16);
    match instruction.entry() {
        Some(entry) => printer.word(Role::Opcode, first, entry.name()),
        None => printer.word(
            Role::Opcode,
            first,
            &format!("OpUnknown({}, {count})", instruction.opcode().0),
        ),
    }
    for operand in instruction.operands() {
        if Some(operand.start) == instruction.result_word() {
            continue;
        }
        let (role, span) =
            (instruction.operand_role(operand), instruction.words_span(operand.range()));
        printer.push(" ");
        printer.token(role, span, |text| instruction.write_operand(operand, text));
        if role == Role::Id {
            link(module, operand.id(), printer);
        }
        printer.hint(|| hints::of_operand(instruction, operand));
    }
    if !instruction.is_whole() {
        printer.push(" ");
        printer.word(Role::Comment, first, &format!("; wrong word count: {count}"));
    }
}

/// The spaces before a result whose name has `length` letters.
#[inline]
pub(super) fn padding_before(length: usize) -> usize {
    INDENT.len().saturating_sub("% = ".len() + length)
}

#[inline]
fn link(module: &Module, id: Id, printer: &mut Printer) {
    printer.link(|| module.definition(id).map(Instruction::span));
}
