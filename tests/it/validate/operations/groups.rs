//! Non-uniform group operations. `%u3` is the `Subgroup` scope.

use super::*;

const SUBGROUPS: Setting = Setting {
    needs: "Shader GroupNonUniformBallot GroupNonUniformArithmetic GroupNonUniformClustered
        GroupNonUniformRotateKHR SPV_KHR_subgroup_rotate",
    ..COMPUTE
};

#[test]
fn ballots_and_reductions() {
    SUBGROUPS.check(
        "%1 = OpGroupNonUniformBallot %uvec4 %u3 %b  %2 = OpGroupNonUniformFAdd %vec2 %u3 Reduce %v2
        %3 = OpGroupNonUniformIAdd %uint %u3 ClusteredReduce %u1 %u4
        %4 = OpGroupNonUniformRotateKHR %float %u3 %f %varying %u4
        %x = OpGroupNonUniformElect %bool «scope: %u2»
        %x = OpGroupNonUniformBallot «result-type: %uvec2» %u3 %b
        %x = OpGroupNonUniformBallotBitCount %uint %u3 «operand-value: ClusteredReduce» %1
        %x = OpGroupNonUniformFAdd %float %u3 Reduce «operand-type: %u1»
        %x = OpGroupNonUniformIAdd %uint %u3 «operand-count: ClusteredReduce» %u1
        %x = OpGroupNonUniformRotateKHR %float %u3 %f %u1 «operand-value: %u3»",
    );
}

#[test]
fn a_broadcast_index_may_vary_from_spirv_1_5() {
    SUBGROUPS
        .check("%x = OpGroupNonUniformBroadcast %float %u3 %f «operand-not-constant: %varying»");
    Setting { arguments: "vulkan1.2", ..SUBGROUPS }
        .check("%1 = OpGroupNonUniformBroadcast %float %u3 %f %varying");
}
