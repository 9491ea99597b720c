//! Takes the string out of the text that people copy: quoted pieces, or a `#define` of them.

use super::compiler::{SYNTAX, starts_like_one};
use crate::model::{Diagnostic, Scanned, Scanner, Span};

#[derive(Default)]
pub struct Definition {
    pub string: String,
    /// Where each piece starts in the string, and in the text.
    pieces: Vec<(u32, u32)>,
}

impl Definition {
    /// The whole text, which is the bare string.
    pub fn bare(text: &str) -> Self {
        Self { string: text.to_owned(), pieces: vec![(0, 0)] }
    }

    /// The quoted pieces at the cursor, which may follow `#define NAME`. Lines may be continued.
    pub fn read(s: &mut Scanner, text: &str) -> Scanned<Self> {
        let is_macro = s.eat("#");
        if is_macro {
            s.expect("define")?;
            s.name("the macro's name")?;
        }
        s.crosses_lines = !is_macro;
        let mut definition = Self::default();
        loop {
            if s.eat("\\") {
                s.next_line();
            } else if s.rest().starts_with('"') || definition.pieces.is_empty() {
                let start = s.start();
                s.expect("\"")?;
                definition.read_piece(s, text, start)?;
            } else if s.is_at_line_end() {
                return Ok(definition);
            } else {
                return Err(s.expected("a quoted string"));
            }
        }
    }

    /// What follows the opening quote at `quote`. A backslash may continue a line here too.
    fn read_piece(&mut self, s: &mut Scanner, text: &str, quote: u32) -> Scanned<()> {
        let mut start = quote as usize + 1;
        loop {
            let line = &text[start..];
            let line = &line[..line.find(['"', '\n']).unwrap_or(line.len())];
            let end = start + line.len();
            let is_closed = text[end..].starts_with('"');
            let continued = line.trim_end().strip_suffix('\\').filter(|_| end < text.len());
            let piece = if is_closed { Some(line) } else { continued };
            let unclosed =
                || s.error(Span::between(quote, end as u32), "The string has no closing quote");
            self.pieces.push((self.string.len() as u32, start as u32));
            self.string += piece.ok_or_else(unclosed)?;
            start = end + 1;
            if is_closed {
                s.seek(start);
                return Ok(());
            }
        }
    }

    /// The macros of HLSL source that are root signatures.
    pub fn all_in(text: &str) -> impl Iterator<Item = (Span, Self)> {
        let mut next = Some(Scanner::new(text, SYNTAX));
        let lines = std::iter::from_fn(move || {
            let mut s = next.take()?;
            let (start, is_directive) = (s.start(), s.rest().starts_with('#'));
            let found = is_directive.then(|| Self::read(&mut s, text).ok()).flatten();
            let span = s.since(start);
            next = (!s.rest().starts_with("/*") && s.next_line()).then_some(s);
            Some(found.filter(|it| starts_like_one(&it.string)).map(|it| (span, it)))
        });
        lines.flatten()
    }

    /// Where a stretch of the string is in the text.
    pub fn locate(&self, span: Span) -> Span {
        let place = |offset: u32| {
            let piece =
                self.pieces.partition_point(|&(start, _)| start <= offset).saturating_sub(1);
            self.pieces.get(piece).map_or(0, |&(start, origin)| origin + offset - start)
        };
        match span.length {
            0 => Span::new(place(span.offset), 0),
            _ => Span::between(place(span.offset), place(span.end() - 1) + 1),
        }
    }

    pub fn relocate(&self, mut problem: Diagnostic) -> Diagnostic {
        problem.span = self.locate(problem.span);
        problem.related.iter_mut().for_each(|related| related.span = self.locate(related.span));
        problem
    }
}
