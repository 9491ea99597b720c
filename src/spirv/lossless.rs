//! A listing that assembles to the same bytes. It is the usual one, with comments that keep the
//! header and the number of each named id, and with raw words where the syntax would lose any.

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use super::assembler::literals;
use super::grammar::{Category, Op, OperandKind, Version};
use super::listing::{INDENT, print_words};
use super::{Header, Id, Instruction, Module, Name, Operand};
use crate::model::{Listing, Printer, Role, Span, hex_string, printable_lines};

const TITLE: &str = "; SPIR-V, lossless";
/// Khronos' number for a tool that has none of its own.
const UNREGISTERED_TOOL: u32 = 0;

/// What the comments before the first instruction say.
pub(super) struct Preamble {
    pub lossless: bool,
    pub header: Header,
    /// The bound was too low from the start, and is kept so.
    bound_is_fixed: bool,
    pub trailing_bytes: Vec<u8>,
}

impl Preamble {
    pub fn read(text: &str) -> Self {
        let header =
            Header { version: Version::LATEST, generator: UNREGISTERED_TOOL, ..Header::default() };
        let mut read =
            Self { lossless: false, header, bound_is_fixed: false, trailing_bytes: Vec::new() };
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        for line in lines.take_while(|line| line.starts_with(';')) {
            read.lossless |= line == TITLE;
            line[1..].split_once(':').map(|(key, value)| read.set(key.trim(), value.trim()));
        }
        read
    }

    fn set(&mut self, key: &str, value: &str) -> Option<()> {
        let word = || Some(literals::parse(value, literals::WORD).ok()? as u32);
        match key {
            "Version" if let Some((major, minor)) = value.split_once('.') => {
                self.header.version = Version::new(major.parse().ok()?, minor.parse().ok()?);
            }
            _ if !self.lossless => {}
            "Version" => self.header.version = Version(word()?),
            "Generator" => self.header.generator = word()?,
            "Bound" | "Fixed bound" => {
                (self.header.bound, self.bound_is_fixed) = (word()?, key != "Bound")
            }
            "Schema" => self.header.schema = word()?,
            "Byte order" => self.header.big_endian = value == "big-endian",
            "Trailing bytes" => {
                let byte = |at| u8::from_str_radix(value.get(at..at + 2)?, 16).ok();
                self.trailing_bytes = (0..3).map_while(|index| byte(2 * index)).collect();
            }
            _ => {}
        }
        Some(())
    }

    /// The stated bound, raised if an edit has added ids.
    pub fn bound(&self, needed: u32) -> u32 {
        if self.bound_is_fixed { self.header.bound } else { self.header.bound.max(needed) }
    }
}

/// The names and numbers in a comment such as `; %main is 4, %uv is 9`.
pub(super) fn parse_pin(comment: &str) -> Option<impl Iterator<Item = (&str, u32)>> {
    Some(comment.strip_prefix("; %")?.split(", %").filter_map(|pin| {
        let (name, number) = pin.trim_end().split_once(" is ")?;
        Some((name, number.parse().ok()?))
    }))
}

pub(super) struct Lossless(pub Arc<Module>);

impl Lossless {
    const HEADER_LINES: usize = 7;

    fn header_line(&self, line: usize) -> (String, Span) {
        let (module, header) = (&self.0, self.0.header());
        let plain_version = Version::new(header.version.major(), header.version.minor());
        let text = match line {
            0 => TITLE.to_owned(),
            1 if header.version == plain_version => format!("; Version: {plain_version}"),
            1 => format!("; Version: {:#010x}", header.version.0),
            2 => format!("; Generator: {:#010x}", header.generator),
            3 if self.has_low_bound() => format!("; Fixed bound: {}", header.bound),
            3 => format!("; Bound: {}", header.bound),
            4 => format!("; Schema: {}", header.schema),
            5 => {
                format!("; Byte order: {}-endian", if header.big_endian { "big" } else { "little" })
            }
            _ if module.partial_word().is_empty() => String::new(),
            _ => format!(
                "; Trailing bytes: {}",
                hex_string(&module.bytes[module.partial_word().range()])
            ),
        };
        (text, if line < Header::WORDS { Span::new(line as u32 * 4, 4) } else { Span::default() })
    }

    fn has_low_bound(&self) -> bool {
        let (bound, mut is_low) = (self.0.header().bound, self.0.header().bound == 0);
        for instruction in self.0.instructions().filter(|it| !it.is_malformed()) {
            is_low |= instruction.result().is_some_and(|id| id.0 >= bound);
            instruction.for_each_id(|_, id| is_low |= id.0 >= bound);
        }
        is_low
    }
}

impl Listing for Lossless {
    fn line_count(&self) -> usize {
        Self::HEADER_LINES + self.0.instruction_count() as usize
    }

    fn span(&self) -> Span {
        self.0.span()
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        match offset as usize / 4 {
            word @ ..Header::WORDS => Some(word),
            _ => Some(Self::HEADER_LINES + self.0.instruction_at(offset)?.index() as usize),
        }
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        for line in lines.start..lines.end.min(self.line_count()) {
            let Some(index) = line.checked_sub(Self::HEADER_LINES) else {
                let (text, span) = self.header_line(line);
                printer.word(Role::Comment, span, &text);
                printer.end_line(span);
                continue;
            };
            let instruction = self.0.instruction(index as u32);
            if is_spelt_exactly(instruction) {
                print_words(instruction, printer);
                print_pins(instruction, printer);
            } else {
                print_raw(instruction, printer);
            }
            printer.end_line(instruction.span());
        }
    }
}

fn is_spelt_exactly(instruction: Instruction) -> bool {
    !instruction.is_malformed() && instruction.operands().all(|it| survives(instruction, it))
}

fn survives(instruction: Instruction, operand: Operand) -> bool {
    let module = instruction.module();
    // The assembler reads once, so what shapes an operand must come before it.
    let is_earlier = |id| {
        module.definition(id).is_some_and(|it| it.index() < instruction.index() && it.is_whole())
    };
    match operand.kind {
        OperandKind::LiteralString => {
            let bytes = instruction.string_bytes(operand.start);
            let padding = operand.words[operand.words.len() - 1] >> (8 * (bytes.len() % 4));
            padding == 0 && str::from_utf8(bytes).is_ok_and(|text| printable_lines(text) == text)
        }
        OperandKind::LiteralExtInstInteger => is_earlier(instruction.id(3)),
        OperandKind::LiteralFloat | OperandKind::LiteralContextDependentNumber => {
            let first = instruction.id(1);
            let is_typed_in_time = operand.kind == OperandKind::LiteralFloat
                || is_earlier(first)
                    && (instruction.opcode() != Op::Switch
                        || module.type_of(first).is_some_and(is_earlier));
            is_typed_in_time
                && instruction.typed_number(operand).is_some_and(|number| {
                    let kept = u64::MAX >> (64 - 32 * number.words.len().min(2));
                    literals::parse(&number.to_string(), number.of_type)
                        .is_ok_and(|bits| bits & kept == number.bits())
                })
        }
        kind => kind != OperandKind::Raw,
    }
}

/// Numbers the result, and any name whose own definition does not.
fn print_pins(instruction: Instruction, printer: &mut Printer) {
    let (module, mut comment) = (instruction.module(), String::new());
    let is_pinned_elsewhere = |id: Id| {
        module
            .definition(id)
            .is_some_and(|it| it.index() != instruction.index() && !it.is_malformed())
    };
    for id in
        instruction.operands().filter(|it| it.kind.category() == Category::Id).map(|it| it.id())
    {
        if module.name_of(id) != Name::Number(id.0) && !is_pinned_elsewhere(id) {
            let separator = if comment.is_empty() { "; " } else { ", " };
            let _ = write!(comment, "{separator}{} is {}", module.name_of(id), id.0);
        }
    }
    if !comment.is_empty() {
        printer.push("  ");
        printer.word(Role::Comment, Span::default(), &comment);
    }
}

fn print_raw(instruction: Instruction, printer: &mut Printer) {
    let words = instruction.words();
    printer.push(INDENT);
    printer.token(Role::Opcode, instruction.word_span(0), |text| {
        let _ = match instruction.is_whole() {
            true => write!(text, "OpUnknown({}, {})", instruction.opcode().0, words.len()),
            false => write!(text, "!{:#010x}", words[0]),
        };
    });
    printer.token(Role::Number, instruction.words_span(1..words.len()), |text| {
        let _ = words[1..].iter().try_for_each(|word| write!(text, " !{word:#x}"));
    });
    if !instruction.is_malformed() {
        print_pins(instruction, printer);
    }
}
