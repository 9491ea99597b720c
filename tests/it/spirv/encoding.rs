//! What breaks the binary encoding.

use shaderscope::internal::spirv::{Id, Module};

use super::*;

/// Each problem's code, instruction, offset and length.
fn problems(module: &Module) -> Vec<(&str, Option<u32>, u32, u32)> {
    let listed = module.diagnostics().listed().iter();
    listed
        .map(|found| (&*found.code, found.instruction, found.span.offset, found.span.length))
        .collect()
}

/// Checks that `broken`, after some declarations, has one problem: in `length` words from `word`.
#[track_caller]
fn assert_fault(broken: Vec<u32>, code: &str, word: u32, length: u32) {
    let before = [
        with_string(Op::ExtInstImport, &[1], "GLSL.std.450"),
        instruction(Op::TypeInt, &[2, 64, 0]),
        instruction(Op::Undef, &[2, 3]),
    ];
    let start = file(&before).len() as u32;
    let after = instruction(Op::TypeVoid, &[50]);
    let module = Module::parse(file(&[before.concat(), broken, after]).into());
    assert_eq!(problems(&module), [(code, Some(3), start + word * 4, length * 4)]);
    let malformed: Vec<_> = module.instructions().map(|found| found.is_malformed()).collect();
    assert_eq!(malformed, [false, false, false, true, false]);
    assert_eq!(module.definition_index(Id(50)), Some(4));
}

#[test]
fn unknown_numbers() {
    assert_fault(instruction(Op(9999), &[1]), "spirv/unknown-opcode", 0, 1);
    assert_fault(instruction(Op::Capability, &[9999]), "spirv/unknown-enumerant", 1, 1);
    assert_fault(instruction(Op::Decorate, &[3, 11, 9999]), "spirv/unknown-enumerant", 3, 1);
    assert_fault(instruction(Op::Store, &[3, 3, 1 << 30]), "spirv/unknown-enumerant", 3, 1);
    assert_fault(with_string(Op::ExtInstImport, &[9], "Mine"), "spirv/unknown-extended-set", 2, 2);
    assert_fault(instruction(Op::ExtInst, &[2, 9, 3, 1, 3]), "spirv/unknown-extended-set", 3, 1);
    assert_fault(
        instruction(Op::ExtInst, &[2, 9, 1, 999]),
        "spirv/unknown-extended-instruction",
        4,
        1,
    );
    assert_fault(
        instruction(Op::SpecConstantOp, &[2, 9, Op::Load.0, 3]),
        "spirv/spec-constant-opcode",
        3,
        1,
    );
}

#[test]
fn a_function_type_is_an_id() {
    assert_fault(instruction(Op::Function, &[2, 9, 0, 0]), "spirv/id-zero", 4, 1);
    let module = Module::parse(file(&[instruction(Op::Function, &[2, 9, 0, 3])]).into());
    let mut used = Vec::new();
    module.instruction(0).for_each_id(|word, id| used.push((word, id)));
    assert_eq!(used, [(1, Id(2)), (4, Id(3))]);
}

#[test]
fn too_few_or_too_many_operands() {
    let (missing, extra) = ("spirv/missing-operand", "spirv/extra-operand");
    assert_fault(instruction(Op::IAdd, &[2, 9, 3]), missing, 0, 4);
    assert_fault(instruction(Op::Function, &[2, 9, 0]), missing, 0, 4);
    assert_fault(instruction(Op::Function, &[2, 9, 0, 3, 3]), extra, 5, 1);
    assert_fault(instruction(Op::IAdd, &[2, 9, 3, 3, 3, 3]), extra, 5, 2);
    assert_fault(instruction(Op::Store, &[3, 3, 2]), missing, 0, 4);
    assert_fault(instruction(Op::ExtInst, &[2, 9, 1, 1]), missing, 0, 5);
    assert_fault(instruction(Op::ExtInst, &[2, 9, 1, 1, 3, 3]), extra, 6, 1);
    assert_fault(instruction(Op::Constant, &[2, 9, 1]), missing, 3, 1);
    assert_fault(instruction(Op::Constant, &[2, 9, 1, 0, 0]), extra, 5, 1);
    assert_fault(instruction(Op::Switch, &[3, 8, 1, 0]), missing, 0, 5);
    assert_fault(instruction(Op::GroupMemberDecorate, &[3, 8]), missing, 0, 3);
}

#[test]
fn bad_ids_strings_and_literal_types() {
    assert_fault(instruction(Op::IAdd, &[2, 9, 3, 0]), "spirv/id-zero", 4, 1);
    assert_fault(instruction(Op::TypeBool, &[0]), "spirv/id-zero", 1, 1);
    assert_fault(instruction(Op::Undef, &[2, 3]), "spirv/id-redefined", 2, 1);
    assert_fault(instruction(Op::Name, &[3, 0x6161_6161]), "spirv/unterminated-string", 2, 1);
    assert_fault(instruction(Op::Constant, &[3, 9, 1]), "spirv/literal-type", 1, 1);
    assert_fault(instruction(Op::Switch, &[2, 8, 1, 8]), "spirv/literal-type", 1, 1);
}

#[test]
fn reading_goes_on_after_an_impossible_word_count() {
    assert_fault(vec![Op::IAdd.0, 2, 9, 3, 3], "spirv/word-count", 0, 1);
    assert_fault(vec![500 << 16 | Op::IAdd.0, 2, 9, 3, 3], "spirv/word-count", 0, 1);
}

#[test]
fn one_cause_gives_one_error() {
    let unknown_set =
        [with_string(Op::ExtInstImport, &[1], "Mine"), instruction(Op::ExtInst, &[2, 3, 1, 1])];
    let short_type = [instruction(Op::TypeFloat, &[1]), instruction(Op::Constant, &[1, 2, 3])];
    let short_count = [instruction(Op::IAdd, &[1, 2, 3]), vec![4]];
    for instructions in [unknown_set, short_type, short_count] {
        let module = Module::parse(file(&instructions).into());
        assert_eq!(module.diagnostics().total(), 1);
        assert!(module.instructions().all(|found| found.is_malformed()));
    }
}

#[test]
fn bad_headers_and_sizes() {
    let good = file(&[instruction(Op::TypeVoid, &[1])]);
    let check =
        |bytes: Vec<u8>, expected| assert_eq!(problems(&Module::parse(bytes.into())), [expected]);
    check(Vec::new(), ("spirv/header", None, 0, 0));
    check(good[..14].to_vec(), ("spirv/header", None, 0, 14));
    check([&[0; 4], &good[4..]].concat(), ("spirv/header", None, 0, 4));
    check([&good[..], &[0]].concat(), ("spirv/partial-word", None, 28, 1));
    check(good[..26].to_vec(), ("spirv/word-count", Some(0), 20, 4));
    for version in [0, 0x0001_0700, 0x0002_0000, 0x0001_0001u32] {
        check(
            [&good[..4], &version.to_le_bytes(), &good[8..]].concat(),
            ("spirv/unknown-version", None, 4, 4),
        );
    }
}
