//! The SPIR-V validator. [`frame`] is what rules are written in, and `docs/validation.md` shows how.

mod declarations;
mod dispatch;
mod environment;
mod extended;
pub(super) mod frame;
mod functions;
mod header;
mod ids;
mod inference;
mod operations;
mod options;
mod recursion;

pub use environment::{Api, TargetEnv};
pub use options::{Descriptor, DescriptorLayout, Limit, Relaxation, Rules};

use self::frame::{Context, Preamble};
use super::Module;
use crate::model::{Code, Verdict};

const CHECKED: &[&str] = &[
    "binary encoding",
    "ids",
    "module layout",
    "capabilities",
    "extension versions",
    "limits",
    "decorations",
    "entry points and interfaces",
    "types and constants",
    "memory",
    "functions and control flow",
    "operations",
    "extended instructions",
    "recursion",
];

pub(super) fn codes() -> impl Iterator<Item = &'static Code> {
    const GROUPS: &[&[&[Code]]] = &[
        frame::CODES,
        &[header::CODES, ids::CODES, recursion::CODES],
        declarations::CODES,
        functions::CODES,
        operations::CODES,
        extended::CODES,
    ];
    GROUPS.iter().copied().flatten().copied().flatten()
}

pub(super) fn validate(module: &Module, rules: &Rules) -> Verdict {
    if let Some(refusal) = header::refuse_if_too_long(module) {
        return refusal;
    }
    let declared = Preamble::of(module);
    let env = rules.target_env.unwrap_or_else(|| inference::infer(module, &declared));
    let cx = Context::new(module, rules, env, declared);

    header::check(&cx);
    let distant_users = ids::check(&cx);
    declarations::check_form(&cx);
    functions::check_uniqueness(&cx);
    cx.for_each_sound_instruction(dispatch::check);
    functions::check_module(&cx, &distant_users);
    operations::check_module(&cx);
    let unchecked = declarations::check_module(&cx);
    recursion::check(&cx);
    cx.check_entry_limits();

    Verdict {
        diagnostics: cx.into_diagnostics(),
        environment: Some(env.name().to_owned()),
        checked: CHECKED.iter().map(|&family| family.into()).collect(),
        unchecked: unchecked.into_iter().map(Into::into).collect(),
    }
}
