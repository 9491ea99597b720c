use shaderscope::internal::spirv::grammar::Op;

use super::edit::{WHOLE, fixture};

const IMPORT: &str = "OpExtInstImport";

#[test]
fn an_extension_needs_its_version() {
    for (name, minor) in [("SPV_KHR_vulkan_memory_model", 3), ("SPV_EXT_mesh_shader", 4)] {
        let module = fixture("opencl-std-native", "spv1.6");
        let module = module.define("OpExtension", IMPORT, |_| vec![Op::Extension.0]);
        let module = module.text("OpExtension", 1, name);
        module.clone().version(minor).is_accepted();
        module.version(minor - 1).has_only("extension-version", "OpExtension", 1);
    }
}

#[test]
fn non_semantic_sets_need_their_extension_before_1_6() {
    let module = fixture("shader-debug-info", "spv1.6").remove("OpExtension");
    // From 1.4 on, the entry point must also list this variable.
    let unlisted = ("interface-incomplete", "%47", WHOLE);
    module.clone().version(5).has(&[("import-needs-extension", IMPORT, 2), unlisted]);
    module.version(6).has(&[unlisted]);
}

#[test]
fn shader_debug_info_has_any_revision_from_100() {
    let import = |suffix| {
        let name = format!("NonSemantic.Shader.DebugInfo.{suffix}");
        fixture("shader-debug-info", "vulkan1.1").text(IMPORT, 2, &name)
    };
    ["101", "9999"].into_iter().for_each(|suffix| import(suffix).is_accepted());
    for suffix in ["99", "", "100x"] {
        import(suffix).has_only("import-revision", IMPORT, 2);
    }
}

#[test]
fn graph_debug_info_has_a_known_revision_and_its_extension() {
    let graph = || fixture("graph-debug-info", "vulkan1.3");
    graph().text(IMPORT, 2, "NonSemantic.Graph.DebugInfo.2").has_only("import-revision", IMPORT, 2);
    let codes: Vec<_> =
        graph().remove("OpExtension").errors().into_iter().map(|it| it.code).collect();
    assert_eq!(codes, ["spirv/needs-version", "spirv/import-needs-extension"]);
}
