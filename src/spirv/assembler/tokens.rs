//! Cuts assembly text into words.

use crate::model::Span;

#[derive(Clone, Copy, Debug, Default)]
pub struct Token<'a> {
    /// Empty at the end of the text.
    pub text: &'a str,
    pub offset: u32,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn span(self) -> Span {
        Span::new(self.offset, self.text.len() as u32)
    }

    #[inline]
    pub fn is_opcode(self) -> bool {
        matches!(self.text.as_bytes(), [b'O', b'p', b'A'..=b'Z', ..])
    }
}

/// Shows a token in a message, cut short.
impl std::fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let shown = self.text.lines().next().unwrap_or_default();
        let shown = &shown[..shown.floor_char_boundary(60)];
        write!(f, "`{shown}{}`", if shown.len() < self.text.len() { "…" } else { "" })
    }
}

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a str,
    position: usize,
}

/// The bytes at which a word may end.
static STOPS: [bool; 256] = {
    let (mut stops, mut index) = ([false; 256], 0);
    let bytes = b" \t\r\n;,()\"\\\0";
    while index < bytes.len() {
        stops[bytes[index] as usize] = true;
        index += 1;
    }
    stops
};

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, position: 0 }
    }

    /// The next word or comment.
    #[inline]
    fn next_piece(&mut self) -> Token<'a> {
        let bytes = self.text.as_bytes();
        let (mut start, mut starts_line) = (self.position, self.position == 0);
        while let Some(&space @ (b' ' | b'\t' | b'\r' | b'\n')) = bytes.get(start) {
            starts_line |= space == b'\n';
            start += 1;
        }
        self.position = match bytes.get(start) {
            // Text from a C string may bring its closing zero.
            None | Some(0) => start,
            Some(b';') => memchr::memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |n| start + n),
            Some(b',' | b'(' | b')') => start + 1,
            Some(_) => word_end(bytes, start),
        };
        Token { text: &self.text[start..self.position], offset: start as u32, starts_line }
    }

    #[inline]
    fn next_word(&mut self) -> Token<'a> {
        loop {
            let piece = self.next_piece();
            if !piece.text.starts_with(';') {
                return piece;
            }
        }
    }

    /// Every word and comment.
    pub fn pieces(mut self) -> impl Iterator<Item = Token<'a>> {
        std::iter::from_fn(move || Some(self.next_piece()).filter(|piece| !piece.text.is_empty()))
    }
}

#[inline]
fn word_end(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            Some(&byte) if !STOPS[usize::from(byte)] => at += 1,
            Some(b'\\') => at += 2,
            Some(b'"') => at = string_end(bytes, at + 1).unwrap_or(bytes.len()),
            _ => return at.min(bytes.len()),
        }
    }
}

/// Just past the quote that closes a string whose contents start at `at`.
pub fn string_end(bytes: &[u8], mut at: usize) -> Option<usize> {
    loop {
        at += memchr::memchr2(b'"', b'\\', bytes.get(at..)?)?;
        if bytes[at] == b'"' {
            return Some(at + 1);
        }
        at += 2;
    }
}

/// Words, with the two words of lookahead that tell an operand from `%result =`.
pub struct Tokens<'a> {
    lexer: Lexer<'a>,
    pub next: Token<'a>,
    pub second: Token<'a>,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut lexer = Lexer::new(text);
        Self { next: lexer.next_word(), second: lexer.next_word(), lexer }
    }

    /// A word that has been taken.
    pub fn at(&self, span: Span) -> Token<'a> {
        Token { text: &self.lexer.text[span.range()], offset: span.offset, starts_line: false }
    }

    #[inline]
    pub fn take(&mut self) -> Token<'a> {
        let second = std::mem::replace(&mut self.second, self.lexer.next_word());
        std::mem::replace(&mut self.next, second)
    }
}
