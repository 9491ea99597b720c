//! Shaders given as assembly text: picks the assembler, and leads problems back to the text.

mod unassembled;

use std::borrow::Cow;

use crate::model::{Assembled, Diagnostic, Span, TextLines, codes};
use crate::spirv::assembler;

pub use assembler::Options as AssemblyOptions;
pub(crate) use unassembled::Unassembled;

codes! {
    NOT_TEXT = "file/not-assembly": "The file to assemble is empty or binary.";
}

/// Assembles a text file, which may be UTF-8, or UTF-16 with a byte-order mark.
pub fn assemble(file: &[u8], options: &AssemblyOptions) -> Assembled {
    let text = decode(file);
    if is_text(file) && !text.trim().is_empty() {
        return assemble_text(&text, options);
    }
    let cause = if is_text(file) { "is empty" } else { "is binary, not assembly text" };
    let mut refused = Assembled::default();
    refused.diagnostics.push(Diagnostic::error(
        NOT_TEXT,
        Span::default(),
        format!("The file {cause}"),
    ));
    refused
}

pub(crate) fn assemble_text(text: &str, options: &AssemblyOptions) -> Assembled {
    let mut assembled = assembler::assemble(text, options);
    if assembled.diagnostics.total() > 0 {
        TextLines::new(text).locate(assembled.diagnostics.listed_mut());
    }
    assembled
}

pub(crate) fn decode(file: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(file).0
}

/// Judged by its start. A string in assembly text may hold any character but zero.
pub(crate) fn is_text(file: &[u8]) -> bool {
    let start = decode(&file[..file.len().min(4096)]);
    let is_odd = |c: &char| c.is_control() && !c.is_whitespace();
    let body = start.trim_end_matches('\0');
    !body.contains('\0')
        && body.chars().filter(is_odd).count() * 20 <= body.len()
        && start.len() - body.len() < 2
}

pub(crate) fn recognises(text: &str) -> bool {
    assembler::recognises(text)
}

/// The text that a shader was assembled from.
pub(crate) struct Origin {
    pub text: String,
    /// As in [`Assembled::origins`].
    pub words: Vec<Span>,
}

impl Origin {
    /// Gives each problem of the assembled bytes its line and column.
    pub fn locate(&self, problems: &mut [Diagnostic]) {
        if problems.is_empty() {
            return;
        }
        let lines = TextLines::new(self.text.as_str());
        for problem in problems {
            let written = self.words.get(problem.span.offset as usize / 4);
            problem.assembly =
                written.filter(|span| !span.is_empty()).and_then(|span| lines.quote(*span));
        }
    }
}
