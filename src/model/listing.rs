//! Disassembly, made on demand by window. One printer feeds the terminal and the linked view.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Bits, Selection, Span};

/// A program's lines, any range of which can be printed without those before it.
pub trait Listing: Send + Sync {
    fn line_count(&self) -> usize;

    /// The bytes that the lines stand for.
    fn span(&self) -> Span;

    /// The line that shows the byte at `offset`.
    fn line_at(&self, offset: u32) -> Option<usize>;

    /// For code whose lines share bytes: the line that shows a bit, counted from the file's first.
    fn line_at_bit(&self, bit: u64) -> Option<usize> {
        self.line_at((bit / 8) as u32)
    }

    /// Prints those of `lines` that exist, calling [`Printer::end_line`] once for each.
    fn print(&self, lines: Range<usize>, printer: &mut Printer);

    /// All the lines at once.
    fn to_text(&self) -> String {
        let mut printer = Printer::plain();
        self.print(0..self.line_count(), &mut printer);
        printer.text
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Role {
    Opcode,
    /// An id or a register.
    Id,
    Number,
    String,
    /// An enumerant, a type or a modifier.
    Keyword,
    Comment,
}

impl Role {
    /// Its name in style sheets.
    pub fn class(self) -> &'static str {
        match self {
            Self::Opcode => "opcode",
            Self::Id => "id",
            Self::Number => "number",
            Self::String => "string",
            Self::Keyword => "keyword",
            Self::Comment => "comment",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    /// Where it stands in the printed text.
    pub text: Range<usize>,
    pub role: Role,
    /// The bytes that it stands for; empty if none.
    pub span: Span,
    /// Where the thing that it names is defined.
    pub link: Option<Selection>,
    /// What the reference syntax leaves out, such as a variable's name or an exact value.
    pub hint: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Where it stands in the printed text, without its line end. It holds line ends of its own
    /// only inside a string.
    pub text: Range<usize>,
    pub span: Span,
    pub bits: Option<Bits>,
    pub tokens: Vec<Token>,
}

/// Collects a listing's text and, when linked, each token's role and bytes.
///
/// The text is the shader's own: pass it through [`printable_lines`](super::printable_lines)
/// before a terminal sees it.
#[derive(Default)]
pub struct Printer {
    text: String,
    linked: bool,
    hinted: bool,
    lines: Vec<Line>,
    /// Of the unfinished line, and how many the others have.
    tokens: Vec<Token>,
    earlier_tokens: usize,
}

impl Printer {
    pub fn plain() -> Self {
        Self::default()
    }

    pub fn linked() -> Self {
        Self { hinted: true, ..Self::without_hints() }
    }

    /// Linked, but spared the work of explaining tokens.
    pub fn without_hints() -> Self {
        Self { linked: true, ..Self::default() }
    }

    /// If not, only the text counts, and [`Self::push`] may be given whole lines.
    pub fn is_linked(&self) -> bool {
        self.linked
    }

    /// Spacing or punctuation.
    #[inline]
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    #[inline]
    pub fn word(&mut self, role: Role, span: Span, word: &str) {
        self.token(role, span, |text| text.push_str(word));
    }

    /// A token whose text `write` appends.
    #[inline(always)]
    pub fn token(&mut self, role: Role, span: Span, write: impl FnOnce(&mut String)) {
        let start = self.text.len();
        write(&mut self.text);
        if self.linked {
            self.note_token(start, role, span);
        }
    }

    #[inline(never)]
    fn note_token(&mut self, start: usize, role: Role, span: Span) {
        if self.has_enough_tokens() {
            return;
        }
        self.tokens.push(Token {
            text: start..self.text.len(),
            role,
            span,
            link: None,
            hint: None,
        });
    }

    /// A token takes far more memory than its text, so the rest of a huge line is only text.
    fn has_enough_tokens(&self) -> bool {
        self.tokens.len() >= if self.earlier_tokens < 1 << 20 { 1 << 17 } else { 256 }
    }

    #[inline]
    fn last_token(&mut self) -> Option<&mut Token> {
        if self.tokens.is_empty() || self.has_enough_tokens() {
            None
        } else {
            self.tokens.last_mut()
        }
    }

    /// Links the last token to its definition. `find` runs only when linked.
    #[inline]
    pub fn link<T: Into<Selection>>(&mut self, find: impl FnOnce() -> Option<T>) {
        if let Some(token) = self.last_token() {
            token.link = find().map(Into::into);
        }
    }

    /// Explains the last token. `explain` runs only when linked.
    #[inline]
    pub fn hint(&mut self, explain: impl FnOnce() -> Option<String>) {
        if self.hinted
            && let Some(token) = self.last_token()
        {
            token.hint = explain();
        }
    }

    /// Ends a line that stands for some bytes or bits; an empty span if none.
    #[inline]
    pub fn end_line(&mut self, extent: impl Into<Selection>) {
        if self.linked {
            self.note_line(extent.into());
        }
        self.text.push('\n');
    }

    #[inline(never)]
    fn note_line(&mut self, Selection { span, bits }: Selection) {
        let start = self.lines.last().map_or(0, |line| line.text.end + 1);
        let tokens = std::mem::take(&mut self.tokens);
        self.earlier_tokens += tokens.len();
        self.lines.push(Line { text: start..self.text.len(), span, bits, tokens });
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The lines printed so far; none unless linked.
    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Takes back the end of the unfinished line, so that at most `length` bytes of text are left.
    pub fn truncate(&mut self, length: usize) {
        let length = self.text.floor_char_boundary(length);
        self.text.truncate(length);
        self.tokens.retain(|token| token.text.start < length);
        self.tokens.last_mut().into_iter().for_each(|it| it.text.end = it.text.end.min(length));
    }

    /// Forgets what was printed, and keeps the memory.
    pub fn clear(&mut self) {
        self.text.clear();
        self.lines.clear();
        self.earlier_tokens = 0;
    }
}

/// Several listings, one after another.
pub struct Joined {
    /// Each with the number of its first line.
    pieces: Vec<(usize, Box<dyn Listing>)>,
    line_count: usize,
}

impl Joined {
    pub fn new(pieces: Vec<Box<dyn Listing>>) -> Self {
        let mut line_count = 0;
        let place = |piece: Box<dyn Listing>| {
            let first = line_count;
            line_count += piece.line_count();
            (first, piece)
        };
        let pieces = pieces.into_iter().map(place).collect();
        Self { pieces, line_count }
    }
}

impl Listing for Joined {
    fn line_count(&self) -> usize {
        self.line_count
    }

    fn span(&self) -> Span {
        let spans = self.pieces.iter().map(|(_, piece)| piece.span());
        spans.filter(|span| !span.is_empty()).reduce(Span::join).unwrap_or_default()
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        self.pieces.iter().find_map(|(first, piece)| Some(first + piece.line_at(offset)?))
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        let following = self.pieces.partition_point(|(first, _)| *first <= lines.start);
        let pieces = self.pieces[following.saturating_sub(1)..].iter();
        for (first, piece) in pieces.take_while(|(first, _)| *first < lines.end) {
            piece.print(lines.start.saturating_sub(*first)..lines.end - first, printer);
        }
    }
}
