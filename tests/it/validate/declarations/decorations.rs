use super::*;

#[test]
fn a_decoration_fits_its_target() {
    Shader { decorations: "OpDecorate %s Block", globals: "%s = OpTypeStruct %int", ..VERTEX }
        .check("spv1.0");
    Shader { decorations: "OpDecorate «decoration-target: %vec3» Block", ..VERTEX }.check("spv1.0");
    Shader { decorations: "OpDecorate «decoration-target: %two» SpecId 1", ..VERTEX }
        .check("spv1.0");
}

#[test]
fn decorations_neither_repeat_nor_contradict() {
    let globals = "%s = «decoration-conflict: OpTypeStruct» %int";
    for decorations in
        ["OpDecorate %s Block OpDecorate %s Block", "OpDecorate %s BufferBlock OpDecorate %s Block"]
    {
        Shader { decorations, globals, ..VERTEX }.check("spv1.0");
    }
}

#[test]
fn a_descriptor_gets_its_binding_directly_or_from_a_group() {
    let globals = "%t = OpTypeSampler %p = OpTypePointer UniformConstant %t %v = OpVariable %p UniformConstant";
    let decorations = "OpDecorate %g DescriptorSet 0 %g = OpDecorationGroup OpGroupDecorate %g %v
        OpDecorate %v Binding 0";
    Shader { decorations, globals, ..VERTEX }.check("vulkan1.0");
    let globals = &globals.replace("OpVariable", "«missing-decoration: OpVariable»");
    let errors =
        Shader { decorations: "OpDecorate %v Binding 0", globals, ..VERTEX }.check("vulkan1.0");
    assert!(
        errors[0].message.ends_with("`DescriptorSet` (VUID-StandaloneSpirv-UniformConstant-06677)")
    );
}

#[test]
fn only_an_initializer_has_a_mode() {
    let shader = Shader {
        capabilities: "OpCapability GlobalVariableFPGADecorationsALTERA
            OpExtension \"SPV_ALTERA_global_variable_fpga_decorations\"",
        decorations: "OpDecorate %v InitModeALTERA InitOnDeviceResetALTERA",
        globals: "%p = OpTypePointer Private %int  %v = OpVariable %p Private %two",
        ..VERTEX
    };
    // spirv-val cannot read this decoration, so the extension's text is the reference.
    let codes = |shader: Shader| {
        let problems = crate::validate::text::inferred(&shader.text()).diagnostics;
        problems.listed().iter().map(|it| it.code.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(codes(shader), [""; 0]);
    let globals = shader.globals.trim_end_matches("%two");
    assert_eq!(codes(Shader { globals, ..shader }), ["spirv/decoration-target"]);
}
