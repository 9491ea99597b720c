//! What the page asks and the worker answers. Every answer has a bounded size, whatever the file's.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::model::{Badge, Bits, Kind, Role, Span, Verdict};
use crate::sheets::Sheet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request {
    Summary,
    Validate {
        target_env: Option<String>,
    },
    TreeRows(Range<u32>),
    HexRows {
        rows: Range<u32>,
        columns: u32,
    },
    CodeLines(Range<u32>),
    Move(Move),
    SelectLine(u32),
    /// Starts a search, and takes its first step.
    Search(String),
    SearchMore,
    Export(Span, ExportStyle),
}

/// Replies come in the order asked, so the asker knows which to expect and they carry no tag.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Reply {
    Summary(Box<Summary>),
    Verdict(Verdict),
    TreeRows(Vec<TreeRow>),
    HexRows(Vec<HexRow>),
    CodeLines(Vec<CodeLine>),
    Focus(Focus),
    Found(Found),
    Text(String),
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// False for a file that is no shader; its verdict says why.
    pub recognised: bool,
    pub size: u32,
    pub title: String,
    pub badges: Vec<Badge>,
    pub map: Vec<Segment>,
    pub sheets: Vec<Sheet>,
    pub tree_rows: u32,
    pub code_lines: u32,
    /// Each one's name and title.
    pub target_envs: Vec<(String, String)>,
}

/// A stretch of the file map.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Segment {
    pub label: String,
    pub span: Span,
    pub colour: u8,
}

/// The one thing that every pane shows as chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Selection {
    pub span: Span,
    pub bits: Option<Bits>,
}

impl From<Span> for Selection {
    fn from(span: Span) -> Self {
        Self { span, bits: None }
    }
}

impl Selection {
    /// Counted from the first bit of the file.
    pub fn bit_range(self) -> Range<u64> {
        let start = u64::from(self.span.offset) * 8;
        match self.bits {
            Some(Bits { offset, length }) => {
                start + u64::from(offset)..start + u64::from(offset) + u64::from(length)
            }
            None => start..u64::from(self.span.end()) * 8,
        }
    }

    pub fn covers(self, other: Self) -> bool {
        let (outer, inner) = (self.bit_range(), other.bit_range());
        outer.start <= inner.start && inner.end <= outer.end
    }
}

/// The child indices that lead from the top of the tree to a node.
pub type Path = Vec<u32>;

/// A change of the selection, or of which rows of the tree are open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Move {
    /// Selects exactly this, and reveals the row that owns it.
    Select(Selection),
    /// Selects the field that owns this byte.
    SelectField(u32),
    SelectRow(Path),
    Toggle(Path),
    /// Selects the row this far below the selected one.
    Step(i32),
    /// Opens the selected row, or goes to its first child.
    Inward,
    /// Closes the selected row, or goes to its parent.
    Outward,
}

/// Where a [`Move`] ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Focus {
    /// `None` if the selection stays as it was.
    pub selection: Option<Selection>,
    pub tree_rows: u32,
    /// Changes whenever rows open or close.
    pub tree_revision: u32,
    /// The selected row, or the nearest one above it that shows.
    pub row: Option<u32>,
    pub path: Path,
    /// The labels down to the selected row.
    pub labels: Vec<String>,
    pub link: Option<Span>,
    pub line: Option<u32>,
    /// The selected bytes or bits as numbers, such as `u32 15`.
    pub readings: Vec<String>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct TreeRow {
    pub path: Path,
    pub siblings: u32,
    pub label: String,
    pub note: String,
    pub value: String,
    pub kind: Kind,
    pub span: Span,
    pub link: Option<Span>,
    pub colour: u8,
    /// `None` for a row without children.
    pub expanded: Option<bool>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct HexRow {
    pub offset: u32,
    pub bytes: bytes::Bytes,
    /// A [`Shade`] for each byte.
    pub shades: bytes::Bytes,
}

/// How the hex view paints a byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shade(pub u8);

impl Shade {
    /// The colour of the top row that owns it.
    pub const COLOUR: u8 = 0b111;
    /// Set on every other field.
    pub const ALTERNATE: u8 = 1 << 3;
    pub const STARTS_FIELD: u8 = 1 << 4;
    /// Padding, or bytes that nothing accounts for.
    pub const UNUSED: u8 = 1 << 5;

    pub fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct CodeLine {
    pub span: Span,
    /// The whole line, piece by piece.
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Piece {
    pub text: String,
    /// `None` for spacing and punctuation.
    pub role: Option<Role>,
    pub span: Span,
    pub link: Option<Span>,
    pub hint: Option<String>,
}

/// One step of a search.
#[derive(Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Whether [`Request::SearchMore`] has anything left to look through.
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hit {
    pub text: String,
    pub source: HitSource,
    pub selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HitSource {
    Offset,
    Bytes,
    Structure,
    Code,
}

/// A search ends once it has found this many.
pub const MOST_HITS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportStyle {
    Hex,
    CArray,
}

/// `0x1A0`, `1a0` and `416` are the same offset: digits alone are decimal, unless padded with
/// zeros as the hex view's offsets are.
pub fn parse_offset(text: &str) -> Option<u32> {
    let text = text.trim().replace([',', '_'], "").to_ascii_lowercase();
    let hex = |digits| u32::from_str_radix(digits, 16).ok();
    match text.strip_prefix("0x").or(text.strip_suffix('h')) {
        Some(digits) => hex(digits),
        None if text.starts_with('0') => hex(&text),
        None => text.parse().ok().or(hex(&text)),
    }
}
