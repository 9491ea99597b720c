//! Answers the page's questions about one file, a window at a time. The worker runs it; it knows
//! neither a format nor the browser.

mod collection;
mod editing;
mod graph;
mod hex;
mod lines;
pub mod protocol;
mod questions;
mod readings;
mod search;
mod source;
mod summary;
mod tree;

use std::cell::OnceCell;
use std::ops::Range;

use bytes::Bytes;

use crate::model::{
    Children, ControlFlow, Diagnostic, Kind, Listing, Node, Sources, Span, Verdict, printable,
};
use crate::{Document, Relaxation, Rules, TargetEnv};
pub use collection::{Collection, Pending};
use editing::Draft;
use protocol::{CodeLine, Focus, Move, Reply, Request, RuleChoice, Selection};
use search::Search;
use source::SourceView;
use tree::TreeView;

pub struct Explorer {
    bytes: Bytes,
    document: Result<Document, Box<Diagnostic>>,
    /// Made on first use, which a worker that only validates never comes to.
    views: OnceCell<Views>,
    source: OnceCell<SourceView>,
    flow: OnceCell<Option<Box<dyn ControlFlow>>>,
    drawn: Option<graph::Drawn>,
    search: Option<Search>,
    selection: Selection,
    draft: Option<Draft>,
    /// The name and contents of the file that has its source.
    debug_file: Option<(String, Document)>,
}

struct Views {
    outline: Children,
    tree: TreeView,
    listing: Option<Box<dyn Listing>>,
}

impl Explorer {
    pub fn open(bytes: impl Into<Bytes>) -> Self {
        let file = bytes.into();
        let document = Document::open(file.clone());
        Self::new(document.as_ref().map_or(file, |shader| shader.bytes().clone()), document)
    }

    /// Stands for a file whose bytes could not be had.
    pub fn refused(reason: Box<Diagnostic>) -> Self {
        Self::new(Bytes::new(), Err(reason))
    }

    fn new(bytes: Bytes, document: Result<Document, Box<Diagnostic>>) -> Self {
        Self {
            bytes,
            document,
            views: OnceCell::new(),
            source: OnceCell::new(),
            flow: OnceCell::new(),
            drawn: None,
            search: None,
            draft: None,
            debug_file: None,
            selection: Selection::default(),
        }
    }

    /// Takes another version of the file, and stays at the same place in it.
    pub fn revise(&mut self, bytes: Bytes) {
        let mut old = std::mem::replace(self, Self::open(bytes));
        self.views();
        if let (Some(new), Some(old)) = (self.views.get_mut(), old.views.get()) {
            new.tree = old.tree.carried_to(new.outline.clone());
        }
        self.selection = Some(old.selection)
            .filter(|it| Span::of(&self.bytes).covers(it.span))
            .unwrap_or_default();
        self.debug_file = old.debug_file.take();
    }

    /// Shows the source in a separate debug file, if the shader has none of its own.
    pub fn borrow_source(&mut self, name: String, debug_file: Bytes) {
        if self.document.as_ref().is_ok_and(|shader| !shader.has_source()) {
            self.debug_file = Document::open(debug_file).ok().map(|document| (name, document));
        }
    }

    pub fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Summary => {
                let views = self.views();
                let lines = views.listing.as_ref().map_or(0, |listing| listing.line_count());
                Reply::Summary(summary::summarise(self, &views.outline, lines as u32).into())
            }
            Request::Validate(choice) => Reply::Verdict(self.validate(&choice)),
            Request::TreeRows(rows) => Reply::TreeRows(self.views().tree.rows(rows)),
            Request::HexRows { rows, columns } => {
                Reply::HexRows(hex::rows(&self.bytes, &self.views().outline, rows, columns))
            }
            Request::CodeLines(lines) => Reply::CodeLines(self.code_lines(lines)),
            Request::QuotedLines(rows) => {
                Reply::CodeLines(self.source().quoted(rows, |lines| self.code_lines(lines)))
            }
            Request::QuoteCount => Reply::Count(self.source().quotes_above(u32::MAX)),
            Request::SourceFiles => Reply::SourceFiles(self.source().names()),
            Request::SourceRows { file, rows } => Reply::SourceRows(self.source().rows(file, rows)),
            Request::SelectSource(place) => {
                let line = self.source().next_code(place, self.selected_line());
                Reply::Focus(match line {
                    Some(line) => self.focus_line(line),
                    None => self.views().tree.focus(),
                })
            }
            Request::Graph(request) => self.answer_graph(request),
            Request::Move(movement) => Reply::Focus(self.focus(movement)),
            Request::SelectLine(line) => Reply::Focus(self.focus_line(line)),
            Request::Search(query) => self.start(Search::new(&query, self.views().outline.clone())),
            Request::FindUses => self.start(self.uses_of_selection().unwrap_or_default()),
            Request::SearchMore => {
                let listing = self.views.get().and_then(|views| views.listing.as_deref());
                let found = self.search.as_mut().map(|search| search.step(&self.bytes, listing));
                Reply::Found(found.unwrap_or_default())
            }
            Request::Export(span, style) => Reply::Text(hex::export(self.slice(span), style)),
            Request::Refocus => Reply::Focus(self.focus(Move::Select(self.selection))),
            Request::Change(change) => Reply::Changed(self.change(change)),
            Request::EditableText => Reply::EditableText(self.editable_text()),
            Request::TextLines(offsets) => Reply::TextLines(self.text_lines(&offsets)),
            Request::PartBody => {
                Reply::Bytes(self.bytes.slice(self.part().map_or(0..0, |part| part.body().range())))
            }
            Request::Save { edited } => self.saved(edited),
            // The list has a worker of its own.
            Request::List(request) => Collection::default().answer(request),
        }
    }

    fn part(&self) -> Option<crate::Part> {
        self.document
            .as_ref()
            .ok()
            .filter(|_| !self.selection.span.is_empty())?
            .part_at(self.selection.span.offset)
    }

    fn start(&mut self, search: Search) -> Reply {
        self.search = Some(search);
        self.answer(Request::SearchMore)
    }

    /// Of the selected token, or else of the first in the selected line that has a definition.
    fn uses_of_selection(&self) -> Option<Search> {
        let line = self.selected_line()?;
        let pieces = self.code_lines(line..line + 1).pop()?.pieces;
        let mut linked = pieces.iter().filter(|piece| piece.link.is_some());
        let chosen =
            linked.clone().find(|piece| piece.span.covers(self.selection.span)).or(linked.next())?;
        Some(Search::uses(&chosen.text, chosen.link?))
    }

    fn source(&self) -> &SourceView {
        let sources = || match (&self.debug_file, &self.document) {
            // Its runs are of its own listing.
            (Some((_, debug_file)), _) => Sources { runs: Vec::new(), ..debug_file.sources() },
            (None, document) => {
                document.as_ref().map(|shader| shader.sources()).unwrap_or_default()
            }
        };
        self.source.get_or_init(|| SourceView::new(sources()))
    }

    fn code_lines(&self, lines: Range<u32>) -> Vec<CodeLine> {
        let Some(listing) = self.views().listing.as_deref() else { return Vec::new() };
        let mut window = lines::window(listing, lines.clone());
        for (index, line) in lines.zip(&mut window) {
            line.index = index;
            line.source = self.source.get().and_then(|source| source.place_of(index));
        }
        window
    }

    fn selected_line(&self) -> Option<u32> {
        let listing = self.views().listing.as_ref().filter(|_| !self.selection.span.is_empty())?;
        listing.line_at_bit(self.selection.bit_range().start).map(|line| line as u32)
    }

    fn views(&self) -> &Views {
        self.views.get_or_init(|| {
            let (outline, listing) = match &self.document {
                Ok(document) => (document.outline(), document.listing()),
                Err(_) if self.bytes.is_empty() => (Children::default(), None),
                Err(_) => {
                    let all = Node::sized(Kind::Unknown, "Unknown bytes", Span::of(&self.bytes));
                    (vec![all].into(), None)
                }
            };
            Views { tree: TreeView::new(outline.clone()), outline, listing }
        })
    }

    fn slice(&self, span: Span) -> &[u8] {
        &self.bytes[span.within(Span::of(&self.bytes)).range()]
    }

    fn validate(&self, choice: &RuleChoice) -> Verdict {
        match &self.document {
            Ok(document) => {
                let mut rules =
                    Rules::new(choice.target_env.as_deref().and_then(TargetEnv::from_name));
                choice
                    .relaxations
                    .iter()
                    .filter_map(|flag| Relaxation::from_flag(flag))
                    .for_each(|it| rules.allow(it));
                document.validate(&rules)
            }
            Err(refusal) => {
                Verdict { diagnostics: Diagnostic::clone(refusal).into(), ..Verdict::default() }
            }
        }
    }

    fn focus(&mut self, movement: Move) -> Focus {
        self.views();
        let selection = self.views.get_mut().and_then(|views| views.tree.apply(movement));
        let focus = Focus { selection, ..self.views().tree.focus() };
        let Some(Selection { span, bits }) = selection else { return focus };
        self.selection = Selection { span, bits };
        let big_endian = self.document.as_ref().is_ok_and(|shader| shader.is_big_endian());
        let readings = readings::of(self.slice(span), bits, big_endian);
        let part = self.part().map(|part| part.tag.to_string());
        let explain = |shader: &Document| shader.explain(&self.views().tree.selected_nodes());
        let explanation = self.document.as_ref().ok().and_then(explain).unwrap_or_default().into();
        self.at_line(Focus { readings, part, explanation, ..focus }, self.selected_line())
    }

    fn focus_line(&mut self, line: u32) -> Focus {
        let extent = self.code_lines(line..line + 1).pop().map(|printed| printed.extent);
        let focus = self.focus(Move::Select(extent.unwrap_or_default()));
        self.at_line(focus, Some(line))
    }

    fn at_line(&self, focus: Focus, line: Option<u32>) -> Focus {
        let Some((source, at)) = self.source.get().zip(line) else {
            return Focus { line, ..focus };
        };
        Focus { line, source: source.place_of(at), quotes_above: source.quotes_above(at), ..focus }
    }
}

/// The start of a shader's `text`, fit for one row of the page.
pub fn excerpt(text: &str, most_bytes: usize) -> String {
    let start = &text[..text.floor_char_boundary(most_bytes)];
    let ellipsis = if start.len() < text.len() { "…" } else { "" };
    format!("{}{ellipsis}", printable(start))
}

/// The colour of a top row of the tree. The first, a header, is grey.
fn colour(top_row: usize) -> u8 {
    top_row.checked_sub(1).map_or(0, |index| 1 + (index % 7) as u8)
}
