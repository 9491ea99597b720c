//! Damaged and contrived files.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use shaderscope::model::Member;
use stress::extremes::containers::{definitions, structures};

use super::*;
use crate::common::seeded;

/// A shader with one variable. Each of its types has two members of the type that `inner` gives.
fn with_types(count: u32, inner: impl Fn(u32) -> u32) -> Document {
    open(definitions(&structures(count, 2, inner), 1, 1, "m"))
}

fn member_count(members: &[Member]) -> usize {
    members.iter().map(|member| 1 + member_count(&member.members)).sum()
}

#[test]
fn a_type_that_contains_itself_is_an_error() {
    let document = with_types(2, |index| 1 - index);
    assert_eq!(problems(&document)[0].0, "reflection/type-nesting");
    assert_eq!(member_count(&document.interface().buffers[0].members), 7);
}

#[test]
fn a_type_that_doubles_at_each_level_is_cut_off() {
    let document = with_types(40, |index| index + 1);
    let interface = document.interface();
    assert_eq!(problems(&document), []);
    assert!(member_count(&interface.buffers[0].members) <= 200_000);
    assert!(interface.resources_note.is_some());
    assert!(document.listing().unwrap().line_count() < 1_000_000);
}

#[test]
fn a_library_function_cannot_hold_another() {
    let nested = (0..50).fold(assemble(&[]), |inner, _| assemble(&[(*b"LIBF", inner)]));
    assert_eq!(problems(&open(nested))[0].0, "library/function-unread");
}

#[test]
fn an_unknown_opcode_does_not_hide_what_follows() {
    let code = words(&[0x50, 5, 0x0200_03FF, 7, 0x0100_003E]);
    let document = assert_problems(assemble(&[(*b"SHEX", code)]), &[("sm4/unknown-value", 52, 4)]);
    assert!(text(document.listing()).contains(".dwords 0x020003ff 0x00000007\nret"));
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn damage_leaves_every_line_printable(
        name in select(Vec::from_iter(listed_fixtures().map(|(name, _)| name))),
        edits in prop::collection::vec((any::<Index>(), prop_oneof![0..900_u32, Just(u32::MAX), any::<u32>()]), 1..8),
    ) {
        let mut bytes = fixture(&name);
        for (at, value) in edits {
            let offset = 4 + 4 * at.index(bytes.len() / 4 - 1);
            bytes = with_word(bytes, offset as u32, value);
        }
        let document = open(bytes);
        for listing in [document.listing(), document.lossless_listing()].into_iter().flatten() {
            prop_assert_eq!(printed(&*listing, Printer::linked()).lines().len(), listing.line_count());
        }
    }
}
