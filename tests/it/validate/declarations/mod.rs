//! What a module declares. Each test fills the slots of one small shader.

mod blocks;
mod builtins;
mod decorations;
mod entry_points;
mod form;
mod locations;

use shaderscope::model::Diagnostic;

use super::text::check;

#[derive(Clone, Copy)]
struct Shader<'a> {
    capabilities: &'a str,
    entry: &'a str,
    decorations: &'a str,
    globals: &'a str,
    code: &'a str,
}

const VERTEX: Shader = Shader {
    capabilities: "",
    entry: r#"OpEntryPoint Vertex %main "main""#,
    decorations: "",
    globals: "",
    code: "",
};

impl Shader<'_> {
    fn text(self) -> String {
        let Self { capabilities, entry, decorations, globals, code } = self;
        format!(
            "OpCapability Shader\n{capabilities}\nOpMemoryModel Logical GLSL450\n{entry}
            {decorations}
            %void = OpTypeVoid  %action = OpTypeFunction %void
            %float = OpTypeFloat 32  %int = OpTypeInt 32 1  %two = OpConstant %int 2
            %vec3 = OpTypeVector %float 3  %vec4 = OpTypeVector %float 4
            {globals}
            %main = OpFunction %void None %action  %start = OpLabel
            {code}
            OpReturn  OpFunctionEnd"
        )
    }

    #[track_caller]
    fn check(self, arguments: &str) -> Vec<Diagnostic> {
        check(arguments, &self.text())
    }
}
