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
mod queries;
mod scope;
mod shape;
mod signature;
mod type_table;
mod types;
mod wording;

pub(in crate::spirv) use calls::{EntryLimit, FRAGMENT_ONLY};
pub(in crate::spirv) use capabilities::MISSING as MISSING_CAPABILITY;
pub(in crate::spirv) use contents::Holds;
pub(in crate::spirv) use context::{Context, Trust};
pub(in crate::spirv) use cooperative::{Extent, Reshaping};
pub(in crate::spirv) use decorations::{Decorated, Decorations};
pub(in crate::spirv) use image::Image;
pub(in crate::spirv) use inst::{Inst, is_constant, is_variable};
pub(in crate::spirv) use likeness::Likeness;
pub(in crate::spirv) use operand::{BAD_VALUE, Operand};
pub(in crate::spirv) use pointers::Chain;
pub(in crate::spirv) use preamble::{EntryPoint, Preamble};
pub(in crate::spirv) use problem::{Check, Problem, Stop, fail, require};
pub(in crate::spirv) use queries::*;
pub(in crate::spirv) use scope::{EXECUTION_SCOPE, MEMORY_SCOPE};
pub(in crate::spirv) use shape::{Shape, *};
pub(in crate::spirv) use signature::{OPERAND_TYPE, RESULT_TYPE, Signature, signature};
pub(in crate::spirv) use type_table::TypeTable;
pub(in crate::spirv) use types::Type;

pub(in crate::spirv) use crate::model::codes;
pub(in crate::spirv) use crate::spirv::grammar::*;

pub(super) const CODES: &[&[crate::model::Code]] = &[
    calls::CODES,
    capabilities::CODES,
    decorations::CODES,
    features::CODES,
    operand::CODES,
    scope::CODES,
    signature::CODES,
];
