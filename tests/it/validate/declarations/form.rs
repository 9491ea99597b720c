//! Order, capabilities, versions, limits and literals.

use super::*;

#[test]
fn a_stray_instruction_is_one_error() {
    VERTEX.check("vulkan1.0");
    let decorations =
        r#"OpDecorate %two RelaxedPrecision «misplaced: OpName» %two "two" OpName %int "i""#;
    Shader { decorations, ..VERTEX }.check("spv1.0");
    Shader { code: "%late = «misplaced: OpTypeBool»", ..VERTEX }.check("spv1.0");
    Shader { code: "%next = «misplaced: OpLabel»", ..VERTEX }.check("spv1.0");
}

#[test]
fn a_missing_capability_is_reported_once() {
    let code = "%a = «missing-capability: OpDPdxFine» %float %x  %b = OpDPdyFine %float %x";
    let entry = r#"OpEntryPoint Fragment %main "main" OpExecutionMode %main OriginUpperLeft"#;
    let shader = Shader { entry, globals: "%x = OpUndef %float", code, ..VERTEX };
    shader.check("vulkan1.0");
    let code = "%a = OpDPdxFine %float %x";
    Shader { capabilities: "OpCapability DerivativeControl", code, ..shader }.check("vulkan1.0");
}

#[test]
fn a_version_or_an_extension_enables_an_enumerant() {
    let globals = "%p = OpTypePointer StorageBuffer %float";
    Shader { globals, ..VERTEX }.check("spv1.3");
    let capabilities = r#"OpExtension "SPV_KHR_storage_buffer_storage_class""#;
    Shader { capabilities, globals, ..VERTEX }.check("spv1.0");
    Shader { globals: "%p = OpTypePointer «needs-version: StorageBuffer» %float", ..VERTEX }
        .check("spv1.0");
}

#[test]
fn an_environment_takes_only_its_capabilities() {
    Shader { capabilities: "OpCapability Linkage", ..VERTEX }.check("spv1.0");
    Shader { capabilities: "OpCapability «capability-not-allowed: Linkage»", ..VERTEX }
        .check("vulkan1.2");
}

#[test]
fn limits_follow_their_options() {
    let arguments = "spv1.0 --max-struct-members 2";
    Shader { globals: "%s = OpTypeStruct %int %int", ..VERTEX }.check(arguments);
    Shader { globals: "%s = «size-limit: OpTypeStruct» %int %int %int", ..VERTEX }.check(arguments);
}

#[test]
fn a_narrow_literal_repeats_its_sign() {
    let shader = Shader { capabilities: "OpCapability Int16", ..VERTEX };
    Shader { globals: "%short = OpTypeInt 16 1 %c = OpConstant %short !0xffff8000", ..shader }
        .check("spv1.0");
    let globals = "%short = OpTypeInt 16 1 %c = OpConstant %short !«literal-padding: 0x8000»";
    Shader { globals, ..shader }.check("spv1.0");
}

#[test]
fn a_member_name_needs_its_member() {
    let shader = Shader { globals: "%s = OpTypeStruct %int", ..VERTEX };
    Shader { decorations: r#"OpMemberName %s 0 "a""#, ..shader }.check("spv1.0");
    Shader { decorations: r#"OpMemberName %s «debug-target: 1» "b""#, ..shader }.check("spv1.0");
}
