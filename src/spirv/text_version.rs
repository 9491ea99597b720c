//! Assembly text has no version of its own: the environment that it is assembled for gives it one.

use super::grammar::Version;
use super::lossless::Preamble;
use super::validate::Rules;
use super::{Header, Spirv};
use crate::model::{Diagnostic, Verdict, codes};

codes! {
    VERSION = "spirv/text-version": "Assembly text is valid only when assembled for another version than its comment gives, or than the latest.";
}

pub(super) fn validate(assembled: &Spirv, text: &str, rules: &Rules) -> Verdict {
    let stated = assembled.module.header().version;
    let at = |version: Version| {
        if version == stated {
            return assembled.validate(rules);
        }
        let mut bytes = assembled.module.bytes.to_vec();
        bytes[Header::VERSION_SPAN.range()].copy_from_slice(&version.0.to_le_bytes());
        Spirv::parse(bytes.into()).validate(rules)
    };
    if Preamble::read(text).lossless {
        return at(stated);
    }
    let verdict = at(rules.target_env.map_or(stated, |env| env.newest_spirv()));
    if rules.target_env.is_some() || !verdict.diagnostics.has_errors() {
        return verdict;
    }
    let others = (0..=Version::LATEST.minor()).map(|minor| Version::new(1, minor));
    let mut verdicts = others.filter(|&version| version != stated).map(|it| (it, at(it)));
    let Some((version, mut fitting)) = verdicts.find(|(_, it)| !it.diagnostics.has_errors()) else {
        return verdict;
    };
    let message = format!(
        "The text was checked as SPIR-V `{version}`, since it has errors as `{stated}`: assemble it with `--target-env spv{version}`"
    );
    fitting.diagnostics.push(Diagnostic::note(VERSION, Header::VERSION_SPAN, message));
    fitting
}
