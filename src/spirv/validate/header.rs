//! The header's version and id bound, and the module's length.

use super::frame::*;
use crate::model::{Diagnostic, Verdict, grouped};
use crate::spirv::{Header, Module};

codes! {
    TOO_NEW = "spirv/version-too-new": "The target environment does not take this version of SPIR-V.";
    BOUND_LIMIT = "spirv/bound-limit": "The id bound is past the universal limit.";
    TOO_LONG = "spirv/instruction-limit": "The module has more instructions than can be validated.";
}

/// Bounds memory. Twice what a compiler's output has at the largest size that is read.
const MOST_INSTRUCTIONS: u32 = 30_000_000;

pub(super) fn refuse_if_too_long(module: &Module) -> Option<Verdict> {
    (module.instruction_count() > MOST_INSTRUCTIONS).then(|| {
        let most = grouped(MOST_INSTRUCTIONS.into());
        let message = format!("The module has more than the limit of {most} instructions");
        let mut diagnostics = module.diagnostics().clone();
        diagnostics.push(Diagnostic::error(TOO_LONG, Header::MAGIC_SPAN, message));
        let (checked, unchecked) = (vec!["binary encoding".into()], vec!["all other rules".into()]);
        Verdict { diagnostics, environment: None, checked, unchecked }
    })
}

pub(super) fn check(cx: &Context) {
    let (Header { version, bound, .. }, env) = (cx.module.header(), cx.env);
    let newest = env.newest_spirv();
    // The parser reports a version that does not exist.
    let exists = version <= Version::LATEST && version.0 & 0xFF == 0;
    if exists && version > newest {
        let message = format!(
            "The module is SPIR-V `{version}`, but the target, {env}, takes at most `{newest}`"
        );
        cx.report(Diagnostic::error(TOO_NEW, Header::VERSION_SPAN, message).in_place("Header"));
    }
    let limit = cx.rules.limit(super::Limit::IdBound);
    if bound > limit {
        let (bound, limit) = (grouped(bound.into()), grouped(limit.into()));
        let message = format!("The id bound is `{bound}`; expected at most `{limit}`");
        cx.report(Diagnostic::error(BOUND_LIMIT, Header::BOUND_SPAN, message).in_place("Header"));
    }
}
