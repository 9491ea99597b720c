//! What the page asks and the worker answers. Every answer has a bounded size, whatever the file's.

mod graph;
mod list;

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use bytes::Bytes;

pub use self::graph::*;
pub use self::list::*;
pub use crate::model::Selection;
use crate::model::{Badge, Diagnostics, Kind, Role, Sheet, Span, Verdict};

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Request {
    Summary,
    Validate(RuleChoice),
    TreeRows(Range<u32>),
    HexRows {
        rows: Range<u32>,
        columns: u32,
    },
    CodeLines(Range<u32>),
    /// Rows of the listing, with a line of source above each stretch of code that came from it.
    QuotedLines(Range<u32>),
    /// How many rows those lines of source add.
    QuoteCount,
    Move(Move),
    SelectLine(u32),
    /// Starts a search, and takes its first step.
    Search(String),
    /// Like a search, for the tokens that link to what the selection defines or names.
    FindUses,
    SearchMore,
    SourceFiles,
    SourceRows {
        file: u32,
        rows: Range<u32>,
    },
    /// Selects the code that came from a line, and the next stretch of it if asked again.
    SelectSource(SourcePlace),
    Graph(GraphRequest),
    Export(Span, ExportStyle),
    /// The focus again, after the file has changed.
    Refocus,
    Change(Change),
    EditableText,
    /// The line of the editor's text that gives each of these bytes.
    TextLines(Vec<u32>),
    PartBody,
    /// The extension and the bytes to save.
    Save {
        edited: bool,
    },
    List(ListRequest),
}

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct RuleChoice {
    /// `None` to infer it.
    pub target_env: Option<String>,
    /// By their flags.
    pub relaxations: Vec<String>,
}

/// Replies come in the order asked, so the asker knows which to expect.
#[derive(Debug, BorshSerialize)]
pub enum Reply {
    Summary(Box<Summary>),
    Verdict(Verdict),
    TreeRows(Vec<TreeRow>),
    HexRows(Vec<HexRow>),
    CodeLines(Vec<CodeLine>),
    Focus(Focus),
    Found(Found),
    Count(u32),
    Text(String),
    SourceFiles(Vec<SourceName>),
    SourceRows(Vec<SourceRow>),
    Names(Vec<String>),
    Graph(Option<GraphSummary>),
    Changed(Changed),
    EditableText(EditableText),
    TextLines(Vec<Option<u32>>),
    Bytes(Bytes),
    Saved(&'static str, Bytes),
    Progress(Progress),
    ListRows(Vec<ListRow>),
    Chosen(Option<Box<Chosen>>),
    Report(Box<Report>),
}

#[derive(Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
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
    pub has_graph: bool,
    pub has_source: bool,
    pub has_parts: bool,
    pub has_editable_text: bool,
    /// Whether it is anything but one shader, and so worth searching.
    pub may_hold_shaders: bool,
    /// Each one's name and title.
    pub target_envs: Vec<(String, String)>,
    /// Each one's flag and what it does.
    pub relaxations: Vec<(String, String)>,
}

/// A stretch of the file map.
#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Segment {
    pub label: String,
    pub span: Span,
    pub colour: u8,
}

/// The child indices that lead from the top of the tree to a node.
pub type Path = Vec<u32>;

/// A change of the selection, or of which rows of the tree are open.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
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
#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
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
    /// What the selected row is, for someone new to the format.
    pub explanation: String,
    pub link: Option<Span>,
    pub line: Option<u32>,
    /// Known once the source has been asked for.
    pub source: Option<SourcePlace>,
    /// How many rows of source stand above the line, and known when `source` is.
    pub quotes_above: u32,
    /// The tag of the part that the selection is in.
    pub part: Option<String>,
    /// The selected bytes or bits as numbers, such as `u32 15`.
    pub readings: Vec<String>,
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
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

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct HexRow {
    pub offset: u32,
    pub bytes: Bytes,
    /// A [`Shade`] for each byte.
    pub shades: Bytes,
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

#[derive(Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct CodeLine {
    pub index: u32,
    /// For a row that is not that line, but the source above it.
    pub quote: Option<String>,
    pub extent: Selection,
    pub source: Option<SourcePlace>,
    /// The whole line, piece by piece.
    pub pieces: Vec<Piece>,
}

#[derive(Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Piece {
    pub text: String,
    /// `None` for spacing and punctuation.
    pub role: Option<Role>,
    pub span: Span,
    pub link: Option<Selection>,
    pub hint: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, BorshSerialize, BorshDeserialize)]
pub struct SourcePlace {
    pub file: u32,
    /// From 1.
    pub line: u32,
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct SourceName {
    pub name: String,
    pub lines: u32,
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct SourceRow {
    pub text: String,
    /// How many lines of the listing came from it.
    pub code_lines: u32,
}

/// One step of a search.
#[derive(Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Found {
    pub hits: Vec<Hit>,
    /// Whether [`Request::SearchMore`] has anything left to look through.
    pub more: bool,
}

#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Hit {
    pub text: String,
    pub source: HitSource,
    pub selection: Selection,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum HitSource {
    Offset,
    Bytes,
    Structure,
    Code,
}

/// A search ends once it has found this many.
pub const MOST_HITS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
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

/// What to do with the files that come with a message. It gets no reply.
#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Load {
    Shader,
    /// Another version of the open shader, in which open rows stay open.
    Revision,
    /// The open shader's separate debug file, by name.
    DebugFile(String),
    /// Each file's name, and whether it was in a folder.
    List(Vec<(String, bool)>),
    /// Shaders to open and forget. Browsers compile a function at its first call, which the
    /// user's first file then need not wait for.
    Rehearsal,
}

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum Change {
    Overwrite {
        offset: u32,
        byte: u8,
    },
    /// Replaces the code.
    Assemble(String),
    /// This and the next are of the selected part.
    RemovePart,
    ReplacePart(Bytes),
    SetPart(String, Bytes),
    Sign,
}

/// The file's new bytes; `None` if they are the same.
pub type Changed = Result<Option<Bytes>, Diagnostics>;

/// The text, or why there is none.
pub type EditableText = Result<String, String>;
