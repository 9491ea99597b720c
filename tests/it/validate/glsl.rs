use shaderscope::internal::spirv::grammar::{Capability, Glsl, Op};

use super::edit::{Edit, WHOLE, fixture, for_each_extended};

fn glsl() -> Edit {
    fixture("glsl-std-450", "vulkan1.0")
}

#[test]
fn every_instruction_is_accepted() {
    glsl().is_accepted();
}

#[test]
fn every_result_and_operand_has_a_rule() {
    for_each_extended(&glsl(), |_, result, words| {
        glsl().id(result, 1, "%void").has_only("result-type", result, 1);
        for word in 5..words {
            glsl().id(result, word, "OpFunction").has_only("operand-type", result, word);
        }
    });
}

#[test]
fn widths_and_sizes_matter() {
    let double = |name| glsl().id(name, 1, "%double").id(name, 5, "%double_0_25");
    double("Sqrt").is_accepted();
    double("Sin").has_only("result-type", "Sin", 1);
    glsl().id("UMin", 5, "%int_n3").is_accepted();
    glsl().id("UMin", 5, "%29").has_only("operand-type", "UMin", 5);
    glsl().id("Distance", 6, "%25").has_only("operand-type", "Distance", 6);
    glsl().id("Frexp", 6, "%32").has_only("operand-type", "Frexp", 6);
    glsl().id("ModfStruct", 1, "%_struct_17").has_only("result-type", "ModfStruct", 1);
    glsl().id("FrexpStruct", 1, "%_struct_16").has_only("result-type", "FrexpStruct", 1);
    glsl().id("Determinant", 1, "%double").has_only("result-type", "Determinant", 1);
}

#[test]
fn a_message_says_what_was_found_and_what_was_expected() {
    let message = |name, word, id| glsl().id(name, word, id).has_only("operand-type", name, word);
    assert_eq!(
        message("FMix", 7, "%27"),
        "`a` of `FMix` is `vec4`; expected `float`, the result type"
    );
    assert_eq!(
        message("PackHalf2x16", 5, "%28"),
        "`v` of `PackHalf2x16` is `ivec3`; expected a vector of 32-bit floats with 2 components"
    );
    assert_eq!(
        message("InterpolateAtSample", 5, "%32"),
        "`interpolant` of `InterpolateAtSample` is `Function vec3*`; expected a pointer in `Input` to `vec3`, the result type"
    );
}

#[test]
fn one_mistake_is_one_error_and_two_are_two() {
    glsl().id("FClamp", 1, "%v4float").has_only("operand-type", "FClamp", 5);
    glsl().literal("FClamp", 4, Glsl::UClamp.0).has_only("result-type", "FClamp", 1);
    let two = glsl().id("FClamp", 5, "%uint_7").id("FClamp", 7, "%27");
    two.has(&[("operand-type", "FClamp", 5), ("operand-type", "FClamp", 7)]);
}

#[test]
fn imix_is_reserved() {
    glsl().literal("FMix", 4, Glsl::IMix.0).has_only("reserved-instruction", "FMix", 4);
}

#[test]
fn a_float_is_an_ieee_float() {
    let text = r#"OpCapability Shader  OpCapability Linkage  OpCapability BFloat16TypeKHR
        OpExtension "SPV_KHR_bfloat16"  %glsl = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        %void = OpTypeVoid  %action = OpTypeFunction %void
        %bfloat = OpTypeFloat 16 BFloat16KHR  %x = OpUndef %bfloat
        %f = OpFunction %void None %action  %start = OpLabel
        %y = OpExtInst «result-type: %bfloat» %glsl Sin %x
        OpReturn  OpFunctionEnd"#;
    super::text::check("spv1.0", text);
}

#[test]
fn a_missing_capability_is_one_error() {
    let mut module = glsl();
    let declaration = [2 << 16 | Op::Capability.0, Capability::InterpolationFunction.0];
    module.lines.retain(|line| line.words != declaration);
    module.has_only("missing-capability", "InterpolateAtCentroid", WHOLE);
}

#[test]
fn an_instruction_stands_in_a_block() {
    for place in ["OpFunction", "OpLabel", "OpFunctionEnd"] {
        glsl().move_before("Cross", place).has_only("extended-placement", "Cross", WHOLE);
    }
}

#[test]
fn the_broken_sample_has_its_four_errors() {
    let names = [("FMax", 6), ("Reflect", 6), ("Length", 5), ("FMix", 7)];
    let sample = Edit::of("www/samples/broken.spv", "vulkan1.0");
    let errors = sample.has(&names.map(|(name, word)| ("operand-type", name, word)));
    assert_eq!(errors[1].place.as_deref(), Some("Reflect"));
    assert!(errors[1].message.contains("`%n`"));
    assert_eq!(errors[1].related[0].message, "defined here");
}
