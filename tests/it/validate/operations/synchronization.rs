//! Atomics, barriers, scopes and memory semantics.

use super::*;

/// As scopes, `%u0` to `%u4` are `CrossDevice`, `Device`, `Workgroup`, `Subgroup`, `Invocation`.
const SHARED: Setting = Setting {
    globals: "
        %shared = OpTypePointer Workgroup %uint  %counter = OpVariable %shared Workgroup
        %private = OpTypePointer Private %uint  %own = OpVariable %private Private
        %acquire = OpConstant %uint 0x102  %release = OpConstant %uint 0x104
        %both = OpConstant %uint 0x108  %two_orders = OpConstant %uint 0x106
        %sequential = OpConstant %uint 0x110  %no_order = OpConstant %uint 0x100
        %queue = OpConstant %uint 5",
    ..COMPUTE
};

#[test]
fn atomics() {
    SHARED.check(
        "%1 = OpAtomicIAdd %uint %counter %u2 %u0 %u1  OpAtomicStore %counter %u1 %release %u1
        %2 = OpAtomicCompareExchange %uint %counter %u2 %both %acquire %u1 %u2
        %x = OpAtomicIAdd %uint «operand-type: %own» %u2 %u0 %u1
        %x = OpAtomicIAdd %uint %counter %u2 %u0 «operand-type: %f»
        %x = OpAtomicLoad «result-type: %float» %counter %u2 %u0
        OpAtomicStore %counter %u2 %u0 «operand-type: %f»",
    );
}

#[test]
fn semantics() {
    SHARED.check(
        "OpMemoryBarrier %u1 %both
        OpMemoryBarrier %u1 «memory-semantics: %u0»
        OpMemoryBarrier %u1 «memory-semantics: %two_orders»
        OpMemoryBarrier %u1 «memory-semantics: %sequential»
        OpMemoryBarrier %u1 «memory-semantics: %u2»
        OpMemoryBarrier %u4 «memory-semantics: %both»
        OpMemoryBarrier %u1 «memory-semantics: %varying»
        OpControlBarrier %u2 %u2 «memory-semantics: %no_order»
        OpAtomicStore %counter %u2 «memory-semantics: %acquire» %u1
        %x = OpAtomicLoad %uint %counter %u2 «memory-semantics: %release»
        %x = OpAtomicCompareExchange %uint %counter %u2 %u0 «memory-semantics: %acquire» %u1 %u2",
    );
    Setting { arguments: "spv1.3", ..SHARED }.check("OpMemoryBarrier %u0 %sequential");
}

#[test]
fn scopes() {
    SHARED.check(
        "OpControlBarrier %u2 %u2 %both
        OpControlBarrier «scope: %u1» %u2 %both
        OpControlBarrier %u2 «scope: %u0» %both
        OpControlBarrier %u2 «scope: %both» %both
        OpControlBarrier «scope: %varying» %u2 %both
        OpControlBarrier %u2 «missing-capability: %queue» %both",
    );
}

#[test]
fn a_fragment_shader_has_no_workgroup() {
    FRAGMENT.check(
        "OpControlBarrier %u3 %u3 %u0
        «wrong-entry-point: OpControlBarrier» %u2 %u3 %u0",
    );
    let messages = FRAGMENT.messages("«wrong-entry-point: OpControlBarrier» %u3 %u2 %u0");
    assert!(messages[0].ends_with("(VUID-StandaloneSpirv-None-07321)"), "{messages:?}");
}
