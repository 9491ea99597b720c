//! Assembles an instruction by its row of the opcode table.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::{Assembler, scanner, values};
use crate::model::{Order, Scanned, Scanner, Span, is_word};
use crate::sm4::controls::*;
use crate::sm4::instruction::{Instruction, has_words, is_operand};
use crate::sm4::opcodes::{DCL_RESOURCE, Opcode};
use crate::sm4::operand::REGISTERS;
use crate::sm4::print::{RAW_WORDS, numbered_register};
use crate::sm4::words::EXTENDED;

/// Every opcode's name with every choice of its suffixes, and the token for it.
static SPELLINGS: LazyLock<HashMap<String, (u32, &Opcode)>> = LazyLock::new(|| {
    let mut all = HashMap::new();
    for (number, opcode) in Opcode::all() {
        let mut spellings = vec![(opcode.name.to_owned(), number)];
        for suffix in opcode.suffixes {
            let choices = |(text, token): (String, u32)| {
                let choice = move |(value, name): (u32, &&str)| {
                    (text.clone() + *name, token | value << suffix.shift)
                };
                (0..).zip(suffix.names).map(choice)
            };
            spellings = spellings.into_iter().flat_map(choices).collect();
        }
        all.extend(spellings.into_iter().map(|(text, token)| (text, (token, opcode))));
    }
    all
});

impl Assembler<'_> {
    pub(super) fn instruction(&mut self) -> Scanned<()> {
        let (start, first) = (self.text.start(), self.words.len());
        self.words.push((0, Span::default()));
        let (mut token, opcode) = self.mnemonic()?;
        let span = self.text.since(start);
        let (mut ends, mut fields) = ([self.words.len(); 3], 0);
        for (at, letter) in opcode.syntax.bytes().enumerate() {
            match (letter, opcode.keyword) {
                (b'K', Some(keyword)) => token |= values::control(&mut self.text, keyword)?,
                (b'G', Some(flags)) => token |= self.flags(flags)?,
                _ if has_words(letter, self.version) => {
                    self.field(letter)?;
                    fields += 1;
                    ends[fields.min(3)..].fill(self.words.len());
                }
                (b' ' | b'Z' | b'S', _) => {}
                _ => self.text.expect(&opcode.syntax[at..=at])?,
            }
        }
        if opcode.is_swapped {
            self.words[ends[0]..ends[2]].rotate_left(ends[1] - ends[0]);
        }
        if self.text.eat(RAW_WORDS) {
            self.raw_words()?;
        }
        let length = self.words.len() - first;
        if length > Instruction::LONGEST {
            let message = format!("The instruction takes {length} dwords, but the most is 127");
            return Err(self.text.error_since(start, message));
        }
        self.words[first] = (token | (length as u32) << LENGTH.shift, span);
        Ok(())
    }

    /// Gives the opcode token without its length, and writes the tokens that extend it.
    fn mnemonic(&mut self) -> Scanned<(u32, &'static Opcode)> {
        let (before, word) = (self.text, self.text.take_while(is_word));
        let without = |name: &str, mark| match name.split_once(mark) {
            Some((stem, rest)) if stem != "dcl" => ([stem, rest].concat(), true),
            _ => (name.to_owned(), false),
        };
        let (name, has_dimension) = without(word, "_indexable");
        let (name, has_offsets) = without(&name, "_aoffimmi");
        let with_result = || {
            let (stem, result) = name.split_at(name.rfind('_')?);
            let &(token, opcode) = SPELLINGS.get(stem)?;
            let value = values::one_of(&mut scanner(result), opcode.result?.names)?;
            Some((token | value << opcode.result?.shift, opcode))
        };
        let Some((mut token, opcode)) = SPELLINGS.get(&name).copied().or_else(with_result) else {
            // Suggestions cost more than a flood of unlisted errors is worth.
            let known = SPELLINGS.keys().map(String::as_str).filter(|_| self.suggests);
            let mut names: Vec<_> = known.collect();
            names.order();
            return Err(before.unknown("an instruction", &names));
        };
        if OPCODE.of(token) == DCL_RESOURCE && is_multisampled(token) {
            token |= values::tuple(&mut self.text, &[SAMPLES])?;
        }
        if !opcode.is_declaration && self.text.eat("[precise") {
            let is_partial = self.text.ahead().starts_with('(');
            token |= if is_partial {
                values::tuple(&mut self.text, &[PRECISE])?
            } else {
                15 << PRECISE.shift
            };
            self.text.expect("]")?;
        }
        let first = self.words.len();
        if has_offsets {
            self.word(|text| Ok(OFFSETS_EXTENSION | values::tuple(text, &OFFSETS)?))?;
        }
        if has_dimension {
            self.word(dimension)?;
        }
        if !opcode.is_declaration && self.text.ahead().starts_with('(') {
            self.word(|text| Ok(TYPE_EXTENSION | values::tuple(text, &USED_TYPES)?))?;
        }
        if let Some((_, earlier)) = self.words[first..].split_last_mut() {
            token |= EXTENDED;
            earlier.iter_mut().for_each(|(word, _)| *word |= EXTENDED);
        }
        if let Some(result) = opcode.result.filter(|_| self.text.ahead().starts_with('_')) {
            token |= values::control(&mut self.text, result)?;
        }
        Ok((token, opcode))
    }

    fn flags(&mut self, flags: &Control) -> Scanned<u32> {
        let mut token = 0;
        while !self.text.eat("none") && !self.text.is_at_line_end() {
            if token != 0 {
                self.text.expect("|")?;
            }
            token |= match values::one_of(&mut self.text, flags.names) {
                Some(bit) => 1 << bit << flags.shift,
                None => values::control(&mut self.text, flags)?,
            };
        }
        Ok(token)
    }

    fn field(&mut self, letter: u8) -> Scanned<()> {
        match letter {
            _ if is_operand(letter) => self.operand(letter, 0),
            b'n' => self.word(values::dword),
            b'v' => self.word(|text| values::control(text, &SYSTEM_VALUE)),
            b'T' => self.word(|text| values::tuple(text, &DECLARED_TYPES)),
            b'Z' => self.word(|text| bracketed(text, u32::MAX)),
            b'S' => {
                [",", "space", "="].into_iter().try_for_each(|it| self.text.expect(it))?;
                self.word(values::dword)
            }
            b'F' => {
                self.text.expect("l(")?;
                self.word(|text| values::literal(text, b'f'))?;
                self.text.expect(")")
            }
            b'L' => self.counted_list(0, b'B'),
            b'I' => {
                let array_length = bracketed(&mut self.text, 0xFFFF)?;
                self.word(|text| bracketed(text, u32::MAX))?;
                self.text.expect("=")?;
                self.counted_list(array_length << 16, b'A')
            }
            _ => self.word(|text| {
                text.expect(
                    numbered_register(letter).map_or("", |it| REGISTERS[it as usize].name),
                )?;
                values::dword(text)
            }),
        }
    }

    /// A word with `high_bits` and a count, and then the items.
    fn counted_list(&mut self, high_bits: u32, letter: u8) -> Scanned<()> {
        let (start, first) = (self.text.start(), self.words.len());
        let count = self.list("{", "}", |it| it.field(letter))?;
        self.words.insert(first, (high_bits | count, self.text.since(start)));
        Ok(())
    }
}

fn bracketed(text: &mut Scanner, largest: u32) -> Scanned<u32> {
    text.expect("[")?;
    let number = text.unsigned(largest)?.value;
    text.expect("]").map(|()| number)
}

fn dimension(text: &mut Scanner) -> Scanned<u32> {
    text.expect("(")?;
    let mut token = DIMENSION_EXTENSION | values::control(text, &USED_DIMENSION)?;
    if text.eat(",") {
        text.expect("stride=")?;
        token |= values::control(text, &STRIDE)?;
    }
    text.expect(")").map(|()| token)
}
