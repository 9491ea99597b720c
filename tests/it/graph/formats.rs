//! The expected branches are read off the text that is assembled, or off FXC's and DXC's listings.

use proptest::prelude::*;
use shaderscope::Document;
use shaderscope::internal::graph::Graph;
use shaderscope::model::{BasicBlock, Printer, Role};

use crate::common::{fixture_path, seeded};

fn directx(name: &str) -> Document {
    Document::open(std::fs::read(fixture_path("directx").join(name)).unwrap()).unwrap()
}

fn assembled(text: &str) -> Document {
    let document = Document::open(text.as_bytes().to_vec()).unwrap();
    assert!(document.is_assembled(), "{:?}", document.diagnostics());
    document
}

fn names(document: &Document) -> Vec<String> {
    let flow = document.control_flow().unwrap();
    (0..flow.function_count()).map(|function| flow.name(function)).collect()
}

fn graph(document: &Document, function: usize) -> Graph {
    let blocks = document.control_flow().unwrap().blocks(function).unwrap();
    Graph::new(blocks, document.listing().as_deref()).unwrap()
}

/// A line for each block: its marks, then its branches.
fn outline(document: &Document, function: usize) -> Vec<String> {
    let graph = graph(document, function);
    let name = |block: usize| graph.blocks[block].label.replace("Block ", "");
    let line = |(at, block): (usize, &BasicBlock)| {
        let mut line = name(at);
        line.extend(graph.cards[at].is_loop.then_some(" loop"));
        line.extend(graph.cards[at].is_unreachable.then_some(" unreachable"));
        line.extend(block.merge.map(|merge| format!(" merge {}", name(merge))));
        line.extend(block.continue_target.map(|it| format!(" continue {}", name(it))));
        line.extend(
            block.successors.iter().map(|it| format!(" -{}-> {}", it.label, name(it.target))),
        );
        line
    };
    graph.blocks.iter().enumerate().map(line).collect()
}

const SPIRV: &str = r#"
    OpCapability Shader
    OpCapability Int64
    OpMemoryModel Logical GLSL450
    %file = OpString "a"
    OpName %main "main"
    OpName %other "other"
    OpName %top "top"
    OpName %head "head"
    OpName %body "body"
    OpName %low "low"
    OpName %join "join"
    OpName %next "next"
    OpName %done "done"
    OpName %stray "stray"
    %void = OpTypeVoid
    %fn = OpTypeFunction %void
    %bool = OpTypeBool
    %long = OpTypeInt 64 1
    %yes = OpConstantTrue %bool
    %seven = OpConstant %long 7
    %declared = OpFunction %void None %fn
    OpFunctionEnd
    %main = OpFunction %void None %fn
    %top = OpLabel
    OpBranch %head
    OpLine %file 1 1
    %head = OpLabel
    OpLoopMerge %done %next None
    OpBranchConditional %yes %body %done 1 2
    %body = OpLabel
    OpSelectionMerge %join None
    OpSwitch %seven %join -1 %low 5000000000 %low 2 %next
    %low = OpLabel
    OpKill
    %join = OpLabel
    OpBranch %next
    %next = OpLabel
    OpBranch %head
    %done = OpLabel
    OpReturn
    OpFunctionEnd
    %other = OpFunction %void None %fn
    %stray = OpLabel
    OpBranchConditional %yes %head %seven
    OpFunctionEnd"#;

#[test]
fn spirv_follows_terminators_and_merge_instructions() {
    let document = assembled(SPIRV);
    assert_eq!(names(&document), ["%main", "%other"]);
    let expected = [
        "%top --> %head",
        "%head loop merge %done continue %next -true-> %body -false-> %done",
        "%body merge %join -default-> %join --1, 5000000000-> %low -2-> %next",
        "%low",
        "%join --> %next",
        "%next --> %head",
        "%done",
    ];
    assert_eq!(outline(&document, 0), expected);
    assert_eq!(outline(&document, 1), ["%stray"], "neither target is a label of this function");
}

#[test]
fn shader_model_5_follows_its_nesting() {
    let blocks = [
        ("mov r0.x, l(0)", "0 --> 1"),
        ("loop; breakc_z r0.x", "1 loop merge 10 -nonzero-> 2 -zero-> 10"),
        ("switch r0.x", "2 merge 6 -1, -2-> 3 -3-> 4 -default-> 6"),
        ("case l(1); case l(-2); nop", "3 --> 4"),
        ("case l(3); continuec_nz r0.y", "4 -nonzero-> 1 -zero-> 5"),
        ("break", "5 --> 6"),
        ("endswitch; if_z r0.z", "6 merge 9 -zero-> 7 -nonzero-> 8"),
        ("break", "7 --> 10"),
        ("else; nop", "8 --> 9"),
        ("endif; endloop", "9 --> 1"),
        ("retc_nz r0.x", "10 -zero-> 11"),
        ("ret", "11"),
        ("ret", "12 unreachable"),
    ];
    let code = blocks.map(|block| block.0.replace("; ", "\n")).join("\n");
    let document = assembled(&format!("ps_5_0\ndcl_temps 1\n{code}\n"));
    assert_eq!(outline(&document, 0), blocks.map(|block| block.1));
}

#[test]
fn phases_labels_and_library_functions_are_functions() {
    for name in ["alu.vs_5_0.dxbc", "tess.quad.hs_5_0.dxbc", "classes.ps_5_0.dxbc"] {
        let path = fixture_path("directx").join(format!("{name}.asm"));
        let listing = std::fs::read_to_string(path).unwrap();
        let starts = listing.lines().map(str::trim);
        let starts = starts.filter(|line| line.starts_with("label ") || line.ends_with("_phase"));
        let main = (!name.contains(".hs_")).then_some("main");
        let expected: Vec<_> = main.into_iter().chain(starts).collect();
        assert!(expected.len() > 1);
        assert_eq!(names(&directx(name)), expected);
    }
    let listing = include_str!("../../fixtures/directx/library.lib_5_0.dxbc.asm");
    let listed = listing.lines().skip(2).take_while(|line| line.trim() != "//");
    let expected: Vec<_> = listed.filter_map(|line| line.split_whitespace().last()).collect();
    assert_eq!(names(&directx("library.lib_5_0.dxbc")), expected);
}

#[test]
fn a_function_without_a_debug_name_goes_by_its_entry_point() {
    let entry_points = r#"OpEntryPoint Vertex %main "first" OpEntryPoint Vertex %other "second""#;
    let text = SPIRV.replace(r#"OpName %other "other""#, "");
    let text = text.replace("%file =", &format!("{entry_points} %file ="));
    assert_eq!(names(&assembled(&text)), ["%main", "second"]);
}

#[test]
fn dxil_follows_branches_and_finds_loops_by_their_back_edges() {
    let document = directx("waves.cs_6_8.dxil");
    let expected = [
        "%0 -true-> %10 -false-> %13",
        "%10 --> %13",
        "%13 -default-> %45 -0-> %26 -3-> %37 -6-> %22",
        "%22 -true-> %25 -false-> %45",
        "%25 --> %39",
        "%26 --> %45",
        "%37 --> %45",
        "%39 loop -true-> %39 -false-> %44",
        "%44 --> %45",
        "%45",
    ];
    assert_eq!(outline(&document, 0), expected);
}

#[test]
fn a_value_has_a_hint_in_each_format() {
    let hints = |document: &Document, wanted: &str| {
        let (listing, mut printer) = (document.listing().unwrap(), Printer::linked());
        listing.print(0..listing.line_count(), &mut printer);
        let tokens = printer.lines().iter().flat_map(|line| &line.tokens);
        let mut named =
            tokens.filter(|it| it.role == Role::Id && &printer.text()[it.text.clone()] == wanted);
        named.next_back().and_then(|token| token.hint.clone()).unwrap_or_default()
    };
    assert_eq!(hints(&assembled(SPIRV), "%long_7"), "%long = 7");
    assert_eq!(hints(&directx("waves.cs_6_8.dxil"), "%43"), "i1");
    assert!(hints(&directx("alu.vs_5_0.dxbc"), "o0.xyzw").contains("SV_Position"));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_nesting_gives_blocks_that_cover_the_code(
        lines in prop::collection::vec(prop::sample::select(&[
            "if_nz r0.x", "else", "endif", "loop", "endloop", "switch r0.x", "case l(1)", "default",
            "endswitch", "break", "breakc_z r0.x", "continue", "ret", "nop",
        ][..]), 1..40),
    ) {
        let document = assembled(&format!("ps_5_0\n{}\n", lines.join("\n")));
        let blocks = graph(&document, 0).blocks;
        let mut at = document.control_flow().unwrap().extent(0).span;
        for block in &blocks {
            prop_assert_eq!(block.extent.span.offset, at.offset);
            at = shaderscope::model::Span::between(block.extent.span.end(), at.end());
        }
        prop_assert!(at.is_empty());
    }
}
