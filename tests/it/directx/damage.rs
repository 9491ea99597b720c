//! Random damage never panics, and never leaves a byte without an owner.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use stress::views::some_views;

use super::*;
use crate::common::seeded;

/// Bitcode fills most of a file and has its own test, so damage aims at what precedes it.
const DECODED: usize = 2600;

pub fn hostile_word() -> impl Strategy<Value = u32> {
    prop_oneof![
        select(&[0, u32::MAX, 1 << 31, u32::MAX - 7][..]),
        0..64_u32,
        0..4096_u32,
        any::<u32>()
    ]
}

pub fn exercise(bytes: Vec<u8>) -> Document {
    let document = open(bytes);
    some_views(&document);
    document
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn overwritten_words(
        name in select(fixtures_with("")),
        edits in prop::collection::vec((any::<Index>(), hostile_word()), 1..6),
    ) {
        let mut bytes = fixture(&name);
        for (at, value) in edits {
            let offset = 4 + 4 * at.index(bytes.len().min(DECODED) / 4 - 1);
            bytes = with_word(bytes, offset as u32, value);
        }
        exercise(bytes);
    }

    #[test]
    fn a_cut_file_has_an_error(name in select(fixtures_with("")), end: Index) {
        let mut bytes = fixture(&name);
        bytes.truncate(4 + end.index(bytes.len().min(DECODED) - 4));
        prop_assert!(exercise(bytes).diagnostics().has_errors());
    }
}
