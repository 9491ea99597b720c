//! Rules about what a module declares: its layout, capabilities, decorations and interfaces.

use super::frame::*;
use crate::model::Code;

pub(super) const CODES: &[&[Code]] = &[];

pub(super) fn check(_inst: Inst) -> Check {
    Ok(())
}
