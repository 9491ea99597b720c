use shaderscope::model::Severity;
use shaderscope::{AssemblyOptions, Document, Rules, TargetEnv, assemble};

use super::*;

/// A uniform block of a `float`, and `member` at `offset`.
fn block(types: &str, member: &str, offset: u32, decorations: &str) -> String {
    Shader {
        decorations: &format!(
            "OpDecorate %v Binding 0  OpDecorate %v DescriptorSet 0  OpDecorate %s Block
            OpMemberDecorate %s 0 Offset 0  OpMemberDecorate %s 1 Offset {offset}  {decorations}"
        ),
        globals: &format!(
            "{types}  %s = OpTypeStruct %float {member}
            %p = OpTypePointer Uniform %s  %v = OpVariable %p Uniform"
        ),
        ..VERTEX
    }
    .text()
}

#[test]
fn a_vector_aligns_as_the_rules_in_force_say() {
    for (arguments, offsets) in [
        ("vulkan1.0", &[16][..]),
        ("vulkan1.1", &[4, 16, 20]),
        ("vulkan1.0 --scalar-block-layout", &[4, 8, 12, 16, 20]),
    ] {
        for offset in [0, 2, 4, 8, 12, 16, 20] {
            let member =
                if offsets.contains(&offset) { "%vec3" } else { "«block-layout: %vec3»" };
            check(arguments, &block("", member, offset, ""));
        }
    }
}

#[test]
fn strides_are_given_and_aligned() {
    let array = |opcode, stride| block(&format!("%a = {opcode} %float %two"), "%a", 16, stride);
    check("vulkan1.0", &array("OpTypeArray", "OpDecorate %a ArrayStride 16"));
    check("vulkan1.0", &array("«block-layout: OpTypeArray»", "OpDecorate %a ArrayStride 4"));
    check("vulkan1.0", &array("«missing-decoration: OpTypeArray»", ""));
    let faulty = "«block-layout: OpTypeMatrix»";
    for (opcode, stride) in [("OpTypeMatrix", 16), (faulty, 20), (faulty, u32::MAX)] {
        let stride =
            format!("OpMemberDecorate %s 1 ColMajor OpMemberDecorate %s 1 MatrixStride {stride}");
        check("vulkan1.0", &block(&format!("%m = {opcode} %vec4 2"), "%m", 16, &stride));
    }
}

#[test]
fn with_no_environment_a_looser_layout_is_a_note_that_names_its_feature() {
    for (offset, severity, words) in [
        (4, Severity::Note, "VK_KHR_relaxed_block_layout"),
        (8, Severity::Note, "scalarBlockLayout"),
        (6, Severity::Error, "a multiple of `4`"),
    ] {
        let options =
            AssemblyOptions { target_env: TargetEnv::from_name("spv1.0"), ..Default::default() };
        let module = assemble(block("", "%vec3", offset, "").as_bytes(), &options).bytes;
        let verdict = Document::open(module).unwrap().validate(&Rules::default());
        let [found] = verdict.diagnostics.listed() else {
            panic!("{:?}", verdict.diagnostics.listed())
        };
        assert!(found.severity == severity && found.message.contains(words), "{found:?}");
    }
}

#[test]
fn nested_structures_may_be_packed_end_to_end() {
    let (mut types, mut decorations) = ("%t0 = OpTypeVector %int 4".to_owned(), String::new());
    for level in 1..=6 {
        types += &format!(" %t{level} = OpTypeStruct %t{0} %t{0}", level - 1);
        decorations += &format!(
            " OpMemberDecorate %t{level} 0 Offset 0 OpMemberDecorate %t{level} 1 Offset {}",
            8 << level
        );
    }
    check("vulkan1.0", &block(&types, "%t6", 16, &decorations));
}

#[test]
fn a_missing_binding_does_not_hide_a_missing_stride() {
    let text = block("%a = «missing-decoration: OpTypeArray» %float %two", "%a", 16, "");
    let text = text.replace("OpDecorate %v Binding 0", "");
    check("vulkan1.0", &text.replace("OpVariable", "«missing-decoration: OpVariable»"));
}
