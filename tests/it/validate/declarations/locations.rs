use super::*;

/// A `vec3` output at location 0, and a `float` output with `placement`.
fn outputs(listed: &str, placement: &str) {
    Shader {
        entry: &format!(r#"OpEntryPoint Vertex %main "main" %a {listed}"#),
        decorations: &format!("OpDecorate %a Location 0 {placement}"),
        globals: "%pa = OpTypePointer Output %vec3  %a = OpVariable %pa Output
            %pb = OpTypePointer Output %float  %b = OpVariable %pb Output",
        ..VERTEX
    }
    .check("vulkan1.0");
}

#[test]
fn outputs_may_share_a_location_but_not_a_component() {
    outputs("%b", "OpDecorate %b Location 1");
    outputs("%b", "OpDecorate %b Location 0 OpDecorate %b Component 3");
    outputs("«location-overlap: %b»", "OpDecorate %b Location 0 OpDecorate %b Component 2");
}

#[test]
fn an_integer_fragment_input_is_flat() {
    let entry = r#"OpEntryPoint Fragment %main "main" %v OpExecutionMode %main OriginUpperLeft
        OpDecorate %v Location 0"#;
    let globals = "%p = OpTypePointer Input %int  %v = OpVariable %p Input";
    Shader { entry, decorations: "OpDecorate %v Flat", globals, ..VERTEX }.check("vulkan1.0");
    let globals = &globals.replace("OpVariable", "«missing-decoration: OpVariable»");
    Shader { entry, globals, ..VERTEX }.check("vulkan1.0");
}
