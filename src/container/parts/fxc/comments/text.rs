//! Lines of comment, each of which may stand for some bytes.

use std::ops::Range;

use crate::model::{Listing, Printer, Role, Span, printable};

const SPACES: &str = "                                                                ";

#[derive(Default)]
pub struct Comments {
    /// With a line end after each line.
    pub text: String,
    /// Where each line starts in the text.
    lines: Vec<(usize, Span)>,
    /// Where the line being written starts.
    start: usize,
}

impl Comments {
    /// With room for a usual heading.
    pub fn roomy() -> Self {
        Self { text: String::with_capacity(4096), lines: Vec::with_capacity(96), start: 0 }
    }

    #[inline]
    pub fn push(&mut self, text: &str) -> &mut Self {
        self.text.push_str(text);
        self
    }

    /// Text from the shader, which must not be able to end the comment.
    pub fn name(&mut self, name: &str) -> &mut Self {
        self.push(&printable(name))
    }

    #[inline]
    pub fn spaces(&mut self, count: usize) -> &mut Self {
        self.push(&SPACES[..count.min(SPACES.len())])
    }

    /// Fills the line up to `column`.
    #[inline]
    pub fn tab(&mut self, column: usize) -> &mut Self {
        self.spaces(column.saturating_sub(self.text.len() - self.start))
    }

    /// A space, and then `text` at the right of a column.
    #[inline]
    pub fn right(&mut self, text: &str, width: usize) -> &mut Self {
        self.spaces(1 + width.saturating_sub(text.len())).push(text)
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u32>, width: usize) -> &mut Self {
        self.right(itoa::Buffer::new().format(number.into()), width)
    }

    #[inline]
    pub fn end(&mut self, span: Span) {
        self.lines.push((self.start, span));
        self.text.push('\n');
        self.start = self.text.len();
    }

    /// Whole lines that stand for no bytes.
    #[inline]
    pub fn lines(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.push(line).end(Span::default()));
    }

    fn start_of(&self, line: usize) -> usize {
        self.lines.get(line).map_or(self.text.len(), |line| line.0)
    }
}

impl Listing for Comments {
    fn line_count(&self) -> usize {
        self.lines.len()
    }

    fn span(&self) -> Span {
        let spans = self.lines.iter().map(|line| line.1).filter(|span| !span.is_empty());
        spans.reduce(Span::join).unwrap_or_default()
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        self.lines.iter().position(|line| line.1.contains(offset))
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        if !printer.is_linked() {
            let window = self.start_of(lines.start)..self.start_of(lines.end);
            return printer.push(self.text.get(window).unwrap_or_default());
        }
        for line in lines.start..lines.end.min(self.lines.len()) {
            let (start, span) = self.lines[line];
            printer.word(Role::Comment, span, &self.text[start..self.start_of(line + 1) - 1]);
            printer.end_line(span);
        }
    }
}
