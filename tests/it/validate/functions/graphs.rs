use super::text;

const GRAPH: &str = r#"OpCapability Shader  OpCapability TensorsARM  OpCapability GraphARM
    OpExtension "SPV_ARM_tensors"  OpExtension "SPV_ARM_graph"
    OpMemoryModel Logical GLSL450
    %uint = OpTypeInt 32 0  %u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1
    %tensor = OpTypeTensorARM %uint %u1  %pointer = OpTypePointer UniformConstant %tensor
    %in = OpVariable %pointer UniformConstant  %out = OpVariable %pointer UniformConstant
    %type = OpTypeGraphARM 1 %tensor %tensor
    OpGraphEntryPointARM %graph "main" %in %out
    %graph = OpGraphARM %type
    %x = OpGraphInputARM %tensor %u0
    OpGraphSetOutputARM %x %u0
    OpGraphEndARM"#;

#[test]
fn a_graph_matches_its_type() {
    text::check("spv1.6", GRAPH);
    for (from, to) in [
        ("GraphARM 1", "GraphARM «wrong-operand-count: 2»"),
        ("%uint %u1", "%uint «operand-value: %u0»"),
        ("%in %out", "%in «operand-kind: %u0»"),
        ("InputARM %tensor %u0", "InputARM %tensor «operand-value: %u1»"),
        ("%x %u0", "«operand-type: %u1» %u0"),
        ("OpGraphEndARM", "OpGraphSetOutputARM %x «graph-duplicate: %u0»  OpGraphEndARM"),
    ] {
        text::check("spv1.6", &GRAPH.replace(from, to));
    }
}
