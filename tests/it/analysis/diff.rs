//! Each pair differs by construction.

use proptest::prelude::*;
use shaderscope::analysis::diff;
use shaderscope::{AssemblyOptions, Document, Edit, assemble, edit};

use super::{directx, spirv};
use crate::common::seeded;

/// As `group subject: before > after`.
fn changes(before: &Document, after: &Document) -> Vec<String> {
    let groups = diff([before, after].map(|it| (&**it, &it.bytes()[..]))).groups;
    let mut all = Vec::new();
    for group in groups {
        for change in group.changes {
            let [old, new] =
                [change.before, change.after].map(|it| it.map(|it| it.text).unwrap_or_default());
            all.push(format!("{} {}: {old} > {new}", group.title, change.subject));
        }
    }
    all
}

/// `%a` to `%j` become the numbers in `ids`.
fn numbered(ids: &[u32], constant: u32, operands: &str) -> Document {
    let mut text = format!(
        "OpCapability Shader\nOpMemoryModel Logical GLSL450\nOpEntryPoint GLCompute %a \"main\"
        %b = OpTypeVoid\n%c = OpTypeFunction %b\n%d = OpTypeInt 32 0
        %e = OpConstant %d 1\n%f = OpConstant %d {constant}
        %a = OpFunction %b None %c\n%g = OpLabel
        %h = OpIAdd %d %e %f\n%i = OpIAdd %d %f %f\n%j = OpISub %d {operands}
        OpReturn\nOpFunctionEnd"
    );
    for (letter, id) in ('a'..).zip(ids) {
        text = text.replace(&format!("%{letter}"), &format!("%{id}"));
    }
    let options = AssemblyOptions { preserve_numeric_ids: true, ..Default::default() };
    Document::open(assemble(text.as_bytes(), &options).bytes).unwrap()
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn only_real_changes_count(ids in Just((1..40).collect::<Vec<u32>>()).prop_shuffle()) {
        let original = numbered(&(1..=10).collect::<Vec<_>>(), 7, "%h %i");
        let against = |constant, operands| changes(&original, &numbered(&ids[..10], constant, operands));
        prop_assert_eq!(against(7, "%h %i"), [""; 0]);
        let (constant, swapped) = (against(8, "%h %i"), against(7, "%i %h"));
        prop_assert!(constant.len() == 1 && constant[0].ends_with(" 8"), "{constant:?}");
        prop_assert!(swapped.len() == 1 && swapped[0].contains("OpISub"), "{swapped:?}");
    }
}

#[test]
fn moving_a_part_is_no_change_but_altering_one_is() {
    let tag = "PRIV".parse().unwrap();
    let private = [Edit::Set(tag, vec![0; 4].into())];
    let original = edit(directx("basic.vs_6_0.dxil").bytes(), &private).unwrap();
    let original = Document::open(original).unwrap();
    let with = |edits: &[Edit]| Document::open(edit(original.bytes(), edits).unwrap()).unwrap();
    let features = original.parts().into_iter().find(|it| it.value == "SFI0").unwrap();
    let (moved, body) =
        ("SFI0".parse().unwrap(), original.bytes().slice(features.span.range()).slice(8..));
    assert_eq!(changes(&original, &with(&[Edit::Remove(moved), Edit::Set(moved, body)])), [""; 0]);
    for edit in [Edit::Remove(tag), Edit::Set(tag, vec![1; 4].into())] {
        let found = changes(&original, &with(&[edit]));
        assert!(found.len() == 1 && found[0].starts_with("Parts PRIV"), "{found:?}");
    }
}

#[test]
fn a_buffer_packed_differently_shows_across_formats() {
    let vulkan = |offset| {
        let decorations = format!(
            "OpName %v \"Camera\"\nOpMemberName %b 0 \"viewProj\"\nOpMemberName %b 1 \"fog\"\nOpDecorate %b Block
            OpMemberDecorate %b 0 Offset 0\nOpMemberDecorate %b 0 MatrixStride 16\nOpMemberDecorate %b 1 Offset {offset}"
        );
        let declarations =
            "%f4 = OpTypeVector %float 4\n%m = OpTypeMatrix %f4 4\n%b = OpTypeStruct %m %f4
            %p = OpTypePointer Uniform %b\n%v = OpVariable %p Uniform";
        let mut found = changes(
            &directx("uncovered.ps_5_1.dxbc"),
            &spirv("Fragment", &decorations, declarations),
        );
        found.retain(|it| it.starts_with("Layouts"));
        found
    };
    assert_eq!(vulkan(64), [""; 0]);
    assert_eq!(vulkan(80), ["Layouts Camera.fog: offset 64, of 16 B > offset 80, of 16 B"]);
}
