use super::*;

#[test]
fn widths_need_their_capabilities() {
    Shader { head: "OpCapability Int64 OpCapability Float16", ..PLAIN }
        .declares("%a = OpTypeInt 64 0  %b = OpTypeFloat 16");
    PLAIN.declares("%a = OpTypeInt «missing-capability: 64» 0  %b = OpTypeInt 64 1");
    PLAIN.declares("%a = OpTypeFloat «missing-capability: 64»  %b = OpTypeVector %a 2");
    PLAIN.declares("%a = OpTypeFloat «operand-value: 24»");
    PLAIN.declares("%a = OpTypeInt 32 «operand-value: 2»");
}

#[test]
fn only_aggregates_and_pointers_repeat() {
    PLAIN.declares(
        "%a = OpTypeStruct %int  %b = OpTypeStruct %int  %c = OpTypePointer Function %float",
    );
    PLAIN.declares("%a = «duplicate-type: OpTypeVector» %float 2");
}

#[test]
fn vectors_matrices_and_arrays_have_sizes() {
    PLAIN.declares("%m = OpTypeMatrix %vec2 4  %a = OpTypeArray %m %u3");
    PLAIN.declares("%a = OpTypeVector %float «operand-value: 5»");
    PLAIN.declares("%a = OpTypeVector «operand-kind: %vec2» 2");
    PLAIN.declares("%a = OpTypeMatrix «operand-kind: %float» «operand-value: 1»");
    PLAIN.declares("%a = OpTypeArray «operand-kind: %void» «operand-value: %u0»");
    PLAIN.declares("%a = OpTypeArray %int «operand-value: %minus»");
    PLAIN.declares("%a = OpTypeArray %int «operand-type: %half»");
}

#[test]
fn vulkan_limits_what_a_structure_holds() {
    let with_sampler = "%s = OpTypeSampler  %a = OpTypeArray %s %u2  %t = OpTypeStruct";
    PLAIN.declares(&format!("{with_sampler} %a"));
    let errors = VULKAN.declares(&format!("{with_sampler} «type-composition: %a»"));
    assert!(errors[0].message.ends_with("(VUID-StandaloneSpirv-None-04667)"));
    BUFFER.declares("%t = OpTypeStruct «type-composition: %floats»");
    BUFFER.declares("%t = OpTypeArray «type-composition: %floats» %u2");
}

#[test]
fn a_forward_pointer_is_announced_once_and_leads_to_a_structure() {
    let physical = Shader {
        rules: "spv1.5",
        decorations: "OpMemberDecorate %node 0 Offset 0",
        head: "OpCapability PhysicalStorageBufferAddresses",
        memory_model: "PhysicalStorageBuffer64 GLSL450",
        ..PLAIN
    };
    let announced = "OpTypeForwardPointer %p PhysicalStorageBuffer";

    let list = "%node = OpTypeStruct %p  %p = OpTypePointer PhysicalStorageBuffer %node";
    physical.declares(&format!("{announced} {list}"));
    physical.declares(&format!("{announced} «duplicate-type: {announced}» {list}"));
    physical.declares("OpTypeForwardPointer «operand-kind: %p» PhysicalStorageBuffer  %node = OpTypeStruct %int  %p = OpTypePointer PhysicalStorageBuffer %int");
}

#[test]
fn blocks_do_not_nest() {
    let blocks = Shader { decorations: "OpDecorate %a Block  OpDecorate %c Block", ..PLAIN };
    blocks.declares(
        "%a = OpTypeStruct %int  %b = OpTypeStruct %a  %c = OpTypeStruct «type-composition: %b»",
    );
}

#[test]
fn a_function_type_has_a_limit_and_one_use() {
    let limited = Shader { rules: "spv1.3 --max-function-args 1", ..PLAIN };
    limited.declares("%f = OpTypeFunction %void %int");
    limited.declares("%f = «wrong-operand-count: OpTypeFunction» %void %int %int");
    PLAIN.declares("%p = OpTypePointer Private «function-as-value: %action»");
}
