//! SPIR-V modules.

pub mod validate;

use bytes::Bytes;

use crate::model::*;

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [].iter()
}

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(&[3, 2, 0x23, 7])
}

pub struct Spirv(Diagnostics);

impl Spirv {
    pub fn parse(_file: Bytes) -> Self {
        todo!()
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
        &self.0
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
