//! The SPIR-V validator. [`frame`] is what rules are written in, and `docs/validation.md` shows how.

mod dispatch;
mod environment;
mod extended;
mod frame;
mod header;
mod ids;
mod inference;
mod recursion;

pub use environment::{Api, TargetEnv};

use self::frame::{Context, Preamble};
use super::Module;
use crate::model::{Code, Verdict};

/// Which rules to apply.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Inferred from the module when `None`.
    pub target_env: Option<TargetEnv>,
}

const CHECKED: &[&str] =
    &["binary encoding", "ids", "extension versions", "extended instructions", "recursion"];

const UNCHECKED: &[&str] = &[
    "module layout",
    "capabilities",
    "types and constants",
    "decorations",
    "entry points and interfaces",
    "control flow",
    "core instructions",
    "limits",
];

pub(super) fn codes() -> impl Iterator<Item = &'static Code> {
    let families = [header::CODES, ids::CODES, recursion::CODES];
    frame::CODES.iter().copied().chain(families).chain(extended::CODES.iter().copied()).flatten()
}

pub(super) fn validate(module: &Module, rules: &Rules) -> Verdict {
    let declared = Preamble::of(module);
    let env = rules.target_env.unwrap_or_else(|| inference::infer(module, &declared));
    let cx = Context::new(module, env, declared);

    header::check(&cx);
    ids::check(&cx);
    cx.for_each_sound_instruction(dispatch::check);
    recursion::check(&cx);
    cx.check_entry_limits();

    let owned = |families: &[&str]| families.iter().map(|&family| family.to_owned()).collect();
    Verdict {
        diagnostics: cx.into_diagnostics(),
        environment: Some(env.name().to_owned()),
        checked: owned(CHECKED),
        unchecked: owned(UNCHECKED),
    }
}
