//! The SPIR-V validator.

mod environment;

pub use environment::{Api, TargetEnv};

/// Which rules to apply.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Inferred from the module when `None`.
    pub target_env: Option<TargetEnv>,
}
