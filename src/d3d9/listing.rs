//! FXC's listing, and the lossless one.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use super::instruction::{CO_ISSUED, Instruction};
use super::operand::bits;
use super::program::Program;
use super::spelling::{Speller, Style};
use crate::model::{Cell, Listing, Printer, Role, Span};

/// Of a line of raw words or bytes.
const RAW_BYTES: u32 = 32;

pub struct Lines {
    program: Arc<Program>,
    style: Style,
    /// The comments before the version.
    header: Vec<Cell>,
    /// In lossless text, the lines of the constant table.
    declarations: Vec<Cell>,
    /// Whether those are all there is to the table, so that its words need not follow.
    declares_exactly: bool,
    /// The first line of each item, and then of the footer.
    starts: Vec<u32>,
}

impl Lines {
    /// FXC's, with these comments first.
    pub fn plain(program: &Arc<Program>, mut header: Vec<Cell>) -> Self {
        header.extend(program.constants.iter().flat_map(|table| table.fxc_header()));
        Self::new(program, Style::Fxc, header)
    }

    pub fn lossless(program: &Arc<Program>) -> Self {
        Self::new(program, Style::Exact, Vec::new())
    }

    fn new(program: &Arc<Program>, style: Style, header: Vec<Cell>) -> Self {
        let table = program.constants.as_ref().filter(|_| style == Style::Exact);
        let declarations = table.map(|table| table.declarations()).unwrap_or_default();
        let declares_exactly = table.is_some_and(|it| it.is_exact(&program.file, program.version));
        let (program, starts) = (Arc::clone(program), Vec::new());
        let mut lines = Self { program, style, header, declarations, declares_exactly, starts };
        let mut next = lines.header.len() as u32 + 1;
        for index in 0..lines.program.item_count() {
            lines.starts.push(next);
            next += lines.height(index);
        }
        lines.starts.push(next);
        lines
    }

    fn height(&self, index: usize) -> u32 {
        if !self.program.is_comment(index) {
            return 1;
        }
        let (declarations, raw) = self.comment(index);
        declarations.len() as u32 + raw.length.div_ceil(RAW_BYTES)
    }

    /// What stands for a comment: declarations, and then raw words.
    fn comment(&self, index: usize) -> (&[Cell], Span) {
        let span = self.program.item_span(index);
        let is_table = self.program.constants.as_ref().is_some_and(|it| span.covers(it.span));
        let is_raw = self.style == Style::Exact && !(is_table && self.declares_exactly);
        (
            if is_table { &self.declarations } else { &[] },
            if is_raw { span } else { Span::default() },
        )
    }

    fn footer_start(&self) -> usize {
        self.starts[self.program.item_count()] as usize
    }

    fn print_item(&self, line: u32, printer: &mut Printer) {
        let index = self.starts.partition_point(|&start| start <= line) - 1;
        if let Some(instruction) = self.program.instruction(index) {
            return self.print_instruction(&instruction, self.program.depths[index], printer);
        }
        let (row, (declarations, raw)) = (line - self.starts[index], self.comment(index));
        match declarations.get(row as usize) {
            Some(Cell { text, span }) => {
                let (role, lead) = if self.declares_exactly {
                    (Role::Keyword, "")
                } else {
                    (Role::Comment, "// ")
                };
                printer.push("    ");
                printer.token(role, *span, |line| line.extend([lead, text]));
                printer.end_line(*span);
            }
            None => {
                let span = raw_row(raw, row - declarations.len() as u32);
                self.print_raw("dword", span, 4, printer);
                printer.end_line(span);
            }
        }
    }

    fn print_instruction(&self, instruction: &Instruction, depth: u8, printer: &mut Printer) {
        let (program, style) = (&*self.program, self.style);
        if style == Style::Exact && !instruction.is_exact(program.version) {
            self.print_raw("dword", instruction.span, 4, printer);
            let text = program.spell(|speller| speller.instruction(instruction));
            printer.word(Role::Comment, instruction.span, &format!("  // {text}"));
        } else {
            (0..=depth).for_each(|_| printer.push("  "));
            printer.push(if bits(CO_ISSUED, instruction.token) == 1 { "+ " } else { "  " });
            Speller { program, style, printer }.instruction(instruction);
        }
        printer.end_line(instruction.span);
    }

    fn print_raw(&self, directive: &str, span: Span, unit: u32, printer: &mut Printer) {
        printer.push("    ");
        printer.word(Role::Opcode, span, directive);
        for offset in (span.offset..span.end()).step_by(unit as usize) {
            printer.push(if offset == span.offset { " " } else { ", " });
            let number = Span::new(offset, unit);
            printer.token(Role::Number, number, |text| {
                text.push_str("0x");
                self.program.file[number.range()]
                    .iter()
                    .rev()
                    .for_each(|it| _ = write!(text, "{it:02x}"));
            });
        }
    }

    fn print_footer(&self, row: u32, printer: &mut Printer) {
        let ending = self.program.ending();
        if self.style == Style::Exact {
            self.print_raw("ending", raw_row(ending, row), 1, printer);
            return printer.end_line(raw_row(ending, row));
        }
        if row == 1 {
            printer.word(
                Role::Comment,
                Span::default(),
                &format!("// {}", self.program.slot_summary()),
            );
        }
        printer.end_line(if row == 1 { ending } else { Span::default() });
    }
}

fn raw_row(bytes: Span, row: u32) -> Span {
    Span::new(bytes.offset + row * RAW_BYTES, RAW_BYTES).within(bytes)
}

impl Program {
    fn slot_summary(&self) -> String {
        let [texture, arithmetic] = self.slots;
        let plural = if texture + arithmetic == 1 { "" } else { "s" };
        let total = format!("approximately {} instruction slot{plural} used", texture + arithmetic);
        match texture {
            0 => total,
            _ => format!("{total} ({texture} texture, {arithmetic} arithmetic)"),
        }
    }
}

impl Listing for Lines {
    fn line_count(&self) -> usize {
        let ending = self.program.ending();
        self.footer_start()
            + match self.style {
                Style::Fxc => 2,
                Style::Exact if self.program.is_sound => 0,
                Style::Exact => ending.length.div_ceil(RAW_BYTES).max(1) as usize,
            }
    }

    fn span(&self) -> Span {
        let spans = self.header.iter().map(|line| line.span).filter(|span| !span.is_empty());
        spans.fold(self.program.span, Span::join)
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        let showing = |lines: &[Cell]| lines.iter().position(|line| line.span.contains(offset));
        let Some(index) = self.program.item_at(offset) else {
            return match offset {
                _ if self.program.version_span().contains(offset) => Some(self.header.len()),
                _ if self.program.ending().contains(offset) => Some(self.line_count() - 1),
                _ => showing(&self.header),
            };
        };
        let start = self.starts[index] as usize;
        if !self.program.is_comment(index) {
            return Some(start);
        }
        match self.comment(index) {
            (lines, raw) if raw.contains(offset) => {
                Some(start + lines.len() + ((offset - raw.offset) / RAW_BYTES) as usize)
            }
            ([], _) => showing(&self.header),
            (lines, _) => Some(start + showing(lines).unwrap_or(0)),
        }
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        for line in lines.start..lines.end.min(self.line_count()) {
            if let Some(Cell { text, span }) = self.header.get(line) {
                if !text.is_empty() {
                    printer.word(Role::Comment, *span, text);
                }
                printer.end_line(*span);
            } else if line == self.header.len() {
                let span = self.program.version_span();
                printer.push("    ");
                printer.word(Role::Opcode, span, &self.program.version.to_string());
                printer.end_line(span);
            } else if line < self.footer_start() {
                self.print_item(line as u32, printer);
            } else {
                self.print_footer((line - self.footer_start()) as u32, printer);
            }
        }
    }
}
