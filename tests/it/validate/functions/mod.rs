//! Types, constants, memory, functions and control flow.

mod calls;
mod constants;
mod control_flow;
mod cooperative;
mod graphs;
mod heaps;
mod memory;
mod pointers;
mod scale;
mod types;
mod variables;

use shaderscope::model::Diagnostic;

use super::text;

/// A compute shader. Each part is added to what every test has.
#[derive(Clone, Copy)]
struct Shader<'a> {
    /// The environment and options.
    rules: &'a str,
    /// Capabilities and extensions.
    head: &'a str,
    memory_model: &'a str,
    decorations: &'a str,
    globals: &'a str,
    /// Further functions.
    tail: &'a str,
}

const PLAIN: Shader = Shader {
    rules: "spv1.3",
    head: "",
    memory_model: "Logical GLSL450",
    decorations: "",
    globals: "",
    tail: "",
};
const VULKAN: Shader = Shader { rules: "vulkan1.1", ..PLAIN };

/// A storage buffer `%buffer` with a float and a runtime array of them.
const BUFFER: Shader = Shader {
    decorations: "OpDecorate %Data Block  OpDecorate %floats ArrayStride 4
        OpMemberDecorate %Data 0 Offset 0  OpMemberDecorate %Data 1 Offset 4
        OpDecorate %buffer DescriptorSet 0  OpDecorate %buffer Binding 0",
    globals: "%floats = OpTypeRuntimeArray %float  %Data = OpTypeStruct %float %floats
        %data_ptr = OpTypePointer StorageBuffer %Data  %stored_ptr = OpTypePointer StorageBuffer %float
        %buffer = OpVariable %data_ptr StorageBuffer",
    ..VULKAN
};

impl Shader<'_> {
    /// `body` follows the entry block's label, and `OpReturn` follows it.
    fn text(self, body: &str) -> String {
        let Self { head, memory_model, decorations, globals, tail, .. } = self;
        format!(
            "OpCapability Shader {head}
            OpMemoryModel {memory_model}
            OpEntryPoint GLCompute %main \"main\"
            OpExecutionMode %main LocalSize 1 1 1
            {decorations}
            %void = OpTypeVoid  %bool = OpTypeBool  %float = OpTypeFloat 32
            %int = OpTypeInt 32 1  %uint = OpTypeInt 32 0  %vec2 = OpTypeVector %float 2
            %action = OpTypeFunction %void  %float_ptr = OpTypePointer Function %float
            %yes = OpConstantTrue %bool  %half = OpConstant %float 0.5  %minus = OpConstant %int -1
            %u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1  %u2 = OpConstant %uint 2
            %u3 = OpConstant %uint 3
            {globals}
            %main = OpFunction %void None %action
            %entry = OpLabel
            {body}
            OpReturn
            OpFunctionEnd
            {tail}"
        )
    }

    #[track_caller]
    fn runs(self, body: &str) -> Vec<Diagnostic> {
        text::check(self.rules, &self.text(body))
    }

    #[track_caller]
    fn declares(self, more: &str) -> Vec<Diagnostic> {
        Shader { globals: &format!("{} {more}", self.globals), ..self }.runs("")
    }
}
