//! Holds an instruction to the capabilities that the module declares.

use super::{Check, Inst, Stop, fail};
use crate::model::codes;
use crate::spirv::grammar::Capability;

codes! {
    MISSING = "spirv/missing-capability": "Something is used without the capability that enables it.";
}

impl Inst<'_> {
    /// One line is missing from the module, so only the first instruction to need it is reported.
    pub fn needs(self, capability: Capability) -> Check {
        if self.cx.declared.has(capability) {
            return Ok(());
        }
        let mut missed = self.cx.missed_capabilities.borrow_mut();
        if missed.contains(&capability) {
            return Err(Stop);
        }
        missed.push(capability);
        fail!(self, MISSING, "`{}` needs `OpCapability {capability}`", self.name())
    }
}
