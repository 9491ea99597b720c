//! How a rule reports an error.

use std::fmt;

use super::features::NEEDS_FEATURE;
use super::{Inst, Operand};
use crate::model::{Code, Diagnostic, Severity, Span};
use crate::spirv::grammar::Category;
use crate::spirv::validate::Relaxation;

/// A check ends here: it has reported an error, or depends on something that already has one.
#[derive(Clone, Copy, Debug)]
pub struct Stop;

/// `a?; b` runs `b` only if `a` holds. `a.and(b)` runs both, for independent checks.
pub type Check<T = ()> = Result<T, Stop>;

/// Reports an error at an [`Operand`], an [`Inst`] or a [`Problem`], and is `Err(Stop)`.
/// The message is formatted only if it will be listed, and gets its capital letter then.
macro_rules! fail {
    ($at:expr, $code:expr, $($message:tt)+) => {
        Err($crate::spirv::validate::frame::Problem::from($at)
            .report(&$code, format_args!($($message)+)))
    };
}

/// [`fail!`] unless the condition holds.
macro_rules! require {
    ($holds:expr, $($failure:tt)+) => {
        if $holds { Ok(()) } else { $crate::spirv::validate::frame::fail!($($failure)+) }
    };
}

pub(crate) use {fail, require};

/// Where an error lies, and what else explains it. The definition of an id is linked unasked.
#[derive(Clone, Copy)]
pub struct Problem<'a> {
    /// Word 0 stands for the whole instruction.
    at: Operand<'a>,
    related: Option<(Span, &'static str)>,
    vuid: Option<&'static str>,
    cause: Option<u32>,
    feature: Option<Relaxation>,
}

impl<'a> From<Operand<'a>> for Problem<'a> {
    fn from(at: Operand<'a>) -> Self {
        Self { at, related: None, vuid: None, cause: None, feature: None }
    }
}

impl<'a> From<Inst<'a>> for Problem<'a> {
    fn from(inst: Inst<'a>) -> Self {
        inst.operand_at(0).into()
    }
}

impl Problem<'_> {
    pub fn see(self, other: Inst, why: &'static str) -> Self {
        self.see_span(other.raw().span(), why)
    }

    pub fn see_span(self, span: Span, why: &'static str) -> Self {
        Self { related: Some((span, why)), ..self }
    }

    /// Cites the Vulkan specification. `vuid` is without its `VUID-`.
    pub fn vuid(self, vuid: &'static str) -> Self {
        Self { vuid: Some(vuid), ..self }
    }

    /// For a rule that holds outside Vulkan too, or a table in which `vuid` may be empty.
    pub fn vuid_in_vulkan(self, vuid: &'static str) -> Self {
        let is_vulkan = self.at.inst.cx.env.api() == crate::spirv::validate::Api::Vulkan;
        if is_vulkan && !vuid.is_empty() { self.vuid(vuid) } else { self }
    }

    /// For a mistake that shows in many places, such as a missing declaration: of the problems
    /// with one code and one `cause`, only the first is reported.
    pub fn once_for(self, cause: u32) -> Self {
        Self { cause: Some(cause), ..self }
    }

    /// For what `feature` makes legal. With that option nothing is reported, and with no
    /// environment chosen, one note. The check still ends, so make it the last or join it by `and`.
    pub fn unless(self, feature: Relaxation) -> Self {
        Self { feature: Some(feature), ..self }
    }

    #[cold]
    #[inline(never)]
    pub fn report(self, code: &Code, message: fmt::Arguments) -> Stop {
        let cx = self.at.inst.cx;
        if let Some(feature) = self.feature {
            if cx.rules.allows(feature) {
                return Stop;
            }
            if let Some(name) = feature.feature().filter(|_| cx.assumes_features()) {
                if cx.causes.borrow_mut().insert((feature as u32, NEEDS_FEATURE.name)) {
                    let message = format!("The device needs `{name}`. Without it: {message}");
                    let note = self.describe(NEEDS_FEATURE, message);
                    cx.report(Diagnostic { severity: Severity::Note, ..note });
                }
                return Stop;
            }
        }
        if self.cause.is_none_or(|cause| cx.causes.borrow_mut().insert((cause, code.name))) {
            let describe = || self.describe(*code, message.to_string());
            cx.diagnostics.borrow_mut().push_with(Severity::Error, describe);
        }
        self.at.distrust();
        Stop
    }

    fn describe(self, code: Code, mut message: String) -> Diagnostic {
        if let Some(first) = message.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        message.extend(self.vuid.into_iter().flat_map(|vuid| [" (VUID-", vuid, ")"]));

        let (inst, operand) = (self.at.inst, self.at.parsed());
        let span = operand.map_or(inst.raw().span(), |it| inst.raw().words_span(it.range()));
        let id = operand.filter(|it| it.kind.category() == Category::Id).map(|it| it.id());
        let definition = id.and_then(|id| inst.cx.lookup(id)).filter(|&other| other != inst);
        let definition = definition.map(|other| (other.raw().span(), "defined here"));

        let diagnostic = Diagnostic::error(code, span, message);
        let diagnostic = diagnostic.at_instruction(inst.index).in_place(inst.name());
        let related = definition.into_iter().chain(self.related);
        related.fold(diagnostic, |diagnostic, (span, why)| diagnostic.related(span, why))
    }
}
