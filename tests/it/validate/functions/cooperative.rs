use super::*;

const COOPERATIVE: Shader = Shader {
    head: "OpCapability VulkanMemoryModel  OpCapability CooperativeMatrixKHR  OpCapability CooperativeVectorNV
        OpExtension \"SPV_KHR_vulkan_memory_model\"  OpExtension \"SPV_KHR_cooperative_matrix\"
        OpExtension \"SPV_NV_cooperative_vector\"",
    memory_model: "Logical Vulkan",
    ..BUFFER
};

#[track_caller]
fn runs(body: &str) {
    let globals = &format!(
        "{} %floats_ptr = OpTypePointer StorageBuffer %floats
        %matrix = OpTypeCooperativeMatrixKHR %float %u3 %u2 %u2 %u0  %vector = OpTypeCooperativeVectorNV %float %u2",
        BUFFER.globals
    );
    let pointers = "%one = OpAccessChain %stored_ptr %buffer %u0  %many = OpAccessChain %floats_ptr %buffer %u1";
    Shader { globals, ..COOPERATIVE }.runs(&format!("{pointers} {body}"));
}

#[test]
fn a_matrix_type_has_constant_extents_and_a_group_scope() {
    COOPERATIVE.declares("%m = OpTypeCooperativeMatrixKHR %float «operand-value: %u1» %u2 %u2 %u0");
    COOPERATIVE.declares(
        "%m = OpTypeCooperativeMatrixKHR «operand-kind: %bool» %u3 «operand-type: %half» %u2 %u0",
    );
}

#[test]
fn a_matrix_moves_through_a_pointer_to_numbers() {
    runs(
        "%m = OpCooperativeMatrixLoadKHR %matrix %one %u0 %u2  OpCooperativeMatrixStoreKHR %one %m %u1 %u2",
    );
    runs("%m = OpCooperativeMatrixLoadKHR %matrix %one «wrong-operand-count: %u0»");
    runs("%m = OpCooperativeMatrixLoadKHR %matrix «operand-type: %buffer» %u0 %u2");
    runs("%n = OpCooperativeMatrixLengthKHR %uint «operand-type: %float»");
}

#[test]
fn a_vector_moves_through_a_pointer_to_an_array() {
    let load = "%v = OpCooperativeVectorLoadNV %vector %many %u0";
    let product = |rows| {
        format!(
            "{load}  %p = OpCooperativeVectorMatrixMulNV %vector %v %u1 %many %u0 %u1 {rows} %u2 %u0 %yes %u2"
        )
    };
    runs(&product("%u2"));
    runs(&product("«operand-value: %u3»"));
    runs("%v = OpCooperativeVectorLoadNV %vector «operand-type: %one» %u0");
}
