use super::*;

fn reading(builtin: &str, ty: &str, variable: &str, load: &str) -> Vec<Diagnostic> {
    Shader {
        entry: r#"OpEntryPoint Vertex %main "main" %v"#,
        decorations: &format!("OpDecorate %v BuiltIn {builtin}"),
        globals: &format!("%p = OpTypePointer Input {ty}  %v = {variable} %p Input"),
        code: &format!("%x = {load} {ty} %v"),
        ..VERTEX
    }
    .check("vulkan1.0")
}

#[test]
fn a_builtin_has_its_type_side_and_stage() {
    reading("VertexIndex", "%int", "OpVariable", "OpLoad");
    let errors = [
        reading("VertexIndex", "%float", "«builtin-type: OpVariable»", "OpLoad"),
        reading("Position", "%vec4", "OpVariable", "«builtin-storage: OpLoad»"),
        reading("FragCoord", "%vec4", "OpVariable", "«builtin-stage: OpLoad»"),
    ];
    let vuids =
        ["VertexIndex-VertexIndex-04400", "Position-Position-04319", "FragCoord-FragCoord-04210"];
    for (errors, vuid) in errors.iter().zip(vuids) {
        assert!(errors[0].message.contains(vuid), "{}", errors[0].message);
    }
}
