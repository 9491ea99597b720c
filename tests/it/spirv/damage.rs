//! Whatever happens to a file, its views agree with each other and nothing panics.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use shaderscope::internal::spirv::Module;
use shaderscope::internal::spirv::grammar::{Category, OperandKind};
use stress::views::every_view;

use super::*;
use crate::common::seeded;

fn check_views(bytes: Vec<u8>) -> Document {
    let document = Document::open(bytes).unwrap();
    every_view(&document);
    check_id_walks(&Module::parse(document.bytes().clone()));
    document
}

/// The quick walk over ids gives what the full walk over operands does.
fn check_id_walks(module: &Module) {
    for instruction in module.instructions() {
        let mut quick = Vec::new();
        instruction.for_each_id(|n, id| quick.push((n, id)));
        let used =
            |kind: OperandKind| kind.category() == Category::Id && kind != OperandKind::IdResult;
        let ids = instruction.operands().filter(|operand| used(operand.kind));
        assert_eq!(quick, ids.map(|operand| (operand.start, operand.id())).collect::<Vec<_>>());
    }
}

fn any_opcode() -> impl Strategy<Value = Op> {
    prop_oneof![0..90u32, any::<Index>().prop_map(|pick| pick.get(Op::entries()).value)]
        .prop_map(Op)
}

fn any_word() -> impl Strategy<Value = u32> {
    let first_word = (0..9u32, any_opcode()).prop_map(|(count, opcode)| count << 16 | opcode.0);
    prop_oneof![4 => 0..12u32, 1 => select(&[32, 64, u32::MAX]), 1 => any::<u32>(), 2 => first_word]
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn overwritten_words(
        name in select(fixture_names()),
        changes in vec((any::<Index>(), any_word()), 1..6),
    ) {
        let mut bytes = fixture(&name);
        let words = &mut bytes.as_chunks_mut().0[1..];
        for (place, word) in changes {
            *place.get_mut(words) = word.to_le_bytes();
        }
        check_views(bytes);
    }

    #[test]
    fn cut_files_keep_a_tree_and_get_an_error(
        name in select(fixture_names()),
        place: Index,
        swap: bool,
    ) {
        let mut bytes = if swap { big_endian(&fixture(&name)) } else { fixture(&name) };
        bytes.truncate((4 + place.index(bytes.len() - 4)) | 1);
        prop_assert!(check_views(bytes).diagnostics().has_errors());
    }

    #[test]
    fn arbitrary_instructions(parts in vec((any_opcode(), vec(any_word(), 0..7)), 0..60)) {
        let instructions: Vec<_> =
            parts.iter().map(|(opcode, words)| instruction(*opcode, words)).collect();
        let listing = check_views(file(&instructions)).listing().unwrap();
        prop_assert_eq!(listing.line_count(), 5 + parts.len());
    }
}

#[test]
fn a_header_cut_anywhere_keeps_a_tree() {
    for length in 4..20 {
        assert!(check_views(file(&[])[..length].to_vec()).diagnostics().has_errors());
    }
}
