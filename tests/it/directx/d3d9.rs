//! Direct3D 9 bytecode, as far as it is decoded.

use super::*;

#[test]
fn there_are_as_many_instructions_as_fxc_lists() {
    for (name, profile, count) in
        [("asm_phase.ps_1_4.d3d9", "ps_1_4", 11), ("decal.ps_2_0.d3d9", "ps_2_0", 14)]
    {
        let document = open(fixture(name));
        let rows = row(&document, &["Program"]).children;
        assert_eq!(rows.iter().filter(|row| row.label == "Instruction").count(), count);
        assert_eq!(overview(&document, "Profile"), [profile]);
        assert!(document.validate(&Rules::default()).unchecked.contains(&"instructions".into()));
    }
}

#[test]
fn the_end_token_ends_the_file() {
    assert_problems(words(&[0xFFFE_0200, 0]), &[("d3d9/no-end-token", 4, 4)]);
    assert_problems(words(&[0xFFFE_0200, 0xFFFF, 7]), &[("d3d9/trailing-bytes", 8, 4)]);
    assert_problems(words(&[0xFFFE_0200, 0x0009_FFFE, 0xFFFF]), &[("read/truncated", 8, 4)]);
}

#[test]
fn an_effect_is_named_as_the_cause() {
    assert_eq!(Document::open(words(&[0xFEFF_0901, 0])).err().unwrap().code, "file/no-shader");
}
