//! The core debug instructions.

use super::queries::expect_member;
use crate::spirv::validate::frame::*;

codes! {
    TARGET = "spirv/debug-target": "A member's name or a continued source has nothing to belong to.";
}

pub(super) fn check(inst: Inst) -> Check {
    match inst.op() {
        Op::MemberName => expect_member(inst.operand_at(1), TARGET),
        Op::Line => inst.operand_at(1).expect(&STRING),
        _ => {
            let previous = inst.index.checked_sub(1).map(|index| inst.cx.inst(index).op());
            let follows = matches!(previous, Some(Op::Source | Op::SourceContinued));
            require!(
                follows,
                inst,
                TARGET,
                "`OpSourceContinued` must follow the source it continues"
            )
        }
    }
}
