//! Arithmetic, logic, composites and conversions.

use super::*;

const NUMBERS: Setting = Setting {
    needs: "Shader Int64 Float64",
    globals: "
        %int = OpTypeInt 32 1  %ulong = OpTypeInt 64 0  %double = OpTypeFloat 64
        %i = OpConstant %int -1  %l = OpConstant %ulong 1
        %mat2x3 = OpTypeMatrix %vec3 2  %mat3x2 = OpTypeMatrix %vec2 3  %mat3 = OpTypeMatrix %vec3 3
        %m23 = OpConstantNull %mat2x3  %m32 = OpConstantNull %mat3x2
        %halves = OpTypeStruct %uint %uint  %row = OpTypeArray %vec2 %u2
        %record = OpTypeStruct %float %row  %r = OpConstantNull %record
        %twin = OpTypeStruct %float %row",
    ..COMPUTE
};

#[test]
fn arithmetic() {
    NUMBERS.check(
        "%1 = OpFAdd %vec2 %v2 %v2  %2 = OpIMul %int %u1 %i  %3 = OpUMod %uint %u1 %u2
        %4 = OpIAddCarry %halves %u1 %u2
        %x = OpFDiv %vec2 %v2 «operand-type: %f»
        %x = OpUDiv «result-type: %int» %i %i
        %x = OpUDiv %uint %u1 «operand-type: %i»
        %x = OpIAdd %uint %u1 «operand-type: %l»
        %x = OpUMulExtended «result-type: %record» %u1 %u1
        %x = OpISubBorrow %halves %u1 «operand-type: %i»",
    );
}

#[test]
fn specialization_constants_follow_their_operation() {
    let globals = "%sum = OpSpecConstantOp %uint IAdd %u1 %u2
        %x = OpSpecConstantOp %uint IAdd %u1 «operand-type: %b»
        %x = OpSpecConstantOp %uint CompositeExtract %uv2 «operand-value: 2»";
    Setting { globals, ..COMPUTE }.check("");
}

#[test]
fn products() {
    NUMBERS.check(
        "%1 = OpMatrixTimesVector %vec3 %m23 %v2  %2 = OpVectorTimesMatrix %vec2 %v3 %m23
        %3 = OpMatrixTimesMatrix %mat3 %m23 %m32  %4 = OpOuterProduct %mat2x3 %v3 %v2
        %5 = OpTranspose %mat3x2 %m23  %6 = OpDot %float %v3 %v3  %7 = OpMatrixTimesScalar %mat2x3 %m23 %f
        %x = OpMatrixTimesVector %vec3 %m23 «operand-type: %v3»
        %x = OpVectorTimesMatrix «result-type: %vec3» %v3 %m23
        %x = OpMatrixTimesMatrix %mat3 %m23 «operand-type: %m23»
        %x = OpOuterProduct %mat2x3 «operand-type: %v2» %v2
        %x = OpTranspose %mat2x3 «operand-type: %m23»
        %x = OpDot %float %v3 «operand-type: %v2»
        %x = OpVectorTimesScalar %vec2 %v2 «operand-type: %v2»",
    );
}

#[test]
fn integer_dot_products() {
    let needs = "Shader DotProduct DotProductInput4x8BitPacked";
    Setting { arguments: "vulkan1.3", needs, ..COMPUTE }.check(
        "%1 = OpUDotAccSat %uint %u1 %u2 %u3 PackedVectorFormat4x8Bit
        %x = «operand-count: OpUDot» %uint %u1 %u2
        %x = OpUDot %uint «missing-capability: %uv2» %uv2
        %x = OpSDotAccSat %uint %u1 %u2 «operand-type: %f» PackedVectorFormat4x8Bit",
    );
}

#[test]
fn bits() {
    NUMBERS.check(
        "%1 = OpShiftLeftLogical %ulong %l %i  %2 = OpBitwiseXor %int %u1 %i
        %3 = OpBitFieldInsert %uvec2 %uv2 %uv2 %u1 %i
        %x = OpShiftRightLogical %uvec2 %uv2 «operand-type: %u1»
        %x = OpNot %uint «operand-type: %l»
        %x = OpBitFieldUExtract %uint %u1 «operand-type: %f» %u1
        %x = OpBitCount %uint «operand-type: %l»",
    );
    let arguments = "vulkan1.1 --allow-vulkan-32-bit-bitwise";
    Setting { arguments, ..NUMBERS }.check("%1 = OpBitCount %uint %l");
}

#[test]
fn comparison_and_selection() {
    NUMBERS.check(
        "%1 = OpFOrdLessThan %bvec2 %v2 %v2  %2 = OpSLessThan %bool %i %u1  %3 = OpAll %bool %b2
        %4 = OpSelect %vec2 %b2 %v2 %v2
        %x = OpIsNan %bool «operand-type: %v2»
        %x = OpIEqual %bool %u1 «operand-type: %l»
        %x = OpAny %bool «operand-type: %b»
        %x = OpLogicalAnd %bool %b «operand-type: %u1»
        %x = OpSelect %vec2 «operand-type: %b» %v2 %v2
        %x = OpSelect «result-type: %record» %b %r %r",
    );
    Setting { arguments: "vulkan1.2", ..NUMBERS }.check(
        "%1 = OpSelect %vec2 %b %v2 %v2  %2 = OpSelect %record %b %r %r  %3 = OpCopyLogical %twin %r
        %x = OpSelect %vec3 «operand-type: %b2» %v3 %v3
        %x = OpCopyLogical %halves «operand-type: %r»
        %x = OpCopyLogical %record «operand-type: %r»",
    );
}

#[test]
fn composites() {
    NUMBERS.check(
        "%1 = OpCompositeConstruct %vec4 %f %v2 %f  %2 = OpCompositeConstruct %row %v2 %v2
        %3 = OpCompositeExtract %float %r 1 1 0  %4 = OpCompositeInsert %record %2 %r 1
        %5 = OpVectorShuffle %vec2 %v2 %v3 4 0xFFFFFFFF  %6 = OpVectorInsertDynamic %vec2 %v2 %f %i
        %x = «operand-count: OpCompositeConstruct» %vec4 %v2 %f
        %x = «operand-count: OpCompositeConstruct» %vec4 %v4
        %x = OpCompositeConstruct %record %f «operand-type: %v2»
        %x = OpCompositeExtract %float %r 1 «operand-value: 2» 0
        %x = OpCompositeExtract %float %r 0 «operand-value: 0»
        %x = OpCompositeExtract «result-type: %uint» %r 0
        %x = OpCompositeInsert %record «operand-type: %u1» %r 0
        %x = OpVectorShuffle %vec2 %v2 %v3 0 «operand-value: 5»
        %x = OpVectorExtractDynamic %float %v2 «operand-type: %f»",
    );
}

#[test]
fn replication() {
    let needs = "Shader Int64 Float64 ReplicatedCompositesEXT SPV_EXT_replicated_composites";
    Setting { needs, ..NUMBERS }.check(
        "%1 = OpCompositeConstructReplicateEXT %halves %u1
        %x = OpCompositeConstructReplicateEXT «result-type: %record» %f
        %x = OpCompositeConstructReplicateEXT %row «operand-type: %f»",
    );
}

#[test]
fn conversions() {
    NUMBERS.check(
        "%1 = OpConvertFToU %uvec2 %v2  %2 = OpFConvert %double %f  %3 = OpBitcast %ulong %v2
        %x = OpConvertFToU «result-type: %int» %f
        %x = OpConvertSToF %vec2 «operand-type: %i»
        %x = OpSConvert %int «operand-type: %u1»
        %x = OpFConvert %float «operand-type: %f»
        %x = OpBitcast %uint «operand-type: %v2»
        %x = OpBitcast %uint «operand-type: %b»",
    );
}

#[test]
fn encoded_floats_are_only_converted() {
    let needs = "Shader BFloat16TypeKHR SPV_KHR_bfloat16";
    let globals = "%brain = OpTypeFloat 16 BFloat16KHR";
    Setting { needs, globals, ..COMPUTE }.check(
        "%h = OpFConvert %brain %f
        %x = OpFAdd «storage-only-type: %brain» %h %h
        %x = OpIsNan %bool «storage-only-type: %h»",
    );
}

#[test]
fn a_wrong_result_type_is_not_held_against_its_uses() {
    let messages = NUMBERS.messages(
        "%x = OpCompositeExtract «result-type: %uint» %v3 0  %y = OpFMul %float %x %x
        %z = OpIAdd %uint %u1 «operand-type: %y»",
    );
    assert!(messages[0].contains("is `uint`; expected `float`"), "{messages:?}");
}
