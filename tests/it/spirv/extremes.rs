//! Inputs on which a careless reader takes quadratic time or all the memory.

use shaderscope::model::Diagnostics;

use super::*;

#[test]
fn huge_ids_in_a_tiny_file() {
    let id = u32::MAX - 1;
    let document = open(&[instruction(Op::TypeBool, &[id]), instruction(Op::Undef, &[id, id - 1])]);
    assert_eq!(code(&document), ["%bool = OpTypeBool", "%4294967293 = OpUndef %bool"]);
}

#[test]
fn very_many_ids_with_one_name() {
    let names: Vec<_> = (1..=50_000).map(|id| with_string(Op::Name, &[id], "x")).collect();
    assert_eq!(code(&open(&names)).last().unwrap(), "OpName %x_49998 \"x\"");
}

#[test]
fn types_that_double_at_each_level_keep_short_names() {
    let arrays: Vec<_> =
        (2..10_000).map(|id| instruction(Op::TypeArray, &[id, id - 1, id - 1])).collect();
    assert!(code(&open(&arrays)).iter().all(|line| line.len() < 3 * 260));
}

#[test]
fn lines_of_the_longest_names() {
    let mut instructions = vec![with_string(Op::Name, &[1], &"x".repeat(256))];
    instructions.extend(
        (2..40).map(|id| {
            instruction(Op::TypeFunction, &[&[id][..], &vec![1; id as usize / 2]].concat())
        }),
    );
    let document = open(&instructions);
    assert_eq!(
        print(&document, Printer::plain()).text(),
        print(&document, Printer::linked()).text()
    );
}

#[test]
fn the_longest_instruction() {
    let document = open(&[instruction(Op::TypeStruct, &[1; 65_534])]);
    let members = document.outline().get(1).unwrap().children.get(0).unwrap().children;
    assert_eq!(members.get(members.len() - 1).unwrap().label, "Member 65532");
    assert_eq!(print(&document, Printer::linked()).lines()[5].tokens.len(), 65_535);
}

#[test]
fn megabytes_of_unreadable_words_are_one_problem_and_a_bounded_line() {
    let document = open(&[vec![Op::Phi.0], vec![0; 1 << 20]]);
    assert_eq!(document.diagnostics().total(), 1);
    assert!(code(&document)[0].len() < 1 << 19);
}

#[test]
fn a_flood_of_problems_is_counted() {
    let document = open(&vec![instruction(Op(9999), &[]); 5000]);
    assert_eq!(document.diagnostics().total(), 5000);
    assert_eq!(document.diagnostics().listed().len(), Diagnostics::LIMIT);
}
