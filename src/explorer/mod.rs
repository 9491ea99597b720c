//! Answers the page's questions about one file, a window at a time. The worker runs it; it knows
//! neither a format nor the browser.

mod hex;
mod lines;
pub mod protocol;
mod readings;
mod search;
mod summary;
mod tree;

use std::cell::OnceCell;

use bytes::Bytes;

use crate::model::{Children, Diagnostic, Kind, Listing, Node, Span, Verdict, printable};
use crate::{Document, Rules, TargetEnv};
use protocol::{Focus, Move, Reply, Request, Selection};
use search::Search;
use tree::TreeView;

pub struct Explorer {
    bytes: Bytes,
    document: Result<Document, Box<Diagnostic>>,
    /// Made on first use, which a worker that only validates never comes to.
    views: OnceCell<Views>,
    search: Option<Search>,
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
        Self { bytes, document, views: OnceCell::new(), search: None }
    }

    pub fn answer(&mut self, request: Request) -> Reply {
        match request {
            Request::Summary => {
                let views = self.views();
                let lines = views.listing.as_ref().map_or(0, |listing| listing.line_count());
                Reply::Summary(summary::summarise(self, &views.outline, lines as u32).into())
            }
            Request::Validate { target_env } => Reply::Verdict(self.validate(target_env)),
            Request::TreeRows(rows) => Reply::TreeRows(self.views().tree.rows(rows)),
            Request::HexRows { rows, columns } => {
                Reply::HexRows(hex::rows(&self.bytes, &self.views().outline, rows, columns))
            }
            Request::CodeLines(lines) => {
                let listing = self.views().listing.as_deref();
                Reply::CodeLines(listing.map(|code| lines::window(code, lines)).unwrap_or_default())
            }
            Request::Move(movement) => Reply::Focus(self.focus(movement)),
            Request::SelectLine(line) => Reply::Focus(self.focus_line(line)),
            Request::Search(query) => {
                let mut search = Search::new(&query, self.views().outline.clone());
                let found = search.step(&self.bytes, self.views().listing.as_deref());
                self.search = Some(search);
                Reply::Found(found)
            }
            Request::SearchMore => {
                let listing = self.views.get().and_then(|views| views.listing.as_deref());
                let found = self.search.as_mut().map(|search| search.step(&self.bytes, listing));
                Reply::Found(found.unwrap_or_default())
            }
            Request::Export(span, style) => Reply::Text(hex::export(self.slice(span), style)),
        }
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

    fn validate(&self, target_env: Option<String>) -> Verdict {
        match &self.document {
            Ok(document) => {
                let target_env = target_env.as_deref().and_then(TargetEnv::from_name);
                document.validate(&Rules::new(target_env))
            }
            Err(refusal) => {
                let mut verdict = Verdict::default();
                verdict.diagnostics.push(refusal.as_ref().clone());
                verdict
            }
        }
    }

    fn focus(&mut self, movement: Move) -> Focus {
        self.views();
        let Some(Views { tree, listing, .. }) = self.views.get_mut() else {
            return Focus::default();
        };
        let chosen = tree.apply(movement);
        let mut focus = tree.focus();
        if let Some(Selection { span, bits }) = chosen {
            let line = listing.as_ref().and_then(|listing| listing.line_at(span.offset));
            focus.line = line.map(|line| line as u32);
            let big_endian = self.document.as_ref().is_ok_and(|shader| shader.is_big_endian());
            focus.readings = readings::of(self.slice(span), bits, big_endian);
        }
        Focus { selection: chosen, ..focus }
    }

    fn focus_line(&mut self, line: u32) -> Focus {
        let listing = self.views().listing.as_deref();
        let printed = listing.and_then(|code| lines::window(code, line..line + 1).pop());
        let span = printed.map(|printed| printed.span).unwrap_or_default();
        Focus { line: Some(line), ..self.focus(Move::Select(span.into())) }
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
