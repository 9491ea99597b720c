//! One instruction in FXC's syntax.

mod operands;

pub use self::operands::components;
use super::controls::*;
use super::hints::Hints;
use super::instruction::{Fields, Instruction, Message, has_words, is_operand};
use super::numbers::{decimal, hexadecimal};
use super::opcodes::{DCL_RESOURCE, Opcode};
use super::operand::*;
use super::version::Version;
use super::words::Words;
use crate::model::{Printer, Role, Span};

pub const RAW_WORDS: &str = ".dwords";
pub const CONSTANTS: &str = "dcl_immediateConstantBuffer";

/// The register whose number a letter of the syntax stands for.
pub fn numbered_register(letter: u8) -> Option<u32> {
    Some(match letter {
        b'X' => INDEXABLE_TEMP,
        b'B' => FUNCTION_BODY,
        b'A' => FUNCTION_TABLE,
        b'P' => INTERFACE,
        _ => return None,
    })
}

pub struct Pen<'a> {
    pub out: &'a mut Printer,
    pub version: Version,
    /// Whether floats keep all their digits.
    pub exact: bool,
    /// Only for a linked printer.
    pub hints: Option<&'a Hints>,
}

/// What `write` prints, as plain text.
pub fn text(version: Version, write: impl FnOnce(&mut Pen)) -> String {
    let mut out = Printer::plain();
    write(&mut Pen { out: &mut out, version, exact: true, hints: None });
    out.text().trim_end().to_owned()
}

impl Pen<'_> {
    pub fn instruction(&mut self, instruction: Instruction) {
        if !self.out.is_linked() && !self.exact && self.operand_list(instruction).is_some() {
            return;
        }
        self.any_instruction(instruction);
    }

    /// Most instructions are a name and operands, which can be printed as they are found.
    #[inline]
    fn operand_list(&mut self, instruction: Instruction) -> Option<()> {
        let opcode = instruction.opcode().filter(|it| it.is_plain_list)?;
        let (extensions, mut rest) = instruction.extensions()?;
        let (start, mut precision) = (self.out.text().len(), None);
        self.mnemonic(instruction, opcode, extensions);
        for (position, letters) in opcode.syntax.as_bytes().chunks(3).enumerate() {
            let Some(operand) = Operand::read(&mut rest) else {
                self.out.truncate(start);
                return None;
            };
            if position == 0 {
                self.out.push(" ")
            } else {
                self.out.push(", ")
            }
            self.nth_operand(opcode, position, letters[0], operand, &mut precision);
        }
        Some(())
    }

    #[inline(never)]
    fn any_instruction(&mut self, instruction: Instruction) {
        if let Some(fields) = instruction.fields() {
            self.mnemonic(instruction, fields.opcode, fields.extensions);
            self.fields(instruction, &fields);
            // FXC leaves a spare dword at the end of some instructions.
            if self.exact && !fields.rest.is_empty() {
                self.out.push(" ");
                self.raw(fields.rest);
            }
        } else if let Some(message) = instruction.message() {
            self.message(instruction, &message);
        } else {
            self.raw(instruction.words);
        }
    }

    pub fn raw(&mut self, words: Words) {
        self.out.word(Role::Opcode, words.span(), RAW_WORDS);
        for word in words.chunks(1) {
            self.out.push(" ");
            self.out.token(Role::Number, word.span(), |text| hexadecimal(word.first(), text));
        }
    }

    #[inline(always)]
    pub fn mnemonic(&mut self, instruction: Instruction, opcode: &Opcode, extensions: Words) {
        let Instruction { token, words, .. } = instruction;
        let span = Span::new(words.offset(), 4);
        let extension = |kind| extensions.chunks(1).find(|it| EXTENSION.of(it.first()) == kind);
        let [offsets, dimension, types] = match extensions.is_empty() {
            true => [None; 3],
            false => [OFFSETS_EXTENSION, DIMENSION_EXTENSION, TYPE_EXTENSION].map(extension),
        };
        self.out.token(
            Role::Opcode,
            span,
            #[inline(always)]
            |text| {
                text.push_str(opcode.name);
                if offsets.is_some() {
                    text.push_str("_aoffimmi");
                }
                if dimension.is_some() {
                    text.push_str("_indexable");
                }
                opcode.suffixes.iter().for_each(|suffix| suffix.write(token, text));
                if instruction.number() == DCL_RESOURCE && is_multisampled(token) {
                    tuple(&[SAMPLES], token, text);
                }
            },
        );
        if !opcode.is_declaration && PRECISE.of(token) != 0 {
            self.out.push(" ");
            self.out.token(Role::Keyword, span, |text| {
                text.push_str("[precise");
                if PRECISE.of(token) != 15 {
                    tuple(&[PRECISE], token, text);
                }
                text.push(']');
            });
        }
        if let Some(word) = offsets {
            self.out.token(Role::Number, word.span(), |text| tuple(&OFFSETS, word.first(), text));
        }
        if let Some(word) = dimension {
            self.out.token(Role::Keyword, word.span(), |text| {
                text.push('(');
                USED_DIMENSION.write(word.first(), text);
                if USED_DIMENSION.of(word.first()) == STRUCTURED {
                    text.push_str(", stride=");
                    STRIDE.write(word.first(), text);
                }
                text.push(')');
            });
        }
        if let Some(word) = types {
            self.out.token(Role::Keyword, word.span(), |it| tuple(&USED_TYPES, word.first(), it));
        }
        if let Some(result) = opcode.result.filter(|result| result.of(token) != 0) {
            self.out.token(Role::Opcode, span, |text| result.write(token, text));
        }
    }

    pub fn fields(&mut self, instruction: Instruction, fields: &Fields) {
        let (opcode, mut list) = (fields.opcode, fields.list().enumerate());
        let mut precision = None;
        if opcode.suffixes.len() < SYNC.len() {
            self.out.push(" ");
        }
        for (at, letter) in opcode.syntax.bytes().enumerate() {
            match (letter, opcode.keyword) {
                (b',', _) => self.out.push(","),
                (b' ', _) => self.out.push(" "),
                (b'K' | b'G', Some(keyword)) => self.keyword(instruction, keyword, letter == b'G'),
                _ if has_words(letter, self.version) => match list.next() {
                    Some((position, (_, words))) if is_operand(letter) => {
                        self.nth_operand(
                            opcode,
                            position,
                            letter,
                            Operand::new(words),
                            &mut precision,
                        );
                    }
                    Some((_, (_, words))) => self.field(letter, words),
                    None => {}
                },
                (b'Z' | b'S', _) => {}
                _ => self.out.push(&opcode.syntax[at..=at]),
            }
        }
    }

    /// `precision` is the highest of the destinations so far.
    #[inline(always)]
    fn nth_operand(
        &mut self,
        opcode: &Opcode,
        position: usize,
        letter: u8,
        operand: Operand,
        precision: &mut Option<u32>,
    ) {
        if letter == b'd' && !self.exact {
            *precision = (*precision).max(Some(PRECISION.of(operand.modifiers)));
        }
        let is_kept = letter == b'd' || opcode.kept_precisions >> position & 1 == 1;
        let letter = if letter == b'f' && opcode.lists_bits && !self.exact { b'u' } else { letter };
        self.operand(operand, letter, precision.filter(|_| !is_kept));
    }

    fn keyword(&mut self, instruction: Instruction, keyword: &Control, is_flags: bool) {
        let Instruction { token, words, .. } = instruction;
        self.out.token(Role::Keyword, Span::new(words.offset(), 4), |text| {
            if !is_flags {
                return keyword.write(token, text);
            }
            let set = (0..keyword.width).filter(|bit| keyword.of(token) >> bit & 1 == 1);
            for (position, bit) in set.enumerate() {
                text.push_str(if position > 0 { " | " } else { "" });
                match keyword.names.get(bit as usize) {
                    Some(name) => text.push_str(name),
                    None => decimal(1_u32 << bit, text),
                }
            }
        });
    }

    #[inline]
    pub fn field(&mut self, letter: u8, words: Words) {
        let (word, span) = (words.first(), words.span());
        match letter {
            b'd' | b'f' | b'i' | b'u' | b'x' | b'o' | b'r' | b'R' => {
                self.operand(Operand::new(words), letter, None)
            }
            b'n' => self.number("", word, span, ""),
            b'Z' => self.number("[", word, span, "]"),
            b'S' => self.number(", space=", word, span, ""),
            b'v' => self.out.token(Role::Keyword, span, |text| SYSTEM_VALUE.write(word, text)),
            b'T' => self.out.token(Role::Keyword, span, |text| tuple(&DECLARED_TYPES, word, text)),
            b'F' => {
                self.out.push("l(");
                self.literals(words, b'f', "");
                self.out.push(")");
            }
            b'L' => self.list(b'B', words.skip(1)),
            b'I' => {
                let lengths = words.skip(1);
                self.number("[", lengths.first() >> 16, Span::new(lengths.offset() + 2, 2), "]");
                self.number("[", word, Span::new(span.offset, 4), "] = ");
                self.list(b'A', words.skip(2));
            }
            _ => {
                let Some(register) = numbered_register(letter) else { return };
                self.out.token(Role::Id, span, |text| {
                    text.push_str(REGISTERS[register as usize].name);
                    decimal(word, text);
                });
                self.out.link(|| self.hints?.declaration(register, word, span.offset));
            }
        }
    }

    fn number(&mut self, before: &str, number: impl Into<u64>, span: Span, after: &str) {
        self.out.push(before);
        self.out.token(Role::Number, span, |text| decimal(number, text));
        self.out.push(after);
    }

    fn list(&mut self, letter: u8, items: Words) {
        self.out.push("{");
        for (position, item) in items.chunks(1).enumerate() {
            self.out.push(if position > 0 { ", " } else { "" });
            self.field(letter, item);
        }
        self.out.push("}");
    }

    fn message(&mut self, instruction: Instruction, message: &Message) {
        self.out.word(Role::Opcode, Span::new(instruction.words.offset(), 4), message.name);
        self.out.push(" ");
        let exact = self.exact;
        self.out.token(Role::String, message.text_words.span(), |text| {
            text.push('"');
            for character in String::from_utf8_lossy(message.text).chars() {
                match character {
                    '"' if !exact => text.push(character),
                    '\n' | '\r' | '\t' | '"' | '\\' => text.extend(character.escape_default()),
                    _ => text.push(character),
                }
            }
            text.push('"');
        });
        for operand in message.operands() {
            self.out.push(", ");
            self.operand(Operand::new(operand), b'x', None);
        }
    }
}

/// Such as `(1,2,0)`.
fn tuple(controls: &[Control], token: u32, text: &mut String) {
    for (position, control) in controls.iter().enumerate() {
        text.push(if position == 0 { '(' } else { ',' });
        control.write(token, text);
    }
    text.push(')');
}
