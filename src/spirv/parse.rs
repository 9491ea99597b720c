//! Cuts a file into instructions, and indexes them.

use std::sync::OnceLock;

use bytes::Bytes;

use super::encoding::{self, Fault};
use super::grammar::{Entry, ExtSet, Op, Version};
use super::instruction::{Marks, Usage};
use super::module::MAGIC;
use super::words::Words;
use super::{Header, Id, IdMap, Instruction, Module};
use crate::model::{Diagnostic, Severity, Span, codes, counted};

codes! {
    HEADER = "spirv/header": "The header is cut short, or does not start with the magic number.";
    VERSION = "spirv/unknown-version": "The header names no known version of SPIR-V.";
    SIZE = "spirv/partial-word": "The file's size is not a multiple of four bytes.";
}

/// Ids up to here index a vector even in a small file, as optimizers leave gaps.
const ALWAYS_DENSE_IDS: usize = 1 << 16;

impl Module {
    /// Reads all that can be read, and reports what breaks the binary encoding. Rules about what
    /// the instructions mean, the id bound among them, are the validator's.
    ///
    /// `file` must be within [`MAX_SHADER_SIZE`](crate::MAX_SHADER_SIZE).
    pub fn parse(file: Bytes) -> Self {
        let big_endian = file.starts_with(&MAGIC.to_be_bytes());
        let bytes = if big_endian { swap_words(&file) } else { file };
        let words = Words::of(&bytes);
        let [version, generator, bound, schema] = [1, 2, 3, 4].map(|n| *words.get(n).unwrap_or(&0));
        let usual_count = words.len() / 3;
        let mut module = Self {
            header: Header { big_endian, version: Version(version), generator, bound, schema },
            starts: Vec::with_capacity(usual_count),
            marks: Vec::with_capacity(usual_count),
            definitions: IdMap::new((bound as usize).min(ALWAYS_DENSE_IDS.max(words.len() / 2))),
            greatest_result: Id(0),
            structure: Default::default(),
            diagnostics: Default::default(),
            has_unread_words: words.len() < Header::WORDS,
            names: OnceLock::new(),
            declarations: OnceLock::new(),
            bytes,
            words,
        };
        module.check_header();
        module.read_instructions();
        module.check_size();
        module
    }

    fn check_header(&mut self) {
        let version = self.header.version;
        let diagnostic = if self.words.len() < Header::WORDS {
            let size = counted(self.bytes.len(), "byte");
            Diagnostic::error(
                HEADER,
                self.span(),
                format!("The file ends after {size}, within the 20-byte header"),
            )
        } else if self.words[0] != MAGIC {
            let message =
                format!("The magic number is `{:#010x}`; expected `{MAGIC:#010x}`", self.words[0]);
            Diagnostic::error(HEADER, Header::MAGIC_SPAN, message)
        } else if version != Version::new(version.major(), version.minor()) {
            let message = format!(
                "The version is `{:#010x}`, but its first and last bytes must be 0",
                version.0
            );
            Diagnostic::error(VERSION, Header::VERSION_SPAN, message)
        } else if !(Version::FIRST..=Version::LATEST).contains(&version) {
            let message = format!(
                "The version is `{version}`; expected `{}` to `{}`",
                Version::FIRST,
                Version::LATEST
            );
            Diagnostic::error(VERSION, Header::VERSION_SPAN, message)
        } else {
            return;
        };
        self.diagnostics.push(diagnostic.in_place("Header"));
    }

    /// The bytes after the last whole word.
    pub(super) fn partial_word(&self) -> Span {
        Span::between(self.words.len() as u32 * 4, self.span().end())
    }

    fn check_size(&mut self) {
        let rest = self.partial_word();
        let last = self.instructions().next_back();
        let cut_is_reported =
            self.words.len() < Header::WORDS || last.is_some_and(|last| !last.is_whole());
        if !rest.is_empty() && !cut_is_reported {
            let message =
                format!("The file ends {} into a four-byte word", counted(rest.length, "byte"));
            self.diagnostics.push(Diagnostic::error(SIZE, rest, message));
        }
    }

    fn read_instructions(&mut self) {
        let shared = self.words.clone();
        let all: &[u32] = &shared;
        let mut start = Header::WORDS.min(all.len());
        self.starts.push(start as u32);
        while let Some(&first) = all.get(start) {
            let (opcode, count) = (Op(first & 0xFFFF), (first >> 16) as usize);
            let whole = count != 0 && count <= all.len() - start;
            let end = if whole { start + count } else { next_foothold(all, start) };
            let (index, words) = (self.instruction_count(), &all[start..end]);
            self.starts.push(end as u32);
            let entry = opcode.entry();
            if !whole || entry.and_then(|entry| self.add_usual(index, entry, words)).is_none() {
                self.add_checked(index, opcode, entry, words);
            }
            self.structure.add(index, opcode);
            start = end;
        }
        self.structure.finish(self.instruction_count());
    }

    /// The quick way, for a faultless instruction of one of the usual forms.
    #[inline]
    fn add_usual(&mut self, index: u32, entry: &Entry, words: &[u32]) -> Option<()> {
        let result_word = entry.shape.result_word();
        let mut marks = Marks::with_result_at(result_word);
        let ids_end;
        (ids_end, marks.usage) = match entry.shape.leading_ids(words.len() - 1) {
            Some(ids) => (1 + ids, Usage::plain(1 + ids, result_word, 0)),
            None => {
                marks = self.marks_for(entry, words);
                encoding::usual_form(Instruction { module: self, words, index, marks }, entry)?
            }
        };
        let ids = words.get(1..ids_end)?;
        let result = ids.get(result_word.wrapping_sub(1));
        let is_redefined = |&id: &u32| self.definition_index(Id(id)).is_some();
        if !ids.iter().all(|&id| id != 0) || result.is_some_and(is_redefined) {
            return None;
        }
        debug_assert!(encoding::check(Instruction { module: self, words, index, marks }).is_ok());
        result.inspect(|&&id| self.define(Id(id), index));
        self.marks.push(marks);
        Some(())
    }

    #[inline(never)]
    fn add_checked(&mut self, index: u32, opcode: Op, entry: Option<&Entry>, words: &[u32]) {
        let mut marks = entry.map_or(Marks::default(), |entry| self.marks_for(entry, words));
        let instruction = Instruction { module: self, words, index, marks };
        if opcode == Op::ExtInstImport {
            marks = marks.with_set(ExtSet::from_import(instruction.string_bytes(2)));
        }
        let (result, checked) = (instruction.result(), encoding::check(instruction));
        marks.usage = checked.as_ref().copied().unwrap_or_default();
        self.has_unread_words |= !instruction.is_whole() || entry.is_none();
        self.marks.push(marks);
        if let Err(fault) = checked {
            self.report(index, fault);
        }
        if let Some(id) = result.filter(|id| id.0 != 0) {
            self.define(id, index);
        }
    }

    #[inline]
    fn marks_for(&self, entry: &Entry, words: &[u32]) -> Marks {
        let marks = Marks::with_result_at(
            Some(entry.shape.result_word()).filter(|&n| n < words.len()).unwrap_or(0),
        );
        match words.get(3) {
            Some(&set) if Op(entry.value).is_extended() => {
                let import =
                    self.definition(Id(set)).filter(|set| set.opcode() == Op::ExtInstImport);
                marks.with_set(import.and_then(Instruction::ext_set))
            }
            _ => marks,
        }
    }

    /// An id's first definition is the one that counts.
    #[inline]
    fn define(&mut self, id: Id, index: u32) {
        self.greatest_result = self.greatest_result.max(id);
        let definition = self.definitions.get_mut(id);
        if *definition == 0 {
            *definition = index + 1;
        }
    }

    #[cold]
    fn report(&mut self, index: u32, fault: Fault) {
        self.marks[index as usize] = self.marks[index as usize].malformed();
        if !matches!(fault, Fault::Inherited) {
            let mut diagnostics = std::mem::take(&mut self.diagnostics);
            diagnostics.push_with(Severity::Error, || fault.describe(self.instruction(index)));
            self.diagnostics = diagnostics;
        }
    }
}

fn swap_words(file: &[u8]) -> Bytes {
    let mut swapped = file.to_vec();
    swapped.as_chunks_mut::<4>().0.iter_mut().for_each(|word| word.reverse());
    swapped.into()
}

/// After a word count that cannot be right: the next word that starts a few instructions in a row,
/// or the end.
#[cold]
fn next_foothold(words: &[u32], broken: usize) -> usize {
    const IN_A_ROW: usize = 4;
    let step = |start: usize| {
        let Some(&first) = words.get(start) else { return Some(start) };
        let (entry, count) = (Op(first & 0xFFFF).entry()?, (first >> 16) as usize);
        let plausible = entry.value != Op::Nop.0 && count > entry.shape.required();
        (plausible && count <= words.len() - start).then_some(start + count)
    };
    let holds = |&start: &usize| (0..IN_A_ROW).try_fold(start, |start, _| step(start)).is_some();
    (broken + 1..words.len()).find(holds).unwrap_or(words.len())
}
