//! Shaders given as assembly text: picks the assembler, and leads problems back to the text.

mod unassembled;

use std::borrow::Cow;

use bytes::Bytes;

use crate::model::{Assembled, Diagnostic, Format, Span, TextLines, codes};
use crate::{RootSignatureVersion, TargetEnv, d3d9, root_signature, spirv};

pub(crate) use unassembled::Unassembled;

const JUDGED_BYTES: usize = 4096;

codes! {
    NOT_TEXT = "file/not-assembly": "The file to assemble is empty, binary or in no known language.";
}

#[derive(Clone, Debug, Default)]
pub struct AssemblyOptions {
    /// Sets SPIR-V's version. Without it, a `; Version:` comment does, or else it is the latest.
    pub target_env: Option<TargetEnv>,
    pub preserve_numeric_ids: bool,
    /// Without it, lossless text has its own version, and any other is 1.1.
    pub root_signature_version: Option<RootSignatureVersion>,
    /// The container that takes the code, for a language that assembles to one part.
    pub into: Option<Bytes>,
}

pub(crate) struct Language {
    pub format: Format,
    /// Whether its result is one part of a container.
    pub is_part: bool,
    /// Judges by the start of the text, and forgives a slip of the pen.
    recognises: fn(&str) -> bool,
    assemble: fn(&str, &AssemblyOptions) -> Assembled,
}

const LANGUAGES: &[Language] = &[
    ROOT_SIGNATURE,
    Language {
        format: Format::Dxbc,
        is_part: true,
        recognises: crate::sm4::assembler::recognises,
        assemble: |text, options| {
            let original = options.into.as_ref().and_then(crate::container::tokenized_code);
            let (body, tags) = crate::sm4::assembler::assemble(text, original.as_deref());
            crate::container::wrap(body, &tags, options.into.as_ref())
        },
    },
    Language {
        format: Format::Spirv,
        is_part: false,
        recognises: spirv::assembler::recognises,
        assemble: |text, options| {
            spirv::assembler::assemble(text, options.target_env, options.preserve_numeric_ids)
        },
    },
    Language {
        format: Format::D3d9,
        is_part: false,
        recognises: d3d9::assembler::recognises,
        assemble: |text, _| d3d9::assembler::assemble(text),
    },
];

const ROOT_SIGNATURE: Language = Language {
    format: Format::Dxbc,
    is_part: true,
    recognises: root_signature::compiler::recognises,
    assemble: |text, options| {
        let body = root_signature::compiler::compile(text, options.root_signature_version);
        crate::container::wrap(body, &[b"RTS0"], options.into.as_ref())
    },
};

/// Assembles a text file, which may be UTF-8, or UTF-16 with a byte-order mark.
pub fn assemble(file: &[u8], options: &AssemblyOptions) -> Assembled {
    let text = decode(file);
    // HLSL source opens as no shader, but its root signature can be asked for.
    let in_source = || root_signature::compiler::is_defined_in(&text).then_some(&ROOT_SIGNATURE);
    let cause = match Language::of(&text).or_else(in_source) {
        _ if !is_text(file) => spoiler(&text).unwrap_or("is binary, not assembly text"),
        _ if text.trim().is_empty() => "is empty",
        Some(language) if options.into.is_some() && !language.is_part => {
            "assembles to a whole shader, which cannot go into a container"
        }
        Some(language) => return language.assemble(&text, options),
        None => spoiler(&text).unwrap_or("starts like no known assembly language"),
    };
    let refusal = Diagnostic::error(NOT_TEXT, Span::default(), format!("The file {cause}"));
    Assembled { diagnostics: refusal.into(), ..Assembled::default() }
}

impl Language {
    pub fn of(text: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| (language.recognises)(text))
    }

    pub fn assemble(&self, text: &str, options: &AssemblyOptions) -> Assembled {
        let mut assembled = (self.assemble)(text, options);
        if assembled.diagnostics.total() > 0 {
            TextLines::new(text).locate(assembled.diagnostics.listed_mut());
        }
        assembled
    }
}

pub(crate) fn decode(file: &[u8]) -> Cow<'_, str> {
    let text = crate::model::decode_text(file);
    // With CR alone for line ends, the first comment would swallow the rest.
    if text.contains('\n') { text } else { text.replace('\r', "\n").into() }
}

/// Judged by its start. A string in assembly text may hold any character but zero.
pub(crate) fn is_text(file: &[u8]) -> bool {
    let start = decode(&file[..file.len().min(JUDGED_BYTES)]);
    let is_odd = |c: &char| c.is_control() && !c.is_whitespace();
    let body = start.trim_end_matches('\0');
    !body.contains('\0')
        && body.chars().filter(is_odd).count() * 20 <= body.len()
        && start.len() - body.len() < 2
}

/// What keeps a text from being taken for assembly, if it is something that saving it added.
/// Follows "The file".
pub(crate) fn spoiler(text: &str) -> Option<&'static str> {
    let start = &text[..text.floor_char_boundary(JUDGED_BYTES)];
    if start.contains(char::REPLACEMENT_CHARACTER) {
        None
    } else if start.contains('\0') {
        Language::of(&start.replace('\0', "")).map(|_| "is assembly text with a zero byte in it")
    } else {
        let cause = "is text with a terminal's colour codes: save it again without colour";
        start.contains("\x1B[").then_some(cause)
    }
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
