//! SPIR-V's types, constants, decorations and names.

use super::{Extreme, each, long, times};
use crate::build::{Spirv, words};

pub const ALL: &[Extreme] = &[
    ("huge-ids", |n| {
        let header = [0x0723_0203, 0x1_0000, 0, u32::MAX, 0];
        let types = (1..=n).flat_map(|index| [0x2_001E, u32::MAX / (n + 1) * index]);
        words(&header.into_iter().chain(types).collect::<Vec<_>>())
    }),
    ("huge-arrays", |_| {
        let types = "%most = OpConstant %uint 4294967295\n%t0 = OpTypeArray %float %most\n";
        let types = types.to_owned() + &each(4, "%t+ = OpTypeArray %t@ %most\n");
        used_everywhere(each(5, "OpDecorate %t@ ArrayStride 16\n"), types, "%t4")
    }),
    ("arrays-of-empty-arrays", |_| {
        let types = "%four = OpConstant %uint 4\n%none = OpConstant %uint 0\n\
                     %t0 = OpTypeArray %float %none\n";
        let types = types.to_owned() + &each(15, "%t+ = OpTypeArray %t@ %four\n");
        used_everywhere(String::new(), types, "%t15")
    }),
    ("many-variables-of-nested-arrays", |n| {
        let types = "%four = OpConstant %uint 4\n%t0 = OpTypeVector %float 4\n".to_owned()
            + &each(6, "%t+ = OpTypeArray %t@ %four\n")
            + "%t = OpTypeStruct %t6\n%p = OpTypePointer Uniform %t\n";
        let stride =
            |level: u32| format!("OpDecorate %t{} ArrayStride {}\n", level + 1, 16 << (2 * level));
        let globals = types + &each(n, "%v@ = OpVariable %p Uniform\n");
        Spirv { notes: (0..6).map(stride).collect(), globals, ..Spirv::default() }.text()
    }),
    ("wide-structure", |n| wide_structure(n / 2, 1, "m")),
    ("many-variables-of-a-wide-structure", |n| wide_structure(n / 10, n / 10, "m")),
    ("many-members-with-a-long-name", |n| wide_structure(100, n / 10, &long(n / 50))),
    ("many-blocks-around-a-wide-structure", |n| {
        let offset = |member| format!("OpMemberDecorate %t {member} Offset {}\n", 4 * member);
        let notes = "OpDecorate %b@ Block\nOpMemberDecorate %b@ 0 Offset 0\n\
                     OpDecorate %v@ Binding 0\nOpDecorate %v@ DescriptorSet 0\n";
        let block = "%b@ = OpTypeStruct %t\n%p@ = OpTypePointer Uniform %b@\n\
                     %v@ = OpVariable %p@ Uniform\n%n@ = OpConstantNull %b@\n";
        Spirv {
            notes: (0..n / 10).map(offset).collect::<String>() + &each(n / 2, notes),
            globals: format!("%t = OpTypeStruct{}\n", times(n / 10, " %float"))
                + &each(n / 2, block),
            ..Spirv::default()
        }
        .text()
    }),
    ("nested-structures", |n| nested(n, "OpTypeStruct %t@", "OpMemberDecorate %t+ 0 Offset 0")),
    ("nested-arrays", |n| nested(n, "OpTypeArray %t@ %one", "OpDecorate %t+ ArrayStride 16")),
    ("nested-runtime-arrays", |n| nested(n, "OpTypeRuntimeArray %t@", "")),
    ("nested-pointers", |n| nested(n, "OpTypePointer PhysicalStorageBuffer %t@", "")),
    ("nested-function-types", |n| nested(n, "OpTypeFunction %t@ %t@", "")),
    ("nested-vectors", |n| nested(n, "OpTypeVector %t@ 4", "")),
    ("doubling-structures", |_| nested(200, "OpTypeStruct %t@ %t@", DOUBLE_OFFSETS)),
    ("doubling-empty-structures", |_| {
        let types = "%t0 = OpTypeStruct\n".to_owned() + &each(200, "%t+ = OpTypeStruct %t@ %t@\n");
        used_everywhere(each(200, &format!("{DOUBLE_OFFSETS}\n")), types, "%t200")
    }),
    ("fanning-structures-with-long-names", |n| {
        let member = |level| each(8, &format!("OpMemberName %t{level} @ \"{}\"\n", long(n / 50)));
        let types = each(15, &format!("%t+ = OpTypeStruct{}\n", times(8, " %t@")));
        let types = "%t0 = OpTypeStruct %float\n".to_owned() + &types;
        used_everywhere((9..16).map(member).collect(), types, "%t15")
    }),
    ("ring-of-pointers", |n| {
        let level = "%t@ = OpTypeStruct %p@\n%p+ = OpTypePointer PhysicalStorageBuffer %t@\n";
        let types = format!(
            "OpTypeForwardPointer %p0 PhysicalStorageBuffer\n{}\
             %p0 = OpTypePointer PhysicalStorageBuffer %t{}\n",
            each(n, level),
            n - 1
        );
        let notes = each(n, "OpMemberDecorate %t@ 0 Offset 0\nOpDecorate %t@ Block\n");
        used_everywhere(notes, types, "%p0")
    }),
    ("types-made-of-themselves", |_| {
        let types = "%a = OpTypeArray %a %one\n%v = OpTypeVector %v 4\n%m = OpTypeMatrix %m 4\n\
            %p = OpTypePointer Uniform %p\n%f = OpTypeFunction %f\n%i = OpTypeSampledImage %i\n\
            %c = OpSpecConstantOp %uint IAdd %c %c\n%l = OpTypeArray %float %c\n\
            %t = OpTypeStruct %t %a %v %m %p %f %i %l\n";
        used_everywhere(String::new(), types.to_owned(), "%t")
    }),
    ("chain-of-specialization-constants", |n| {
        let types = format!(
            "%c0 = OpSpecConstant %uint 1\n{}%t = OpTypeArray %float %c{n}\n",
            each(n, "%c+ = OpSpecConstantOp %uint IMul %c@ %c@\n")
        );
        used_everywhere(String::new(), types, "%t")
    }),
    ("nested-constants", |n| {
        let level = "%t+ = OpTypeStruct %t@ %t@\n%c+ = OpConstantComposite %t+ %c@ %c@\n";
        let first = "%t0 = OpTypeStruct\n%c0 = OpConstantComposite %t0\n";
        Spirv { globals: first.to_owned() + &each(n, level), ..Spirv::default() }.text()
    }),
    ("many-decorations-of-one-id", |n| {
        Spirv {
            notes: each(n, "OpDecorateString %v UserSemantic \"@\"\n"),
            globals: "%p = OpTypePointer Private %uint\n%v = OpVariable %p Private\n".into(),
            body: each(n, "%x@ = OpLoad %uint %v\nOpStore %v %x@\n"),
            ..Spirv::default()
        }
        .text()
    }),
    ("large-group-with-many-targets", |n| {
        let (members, targets) = (times(n / 2, "OpDecorate %g Flat\n"), each(n / 2, " %v@"));
        let variables = each(n / 2, "%v@ = OpVariable %p Input\n");
        Spirv {
            notes: format!("{members}%g = OpDecorationGroup\nOpGroupDecorate %g{targets}\n"),
            globals: format!("%p = OpTypePointer Input %uint\n{variables}"),
            interface: targets,
            ..Spirv::default()
        }
        .text()
    }),
    ("many-capabilities-and-modes", |n| {
        let head = times(n, "OpCapability Int64\n") + &each(n, "OpExtension \"SPV_@\"\n");
        let notes = times(n, "OpExecutionMode %main EarlyFragmentTests\n");
        Spirv { head, notes, ..Spirv::default() }.text()
    }),
    ("long-name-used-often", |n| {
        Spirv {
            notes: format!("OpName %one \"{0}\"\nOpName %uint \"{0}\"\n", long(n)),
            body: each(n, "%x@ = OpFAdd %uint %one %one\n"),
            ..Spirv::default()
        }
        .text()
    }),
    ("long-source-line-cited-often", |n| {
        let notes = format!("%file = OpString \"{0}\"\nOpSource GLSL 450 %file \"{0}\"\n", long(n));
        let body = each(n, "OpLine %file 1 1\n%x@ = OpFAdd %uint %one %one\n");
        Spirv { notes, body, ..Spirv::default() }.text()
    }),
    ("many-sources-with-one-long-name", |n| {
        let sources = times(n, "OpSource GLSL 450 %file \"a\"\n");
        Spirv { notes: format!("%file = OpString \"{}\"\n{sources}", long(n)), ..Spirv::default() }
            .text()
    }),
    ("many-debug-sources-with-one-long-text", |n| {
        let line = "%l@ = OpExtInst %void %set DebugLine %s@ %one %one %one %one\n";
        Spirv {
            head: DEBUG_SET.into(),
            notes: format!("%text = OpString \"{}\"\n", long(n))
                + &each(n, "%n@ = OpString \"@\"\n"),
            globals: each(n, "%s@ = OpExtInst %void %set DebugSource %n@ %text\n"),
            body: each(n, line),
            ..Spirv::default()
        }
        .text()
    }),
    ("many-debug-sources-with-one-long-name", |n| {
        Spirv {
            head: DEBUG_SET.into(),
            notes: format!("%text = OpString \"{}\"\n", long(n)),
            globals: each(n, "%s@ = OpExtInst %void %set DebugSource %text %text\n"),
            ..Spirv::default()
        }
        .text()
    }),
    ("nested-debug-scopes-and-types", |n| {
        let first = "%s = OpExtInst %void %set DebugSource %text %text\n\
            %b0 = OpExtInst %void %set DebugCompilationUnit %one %one %s %one\n\
            %t0 = OpExtInst %void %set DebugTypeBasic %text %one %one %one\n";
        let level = "%b+ = OpExtInst %void %set DebugLexicalBlock %s %one %one %b@\n\
            %t+ = OpExtInst %void %set DebugTypeArray %t@ %one\n";
        let line = "%l@ = OpExtInst %void %set DebugLine %s %one %one %one %one\n";
        Spirv {
            head: DEBUG_SET.into(),
            notes: format!("%text = OpString \"{}\"\n", long(n)),
            globals: first.to_owned() + &each(n, level),
            body: each(n, line),
            ..Spirv::default()
        }
        .text()
    }),
    ("debug-source-continued-by-one-long-text", |n| {
        let first = "%s = OpExtInst %void %set DebugSource %text %text\n".to_owned();
        Spirv {
            head: DEBUG_SET.into(),
            notes: format!("%text = OpString \"{}\"\n", long(n)),
            globals: first + &each(n, "%s@ = OpExtInst %void %set DebugSourceContinued %text\n"),
            body: "%l = OpExtInst %void %set DebugLine %s %one %one %one %one\n\
                   %x = OpFAdd %uint %one %one\n"
                .into(),
            ..Spirv::default()
        }
        .text()
    }),
];

const DOUBLE_OFFSETS: &str = "OpMemberDecorate %t+ 0 Offset 0\nOpMemberDecorate %t+ 1 Offset 16";
const DEBUG_SET: &str = "OpExtension \"SPV_KHR_non_semantic_info\"\n\
    %set = OpExtInstImport \"NonSemantic.Shader.DebugInfo.100\"\n";

fn nested(depth: u32, level: &str, decoration: &str) -> Vec<u8> {
    let types =
        "%t0 = OpTypeVector %float 4\n".to_owned() + &each(depth, &format!("%t+ = {level}\n"));
    used_everywhere(each(depth, &format!("{decoration}\n")), types, &format!("%t{depth}"))
}

/// `inner` as a member of a block, as an input and an output, and as a value.
fn used_everywhere(notes: String, types: String, inner: &str) -> Vec<u8> {
    let variable = |(class, of): (&str, &str)| {
        format!(
            "%to{class} = OpTypePointer {class} {of}\n%{class} = OpVariable %to{class} {class}\n"
        )
    };
    let variables =
        [("Uniform", "%block"), ("Input", inner), ("Output", inner), ("Private", inner)];
    Spirv {
        interface: "%Uniform %Input %Output %Private".into(),
        notes: notes
            + "OpDecorate %block Block\nOpMemberDecorate %block 0 Offset 0\n\
               OpDecorate %Uniform Binding 0\nOpDecorate %Uniform DescriptorSet 0\n\
               OpDecorate %Input Location 0\nOpDecorate %Output Location 0\n",
        globals: format!(
            "{types}%block = OpTypeStruct {inner}\n%twin = OpTypeStruct {inner}\n\
             %null = OpConstantNull {inner}\n{}",
            variables.map(variable).concat()
        ),
        body: format!(
            "%a = OpLoad %block %Uniform\n%b = OpCopyLogical %twin %a\n%c = OpLoad {inner} %Input\n\
             OpStore %Output %c\nOpCopyMemory %Private %Input\n%d = OpSelect {inner} %yes %c %null\n"
        ),
        ..Spirv::default()
    }
    .text()
}

fn wide_structure(members: u32, variables: u32, name: &str) -> Vec<u8> {
    let offset = |member| format!("OpMemberDecorate %t {member} Offset {}\n", 4 * member);
    let variable = "%u@ = OpVariable %uniform Uniform\n%i@ = OpVariable %input Input\n";
    let place =
        "OpDecorate %u@ Binding @\nOpDecorate %u@ DescriptorSet 0\nOpDecorate %i@ Location @\n";
    Spirv {
        interface: each(variables, " %u@ %i@"),
        notes: each(members, &format!("OpMemberName %t @ \"{name}@\"\n"))
            + "OpDecorate %t Block\n"
            + &(0..members).map(offset).collect::<String>()
            + &each(variables, place),
        globals: format!(
            "%t = OpTypeStruct{}\n%uniform = OpTypePointer Uniform %t\n\
             %input = OpTypePointer Input %t\n%member = OpTypePointer Uniform %float\n{}",
            times(members, " %float"),
            each(variables, variable)
        ),
        body: each(variables, "%x@ = OpLoad %t %i@\n%y@ = OpAccessChain %member %u@ %one\n"),
        ..Spirv::default()
    }
    .text()
}
