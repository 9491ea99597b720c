//! Operands: a register or literal, with its indices, components and modifiers.

use super::controls::{COMPONENT_COUNT, INDEX_COUNT, INDEX_FORMS, REGISTER};
use super::words::{EXTENDED, Words};
use crate::model::RegisterClass;

pub const TEMP: u32 = 0;
pub const INPUT: u32 = 1;
pub const OUTPUT: u32 = 2;
pub const INDEXABLE_TEMP: u32 = 3;
pub const LITERAL: u32 = 4;
pub const DOUBLE_LITERAL: u32 = 5;
pub const CONSTANT_BUFFER: u32 = 8;
pub const IMMEDIATE_CONSTANTS: u32 = 9;
pub const FUNCTION_BODY: u32 = 17;
pub const FUNCTION_TABLE: u32 = 18;
pub const INTERFACE: u32 = 19;
pub const INPUT_CONTROL_POINT: u32 = 25;
pub const OUTPUT_CONTROL_POINT: u32 = 26;
pub const PATCH_CONSTANT: u32 = 27;
pub const CYCLE_COUNTER: u32 = 40;

/// Values of [`COMPONENT_COUNT`] and of `SELECTION`.
pub const FOUR_COMPONENTS: u32 = 2;
pub const SWIZZLED: u32 = 1;
pub const SELECTED: u32 = 2;

pub struct Register {
    pub name: &'static str,
    pub title: &'static str,
    /// The fewest and the most indices that it takes.
    pub indices: [u8; 2],
    /// Its [`COMPONENT_COUNT`] when written without components: where declared, and where used.
    pub bare: [u8; 2],
}

const fn indexed(name: &'static str, title: &'static str, fewest: u8, most: u8) -> Register {
    Register { name, title, indices: [fewest, most], bare: [0, 0] }
}

const fn single(name: &'static str, title: &'static str, bare: [u8; 2]) -> Register {
    Register { name, title, indices: [0, 0], bare }
}

/// By number.
pub static REGISTERS: [Register; 43] = [
    indexed("r", "temporary", 1, 1),
    indexed("v", "input", 1, 2),
    indexed("o", "output", 1, 1),
    indexed("x", "indexable temporary", 2, 2),
    single("l", "literal", [1, 1]),
    single("d", "64-bit literal", [1, 1]),
    indexed("s", "sampler", 1, 2),
    indexed("t", "shader resource", 1, 2),
    indexed("cb", "constant buffer", 2, 3),
    indexed("icb", "immediate constant buffer", 1, 1),
    indexed("label", "label", 1, 1),
    single("vPrim", "primitive ID", [0, 1]),
    single("oDepth", "depth", [1, 1]),
    single("null", "discarded result", [0, 0]),
    single("rasterizer", "rasterizer", [0, 0]),
    single("oMask", "output coverage", [0, 1]),
    indexed("m", "stream", 1, 1),
    indexed("fb", "function body", 1, 1),
    indexed("ft", "function table", 1, 1),
    indexed("fp", "interface", 2, 2),
    indexed("iv", "function input", 1, 1),
    indexed("ov", "function output", 1, 1),
    single("vOutputControlPointID", "output control point ID", [0, 1]),
    single("vForkInstanceID", "fork instance ID", [0, 0]),
    single("vJoinInstanceID", "join instance ID", [0, 0]),
    indexed("vicp", "input control point", 2, 2),
    indexed("vocp", "output control point", 2, 2),
    indexed("vpc", "patch constant", 1, 1),
    single("vDomain", "domain location", [0, 0]),
    indexed("this", "class instance", 1, 1),
    indexed("u", "unordered access view", 1, 2),
    indexed("g", "group-shared memory", 1, 1),
    single("vThreadID", "thread ID", [0, 0]),
    single("vThreadGroupID", "thread group ID", [0, 0]),
    single("vThreadIDInGroup", "thread ID in the group", [0, 0]),
    single("vCoverage", "input coverage", [1, 1]),
    single("vThreadIDInGroupFlattened", "thread index in the group", [0, 1]),
    single("vGSInstanceID", "geometry shader instance ID", [0, 1]),
    single("oDepthGE", "depth, greater or equal", [1, 1]),
    single("oDepthLE", "depth, less or equal", [1, 1]),
    single("vCycleCounter", "cycle counter", [0, 0]),
    single("oStencilRef", "stencil reference", [1, 1]),
    single("vInnerCoverage", "inner coverage", [1, 1]),
];

/// For the registers that an application binds: their class, and their name as a range.
#[inline]
pub fn binding_class(register: u32) -> Option<(RegisterClass, &'static str)> {
    Some(match register {
        6 => (RegisterClass::Sampler, "S"),
        7 => (RegisterClass::ShaderResource, "T"),
        CONSTANT_BUFFER => (RegisterClass::ConstantBuffer, "CB"),
        30 => (RegisterClass::UnorderedAccess, "U"),
        _ => return None,
    })
}

#[derive(Clone, Copy)]
pub struct Operand<'a> {
    pub token: u32,
    /// The first token that extends it, or zero.
    pub modifiers: u32,
    /// Its indices, and then a literal's values.
    pub body: Words<'a>,
    pub words: Words<'a>,
}

/// A number, a register, or their sum. What it lacks is empty.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    pub number: Words<'a>,
    pub register: Words<'a>,
}

impl<'a> Operand<'a> {
    /// Takes one from `rest`. An instruction's 127 words bound how deep indices can nest.
    #[inline(always)]
    pub fn read(rest: &mut Words<'a>) -> Option<Self> {
        let start = *rest;
        let token = rest.word()?;
        let modifiers = if token & EXTENDED == 0 { 0 } else { rest.word()? };
        let mut last = modifiers;
        while last & EXTENDED != 0 {
            last = rest.word()?;
        }
        let body = *rest;
        let indices = INDEX_COUNT.of(token) as usize;
        if token >> INDEX_FORMS[0].shift & 0x1FF == 0 {
            rest.take(indices + literal_length(token))?;
        } else {
            for form in &INDEX_FORMS[..indices] {
                Index::take(rest, form.of(token))?;
            }
            rest.take(literal_length(token))?;
        }
        Some(Self { token, modifiers, body: body.before(*rest), words: start.before(*rest) })
    }

    /// The words of [`Self::read`].
    #[inline]
    pub fn take(rest: &mut Words<'a>) -> Option<Words<'a>> {
        Self::read(rest).map(|operand| operand.words)
    }

    /// Of words that [`Self::take`] gave.
    #[inline]
    pub fn new(words: Words<'a>) -> Self {
        let (token, mut body) = (words.first(), words.skip(1));
        let (modifiers, mut last) = (if token & EXTENDED == 0 { 0 } else { body.first() }, token);
        while last & EXTENDED != 0 {
            last = body.word().unwrap_or(0);
        }
        Self { token, modifiers, body, words }
    }

    #[inline]
    pub fn register(self) -> u32 {
        REGISTER.of(self.token)
    }

    #[inline]
    pub fn indices(self) -> impl Iterator<Item = Index<'a>> {
        let (forms, mut rest) = (&INDEX_FORMS[..INDEX_COUNT.of(self.token) as usize], self.body);
        forms.iter().map_while(move |form| Index::take(&mut rest, form.of(self.token)))
    }

    /// The index at `position`, if it is a plain number.
    pub fn fixed_index(self, position: usize) -> Option<u32> {
        let index = self.indices().nth(position)?;
        index.register.is_empty().then(|| index.number.first())
    }

    /// A literal's; none for a register.
    #[inline]
    pub fn values(self) -> Words<'a> {
        self.body.skip(self.body.len() - literal_length(self.token))
    }
}

#[inline]
fn literal_length(token: u32) -> usize {
    match (REGISTER.of(token), COMPONENT_COUNT.of(token)) {
        (..LITERAL, _) => 0,
        (LITERAL | DOUBLE_LITERAL, FOUR_COMPONENTS) => 4,
        (LITERAL, 1) => 1,
        (DOUBLE_LITERAL, 1) => 2,
        _ => 0,
    }
}

impl<'a> Index<'a> {
    /// Values of [`INDEX_FORMS`].
    pub const REGISTER: u32 = 2;
    pub const SUM: u32 = 3;

    #[inline]
    fn take(rest: &mut Words<'a>, form: u32) -> Option<Self> {
        let number = rest.take(*[1, 2, 0, 1, 2].get(form as usize)?)?;
        let register = if form < Self::REGISTER { Words::default() } else { nested(rest)? };
        Some(Self { number, register })
    }

    /// A 64-bit index has its high half first.
    #[inline]
    pub fn value(self) -> u64 {
        self.number.chunks(1).fold(0, |value, word| value << 32 | u64::from(word.first()))
    }
}

/// Breaks the recursion, so that the common case can be inlined.
#[inline(never)]
fn nested<'a>(rest: &mut Words<'a>) -> Option<Words<'a>> {
    Operand::take(rest)
}
