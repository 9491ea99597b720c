//! Rules about types, constants, memory, functions and their control flow.

use super::frame::*;
use crate::model::Code;

pub(super) const CODES: &[&[Code]] = &[];

pub(super) fn check(_inst: Inst) -> Check {
    Ok(())
}
