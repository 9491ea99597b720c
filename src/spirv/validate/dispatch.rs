//! Hands each instruction to the one family that has its rules.

use super::frame::*;
use super::{declarations, extended, functions, operations};

#[inline]
pub(super) fn check(inst: Inst) -> Check {
    declarations::check(inst)?;
    match inst.op() {
        Op::Extension => extended::check_extension(inst),
        Op::ExtInstImport => extended::check_import(inst),
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended::check_instruction(inst),
        _ => functions::check(inst).and(operations::check(inst)),
    }
}
