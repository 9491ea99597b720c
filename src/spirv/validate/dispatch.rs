//! Hands each instruction to the one family that has its rules.

use super::extended;
use super::frame::*;

pub(super) fn check(inst: Inst) -> Check {
    match inst.op() {
        Op::Extension => extended::check_extension(inst),
        Op::ExtInstImport => extended::check_import(inst),
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended::check_instruction(inst),
        _ => Ok(()),
    }
}
