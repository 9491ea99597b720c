//! The header's version and id bound.

use super::frame::*;
use crate::model::{Diagnostic, grouped};
use crate::spirv::Header;

codes! {
    TOO_NEW = "spirv/version-too-new": "The target environment does not take this version of SPIR-V.";
    BOUND_LIMIT = "spirv/bound-limit": "The id bound is past the universal limit.";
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
