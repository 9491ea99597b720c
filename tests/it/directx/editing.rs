//! Removing, replacing and adding parts, and signing.

use bytes::Bytes;
use proptest::prelude::*;
use shaderscope::model::Checksum;
use shaderscope::{Edit, Rules, Tag, edit};

use super::{VERTEX, body, fixture, fixtures_with, open, split};
use crate::common::seeded;

const PRIV: Tag = Tag(*b"PRIV");

fn edited(file: Vec<u8>, edits: &[Edit]) -> Vec<u8> {
    edit(&file.into(), edits).unwrap()
}

fn containers() -> Vec<String> {
    fixtures_with("").into_iter().filter(|name| !name.ends_with(".d3d9")).collect()
}

fn checksum(file: Vec<u8>) -> Option<Checksum> {
    open(file).interface().checksum
}

/// That holds the writer to Microsoft's layout and digests, the debug variant included.
#[test]
fn taking_out_the_last_part_and_putting_it_back_gives_the_compilers_bytes() {
    for name in containers() {
        let file = fixture(&name);
        assert_eq!(edited(file.clone(), &[]), file, "{name}");
        let (tag, last) = split(&file).pop().unwrap();
        if (file.len() - last.len()).is_multiple_of(4) && tag != *b"LIBF" {
            let without = edited(file.clone(), &[Edit::Remove(Tag(tag))]);
            assert_eq!(edited(without, &[Edit::Set(Tag(tag), last.into())]), file, "{name}");
        }
    }
}

#[test]
fn an_unsigned_container_is_signed_only_on_request() {
    let unsigned = fixture("basic.ps_6_0.unsigned.dxil");
    let add = Edit::Set(PRIV, Bytes::from_static(b"abc"));
    assert_eq!(checksum(edited(unsigned.clone(), &[add])), Some(Checksum::Unsigned));
    assert_eq!(checksum(edited(unsigned, &[Edit::Sign])), Some(Checksum::Valid));
}

#[test]
fn a_new_program_gets_its_hash() {
    let (_, program) = split(&fixture("views.ds_6_1.dxil")).pop().unwrap();
    let file = edited(fixture(VERTEX), &[Edit::Set(Tag(*b"DXIL"), program.into())]);
    let digest = |file: &[u8]| file[body(file, b"HASH") as usize..][..20].to_vec();
    assert_eq!(digest(&file), digest(&fixture("views.ds_6_1.dxil")));
}

#[test]
fn what_cannot_be_edited_is_refused_with_its_cause() {
    let cause =
        |file: &[u8], edits: &[Edit]| edit(&file.to_vec().into(), edits).unwrap_err().message;
    let file = fixture(VERTEX);
    assert!(cause(&file, &[Edit::Remove(PRIV)]).contains("no `PRIV` part"));
    assert!(cause(&file[..500], &[]).contains("only 500"));
    assert!(cause(b"\x03\x02\x23\x07", &[]).contains("no DirectX container"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn an_added_part_changes_no_other(
        name in prop::sample::select(containers()),
        data in prop::collection::vec(any::<u8>(), 0..70),
    ) {
        let (file, tag) = (fixture(&name), Tag(*b"TEST"));
        let changed = edited(file.clone(), &[Edit::Set(tag, data.clone().into())]);
        let (added, others): (Vec<_>, Vec<_>) = split(&changed).into_iter().partition(|part| part.0 == tag.0);
        prop_assert_eq!((added, others), (vec![(tag.0, data)], split(&file)));
        prop_assert_eq!(checksum(changed.clone()), checksum(file));
        prop_assert!(!open(changed).validate(&Rules::default()).diagnostics.has_errors());
    }
}
