//! Instructions that belong at the start or the end of a block.

use super::*;

codes! {
    MISPLACED = "spirv/place-in-block": "A phi, a local variable or a merge instruction is not where its block needs it.";
}

pub(super) fn check(cx: &Context) {
    for function in cx.module.functions() {
        for (place, block) in cx.module.blocks_of(function).iter().enumerate() {
            // What follows a misplaced instruction is misplaced for the same reason.
            let _ = check_block(cx, block.instructions.clone(), place == 0);
        }
    }
}

fn check_block(cx: &Context, block: std::ops::Range<u32>, is_entry: bool) -> Check {
    let mut first_other = None;
    for inst in cx.instructions_in(block.start + 1..block.end) {
        let (belongs, rule) = match inst.op() {
            Op::Line | Op::NoLine => continue,
            Op::Phi => (!is_entry, "at the start of a block other than the first"),
            Op::Variable | Op::UntypedVariableKHR => {
                (is_entry, "at the start of its function's first block")
            }
            op => {
                if matches!(op, Op::SelectionMerge | Op::LoopMerge) && inst.index + 1 < block.end {
                    check_merge(inst, cx.inst(inst.index + 1))?;
                }
                if first_other.is_none()
                    && !matches!(inst.ext_set(), Some(ExtSet::OpenClDebug | ExtSet::LegacyDebug))
                {
                    first_other = Some(inst);
                }
                continue;
            }
        };
        if belongs && first_other.is_none() {
            continue;
        }
        if inst.trust() != Trust::Sound || first_other.is_some_and(|it| it.trust() != Trust::Sound)
        {
            return Err(Stop);
        }
        let at = Problem::from(inst);
        let at =
            first_other.filter(|_| belongs).map_or(at, |other| at.see(other, "comes before it"));
        return fail!(at, MISPLACED, "`{}` belongs {rule}", inst.name());
    }
    Ok(())
}

fn check_merge(merge: Inst, next: Inst) -> Check {
    let other = if merge.op() == Op::LoopMerge { Op::Branch } else { Op::Switch };
    if next.op() == Op::BranchConditional || next.op() == other {
        return Ok(());
    }
    if merge.trust() != Trust::Sound || next.raw().is_malformed() {
        return Err(Stop);
    }
    let at = Problem::from(merge).see(next, "comes next");
    fail!(
        at,
        MISPLACED,
        "`{}` is followed by `{}`; expected `OpBranchConditional` or `{other}`",
        merge.name(),
        next.name()
    )
}
