//! SPIR-V modules.
//!
//! [`Module::parse`] indexes a file and reports what breaks the binary encoding. An
//! [`Instruction`] is a cheap view into the module, and [`grammar`] says what its words mean.

mod encoding;
mod float;
pub mod grammar;
mod id;
mod instruction;
mod module;
mod names;
mod number;
mod operands;
mod parse;
mod structure;
pub mod validate;

pub use id::{Id, IdMap};
pub use instruction::Instruction;
pub use module::{Header, Module};
pub use names::Name;
pub use number::{Number, NumberKind, NumberType};
pub use operands::{Operand, Operands};
pub use structure::{Block, Function, Region, Section};

use std::sync::Arc;

use bytes::Bytes;

use crate::model::*;

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [parse::CODES, encoding::CODES].into_iter().flatten()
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
    pub fn validate(&self, _rules: &validate::Rules) -> Verdict {
        todo!()
    }
}

impl Shader for Spirv {
    fn format(&self) -> Format {
        todo!()
    }
    fn diagnostics(&self) -> &Diagnostics {
        self.module.diagnostics()
    }
    fn outline(&self) -> Children {
        todo!()
    }
    fn overview(&self) -> Overview {
        todo!()
    }
    fn interface(&self) -> Interface {
        todo!()
    }
    fn listing(&self) -> Option<Box<dyn Listing>> {
        todo!()
    }
}
