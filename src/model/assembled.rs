//! What an assembler gives, and the way back from its bytes to its text.

use std::ops::Range;

use super::{Diagnostic, Diagnostics, Quote, Span};

#[derive(Debug, Default)]
pub struct Assembled {
    /// Of no use if there are errors.
    pub bytes: Vec<u8>,
    /// Their spans are of the text, in UTF-8.
    pub diagnostics: Diagnostics,
    /// For each 32-bit word of `bytes`, where in the text it was written. Words that the text
    /// does not spell out have an empty span, or lie past the end of this.
    pub origins: Vec<Span>,
}

/// A text and where its lines start.
pub struct TextLines<T> {
    text: T,
    starts: Vec<u32>,
}

impl<T: AsRef<str>> TextLines<T> {
    pub fn new(text: T) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_ref().as_bytes());
        let starts = [0].into_iter().chain(ends.map(|end| end as u32 + 1)).collect();
        Self { text, starts }
    }

    pub fn text(&self) -> &str {
        self.text.as_ref()
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    /// The line, from 0, that holds the byte at `offset`.
    pub fn line_at(&self, offset: u32) -> usize {
        self.starts.partition_point(|&start| start <= offset) - 1
    }

    /// Without its line end.
    pub fn range(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.starts.get(line)? as usize;
        let end = self.starts.get(line + 1).map_or(self.text().len(), |&next| next as usize);
        Some(start..start + self.text()[start..end].trim_end_matches(['\r', '\n']).len())
    }

    pub fn quote(&self, span: Span) -> Option<Quote> {
        const CONTEXT: usize = 120;
        let (text, line) = (self.text(), self.line_at(span.offset));
        let Range { start, end } = self.range(line)?;
        let within = |offset: usize| text.floor_char_boundary(offset.clamp(start, end));
        let first = within(span.offset as usize);
        let last = within((span.end() as usize).min(first + CONTEXT));
        let cuts = [within(first.saturating_sub(CONTEXT)), first, last, within(last + CONTEXT)];
        Some(Quote {
            line: line as u32 + 1,
            column: text[start..first].chars().count() as u32 + 1,
            excerpt: [0, 1, 2].map(|piece| text[cuts[piece]..cuts[piece + 1]].to_owned()),
        })
    }

    /// Gives each of an assembler's problems its line and column.
    pub fn locate(&self, problems: &mut [Diagnostic]) {
        problems.iter_mut().for_each(|problem| problem.assembly = self.quote(problem.span));
    }
}

/// `; did you mean ...?` if one of `names` is close to `misspelt`, and otherwise nothing.
pub fn suggestion<'a>(misspelt: &str, names: impl Iterator<Item = &'a str>) -> String {
    let (wanted, most_edits) = (misspelt.to_ascii_lowercase(), (misspelt.len() / 3).clamp(1, 4));
    names
        .filter(|name| name.len().abs_diff(wanted.len()) <= most_edits)
        .map(|name| (strsim::osa_distance(&wanted, &name.to_ascii_lowercase()), name))
        .min_by_key(|&(edits, _)| edits)
        .filter(|&(edits, _)| edits <= most_edits)
        .map_or_else(String::new, |(_, name)| format!("; did you mean `{name}`?"))
}
