//! Prints one instruction.

use std::fmt::Write;

use super::constants::{Constant, RegisterSet};
use super::instruction::{Instruction, Operand};
use super::opcodes::{BREAKP, Slot};
use super::operand::{
    MASK, MODIFIER, NO_SWIZZLE, RESULT, Register, SCALES, SHIFT, SOURCE_MODIFIERS, SWIZZLE,
    TEXTURE, TEXTURES, USAGE, USAGE_INDEX, USAGES, bits, letters, name_in, result_modifiers,
};
use super::program::Program;
use crate::model::{COMPONENTS, Printer, Role, Span, exact_float};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Fxc,
    /// The same, but for floats and `breakp`.
    Exact,
}

pub struct Speller<'a> {
    pub program: &'a Program,
    pub style: Style,
    pub printer: &'a mut Printer,
}

impl Speller<'_> {
    pub fn instruction(&mut self, instruction: &Instruction) {
        if let Some(predicate) = instruction.find(Slot::Predicate) {
            self.printer.push("(");
            self.operand(predicate);
            self.printer.push(") ");
        }
        if let (Style::Fxc, BREAKP, [operand]) =
            (self.style, instruction.code(), instruction.operands())
        {
            return self.breakp_as_fxc(instruction, operand);
        }
        self.printer.token(Role::Opcode, instruction.token_span(), |text| {
            match instruction.opcode {
                Some(opcode) => text.push_str(opcode.name),
                None => _ = write!(text, "unknown({})", instruction.code()),
            }
            instruction.comparison().inspect(|name| text.extend(["_", name]));
        });
        instruction.find(Slot::Usage).inspect(|usage| self.usage(usage));
        instruction.find(Slot::Destination).inspect(|it| self.result_modifiers(it));
        let listed = |operand: &&Operand| !matches!(operand.slot, Slot::Usage | Slot::Predicate);
        for (index, operand) in instruction.operands().iter().filter(listed).enumerate() {
            self.printer.push(if index == 0 { " " } else { ", " });
            self.operand(operand);
        }
    }

    /// FXC takes the condition for a destination, so its swizzle shows as a mask and modifiers.
    fn breakp_as_fxc(&mut self, instruction: &Instruction, condition: &Operand) {
        self.printer.word(Role::Opcode, instruction.token_span(), "break");
        self.printer.hint(|| Some(self.program.spell(|it| it.instruction(instruction))));
        self.result_modifiers(condition);
        self.printer.push(" ");
        self.operand(&Operand { slot: Slot::Destination, ..*condition });
    }

    fn usage(&mut self, &Operand { token, span, .. }: &Operand) {
        let [usage, index, texture] = [USAGE, USAGE_INDEX, TEXTURE].map(|it| bits(it, token));
        if usage | index | texture == 0 && !self.program.version.is_vertex() {
            return;
        }
        self.printer.token(Role::Keyword, span, |text| {
            _ = match (name_in(&TEXTURES, texture), name_in(&USAGES, usage)) {
                (Some(name), _) => write!(text, "_{name}"),
                _ if texture != 0 => write!(text, "_texture({texture})"),
                (_, Some(name)) if index == 0 => write!(text, "_{name}"),
                (_, Some(name)) => write!(text, "_{name}{index}"),
                _ => write!(text, "_usage({usage}, {index})"),
            }
        });
    }

    fn result_modifiers(&mut self, &Operand { token, span, .. }: &Operand) {
        let scale = name_in(&SCALES, bits(SHIFT, token));
        for name in scale.into_iter().chain(result_modifiers(bits(RESULT, token))) {
            self.printer.token(Role::Keyword, span, |text| text.extend(["_", name]));
        }
    }

    pub fn operand(&mut self, operand: &Operand) {
        let (token, span) = (operand.token, operand.span);
        match operand.slot {
            Slot::Destination | Slot::Source | Slot::Predicate => self.register(operand),
            Slot::Float if self.style == Style::Fxc => {
                self.printer.token(Role::Number, span, |text| write_as_fxc(token, text));
                self.printer.hint(|| Some(format!("{:?} ({token:#010x})", f32::from_bits(token))));
            }
            Slot::Float => self.printer.word(Role::Number, span, &exact_float(token)),
            Slot::Integer => {
                self.printer.word(Role::Number, span, itoa::Buffer::new().format(token as i32))
            }
            Slot::Boolean => {
                self.printer.word(Role::Keyword, span, if token == 0 { "false" } else { "true" })
            }
            Slot::Usage | Slot::Extra => {
                self.printer.token(Role::Number, span, |text| _ = write!(text, "{token:#010x}"))
            }
        }
    }

    fn register(&mut self, operand: &Operand) {
        let (program, token) = (self.program, operand.token);
        let (register, is_written) = (Register::of(token), operand.slot == Slot::Destination);
        let modifier = SOURCE_MODIFIERS.get(bits(MODIFIER, token) as usize).filter(|_| !is_written);
        let (before, after) = modifier.copied().unwrap_or_default();
        self.printer.token(Role::Id, operand.span, |text| {
            text.push_str(before);
            register.write(program.version, text);
            match operand.index {
                Some(index) => {
                    text.push('[');
                    Register::of(index).write(program.version, text);
                    write_swizzle(index, text);
                    text.push(']');
                }
                None if operand.is_relative() => text.push_str("[a0.x]"),
                None => {}
            }
            text.push_str(after);
            if is_written { write_mask(token, text) } else { write_swizzle(token, text) }
        });
        self.printer.link(|| program.definition(register).filter(|it| !it.covers(operand.span)));
        self.printer.hint(|| program.constant_name(register).or_else(|| program.explain(register)));
    }
}

fn write_mask(token: u32, text: &mut String) {
    let mask = bits(MASK, token);
    if mask != 0xF {
        text.push('.');
        text.extend((0..4).filter(|bit| mask >> bit & 1 == 1).map(|bit| COMPONENTS[bit]));
    }
}

fn write_swizzle(token: u32, text: &mut String) {
    let swizzle = bits(SWIZZLE, token);
    if swizzle != NO_SWIZZLE {
        text.push('.');
        text.extend(&letters(swizzle)[..if swizzle.is_multiple_of(0x55) { 1 } else { 4 }]);
    }
}

/// As `%.9g` of Microsoft's C library.
fn write_as_fxc(bits: u32, text: &mut String) {
    let number = f64::from(f32::from_bits(bits));
    text.push_str(if bits >> 31 == 1 { "-" } else { "" });
    match bits << 1 {
        0 => return text.push('0'),
        0xFF00_0000 => return text.push_str("1.#INF"),
        _ if bits == 0xFFC0_0000 => return text.push_str("1.#IND"),
        _ if number.is_nan() => return text.push_str("1.#QNAN"),
        _ => {}
    }
    // That library rounds a tie up, not to even.
    let number = number.abs().next_up();
    let scientific = format!("{number:.8e}");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    fn trimmed(digits: &str) -> &str {
        if digits.contains('.') {
            digits.trim_end_matches('0').trim_end_matches('.')
        } else {
            digits
        }
    }
    match exponent.parse::<i32>().unwrap_or(0) {
        power @ -4..9 => text.push_str(trimmed(&format!("{number:.*}", (8 - power) as usize))),
        power => _ = write!(text, "{}e{power:+04}", trimmed(digits)),
    }
}

impl Program {
    fn constant(&self, register: Register) -> Option<&Constant> {
        let (set, number) = RegisterSet::of(register)?;
        self.constants.as_ref()?.holder(set, number)
    }

    /// Such as `Lamps[1].color`.
    pub fn constant_name(&self, register: Register) -> Option<String> {
        Some(self.constant(register)?.path(RegisterSet::of(register)?.1))
    }

    pub fn definition(&self, register: Register) -> Option<Span> {
        let declared = self.declarations.get(&register).copied();
        declared.or_else(|| Some(self.constant(register)?.span))
    }

    /// The instruction that declares or defines `register`, as text.
    fn explain(&self, register: Register) -> Option<String> {
        let declaration =
            Instruction::at(&self.file, *self.declarations.get(&register)?, self.version)?;
        Some(self.spell(|speller| speller.instruction(&declaration)))
    }

    pub fn spell(&self, spell: impl FnOnce(&mut Speller)) -> String {
        let mut printer = Printer::plain();
        spell(&mut Speller { program: self, style: Style::Exact, printer: &mut printer });
        printer.text().to_owned()
    }
}
