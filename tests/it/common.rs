//! What the tests of every format share.

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
pub use stress::views::assert_every_byte_has_an_owner;

pub fn fixture_path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
