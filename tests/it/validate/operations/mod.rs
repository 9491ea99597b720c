//! The instructions that compute. Each test lists instructions, one to a line: those without a
//! mark must be valid together, and each marked one is then tried alone after them.

mod cooperative;
mod groups;
mod images;
mod kernels;
mod numbers;
mod stages;
mod synchronization;

use super::text::check;

#[derive(Clone, Copy)]
struct Setting {
    /// The environment and options.
    arguments: &'static str,
    /// Capabilities and extensions, by name alone.
    needs: &'static str,
    imports: &'static str,
    model: &'static str,
    /// From `OpEntryPoint` to the last decoration.
    entry: &'static str,
    /// A marked line here is tried alone too.
    globals: &'static str,
}

const COMPUTE: Setting = Setting {
    arguments: "vulkan1.1",
    needs: "Shader",
    imports: "",
    model: "Logical GLSL450",
    entry: "OpEntryPoint GLCompute %main \"main\" OpExecutionMode %main LocalSize 1 1 1",
    globals: "",
};

const FRAGMENT: Setting = Setting {
    entry: "OpEntryPoint Fragment %main \"main\" OpExecutionMode %main OriginUpperLeft",
    ..COMPUTE
};

const VALUES: &str = "
    %void = OpTypeVoid  %action = OpTypeFunction %void
    %bool = OpTypeBool  %uint = OpTypeInt 32 0  %float = OpTypeFloat 32
    %bvec2 = OpTypeVector %bool 2  %uvec2 = OpTypeVector %uint 2  %uvec4 = OpTypeVector %uint 4
    %vec2 = OpTypeVector %float 2  %vec3 = OpTypeVector %float 3  %vec4 = OpTypeVector %float 4
    %b = OpConstantTrue %bool  %f = OpConstant %float 1
    %u0 = OpConstant %uint 0  %u1 = OpConstant %uint 1  %u2 = OpConstant %uint 2
    %u3 = OpConstant %uint 3  %u4 = OpConstant %uint 4  %varying = OpUndef %uint
    %b2 = OpConstantNull %bvec2  %uv2 = OpConstantNull %uvec2  %uv4 = OpConstantNull %uvec4
    %v2 = OpConstantNull %vec2  %v3 = OpConstantNull %vec3  %v4 = OpConstantNull %vec4";

impl Setting {
    fn module(&self, globals: &str, body: &str) -> String {
        let declare = |name: &str| match name.starts_with("SPV_") {
            true => format!("OpExtension \"{name}\"\n"),
            false => format!("OpCapability {name}\n"),
        };
        let needs: String = self.needs.split_whitespace().map(declare).collect();
        let Self { imports, model, entry, .. } = self;
        format!(
            "{needs} {imports} OpMemoryModel {model}\n{entry}\n{VALUES}\n{globals}
            %main = OpFunction %void None %action  %start = OpLabel\n{body}
            OpReturn OpFunctionEnd"
        )
    }

    #[track_caller]
    fn check(&self, body: &str) {
        let split = |text: &str| {
            let (marked, plain): (Vec<_>, Vec<_>) =
                text.lines().map(str::to_owned).partition(|line| line.contains('«'));
            (plain.join("\n"), marked)
        };
        let ((globals, bad_globals), (body, bad_lines)) = (split(self.globals), split(body));
        check(self.arguments, &self.module(&globals, &body));
        for line in bad_globals {
            check(self.arguments, &self.module(&format!("{globals}\n{line}"), &body));
        }
        for line in bad_lines {
            check(self.arguments, &self.module(&globals, &format!("{body}\n{line}")));
        }
    }

    /// The messages for one body, whose errors are all marked.
    #[track_caller]
    fn messages(&self, body: &str) -> Vec<String> {
        let errors = check(self.arguments, &self.module(self.globals, body));
        errors.into_iter().map(|error| error.message).collect()
    }
}
