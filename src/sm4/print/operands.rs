//! Registers and literals in FXC's syntax.

use super::Pen;
use crate::model::Role;
use crate::sm4::controls::*;
use crate::sm4::numbers::{self, decimal, push_short};
use crate::sm4::operand::*;
use crate::sm4::words::Words;

impl Pen<'_> {
    #[inline]
    pub fn literals(&mut self, values: Words, letter: u8, separator: &str) {
        for (position, value) in values.chunks(1).enumerate() {
            let (word, exact) = (value.first(), self.exact);
            if position > 0 {
                self.out.push(separator);
            }
            self.out
                .token(Role::Number, value.span(), |it| numbers::literal(word, letter, exact, it));
            self.out.hint(|| {
                Some(match numbers::is_float(word, letter) {
                    true => format!("{:?} ({word:#010x})", f32::from_bits(word)),
                    false => format!("{} ({word:#010x})", word as i32),
                })
            });
        }
    }

    fn doubles(&mut self, values: Words) {
        for (position, value) in values.chunks(2).enumerate() {
            let (bits, exact) = (value.wide(), self.exact);
            self.out.push(if position > 0 { ", " } else { "" });
            self.out.token(Role::Number, value.span(), |text| numbers::double(bits, exact, text));
            self.out.hint(|| Some(format!("{:?} ({bits:#018x})", f64::from_bits(bits))));
        }
    }

    /// `precision` is the one that the instruction computes at, if its sources take it.
    #[inline(always)]
    pub(super) fn operand(&mut self, operand: Operand, letter: u8, precision: Option<u32>) {
        // Most are a plain register at a fixed place, which needs none of the general case's tests.
        const FORM: u32 = u32::MAX << REGISTER.shift;
        const fn form(register: u32, indices: u32) -> u32 {
            register << REGISTER.shift | indices << INDEX_COUNT.shift
        }
        let (token, body) = (operand.token, operand.body);
        let is_numbered = (form(TEMP, 1)..=form(OUTPUT, 1)).contains(&(token & FORM));
        let is_constant = token & FORM == form(CONSTANT_BUFFER, 2) && !self.version.has_ranges();
        if token & FORM == form(LITERAL, 0) && precision <= Some(0) {
            return self.literal(operand, letter);
        }
        if !(is_numbered || is_constant)
            || self.hints.is_some()
            || letter == b'R'
            || precision > Some(0)
        {
            return self.any_operand(operand, letter, precision);
        }
        self.out.token(
            Role::Id,
            operand.words.span(),
            #[inline(always)]
            |text| {
                if is_constant {
                    text.push_str("cb");
                    decimal(body.first(), text);
                    text.push('[');
                    decimal(body.skip(1).first(), text);
                    text.push(']');
                } else {
                    text.push(char::from(b"rvo?"[operand.register() as usize & 3] & 0x7F));
                    decimal(body.first(), text);
                }
                components(token, text);
            },
        );
    }

    #[inline(never)]
    fn literal(&mut self, operand: Operand, letter: u8) {
        self.out.word(Role::Keyword, operand.words.span(), "l");
        self.out.push("(");
        match letter == b'x' && !self.exact {
            true => self.literals(operand.values(), letter, ","),
            false => self.literals(operand.values(), letter, ", "),
        }
        self.out.push(")");
    }

    #[inline(never)]
    fn any_operand(&mut self, operand: Operand, letter: u8, precision: Option<u32>) {
        let (modifiers, span) = (operand.modifiers, operand.words.span());
        if NEGATE.of(modifiers) == 1 {
            self.out.push("-");
        }
        if ABSOLUTE.of(modifiers) == 1 {
            self.out.push("|");
        }
        match operand.register() {
            LITERAL => self.literal(operand, letter),
            DOUBLE_LITERAL => {
                self.out.word(Role::Keyword, span, "d");
                self.out.push("(");
                self.doubles(operand.values());
                self.out.push(")");
            }
            _ => self.register(operand, letter),
        }
        let own = PRECISION.of(modifiers);
        let converted = precision.filter(|&precision| precision != own);
        if own != 0 || converted.is_some() {
            self.out.push(" ");
            self.out.token(Role::Keyword, span, |text| {
                text.push('{');
                PRECISION.write(modifiers, text);
                if let Some(precision) = converted {
                    text.push_str(" as ");
                    PRECISION.at(0).write(precision, text);
                }
                text.push('}');
            });
        }
        if NON_UNIFORM.of(modifiers) == 1 {
            self.out.push(" ");
            self.out.word(Role::Keyword, span, "{ nonuniform }");
        }
        if ABSOLUTE.of(modifiers) == 1 {
            self.out.push("|");
        }
    }

    /// One token, up to the first index that is a register.
    fn register(&mut self, operand: Operand, letter: u8) {
        let (token, register, span) = (operand.token, operand.register(), operand.words.span());
        let has_ranges = self.version.has_ranges();
        let is_range = letter == b'R' && has_ranges;
        let mut indices = operand.indices();
        let mut next = indices.next();
        self.out.token(Role::Id, span, |text| {
            match (binding_class(register), REGISTERS.get(register as usize)) {
                (Some((_, name)), _) if has_ranges || letter == b'R' && name == "CB" => {
                    text.push_str(name)
                }
                (_, Some(known)) => push_short(known.name, text),
                (_, None) => text.push_str(&format!("unknown{register}_")),
            }
            let mut is_bracketed = !starts_with_number(register, INDEX_COUNT.of(token));
            while let Some(index) = next.filter(|index| index.register.is_empty()) {
                next = indices.next();
                if !std::mem::replace(&mut is_bracketed, true) {
                    decimal(index.value(), text);
                    continue;
                }
                text.push('[');
                decimal(index.value(), text);
                if let Some(last) = next.filter(|_| is_range) {
                    text.push(':');
                    match last.number.first() {
                        u32::MAX => text.push('*'),
                        last => decimal(last, text),
                    }
                    next = None;
                }
                text.push(']');
            }
            if next.is_none() && letter != b'R' {
                components(token, text);
            }
        });
        if let Some(hints) = self.hints {
            self.out.link(|| hints.declaration_of(operand));
            self.out.hint(|| hints.explain(operand, letter));
        }
        let Some(first) = next else { return };
        for index in [first].into_iter().chain(indices) {
            self.out.push("[");
            if !index.register.is_empty() {
                self.operand(Operand::new(index.register), b'u', None);
                self.out.push(" + ");
            }
            let span = if index.number.is_empty() { span } else { index.number.span() };
            self.number("", index.value(), span, "]");
        }
        self.out.token(Role::Id, span, |text| components(token, text));
    }
}

/// Whether the first index joins the name, as in `r0`, or has brackets, as in `icb[0]`.
#[inline]
fn starts_with_number(register: u32, indices: u32) -> bool {
    const THIS: u32 = 29;
    match register {
        INPUT => indices < 2,
        IMMEDIATE_CONSTANTS | INPUT_CONTROL_POINT | OUTPUT_CONTROL_POINT | THIS => false,
        _ => true,
    }
}

/// `.xxxx.yxxx.zxxx` and so on, in the order of their encodings.
static SWIZZLES: &str = {
    const LETTERS: [u8; 256 * 5] = {
        let (mut letters, mut at) = ([b'.'; 256 * 5], 0);
        while at < letters.len() {
            if at % 5 > 0 {
                letters[at] = b"xyzw"[(at / 5) >> (2 * (at % 5 - 1)) & 3];
            }
            at += 1;
        }
        letters
    };
    match str::from_utf8(&LETTERS) {
        Ok(text) => text,
        Err(_) => unreachable!(),
    }
};

/// Such as `.xyz`.
#[inline(always)]
pub fn components(token: u32, text: &mut String) {
    if COMPONENT_COUNT.of(token) != FOUR_COMPONENTS {
        return;
    }
    /// For each mask, the swizzle that starts with its components.
    const PACKED: [u32; 16] = [0, 0, 1, 4, 2, 8, 9, 36, 3, 12, 13, 52, 14, 56, 57, 228];
    let (swizzle, count) = match SELECTION.of(token) {
        SWIZZLED => (token >> 4 & 0xFF, 4),
        SELECTED => (token >> 4 & 0xFF, 1),
        _ if MASK.of(token) == 0 => return,
        _ => (PACKED[MASK.of(token) as usize], MASK.of(token).count_ones() as usize),
    };
    // A copy of a fixed length needs no call.
    let (start, end) = (swizzle as usize * 5, text.len() + 1 + count);
    text.push_str(&SWIZZLES[start..start + 5]);
    text.truncate(end);
}
