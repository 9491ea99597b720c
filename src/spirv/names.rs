//! Friendly names for ids, as Khronos' disassembler gives them.
//!
//! The first instruction to suggest a name for an id wins. A name that is taken gets the lowest
//! free suffix, `_0`, `_1` and so on. An id without a suggestion goes by its number.

use std::fmt;
use std::hash::BuildHasher;
use std::ops::Range;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::grammar::{BuiltIn, Decoration, FPEncoding, Op, OperandKind};
use super::number::push_number;
use super::plain_lines::Piece;
use super::{Id, IdMap, Instruction, Module, Section};

/// A longer suggestion is dropped, which also bounds the names of nested types.
pub(super) const LONGEST: usize = 256;

/// An id's name. Prints with its `%`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name<'a> {
    /// Only letters, digits and underscores.
    Word(&'a str),
    Number(u32),
}

impl Name<'_> {
    /// In letters, without its `%`.
    #[inline(always)]
    pub fn length(self) -> usize {
        match self {
            Self::Word(word) => word.len(),
            Self::Number(number) => number.checked_ilog10().unwrap_or(0) as usize + 1,
        }
    }
}

impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "%{word}"),
            Self::Number(number) => Id(*number).fmt(f),
        }
    }
}

/// The slot of an id that goes by its number. Other slots count words from 1.
const NO_WORD: u32 = 0;

pub(super) struct Names {
    slots: IdMap<u32>,
    /// Every word, end to end.
    text: String,
    /// Where each word ends, after a first 0.
    ends: Vec<usize>,
}

impl Names {
    pub fn of(module: &Module) -> Self {
        let debug = module.regions().iter().filter(|region| region.section == Section::Debug);
        let expected = debug.map(|region| region.instructions.len()).sum::<usize>().min(1 << 16);
        let mut namer = Namer {
            names: Self { slots: module.id_map(), text: String::new(), ends: vec![0] },
            taken: HashTable::with_capacity(expected),
            hasher: DefaultHashBuilder::default(),
            has_numeric_words: false,
            suggestion: String::new(),
        };
        for (index, opcode) in (0..).zip(module.opcodes()) {
            if namer.has_numeric_words || may_suggest(opcode) {
                namer.visit(module.instruction(index));
            }
        }
        namer.names
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> Name<'_> {
        match self.slots.get(id) {
            NO_WORD => Name::Number(id.0),
            slot => Name::Word(self.word(slot)),
        }
    }

    /// Appends the name of `id`, without its `%`.
    #[inline]
    pub fn write(&self, id: Id, text: &mut String) {
        match self.get(id) {
            Name::Word(word) => text.push_str(word),
            Name::Number(number) => push_number(text, number),
        }
    }

    /// The name of `id`, unless it is its number.
    #[inline(always)]
    pub fn piece(&self, id: Id) -> Option<Piece<'_>> {
        match self.slots.get(id) {
            NO_WORD => None,
            slot => Some(Piece::new(&self.text, self.place(slot))),
        }
    }

    #[inline]
    fn word(&self, slot: u32) -> &str {
        &self.text[self.place(slot)]
    }

    #[inline]
    fn place(&self, slot: u32) -> Range<usize> {
        self.ends[slot as usize - 1]..self.ends[slot as usize]
    }
}

struct Taken {
    slot: u32,
    /// Kept, so that growing the table reads no text.
    hash: u32,
    /// Every lower suffix of this word is known to be taken.
    next_suffix: u32,
}

struct Namer {
    names: Names,
    /// The words in use. Numbers join them only once there are numeric words.
    taken: HashTable<Taken>,
    hasher: DefaultHashBuilder,
    /// Whether a word such as `12` could be in the way of a number.
    has_numeric_words: bool,
    suggestion: String,
}

impl Namer {
    fn visit(&mut self, instruction: Instruction) {
        let id = match instruction.opcode() {
            Op::Name | Op::Decorate => instruction.id(1),
            _ => instruction.result().unwrap_or_default(),
        };
        if id.0 == 0 || self.names.slots.get(id) != NO_WORD || is_defined_before(instruction, id) {
            return;
        }
        self.suggestion.clear();
        let suggests = !instruction.is_malformed()
            && suggest(instruction, &self.names, &mut self.suggestion).is_some();
        if !suggests && instruction.result().is_none() {
            return;
        }
        if !suggests || self.suggestion.len() > LONGEST {
            self.suggestion.clear();
            push_number(&mut self.suggestion, id.0);
            if !self.has_numeric_words {
                // Nothing can be in its way, but a later suggestion must find the id named.
                self.try_claim(id);
                return;
            }
        }
        let number = self.suggestion.parse().ok().filter(|_| !self.suggestion.starts_with('0'));
        if let Some(owner) = number.map(Id) {
            self.has_numeric_words = true;
            if self.names.slots.get(owner) == NO_WORD && is_defined_before(instruction, owner) {
                self.try_claim(owner);
            }
        }
        self.claim_with_suffix(id);
    }

    fn claim_with_suffix(&mut self, id: Id) {
        let Some(first_suffix) = self.try_claim(id).map(|taken| taken.next_suffix) else { return };
        let stem = self.suggestion.len();
        for suffix in first_suffix.. {
            self.suggestion.push('_');
            push_number(&mut self.suggestion, suffix);
            let claimed = self.try_claim(id).is_none();
            self.suggestion.truncate(stem);
            if claimed {
                if let Some(taken) = self.try_claim(id) {
                    taken.next_suffix = suffix + 1;
                }
                return;
            }
        }
    }

    /// Gives `id` the suggestion as its name, or returns what is in the way.
    fn try_claim(&mut self, id: Id) -> Option<&mut Taken> {
        use hashbrown::hash_table::Entry;
        let (names, word) = (&mut self.names, self.suggestion.as_str());
        let hash = self.hasher.hash_one(word) as u32;
        let widen = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |taken: &Taken| taken.hash == hash && names.word(taken.slot) == word;
        match self.taken.entry(widen(hash), is_same, |taken| widen(taken.hash)) {
            Entry::Occupied(taken) => Some(taken.into_mut()),
            Entry::Vacant(vacant) => {
                let slot = names.ends.len() as u32;
                names.text.push_str(word);
                names.ends.push(names.text.len());
                names.slots.set(id, slot);
                vacant.insert(Taken { slot, hash, next_suffix: 0 });
                None
            }
        }
    }
}

/// By then, an id that has no word has taken its number.
fn is_defined_before(instruction: Instruction, id: Id) -> bool {
    instruction.module.definition_index(id).is_some_and(|index| index < instruction.index)
}

/// A quick test that holds for every opcode that [`suggest`] knows.
#[inline]
fn may_suggest(opcode: Op) -> bool {
    (Op::TypeVoid..=Op::Constant).contains(&opcode)
        || matches!(opcode, Op::Name | Op::Decorate)
        || opcode >= Op::TypePipeStorage
            && opcode.entry().is_some_and(|entry| entry.name().starts_with("OpType"))
}

/// A piece of a suggested name.
enum Part<'a> {
    Text(&'a str),
    /// The number in this word.
    Literal(usize),
    /// The name, so far, of the id in this word.
    NameOf(usize),
    Enumerant(OperandKind, usize),
    /// The string that starts at this word.
    Quoted(usize),
}

/// Writes the name that a well-formed instruction suggests, if any.
#[inline]
fn suggest(instruction: Instruction, names: &Names, name: &mut String) -> Option<()> {
    use Part::*;
    let storage_class = Enumerant(OperandKind::StorageClass, 2);
    let parts: &[Part] = match instruction.opcode() {
        Op::Name if instruction.word(2) & 0xFF == 0 => &[Text("_")],
        Op::Name => &[Quoted(2)],
        Op::Decorate if instruction.word(2) == Decoration::BuiltIn.0 => {
            &built_in_name(BuiltIn(instruction.word(3)))?.map(Text)
        }
        Op::TypeVoid => &[Text("void")],
        Op::TypeBool => &[Text("bool")],
        Op::TypeInt => {
            let unsigned = instruction.word(3) == 0;
            match integer_name(instruction.word(2)) {
                Some(name) => &[Text(if unsigned { "u" } else { "" }), Text(name)],
                None => &[Text(if unsigned { "u" } else { "i" }), Literal(2)],
            }
        }
        Op::TypeFloat => match float_name(instruction) {
            Some(name) => &[Text(name)],
            None => &[Text("fp"), Literal(2)],
        },
        Op::TypeVector => &[Text("v"), Literal(3), NameOf(2)],
        Op::TypeMatrix => &[Text("mat"), Literal(3), NameOf(2)],
        Op::TypeArray => &[Text("_arr_"), NameOf(2), Text("_"), NameOf(3)],
        Op::TypeRuntimeArray => &[Text("_runtimearr_"), NameOf(2)],
        Op::TypeNodePayloadArrayAMDX => &[Text("_payloadarr_"), NameOf(2)],
        Op::TypePointer => &[Text("_ptr_"), storage_class, Text("_"), NameOf(3)],
        Op::TypeUntypedPointerKHR => &[Text("_ptr_"), storage_class],
        Op::TypeStruct => &[Text("_struct_"), Literal(1)],
        Op::TypeOpaque if instruction.word(2) & 0xFF == 0 => &[Text("Opaque__")],
        Op::TypeOpaque => &[Text("Opaque_"), Quoted(2)],
        Op::TypePipe => &[Text("Pipe"), Enumerant(OperandKind::AccessQualifier, 2)],
        opcode @ (Op::TypeEvent
        | Op::TypeDeviceEvent
        | Op::TypeReserveId
        | Op::TypeQueue
        | Op::TypePipeStorage
        | Op::TypeNamedBarrier) => &[Text(opcode.entry()?.name().strip_prefix("OpType")?)],
        Op::ConstantTrue => &[Text("true")],
        Op::ConstantFalse => &[Text("false")],
        Op::Constant => return suggest_for_constant(instruction, names, name),
        _ => return None,
    };
    for part in parts {
        match *part {
            Text(text) => name.push_str(text),
            Literal(n) => push_number(name, instruction.word(n)),
            NameOf(n) => names.write(instruction.id(n), name),
            Enumerant(kind, n) => name.push_str(kind.enumerant(instruction.word(n))?.name()),
            Quoted(n) => {
                name.extend(instruction.string_bytes(n).iter().take(LONGEST + 1).map(sanitize))
            }
        }
    }
    Some(())
}

/// `float_n0_5` for -0.5.
fn suggest_for_constant(instruction: Instruction, names: &Names, name: &mut String) -> Option<()> {
    names.write(instruction.id(1), name);
    name.push('_');
    let value_start = name.len();
    instruction.constant()?.write(name);
    let mut bytes = std::mem::take(name).into_bytes();
    for byte in &mut bytes[value_start..] {
        *byte = if *byte == b'-' { b'n' } else { sanitize(byte) as u8 };
    }
    *name = String::from_utf8(bytes).ok()?;
    Some(())
}

#[inline]
fn sanitize(byte: &u8) -> char {
    if byte.is_ascii_alphanumeric() { char::from(*byte) } else { '_' }
}

fn integer_name(width: u32) -> Option<&'static str> {
    let names = [(8, "char"), (16, "short"), (32, "int"), (64, "long")];
    names.into_iter().find(|name| name.0 == width).map(|name| name.1)
}

fn float_name(definition: Instruction) -> Option<&'static str> {
    Some(match (definition.word(2), definition.words.get(3).copied().map(FPEncoding)) {
        (_, Some(FPEncoding::BFloat16KHR)) => "bfloat16",
        (_, Some(FPEncoding::Float4E2M1EXT)) => "fp4e2m1",
        (_, Some(FPEncoding::Float6E2M3EXT)) => "fp6e2m3",
        (_, Some(FPEncoding::Float6E3M2EXT)) => "fp6e3m2",
        (_, Some(FPEncoding::Float8E4M3EXT)) => "fp8e4m3",
        (_, Some(FPEncoding::Float8E5M2EXT)) => "fp8e5m2",
        (_, Some(FPEncoding::Float8UnsignedE8M0EXT)) => "fp8e8m0",
        (_, Some(FPEncoding::MXInt8EXT)) => "mxint8",
        (16, _) => "half",
        (32, _) => "float",
        (64, _) => "double",
        _ => return None,
    })
}

/// The early built-ins have names: GLSL's in its own spelling, and OpenCL's in the grammar's.
fn built_in_name(built_in: BuiltIn) -> Option<[&'static str; 2]> {
    let name = built_in.entry()?.name();
    let within = |first, last| (first..=last).contains(&built_in);
    Some(match built_in {
        BuiltIn::NumWorkgroups => ["gl_", "NumWorkGroups"],
        BuiltIn::WorkgroupSize => ["gl_", "WorkGroupSize"],
        BuiltIn::WorkgroupId => ["gl_", "WorkGroupID"],
        BuiltIn::VertexId => ["gl_", "VertexID"],
        BuiltIn::InstanceId => ["gl_", "InstanceID"],
        BuiltIn::PrimitiveId => ["gl_", "PrimitiveID"],
        BuiltIn::InvocationId => ["gl_", "InvocationID"],
        BuiltIn::SampleId => ["gl_", "SampleID"],
        BuiltIn::LocalInvocationId => ["gl_", "LocalInvocationID"],
        BuiltIn::GlobalInvocationId => ["gl_", "GlobalInvocationID"],
        BuiltIn::VertexIndex | BuiltIn::InstanceIndex | BuiltIn::BaseInstance => ["gl_", name],
        _ if within(BuiltIn::Position, BuiltIn::LocalInvocationIndex) => ["gl_", name],
        _ if within(BuiltIn::WorkDim, BuiltIn::SubgroupLocalInvocationId) => [name, ""],
        _ if within(BuiltIn::SubgroupEqMask, BuiltIn::SubgroupLtMask) => [name, "KHR"],
        _ => return None,
    })
}
