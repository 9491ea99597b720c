//! One sweep over all operands, for the results that only some instructions may use.

use super::storage_classes::Stages;
use super::*;
use crate::spirv::{IdMap, Region, Section};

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

struct Sweep {
    marks: IdMap<Marks>,
    stages: Stages,
    checks_pointers: bool,
    has_small_types: bool,
}

pub(super) fn check(cx: &Context) {
    let checks_pointers = logical_pointers::are_checked(cx);
    let mut sweep = Sweep {
        marks: cx.module.id_map(),
        stages: Stages::new(),
        checks_pointers,
        has_small_types: false,
    };
    // Functions are named before they are defined.
    for function in cx.module.functions() {
        sweep.marks.set(cx.inst(function.instructions.start).raw().id(2), FUNCTION_OR_ITS_TYPE);
    }
    let is_sound = |inst: &Inst| inst.trust() == Trust::Sound;
    let instructions_of = |region: &Region| cx.instructions_in(region.instructions.clone());
    let is_early = |region: &&Region| region.section < Section::Globals;
    // These may name any later result, as may those of the early sections.
    let mut waiting = Vec::new();
    for region in cx.module.regions().iter().filter(|region| !is_early(region)) {
        for inst in instructions_of(region).filter(is_sound) {
            match inst.op() {
                Op::Phi | Op::ExtInstWithForwardRefsKHR => waiting.push(inst.index),
                _ => sweep.check_operands(inst),
            }
            sweep.mark(inst);
        }
    }
    for region in cx.module.regions().iter().filter(is_early) {
        for inst in instructions_of(region).filter(is_sound) {
            // Only a small value cannot be named.
            if inst.op() != Op::Decorate && (inst.op() != Op::Name || sweep.has_small_types) {
                sweep.check_operands(inst);
            }
        }
    }
    for inst in waiting.into_iter().map(|index| cx.inst(index)).filter(is_sound) {
        sweep.check_operands(inst);
    }
}

impl Sweep {
    #[inline(always)]
    fn check_operands(&mut self, inst: Inst) {
        let mut unchecked = LOGICAL_POINTER | SMALL | FUNCTION_OR_ITS_TYPE | STAGE_BOUND;
        if matches!(inst.op(), Op::Load | Op::Store | Op::AccessChain) {
            unchecked &= !LOGICAL_POINTER;
        }
        inst.raw().for_each_id(|word, id| {
            let found = self.marks.get(id) & unchecked;
            if found != 0 {
                // An instruction's first pointer stands for all of them.
                unchecked &= !(found & LOGICAL_POINTER);
                if check_operand(inst.operand_at(word), found, &mut self.stages).is_err() {
                    unchecked &= STAGE_BOUND;
                }
            }
        });
    }

    #[inline]
    fn mark(&mut self, inst: Inst) {
        let raw = inst.raw();
        let Some(id) = raw.result() else { return };
        let only_if = |holds: bool, marks: Marks| if holds { marks } else { 0 };
        let of_values = |ty| {
            let is_pointer = self.checks_pointers && logical_pointers::is_logical(ty);
            only_if(is_pointer, LOGICAL_POINTER) | only_if(small_types::is_limited(ty), SMALL)
        };
        let by_type = match raw.result_type() {
            Some(ty) => self.marks.get(ty) >> OF_VALUES,
            None if inst.op() == Op::Label => return,
            None => inst.as_type().map_or(0, of_values) << OF_VALUES,
        };
        if by_type & LOGICAL_POINTER != 0 && inst.trust() == Trust::Sound {
            let _ = logical_pointers::check_result(inst);
        }
        let own = match inst.op() {
            Op::Function | Op::TypeFunction => FUNCTION_OR_ITS_TYPE,
            Op::Variable | Op::TypePointer => {
                only_if(Stages::rule_for(inst).is_some(), STAGE_BOUND)
            }
            _ => 0,
        };
        if by_type | own != 0 {
            self.has_small_types |= by_type & SMALL != 0;
            self.marks.set(id, by_type | own);
        }
    }
}

#[inline(never)]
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
