//! Reads one instruction, without allocating.

use bytes::Bytes;

use super::opcodes::{COMPARISONS, DCL, LABEL, Opcode, Slot};
use super::operand::{
    DESTINATION_FIELDS, MARK, MODIFIER, RELATIVE, RESULT, Register, SCALES, SHIFT, SOURCE_FIELDS,
    SOURCE_MODIFIERS, TEXTURE, TEXTURES, USAGE, USAGE_FIELDS, USAGE_INDEX, USAGES, bits, name_in,
};
use super::version::Version;
use crate::model::{BitField, Hex, Read, Reader, Span, Tree, Value};

pub const OPCODE: BitField = BitField::number("Opcode", 0, 16);
pub const CONTROLS: BitField = BitField::number("Controls", 16, 8);
pub const LENGTH: BitField = BitField::number("Operand tokens", 24, 4);
pub const PREDICATED: BitField = BitField::flag("Predicated", 28);
pub const CO_ISSUED: BitField = BitField::flag("Co-issued", 30);
const MOST_TOKENS: usize = 15;

#[derive(Clone, Copy, Default)]
pub struct Operand {
    pub slot: Slot,
    pub token: u32,
    /// The register that is added to its number. Shader model 1 has no token for it.
    pub index: Option<u32>,
    pub span: Span,
}

impl Operand {
    pub fn register(&self) -> Option<Register> {
        let names_one = matches!(self.slot, Slot::Destination | Slot::Source | Slot::Predicate);
        names_one.then(|| Register::of(self.token))
    }

    pub fn is_relative(&self) -> bool {
        self.register().is_some() && bits(RELATIVE, self.token) == 1
    }

    /// Whether its spelling leaves no bit out.
    fn is_exact(&self, version: Version) -> bool {
        let token = self.token;
        let is_plain = |token: u32| {
            token & (MARK | 0xC000) == MARK && Register::of(token).spelling(version).is_some()
        };
        let index_is_plain = match self.index {
            Some(index) => is_plain(index) && bits(MODIFIER, index) | bits(RELATIVE, index) == 0,
            None => !self.is_relative() || version.major() < 2 && version.is_vertex(),
        };
        let shift = bits(SHIFT, token);
        index_is_plain
            && match self.slot {
                Slot::Destination => {
                    let has_scale = shift == 0 || name_in(&SCALES, shift).is_some();
                    is_plain(token) && has_scale && bits(RESULT, token) < 8
                }
                Slot::Source | Slot::Predicate => {
                    is_plain(token) && (bits(MODIFIER, token) as usize) < SOURCE_MODIFIERS.len()
                }
                Slot::Usage => match name_in(&TEXTURES, bits(TEXTURE, token)) {
                    Some(_) => token == MARK | bits(TEXTURE, token) << TEXTURE.shift,
                    None => {
                        let usage = bits(USAGE, token);
                        let spelt = MARK | usage | bits(USAGE_INDEX, token) << USAGE_INDEX.shift;
                        token == spelt && name_in(&USAGES, usage).is_some()
                    }
                },
                Slot::Boolean => token <= 1,
                Slot::Float | Slot::Integer => true,
                Slot::Extra => false,
            }
    }
}

pub struct Instruction {
    pub token: u32,
    pub span: Span,
    pub opcode: Option<&'static Opcode>,
    /// Whether it has just the tokens that its opcode calls for.
    pub is_whole: bool,
    operands: [Operand; MOST_TOKENS],
    count: usize,
}

impl Instruction {
    /// One that was read before.
    pub fn at(file: &Bytes, span: Span, version: Version) -> Option<Self> {
        Self::read(&mut Reader::new(file, span, Tree::Skip), version).ok()
    }

    pub fn read(r: &mut Reader, version: Version) -> Read<Self> {
        let first = r.packed::<u32>("Token", &[OPCODE, CONTROLS, LENGTH, PREDICATED, CO_ISSUED])?;
        let (token, opcode) = (first.value, Opcode::of(first.value, version));
        r.describe_last(|node| node.note = opcode.map_or("", |opcode| opcode.name).into());
        let length = match opcode {
            _ if version.major() >= 2 => bits(LENGTH, token),
            Some(opcode) if opcode.defines() => opcode.operands.len() as u32,
            _ => {
                let is_marked = |at: &u32| r.peek_at(r.position() + at * 4).is_some_and(is_marked);
                (0..MOST_TOKENS as u32).take_while(is_marked).count() as u32
            }
        };
        let body = r.take("Operands", u64::from(length) * 4)?;
        let (span, operands) = (first.span.join(body), Default::default());
        let mut instruction = Self { token, span, opcode, is_whole: true, operands, count: 0 };
        r.confined(body, |r| instruction.read_operands(r, version))?;
        Ok(instruction)
    }

    fn read_operands(&mut self, r: &mut Reader, version: Version) -> Read<()> {
        let slots = self.opcode.map_or(&[][..], |opcode| opcode.operands);
        let (before, after) = slots.split_at(predicate_place(slots));
        let predicate = (bits(PREDICATED, self.token) == 1).then_some(&Slot::Predicate);
        let mut slots = before.iter().chain(predicate).chain(after);
        while !r.remaining().is_empty() {
            let (start, slot) = (r.position(), slots.next().copied().unwrap_or_default());
            let mut operand = Operand { slot, token: read_token(r, slot)?, ..Operand::default() };
            if operand.is_relative() && version.major() >= 2 {
                if r.remaining().is_empty() {
                    self.is_whole = false;
                } else {
                    operand.index = Some(r.packed::<u32>("Index", SOURCE_FIELDS)?.value);
                    r.describe_last(|node| node.value = register_value(operand.index, version));
                }
            }
            self.is_whole &= slot != Slot::Extra;
            self.operands[self.count] =
                Operand { span: Span::between(start, r.position()), ..operand };
            self.count += 1;
        }
        self.is_whole &= slots.next().is_none();
        Ok(())
    }

    pub fn operands(&self) -> &[Operand] {
        &self.operands[..self.count]
    }

    pub fn find(&self, slot: Slot) -> Option<&Operand> {
        self.operands().iter().find(|operand| operand.slot == slot)
    }

    pub fn code(&self) -> u16 {
        self.token as u16
    }

    pub fn token_span(&self) -> Span {
        Span::new(self.span.offset, 4)
    }

    pub fn comparison(&self) -> Option<&'static str> {
        self.opcode.filter(|opcode| opcode.controls.is_none())?;
        name_in(&COMPARISONS, bits(CONTROLS, self.token))
    }

    /// The register that it declares, defines or labels.
    pub fn declared(&self) -> Option<Register> {
        let declares = matches!(self.code(), DCL | LABEL) || self.opcode?.defines();
        self.operands().iter().filter(|_| declares).find_map(Operand::register)
    }

    /// Whether its spelling leaves no bit out.
    pub fn is_exact(&self, version: Version) -> bool {
        let Some(opcode) = self.opcode else { return false };
        let unspelt = MARK | 1 << 29 | if version.major() < 2 { 0xF << LENGTH.shift } else { 0 };
        let controls = bits(CONTROLS, self.token) as u8;
        self.is_whole
            && self.token & unspelt == 0
            && opcode.controls.map_or(self.comparison().is_some(), |own| own == controls)
            && self.operands().iter().all(|operand| operand.is_exact(version))
    }
}

pub fn is_marked(token: u32) -> bool {
    token & MARK != 0
}

/// A predicate follows the destination.
pub fn predicate_place(slots: &[Slot]) -> usize {
    slots.iter().position(|&slot| slot == Slot::Destination).map_or(0, |at| at + 1)
}

fn register_value(token: Option<u32>, version: Version) -> Value {
    let mut text = String::new();
    token.inspect(|&token| Register::of(token).write(version, &mut text));
    text.into()
}

fn read_token(r: &mut Reader, slot: Slot) -> Read<u32> {
    Ok(match slot {
        Slot::Destination => r.packed("Destination", DESTINATION_FIELDS)?.value,
        Slot::Source => r.packed("Source", SOURCE_FIELDS)?.value,
        Slot::Predicate => r.packed("Predicate", SOURCE_FIELDS)?.value,
        Slot::Usage => r.packed("Usage", USAGE_FIELDS)?.value,
        Slot::Float => r.field::<f32>("Value")?.value.to_bits(),
        Slot::Integer => r.field::<i32>("Value")?.value as u32,
        Slot::Boolean => r.field("Value")?.value,
        Slot::Extra => r.field::<Hex<u32>>("Unknown operand")?.value.0,
    })
}
