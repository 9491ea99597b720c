use super::*;

/// Both heaps, and a pointer to the first descriptor of each.
const HEAPS: Shader = Shader {
    rules: "vulkan1.1",
    head: "OpCapability UntypedPointersKHR  OpCapability DescriptorHeapEXT
        OpExtension \"SPV_KHR_untyped_pointers\"  OpExtension \"SPV_EXT_descriptor_heap\"",
    decorations: "OpDecorate %resources BuiltIn ResourceHeapEXT
        OpDecorate %samplers BuiltIn SamplerHeapEXT",
    globals: "%Image = OpTypeImage %float 2D 0 0 0 1 Unknown  %Sampler = OpTypeSampler
        %heap_ptr = OpTypeUntypedPointerKHR UniformConstant
        %buffer_ptr = OpTypeUntypedPointerKHR StorageBuffer
        %resources = OpUntypedVariableKHR %heap_ptr UniformConstant
        %samplers = OpUntypedVariableKHR %heap_ptr UniformConstant",
    ..PLAIN
};

#[test]
fn a_descriptor_comes_from_its_own_heap() {
    HEAPS.runs("%i = OpLoad %Image %resources  %s = OpLoad %Sampler %samplers");
    let errors = HEAPS.runs(
        "%i = OpLoad %Image «unmovable-type: %samplers»
        %s = OpLoad %Sampler «unmovable-type: %resources»",
    );
    assert!(errors[0].message.contains("VUID-StandaloneSpirv-Result-11337"));
    assert!(errors[1].message.contains("VUID-StandaloneSpirv-Result-11336"));
}

#[test]
fn a_buffer_comes_from_the_resource_heap() {
    HEAPS.runs("%b = OpBufferPointerEXT %buffer_ptr %resources");
    HEAPS.runs("%b = OpBufferPointerEXT %buffer_ptr «access-chain-base: %samplers»");
}

#[test]
fn only_a_heap_goes_without_a_data_type() {
    HEAPS.declares("%v = «variable-type: OpUntypedVariableKHR» %heap_ptr UniformConstant");
}

#[test]
fn a_structure_holds_descriptors_and_no_other_opaque_type() {
    HEAPS.declares("%Pair = OpTypeStruct %Image %Sampler");
    let errors = HEAPS.declares(
        "%Both = OpTypeSampledImage %Image  %Pair = OpTypeStruct «type-composition: %Both»",
    );
    assert!(errors[0].message.contains("VUID-StandaloneSpirv-DescriptorHeapEXT-11482"));
}

#[test]
fn a_descriptor_in_a_structure_has_the_device_s_alignment() {
    let at = |offset: u32, member: &str| {
        let decorations = format!(
            "{}  OpMemberDecorate %Pair 0 Offset 0  OpMemberDecorate %Pair 1 Offset {offset}",
            HEAPS.decorations
        );
        let globals = format!("{}  %Pair = OpTypeStruct %uint {member}", HEAPS.globals);
        let rules = "vulkan1.1 --image-descriptor-layout 32:16";
        Shader { rules, decorations: &decorations, globals: &globals, ..HEAPS }
            .runs("%p = OpUntypedAccessChainKHR %heap_ptr %Pair %resources %u1")
    };
    at(16, "%Image");
    let errors = at(8, "«block-layout: %Image»");
    assert!(errors[0].message.contains("VUID-RuntimeSpirv-imageDescriptorAlignment-11477"));
}
