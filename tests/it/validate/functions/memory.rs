use super::*;

const LOCAL: &str = "%v = OpVariable %float_ptr Function";

#[test]
fn loads_and_stores_move_the_pointee() {
    PLAIN.runs(&format!("{LOCAL}  %x = OpLoad %float %v  OpStore %v %x  OpCopyMemory %v %v"));
    let errors = PLAIN
        .runs(&format!("{LOCAL}  %x = OpLoad «result-type: %int» %v  %y = OpFNegate %float %x"));
    assert!(errors[0].message.contains("is `int`; expected `float`"));
    PLAIN.runs(&format!(
        "{LOCAL}  OpStore %v «operand-type: %u1»  OpStore «operand-type: %half» %half"
    ));
    BUFFER.runs("%x = OpLoad «unmovable-type: %Data» %buffer");
}

#[test]
fn inputs_are_read_only() {
    let input = Shader {
        globals: "%p = OpTypePointer UniformConstant %float  %v = OpVariable %p UniformConstant",
        ..PLAIN
    };
    input.runs("OpStore «read-only: %v» %half");
}

#[test]
fn a_structure_is_stored_as_its_twin_only_on_request() {
    let globals = "%A = OpTypeStruct %int  %B = OpTypeStruct %int  %p = OpTypePointer Function %A  %b = OpConstantNull %B";
    Shader { globals, ..PLAIN }.runs("%v = OpVariable %p Function  OpStore %v «operand-type: %b»");
    Shader { globals, rules: "spv1.3 --relax-struct-store", ..PLAIN }
        .runs("%v = OpVariable %p Function  OpStore %v %b");
}

#[test]
fn an_access_chain_ends_at_its_result_type() {
    BUFFER
        .runs("%a = OpAccessChain %stored_ptr %buffer %u1 %u3  %n = OpArrayLength %uint %buffer 1");
    BUFFER.runs("%a = OpAccessChain «result-type: %stored_ptr» %buffer %u1");
    BUFFER.runs("%a = OpAccessChain «result-type: %float_ptr» %buffer %u0");
    BUFFER.runs("%a = OpAccessChain %stored_ptr %buffer «access-chain-index: %u2»");
    BUFFER.runs("%a = OpAccessChain %stored_ptr %buffer %u0 «access-chain-index: %u0»");
    BUFFER.runs("%a = OpAccessChain %stored_ptr %buffer %u1 «access-chain-index: %minus»");
    BUFFER.runs("%n = OpArrayLength %uint %buffer «access-chain-index: 0»");
    let limited = Shader { rules: "vulkan1.1 --max-access-chain-indexes 1", ..BUFFER };
    limited.runs("%a = «wrong-operand-count: OpAccessChain» %stored_ptr %buffer %u1 %u3");
}

#[test]
fn a_physical_pointer_needs_an_alignment() {
    let physical = Shader {
        rules: "vulkan1.2",
        head: "OpCapability PhysicalStorageBufferAddresses",
        memory_model: "PhysicalStorageBuffer64 GLSL450",
        globals: "%p = OpTypePointer PhysicalStorageBuffer %float  %address = OpUndef %p",
        ..PLAIN
    };
    physical.runs("OpStore %address %half Aligned 4");
    physical.runs("«access-alignment: OpStore» %address %half");
    physical.runs("OpStore %address %half Aligned «access-alignment: 2»");
    physical.runs("OpStore %address %half Aligned «access-alignment: 12»");
}

#[test]
fn availability_is_for_writes_to_shared_memory() {
    let modelled = Shader {
        rules: "spv1.5",
        head: "OpCapability VulkanMemoryModel",
        memory_model: "Logical Vulkan",
        ..PLAIN
    };
    modelled.runs(&format!("{LOCAL}  OpStore %v %half «memory-operands: NonPrivatePointer»"));
    modelled.runs(&format!("{LOCAL}  %x = OpLoad %float %v «memory-operands: MakePointerAvailable|NonPrivatePointer» %u2"));
}
