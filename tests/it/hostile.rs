//! Damage and extremes through every view. `cargo xtask stress` runs more of both, as wasm.

use shaderscope::model::Printer;
use shaderscope::{Document, Rules, analysis};
use stress::targets::TARGETS;
use stress::views::every_view;
use stress::{damage, extremes};

use crate::common::fixture_path;

fn extreme(name: &str, count: u32) -> Document {
    extremes::open(&extremes::named(name)(count)).remove(0)
}

#[test]
fn damaged_shaders_and_texts_get_answers() {
    let entries = walkdir::WalkDir::new(fixture_path("")).sort_by_file_name().into_iter();
    let files = entries.filter_map(|entry| std::fs::read(entry.unwrap().path()).ok());
    let cases: u32 = files.zip(1000..).map(|(file, seed)| damage::run(&file, seed, 1)).sum();
    assert!(cases > 300, "{cases}");
}

#[test]
fn each_way_in_has_a_fuzz_target() {
    for name in TARGETS.map(|target| target.name) {
        let path = format!("{}/fuzz/fuzz_targets/{name}.rs", env!("CARGO_MANIFEST_DIR"));
        assert!(std::fs::read_to_string(path).unwrap().contains(&format!("run(\"{name}\"")));
    }
}

#[test]
fn long_names_in_doubling_types_are_cut_short_and_nothing_claims_otherwise() {
    for name in [
        "spirv-fanning-structures-with-long-names",
        "dxil-doubling-structures-with-long-names",
        "container-doubling-types-with-long-names",
    ] {
        let shader = extreme(name, 50_000);
        let interface = shader.interface();
        assert!(interface.is_cut_short && interface.resources_note.is_some(), "{name}");
        let comparison = analysis::diff([(&*shader, &shader.bytes()[..]); 2]);
        assert_eq!(comparison.summary(), "No changes in what was compared", "{name}");
    }
}

#[test]
fn arrays_without_elements_are_not_drawn_one_by_one() {
    every_view(&extreme("spirv-arrays-of-empty-arrays", 0));
}

#[test]
fn a_long_text_is_listed_whole_until_it_is_repeated_too_often() {
    let listing = |count| extreme("dxil-long-attribute-used-often", count).listing().unwrap();
    let few = listing(1000).to_text();
    assert_eq!(few.matches(&"x".repeat(1000)).count(), 1000);
    let many = listing(20_000).to_text();
    assert!(many.len() < 100 << 20 && many.contains(&"x".repeat(20_000)));
    assert!(many.contains("xx ... (too long to list)\n  ret void\n}"));
}

#[test]
fn a_huge_line_keeps_its_text_and_the_first_of_its_tokens() {
    let listing = extreme("dxil-large-constant-used-often", 100_000).listing().unwrap();
    let mut printer = Printer::linked();
    listing.print(0..3, &mut printer);
    assert_eq!(printer.text().matches("i32 7").count(), 100_000);
    assert!((100_000..200_000).contains(&printer.lines()[2].tokens.len()));
}

#[test]
fn what_too_many_entry_points_share_is_said_to_be_unchecked() {
    let verdict = |count| {
        extreme("spirv-many-entry-points-into-a-chain-of-calls", count).validate(&Rules::default())
    };
    let (few, many) = (verdict(5000), verdict(50_000));
    assert!(!few.diagnostics.has_errors() && few.unchecked.is_empty());
    assert!(!many.diagnostics.has_errors() && many.unchecked.len() == 1);
}
