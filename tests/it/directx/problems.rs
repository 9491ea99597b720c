//! Each kind of damage gets its problem, on its bytes, and hides nothing else.

use super::*;

// Offsets within the PSV0 part of the vertex shader, which has two resources.
const STAGE: u32 = 4 + 24;
const INPUT_REGISTERS: u32 = 4 + 31;
const ENTRY_NAME: u32 = 4 + 48;
const RESOURCE_COUNT: u32 = 4 + 52;
const STRINGS_SIZE: u32 = RESOURCE_COUNT + 8 + 2 * 24;
const STRINGS_END: u32 = STRINGS_SIZE + 4 + 48;
const FIRST_ELEMENT: u32 = STRINGS_END + 8 + 4;

fn unsigned() -> Vec<u8> {
    assemble(&split(&fixture(VERTEX)))
}

fn at(tag: &[u8; 4], offset: u32) -> u32 {
    body(&unsigned(), tag) + offset
}

fn with_byte(offset: u32, value: u8) -> Vec<u8> {
    let mut bytes = unsigned();
    bytes[offset as usize] = value;
    bytes
}

fn labels(document: &Document) -> Vec<String> {
    document.outline().iter().map(|node| node.label.into_owned()).collect()
}

#[test]
fn a_wrong_word_is_the_only_problem_and_is_pointed_at() {
    let cases = [
        (20, 2, "container/version"),
        (24, 1 << 20, "container/cut"),
        (24, 8, "container/size-too-small"),
        (28, u32::MAX, "container/part-count"),
        (32, u32::MAX, "container/part-past-end"),
        (32, 16, "container/parts-overlap"),
        (32, at(b"DXIL", 4), "container/parts-overlap"),
        (at(b"SFI0", 0) - 4, u32::MAX, "container/parts-overlap"),
        (at(b"DXIL", 0) - 4, 1 << 20, "container/part-past-end"),
        (at(b"ISG1", 4), 0, "signature/misplaced"),
        (at(b"ISG1", 4), u32::MAX, "read/offset-out-of-bounds"),
        (at(b"ISG1", 12), 9, "signature/misplaced"),
        (at(b"ISG1", 12), 5000, "read/offset-out-of-bounds"),
        (at(b"DXIL", 4), 1 << 30, "program/size"),
        (at(b"DXIL", 8), 0, "program/magic"),
        (at(b"DXIL", 16), 0, "program/bitcode-misplaced"),
        (at(b"DXIL", 20), u32::MAX, "program/bitcode-misplaced"),
        (at(b"PSV0", 0), 20, "psv/record-too-small"),
        (at(b"PSV0", RESOURCE_COUNT + 4), 0, "psv/record-too-small"),
        (at(b"PSV0", ENTRY_NAME), 48, "read/offset-out-of-bounds"),
        (at(b"PSV0", FIRST_ELEMENT), 48, "read/offset-out-of-bounds"),
        (at(b"PSV0", FIRST_ELEMENT + 4), 1, "psv/semantic-indices"),
    ];
    for (offset, value, code) in cases {
        let document = assert_problems(with_word(unsigned(), offset, value), &[(code, offset, 4)]);
        assert_eq!(document.interface().outputs.len(), 3, "{code}");
        assert!(labels(&document).contains(&"DXIL".to_owned()), "{code}");
    }
}

#[test]
fn changed_bitcode_breaks_the_checksum_and_the_hash() {
    let bytes = with_word(fixture(VERTEX), at(b"DXIL", 100), 0x1234);
    let hash = ("container/hash-wrong", at(b"HASH", 4), 16);
    let found = problems(&open(bytes));
    let expected = [("container/checksum-wrong", 4, 16), hash];
    assert_eq!(found[..2], expected.map(|(code, at, length)| (code.into(), Span::new(at, length))));
    assert!(found[2..].iter().all(|(code, _)| code.starts_with("bitcode/")));
}

#[test]
fn a_hash_that_includes_the_source_is_not_checked() {
    let bytes = with_word(with_word(unsigned(), at(b"HASH", 0), 1), at(b"HASH", 4), 0);
    let verdict = assert_problems(bytes, &[]).validate(&Rules::default());
    assert!(verdict.unchecked.contains(&"shader hash".into()));
}

#[test]
fn gaps_and_trailing_bytes_are_shown() {
    let mut bytes = assemble(&[(*b"PRIV", vec![7; 16]), (*b"NEXT", vec![])]);
    let (private, end) = (body(&bytes, b"PRIV"), bytes.len() as u32);
    bytes.extend([7; 5]);
    let expected = [("container/gap", private + 6, 10), ("container/trailing-bytes", end, 5)];
    let document = assert_problems(with_word(bytes, private - 4, 6), &expected);
    assert_eq!(labels(&document), ["Header", "PRIV", "Gap", "NEXT", "Trailing bytes"]);
}

#[test]
fn only_some_parts_may_repeat() {
    let twice = |tag: &[u8; 4]| assemble(&[(*tag, vec![0; 8]), (*tag, vec![0; 8])]);
    assert_problems(twice(b"SFI0"), &[("container/repeated-part", 56, 4)]);
    assert_problems(twice(b"NEXT"), &[]);
}

#[test]
fn a_debug_name_must_have_its_stated_length() {
    let bytes = assemble(&[(*b"ILDN", b"\0\0\x09\0a.pdb\0".to_vec())]);
    assert_problems(bytes, &[("container/debug-name-length", 46, 2)]);
}

#[test]
fn a_misaligned_string_table_hides_nothing_after_it() {
    let bytes = edited(VERTEX, b"PSV0", |psv| {
        psv[STRINGS_SIZE as usize] += 1;
        psv.insert(STRINGS_END as usize, 0);
    });
    let expected = ("psv/string-table-misaligned", at(b"PSV0", STRINGS_SIZE), 4);
    let state = assert_problems(bytes, &[expected]).interface().pipeline_state.unwrap();
    assert_eq!(state.input_to_output[0].len(), 12);
}

#[test]
fn a_table_that_overruns_keeps_its_whole_rows() {
    let bytes = edited(VERTEX, b"PSV0", |psv| psv.truncate(psv.len() - 6));
    let expected = ("read/truncated", at(b"PSV0", FIRST_ELEMENT + 6 * 16), 42);
    let state = assert_problems(bytes, &[expected]).interface().pipeline_state.unwrap();
    assert_eq!(state.matrices[0].rows.len(), 10);

    let elements = at(b"ISG1", 8);
    let bytes = with_word(unsigned(), at(b"ISG1", 0), u32::MAX);
    let inputs = assert_problems(bytes, &[("read/truncated", elements, 124)]).interface().inputs;
    assert_eq!(inputs[0].name.value, "POSITION");
}

#[test]
fn pipeline_state_without_a_program_is_still_read() {
    for name in [VERTEX, "stages.hs_6_0.val1_0.dxil"] {
        let mut parts = split(&fixture(name));
        parts.retain(|(tag, _)| !matches!(tag, b"DXIL" | b"STAT"));
        let bytes = assemble(&parts);
        let expected = ("psv/no-program", body(&bytes, b"PSV0") - 8, 4);
        let state = assert_problems(bytes, &[expected]).interface().pipeline_state.unwrap();
        assert_eq!(state.resources[0].kind.value, "CBV");
    }
}

#[test]
fn pipeline_state_must_agree_with_the_program_and_the_signatures() {
    let stage = at(b"PSV0", STAGE);
    assert_problems(with_byte(stage, 0), &[("psv/stage-mismatch", stage, 1)]);

    let (element, theirs) = (at(b"PSV0", FIRST_ELEMENT), at(b"ISG1", 8));
    let mismatch = "psv/signature-mismatch";
    assert_problems(with_byte(theirs + 24, 0b1), &[(mismatch, element + 9, 2)]);
    assert_problems(with_byte(theirs + 16, 1), &[(mismatch, element + 12, 1)]);
    assert_problems(with_byte(theirs + 8, 5), &[(mismatch, theirs, 32), (mismatch, element, 16)]);

    let registers = at(b"PSV0", INPUT_REGISTERS);
    let leftover = ("psv/leftover-bytes", element + 6 * 16 + 32, 16);
    assert_problems(with_byte(registers, 2), &[("psv/register-count", registers, 1), leftover]);
}
