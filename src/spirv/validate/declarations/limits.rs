//! The universal limits on sizes, and the width of literal numbers.

use super::queries::storage;
use crate::spirv::validate::Limit;
use crate::spirv::validate::frame::*;

codes! {
    LIMIT = "spirv/size-limit": "A structure, a switch or the number of variables is past a universal limit.";
    LITERAL = "spirv/literal-padding": "The unused high bits of a narrow number are not its sign, or zero.";
}

pub(super) fn check(cx: &Context) {
    let mut depths = TypeTable::<u32>::new(cx);
    for inst in cx.with_opcode(Op::TypeStruct) {
        let depth = 1 + Type(inst).members().map(|member| depths.get(member)).max().unwrap_or(0);
        inst.as_type().inspect(|&ty| *depths.get_mut(ty) = depth);
        let _ =
            check_count(inst, Limit::StructMembers, member_count(inst), "members in a structure");
        let _ = check_count(inst, Limit::StructDepth, depth as usize, "levels of structures");
    }
    for inst in cx.with_opcode(Op::Switch).filter(|inst| !inst.raw().is_malformed()) {
        let cases = inst.raw().operands().count().saturating_sub(2) / 2;
        let _ = check_count(inst, Limit::SwitchBranches, cases, "cases in a switch");
    }
    let (mut locals, mut globals) = (0, 0);
    for inst in cx.with_opcode(Op::Variable) {
        let (count, limit, things) = match storage(inst) {
            StorageClass::Function => (&mut locals, Limit::LocalVariables, "local variables"),
            _ => (&mut globals, Limit::GlobalVariables, "global variables"),
        };
        *count += 1;
        let _ = check_count(inst, limit, *count, things);
    }
}

fn check_count(inst: Inst, limit: Limit, count: usize, things: &str) -> Check {
    let most = inst.cx.rules.limit(limit);
    require!(
        count <= most as usize,
        Problem::from(inst).once_for(limit as u32),
        LIMIT,
        "This makes `{count}` {things}; the limit, `--{}`, is `{most}`",
        limit.flag()
    )
}

/// Of a constant, or the cases of a switch.
pub(super) fn check_literals(inst: Inst) -> Check {
    let typed = match inst.op() {
        Op::Switch => inst.operand_at(1).definition(),
        _ => Ok(inst),
    };
    let Some(ty) = typed.and_then(Inst::ty).ok().filter(|ty| ty.is_scalar()) else { return Ok(()) };
    let width = ty.width().unwrap_or(0);
    let (spare, words) = (width.wrapping_neg() % 32, width.div_ceil(32) as usize);
    if spare == 0 {
        return Ok(());
    }
    let is_signed = ty.op() == Op::TypeInt && !ty.is_unsigned();
    for last in (2 + words..inst.raw().words().len()).step_by(words + 1) {
        let (operand, word) = (inst.operand_at(last), inst.raw().word(last));
        let proper = match is_signed {
            true => ((word << spare).cast_signed() >> spare).cast_unsigned(),
            false => word << spare >> spare,
        };
        require!(
            word == proper,
            operand,
            LITERAL,
            "{operand} is stored as `{word:#010x}`; as a `{ty}` it must be `{proper:#010x}`"
        )?;
    }
    Ok(())
}
