use super::*;

#[test]
fn a_stage_has_its_own_modes() {
    let entry = r#"«execution-mode: OpEntryPoint» Fragment %main "main""#;
    Shader { entry, ..VERTEX }.check("spv1.0");
    Shader { decorations: "OpExecutionMode %main «execution-mode: DepthLess»", ..VERTEX }
        .check("spv1.0");
    let entry = r#"OpEntryPoint GLCompute %main "main""#;
    Shader { entry, decorations: "OpExecutionMode %main LocalSize 8 1 1", ..VERTEX }
        .check("vulkan1.0");
    let decorations = "«execution-mode: OpExecutionMode» %main LocalSize 8 0 1";
    Shader { entry, decorations, ..VERTEX }.check("vulkan1.0");
}

#[test]
fn names_differ_within_a_stage() {
    Shader { decorations: r#"OpEntryPoint Vertex %main "other""#, ..VERTEX }.check("spv1.0");
    Shader { decorations: r#"OpEntryPoint Vertex %main «entry-point: "main"»"#, ..VERTEX }
        .check("spv1.0");
}

/// More entry points than are followed at once.
#[test]
fn each_entry_point_lists_what_it_uses() {
    for forgetful in [None, Some(0), Some(63), Some(64), Some(69)] {
        let listed = |n| if Some(n) == forgetful { "" } else { "%v" };
        let entry: String = (0..70)
            .map(|n| format!("OpEntryPoint Vertex %main \"e{n:02}\" {}\n", listed(n)))
            .collect();
        let opcode = forgetful.map_or("OpVariable", |_| "«interface-incomplete: OpVariable»");
        let globals = &format!("%p = OpTypePointer Private %int  %v = {opcode} %p Private");
        let shader = Shader { entry: &entry, globals, code: "OpStore %v %two", ..VERTEX };
        for error in shader.check("spv1.4") {
            assert!(error.message.contains(&format!("`e{:02}`", forgetful.unwrap())));
        }
    }
}
