//! The one line of code or bytes that shows where a problem is.

use std::ops::Range;

use crate::model::{Listing, Printer, Span, printable};

/// How much of a long line is kept before, in and after the mark, in bytes of text.
const CONTEXT: usize = 120;
const ROW_BYTES: u32 = 16;

pub struct Excerpt {
    /// Safe to print.
    pub text: String,
    pub marked: Range<usize>,
}

impl Excerpt {
    /// The line that holds `span`, with the tokens that stand for it marked.
    pub fn of_code(listing: &dyn Listing, span: Span) -> Option<Self> {
        let index = listing.line_at(span.offset).filter(|_| listing.span().overlaps(span))?;
        let mut printer = Printer::without_hints();
        listing.print(index..index + 1, &mut printer);
        let line = printer.lines().first().filter(|line| line.span.overlaps(span))?;
        let offending = line.tokens.iter().filter(|token| token.span.overlaps(span));
        let Range { start, end } =
            offending.map(|token| token.text.clone()).reduce(|a, b| a.start..b.end)?;
        let text = printer.text();
        let before = text[line.text.start..start].trim_start();
        Some(Self::join(&tail(before), &head(&text[start..end]), &head(&text[end..line.text.end])))
    }

    /// The hex dump row in which `span` starts.
    pub fn of_bytes(file: &[u8], span: Span) -> Option<Self> {
        let row = Span::new(span.offset / ROW_BYTES * ROW_BYTES, ROW_BYTES).within(Span::of(file));
        let marked = span.within(row);
        let hex = |start, end| -> String {
            file[Span::between(start, end).range()].iter().map(|it| format!(" {it:02X}")).collect()
        };
        (!marked.is_empty()).then(|| {
            let before = format!("{:08X} {} ", row.offset, hex(row.offset, marked.offset));
            let after = hex(marked.end(), row.end());
            Self::join(&before, hex(marked.offset, marked.end()).trim_start(), &after)
        })
    }

    pub fn join(before: &str, marked: &str, after: &str) -> Self {
        let [before, marked, after] =
            [before, marked, after].map(|text| printable(&text.replace('\t', " ")).into_owned());
        let text = format!("{before}{marked}{after}");
        Self { text, marked: before.len()..before.len() + marked.len() }
    }
}

fn head(text: &str) -> String {
    match text.floor_char_boundary(CONTEXT) {
        end if end < text.len() => format!("{}…", &text[..end]),
        _ => text.to_owned(),
    }
}

fn tail(text: &str) -> String {
    match text.ceil_char_boundary(text.len().saturating_sub(CONTEXT)) {
        0 => text.to_owned(),
        start => format!("…{}", &text[start..]),
    }
}
