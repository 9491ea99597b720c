//! A cursor over assembly text with C's comments, whose errors stand at their place in the text.

use super::{Code, Diagnostic, Span, Spanned, suggestion};

pub type Scanned<T> = Result<T, Box<Diagnostic>>;

#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    text: &'a str,
    position: usize,
    /// Where the last `*/` is. A comment that opens later is never closed, and needs no search.
    last_close: Option<usize>,
    /// Of its errors.
    code: Code,
    /// Whether a line end counts as spacing.
    pub crosses_lines: bool,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, code: Code) -> Self {
        // Searching forward is many times faster.
        let last_close = memchr::memmem::find_iter(text.as_bytes(), b"*/").last();
        Self { text, position: 0, last_close, code, crosses_lines: false }
    }

    pub fn position(&self) -> u32 {
        self.position as u32
    }

    /// The text from here on, with any spacing.
    pub fn ahead(&self) -> &'a str {
        &self.text[self.position..]
    }

    /// Skips spacing and comments, and gives the text after them.
    pub fn rest(&mut self) -> &'a str {
        loop {
            let is_blank = |c: char| match c {
                '\n' => self.crosses_lines,
                _ => c.is_whitespace() || c == '\0',
            };
            let rest = self.ahead().trim_start_matches(is_blank);
            let start = self.text.len() - rest.len();
            let comment = match rest.as_bytes() {
                [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
                // One that is never closed stays, and is reported as a stray character.
                [b'/', b'*', ..] if self.last_close > Some(start + 1) => {
                    rest[2..].find("*/").map_or(0, |end| end + 4)
                }
                _ => 0,
            };
            self.position = start + comment;
            if comment == 0 {
                return rest;
            }
        }
    }

    /// Where the next token starts.
    pub fn start(&mut self) -> u32 {
        self.rest();
        self.position as u32
    }

    pub fn since(&self, start: u32) -> Span {
        let taken = self.text.get(start as usize..self.position).unwrap_or_default();
        Span::new(start, taken.trim_end().len() as u32)
    }

    /// Moves to a character boundary.
    pub fn seek(&mut self, position: usize) {
        self.position = position;
    }

    pub fn is_at_line_end(&mut self) -> bool {
        matches!(self.rest().as_bytes(), [] | [b'\n', ..])
    }

    /// Moves to the end of the line.
    pub fn skip_line(&mut self) {
        self.take_while(|c| c != '\n');
    }

    /// Moves past the next line end, and says whether any text follows.
    pub fn next_line(&mut self) -> bool {
        self.skip_line();
        self.eat_joined("\n");
        self.position < self.text.len()
    }

    pub fn eat(&mut self, symbol: &str) -> bool {
        self.rest();
        self.eat_joined(symbol)
    }

    /// Without spacing before it.
    pub fn eat_joined(&mut self, symbol: &str) -> bool {
        let found = self.ahead().starts_with(symbol);
        self.position += if found { symbol.len() } else { 0 };
        found
    }

    pub fn expect(&mut self, symbol: &str) -> Scanned<()> {
        if self.eat(symbol) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    /// The longest run of such characters, which may be empty.
    pub fn run(&mut self, belongs: impl Fn(char) -> bool) -> Spanned<&'a str> {
        let (start, run) = (self.start(), self.take_while(belongs));
        Spanned::new(run, Span::new(start, run.len() as u32))
    }

    /// The same, without spacing before it.
    pub fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.ahead();
        let run = &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())];
        self.position += run.len();
        run
    }

    /// Letters, digits and underscores; empty if something else is next.
    pub fn word(&mut self) -> Spanned<&'a str> {
        self.run(is_word)
    }

    /// Takes `keyword` if it is the whole of the next word, in any case.
    pub fn eat_word(&mut self, keyword: &str) -> bool {
        let mut ahead = *self;
        let found = ahead.word().value.eq_ignore_ascii_case(keyword);
        if found {
            *self = ahead;
        }
        found
    }

    /// A word that is not empty.
    pub fn name(&mut self, what: &str) -> Scanned<Spanned<&'a str>> {
        let word = self.word();
        if word.value.is_empty() { Err(self.expected(what)) } else { Ok(word) }
    }

    /// In decimal or after `0x`, up to `most`.
    pub fn unsigned(&mut self, most: u32) -> Scanned<Spanned<u32>> {
        Ok(self.wide_unsigned(most.into())?.map(|number| number as u32))
    }

    pub fn wide_unsigned(&mut self, most: u64) -> Scanned<Spanned<u64>> {
        let word = self.name("a number")?;
        let number = parse_unsigned(word.value).filter(|&number| number <= most);
        let wanted = || self.mismatch(word, &format!("a number from 0 to {most}"));
        Ok(Spanned::new(number.ok_or_else(wanted)?, word.span))
    }

    /// The bits of a 32-bit integer, with or without a sign.
    pub fn integer(&mut self) -> Scanned<Spanned<u32>> {
        let start = self.start();
        let bits = match self.eat("-") {
            true => self.unsigned(1 << 31)?.value.wrapping_neg(),
            false => self.unsigned(u32::MAX)?.value,
        };
        Ok(Spanned::new(bits, self.since(start)))
    }

    /// The bits of a float: in C's syntax, as Microsoft prints what is not finite, or after `0x`.
    pub fn float(&mut self) -> Scanned<Spanned<u32>> {
        let word = self.run(|c| c.is_ascii_alphanumeric() || "+-.#".contains(c));
        let bits = match word.value {
            "" => return Err(self.expected("a number")),
            "1.#INF" => Some(0x7F80_0000),
            "-1.#INF" => Some(0xFF80_0000),
            "1.#QNAN" => Some(0x7FC0_0000),
            "-1.#IND" | "-1.#QNAN" => Some(0xFFC0_0000),
            bits if bits.starts_with("0x") => {
                parse_unsigned(bits).and_then(|it| it.try_into().ok())
            }
            text => {
                let number = text.strip_suffix(['f', 'F']).unwrap_or(text).parse::<f32>();
                number.ok().filter(|number| number.is_finite()).map(f32::to_bits)
            }
        };
        let bits = bits.ok_or_else(|| self.mismatch(word, "a number that fits a 32-bit float"))?;
        Ok(Spanned::new(bits, word.span))
    }

    /// A string on one line, in which a backslash keeps the next character.
    pub fn quoted(&mut self) -> Scanned<Spanned<String>> {
        let start = self.start();
        self.expect("\"")?;
        let (mut value, mut is_escaped) = (String::new(), false);
        for c in self.ahead().chars().take_while(|c| !matches!(c, '\n' | '\0')) {
            self.position += c.len_utf8();
            match c {
                '"' if !is_escaped => return Ok(Spanned::new(value, self.since(start))),
                '\\' if !is_escaped => is_escaped = true,
                _ => {
                    value.push(c);
                    is_escaped = false;
                }
            }
        }
        Err(self.error_since(start, "The string has no closing quote"))
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Box<Diagnostic> {
        Diagnostic::error(self.code, span, message).into()
    }

    /// An error in the text from `start` to here.
    pub fn error_since(&self, start: u32, message: impl Into<String>) -> Box<Diagnostic> {
        self.error(self.since(start), message)
    }

    /// Like [`Self::expected`], and suggests one of `names`.
    pub fn unknown(&self, what: &str, names: &[&str]) -> Box<Diagnostic> {
        let mut problem = self.expected(what);
        let found = { *self }.word().value;
        problem.message += &suggestion(found, names.iter().copied());
        problem
    }

    /// Says that `found` stands where `what` should.
    pub fn mismatch(&self, found: Spanned<&str>, what: &str) -> Box<Diagnostic> {
        self.error(found.span, format!("Expected {what}, but found `{:.60}`", found.value))
    }

    /// Says that the next token stands where `what` should.
    pub fn expected(&self, what: &str) -> Box<Diagnostic> {
        let mut ahead = *self;
        let (rest, word) = (ahead.rest(), ahead.word());
        match rest.chars().next() {
            None | Some('\n') => {
                let unit = if rest.is_empty() { "text" } else { "line" };
                self.error(word.span, format!("Expected {what}, but the {unit} ends"))
            }
            Some(first) => {
                let found = &rest[..word.value.len().max(first.len_utf8())];
                let span = Span::new(word.span.offset, found.len() as u32);
                self.mismatch(Spanned::new(found, span), what)
            }
        }
    }
}

pub fn is_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// In decimal, or after `0x`.
pub fn parse_unsigned(word: &str) -> Option<u64> {
    match word.strip_prefix("0x").or_else(|| word.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => word.parse().ok(),
    }
}

/// The shortest text that [`Scanner::float`] reads back as `bits`.
pub fn exact_float(bits: u32) -> String {
    match f32::from_bits(bits) {
        number if number.is_finite() => format!("{number:?}").trim_end_matches(".0").to_owned(),
        _ => format!("{bits:#010x}"),
    }
}
