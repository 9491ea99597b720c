//! Splits an instruction into the fields that its row of the opcode table names.

use super::controls::{CONSTANTS_CLASS, DATA_CLASS, LENGTH, MESSAGE_CLASS, MESSAGES, OPCODE};
use super::opcodes::{CUSTOM_DATA, Opcode};
use super::operand::Operand;
use super::version::Version;
use super::words::{EXTENDED, Words};

#[derive(Clone, Copy)]
pub struct Instruction<'a> {
    pub token: u32,
    pub words: Words<'a>,
    pub version: Version,
}

const MOST_FIELDS: usize = 8;

/// Where a field lies in its instruction.
#[derive(Clone, Copy, Default)]
struct Place {
    letter: u8,
    start: u8,
    length: u8,
}

pub struct Fields<'a> {
    words: Words<'a>,
    pub opcode: &'static Opcode,
    pub extensions: Words<'a>,
    list: [Place; MOST_FIELDS],
    count: usize,
    /// What no field accounts for.
    pub rest: Words<'a>,
}

/// A `printf` or `errorf`.
pub struct Message<'a> {
    pub name: &'static str,
    pub header: Words<'a>,
    operands: Words<'a>,
    /// The text with its padding, and without.
    pub text_words: Words<'a>,
    pub text: &'a [u8],
}

#[inline]
pub const fn is_operand(letter: u8) -> bool {
    matches!(letter, b'd' | b'f' | b'i' | b'u' | b'x' | b'o' | b'r' | b'R')
}

/// Whether this character of a row's syntax stands for words after the opcode token.
#[inline]
pub fn has_words(letter: u8, version: Version) -> bool {
    match letter {
        b'K' | b'G' => false,
        b'Z' | b'S' => version.has_ranges(),
        _ => letter.is_ascii_alphabetic(),
    }
}

impl<'a> Instruction<'a> {
    pub const LONGEST: usize = 127;

    #[inline]
    pub fn new(words: Words<'a>, version: Version) -> Self {
        Self { token: words.first(), words, version }
    }

    /// Of the instruction that `words` start with; `None` if it is too small to be one.
    #[inline]
    pub fn stated_length(words: Words) -> Option<u32> {
        match OPCODE.of(words.first()) {
            CUSTOM_DATA => Some(words.get(1).unwrap_or(2)).filter(|&length| length >= 2),
            _ => Some(LENGTH.of(words.first())).filter(|&length| length >= 1),
        }
    }

    #[inline]
    pub fn number(self) -> u32 {
        OPCODE.of(self.token)
    }

    #[inline]
    pub fn opcode(self) -> Option<&'static Opcode> {
        Opcode::of(self.number())
    }

    /// The tokens that extend its opcode, and the words after them.
    #[inline]
    pub fn extensions(self) -> Option<(Words<'a>, Words<'a>)> {
        let (start, mut last) = (self.words.skip(1), self.token);
        let mut rest = start;
        while last & EXTENDED != 0 {
            last = rest.word()?;
        }
        Some((start.before(rest), rest))
    }

    /// `None` for custom data, an unknown opcode, or fields that do not fit.
    pub fn fields(self) -> Option<Fields<'a>> {
        let opcode = self.opcode().filter(|_| self.number() != CUSTOM_DATA)?;
        let (extensions, mut rest) = self.extensions()?;
        let (mut list, mut count) = ([Place::default(); MOST_FIELDS], 0);
        for letter in opcode.syntax.bytes().filter(|&letter| has_words(letter, self.version)) {
            list[count].letter = letter;
            count += 1;
        }
        for stored in 0..count {
            let place = &mut list[stored ^ usize::from(opcode.is_swapped && stored < 2)];
            place.start = (self.words.len() - rest.len()) as u8;
            let words = match place.letter {
                letter if is_operand(letter) => Operand::take(&mut rest)?,
                b'L' => rest.take((rest.first() as usize).checked_add(1)?)?,
                b'I' => rest.take((rest.get(1)? & 0xFFFF) as usize + 2)?,
                _ => rest.take(1)?,
            };
            place.length = words.len() as u8;
        }
        Some(Fields { opcode, words: self.words, extensions, list, count, rest })
    }

    /// The words of custom data, and its class.
    #[inline]
    pub fn data(self) -> Option<(u32, Words<'a>)> {
        (self.number() == CUSTOM_DATA).then(|| (DATA_CLASS.of(self.token), self.words.skip(2)))
    }

    /// The values of an immediate constant buffer, if they make whole rows.
    #[inline]
    pub fn constants(self) -> Option<Words<'a>> {
        let (class, values) = self.data()?;
        (class == CONSTANTS_CLASS && values.len() % 4 == 0 && !values.is_empty()).then_some(values)
    }

    pub fn message(self) -> Option<Message<'a>> {
        let (_, mut rest) = self.data().filter(|(class, _)| *class == MESSAGE_CLASS)?;
        let header = rest.take(5)?;
        let (_, name) = MESSAGES.into_iter().find(|(id, _)| *id == header.first())?;
        let operands = rest.take(header.get(4)? as usize)?;
        let text = rest.bytes().get(..header.get(2)? as usize)?;
        let message = Message { name, header, operands, text_words: rest, text };
        let length: usize = message.operands().map(Words::len).sum();
        (length == operands.len()).then_some(message)
    }
}

impl<'a> Fields<'a> {
    /// Each letter of the syntax that has words, with them, in the order of the text.
    #[inline]
    pub fn list(&self) -> impl Iterator<Item = (u8, Words<'a>)> {
        self.list[..self.count].iter().map(|place| {
            let words = self.words.skip(place.start.into()).take(place.length.into());
            (place.letter, words.unwrap_or_default())
        })
    }

    pub fn find(&self, letter: u8) -> Option<Words<'a>> {
        self.list().find(|field| field.0 == letter).map(|field| field.1)
    }
}

impl<'a> Message<'a> {
    pub fn operands(&self) -> impl Iterator<Item = Words<'a>> + use<'a> {
        let mut rest = self.operands;
        std::iter::from_fn(move || {
            // A message has no limit of its own to bound the nesting of indices.
            let mut window = { rest }.take(rest.len().min(Instruction::LONGEST))?;
            rest.take(Operand::take(&mut window)?.len())
        })
    }
}
