//! Cooperative matrices and vectors, and tensors.

use super::*;

const MATRICES: Setting = Setting {
    arguments: "vulkan1.3",
    needs:
        "Shader VulkanMemoryModel CooperativeMatrixKHR CooperativeVectorNV
        CooperativeMatrixConversionsNV CooperativeMatrixConversionQCOM SPV_KHR_cooperative_matrix
        SPV_NV_cooperative_vector SPV_NV_cooperative_matrix2 SPV_QCOM_cooperative_matrix_conversion",
    model: "Logical Vulkan",
    globals: "
        %u8 = OpConstant %uint 8  %later = OpSpecConstant %uint 4
        %A = OpTypeCooperativeMatrixKHR %float %u3 %u4 %u8 %u0  %a = OpUndef %A
        %B = OpTypeCooperativeMatrixKHR %float %u3 %u8 %u4 %u1  %k = OpUndef %B
        %C = OpTypeCooperativeMatrixKHR %float %u3 %u4 %u4 %u2  %c = OpUndef %C
        %W = OpTypeCooperativeMatrixKHR %float %u3 %u4 %u8 %u2  %w = OpUndef %W
        %S = OpTypeCooperativeMatrixKHR %float %u3 %later %u4 %u2  %s = OpUndef %S
        %long = OpTypeCooperativeVectorNV %float %u8  %l = OpUndef %long
        %short = OpTypeCooperativeVectorNV %float %u4  %h = OpUndef %short
        %line = OpTypeArray %float %u8  %stub = OpTypeArray %float %u4",
    ..COMPUTE
};

#[test]
fn shapes_match_as_far_as_they_are_known() {
    MATRICES.check(
        "%1 = OpCooperativeMatrixMulAddKHR %C %a %k %c  %2 = OpFAdd %C %c %s  %3 = OpFMul %long %l %l
        %x = OpCooperativeMatrixMulAddKHR %C %a %k «operand-type: %w»
        %x = OpCooperativeMatrixMulAddKHR %C «operand-type: %w» %k %c
        %x = OpFAdd %C %c «operand-type: %w»
        %x = OpFAdd %long %l «operand-type: %h»
        %x = OpFRem «result-type: %C» %c %c",
    );
}

#[test]
fn conversions() {
    MATRICES.check(
        "%1 = OpCooperativeMatrixConvertNV %A %w  %2 = OpCooperativeMatrixTransposeNV %B %w
        %3 = OpCompositeExtractCoopMatQCOM %line %a
        %x = OpCooperativeMatrixConvertNV %W «operand-type: %a»
        %x = OpCooperativeMatrixTransposeNV %B «operand-type: %c»
        %x = OpCompositeExtractCoopMatQCOM «result-type: %stub» %a",
    );
}

#[test]
fn tensors() {
    let setting = Setting {
        arguments: "vulkan1.3",
        needs: "Shader TensorsARM TensorAddressingNV SPV_ARM_tensors SPV_NV_tensor_addressing",
        globals: "%plane = OpTypeTensorARM %float %u2  %t = OpUndef %plane
            %two = OpTypeArray %uint %u2  %xy = OpConstantNull %two
            %three = OpTypeArray %uint %u3  %xyz = OpConstantNull %three
            %layout = OpTypeTensorLayoutNV %u2 %u0",
        ..COMPUTE
    };
    setting.check(
        "%1 = OpTensorReadARM %float %t %xy OutOfBoundsValueARM %f  OpTensorWriteARM %t %xy %f
        %2 = OpCreateTensorLayoutNV %layout  %3 = OpTensorLayoutSetStrideNV %layout %2 %u1 %u1
        %x = OpTensorReadARM %float %t «operand-type: %xyz»
        OpTensorWriteARM %t %xy «operand-type: %u1»
        OpTensorWriteARM %t %xy %f «operand-value: OutOfBoundsValueARM» %f
        %x = OpTensorQuerySizeARM %uint %t «operand-value: %u2»
        %x = «operand-count: OpTensorLayoutSliceNV» %layout %2 %u1 %u1",
    );
}
