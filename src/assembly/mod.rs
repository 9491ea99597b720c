//! Shaders given as assembly text: picks the assembler, and leads problems back to the text.

mod unassembled;

use std::borrow::Cow;

use crate::model::{Assembled, Diagnostic, Span, TextLines};
use crate::spirv::assembler;

pub use assembler::Options as AssemblyOptions;
pub(crate) use unassembled::Unassembled;

/// Assembles a text file, which may be UTF-8, or UTF-16 with a byte-order mark.
pub fn assemble(file: &[u8], options: &AssemblyOptions) -> Assembled {
    assemble_text(&decode(file), options)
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
