//! Questions about several shaders.

mod diff;
mod link;

use shaderscope::Document;

use crate::common::fixture_path;

fn directx(name: &str) -> Document {
    Document::open(std::fs::read(fixture_path("directx").join(name)).unwrap()).unwrap()
}

/// A module with one entry point, whose variable `%v` the other arguments declare.
fn spirv(model: &str, decorations: &str, declarations: &str) -> Document {
    let text = format!(
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint {model} %main \"main\" %v
        {decorations}
        %void = OpTypeVoid\n%fn = OpTypeFunction %void
        %float = OpTypeFloat 32\n%uint = OpTypeInt 32 0
        %float2 = OpTypeVector %float 2\n%float3 = OpTypeVector %float 3\n%uint2 = OpTypeVector %uint 2
        {declarations}
        %main = OpFunction %void None %fn\n%top = OpLabel\nOpReturn\nOpFunctionEnd"
    );
    let document = Document::open(text.into_bytes()).unwrap();
    assert!(document.is_assembled(), "{:?}", document.diagnostics());
    document
}
