//! The generated tables, against the specification.

use shaderscope::internal::spirv::grammar::*;

#[test]
fn values_print_by_name_or_else_by_number() {
    assert_eq!(Op(21).to_string(), "OpTypeInt");
    assert_eq!(Op(9999).to_string(), "9999");
    assert_eq!(StorageClass(12).to_string(), "StorageBuffer");
    assert_eq!(Dim::Dim2D.to_string(), "2D");
    assert_eq!((ImageOperands::Bias | ImageOperands::Grad).to_string(), "Bias|Grad");
    assert_eq!(Glsl(68).to_string(), "Cross");
    assert_eq!(generator_name(8), Some("Khronos Glslang Reference Front End"));
}

#[test]
fn entries_say_what_enables_them() {
    let terminate = Op::TerminateInvocation.entry().unwrap();
    assert_eq!(terminate.first_version(), Some(Version::new(1, 6)));
    assert_eq!(terminate.capabilities(), [Capability::Shader]);
    assert_eq!(terminate.extensions(), [Extension::SPV_KHR_terminate_invocation]);
    assert_eq!(terminate.class, Class::ControlFlow);
    assert_eq!(Decoration::BufferBlock.entry().unwrap().last_version(), Some(Version::new(1, 3)));
    assert_eq!(Capability::RayQueryKHR.entry().unwrap().first_version(), None);
    assert_eq!(Extension::from_name(b"SPV_KHR_ray_query"), Some(Extension::SPV_KHR_ray_query));
    assert!(Op::SDot.entry().unwrap().aliases().eq(["OpSDotKHR"]));
}

#[test]
fn every_opcode_finds_its_own_entry() {
    for entry in Op::entries() {
        assert_eq!(Op(entry.value).entry().map(Entry::name), Some(entry.name()));
    }
}

#[test]
fn sets_are_known_in_any_revision() {
    let set = |name: &str| ExtSet::from_import(name.as_bytes());
    assert_eq!(set("NonSemantic.Shader.DebugInfo.101"), Some(ExtSet::ShaderDebug));
    assert_eq!(set("NonSemantic.Mine"), Some(ExtSet::OtherNonSemantic));
    assert_eq!(set("GLSL.std.4500"), None);
}
