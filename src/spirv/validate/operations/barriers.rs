//! Control and memory barriers.

use super::common::*;
use super::semantics::AFTER_SCOPE;

const NAMED_BARRIER: Shape = declared_by!(TypeNamedBarrier, "a named barrier");

static SYNCHRONIZED: EntryLimit = stages!(
    "a kernel or a compute, tessellation control, task or mesh shader before SPIR-V 1.3":
    TessellationControl | GLCompute | Kernel | TaskNV | MeshNV
);
static COMPUTE_ONLY: EntryLimit = stages!("a kernel or a compute shader": GLCompute | Kernel);

pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.expect(match op {
        Op::ControlBarrier | Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT => {
            if op != Op::ControlBarrier {
                inst.limit_entry_points(&COMPUTE_ONLY);
            } else if !is_since(inst, 3) {
                inst.limit_entry_points(&SYNCHRONIZED);
            }
            signature!(EXECUTION_SCOPE, MEMORY_SCOPE, AFTER_SCOPE => Shape::Any)
        }
        Op::MemoryBarrier => signature!(MEMORY_SCOPE, AFTER_SCOPE => Shape::Any),
        Op::NamedBarrierInitialize => signature!(INT32 => NAMED_BARRIER),
        Op::MemoryNamedBarrier => {
            signature!(NAMED_BARRIER, MEMORY_SCOPE, AFTER_SCOPE => Shape::Any)
        }
        _ => return Ok(()),
    })
}
