//! How assembly text spells an operand. The listing, the tree and the overview share it.

use std::fmt::Write;

use super::grammar::{Category, Op, OperandKind, set_bits};
use super::number::push_number;
use super::{Id, Instruction, Module, Number, NumberType, Operand};
use crate::model::Role;

/// Raw words past these many are only counted. The byte view has them all.
const MOST_RAW_WORDS: usize = 1 << 16;

impl Module {
    #[inline]
    pub(super) fn write_id(&self, id: Id, text: &mut String) {
        text.push('%');
        self.names().write(id, text);
    }
}

impl<'a> Instruction<'a> {
    /// Appends one of its operands as the listing has it.
    pub fn write_operand(self, operand: Operand, text: &mut String) {
        let (kind, value) = (operand.kind, operand.value());
        match (kind, kind.category()) {
            (_, Category::Id) => self.module.write_id(operand.id(), text),
            (OperandKind::LiteralInteger, _) => push_number(text, value),
            (OperandKind::LiteralString, _) => write_quoted(&self.string(operand.start), text),
            (OperandKind::Raw, _) => write_raw(operand.words, text),
            (_, Category::BitEnum) if value != 0 => {
                for bit in set_bits(value) {
                    match kind.enumerant(bit) {
                        Some(entry) => text.push_str(entry.name()),
                        None => _ = write!(text, "{bit:#x}"),
                    }
                    text.push('|');
                }
                text.pop();
            }
            _ if let Some(number) = self.typed_number(operand) => number.write(text),
            _ if let Some(keyword) = self.keyword(operand) => text.push_str(keyword),
            _ => push_number(text, value),
        }
    }

    pub fn operand_text(self, operand: Operand) -> String {
        let mut text = String::new();
        self.write_operand(operand, &mut text);
        text
    }

    #[inline]
    pub(super) fn operand_role(self, operand: Operand) -> Role {
        match (operand.kind, operand.kind.category()) {
            (_, Category::Id) => Role::Id,
            (_, Category::ValueEnum | Category::BitEnum) => Role::Keyword,
            (OperandKind::LiteralString, _) => Role::String,
            (OperandKind::LiteralExtInstInteger, _) => Role::Opcode,
            (OperandKind::LiteralSpecConstantOpInteger, _) => Role::Opcode,
            _ => Role::Number,
        }
    }

    pub(super) fn typed_number(self, operand: Operand<'a>) -> Option<Number<'a>> {
        let of_type = match operand.kind {
            OperandKind::LiteralFloat => NumberType::FLOAT,
            OperandKind::LiteralContextDependentNumber => self.literal_type()?,
            _ => return None,
        };
        Some(Number { of_type, words: operand.words })
    }

    fn keyword(self, operand: Operand) -> Option<&'static str> {
        match operand.kind {
            OperandKind::LiteralExtInstInteger if !self.ext_set()?.has_mnemonics() => None,
            OperandKind::LiteralExtInstInteger => Some(self.ext_entry()?.name()),
            OperandKind::LiteralSpecConstantOpInteger => {
                Op(operand.value()).entry()?.name().strip_prefix("Op")
            }
            kind => Some(kind.enumerant(operand.value())?.name()),
        }
    }
}

fn write_quoted(string: &str, text: &mut String) {
    text.push('"');
    let mut written = 0;
    for special in memchr::memchr2_iter(b'"', b'\\', string.as_bytes()) {
        text.push_str(&string[written..special]);
        text.push('\\');
        written = special;
    }
    text.push_str(&string[written..]);
    text.push('"');
}

/// The assembler takes `!7` as the word 7, wherever it stands.
fn write_raw(words: &[u32], text: &mut String) {
    for (index, &word) in words.iter().take(MOST_RAW_WORDS).enumerate() {
        text.push_str(if index == 0 { "!" } else { " !" });
        push_number(text, word);
    }
    if let Some(more @ 1..) = words.len().checked_sub(MOST_RAW_WORDS) {
        let _ = write!(text, " ; and {more} more");
    }
}
