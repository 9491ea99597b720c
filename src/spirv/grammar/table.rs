//! The rows of the generated tables, and how to look them up.

use std::fmt;
use std::ops::Range;

use super::generated_tables::*;
use super::{Capability, Class, ExtSet, Op, OperandKind, Version};

/// Some neighbouring rows of a pool, or letters of the text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Run(u32);

pub(super) const fn run(start: u32, length: u8) -> Run {
    Run(start << 8 | length as u32)
}

impl Run {
    #[inline]
    fn range(self) -> Range<usize> {
        let start = (self.0 >> 8) as usize;
        start..start + (self.0 & 0xFF) as usize
    }

    #[inline]
    fn text(self) -> &'static str {
        &TEXT[self.range()]
    }
}

/// An opcode, an enumerant, a mask bit or an extended instruction.
#[derive(Debug)]
pub struct Entry {
    pub value: u32,
    /// [`Class::Other`] for all but opcodes.
    pub class: Class,
    pub(crate) shape: Shape,
    name: Run,
    operands: Run,
    capabilities: Run,
    extensions: Run,
    /// The first and the last, with the major number in the high four bits; 0 for none.
    versions: [u8; 2],
}

/// A summary of a layout, by which most instructions need no walk. 255 is any number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    result_word: u8,
    required: u8,
    /// The leading operands that are ids.
    ids: u8,
    /// Those ids, and the plain integers that follow them.
    plain: u8,
}

impl Shape {
    /// Which word holds the result: 1, or 2 after a result type; 0 if there is none.
    #[inline]
    pub fn result_word(self) -> usize {
        self.result_word.into()
    }

    /// The fewest operand words that fill the layout.
    pub fn required(self) -> usize {
        self.required.into()
    }

    /// How many of the first operands are ids, and how many are those or integers after them.
    #[inline]
    pub fn plain_start(self) -> (u8, u8) {
        (self.ids, self.plain)
    }

    /// If `count` operand words are a whole layout of some ids and then only integers: how many ids.
    #[inline]
    pub fn leading_ids(self, count: usize) -> Option<usize> {
        let capped = count.min(u8::MAX.into()) as u8;
        let ids = if capped <= self.ids { count } else { self.ids.into() };
        (self.required..=self.plain).contains(&capped).then_some(ids)
    }
}

pub(super) const fn entry(
    value: u32,
    class: Class,
    [name, operands, capabilities, extensions]: [Run; 4],
    versions: [u8; 2],
    [result_word, required, ids, plain]: [u8; 4],
) -> Entry {
    let shape = Shape { result_word, required, ids, plain };
    Entry { value, class, shape, name, operands, capabilities, extensions, versions }
}

/// For each opcode, 1 more than the index of its entry; 0 if it has none.
static OPCODE_ROWS: [u16; ENTRIES[OPCODE_COUNT - 1].value as usize + 1] = {
    let (mut rows, mut row) = ([0; _], 0);
    while row < OPCODE_COUNT {
        rows[ENTRIES[row].value as usize] = row as u16 + 1;
        row += 1;
    }
    rows
};

impl Entry {
    #[inline(always)]
    pub(super) fn of_opcode(opcode: u32) -> Option<&'static Self> {
        ENTRIES.get(usize::from(*OPCODE_ROWS.get(opcode as usize)?).wrapping_sub(1))
    }

    /// As assembly text spells it: `OpTypeInt`, `Uniform`, `Floor`.
    #[inline]
    pub fn name(&self) -> &'static str {
        self.name.text()
    }

    /// All the grammar's text, and where the name lies in it.
    #[inline]
    pub(crate) fn name_in_pool(&self) -> (&'static str, Range<usize>) {
        (TEXT, self.name.range())
    }

    /// Its other names, mostly those from before an extension was promoted.
    pub fn aliases(&self) -> impl Iterator<Item = &'static str> {
        let row = ENTRIES.element_offset(self).unwrap_or(usize::MAX);
        let first = ALIASES.partition_point(|&(owner, _)| usize::from(owner) < row);
        let own = ALIASES[first..].iter().take_while(move |(owner, _)| usize::from(*owner) == row);
        own.map(|&(_, alias)| alias)
    }

    /// An opcode's operands, result type and result included; an extended instruction's, after
    /// its number; or the parameters that follow an enumerant.
    #[inline]
    pub fn operands(&self) -> &'static [OperandSpec] {
        &OPERANDS[self.operands.range()]
    }

    /// Any one of these enables it. For a capability, these are the ones that it implies.
    #[inline]
    pub fn capabilities(&self) -> &'static [Capability] {
        &CAPABILITIES[self.capabilities.range()]
    }

    /// Any one of these enables it before [`Self::first_version`].
    #[inline]
    pub fn extensions(&self) -> &'static [Extension] {
        &EXTENSIONS[self.extensions.range()]
    }

    /// `None` if it is in no version's core.
    #[inline]
    pub fn first_version(&self) -> Option<Version> {
        unpack_version(self.versions[0])
    }

    /// `None` if no version has removed it.
    #[inline]
    pub fn last_version(&self) -> Option<Version> {
        unpack_version(self.versions[1])
    }
}

#[inline]
fn unpack_version(packed: u8) -> Option<Version> {
    (packed != 0).then(|| Version::new(packed >> 4, packed & 0xF))
}

/// Entries are sorted, and the common ones count up from the first, with a gap or two.
#[inline]
fn find(entries: &'static [Entry], value: u32) -> Option<&'static Entry> {
    let guess = value.wrapping_sub(entries.first()?.value) as usize;
    let mut near = entries.get(..=guess).unwrap_or_default().iter().rev().take(4);
    near.find(|entry| entry.value == value).or_else(|| {
        entries.binary_search_by_key(&value, |entry| entry.value).ok().map(|row| &entries[row])
    })
}

impl Op {
    /// Every opcode, by number.
    pub fn entries() -> &'static [Entry] {
        &ENTRIES[..OPCODE_COUNT]
    }

    #[inline]
    pub fn class(self) -> Class {
        self.entry().map_or(Class::Other, |entry| entry.class)
    }

    /// Whether it is followed by a set, a number, and that extended instruction's operands.
    #[inline]
    pub fn is_extended(self) -> bool {
        matches!(self, Self::ExtInst | Self::ExtInstWithForwardRefsKHR)
    }
}

/// One place in a layout.
#[derive(Debug)]
pub struct OperandSpec {
    pub kind: OperandKind,
    pub quantifier: Quantifier,
    name: Run,
}

pub(super) const fn operand(kind: OperandKind, quantifier: Quantifier, name: Run) -> OperandSpec {
    OperandSpec { kind, quantifier, name }
}

impl OperandSpec {
    /// In sentence case, and singular even if it repeats: `Result type`, `Argument`.
    pub fn name(&self) -> &'static str {
        self.name.text()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantifier {
    One,
    Optional,
    /// Any number, up to the end of the instruction.
    Many,
    /// With the next place, a pair that repeats up to the end of the instruction.
    PairStart,
    PairEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Id,
    Literal,
    ValueEnum,
    BitEnum,
}

pub(super) struct KindRow {
    name: Run,
    category: Category,
    entries: Range<u16>,
}

pub(super) const fn kind(name: Run, category: Category, entries: Range<u16>) -> KindRow {
    KindRow { name, category, entries }
}

#[inline]
fn entries(rows: &Range<u16>) -> &'static [Entry] {
    &ENTRIES[rows.start.into()..rows.end.into()]
}

impl OperandKind {
    /// In sentence case: `Storage class`.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].name.text()
    }

    #[inline]
    pub fn category(self) -> Category {
        KINDS[self as usize].category
    }

    /// Its values or mask bits, in rising order.
    #[inline]
    pub fn enumerants(self) -> &'static [Entry] {
        entries(&KINDS[self as usize].entries)
    }

    /// A value, or one bit of a mask.
    #[inline]
    pub fn enumerant(self, value: u32) -> Option<&'static Entry> {
        find(self.enumerants(), value)
    }
}

pub(super) struct SetRow {
    set: ExtSet,
    import: Run,
    revision: u8,
    entries: Range<u16>,
}

pub(super) const fn set(set: ExtSet, import: Run, revision: u8, entries: Range<u16>) -> SetRow {
    SetRow { set, import, revision, entries }
}

impl ExtSet {
    /// The set that `OpExtInstImport` names.
    pub fn from_import(name: &[u8]) -> Option<Self> {
        let matches = |import: &str| match import.ends_with('.') {
            true => name.starts_with(import.as_bytes()),
            false => name == import.as_bytes(),
        };
        SETS.iter().find(|row| matches(row.import.text())).map(|row| row.set)
    }

    #[inline]
    pub(crate) fn from_index(index: usize) -> Option<Self> {
        SETS.get(index).map(|row| row.set)
    }

    /// Its import name, which ends in a dot if a revision number follows.
    pub fn import_name(self) -> &'static str {
        SETS[self as usize].import.text()
    }

    /// The revision of the grammar that its table was made from.
    pub fn revision(self) -> u32 {
        SETS[self as usize].revision.into()
    }

    /// Whether its instructions can be ignored, and take nothing but ids.
    #[inline]
    pub fn is_non_semantic(self) -> bool {
        self.import_name().starts_with("NonSemantic.")
    }

    /// Whether Khronos' tools spell its instructions by name, and not by number.
    #[inline]
    pub fn has_mnemonics(self) -> bool {
        !matches!(self, Self::DebugBreak | Self::OtherNonSemantic)
    }

    pub fn instructions(self) -> &'static [Entry] {
        entries(&SETS[self as usize].entries)
    }

    #[inline]
    pub fn instruction(self, number: u32) -> Option<&'static Entry> {
        find(self.instructions(), number)
    }
}

/// An extension that the grammar knows, such as [`Extension::SPV_KHR_ray_query`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Extension(pub(super) u16);

impl Extension {
    pub const COUNT: usize = EXTENSION_NAMES.len();

    pub fn from_name(name: &[u8]) -> Option<Self> {
        let index = EXTENSION_NAMES.binary_search_by_key(&name, |run| run.text().as_bytes());
        index.ok().map(|index| Self(index as u16))
    }

    pub fn name(self) -> &'static str {
        EXTENSION_NAMES[self.index()].text()
    }

    /// Below [`Self::COUNT`].
    pub fn index(self) -> usize {
        self.0.into()
    }
}

impl fmt::Display for Extension {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The vendor and tool that registered `number`, the high half of the header's generator word.
pub fn generator_name(number: u16) -> Option<&'static str> {
    GENERATORS.iter().find(|row| row.0 == number).map(|row| row.1.text())
}
