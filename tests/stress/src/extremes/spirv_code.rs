//! SPIR-V's blocks, functions and entry points.

use super::{Extreme, each, each_back, times};
use crate::build::Spirv;

pub const ALL: &[Extreme] = &[
    ("chain-of-blocks", |n| code(each(n, "OpBranch %b@\n%b@ = OpLabel\n"))),
    ("nested-selections", |n| code(nested_selections(n, ""))),
    ("nested-loops", |n| code(nested_loops(n, ""))),
    ("many-nests-of-loops", |n| {
        code((0..n / 500).map(|nest| nested_loops(500, &format!("_{nest}"))).collect())
    }),
    ("many-breaks-from-a-deep-nest", |n| {
        let exits = each(n, "OpBranchConditional %yes %end %x@\n%x@ = OpLabel\n");
        code(format!(
            "OpBranch %head\n%head = OpLabel\nOpLoopMerge %end %next None\nOpBranch %body\n\
             %body = OpLabel\n{}OpBranch %next\n%next = OpLabel\nOpBranch %head\n%end = OpLabel\n",
            nested_selections(n / 100, &exits)
        ))
    }),
    ("wide-switch-and-phi", |n| {
        let (cases, blocks) =
            (each(n / 4, " @ %c@"), each(n / 4, "%c@ = OpLabel\nOpBranch %end\n"));
        code(format!(
            "OpSelectionMerge %end None\nOpSwitch %one %c0{cases}\n{blocks}\
             %end = OpLabel\n%x = OpPhi %uint{}\n",
            each(n / 4, " %one %c@")
        ))
    }),
    ("many-phis-after-a-wide-switch", |n| {
        let (cases, blocks) =
            (each(n / 8, " @ %c@"), each(n / 8, "%c@ = OpLabel\nOpBranch %end\n"));
        code(format!(
            "OpSelectionMerge %end None\nOpSwitch %one %c0{cases}\n{blocks}%end = OpLabel\n{}",
            each(n, "%x@ = OpPhi %uint %one %c0\n")
        ))
    }),
    ("tangle-of-blocks", |n| {
        let block = |at| {
            let far = (u64::from(at) * 7919 % u64::from(n), at + 1);
            format!("%b{at} = OpLabel\nOpBranchConditional %yes %b{} %b{}\n", far.0, far.1)
        };
        code(format!("OpBranch %b0\n{}%b{n} = OpLabel\n", (0..n).map(block).collect::<String>()))
    }),
    ("unreachable-blocks", |n| code(each(n, "OpReturn\n%b@ = OpLabel\n"))),
    ("chain-of-pointers", |n| {
        let step = "%p+ = OpAccessChain %pointer %p@\nOpStore %p+ %one\n";
        Spirv {
            globals: "%pointer = OpTypePointer Function %uint\n".into(),
            body: "%p0 = OpVariable %pointer Function\n".to_owned() + &each(n, step),
            ..Spirv::default()
        }
        .text()
    }),
    ("many-copies-of-wide-twins", |n| {
        let members = times(n / 10, " %float");
        values(format!("%a = OpTypeStruct{members}\n%b = OpTypeStruct{members}\n"), n)
    }),
    ("many-copies-of-deep-twins", |n| {
        let levels = each(n / 10, "%a+ = OpTypeArray %a@ %one\n%b+ = OpTypeArray %b@ %one\n");
        let ends = format!("%a = OpTypeStruct %a{0}\n%b = OpTypeStruct %b{0}\n", n / 10);
        values(format!("%a0 = OpTypeStruct %uint\n%b0 = OpTypeStruct %uint\n{levels}{ends}"), n)
    }),
    ("many-varyings-between-two-stages", |n| {
        let locations = "OpDecorate %o@ Location @\nOpDecorate %i@ Location @\n";
        Spirv {
            entries: format!("OpEntryPoint Vertex %main \"v\"{}\n", each(n / 2, " %o@")),
            interface: each(n / 2, " %i@"),
            notes: each(n / 2, locations),
            globals: "%out = OpTypePointer Output %float\n%in = OpTypePointer Input %float\n"
                .to_owned()
                + &each(n / 2, "%o@ = OpVariable %out Output\n%i@ = OpVariable %in Input\n"),
            ..Spirv::default()
        }
        .text()
    }),
    ("many-entry-points-that-list-a-wide-input", |n| {
        Spirv {
            entries: each(n / 5, "OpEntryPoint Fragment %main \"e@\" %v %w\n"),
            notes: "OpDecorate %v Location 0\nOpDecorate %b Block\n".to_owned()
                + &each(n / 10, "OpMemberDecorate %b @ BuiltIn FragCoord\n"),
            globals: format!(
                "%t = OpTypeStruct{0}\n%p = OpTypePointer Input %t\n%v = OpVariable %p Input\n\
                 %b = OpTypeStruct{0}\n%q = OpTypePointer Input %b\n%w = OpVariable %q Input\n",
                times(n / 10, " %float")
            ),
            ..Spirv::default()
        }
        .text()
    }),
    ("chain-of-calls", |n| calls(1, n, "%f+", 0)),
    ("ring-of-calls", |n| calls(1, n, "%f0", 0)),
    ("many-entry-points-into-a-chain-of-calls", |n| calls(n / 5, n / 5, "%f+", 0)),
    ("many-entry-points-that-use-many-variables", |n| calls(n / 5, 1, "%f+", n / 5)),
    ("many-entry-points-with-one-function", |n| {
        let entries = each(n, "OpEntryPoint Fragment %main \"e@\"\n");
        Spirv { entries, body: each(n, "%x@ = OpDPdx %float %half\n"), ..Spirv::default() }.text()
    }),
    ("many-functions-with-many-parameters", |n| {
        let function = "%f@ = OpFunction %void None %wide\nOpFunctionEnd\n";
        let globals = format!("%wide = OpTypeFunction %void{}\n", times(n / 2, " %uint"));
        let body = each(n / 2, "%x@ = OpFunctionCall %void %f@\n");
        Spirv { globals, body, functions: each(n / 2, function), ..Spirv::default() }.text()
    }),
];

/// `count` loads, copies and stores of the types `%a` and `%b`.
fn values(types: String, count: u32) -> Vec<u8> {
    let variable = "%p = OpTypePointer Private %a\n%v = OpVariable %p Private\n";
    let uses = "%x@ = OpLoad %a %v\n%y@ = OpCopyLogical %b %x@\nOpStore %v %y@\n\
                %z@ = OpCompositeConstruct %a %half\n%n@ = OpUndef %a\n";
    Spirv { globals: types + variable, body: each(count, uses), ..Spirv::default() }.text()
}

fn code(body: String) -> Vec<u8> {
    Spirv { body, ..Spirv::default() }.text()
}

fn nested_selections(depth: u32, innermost: &str) -> String {
    let inward = "OpSelectionMerge %m@ None\nOpBranchConditional %yes %b@ %m@\n%b@ = OpLabel\n";
    each(depth, inward) + innermost + &each_back(depth, "OpBranch %m@\n%m@ = OpLabel\n")
}

fn nested_loops(depth: u32, suffix: &str) -> String {
    let inward = "OpBranch %h@\n%h@ = OpLabel\nOpLoopMerge %m@ %c@ None\n";
    let outward = "OpBranch %c@\n%c@ = OpLabel\nOpBranchConditional %yes %h@ %m@\n%m@ = OpLabel\n";
    let [inward, outward] = [inward, outward].map(|it| it.replace('@', &format!("@{suffix}")));
    each(depth, &inward) + &each_back(depth, &outward)
}

/// Entry points that call the first of `length` functions, each of which calls the next twice and
/// then `also`. The last one loads the variables.
fn calls(entry_points: u32, length: u32, also: &str, variables: u32) -> Vec<u8> {
    let function = |name: &str, body: &str| {
        format!(
            "%{name} = OpFunction %void None %plain\n%l{name} = OpLabel\n{body}OpReturn\nOpFunctionEnd\n"
        )
    };
    let link = format!("%a@ = OpFunctionCall %void %f+\n%b@ = OpFunctionCall %void {also}\n");
    let last = each(variables, "%x@ = OpLoad %uint %v@\n") + "%d = OpDPdx %float %half\n";
    Spirv {
        entries: each(entry_points, "OpEntryPoint Fragment %e@ \"e@\"\n"),
        notes: each(entry_points, "OpExecutionMode %e@ OriginUpperLeft\n"),
        globals: "%p = OpTypePointer Private %uint\n".to_owned()
            + &each(variables, "%v@ = OpVariable %p Private\n"),
        functions: each(entry_points, &function("e@", "%c@ = OpFunctionCall %void %f0\n"))
            + &each(length, &function("f@", &link))
            + &function(&format!("f{length}"), &last),
        ..Spirv::default()
    }
    .text()
}
