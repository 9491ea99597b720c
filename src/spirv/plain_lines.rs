//! A shortcut for listings without links. Most instructions are a few ids and then integers, so
//! their lines need no walk through the grammar, and fit a buffer that takes copies of fixed size.
//! The text is the same as by the general way.

use std::ops::Range;

use super::grammar::Entry;
use super::listing::{INDENT, padding_before};
use super::names::{self, Names};
use super::{Id, Instruction};
use crate::model::Printer;

const MOST_WORDS: usize = 16;
/// Enough for each word to be the longest name, with its suffix and punctuation.
const LONGEST_LINE: usize = MOST_WORDS * (names::LONGEST + 32);
const CAPACITY: usize = 2 * LONGEST_LINE;

/// Some ASCII text, and whatever follows it in memory.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    onward: &'a [u8],
    length: usize,
}

impl<'a> Piece<'a> {
    #[inline]
    pub fn new(pool: &'a str, place: Range<usize>) -> Self {
        Self { onward: &pool.as_bytes()[place.start..], length: place.end - place.start }
    }

    #[inline]
    fn name_of(entry: &Entry) -> Self {
        let (pool, place) = entry.name_in_pool();
        Self::new(pool, place)
    }
}

/// Whole lines that the printer has not been given yet.
pub(super) struct PlainLines<'a> {
    names: &'a Names,
    buffer: [u8; CAPACITY],
    length: usize,
}

impl<'a> PlainLines<'a> {
    pub fn new(names: &'a Names) -> Self {
        Self { names, buffer: [0; CAPACITY], length: 0 }
    }

    /// Adds the instruction's line, if it is that simple and there is room.
    #[inline]
    pub fn add(&mut self, instruction: Instruction) -> bool {
        let fits = instruction.words.len() <= MOST_WORDS && self.length <= CAPACITY - LONGEST_LINE;
        if !fits || instruction.is_malformed() {
            return false;
        }
        let mut line = Cursor { buffer: &mut self.buffer, at: self.length };
        let written = line.instruction(instruction, self.names).is_some();
        if written {
            self.length = line.at;
        }
        written
    }

    pub fn flush(&mut self, printer: &mut Printer) {
        let lines = &self.buffer[..std::mem::take(&mut self.length)];
        printer.push(str::from_utf8(lines).expect("names and mnemonics are ASCII"));
    }
}

struct Cursor<'a> {
    buffer: &'a mut [u8; CAPACITY],
    at: usize,
}

impl Cursor<'_> {
    #[inline(always)]
    fn instruction(&mut self, instruction: Instruction, names: &Names) -> Option<()> {
        let (entry, id_words) = (instruction.opcode().entry()?, instruction.plain_id_words()?);
        let indent = INDENT.as_bytes();
        match instruction.result() {
            Some(id) => {
                let length = names.get(id).length();
                self.put(indent, padding_before(length));
                self.put(b"%", 1);
                self.name(id, names);
                self.put(b" = ", 3);
            }
            None => self.put(indent, indent.len()),
        }
        self.piece(Piece::name_of(entry));
        let (words, result_word) = (instruction.words, instruction.result_word().unwrap_or(0));
        if let Some(result_type) = instruction.result_type() {
            self.id(result_type, names);
        }
        let mut ids = words.get(result_word + 1..id_words)?;
        if instruction.opcode().is_extended() {
            instruction.ext_set().filter(|set| set.has_mnemonics())?;
            self.id(instruction.id(3), names);
            self.put(b" ", 1);
            self.piece(Piece::name_of(instruction.ext_entry()?));
            ids = ids.get(2..)?;
        }
        for &word in ids {
            self.id(Id(word), names);
        }
        for &word in &words[id_words..] {
            self.put(b" ", 1);
            self.number(word);
        }
        self.put(b"\n", 1);
        Some(())
    }

    /// Copies all of `bytes`, whose length the compiler knows, and keeps the first `kept`.
    #[inline(always)]
    fn put(&mut self, bytes: &[u8], kept: usize) {
        self.buffer[self.at..self.at + bytes.len()].copy_from_slice(bytes);
        self.at += kept;
    }

    #[inline(always)]
    fn piece(&mut self, piece: Piece) {
        match piece.onward.first_chunk::<32>() {
            Some(ample) if piece.length <= ample.len() => self.put(ample, piece.length),
            _ => self.at = put_exactly(self.buffer, self.at, &piece.onward[..piece.length]),
        }
    }

    #[inline(always)]
    fn id(&mut self, id: Id, names: &Names) {
        self.put(b" %", 2);
        self.name(id, names);
    }

    #[inline(always)]
    fn name(&mut self, id: Id, names: &Names) {
        match names.piece(id) {
            Some(name) => self.piece(name),
            None => self.number(id.0),
        }
    }

    #[inline(always)]
    fn number(&mut self, number: u32) {
        let (thousands, units) = (number as usize / 1000, number as usize % 1000);
        let (padded, trimmed) = &TRIPLES[units];
        match TRIPLES.get(thousands) {
            _ if thousands == 0 => self.put(trimmed, trimmed[3].into()),
            Some((_, leading)) => {
                self.put(leading, leading[3].into());
                self.put(padded, padded.len());
            }
            None => self.at = put_millions(self.buffer, self.at, number),
        }
    }
}

#[inline(never)]
fn put_millions(buffer: &mut [u8], at: usize, number: u32) -> usize {
    put_exactly(buffer, at, itoa::Buffer::new().format(number).as_bytes())
}

#[inline(never)]
fn put_exactly(buffer: &mut [u8], at: usize, bytes: &[u8]) -> usize {
    buffer[at..at + bytes.len()].copy_from_slice(bytes);
    at + bytes.len()
}

/// For each number below 1,000: its digits with leading zeros, and then without them and with
/// their count in the last byte.
static TRIPLES: [([u8; 3], [u8; 4]); 1000] = {
    let (mut triples, mut n) = ([([0; 3], [0; 4]); 1000], 0);
    while n < triples.len() {
        let [a, b, c] = [b'0' + (n / 100) as u8, b'0' + (n / 10 % 10) as u8, b'0' + (n % 10) as u8];
        let trimmed = match n {
            ..10 => [c, 0, 0, 1],
            10..100 => [b, c, 0, 2],
            _ => [a, b, c, 3],
        };
        triples[n] = ([a, b, c], trimmed);
        n += 1;
    }
    triples
};
