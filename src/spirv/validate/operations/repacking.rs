//! Instructions after which an invocation may find itself in another subgroup.

use super::common::*;

static MAY_REPACK: EntryLimit = EntryLimit {
    allows: |cx, entry| !cx.has_mode(entry, ExecutionMode::MaximallyReconvergesKHR),
    needs: "an entry point without `MaximallyReconvergesKHR`, as it may regroup invocations",
};

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    if matches!(
        op,
        Op::TraceRayKHR | Op::TraceRayMotionNV | Op::ExecuteCallableKHR | Op::ReportIntersectionKHR
        | Op::ReorderThreadWithHintNV | Op::ReorderThreadWithHitObjectNV
        | Op::ReorderThreadWithHintEXT | Op::ReorderThreadWithHitObjectEXT
        | Op::HitObjectTraceRayEXT | Op::HitObjectTraceRayMotionEXT
        | Op::HitObjectReorderExecuteShaderEXT | Op::HitObjectTraceReorderExecuteEXT
        | Op::HitObjectTraceMotionReorderExecuteEXT
    ) {
        inst.limit_entry_points_citing(&MAY_REPACK, "StandaloneSpirv-MaximallyReconvergesKHR-09565");
    }
    Ok(())
}
