//! The DXBC envelope and its parts.

use bytes::Bytes;

use crate::model::*;

pub(crate) const CODES: &[Code] = &[];

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DXBC")
}

pub struct Container(Diagnostics);

impl Container {
    pub fn parse(_file: Bytes) -> Self {
        todo!()
    }
    pub fn validate(&self) -> Verdict {
        todo!()
    }
}

impl Shader for Container {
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
