//! Search, in steps short enough that the worker answers other requests between them.

use memchr::memmem::Finder;

use super::excerpt;
use super::protocol::{Found, Hit, HitSource, MOST_HITS, Selection, parse_offset};
use crate::model::{Children, Line, Listing, Printer, Span};

const BYTES_PER_STEP: usize = 4 << 20;
const NODES_PER_STEP: usize = 4000;
const LINES_PER_STEP: usize = 16_000;
const LINES_PER_PRINT: usize = 250;

#[derive(Default)]
pub struct Search {
    /// In lower case.
    text: String,
    /// What is left to look through, the next last.
    passes: Vec<Pass>,
    /// If set, only tokens that link here are hits.
    definition: Option<Selection>,
    hits: Vec<Hit>,
}

enum Pass {
    Offset(u32),
    HexBytes {
        pattern: Vec<u8>,
        from: usize,
    },
    /// The lists being walked, and the next index in each.
    Structure(Vec<(Children, usize)>),
    Code {
        from: usize,
    },
    /// Text that no decoded field holds, such as a name inside a payload.
    TextBytes {
        from: usize,
    },
}

impl Search {
    pub fn new(query: &str, outline: Children) -> Self {
        let text = query.trim().to_ascii_lowercase();
        let offset = parse_offset(&text).filter(|_| text.starts_with("0x"));
        let passes = [
            Some(Pass::TextBytes { from: 0 }),
            Some(Pass::Code { from: 0 }),
            Some(Pass::Structure(vec![(outline, 0)])),
            parse_hex_bytes(&text).map(|pattern| Pass::HexBytes { pattern, from: 0 }),
            offset.map(Pass::Offset),
        ];
        let passes = passes.into_iter().flatten().filter(|_| !text.is_empty()).collect();
        Self { text, passes, ..Self::default() }
    }

    /// The tokens that read `name` and link to `definition`.
    pub fn uses(name: &str, definition: Selection) -> Self {
        let (text, passes) = (name.to_ascii_lowercase(), vec![Pass::Code { from: 0 }]);
        Self { text, passes, definition: Some(definition), ..Self::default() }
    }

    pub fn step(&mut self, file: &[u8], listing: Option<&dyn Listing>) -> Found {
        let known = self.hits.len();
        let unfinished = self.passes.pop().and_then(|pass| match pass {
            Pass::Offset(offset) => {
                if Span::of(file).contains(offset) {
                    let text = format!("Go to offset 0x{offset:X}");
                    self.add(HitSource::Offset, Span::new(offset, 1).into(), &text);
                }
                None
            }
            Pass::HexBytes { pattern, from } => {
                let from = self.in_bytes(file, from, Some(&pattern))?;
                Some(Pass::HexBytes { pattern, from })
            }
            Pass::Structure(stack) => self.in_structure(stack, listing).map(Pass::Structure),
            Pass::Code { from } => self.in_code(listing?, from).map(|from| Pass::Code { from }),
            Pass::TextBytes { from } => {
                self.in_bytes(file, from, None).map(|from| Pass::TextBytes { from })
            }
        });
        self.passes.extend(unfinished);
        Found {
            hits: self.hits[known..].to_vec(),
            more: !self.passes.is_empty() && !self.is_full(),
        }
    }

    fn is_full(&self) -> bool {
        self.hits.len() >= MOST_HITS
    }

    fn add(&mut self, source: HitSource, selection: Selection, text: &str) {
        if !self.is_full() {
            self.hits.push(Hit { text: excerpt(text.trim(), 160), source, selection });
        }
    }

    /// Where the query is in `text`. An id matches only as a whole: `%4` is not in `%45`.
    fn find(&self, text: &str) -> Option<usize> {
        let is_id = self.text.starts_with('%') && self.text.ends_with(|c: char| c.is_ascii_digit());
        let text = text.to_ascii_lowercase();
        let continues = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
        Finder::new(&self.text)
            .find_iter(text.as_bytes())
            .find(|at| !(is_id && continues(at + self.text.len())))
    }

    /// Looks for `exact` bytes, or else for the query as text. Returns where to go on.
    fn in_bytes(&mut self, file: &[u8], from: usize, exact: Option<&[u8]>) -> Option<usize> {
        let pattern = exact.unwrap_or(self.text.as_bytes()).to_vec();
        let next = from + BYTES_PER_STEP;
        let mut chunk = file.get(from..file.len().min(next + pattern.len() - 1))?.to_vec();
        if exact.is_none() {
            chunk.make_ascii_lowercase();
        }
        for start in Finder::new(&pattern).find_iter(&chunk).map(|at| from + at) {
            let span = Span::new(start as u32, pattern.len() as u32);
            let after = &file[start..file.len().min(start + pattern.len().max(12))];
            if exact.is_some() {
                let digits: Vec<_> = after.iter().map(|byte| format!("{byte:02X}")).collect();
                self.add(HitSource::Bytes, span.into(), &digits.join(" "));
            } else if !self.hits.iter().any(|hit| hit.selection.span.covers(span)) {
                let text =
                    file[start..].iter().take(60).take_while(|byte| !byte.is_ascii_control());
                let text: Vec<_> = text.copied().collect();
                self.add(HitSource::Bytes, span.into(), &String::from_utf8_lossy(&text));
            }
            if self.is_full() {
                break;
            }
        }
        (next < file.len()).then_some(next)
    }

    /// Walks the tree, except for code, which is much faster to search as a listing.
    fn in_structure(
        &mut self,
        mut stack: Vec<(Children, usize)>,
        listing: Option<&dyn Listing>,
    ) -> Option<Vec<(Children, usize)>> {
        let code = listing.map(Listing::span);
        for _ in 0..NODES_PER_STEP {
            let (children, index) = stack.pop()?;
            let Some(node) = children.get(index) else { continue };
            if let Some(code) = code.filter(|code| code.covers(node.span)) {
                let after_code = children.first_from(code.end()).max(index + 1);
                stack.push((children, after_code));
                continue;
            }
            let words = [&node.label, &node.note, &node.value.to_string().into()];
            let text = words.map(AsRef::as_ref).join(" ").replace("  ", " ");
            if self.find(&text).is_some() {
                let selection = Selection { span: node.span, bits: node.bits };
                self.add(HitSource::Structure, selection, &text);
            }
            stack.extend([(children, index + 1), (node.children, 0)]);
        }
        Some(stack)
    }

    fn in_code(&mut self, listing: &dyn Listing, from: usize) -> Option<usize> {
        let end = listing.line_count().min(from + LINES_PER_STEP);
        let mut plain = Printer::plain();
        for first in (from..end).step_by(LINES_PER_PRINT) {
            let lines = first..end.min(first + LINES_PER_PRINT);
            plain.clear();
            listing.print(lines.clone(), &mut plain);
            if !self.is_full() && self.find(plain.text()).is_some() {
                let mut linked = Printer::linked();
                listing.print(lines, &mut linked);
                linked.lines().iter().for_each(|line| self.in_line(linked.text(), line));
            }
        }
        (end < listing.line_count()).then_some(end)
    }

    fn in_line(&mut self, text: &str, line: &Line) {
        let Some(at) = self.find(&text[line.text.clone()]) else { return };
        let found = line.text.start + at..line.text.start + at + self.text.len();
        let token = line.tokens.iter().find(|token| match self.definition {
            Some(_) => token.link == self.definition,
            None => token.text.start <= found.start && found.end <= token.text.end,
        });
        let whole = Selection { span: line.span, bits: line.bits };
        let own = token.map(|token| token.span).filter(|span| !span.is_empty());
        let selection = own.map_or(whole, Selection::from);
        if !selection.span.is_empty() && (token.is_some() || self.definition.is_none()) {
            // Far into a long line, show the match rather than the start.
            let start = if at > 100 { found.start - 20 } else { line.text.start };
            let shown = &text[text.ceil_char_boundary(start)..line.text.end];
            self.add(HitSource::Code, selection, shown);
        }
    }
}

/// `03 02 23 07`, `03022307` or `0x03, 0x02`: two bytes or more, in file order.
fn parse_hex_bytes(text: &str) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in text.split([' ', ',']).map(|word| word.trim_start_matches("0x")) {
        for pair in word.as_bytes().chunks(2) {
            let digit = |at: usize| char::from(*pair.get(at)?).to_digit(16);
            bytes.push((digit(0)? * 16 + digit(1)?) as u8);
        }
    }
    (bytes.len() >= 2).then_some(bytes)
}
