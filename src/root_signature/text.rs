//! The HLSL string, which is also a root signature's listing.

use std::ops::Range;

use super::schema::{Form, Key, OPEN, STATIC_SAMPLER, TABLE};
use super::{Record, RootSignature};
use crate::model::{Cell, Listing, Order, Printer, Role, Span};

/// With a version after it, the first line of lossless text.
pub const TITLE: &str = "// Root signature, lossless, version ";

#[derive(Default)]
struct Line {
    text: String,
    /// What lies between them is punctuation.
    tokens: Vec<(Role, Span, Range<usize>)>,
    span: Span,
}

impl Line {
    fn open(indent: &str, name: &str, name_span: Span, span: Span) -> Self {
        let mut line = Self { text: String::with_capacity(80), tokens: Vec::new(), span };
        line.push(indent);
        line.word(Role::Opcode, name_span, name);
        line.push("(");
        line
    }

    fn push(&mut self, text: &str) {
        self.text += text;
    }

    fn word(&mut self, role: Role, span: Span, word: &str) {
        self.tokens.push((role, span, self.text.len()..self.text.len() + word.len()));
        self.push(word);
    }

    fn attribute(&mut self, record: &Record, key: Key) {
        let (attribute, field) = (key.attribute(), record[key]);
        let (role, text) = match (key, attribute.form) {
            (Key::Register, _) => (Role::Id, record.register(field.value)),
            (_, form @ (Form::Number | Form::NumberOr(_) | Form::Float)) => {
                (Role::Number, form.spell(field.value))
            }
            (_, form) => (Role::Keyword, form.spell(field.value)),
        };
        if key != Key::Register {
            self.text.extend([attribute.name, "="]);
        }
        self.word(role, field.span, &text);
    }

    fn of(record: &Record, indent: &str) -> Self {
        let name_span =
            if *record.clause == STATIC_SAMPLER { record.span } else { record.code.span };
        let mut line = Self::open(indent, record.clause.name, name_span, record.span);
        let mut keys = [record.clause.stored, &[Key::Visibility]].concat();
        keys.retain(|&key| key <= Key::Register || record[key].value != key.attribute().default);
        keys.order();
        keys.dedup();
        for (index, key) in keys.into_iter().enumerate() {
            line.push(if index == 0 { "" } else { ", " });
            line.attribute(record, key);
        }
        line.push(")");
        line
    }
}

impl Record {
    fn register(&self, number: u32) -> String {
        format!("{}{number}", self.clause.class.map_or('?', char::from))
    }

    /// Such as `t0`, `t0 to t3` or `t0 and up, space 1`.
    pub(super) fn registers(&self) -> String {
        let first = self[Key::Register].value;
        let extent = match self[Key::Count].value {
            0 | 1 => String::new(),
            OPEN => " and up".to_owned(),
            count => format!(" to {}", self.register(first.saturating_add(count - 1))),
        };
        match self[Key::Space].value {
            0 => format!("{}{extent}", self.register(first)),
            space => format!("{}{extent}, space {space}", self.register(first)),
        }
    }

    /// Its lines, each with the comma or bracket that joins it to the next of them.
    fn lines(&self) -> Vec<Line> {
        if *self.clause != TABLE || self.ranges.is_empty() {
            return vec![Line::of(self, "")];
        }
        let mut inner = Vec::from_iter(self.ranges.iter().map(|range| Line::of(range, "    ")));
        if self[Key::Visibility].value != 0 {
            let mut line = Line { span: self[Key::Visibility].span, ..Line::default() };
            line.push("    ");
            line.attribute(self, Key::Visibility);
            inner.push(line);
        }
        let count = inner.len();
        (1..).zip(&mut inner).for_each(|(at, line)| line.push(if at == count { ")" } else { "," }));
        inner.insert(0, Line::open("", TABLE.name, self.code.span, self.span));
        inner
    }
}

impl RootSignature {
    fn lines(&self) -> Vec<Line> {
        let (mut lines, flags) = (Vec::new(), self.flags);
        if flags.value != 0 || self.records().next().is_none() {
            let mut line = Line::open("", "RootFlags", flags.span, flags.span);
            line.word(
                Role::Keyword,
                flags.span,
                &Key::RootFlags.attribute().form.spell(flags.value),
            );
            line.push(")");
            lines.push(line);
        }
        for record in self.records() {
            lines.last_mut().into_iter().for_each(|line| line.push(","));
            lines.extend(record.lines());
        }
        lines
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        self.lines().into_iter().map(|line| Cell { text: line.text, span: line.span }).collect()
    }

    pub(super) fn string(&self) -> String {
        let space_after = |line: &Line| if line.text.ends_with(',') { " " } else { "" };
        self.lines().iter().flat_map(|line| [line.text.trim_start(), space_after(line)]).collect()
    }

    pub fn listing(&self) -> Box<dyn Listing> {
        Box::new(Lines { lines: self.lines(), span: self.span })
    }

    /// `None` if the string cannot give these bytes: they are damaged, or laid out another way.
    pub fn lossless_listing(&self, file: &[u8]) -> Option<Box<dyn Listing>> {
        let is_known =
            self.records().flat_map(Record::bindings).all(|it| it.clause.class.is_some());
        let mut title = Line { span: self.version.span, ..Line::default() };
        title.word(Role::Comment, title.span, &format!("{TITLE}{}", self.version.value.name()));
        let mut lines = self.lines();
        lines.insert(0, title);
        let is_exact = is_known && file.get(self.span.range()) == Some(&self.write().0);
        is_exact.then(|| Box::new(Lines { lines, span: self.span }) as _)
    }
}

struct Lines {
    lines: Vec<Line>,
    span: Span,
}

impl Listing for Lines {
    fn line_count(&self) -> usize {
        self.lines.len()
    }

    fn span(&self) -> Span {
        self.span
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        let has_token = |line: &Line| line.tokens.iter().any(|(_, span, _)| span.contains(offset));
        let around = || self.lines.iter().position(|line| line.span.contains(offset));
        self.lines.iter().position(has_token).or_else(around)
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        for line in self.lines.iter().take(lines.end).skip(lines.start) {
            let mut printed = 0;
            for (role, span, place) in &line.tokens {
                printer.push(&line.text[printed..place.start]);
                printer.word(*role, *span, &line.text[place.clone()]);
                printed = place.end;
            }
            printer.push(&line.text[printed..]);
            printer.end_line(line.span);
        }
    }
}
