//! Resolves every id, so that the rules after it can trust them.

use super::frame::*;
use crate::spirv::{Header, Id, IdMap};

codes! {
    BEYOND_BOUND = "spirv/id-beyond-bound": "A result id is not below the header's bound.";
    UNDEFINED = "spirv/id-undefined": "An id is used, but nothing defines it.";
    TOO_EARLY = "spirv/id-used-early": "An id is used before its definition, where that is not allowed.";
    NOT_A_TYPE = "spirv/not-a-type": "A result type names something that is no type.";
    NON_SEMANTIC = "spirv/non-semantic-use": "The result of a non-semantic instruction is used by a semantic one.";
    FORWARD_FORM = "spirv/forward-reference-form": "`OpExtInstWithForwardRefsKHR` is semantic, or has no forward reference.";
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Seen {
    #[default]
    Nothing,
    ForwardPointer,
    /// As undefined or defined too late. One error stands for all its uses.
    Reported,
}

struct Resolver<'a> {
    seen: IdMap<Seen>,
    /// Names, decorations and branches whose target never comes. A use as a value is a better
    /// place for that error, so these wait for the end.
    dangling: Vec<Operand<'a>>,
    position: Position,
    distant_users: Vec<u32>,
}

/// Where the walk stands, by the indices of instructions.
struct Position {
    first_function: u32,
    /// From the current `OpFunction` to the end of its first block.
    entry: std::ops::Range<u32>,
    /// Of the current block, or 0 before the function's first.
    label: u32,
}

impl Position {
    #[inline]
    fn advance(&mut self, index: u32, op: Op) {
        match op {
            Op::Function => {
                let first_function = self.first_function.min(index);
                *self = Self { first_function, entry: index..u32::MAX, label: 0 };
            }
            Op::Label if self.label == 0 => self.label = index,
            Op::Label => (self.entry.end, self.label) = (self.entry.end.min(index), index),
            _ => {}
        }
    }

    /// Whether a definition before this block dominates it, whatever the branches are.
    #[inline]
    fn reaches_every_block(&self, definition: u32) -> bool {
        definition < self.first_function || self.entry.contains(&definition)
    }
}

/// Gives the instructions whose operands only the control-flow graph can judge, in file order.
pub(super) fn check(cx: &Context) -> Vec<u32> {
    let position = Position { first_function: u32::MAX, entry: 0..0, label: 0 };
    let mut resolver = Resolver {
        seen: cx.module.id_map(),
        dangling: Vec::new(),
        position,
        distant_users: Vec::new(),
    };
    for inst in cx.instructions() {
        resolver.resolve(inst);
    }
    for operand in std::mem::take(&mut resolver.dangling) {
        let _ = resolver.report_missing(operand);
    }
    let _ = check_bound(cx);
    resolver.distant_users
}

impl<'a> Resolver<'a> {
    fn resolve(&mut self, inst: Inst<'a>) {
        let raw = inst.raw();
        if raw.is_malformed() {
            inst.distrust(Trust::Unusable);
            // Of two definitions, a use could mean either.
            if let Some(first) = raw.result().and_then(|id| inst.cx.lookup(id)) {
                first.distrust(Trust::Unusable);
            }
            return;
        }
        self.position.advance(inst.index, inst.op());
        let mut looks_forward = false;
        let mut is_distant = matches!(inst.op(), Op::Phi | Op::ExtInstWithForwardRefsKHR);
        let (cx, type_word) = (inst.cx, usize::from(inst.is_value()));
        let (index, label) = (inst.index, self.position.label);
        raw.for_each_id(
            #[inline(always)]
            |word, id| match cx.lookup(id) {
                Some(earlier) if earlier.index < index => {
                    if earlier.index < label {
                        is_distant |= !self.position.reaches_every_block(earlier.index);
                    }
                    let is_usual = match word == type_word {
                        true => earlier.is_type(),
                        false if earlier.is_value() => {
                            !earlier.op().is_extended() || is_mathematics(earlier)
                        }
                        false => {
                            earlier.op() == Op::Label
                                && earlier.trust() == Trust::Sound
                                && names_labels(inst)
                        }
                    };
                    if !is_usual {
                        let _ = check_unusual_use(inst.operand_at(word), earlier);
                    }
                }
                Some(_) if word != type_word && may_name_anything_later(inst.op()) => {
                    looks_forward = true;
                }
                later => {
                    looks_forward = true;
                    let _ = self.check_forward_use(inst.operand_at(word), later.is_some());
                }
            },
        );
        if is_distant {
            self.distant_users.push(inst.index);
        }
        match inst.op() {
            Op::TypeForwardPointer => self.seen.set(raw.id(1), Seen::ForwardPointer),
            Op::ExtInstWithForwardRefsKHR => _ = check_forward_form(inst, looks_forward),
            _ => {}
        }
    }

    #[inline(never)]
    fn check_forward_use(&mut self, operand: Operand<'a>, is_defined: bool) -> Check {
        let allowed = match operand.inst.is_type() {
            true => self.seen.get(operand.id()) == Seen::ForwardPointer,
            false => !operand.is_result_type() && may_look_forward(operand),
        };
        if allowed && is_defined {
            return Ok(());
        }
        operand.distrust();
        if !allowed {
            return self.report_missing(operand);
        }
        if self.dangling.len() < MOST_DANGLING {
            self.dangling.push(operand);
        }
        Err(Stop)
    }

    fn report_missing(&mut self, operand: Operand) -> Check {
        let (cx, id) = (operand.inst.cx, operand.id());
        if std::mem::replace(self.seen.get_mut(id), Seen::Reported) == Seen::Reported {
            return Err(Stop);
        }
        let (place, name) = (operand.place(), cx.module.name_of(id));
        match cx.lookup(id) {
            Some(_) => fail!(operand, TOO_EARLY, "{place} is `{name}`, which is not defined yet"),
            None if cx.module.has_unread_words() => Err(Stop),
            None => fail!(operand, UNDEFINED, "{place} is `{name}`, which nothing defines"),
        }
    }
}

/// Bounds memory, far past the number of problems that are listed.
const MOST_DANGLING: usize = 1 << 16;

#[inline(never)]
fn check_unusual_use(operand: Operand, definition: Inst) -> Check {
    let user = operand.inst;
    if definition.raw().is_malformed() {
        operand.distrust();
        Err(Stop)
    } else if operand.is_result_type() {
        let at = Problem::from(operand).once_for(definition.index);
        fail!(at, NOT_A_TYPE, "{operand} is {}; expected a type", definition.kind())
    } else if definition.is_type() && !takes_types(user) {
        operand.fail_as_no_value(definition)
    } else if is_non_semantic(definition) && !is_non_semantic(user) {
        fail!(operand, NON_SEMANTIC, "{operand} is non-semantic, so a driver may drop it")
    } else if is_bare_handle(definition) && !takes_handles(user) {
        operand.fail_as_no_value(definition)
    } else {
        Ok(())
    }
}

fn check_forward_form(inst: Inst, looks_forward: bool) -> Check {
    let (op, name) = (inst.op(), inst.name());
    require!(
        is_non_semantic(inst),
        inst,
        FORWARD_FORM,
        "`{name}` is semantic, so it cannot use `{op}`"
    )?;
    require!(looks_forward, inst, FORWARD_FORM, "`{name}` uses `{op}`, but refers to nothing later")
}

/// A low bound is one mistake, however many ids pass it.
fn check_bound(cx: &Context) -> Check {
    let bound = cx.module.header().bound;
    if cx.module.greatest_result.0 < bound {
        return Ok(());
    }
    let mut beyond = cx.instructions().filter_map(|inst| {
        let raw = inst.raw();
        let Id(id) = raw.result().filter(|id| id.0 >= bound && !raw.is_malformed())?;
        Some((id, inst.operand_at(raw.result_word()?)))
    });
    let Some((id, result)) = beyond.next() else { return Ok(()) };
    let needed = u64::from(beyond.map(|(id, _)| id).fold(id, u32::max)) + 1;
    let at = Problem::from(result).see_span(Header::BOUND_SPAN, "the bound");
    fail!(
        at,
        BEYOND_BOUND,
        "`%{id}` is not below the id bound, `{bound}`, which needs to be `{needed}`"
    )
}

fn is_mathematics(inst: Inst) -> bool {
    matches!(inst.ext_set(), Some(ExtSet::Glsl | ExtSet::OpenCl)) && !inst.raw().is_malformed()
}

fn is_non_semantic(inst: Inst) -> bool {
    inst.ext_set().is_some_and(ExtSet::is_non_semantic)
}

/// A result that is neither a type nor a value, and that only certain instructions name: a label, say.
fn is_bare_handle(definition: Inst) -> bool {
    definition.raw().result_type().is_none() && !definition.is_type() && !takes_handles(definition)
}

/// Names, decorations and debug information, which can be about anything.
fn only_describes(inst: Inst) -> bool {
    let op = inst.op();
    is_non_semantic(inst)
        || matches!(inst.ext_set(), Some(ExtSet::OpenClDebug | ExtSet::LegacyDebug))
        || matches!(op.class(), Class::Debug | Class::Annotation) && op != Op::DecorationGroup
}

/// The operation, looking through `OpSpecConstantOp`.
fn operation(inst: Inst) -> Op {
    if inst.op() == Op::SpecConstantOp { Op(inst.raw().word(3)) } else { inst.op() }
}

#[rustfmt::skip]
fn takes_types(inst: Inst) -> bool {
    inst.is_type() || matches!(
        operation(inst),
        Op::Function | Op::SizeOf | Op::ConstantSizeOfEXT | Op::AsmINTEL | Op::AbortKHR
        | Op::CooperativeMatrixLengthNV | Op::CooperativeMatrixLengthKHR | Op::BufferPointerEXT
        | Op::UntypedVariableKHR | Op::UntypedArrayLengthKHR | Op::UntypedImageTexelPointerEXT
        | Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedPtrAccessChainKHR | Op::UntypedInBoundsPtrAccessChainKHR
    ) || only_describes(inst)
}

/// Instructions whose own rules say what their operands may be.
#[rustfmt::skip]
fn takes_handles(inst: Inst) -> bool {
    names_labels(inst) || matches!(
        inst.op(),
        Op::ExtInstImport | Op::ExtInst | Op::ExtInstWithForwardRefsKHR
        | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL
    ) || !inst.is_type() && takes_types(inst)
}

#[rustfmt::skip]
fn names_labels(inst: Inst) -> bool {
    matches!(
        inst.op(),
        Op::Branch | Op::BranchConditional | Op::Switch | Op::SelectionMerge | Op::LoopMerge | Op::Phi
    )
}

#[inline]
#[rustfmt::skip]
fn may_name_anything_later(op: Op) -> bool {
    matches!(
        op,
        Op::EntryPoint | Op::ExecutionMode | Op::ExecutionModeId | Op::Name | Op::MemberName
        | Op::Decorate | Op::DecorateId | Op::DecorateString | Op::MemberDecorate
        | Op::MemberDecorateIdEXT | Op::MemberDecorateString | Op::ConditionalEntryPointINTEL
        | Op::ConditionalCapabilityINTEL | Op::ConditionalExtensionINTEL
        | Op::TypeForwardPointer | Op::Branch | Op::SelectionMerge | Op::LoopMerge | Op::Phi
        | Op::ExtInstWithForwardRefsKHR
    )
}

#[rustfmt::skip]
fn may_look_forward(operand: Operand) -> bool {
    let (inst, word) = (operand.inst, operand.word);
    match inst.op() {
        op if may_name_anything_later(op) => true,
        Op::GroupDecorate | Op::GroupMemberDecorate | Op::BranchConditional | Op::Switch => word > 1,
        // The rest name a function or a graph.
        Op::GraphEntryPointARM => word == 1,
        Op::FunctionCall | Op::ConstantFunctionPointerINTEL | Op::GetKernelWorkGroupSize
        | Op::GetKernelPreferredWorkGroupSizeMultiple => word == 3,
        Op::GetKernelNDrangeSubGroupCount | Op::GetKernelNDrangeMaxSubGroupSize
        | Op::CooperativeMatrixPerElementOpNV => word == 4,
        Op::CooperativeMatrixReduceNV => word == 5,
        Op::CooperativeMatrixLoadTensorNV => word > 7,
        Op::EnqueueKernel => word == 9,
        Op::ExtInst => match (inst.ext_set(), OpenClDebug(inst.ext_number())) {
            (Some(ExtSet::OpenClDebug | ExtSet::LegacyDebug), OpenClDebug::DebugFunction) => word == 14,
            (Some(ExtSet::OpenClDebug), OpenClDebug::DebugTypeComposite) => word >= 14,
            (Some(ExtSet::LegacyDebug), OpenClDebug::DebugTypeComposite) => word >= 13,
            _ => false,
        },
        _ => false,
    }
}
