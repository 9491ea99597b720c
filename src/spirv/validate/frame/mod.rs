//! The vocabulary of rules. A family starts with `use super::frame::*`.
//!
//! A rule is a function from an [`Inst`] to a [`Check`]. Everything that it can ask is total: a
//! question about something already reported answers [`Stop`], so `?` drops that one check and
//! no error follows from another.

mod calls;
mod capabilities;
mod contents;
mod context;
mod cooperative;
mod decorations;
mod facts;
mod features;
mod image;
mod inst;
mod likeness;
mod modes;
mod operand;
mod pointers;
mod preamble;
mod problem;
mod scope;
mod shape;
mod signature;
mod types;
mod wording;

pub(super) use calls::{EntryLimit, FRAGMENT_ONLY};
pub(super) use capabilities::MISSING as MISSING_CAPABILITY;
pub(super) use contents::Holds;
pub(super) use context::{Context, Trust};
pub(super) use cooperative::{Extent, Reshaping};
pub(super) use decorations::{Decorated, Decorations};
pub(super) use image::Image;
pub(super) use inst::{Inst, is_variable};
pub(super) use likeness::Likeness;
pub(super) use operand::{BAD_VALUE, Operand};
pub(super) use pointers::Chain;
pub(super) use preamble::{EntryPoint, Preamble};
pub(super) use problem::{Check, Problem, Stop, fail, require};
pub(super) use scope::{EXECUTION_SCOPE, MEMORY_SCOPE};
pub(super) use shape::{Shape, *};
pub(super) use signature::{OPERAND_TYPE, RESULT_TYPE, Signature, signature};
pub(super) use types::Type;

pub(super) use crate::model::codes;
pub(super) use crate::spirv::grammar::*;

pub(super) const CODES: &[&[crate::model::Code]] = &[
    calls::CODES,
    capabilities::CODES,
    decorations::CODES,
    features::CODES,
    operand::CODES,
    scope::CODES,
    signature::CODES,
];
