use shaderscope::internal::spirv::grammar::{Op, OpenClDebugCompositeType, ShaderDebug};

use super::edit::{Edit, WHOLE, fixture, for_each_extended};

fn shader() -> Edit {
    fixture("shader-debug-info", "vulkan1.1")
}

fn kernel() -> Edit {
    fixture("opencl-debug-info", "spv1.2")
}

fn graph() -> Edit {
    fixture("graph-debug-info", "vulkan1.3")
}

#[test]
fn every_instruction_is_accepted_and_gives_void() {
    for valid in [shader(), kernel(), graph()] {
        valid.is_accepted();
        for_each_extended(&valid, |_, result, _| {
            valid.clone().id(result, 1, "%uint").has_only("result-type", result, 1);
        });
    }
}

#[test]
fn operands_are_of_their_own_kind() {
    for (name, word, wrong) in [
        ("DebugSource", 5, "%uint_1"),
        ("DebugCompilationUnit", 7, "DebugInfoNone"),
        ("DebugTypeBasic", 6, "%true"),
        ("DebugTypePointer", 5, "DebugSource"),
        ("DebugTypeArray", 6, "%true"),
        ("DebugTypedef", 10, "DebugSource"),
        ("DebugTypeFunction", 6, "%float"),
        ("DebugTypeEnum", 14, "%uint_1"),
        ("DebugTypeTemplate", 6, "DebugTypeBasic"),
        ("DebugGlobalVariable", 12, "OpString"),
        ("DebugFunction", 6, "DebugTypeBasic"),
        ("DebugScope", 5, "DebugSource"),
        ("DebugDeclare", 6, "%uint_1"),
        ("DebugValue", 8, "DebugLocalVariable"),
    ] {
        for valid in [shader(), kernel()] {
            valid.id(name, word, wrong).has_only("operand-kind", name, word);
        }
    }
    shader().id("DebugTypePointer", 6, "%true").has_only("operand-kind", "DebugTypePointer", 6);
}

#[test]
fn counts_are_in_range() {
    shader().id("DebugTypeVector", 6, "%uint_5").has_only("debug-value", "DebugTypeVector", 6);
    shader().id("DebugTypeMatrix", 6, "%uint_0").has_only("debug-value", "DebugTypeMatrix", 6);
    kernel().literal("DebugTypeVector", 6, 0).has_only("debug-value", "DebugTypeVector", 6);
    kernel().id("DebugTypeEnum", 11, "%uint_0").has_only("debug-value", "DebugTypeEnum", 11);
    kernel().id("DebugTypeArray", 6, "%uint_0").has_only("debug-value", "DebugTypeArray", 6);
    shader().id("DebugTypeArray", 6, "%uint_0").is_accepted();
}

#[test]
fn positions_lie_in_the_source() {
    // The first of the eight lines is `#define N 4`.
    let at =
        |line, column| kernel().literal("DebugTypedef", 8, line).literal("DebugTypedef", 9, column);
    [(1, 12), (8, 1), (0, 99)]
        .into_iter()
        .for_each(|(line, column)| at(line, column).is_accepted());
    at(1, 13).has_only("source-position", "DebugTypedef", 9);
    at(9, 1).has_only("source-position", "DebugTypedef", 8);
}

#[test]
fn every_kind_of_line_end_counts_once() {
    for end in ["\n", "\r\n", "\r"] {
        let module = kernel().text("%4", 2, &format!("abcd{end}").repeat(8));
        module.is_accepted();
        module.clone().literal("DebugTypedef", 8, 9).has_only("source-position", "DebugTypedef", 8);
        module.literal("DebugTypedef", 9, 6).has_only("source-position", "DebugTypedef", 9);
    }
}

#[test]
fn a_line_may_go_on_in_the_continuation() {
    let module = shader()
        .define("%start", "OpString", |id| vec![Op::String.0, id])
        .define("%rest", "OpString", |id| vec![Op::String.0, id])
        .text("%start", 2, "abc")
        .text("%rest", 2, &"def\nghijklm\n".repeat(4))
        .id("DebugSource", 6, "%start")
        .id("DebugSourceContinued", 5, "%rest");
    module.clone().id("DebugTypedef", 9, "%uint_7").is_accepted();
    module.id("DebugTypedef", 9, "%uint_8").has_only("source-position", "DebugTypedef", 9);
}

#[test]
fn a_line_range_runs_forwards() {
    for (word, wrong) in
        [(6, "%uint_0"), (7, "%uint_7"), (7, "%uint_100"), (9, "%uint_1"), (9, "%uint_100")]
    {
        shader().id("DebugLine", word, wrong).has_only("source-position", "DebugLine", word);
    }
}

#[test]
fn each_instruction_has_its_part_of_the_module() {
    let misplaced = |name, before| {
        shader().move_before(name, before).has_only("extended-placement", name, WHOLE)
    };
    misplaced("DebugNoLine", "OpFunction");
    misplaced("DebugStoragePath", "OpReturn");
}

#[test]
fn cooperative_types_came_with_revision_101() {
    let module = shader().literal("DebugTypeQualifier", 4, ShaderDebug::DebugTypeVectorIdEXT.0);
    module.has_only("needs-later-revision", "DebugTypeQualifier", 4);
    module.text("OpExtInstImport", 2, "NonSemantic.Shader.DebugInfo.101").is_accepted();
}

#[test]
fn a_union_takes_no_part_in_inheritance() {
    let module = kernel().literal("DebugTypeComposite", 6, OpenClDebugCompositeType::Union.0);
    module.has_only("operand-kind", "DebugTypeInheritance", 6);
}

/// spirv-val rejects this form, which is the specification's.
#[test]
fn inheritance_in_a_shader_has_no_child() {
    assert_eq!(fixture("shader-debug-info-inheritance", "vulkan1.1").errors(), []);
}

#[test]
fn graph_information_fits_its_graph() {
    graph().id("DebugGraph", 5, "%uint_0").has_only("operand-kind", "DebugGraph", 5);
    graph().id("DebugOperation", 7, "%uint_0").has_only("graph-debug-info", "DebugOperation", 7);
    let empty = graph().words("DebugOperation", |words| words.truncate(7));
    empty.has_only("graph-debug-info", "DebugOperation", WHOLE);
    graph().id("DebugTensor", 5, "%uint_0").has_only("operand-type", "DebugTensor", 5);
    graph().id("DebugTensor", 7, "%uint_0").has_only("graph-debug-info", "DebugTensor", 7);
}
