use shaderscope::internal::spirv::grammar::{BuiltIn, Decoration, ExecutionMode, ExecutionModel};

use super::*;

fn facts(document: &Document) -> Vec<String> {
    let facts = document.overview().groups.into_iter().flat_map(|group| group.facts);
    facts.map(|fact| format!("{}: {} at {}", fact.label, fact.value, fact.span.offset)).collect()
}

fn entry_point(model: ExecutionModel, function: u32) -> Vec<u32> {
    with_string(Op::EntryPoint, &[model.0, function], "main")
}

#[test]
fn says_what_the_module_is_and_needs() {
    let document = Document::open(fixture("blur.frag.spv")).unwrap();
    let overview = document.overview();
    assert_eq!(overview.title, "SPIR-V fragment shader");
    assert!(overview.badges.iter().map(|badge| &badge.text).eq(["SPIR-V 1.5", "Fragment"]));
    for expected in [
        "Generator: Khronos SPIR-V Tools Assembler, version 0 at 8",
        "Source language: GLSL 450 at 128",
        "Memory model: Logical addressing, GLSL450 at 52",
        "Fragment: main at 64",
        "Execution mode: OriginUpperLeft at 96",
        "SPIR-V version: 1.5 (part of Vulkan 1.2) at 4",
        "Capability: Shader at 20",
    ] {
        assert!(facts(&document).iter().any(|fact| fact == expected), "{expected}");
    }
}

#[test]
fn long_lists_end_in_a_count() {
    let facts = facts(&open(&vec![instruction(Op::Capability, &[1]); 2048]));
    assert!(facts.len() < 60);
    assert!(facts.iter().any(|fact| fact.starts_with("Capability: and 2,000 more")));
}

#[test]
fn the_stage_is_that_of_all_entry_points() {
    let stage = |instructions: &[Vec<u32>]| open(instructions).interface().stage;
    let (vertex, compute) =
        (entry_point(ExecutionModel::Vertex, 1), entry_point(ExecutionModel::GLCompute, 2));
    assert_eq!(stage(&[compute.clone(), compute.clone()]).as_deref(), Some("compute"));
    assert_eq!(stage(&[vertex, compute]).as_deref(), Some("library"));
    assert_eq!(stage(&[]), None);
}

#[test]
fn workgroup_size_follows_the_specification() {
    let constants = [
        instruction(Op::TypeInt, &[3, 32, 0]),
        instruction(Op::Constant, &[3, 4, 2]),
        instruction(Op::SpecConstant, &[3, 5, 64]),
        instruction(Op::SpecConstantComposite, &[9, 6, 4, 4, 5]),
    ]
    .concat();
    let size = |declared: &[&[u32]]| {
        open(&[declared.concat(), constants.clone()]).interface().workgroup_size
    };
    let literal = instruction(Op::ExecutionMode, &[1, ExecutionMode::LocalSize.0, 8, 4, 1]);
    let by_id = instruction(Op::ExecutionModeId, &[2, ExecutionMode::LocalSizeId.0, 5, 4, 4]);
    let built_in = instruction(Op::Decorate, &[6, Decoration::BuiltIn.0, BuiltIn::WorkgroupSize.0]);
    assert_eq!(size(&[&literal]), Some([8, 4, 1]));
    assert_eq!(size(&[&by_id]), Some([64, 2, 2]));
    assert_eq!(size(&[&literal, &built_in]), Some([2, 2, 64]));
    assert_eq!(size(&[&literal, &by_id]), None);
}
