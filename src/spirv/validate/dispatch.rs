//! Hands each instruction to the one family that has its rules.

use super::frame::*;
use super::{declarations, extended, functions, operations};

#[inline]
#[rustfmt::skip]
pub(super) fn check(inst: Inst) -> Check {
    if matches!(inst.op(), Op::Name | Op::Label | Op::FunctionEnd) {
        return Ok(());
    }
    declarations::check(inst)?;
    match inst.op() {
        Op::MemberName | Op::Decorate | Op::MemberDecorate | Op::Capability | Op::Line => Ok(()),
        Op::Load | Op::Store | Op::AccessChain | Op::Variable | Op::Constant | Op::TypePointer
        | Op::Branch | Op::BranchConditional | Op::SelectionMerge | Op::Phi | Op::Function | Op::Return => functions::check(inst),
        op if (Op::VectorExtractDynamic..=Op::Transpose).contains(&op)
            || (Op::ConvertFToU..=Op::FwidthCoarse).contains(&op) => operations::check(inst),
        Op::Extension => extended::check_extension(inst),
        Op::ExtInstImport => extended::check_import(inst),
        Op::ExtInst | Op::ExtInstWithForwardRefsKHR => extended::check_instruction(inst),
        _ => functions::check(inst).and(operations::check(inst)),
    }
}
