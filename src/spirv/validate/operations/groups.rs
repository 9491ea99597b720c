//! Operations across a group of invocations, uniform or not.

use super::common::*;

const ANY: Shape = Shape::Any;
const SCOPE: Shape = EXECUTION_SCOPE;
const VALUE: Shape = SCALAR_OR_VECTOR;
const BALLOT: Shape = UNSIGNED.counts(&[4]);
const EVENT: Shape = declared_by!(TypeEvent, "an event");
const FIXED_INDEX: Shape = Shape::Rule(|index| expect_constant(index, &ONE_UNSIGNED));
const OPERATION: Shape = Shape::Rule(check_operation);

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.expect(match op {
        Op::GroupAny | Op::GroupAll => signature!(ANY, ONE_BOOL => ONE_BOOL),
        Op::GroupBroadcast => signature!(ANY, AS_RESULT => VALUE),
        Op::GroupFAdd | Op::GroupFMin | Op::GroupFMax => signature!(ANY, ANY, AS_RESULT => FLOAT),
        Op::GroupIAdd | Op::GroupUMin | Op::GroupSMin | Op::GroupUMax | Op::GroupSMax => {
            signature!(ANY, ANY, AS_RESULT => INT)
        }
        Op::GroupAsyncCopy => return check_copy(inst),
        Op::GroupWaitEvents => signature!(ANY, INT32, pointer!(&[], EVENT) => ANY),

        Op::GroupNonUniformElect | Op::GroupNonUniformAny | Op::GroupNonUniformAll => {
            signature!(SCOPE, ONE_BOOL => ONE_BOOL)
        }
        Op::GroupNonUniformAllEqual => signature!(SCOPE, VALUE => ONE_BOOL),
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast if !is_since(inst, 5) => {
            signature!(SCOPE, AS_RESULT, FIXED_INDEX => VALUE)
        }
        Op::GroupNonUniformQuadSwap => signature!(SCOPE, AS_RESULT, FIXED_INDEX => VALUE),
        Op::GroupNonUniformBroadcast | Op::GroupNonUniformQuadBroadcast
        | Op::GroupNonUniformBroadcastFirst | Op::GroupNonUniformShuffle
        | Op::GroupNonUniformShuffleXor | Op::GroupNonUniformShuffleUp
        | Op::GroupNonUniformShuffleDown | Op::GroupNonUniformRotateKHR => {
            signature!(SCOPE, AS_RESULT, ONE_UNSIGNED, Shape::Rule(check_rotation_cluster) => VALUE)
        }

        Op::GroupNonUniformBallot => signature!(SCOPE, ONE_BOOL => BALLOT),
        Op::GroupNonUniformInverseBallot | Op::GroupNonUniformBallotBitExtract => {
            signature!(SCOPE, BALLOT, ONE_UNSIGNED => ONE_BOOL)
        }
        Op::GroupNonUniformBallotBitCount => {
            signature!(SCOPE, Shape::Rule(check_counting), BALLOT => ONE_UNSIGNED)
        }
        Op::GroupNonUniformBallotFindLSB | Op::GroupNonUniformBallotFindMSB => {
            signature!(SCOPE, BALLOT => ONE_UNSIGNED)
        }

        Op::GroupNonUniformFAdd | Op::GroupNonUniformFMul | Op::GroupNonUniformFMin
        | Op::GroupNonUniformFMax => signature!(SCOPE, OPERATION, AS_RESULT => FLOAT),
        Op::GroupNonUniformUMin | Op::GroupNonUniformUMax => signature!(SCOPE, OPERATION, AS_RESULT => UNSIGNED),
        Op::GroupNonUniformIAdd | Op::GroupNonUniformIMul | Op::GroupNonUniformSMin
        | Op::GroupNonUniformSMax | Op::GroupNonUniformBitwiseAnd | Op::GroupNonUniformBitwiseOr
        | Op::GroupNonUniformBitwiseXor => signature!(SCOPE, OPERATION, AS_RESULT => INT),
        Op::GroupNonUniformLogicalAnd | Op::GroupNonUniformLogicalOr
        | Op::GroupNonUniformLogicalXor => signature!(SCOPE, OPERATION, AS_RESULT => BOOLS),
        _ => return Ok(()),
    })
}

/// Some operations take a last operand that splits the group.
fn check_operation(operand: Operand) -> Check {
    let operation = GroupOperation(operand.literal());
    let is_partitioned = (GroupOperation::PartitionedReduceNV
        ..=GroupOperation::PartitionedExclusiveScanNV)
        .contains(&operation);
    match operand.inst.arg(3) {
        Ok(partition) if is_partitioned => partition.expect(&const { INT.counts(&[4]) }),
        Ok(cluster_size) => cluster_size.expect(&FIXED_INDEX),
        Err(_) => require!(
            !is_partitioned && operation != GroupOperation::ClusteredReduce,
            operand,
            BAD_COUNT,
            "{operand} is `{operation}`, which needs a {} after the value",
            if is_partitioned { "ballot" } else { "cluster size" }
        ),
    }
}

fn check_counting(operand: Operand) -> Check {
    let operation = GroupOperation(operand.literal());
    require!(
        operation <= GroupOperation::ExclusiveScan || !operand.inst.cx.is_vulkan(),
        Problem::from(operand).vuid("StandaloneSpirv-OpGroupNonUniformBallotBitCount-04685"),
        BAD_VALUE,
        "{operand} is `{operation}`; expected `Reduce`, `InclusiveScan` or `ExclusiveScan`"
    )
}

fn check_rotation_cluster(size: Operand) -> Check {
    size.expect(&FIXED_INDEX)?;
    let Ok(value) = size.integer() else { return Ok(()) };
    require!(
        value.is_power_of_two(),
        size,
        BAD_VALUE,
        "{size} is `{value}`; expected a power of two"
    )
}

fn check_copy(inst: Inst) -> Check {
    use StorageClass as S;
    const DATA: Shape = pointer!(&[S::Workgroup, S::CrossWorkgroup], NUMBER);
    const SIZE: Shape = Shape::Rule(|size| match size.inst.cx.declared.addressing {
        Some(AddressingModel::Physical64) => size.expect(&const { ONE_INT.bits(64) }),
        _ => size.expect(&INT32),
    });
    inst.expect(signature!(ANY, DATA, DATA, SIZE, SIZE, EVENT => EVENT))?;
    let (destination, source) = (inst.arg(1)?.ty()?, inst.arg(2)?);
    let found = source.ty()?;
    want!(
        found.pointee() == destination.pointee()
            && found.storage_class() != destination.storage_class(),
        source,
        "the pointee of `{destination}`, in the other of `Workgroup` and `CrossWorkgroup`"
    )
}
