//! The tokens that name a register: their bit fields, and how those are spelt.

use std::fmt::Write;

use super::version::Version;
use crate::model::{BitField, COMPONENTS, Value, components};

/// The top bit, which every operand but a literal has.
pub const MARK: u32 = 1 << 31;
pub const NO_SWIZZLE: u32 = 0xE4;

const NUMBER: BitField = BitField::number("Register number", 0, 11);
const KIND_HIGH: BitField = BitField::number("Register type, high bits", 11, 2);
const KIND_LOW: BitField = BitField::number("Register type, low bits", 28, 3);
const MARKED: BitField = BitField::flag("Operand marker", 31);
pub const RELATIVE: BitField = BitField::flag("Relative", 13);
pub const MASK: BitField =
    BitField::number("Write mask", 16, 4).shown(|mask| components(mask as u8).into());
pub const RESULT: BitField = BitField::number("Result modifiers", 20, 4).shown(show_result);
pub const SHIFT: BitField = BitField::number("Scale", 24, 4).shown(|it| named(&SCALES, it));
pub const SWIZZLE: BitField =
    BitField::number("Swizzle", 16, 8).shown(|it| String::from_iter(letters(it as u32)).into());
pub const MODIFIER: BitField = BitField::number("Modifier", 24, 4).shown(show_modifier);
pub const USAGE: BitField = BitField::number("Usage", 0, 5).shown(|it| named(&USAGES, it));
pub const USAGE_INDEX: BitField = BitField::number("Usage index", 16, 4);
pub const TEXTURE: BitField =
    BitField::number("Texture type", 27, 4).shown(|it| named(&TEXTURES, it));

pub const DESTINATION_FIELDS: &[BitField] =
    &[NUMBER, KIND_HIGH, RELATIVE, MASK, RESULT, SHIFT, KIND_LOW, MARKED];
pub const SOURCE_FIELDS: &[BitField] =
    &[NUMBER, KIND_HIGH, RELATIVE, SWIZZLE, MODIFIER, KIND_LOW, MARKED];
pub const USAGE_FIELDS: &[BitField] = &[USAGE, USAGE_INDEX, TEXTURE, MARKED];

/// These lists are by value, and empty where a value has no name.
#[rustfmt::skip]
pub const USAGES: [&str; 14] = [
    "position", "blendweight", "blendindices", "normal", "psize", "texcoord", "tangent", "binormal",
    "tessfactor", "positiont", "color", "fog", "depth", "sample",
];
pub const TEXTURES: [&str; 5] = ["", "", "2d", "cube", "volume"];
pub const SCALES: [&str; 16] =
    ["", "x2", "x4", "x8", "", "", "", "", "", "", "", "", "", "d8", "d4", "d2"];
/// By bit.
pub const RESULT_MODIFIERS: [&str; 3] = ["sat", "pp", "centroid"];
/// What stands before and after a source register.
#[rustfmt::skip]
pub const SOURCE_MODIFIERS: [(&str, &str); 14] = [
    ("", ""), ("-", ""), ("", "_bias"), ("-", "_bias"), ("", "_bx2"), ("-", "_bx2"), ("1-", ""),
    ("", "_x2"), ("-", "_x2"), ("", "_dz"), ("", "_dw"), ("", "_abs"), ("-", "_abs"), ("!", ""),
];

#[inline]
pub fn bits(field: BitField, token: u32) -> u32 {
    field.of(token.into()) as u32
}

pub fn name_in(names: &[&'static str], value: u32) -> Option<&'static str> {
    names.get(value as usize).copied().filter(|name| !name.is_empty())
}

fn named(names: &[&'static str], value: u64) -> Value {
    name_in(names, value as u32).map_or(Value::Unsigned(value), Into::into)
}

pub fn result_modifiers(flags: u32) -> impl Iterator<Item = &'static str> {
    (0..).zip(RESULT_MODIFIERS).filter(move |(bit, _)| flags >> bit & 1 == 1).map(|(_, name)| name)
}

fn show_result(flags: u64) -> Value {
    match flags {
        0 => "none".into(),
        1..8 => Vec::from_iter(result_modifiers(flags as u32)).join(", ").into(),
        _ => Value::Hex(flags),
    }
}

fn show_modifier(modifier: u64) -> Value {
    match SOURCE_MODIFIERS.get(modifier as usize) {
        Some(("", "")) => "none".into(),
        Some((before, after)) => format!("{before}r{after}").into(),
        None => Value::Unsigned(modifier),
    }
}

pub fn letters(swizzle: u32) -> [char; 4] {
    [0, 2, 4, 6].map(|shift| COMPONENTS[(swizzle >> shift & 3) as usize])
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Register {
    pub kind: u32,
    pub number: u32,
}

#[derive(Clone, Copy)]
enum Numbering {
    /// The number that is written for register 0.
    From(u32),
    /// The name stands for this register alone.
    Only(u32),
}

/// A type of register may have another name in another profile.
type Spelling = (&'static str, u32, Numbering, fn(Version) -> bool);

const fn everywhere(name: &'static str, kind: u32, numbering: Numbering) -> Spelling {
    (name, kind, numbering, |_| true)
}

const fn file(name: &'static str, kind: u32) -> Spelling {
    everywhere(name, kind, Numbering::From(0))
}

static SPELLINGS: &[Spelling] = &[
    file("r", Register::TEMPORARY),
    file("c", Register::FLOAT),
    file("v", Register::INPUT),
    ("a", Register::ADDRESS, Numbering::From(0), Version::is_vertex),
    ("t", Register::TEXTURE, Numbering::From(0), |version| !version.is_vertex()),
    everywhere("oPos", Register::RASTERIZER, Numbering::Only(0)),
    everywhere("oFog", Register::RASTERIZER, Numbering::Only(1)),
    everywhere("oPts", Register::RASTERIZER, Numbering::Only(2)),
    file("oD", Register::VERTEX_COLOR),
    ("oT", Register::OUTPUT, Numbering::From(0), |version| version.major() < 3),
    ("o", Register::OUTPUT, Numbering::From(0), |version| version.major() >= 3),
    file("i", Register::INTEGER),
    file("oC", Register::COLOR),
    everywhere("oDepth", Register::DEPTH, Numbering::Only(0)),
    file("s", Register::SAMPLER),
    everywhere("c", 11, Numbering::From(2048)),
    everywhere("c", 12, Numbering::From(4096)),
    everywhere("c", 13, Numbering::From(6144)),
    file("b", Register::BOOLEAN),
    everywhere("aL", Register::LOOP, Numbering::Only(0)),
    file("x", 16),
    everywhere("vPos", Register::SYSTEM, Numbering::Only(0)),
    everywhere("vFace", Register::SYSTEM, Numbering::Only(1)),
    file("l", 18),
    file("p", Register::PREDICATE),
];

impl Register {
    pub const TEMPORARY: u32 = 0;
    pub const INPUT: u32 = 1;
    pub const FLOAT: u32 = 2;
    pub const ADDRESS: u32 = 3;
    pub const TEXTURE: u32 = 3;
    pub const RASTERIZER: u32 = 4;
    pub const VERTEX_COLOR: u32 = 5;
    pub const OUTPUT: u32 = 6;
    pub const INTEGER: u32 = 7;
    pub const COLOR: u32 = 8;
    pub const DEPTH: u32 = 9;
    pub const SAMPLER: u32 = 10;
    pub const BOOLEAN: u32 = 14;
    pub const LOOP: u32 = 15;
    pub const SYSTEM: u32 = 17;
    const PREDICATE: u32 = 19;
    const PER_KIND: u32 = 2048;

    #[inline]
    pub fn of(token: u32) -> Self {
        let kind = bits(KIND_HIGH, token) << 3 | bits(KIND_LOW, token);
        Self { kind, number: bits(NUMBER, token) }
    }

    pub fn token(self) -> u32 {
        MARK | (self.kind & 7) << KIND_LOW.shift | self.kind >> 3 << KIND_HIGH.shift | self.number
    }

    /// Its name, and the number that follows that.
    pub fn spelling(self, version: Version) -> Option<(&'static str, Option<u32>)> {
        let mut rows = SPELLINGS.iter().filter(|row| row.1 == self.kind && row.3(version));
        rows.find_map(|&(name, _, numbering, _)| match numbering {
            Numbering::From(first) => Some((name, Some(first + self.number))),
            Numbering::Only(number) => (number == self.number).then_some((name, None)),
        })
    }

    /// The reverse of [`Self::spelling`], in any case.
    pub fn spelt(name: &str, number: Option<u32>, version: Version) -> Option<Self> {
        let rows = SPELLINGS.iter().filter(|row| row.0.eq_ignore_ascii_case(name));
        rows.filter(|row| row.3(version)).find_map(|&(_, kind, numbering, _)| {
            let number = match (numbering, number) {
                (Numbering::From(first), Some(number)) => number.checked_sub(first)?,
                (Numbering::Only(only), None) => only,
                _ => return None,
            };
            (number < Self::PER_KIND).then_some(Self { kind, number })
        })
    }

    pub fn write(self, version: Version, text: &mut String) {
        match self.spelling(version) {
            Some((name, number)) => {
                text.push_str(name);
                number.inspect(|&number| text.push_str(itoa::Buffer::new().format(number)));
            }
            None => _ = write!(text, "type{}_{}", self.kind, self.number),
        }
    }
}
