//! Picks a file's format, and presents it through [`model`](crate::model).

mod editing;
mod glossary;

use std::ops::Deref;

use bytes::Bytes;

use crate::assembly::{self, AssemblyOptions, Language, Origin, Unassembled, is_text};
use crate::container::pdb::{self, PdbFile};
use crate::container::{self, Container};
use crate::d3d9::{self, D3d9};
use crate::model::{
    self, Assembled, Code, Diagnostic, Diagnostics, Shader, Span, Verdict, byte_size, codes,
};
use crate::spirv::{self, Spirv};
use crate::{analysis, intake, refusal};

pub use crate::spirv::validate::{
    Descriptor, DescriptorLayout, Limit, Relaxation, Rules, TargetEnv,
};

/// The size of the largest shader that is read.
pub const MAX_SHADER_SIZE: u64 = 256 << 20;

codes! {
    TOO_LARGE = "file/too-large": "The file is past the size limit.";
    UNREADABLE = "file/unreadable": "The file is missing or cannot be read.";
    pub(crate) NO_LISTING = "file/no-listing": "The file has no code that can be disassembled.";
}

/// Every kind of problem that can be reported.
pub fn diagnostic_codes() -> impl Iterator<Item = &'static Code> {
    [CODES, refusal::CODES, intake::CODES, assembly::CODES, model::CODES]
        .into_iter()
        .flatten()
        .chain(d3d9::codes())
        .chain(crate::root_signature::codes())
        .chain(container::codes())
        .chain(crate::sm4::codes())
        .chain(spirv::codes())
        .chain(analysis::codes())
}

/// A shader of any format. Its views are those of [`Shader`].
pub struct Document {
    bytes: Bytes,
    parsed: Parsed,
    /// For a shader that was given as assembly text.
    origin: Option<Origin>,
    /// The one cause of all its problems, if it was ruined as a whole.
    ruin: Option<Diagnostics>,
}

enum Parsed {
    Container(Container),
    D3d9(D3d9),
    Pdb(PdbFile),
    Spirv(Spirv),
    Unassembled(Unassembled),
}

impl Document {
    /// Whether `start` has the signature of a binary that [`Self::open`] takes.
    pub fn recognises(start: &[u8]) -> bool {
        container::recognises(start)
            || d3d9::recognises(start)
            || spirv::recognises(start)
            || pdb::recognises(start)
    }

    /// The length of the whole shader that `bytes` starts with, or else how many were looked at.
    pub(crate) fn measure(bytes: &[u8]) -> Result<usize, usize> {
        match bytes {
            _ if container::recognises(bytes) => container::measure(bytes),
            _ if d3d9::recognises(bytes) => d3d9::measure(bytes),
            _ if spirv::recognises(bytes) => spirv::measure(bytes),
            _ => Err(0),
        }
    }

    /// Recognises the format by content and parses as much as can be read. Assembly text is
    /// assembled first.
    ///
    /// # Errors
    /// Only if the bytes are no shader at all. A damaged shader opens, with diagnostics.
    pub fn open(bytes: impl Into<Bytes>) -> Result<Self, Box<Diagnostic>> {
        let bytes = bytes.into();
        Self::check_size(bytes.len() as u64)?;
        let parsed = if container::recognises(&bytes) {
            Parsed::Container(Container::parse(bytes.clone()))
        } else if d3d9::recognises(&bytes) {
            Parsed::D3d9(D3d9::parse(bytes.clone()))
        } else if spirv::recognises(&bytes) {
            Parsed::Spirv(Spirv::parse(bytes.clone()))
        } else if pdb::recognises(&bytes) {
            Parsed::Pdb(PdbFile::parse(bytes.clone()))
        } else if is_text(&bytes) {
            let text = assembly::decode(&bytes);
            let language = Language::of(&text).ok_or_else(|| refusal::explain(&bytes))?;
            return Self::from_assembly(language, text.into_owned());
        } else {
            return Err(refusal::explain(&bytes).into());
        };
        let mut document = Self { bytes, parsed, origin: None, ruin: None };
        if document.opening_diagnostics().has_errors() {
            document.ruin = refusal::text_mode_damage(&document.bytes).map(Diagnostics::from);
        }
        Ok(document)
    }

    /// As [`Shader::opening_diagnostics`], but one cause stands for all that follows from it.
    pub fn opening_diagnostics(&self) -> &Diagnostics {
        self.ruin.as_ref().unwrap_or_else(|| Shader::opening_diagnostics(&**self))
    }

    /// As [`Shader::diagnostics`], but one cause stands for all that follows from it.
    pub fn diagnostics(&self) -> &Diagnostics {
        self.ruin.as_ref().unwrap_or_else(|| Shader::diagnostics(&**self))
    }

    fn from_assembly(language: &Language, text: String) -> Result<Self, Box<Diagnostic>> {
        let Assembled { bytes, diagnostics, origins } =
            language.assemble(&text, &AssemblyOptions::default());
        if diagnostics.has_errors() {
            let bytes = Bytes::copy_from_slice(text.as_bytes());
            let parsed = Parsed::Unassembled(Unassembled::new(language.format, text, diagnostics));
            return Ok(Self { bytes, parsed, origin: None, ruin: None });
        }
        Ok(Self { origin: Some(Origin { text, words: origins }), ..Self::open(bytes)? })
    }

    /// Whether opening it has shown that no other shader follows it in the file.
    pub(crate) fn is_known_to_be_alone(&self) -> bool {
        matches!(self.parsed, Parsed::Spirv(_)) && self.opening_diagnostics().total() == 0
    }

    /// The shader that is all of `file`, if opening it shows that, so that it needs no search.
    #[cfg(feature = "cli")]
    pub(crate) fn open_if_alone(file: &Bytes) -> Option<Self> {
        let document = spirv::recognises(file).then(|| Self::open(file.clone()))?;
        document.ok().filter(Self::is_known_to_be_alone)
    }

    /// Whether [`Self::bytes`] were assembled from the file's text.
    pub fn is_assembled(&self) -> bool {
        self.origin.is_some()
    }

    /// Lets a front end refuse a file before reading it.
    pub fn check_size(size: u64) -> Result<(), Box<Diagnostic>> {
        if size <= MAX_SHADER_SIZE {
            return Ok(());
        }
        let limit = byte_size(MAX_SHADER_SIZE as u32);
        let message = format!("The file is larger than the limit for one shader, {limit}");
        Err(Diagnostic::error(TOO_LARGE, Span::default(), message).into())
    }

    /// The refusal for a file whose bytes a front end could not get.
    pub fn unreadable(cause: impl std::fmt::Display) -> Box<Diagnostic> {
        let message = format!("The file cannot be read: {cause}");
        Diagnostic::error(UNREADABLE, Span::default(), message).into()
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// The environments that [`Rules`] can name for this format; none if it has one set of rules.
    pub fn target_envs(&self) -> &'static [TargetEnv] {
        match self.parsed {
            Parsed::Container(_) | Parsed::D3d9(_) | Parsed::Pdb(_) | Parsed::Unassembled(_) => &[],
            Parsed::Spirv(_) => TargetEnv::ALL,
        }
    }

    pub fn validate(&self, rules: &Rules) -> Verdict {
        if let Some(diagnostics) = self.ruin.clone() {
            let unchecked = vec!["everything, until the file is whole".into()];
            return Verdict { diagnostics, unchecked, ..Verdict::default() };
        }
        let mut verdict = match &self.parsed {
            Parsed::Container(container) => validate_container(container),
            Parsed::D3d9(program) => program.validate(),
            Parsed::Pdb(pdb) => pdb.validate(),
            Parsed::Spirv(module) => match &self.origin {
                Some(origin) => module.validate_assembled(&origin.text, rules),
                None => module.validate(rules),
            },
            Parsed::Unassembled(text) => text.validate(),
        };
        self.origin.iter().for_each(|origin| origin.locate(verdict.diagnostics.listed_mut()));
        verdict.diagnostics.sort_by_offset();
        verdict
    }
}

fn validate_container(container: &Container) -> Verdict {
    let mut verdict = container.validate();
    let is_worth_asking = container.has_root_signature() && !verdict.diagnostics.has_errors();
    if let Some(gaps) =
        is_worth_asking.then(|| analysis::uncovered(&container.interface())).flatten()
    {
        gaps.into_iter().for_each(|gap| verdict.diagnostics.push(gap));
        verdict.checked.push("that the root signature covers the resources".into());
    }
    verdict
}

impl Deref for Document {
    type Target = dyn Shader;

    fn deref(&self) -> &Self::Target {
        match &self.parsed {
            Parsed::Container(container) => container,
            Parsed::D3d9(program) => program,
            Parsed::Pdb(pdb) => pdb,
            Parsed::Spirv(module) => module,
            Parsed::Unassembled(text) => text,
        }
    }
}
