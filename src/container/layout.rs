//! Where the parts lie. Damage is resolved here, so that no byte belongs to two parts and
//! reading them all takes time in proportion to the file.

use bytes::Bytes;

use super::header::{self, Header, PART_HEADER_SIZE, Slot, part_at};
use super::tag::Tag;
use crate::model::{
    Diagnostic, Diagnostics, Kind, Node, Order, Reader, Severity, Span, Tree, codes, counted, gap,
    grouped,
};

codes! {
    CUT = "container/cut": "The file is shorter than its header says.";
    SIZE = "container/size-too-small": "The header states a size that leaves out some of the header itself.";
    TRAILING = "container/trailing-bytes": "The file is longer than its header says.";
    PAST_END = "container/part-past-end": "A part starts or ends beyond the container.";
    OVERLAP = "container/parts-overlap": "A part shares bytes with another, or with the header.";
    GAP = "container/gap": "Some bytes belong to no part.";
}

#[derive(Clone, Copy)]
pub struct Part {
    pub tag: Tag,
    /// Its header and body, cut off at the next part or the end of the file.
    pub span: Span,
}

impl Part {
    pub fn tag_span(self) -> Span {
        Span::new(self.span.offset, 4)
    }

    pub fn body(self) -> Span {
        Span::between(self.span.offset + PART_HEADER_SIZE, self.span.end())
    }

    fn size_span(self) -> Span {
        Span::new(self.span.offset + 4, 4)
    }
}

pub struct Layout {
    /// The bytes that are there.
    pub bounds: Span,
    /// `None` if the file ends inside it.
    pub header: Option<Header>,
    /// The header with its part table.
    pub header_span: Span,
    /// In file order.
    pub parts: Vec<Part>,
}

impl Layout {
    pub fn read(file: &Bytes, bounds: Span) -> (Self, Diagnostics) {
        let mut r = Reader::new(file, bounds, Tree::Skip);
        let (header, slots) = header::read(&mut r).ok().unzip();
        let header_span = header.map_or(bounds, |_| Span::between(bounds.offset, r.position()));
        let mut layout = Self { bounds, header, header_span, parts: Vec::new() };
        let mut problems = r.finish().1.in_place("Header");
        layout.check_size(&mut problems);
        layout.place_parts(file, slots.unwrap_or_default(), &mut problems);
        if !problems.has_errors() {
            layout.check_gaps(file, &mut problems);
        }
        (layout, problems)
    }

    pub fn header_node(&self, file: &Bytes) -> Node {
        let mut r = Reader::new(file, self.bounds, Tree::Build);
        r.group("Header", |r| {
            // Any problem was reported when the file was opened.
            let _ = header::read(r);
            r.seek(self.header_span.end());
        });
        let root = r.finish().0;
        root.children.get(0).unwrap_or(root)
    }

    /// The bytes that the header claims.
    pub fn declared(&self) -> Span {
        self.header.map_or(self.bounds, |header| Span::new(self.bounds.offset, header.size.value))
    }

    /// The bytes that the checksum covers.
    pub fn signed(&self) -> Span {
        let start = self.header.map_or(self.bounds.end(), |header| header.checksum.span.end());
        Span::between(start, self.declared().end()).within(self.bounds)
    }

    pub fn is_cut(&self) -> bool {
        self.declared().length > self.bounds.length
    }

    /// Whether every part that the header counts was found, so that an absent one is truly absent.
    pub fn is_complete(&self) -> bool {
        self.header.is_some_and(|header| header.part_count.value as usize == self.parts.len())
    }

    pub fn find(&self, tag: &[u8; 4]) -> Option<Part> {
        self.parts.iter().copied().find(|part| part.tag.0 == *tag)
    }

    /// What follows both the declared size and the last part.
    pub fn trailing(&self) -> Span {
        let last = self.parts.last().map_or(self.header_span, |part| part.span);
        Span::between(self.declared().end().max(last.end()), self.bounds.end()).within(self.bounds)
    }

    /// The bytes between the part at `index` and what precedes it. One past the last part
    /// stands for the end of the container.
    pub fn gap_before(&self, index: usize) -> Span {
        let previous = index.checked_sub(1).map_or(self.header_span, |at| self.parts[at].span);
        let next = self.parts.get(index).map_or_else(|| self.trailing(), |part| part.span);
        Span::between(previous.end(), next.offset)
    }

    fn check_size(&self, problems: &mut Diagnostics) {
        let Some(Header { size, .. }) = self.header else { return };
        let (code, cause) = if self.is_cut() {
            (CUT, format!("the file has only {}", grouped(self.bounds.length.into())))
        } else if size.value < self.header_span.length {
            (SIZE, format!("itself takes {}", self.header_span.length))
        } else {
            return;
        };
        let message = format!("The header says {}, but {cause}", counted(size.value, "byte"));
        problems.push(Diagnostic::error(code, size.span, message).in_place("Header"));
    }

    fn place_parts(&mut self, file: &Bytes, mut slots: Vec<Slot>, problems: &mut Diagnostics) {
        let r = Reader::new(file, self.bounds, Tree::Skip);
        slots.order();
        for slot in slots {
            match part_at(&r, slot.target) {
                Some((tag, span)) => self.place(slot, Part { tag, span }, problems),
                // The part was in the piece that is reported as missing.
                None if self.is_cut() && self.declared().contains(slot.target) => {}
                None => problems.push_with(Severity::Error, || {
                    let message = format!(
                        "A part starts at `{:#x}`, but the file ends at `{:#x}`",
                        slot.target,
                        self.bounds.end()
                    );
                    Diagnostic::error(PAST_END, slot.span(), message).in_place("Header")
                }),
            }
        }
        let declared = Some(self.declared()).filter(|it| it.length >= self.header_span.length);
        let end = declared.unwrap_or(self.bounds).within(self.bounds).end();
        for part in self.parts.iter_mut().filter(|part| part.span.end() > end) {
            problems.push_with(Severity::Error, || {
                let excess = counted(part.span.end() - end, "byte");
                let message = format!("Part `{}` ends {excess} beyond the container", part.tag);
                Diagnostic::error(PAST_END, part.size_span(), message)
                    .in_place(part.tag.to_string())
            });
            part.span = part.span.within(self.bounds);
        }
    }

    /// Adds the next part in file order, unless its offset is evidently wrong.
    fn place(&mut self, slot: Slot, part: Part, problems: &mut Diagnostics) {
        let start = part.span.offset;
        let misplaced = |owner: &str| {
            let message = format!("A part starts at `{start:#x}`, which is inside {owner}");
            Diagnostic::error(OVERLAP, slot.span(), message).in_place("Header")
        };
        if start < self.header_span.end() {
            return problems.push_with(Severity::Error, || misplaced("the header"));
        }
        if let Some(previous) = self.parts.last_mut().filter(|it| it.span.end() > start) {
            let Part { tag, span } = *previous;
            // Either this offset or that size is wrong, and a real tag speaks for the offset.
            if !part.tag.is_plausible() || start < span.offset + PART_HEADER_SIZE {
                return problems.push_with(Severity::Error, || {
                    misplaced(&format!("`{tag}`")).related(previous.tag_span(), "that part")
                });
            }
            problems.push_with(Severity::Error, || {
                let excess = counted(span.end() - start, "byte");
                let message =
                    format!("Part `{tag}` runs {excess} past the start of `{}`", part.tag);
                Diagnostic::error(OVERLAP, previous.size_span(), message)
                    .in_place(tag.to_string())
                    .related(part.tag_span(), "the part that it runs into")
            });
            previous.span = Span::between(span.offset, start);
        }
        self.parts.push(part);
    }

    fn check_gaps(&self, file: &[u8], problems: &mut Diagnostics) {
        let gaps = (0..=self.parts.len()).filter_map(|index| gap(self.gap_before(index), file));
        for Node { span, .. } in gaps.filter(|gap| gap.kind == Kind::Unknown) {
            problems.push_with(Severity::Note, || {
                let size = counted(span.length, "byte");
                Diagnostic::note(GAP, span, format!("No part accounts for {size}"))
            });
        }
        let trailing = self.trailing();
        if !trailing.is_empty() {
            let size = counted(trailing.length, "byte");
            let message = format!("The file goes on for {size} after the container's end");
            problems.push(Diagnostic::warning(TRAILING, trailing, message));
        }
    }
}
