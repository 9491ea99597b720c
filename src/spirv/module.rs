//! A parsed module: its words, and flat indexes into them.

use std::ops::Range;
use std::sync::OnceLock;

use bytes::Bytes;

use super::declarations::Declarations;
use super::grammar::{Op, Version};
use super::instruction::Marks;
use super::names::{Name, Names};
use super::structure::Structure;
use super::words::Words;
use super::{Id, IdMap, Instruction};
use crate::model::{Diagnostics, Span};

pub(super) const MAGIC: u32 = 0x0723_0203;

/// The first five words. Those that a cut file lacks are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Header {
    pub big_endian: bool,
    pub version: Version,
    pub generator: u32,
    /// Every id should be below this. Nothing here trusts it.
    pub bound: u32,
    pub schema: u32,
}

impl Header {
    pub const WORDS: usize = 5;
    pub const MAGIC_SPAN: Span = Span::new(0, 4);
    pub const VERSION_SPAN: Span = Span::new(4, 4);
    pub const GENERATOR_SPAN: Span = Span::new(8, 4);
    pub const BOUND_SPAN: Span = Span::new(12, 4);
    pub const SCHEMA_SPAN: Span = Span::new(16, 4);

    /// The generator's number in Khronos' registry.
    pub fn tool(self) -> u16 {
        (self.generator >> 16) as u16
    }

    pub fn tool_version(self) -> u16 {
        self.generator as u16
    }
}

/// A module, however damaged. Made by [`Module::parse`].
///
/// Instructions are numbered from 0 in file order, so a pass keeps what it learns in a vector of
/// [`Self::instruction_count`] items, or in an `IdMap`. Together they hold every whole word
/// after the header: words that cannot be read are a [malformed](Instruction::is_malformed)
/// instruction.
pub struct Module {
    /// The file, with its words in little-endian order, which is how strings read.
    pub(super) bytes: Bytes,
    pub(super) words: Words,
    pub(super) header: Header,
    /// Each instruction's first word, then the end of the last.
    pub(super) starts: Vec<u32>,
    pub(super) marks: Vec<Marks>,
    /// 1 more than the index of each id's first definition; 0 if it has none.
    pub(super) definitions: IdMap<u32>,
    pub(super) greatest_result: Id,
    pub(super) structure: Structure,
    pub(super) diagnostics: Diagnostics,
    pub(super) has_unread_words: bool,
    pub(super) names: OnceLock<Names>,
    pub(super) declarations: OnceLock<Declarations>,
}

impl Module {
    pub fn header(&self) -> Header {
        self.header
    }

    /// Every whole word, the header included, in the machine's byte order.
    #[inline]
    pub fn words(&self) -> &[u32] {
        &self.words
    }

    /// The whole file.
    pub fn span(&self) -> Span {
        Span::of(&self.bytes)
    }

    /// The problems met while parsing.
    pub fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    /// Whether an unknown opcode, a broken word count or a cut may hide definitions. An id or an
    /// instruction that seems to be missing is then no new error.
    pub fn has_unread_words(&self) -> bool {
        self.has_unread_words
    }

    #[inline]
    pub fn instruction_count(&self) -> u32 {
        self.marks.len() as u32
    }

    /// # Panics
    /// If `index` is not below [`Self::instruction_count`].
    #[inline]
    pub fn instruction(&self, index: u32) -> Instruction<'_> {
        let at = index as usize;
        let bounds = &self.starts[at..at + 2];
        let words = &self.words[bounds[0] as usize..bounds[1] as usize];
        Instruction { module: self, words, index, marks: self.marks[at] }
    }

    #[inline]
    pub fn instructions(
        &self,
    ) -> impl DoubleEndedIterator<Item = Instruction<'_>> + ExactSizeIterator + Clone {
        self.instructions_in(0..self.instruction_count())
    }

    #[inline]
    pub fn instructions_in(
        &self,
        indices: Range<u32>,
    ) -> impl DoubleEndedIterator<Item = Instruction<'_>> + ExactSizeIterator + Clone {
        let (words, (start, end)) = (self.words(), (indices.start as usize, indices.end as usize));
        let parts = self.starts[start..=end].array_windows().zip(&self.marks[start..end]);
        parts.zip(indices).map(move |((&[start, end], &marks), index)| Instruction {
            module: self,
            words: &words[start as usize..end as usize],
            index,
            marks,
        })
    }

    /// Each instruction's opcode, for a pass that looks at few instructions more closely.
    #[inline]
    pub fn opcodes(&self) -> impl Iterator<Item = Op> {
        let (words, starts) = (self.words(), &self.starts[..self.marks.len()]);
        starts.iter().map(|&start| Op(words[start as usize] & 0xFFFF))
    }

    /// The bytes of a range of instructions.
    pub fn span_of(&self, indices: Range<u32>) -> Span {
        let offset = |index: u32| self.starts[index as usize] * 4;
        Span::between(offset(indices.start), offset(indices.end))
    }

    /// The instruction that holds the byte at `offset`.
    pub fn instruction_at(&self, offset: u32) -> Option<Instruction<'_>> {
        let index =
            self.starts.partition_point(|&start| start <= offset / 4).checked_sub(1)? as u32;
        (index < self.instruction_count()).then(|| self.instruction(index))
    }

    /// The index of the first instruction whose result is `id`.
    #[inline]
    pub fn definition_index(&self, id: Id) -> Option<u32> {
        self.definitions.get(id).checked_sub(1)
    }

    /// The first instruction whose result is `id`. It may be malformed, or come after the use.
    #[inline]
    pub fn definition(&self, id: Id) -> Option<Instruction<'_>> {
        self.definition_index(id).map(|index| self.instruction(index))
    }

    /// The result type of the definition of `id`.
    #[inline]
    pub fn type_of(&self, id: Id) -> Option<Id> {
        self.definition(id)?.result_type()
    }

    /// An empty side table for this module's ids.
    pub fn id_map<T: Copy + Default>(&self) -> IdMap<T> {
        self.definitions.sibling(self.greatest_result)
    }

    /// The name that the listing gives `id`, which prints as `%main`, `%v4float` or `%45`.
    /// The first call names every id.
    #[inline]
    pub fn name_of(&self, id: Id) -> Name<'_> {
        self.names().get(id)
    }

    #[inline]
    pub(super) fn names(&self) -> &Names {
        self.names.get_or_init(|| Names::of(self))
    }
}
