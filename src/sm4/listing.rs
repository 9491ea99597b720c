//! A program's lines: as FXC lists them, or so that they assemble to the same bytes.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::Program;
use super::assembler::{LENGTH_DIRECTIVE, reassembles};
use super::hints::Hints;
use super::instruction::Instruction;
use super::opcodes::Nesting;
use super::print::{self, CONSTANTS, Pen};
use super::version::Version;
use super::words::Words;
use crate::model::{Interface, Listing, Printer, Role, Span};

const RAW_WORDS_PER_LINE: usize = 8;
/// Deeper blocks are not indented further, so that the text grows in proportion to the code.
const INDENT: &str = "                                                                ";

#[derive(Clone, Copy)]
enum Shows {
    Version,
    Length,
    Instruction { depth: u8 },
    FirstConstants { is_last: bool },
    Constants { is_last: bool },
    Raw,
}

type Describe = Box<dyn Fn() -> Interface + Send + Sync>;

struct Lines {
    program: Arc<Program>,
    /// Where each starts; it ends where the next does.
    lines: Vec<(u32, Shows)>,
    end: u32,
    is_lossless: bool,
    describe: Describe,
    hints: OnceLock<Hints>,
}

impl Program {
    /// `describe` gives the names behind the registers, and is called only if they are shown.
    pub fn listing(self: &Arc<Self>, describe: Describe) -> Box<dyn Listing> {
        Box::new(Lines::new(self, false, describe))
    }

    /// `None` if the text could not hold the version, or a part that ends within a dword.
    pub fn lossless_listing(self: &Arc<Self>, describe: Describe) -> Option<Box<dyn Listing>> {
        let is_spelt = Version::named(&self.version.name()) == Some(self.version);
        (is_spelt && self.span.length.is_multiple_of(4))
            .then(|| Box::new(Lines::new(self, true, describe)) as _)
    }
}

impl Lines {
    fn new(program: &Arc<Program>, is_lossless: bool, describe: Describe) -> Self {
        let mut lines = Vec::with_capacity(program.len() + 1);
        lines.push((program.span.offset, Shows::Version));
        let all = Words::new(&program.file, program.span);
        if is_lossless && all.get(1) != Some(all.len() as u32) {
            lines.push((program.span.offset + 4, Shows::Length));
        }
        let raw = |span: Span| {
            (span.offset..span.end()).step_by(RAW_WORDS_PER_LINE * 4).map(|at| (at, Shows::Raw))
        };
        let mut depth = 0_usize;
        for instruction in program.instructions() {
            let span = instruction.words.span();
            if let Some(values) = instruction.constants() {
                lines.push((span.offset, Shows::FirstConstants { is_last: values.len() == 4 }));
                let is_last = |row: Words| row.span().end() == span.end();
                let line = |row: Words| (row.offset(), Shows::Constants { is_last: is_last(row) });
                lines.extend(values.chunks(4).skip(1).map(line));
            } else if instruction.data().is_some() && instruction.message().is_none() {
                lines.extend(raw(span));
            } else {
                let nesting = instruction.opcode().map_or(Nesting::None, |opcode| opcode.nesting);
                depth = depth
                    .saturating_sub(matches!(nesting, Nesting::Closes | Nesting::Divides).into());
                let shown = depth.min(INDENT.len() / 2) as u8;
                lines.push((span.offset, Shows::Instruction { depth: shown }));
                depth += usize::from(matches!(nesting, Nesting::Opens | Nesting::Divides));
            }
        }
        let end = if is_lossless { program.span.end() } else { program.end };
        lines.extend(raw(Span::between(program.unread().offset, end)));
        let (program, hints) = (Arc::clone(program), OnceLock::new());
        Self { program, lines, end, is_lossless, describe, hints }
    }

    fn line(&self, shows: Shows, words: Words, pen: &mut Pen) {
        let version = self.program.version;
        let row = |pen: &mut Pen, values, is_last| {
            pen.out.push("{ ");
            pen.literals(values, b'x', ", ");
            pen.out.push(if is_last { "} }" } else { "}," });
        };
        let first = Span::new(words.offset(), 4);
        match shows {
            Shows::Version => pen.out.word(Role::Keyword, first, &version.name()),
            Shows::Length => {
                pen.out.word(Role::Opcode, first, LENGTH_DIRECTIVE);
                pen.out.push(" ");
                pen.field(b'n', words);
            }
            Shows::Instruction { depth } => {
                let instruction = Instruction::new(words, version);
                (0..depth).for_each(|_| pen.out.push("  "));
                if !self.is_lossless {
                    return pen.instruction(instruction);
                }
                let text = print::text(version, |pen| pen.instruction(instruction));
                let is_safe = !text.contains(crate::model::steers_display);
                if is_safe && reassembles(&text, version, words) {
                    return pen.instruction(instruction);
                }
                pen.raw(words);
                pen.out.push(" ");
                let comment = format!("// {}", crate::model::printable(&text));
                pen.out.word(Role::Comment, words.span(), &comment);
            }
            Shows::FirstConstants { is_last } => {
                pen.out.word(Role::Opcode, first, CONSTANTS);
                pen.out.push(" { ");
                row(pen, words.skip(2), is_last);
            }
            Shows::Constants { is_last } => {
                pen.out.push(&INDENT[..CONSTANTS.len() + 3]);
                row(pen, words, is_last);
            }
            Shows::Raw => pen.raw(words),
        }
    }
}

impl Listing for Lines {
    fn line_count(&self) -> usize {
        self.lines.len()
    }

    fn span(&self) -> Span {
        Span::between(self.program.span.offset, self.end)
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        let following = self.lines.partition_point(|line| line.0 <= offset);
        self.span().contains(offset).then(|| following - 1)
    }

    fn print(&self, lines: Range<usize>, out: &mut Printer) {
        let gather = || Hints::new(&self.program, (self.describe)());
        let hints = out.is_linked().then(|| self.hints.get_or_init(gather));
        let mut pen = Pen { out, version: self.program.version, exact: self.is_lossless, hints };
        for index in lines.start..lines.end.min(self.lines.len()) {
            let (start, shows) = self.lines[index];
            let span = Span::between(start, self.lines.get(index + 1).map_or(self.end, |it| it.0));
            self.line(shows, Words::new(&self.program.file, span), &mut pen);
            pen.out.end_line(span);
        }
    }
}
