//! SPIR-V modules.
//!
//! [`Module::parse`] indexes a file and reports what breaks the binary encoding. An
//! [`Instruction`] is a cheap view into the module, and [`grammar`] says what its words mean.

pub(crate) mod assembler;
mod declarations;
mod encoding;
mod float;
mod flow;
pub mod grammar;
mod hints;
mod id;
mod instruction;
mod listing;
mod lossless;
mod measure;
mod module;
mod names;
mod number;
mod operands;
mod outline;
mod overview;
mod parse;
mod places;
mod plain_lines;
mod reflect;
mod source;
mod spelling;
mod structure;
mod text_version;
pub mod validate;
mod words;

pub use id::{Id, IdMap};
pub use instruction::Instruction;
pub(crate) use measure::measure;
pub use module::{Header, Module};
pub use names::Name;
pub use number::{Number, NumberKind, NumberType};
pub use operands::{Operand, Operands};
pub use structure::{Block, Function, Region, Section};

use std::sync::Arc;

use bytes::Bytes;

use crate::model::{
    Children, Code, ControlFlow, Diagnostics, Format, Interface, Listing, Overview, Shader,
    Sources, Verdict,
};

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [assembler::CODES, text_version::CODES, parse::CODES, encoding::CODES]
        .into_iter()
        .flatten()
        .chain(validate::codes())
}

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(&module::MAGIC.to_le_bytes())
        || bytes.starts_with(&module::MAGIC.to_be_bytes())
}

pub struct Spirv {
    module: Arc<Module>,
}

impl Spirv {
    pub fn parse(file: Bytes) -> Self {
        Self { module: Arc::new(Module::parse(file)) }
    }
    pub fn validate(&self, rules: &validate::Rules) -> Verdict {
        let mut verdict = validate::validate(&self.module, rules);
        source::quote(&self.module, verdict.diagnostics.listed_mut());
        verdict
    }

    /// For a module that was assembled from `text`, which leaves its version open.
    pub(crate) fn validate_assembled(&self, text: &str, rules: &validate::Rules) -> Verdict {
        text_version::validate(self, text, rules)
    }
}

impl Shader for Spirv {
    fn format(&self) -> Format {
        Format::Spirv
    }

    fn is_big_endian(&self) -> bool {
        self.module.header().big_endian
    }

    fn diagnostics(&self) -> &Diagnostics {
        self.module.diagnostics()
    }
    fn outline(&self) -> Children {
        outline::top_rows(&self.module)
    }

    fn overview(&self) -> Overview {
        overview::of(&self.module)
    }

    fn stage(&self) -> Option<String> {
        self.module.stage().map(|stage| stage.0.to_owned())
    }

    fn interface(&self) -> Interface {
        reflect::interface(&self.module)
    }

    fn listing(&self) -> Option<Box<dyn Listing>> {
        let has_header = self.module.words().len() >= Header::WORDS;
        has_header.then(|| Box::new(listing::Disassembly(self.module.clone())) as _)
    }

    fn control_flow(&self) -> Option<Box<dyn ControlFlow>> {
        Some(Box::new(flow::Flow::new(&self.module)))
    }

    fn has_source(&self) -> bool {
        source::is_embedded(&self.module)
    }

    fn sources(&self) -> Sources {
        source::gather(&self.module)
    }

    fn lossless_listing(&self) -> Option<Box<dyn Listing>> {
        self.listing().map(|_| Box::new(lossless::Lossless(self.module.clone())) as _)
    }
}
