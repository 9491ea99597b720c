//! Tables of zero-terminated strings that other fields point into.

use std::borrow::Cow;

use bytes::Bytes;

use super::reader::{OUT_OF_BOUNDS, UNTERMINATED, is_filler};
use super::{Children, Diagnostic, Kind, Node, Read, Reader, Span, Spanned, Value, counted};

/// Every lookup takes constant time, however many fields point into however long a string.
#[derive(Clone, Copy, Debug, Default)]
pub struct StringTable {
    span: Span,
    /// The length up to and including the last zero.
    terminated: u32,
}

impl StringTable {
    /// A longer string is looked up with its end cut off. The tree has all of it.
    pub const LONGEST_NAME: u32 = 1024;

    /// The table whose offsets count from the start of `span`.
    pub fn new(reader: &Reader, span: Span) -> Self {
        let terminated = memchr::memrchr(0, reader.bytes(span)).map_or(0, |at| at as u32 + 1);
        Self { span: span.within(reader.bounds()), terminated }
    }

    pub fn get(self, file: &[u8], offset: u32) -> Option<Spanned<Cow<'_, str>>> {
        let length = self.terminated.checked_sub(offset).filter(|&length| length > 0)?;
        let window = Span::new(self.span.offset + offset, length.min(Self::LONGEST_NAME + 1));
        let bytes = file.get(window.range())?;
        Some(match memchr::memchr(0, bytes) {
            Some(end) => {
                let span = Span::new(window.offset, end as u32 + 1);
                Spanned::new(String::from_utf8_lossy(&bytes[..end]), span)
            }
            None => Spanned::new(String::from_utf8_lossy(bytes) + "…", window),
        })
    }

    /// Reads an offset into the table, and links it to its string.
    pub fn pointer(self, reader: &mut Reader, label: &'static str) -> Read<Spanned<u32>> {
        let (pointer, file) = (reader.field::<u32>(label)?, reader.file());
        reader.describe_last(|node| {
            if let Some(string) = self.get(file, pointer.value) {
                node.note = format!("\"{}\"", string.value).into();
                node.link = Some(string.span);
            }
        });
        Ok(pointer)
    }

    /// Reports `pointer` unless it leads to a whole string.
    pub fn check(self, reader: &mut Reader, what: &str, pointer: Spanned<u32>) {
        let offset = pointer.value;
        if offset >= self.span.length {
            let size = counted(self.span.length, "byte");
            let message = format!("The offset of {what} is `{offset}`, but its table has {size}");
            reader.report(Diagnostic::error(OUT_OF_BOUNDS, pointer.span, message));
        } else if offset >= self.terminated {
            let message = format!("The text of {what} has no closing zero within its table");
            let text = Span::between(self.span.offset + offset, self.span.end());
            let problem = Diagnostic::error(UNTERMINATED, pointer.span, message);
            reader.report(problem.related(text, "the text"));
        }
    }
}

impl Reader<'_> {
    /// Gives `span` to a group of the strings in it, without moving.
    pub fn strings(&mut self, label: &'static str, span: Span) {
        let (file, span) = (self.file(), span.within(self.bounds()));
        if !span.is_empty() {
            self.attach(|| {
                let file = file.clone();
                Node::group(label, span, Children::deferred(move || string_nodes(file, span)))
            });
        }
    }
}

fn string_nodes(file: Bytes, table: Span) -> Children {
    let mut bounds = vec![table.offset];
    let mut rest = &file[table.range()];
    while let Some(&first) = rest.first() {
        // A table may begin with the empty string. Any other lone zero is padding.
        let length = if is_filler(first) && (first != 0 || bounds.len() > 1) {
            rest.iter().take_while(|&&byte| is_filler(byte)).count()
        } else {
            memchr::memchr(0, rest).map_or(rest.len(), |end| end + 1)
        };
        rest = &rest[length..];
        bounds.push(table.end() - rest.len() as u32);
    }
    Children::indexed(bounds.len() - 1, move |index| {
        let span = Span::between(bounds[index], bounds[index + 1]);
        let text = |bytes| {
            let value = Value::Text(String::from_utf8_lossy(bytes).into_owned());
            Node::new(Kind::Text, "String", span, value)
        };
        match &file[span.range()] {
            [0] if index == 0 => text(&[]),
            [first, ..] if is_filler(*first) => Node::sized(Kind::Padding, "Padding", span),
            [bytes @ .., 0] => text(bytes),
            _ => Node::sized(Kind::Unknown, "Unterminated string", span),
        }
    })
}
