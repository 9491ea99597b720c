//! Reads words, numbers and punctuation from assembly text.

use crate::model::{Diagnostic, Span, suggestion};
use crate::sm4::controls::Control;
use crate::sm4::numbers::NOT_FINITE;

pub type Parsed<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    pub at: usize,
}

pub fn is_word(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|it| !wanted(it)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }

    /// Moves past spaces and a comment, but not past the end of the line. Gives the place.
    pub fn start(&mut self) -> usize {
        self.take_while(|it| matches!(it, ' ' | '\t' | '\r' | '\0'));
        if self.rest().starts_with("//") || self.rest().starts_with("#line") {
            self.skip_line();
        }
        self.at
    }

    pub fn skip_line(&mut self) {
        self.take_while(|it| it != '\n');
    }

    /// Moves past empty lines. Tells whether any text is left.
    pub fn next_line(&mut self) -> bool {
        while self.eat("\n") {}
        !self.rest().is_empty()
    }

    pub fn is_at_line_end(&mut self) -> bool {
        self.start();
        self.rest().is_empty() || self.rest().starts_with('\n')
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        self.start();
        self.eat_joined(expected)
    }

    /// Without spaces before it.
    pub fn eat_joined(&mut self, expected: &str) -> bool {
        let is_there = self.rest().starts_with(expected);
        self.at += if is_there { expected.len() } else { 0 };
        is_there
    }

    pub fn expect(&mut self, expected: &str) -> Parsed<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.expected(&format!("`{expected}`"))) }
    }

    pub fn since(&self, start: usize) -> Span {
        Span::between(start as u32, self.at as u32)
    }

    /// An error in the text from `start` to here.
    pub fn error(&self, start: usize, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error(super::SYNTAX, self.since(start), message).into()
    }

    /// The next word or character, cut to a length that a message can hold.
    fn found(&mut self) -> &'a str {
        let (rest, word) = (self.rest(), self.take_while(is_word).len());
        self.at += if word == 0 { rest.ceil_char_boundary(1) } else { 0 };
        &rest[..rest.ceil_char_boundary(word.clamp(1, 40))]
    }

    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        self.unknown(what, &[])
    }

    /// Like [`Self::expected`], and suggests one of `names`.
    pub fn unknown(&self, what: &str, names: &[&str]) -> Box<Diagnostic> {
        let mut probe = *self;
        if probe.is_at_line_end() {
            return self.error(self.at, format!("Expected {what}, but the line ends"));
        }
        let (start, found) = (probe.at, probe.found());
        let advice = suggestion(found, names.iter().copied());
        probe.error(start, format!("Expected {what}, but found `{found}`{advice}"))
    }

    /// Decimal or hexadecimal, up to `largest`.
    pub fn number(&mut self, largest: u64) -> Parsed<u64> {
        let (start, before) = (self.start(), *self);
        let number =
            unsigned(self.take_while(is_word)).ok_or_else(|| before.expected("a number"))?;
        let too_large =
            || self.error(start, format!("`{number}` is too large: the most is {largest}"));
        (number <= largest).then_some(number).ok_or_else(too_large)
    }

    pub fn dword(&mut self) -> Parsed<u32> {
        self.number(u32::MAX.into()).map(|number| number as u32)
    }

    /// The value of the longest of `names` that stands here as whole words.
    pub fn name(&mut self, names: &[&str]) -> Option<u32> {
        self.start();
        let stands = |name: &str| {
            !name.is_empty()
                && self.rest().strip_prefix(name).is_some_and(|it| !it.starts_with(is_word))
        };
        let found = (0..).zip(names).filter(|(_, name)| stands(name));
        let (value, name) = found.max_by_key(|(_, name)| name.len())?;
        self.at += name.len();
        Some(value)
    }

    /// One of the control's names or a number, at its place in a token.
    pub fn control(&mut self, control: &Control) -> Parsed<u32> {
        // Numbers that are names already, such as signed offsets, stand for nothing else.
        let is_open = control.names.len() < 1 << control.width;
        let value = match self.name(control.names) {
            Some(value) => value,
            None if is_open && self.rest().starts_with(|it: char| it.is_ascii_digit()) => {
                self.number((1 << control.width) - 1)? as u32
            }
            None => {
                let what = format!("a value for the {}", control.label.to_lowercase());
                return Err(self.unknown(&what, control.names));
            }
        };
        Ok(value << control.shift)
    }

    /// Such as `(1,2,0)`.
    pub fn tuple(&mut self, controls: &[Control]) -> Parsed<u32> {
        let mut token = 0;
        for (position, control) in controls.iter().enumerate() {
            self.expect(if position == 0 { "(" } else { "," })?;
            token |= self.control(control)?;
        }
        self.expect(")").map(|()| token)
    }

    fn literal_text(&mut self) -> &'a str {
        self.take_while(|it| is_word(it) || matches!(it, '.' | '+' | '-' | '#'))
    }

    /// The bits of a literal for a source with this letter of the syntax.
    pub fn literal(&mut self, letter: u8) -> Parsed<u32> {
        let (start, before) = (self.start(), *self);
        let text = self.literal_text();
        if let Some(bits) = not_finite(text) {
            return Ok(bits);
        }
        let digits = text.strip_prefix('-').unwrap_or(text);
        let bits = match unsigned(digits) {
            Some(number) if letter != b'f' || digits.starts_with("0x") => match digits == text {
                true => u32::try_from(number).ok(),
                false => (number <= 1 << 31).then(|| (number as u32).wrapping_neg()),
            },
            _ => {
                let float: f32 = text.parse().map_err(|_| before.expected("a number"))?;
                let is_too_long = letter != b'f' && digits.bytes().all(|it| it.is_ascii_digit());
                (!is_too_long && (!float.is_infinite() || digits == "inf")).then(|| float.to_bits())
            }
        };
        bits.ok_or_else(|| self.error(start, "The number does not fit in 32 bits"))
    }

    pub fn double(&mut self) -> Parsed<u64> {
        self.start();
        let (before, text) = (*self, self.literal_text());
        let text = text.strip_suffix('l').unwrap_or(text);
        if let Some(bits) = not_finite(text) {
            return Ok(f64::from(f32::from_bits(bits)).to_bits());
        }
        let fits = |value: &f64| !value.is_infinite() || text.ends_with("inf");
        match text.starts_with("0x") {
            true => unsigned(text),
            false => text.parse().ok().filter(fits).map(f64::to_bits),
        }
        .ok_or_else(|| before.expected("a 64-bit number"))
    }

    /// The text between quotes, with its escapes undone.
    pub fn string(&mut self) -> Parsed<String> {
        let (start, mut text) = (self.start(), String::new());
        self.expect("\"")?;
        loop {
            text += self.take_while(|it| !matches!(it, '"' | '\\' | '\n'));
            if self.eat_joined("\"") {
                // FXC does not escape a quote, so one that nothing sensible follows is text.
                if { *self }.is_at_line_end() || { *self }.eat(",") {
                    return Ok(text);
                }
                text.push('"');
                continue;
            }
            if !self.eat_joined("\\") {
                return Err(self.error(start, "The string has no closing quote"));
            }
            let escapes = [("n", '\n'), ("r", '\r'), ("t", '\t'), ("\"", '"'), ("\\", '\\')];
            let escape = escapes.into_iter().find(|(letter, _)| self.eat_joined(letter));
            text.push(escape.map_or('\\', |(_, character)| character));
        }
    }
}

fn not_finite(text: &str) -> Option<u32> {
    NOT_FINITE.into_iter().find(|(name, _)| *name == text).map(|(_, bits)| bits)
}

fn unsigned(text: &str) -> Option<u64> {
    match text.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}
