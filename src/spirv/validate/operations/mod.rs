//! Rules about the operands and results of the instructions that compute.

use super::frame::*;
use crate::model::Code;

pub(super) const CODES: &[&[Code]] = &[];

pub(super) fn check(_inst: Inst) -> Check {
    Ok(())
}
