//! Problems, as data that the page, the terminal and JSON all render.

use std::borrow::Cow;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::Order;
use super::Span;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, BorshSerialize, BorshDeserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    Note,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

/// A kind of problem. Names are never changed or reused, because scripts match on them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code {
    pub name: &'static str,
    /// One sentence for the list in `docs/diagnostics.md`. Empty in the browser's build, which
    /// shows none.
    pub meaning: &'static str,
}

/// Declares a module's codes as constants, and `CODES`, the list of them.
macro_rules! codes {
    ($($visibility:vis $constant:ident = $name:literal: $meaning:literal;)+) => {
        $($visibility const $constant: $crate::model::Code = $crate::model::Code {
            name: $name,
            meaning: if cfg!(all(target_arch = "wasm32", feature = "web")) { "" } else { $meaning },
        };)+
        pub(crate) const CODES: &[$crate::model::Code] = &[$($constant),+];
    };
}
pub(crate) use codes;

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Diagnostic {
    pub severity: Severity,
    pub code: Cow<'static, str>,
    /// One sentence without a full stop. Names, types and values stand between backticks.
    pub message: String,
    /// The offending bytes.
    #[serde(flatten)]
    pub span: Span,
    /// The zero-based index of the offending instruction.
    pub instruction: Option<u32>,
    /// Where it is in the user's terms, such as a part or an opcode.
    pub place: Option<String>,
    pub related: Vec<Related>,
    /// Where it is in the assembly text, if the shader was given as text.
    #[serde(flatten)]
    pub assembly: Option<Quote>,
    /// The line of the shader's own source that debug information gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub source: Option<SourceLine>,
}

/// A place in assembly text. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Quote {
    pub line: u32,
    pub column: u32,
    /// The line, or of a long one the stretch around the place: before it, in it and after it.
    pub excerpt: [String; 3],
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct SourceLine {
    pub file: String,
    /// From 1.
    pub line: u32,
    /// `None` unless the source is embedded.
    pub text: Option<String>,
}

/// Other bytes that explain a problem, such as an earlier definition.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Related {
    pub message: String,
    #[serde(flatten)]
    pub span: Span,
}

impl Diagnostic {
    pub fn new(severity: Severity, code: Code, span: Span, message: impl Into<String>) -> Self {
        Self {
            severity,
            code: code.name.into(),
            message: message.into(),
            span,
            instruction: None,
            place: None,
            related: Vec::new(),
            assembly: None,
            source: None,
        }
    }

    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    pub fn note(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, span, message)
    }

    pub fn at_instruction(mut self, index: u32) -> Self {
        self.instruction = Some(index);
        self
    }

    pub fn in_place(mut self, place: impl Into<String>) -> Self {
        self.place = Some(place.into());
        self
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        let message = message.into();
        self.related.push(Related { message, span });
        self
    }
}

/// Problems in the order found. Past [`Self::LIMIT`] they are only counted.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Problems<T> {
    listed: Vec<T>,
    /// By severity, the unlisted ones included.
    counts: [u32; 3],
}

pub type Diagnostics = Problems<Diagnostic>;

impl<T> Default for Problems<T> {
    fn default() -> Self {
        Self { listed: Vec::new(), counts: [0; 3] }
    }
}

impl<T> Problems<T> {
    pub const LIMIT: usize = 1000;

    /// Counts a problem, and words it only if it will be listed.
    pub fn push_with(&mut self, severity: Severity, describe: impl FnOnce() -> T) {
        // A flood of notes must not hide the first error.
        let first_error = severity == Severity::Error && !self.has_errors();
        self.counts[severity as usize] += 1;
        if first_error {
            self.listed.truncate(Self::LIMIT - 1);
        }
        if self.listed.len() < Self::LIMIT {
            self.listed.push(describe());
        }
    }

    pub fn listed(&self) -> &[T] {
        &self.listed
    }

    pub fn listed_mut(&mut self) -> &mut [T] {
        &mut self.listed
    }

    pub fn count(&self, severity: Severity) -> u32 {
        self.counts[severity as usize]
    }

    pub fn total(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// How many were counted but not listed.
    pub fn omitted(&self) -> u32 {
        self.total() - self.listed.len() as u32
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(only: Diagnostic) -> Self {
        Self::from_iter([only])
    }
}

impl FromIterator<Diagnostic> for Diagnostics {
    fn from_iter<T: IntoIterator<Item = Diagnostic>>(all: T) -> Self {
        let mut diagnostics = Self::default();
        all.into_iter().for_each(|diagnostic| diagnostics.push(diagnostic));
        diagnostics
    }
}

impl Diagnostics {
    pub fn push(&mut self, diagnostic: Diagnostic) {
        self.push_with(diagnostic.severity, || diagnostic);
    }

    pub fn append(&mut self, other: Self) {
        let mut unlisted = other.counts;
        for diagnostic in other.listed {
            unlisted[diagnostic.severity as usize] -= 1;
            self.push(diagnostic);
        }
        for (count, more) in self.counts.iter_mut().zip(unlisted) {
            *count += more;
        }
    }

    /// Says where those problems are that do not say so yet.
    pub fn in_place(mut self, place: impl ToString) -> Self {
        for diagnostic in &mut self.listed {
            diagnostic.place.get_or_insert_with(|| place.to_string());
        }
        self
    }

    pub fn sort_by_offset(&mut self) {
        self.listed.order_by(|diagnostic| diagnostic.span.offset);
    }
}

/// What validation found, and how far it looked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Verdict {
    /// Every problem, those of parsing included.
    pub diagnostics: Diagnostics,
    /// The target environment whose rules were applied, for formats that have several.
    pub environment: Option<String>,
    /// The families of rules that were applied.
    pub checked: Vec<Cow<'static, str>>,
    /// What was not checked. While this has entries, a shader without errors is not called valid.
    pub unchecked: Vec<Cow<'static, str>>,
}
