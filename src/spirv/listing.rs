//! The disassembly, in the default syntax of Khronos' `spirv-dis`.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::{Category, OperandKind, generator_name};
use super::number::push_number;
use super::{Header, Id, Instruction, Module, hints};
use crate::model::{Listing, Printer, Role, Span};

/// Opcodes start after this, unless a long result name pushes them on.
const INDENT: &str = "               ";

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
        for line in lines.start..lines.end.min(self.line_count()) {
            match line.checked_sub(Header::WORDS) {
                Some(index) => print_instruction(self.0.instruction(index as u32), printer),
                None => print_header_word(self.0.header(), line, printer),
            }
        }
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

fn print_instruction(instruction: Instruction, printer: &mut Printer) {
    let span = instruction.span();
    let word_span = |n: usize| Span::new(span.offset + n as u32 * 4, 4);
    let result_word = instruction.result_word();
    match result_word {
        Some(n) => {
            let name = instruction.module.name_of(instruction.id(n));
            printer.push(&INDENT[..INDENT.len().saturating_sub("% = ".len() + name.length())]);
            print_id(instruction.module, instruction.id(n), word_span(n), printer);
            printer.hint(|| hints::of_id(instruction.module, instruction.id(n)));
            printer.push(" = ");
        }
        None => printer.push(INDENT),
    }
    match instruction.opcode_name() {
        Some(name) => printer.word(Role::Opcode, word_span(0), name),
        None => print_unknown_opcode(instruction, printer),
    }
    match instruction.plain_id_words().filter(|_| !instruction.opcode().is_extended()) {
        Some(id_words) => {
            for (n, &word) in instruction.words.iter().enumerate().skip(1) {
                if n >= id_words {
                    printer.push(" ");
                    printer.token(Role::Number, word_span(n), |text| push_number(text, word));
                } else if Some(n) != result_word {
                    printer.push(" ");
                    print_id(instruction.module, Id(word), word_span(n), printer);
                    printer.hint(|| hints::of_word(instruction, n));
                }
            }
        }
        None => print_operands(instruction, printer),
    }
    if !instruction.is_whole() {
        let comment = format!("; wrong word count: {}", instruction.word(0) >> 16);
        printer.push(" ");
        printer.word(Role::Comment, word_span(0), &comment);
    }
    printer.end_line(span);
}

#[cold]
fn print_unknown_opcode(instruction: Instruction, printer: &mut Printer) {
    let text = format!("OpUnknown({}, {})", instruction.opcode().0, instruction.word(0) >> 16);
    printer.word(Role::Opcode, instruction.word_span(0), &text);
}

fn print_operands(instruction: Instruction, printer: &mut Printer) {
    for operand in instruction.operands().filter(|operand| operand.kind != OperandKind::IdResult) {
        let span = instruction.words_span(operand.range());
        printer.push(" ");
        if operand.kind.category() == Category::Id {
            print_id(instruction.module, operand.id(), span, printer);
        } else {
            let role = instruction.operand_role(operand);
            printer.token(role, span, |text| instruction.write_operand(operand, text));
        }
        printer.hint(|| hints::of_operand(instruction, operand));
    }
}

#[inline]
fn print_id(module: &Module, id: Id, span: Span, printer: &mut Printer) {
    printer.token(Role::Id, span, |text| {
        text.push('%');
        module.name_of(id).write(text);
    });
    printer.link(|| module.definition(id).map(Instruction::span));
}
