//! Holds an instruction to the capabilities that the module declares.

use super::{Check, Inst, Problem, require};
use crate::model::codes;
use crate::spirv::grammar::Capability;

codes! {
    pub MISSING = "spirv/missing-capability": "Something is used without the capability that enables it.";
}

impl Inst<'_> {
    pub fn needs(self, capability: Capability) -> Check {
        let (at, name) = (Problem::from(self).once_for(capability.0), self.name());
        require!(
            self.cx.declared.has(capability),
            at,
            MISSING,
            "`{name}` needs `OpCapability {capability}`"
        )
    }
}
