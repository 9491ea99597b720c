//! Memory semantics operands.

use super::common::*;
use MemorySemantics as S;

codes! {
    SEMANTICS = "spirv/memory-semantics": "Memory semantics are not constant, contradict themselves, or do not suit their instruction.";
}

const fn any_of(a: S, b: S) -> S {
    S(a.0 | b.0)
}

const ACQUIRES: S = any_of(S::Acquire, S::AcquireRelease);
const RELEASES: S = any_of(S::Release, S::AcquireRelease);
const ORDERS: S = any_of(any_of(ACQUIRES, RELEASES), S::SequentiallyConsistent);
const STORAGE: S =
    any_of(any_of(S::UniformMemory, S::WorkgroupMemory), any_of(S::ImageMemory, S::OutputMemory));

const CAPABILITIES: [(S, Capability); 2] = [
    (S::UniformMemory, Capability::Shader),
    (
        any_of(any_of(S::OutputMemory, S::Volatile), any_of(S::MakeAvailable, S::MakeVisible)),
        Capability::VulkanMemoryModel,
    ),
];

/// Semantics that come right after their memory scope.
pub(super) const AFTER_SCOPE: Shape = Shape::Rule(|operand| check(operand, operand.neighbour(-1)));

/// Those of a comparison that fails, which follow those of one that succeeds.
pub(super) const IF_UNEQUAL: Shape = Shape::Rule(|operand| {
    if operand.id() != operand.neighbour(-1).id() {
        check(operand, operand.neighbour(-2))?;
    }
    check_unequal(operand)
});

/// Whether it is broken, its VUID, and what to say after the semantics.
type Rule = (bool, &'static str, &'static str);

fn follows_vulkan(inst: Inst) -> bool {
    inst.cx.is_vulkan() || has(inst, Capability::VulkanMemoryModel)
}

fn report_first(operand: Operand, value: S, rules: &[Rule]) -> Check {
    let Some(&(_, vuid, why)) = rules.iter().find(|rule| rule.0) else { return Ok(()) };
    let at = Problem::from(operand).vuid_in_vulkan(vuid).once_for(operand.id().0);
    fail!(at, SEMANTICS, "{operand} is `{value}`; {why}")
}

#[rustfmt::skip]
fn check(operand: Operand, scope: Operand) -> Check {
    let Some(value) = operand.expect_fixed_in_shaders(SEMANTICS)?.map(S) else { return Ok(()) };
    for (_, capability) in CAPABILITIES.into_iter().filter(|(bits, _)| value.intersects(*bits)) {
        operand.needs(capability, value)?;
    }
    let (op, vulkan) = (operand.inst.op(), follows_vulkan(operand.inst));
    let (acquires, releases) = (value.intersects(ACQUIRES), value.intersects(RELEASES));
    let (is_ordered, has_storage) = (value.intersects(ORDERS), value.intersects(STORAGE));
    let is_private = scope.integer().is_ok_and(|scope| scope == u64::from(Scope::Invocation.0));
    report_first(operand, value, &[
        ((value.0 & ORDERS.0).count_ones() > 1,
            "StandaloneSpirv-MemorySemantics-10865", "expected at most one memory order"),
        (vulkan && value.contains(S::SequentiallyConsistent),
            "StandaloneSpirv-MemorySemantics-10866", "Vulkan has no sequential consistency"),
        (acquires && matches!(op, Op::AtomicStore | Op::AtomicFlagClear),
            "StandaloneSpirv-MemorySemantics-10867", "a store cannot acquire"),
        (releases && op == Op::AtomicLoad,
            "StandaloneSpirv-MemorySemantics-10868", "a load cannot release"),
        (vulkan && !is_ordered && op == Op::MemoryBarrier,
            "StandaloneSpirv-MemorySemantics-10869", "a memory barrier must acquire or release"),
        (vulkan && is_ordered && !has_storage,
            "StandaloneSpirv-MemorySemantics-10870", "an order needs uniform, workgroup, image or output memory to apply to"),
        (vulkan && !is_ordered && has_storage,
            "StandaloneSpirv-MemorySemantics-10871", "a kind of memory needs `Acquire`, `Release` or `AcquireRelease`"),
        (value.contains(S::MakeAvailable) && !releases,
            "StandaloneSpirv-MemorySemantics-10872", "only a release makes writes available"),
        (value.contains(S::MakeVisible) && !acquires,
            "StandaloneSpirv-MemorySemantics-10873", "only an acquire makes writes visible"),
        (value.contains(S::Volatile) && op.class() != Class::Atomic,
            "StandaloneSpirv-MemorySemantics-13551", "only atomics can be volatile"),
        (vulkan && is_ordered && is_private,
            "StandaloneSpirv-None-04641", "the `Invocation` scope takes no memory order"),
        (vulkan && acquires && op == Op::ControlBarrierArriveEXT,
            "StandaloneSpirv-MemorySemantics-13556", "arriving at a barrier cannot acquire"),
        (vulkan && releases && op == Op::ControlBarrierWaitEXT,
            "StandaloneSpirv-MemorySemantics-13557", "waiting at a barrier cannot release"),
    ])
}

#[rustfmt::skip]
fn check_unequal(operand: Operand) -> Check {
    let Ok(value) = operand.integer().map(|bits| S(bits as u32)) else { return Ok(()) };
    let equal = S(operand.neighbour(-1).definition()?.integer().unwrap_or(0) as u32);
    let (added, vulkan) = (S(value.0 & !equal.0), follows_vulkan(operand.inst));
    report_first(operand, value, &[
        (value.intersects(RELEASES),
            "StandaloneSpirv-UnequalMemorySemantics-10875", "a comparison that fails cannot release"),
        (added.contains(S::SequentiallyConsistent) || value.contains(S::Acquire) && !equal.intersects(ORDERS),
            "StandaloneSpirv-UnequalMemorySemantics-10876", "its order cannot be stronger than that of `Equal`"),
        (vulkan && added.intersects(STORAGE),
            "StandaloneSpirv-UnequalMemorySemantics-10877", "it cannot name memory that `Equal` does not"),
        (vulkan && added.contains(S::MakeVisible),
            "StandaloneSpirv-UnequalMemorySemantics-10878", "it can have `MakeVisible` only if `Equal` does"),
        (vulkan && value.contains(S::Volatile) != equal.contains(S::Volatile),
            "StandaloneSpirv-UnequalMemorySemantics-10879", "it and `Equal` must agree on `Volatile`"),
    ])
}
