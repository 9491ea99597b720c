//! What the tests of every format share.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use shaderscope::Document;
use shaderscope::model::{Children, Kind, Span};

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Children are in file order, and cover their parent exactly. Only bit fields share bytes.
pub fn assert_every_byte_has_an_owner(document: &Document) {
    assert_covers(&document.outline(), Span::of(document.bytes()), "the file");
}

pub fn assert_covers(children: &Children, parent: Span, path: &str) {
    let mut covered = parent.offset;
    for node in children.iter() {
        let (span, label) = (node.span, &node.label);
        let shares_a_byte = node.bits.is_some() && span.offset + 1 == covered;
        assert!(span.offset == covered || shares_a_byte, "{path}: {label} is not at {covered:#x}");
        assert!(parent.covers(span), "{path}: {label} leaves its parent");
        if node.kind == Kind::Group {
            assert_covers(&node.children, span, &format!("{path} > {label}"));
        }
        covered = covered.max(span.end());
    }
    assert_eq!(covered, parent.end(), "{path}: the last bytes have no owner");
}
