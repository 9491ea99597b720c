//! One sweep over all operands, for the results that only some instructions may use.

use super::storage_classes::Stages;
use super::*;
use crate::spirv::IdMap;

codes! {
    FUNCTION_USE = "spirv/function-as-value": "A function or a function type is named by an instruction that cannot take one.";
}

/// What restricts the uses of an id.
type Marks = u8;
const LOGICAL_POINTER: Marks = 1;
const SMALL: Marks = 1 << 1;
const FUNCTION_OR_ITS_TYPE: Marks = 1 << 2;
const STAGE_BOUND: Marks = 1 << 3;
/// A type keeps the marks of its values this much higher.
const OF_VALUES: u32 = 4;

pub(super) fn check(cx: &Context) {
    let marks = mark(cx);
    let mut stages = Stages::new();
    for raw in cx.module.instructions() {
        let inst = cx.inst(raw.index());
        if inst.trust() != Trust::Sound {
            continue;
        }
        let mut unchecked = LOGICAL_POINTER | SMALL | FUNCTION_OR_ITS_TYPE | STAGE_BOUND;
        if matches!(raw.opcode(), Op::Load | Op::Store | Op::AccessChain) {
            unchecked &= !LOGICAL_POINTER;
        }
        raw.for_each_id(|word, id| {
            let found = marks.get(id) & unchecked;
            if found != 0 {
                // An instruction's first pointer stands for all of them.
                unchecked &= !(found & LOGICAL_POINTER);
                if check_operand(inst.operand_at(word), found, &mut stages).is_err() {
                    unchecked &= STAGE_BOUND;
                }
            }
        });
        if raw.result().is_some_and(|id| marks.get(id) & LOGICAL_POINTER != 0)
            && inst.trust() == Trust::Sound
        {
            let _ = logical_pointers::check_result(inst);
        }
    }
}

fn mark(cx: &Context) -> IdMap<Marks> {
    let mut marks = cx.module.id_map();
    let only_if = |holds: bool, marks: Marks| if holds { marks } else { 0 };
    let checks_pointers = logical_pointers::are_checked(cx);
    for raw in cx.module.instructions() {
        let inst = cx.inst(raw.index());
        let Some(id) = raw.result().filter(|_| inst.trust() == Trust::Sound) else { continue };
        let by_type = match raw.result_type() {
            Some(ty) => marks.get(ty) >> OF_VALUES,
            None => inst.as_type().map_or(0, |ty| {
                let is_pointer = checks_pointers && logical_pointers::is_logical(ty);
                (only_if(is_pointer, LOGICAL_POINTER) | only_if(small_types::is_limited(ty), SMALL))
                    << OF_VALUES
            }),
        };
        let is_function = matches!(raw.opcode(), Op::Function | Op::TypeFunction);
        let is_bound = Stages::rule_for(inst).is_some();
        marks.set(
            id,
            by_type | only_if(is_function, FUNCTION_OR_ITS_TYPE) | only_if(is_bound, STAGE_BOUND),
        );
    }
    marks
}

fn check_operand(operand: Operand, marks: Marks, stages: &mut Stages) -> Check {
    let definition = operand.definition()?;
    if marks & STAGE_BOUND != 0 {
        stages.note_use(operand.inst, definition);
    }
    if marks & FUNCTION_OR_ITS_TYPE != 0 {
        let is_taken = takes(operand.inst, definition);
        require!(
            is_taken,
            operand,
            FUNCTION_USE,
            "{operand} is an `{}`, which it cannot take",
            definition.name()
        )?;
    }
    if marks & SMALL != 0 {
        small_types::check_use(operand)?;
    }
    if marks & LOGICAL_POINTER != 0 { logical_pointers::check_operand(operand) } else { Ok(()) }
}

#[rustfmt::skip]
fn takes(user: Inst, function_or_type: Inst) -> bool {
    let op = user.op();
    if op.class() == Class::Annotation || user.ext_set().is_some_and(ExtSet::is_non_semantic) {
        return true;
    }
    if function_or_type.is_type() {
        return matches!(op, Op::Function | Op::AsmINTEL) || op.class() == Class::Debug
            || op == Op::TypePointer && has(user, Capability::FunctionPointersINTEL);
    }
    matches!(user.ext_set(), Some(ExtSet::OpenClDebug | ExtSet::LegacyDebug)) || matches!(
        op,
        Op::Name | Op::EntryPoint | Op::ConditionalEntryPointINTEL | Op::ExecutionMode
        | Op::ExecutionModeId | Op::FunctionCall | Op::ConstantFunctionPointerINTEL
        | Op::CooperativeMatrixPerElementOpNV | Op::CooperativeMatrixReduceNV
        | Op::CooperativeMatrixLoadTensorNV | Op::EnqueueKernel
    ) || user.name().starts_with("OpGetKernel")
}
