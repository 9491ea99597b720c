//! PDBs and embedded sources, against `IDxcPdbUtils` and FXC's listing.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::Value;
use shaderscope::intake::{Origin, unpack};
use shaderscope::model::{Format, Printer};

use super::*;
use crate::common::seeded;

const SLIM: &str = "debug/basic.slim.pdb";
const FULL: &str = "debug/basic.full.pdb";
const FXC: &str = "debug/basic.ps_5_0.debug.dxbc";
const INLINED: &str = "debug/inlined.ps_5_0.dxbc";
const BLOCK: usize = 512;

fn reference(name: &str) -> Value {
    serde_json::from_slice(&fixture(&format!("{name}.debug.json"))).unwrap()
}

/// The reference puts `.\` before a bare name.
fn file_name(name: &str) -> String {
    name.trim_start_matches(".\\").to_owned()
}

#[track_caller]
fn assert_sources(document: &Document, reference: &Value) {
    let theirs = reference["Sources"].as_array().unwrap().iter().map(|file| {
        (file_name(file["Name"].as_str().unwrap()), file["Content"].as_str().unwrap().to_owned())
    });
    let ours = document.sources().files.into_iter().map(|it| (file_name(&it.name), it.text));
    assert!(document.has_source());
    assert_eq!(ours.collect::<Vec<_>>(), theirs.collect::<Vec<_>>());
}

#[track_caller]
fn assert_matches(document: &Document, reference: &Value) {
    assert_sources(document, reference);
    let words = reference["ArgPairs"].as_array().unwrap().iter().flat_map(|pair| {
        [pair[0].as_str().map(|name| format!("-{name}")), pair[1].as_str().map(str::to_owned)]
    });
    assert_eq!(overview(document, "Arguments"), [words.flatten().collect::<Vec<_>>().join(" ")]);
    assert_eq!(
        format!("{:032x}", u128::from_be_bytes(document.debug_hash().unwrap())),
        reference["Hash"].as_str().unwrap()[8..]
    );
}

fn pdb_of(name: &str) -> Vec<u8> {
    split(&fixture(name)).into_iter().find(|part| part.0 == *b"SPDB").unwrap().1
}

fn codes(document: &Document) -> Vec<String> {
    problems(document).into_iter().map(|(code, _)| code).collect()
}

#[test]
fn sources_arguments_and_hashes_match_the_reference() {
    for name in [SLIM, FULL, "debug/shadow.slim.pdb", "basic.ps_6_0.debug.dxil"] {
        let document = open(fixture(name));
        assert_eq!(document.validate(&Rules::default()).diagnostics.total(), 0, "{name}");
        assert!(!reference::has_unknown_bytes(&document.outline()), "{name}");
        assert_matches(&document, &reference(name));
    }
}

#[test]
fn a_shader_and_its_pdb_share_a_hash() {
    let (shader, pdb) = (open(fixture("debug/basic.ps_6_0.slim.dxil")), open(fixture(SLIM)));
    assert_eq!((pdb.format(), shader.has_source()), (Format::Pdb, false));
    assert_eq!(shader.debug_hash(), pdb.debug_hash());
    assert_eq!(overview(&pdb, "Compiler"), ["DXC 1.9.5184 (21d28f72)"]);

    let mut parts = split(&fixture("basic.ps_6_0.private.dxil"));
    parts.retain(|part| part.0 != *b"HASH");
    assert_eq!(open(assemble(&parts)).debug_hash(), pdb.debug_hash(), "from the debug name");
}

#[test]
fn a_pdb_in_the_private_part_gives_its_sources() {
    let document = open(fixture("basic.ps_6_0.private.dxil"));
    assert_sources(&document, &reference(SLIM));
    let verdict = document.validate(&Rules::default());
    assert!(verdict.checked.iter().all(|it| !verdict.unchecked.contains(it)));
}

#[test]
fn a_full_pdb_ties_its_listing_to_the_texts() {
    let sources = open(fixture(FULL)).sources();
    let line = |run: &shaderscope::model::SourceRun| {
        sources.files[run.file as usize].text.lines().nth(run.line as usize - 1).unwrap()
    };
    for code in ["albedo.Sample", "saturate(dot("] {
        assert!(sources.runs.iter().any(|run| line(run).contains(code)), "{code}");
    }
}

#[test]
fn a_scattered_container_is_gathered() {
    let mut bytes = fixture(SLIM);
    let list = row(&open(bytes.clone()), &["Directory"]).span.end() - 6 * 4;
    let (first, second) = (word(&bytes, list), word(&bytes, list + 4));
    bytes[first as usize * BLOCK..][..2 * BLOCK].rotate_left(BLOCK);
    let bytes = with_word(with_word(bytes, list, second), list + 4, first);
    assert_matches(&assert_problems(bytes, &[]), &reference(SLIM));
}

#[test]
fn fxc_gives_its_source_and_arguments_in_a_part_and_alone() {
    for bytes in [fixture(FXC), pdb_of(FXC)] {
        let document = assert_problems(bytes, &[]);
        let [file] = &document.sources().files[..] else { panic!("not one file") };
        assert_eq!(file.name, r"X:\basic.hlsl");
        assert_eq!(file.text.as_bytes(), fixture("debug/basic.hlsl"));
        assert_eq!(overview(&document, "Arguments"), ["/T ps_5_0 /E ps /Zi /Od /Zss"]);
        assert_eq!(overview(&document, "Compiler"), ["Microsoft (R) HLSL Shader Compiler 10.1"]);
    }
}

/// Each instruction after a `#line` of FXC's listing, with its file and line.
fn placed_by_fxc(listing: &str) -> Vec<(String, String, u32)> {
    let (mut file, mut number, mut placed) = ("", 0, Vec::new());
    for line in listing.lines().map(str::trim) {
        if let Some(place) = line.strip_prefix("#line ") {
            let (digits, name) = place.split_once(' ').unwrap_or((place, file));
            (file, number) = (name.trim_matches('"'), digits.parse().unwrap());
        } else if number > 0 && !line.is_empty() && !line.starts_with("//") {
            placed.push((line.split(' ').next().unwrap().to_owned(), file.to_owned(), number));
        }
    }
    placed
}

fn placed_by_us(document: &Document) -> Vec<(String, String, u32)> {
    let (sources, listing) = (document.sources(), document.listing().unwrap());
    let place = |index: u32| {
        let (run, mut printer) = (sources.run_at(index)?, Printer::plain());
        listing.print(index as usize..index as usize + 1, &mut printer);
        let opcode = printer.text().split_whitespace().next()?.to_owned();
        Some((opcode, sources.files[run.file as usize].name.clone(), run.line))
    };
    (0..listing.line_count() as u32).filter_map(place).collect()
}

#[test]
fn instructions_lead_to_the_lines_that_fxc_lists() {
    for name in [FXC, INLINED] {
        let theirs = placed_by_fxc(&String::from_utf8(fixture(&format!("{name}.asm"))).unwrap());
        assert!(theirs.len() >= 10);
        assert_eq!(placed_by_us(&open(fixture(name))), theirs);
    }
}

#[test]
fn fxc_gives_included_files_and_defines() {
    let document = assert_problems(fixture(INLINED), &[]);
    let texts: Vec<_> =
        document.sources().files.into_iter().map(|it| it.text.into_bytes()).collect();
    assert_eq!(texts, [fixture("debug/inlined.hlsl"), fixture("debug/Inlined.hlsli")]);
    assert_eq!(overview(&document, "Arguments"), ["/T ps_5_0 /E main /Zi /Od /DALPHA=1"]);
}

fn zlib(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn with_pdbi(compression: u32, data: &[u8], unpacked_size: u32) -> Vec<u8> {
    let header = words(&[compression << 16, data.len() as u32, unpacked_size]);
    assemble(&[(*b"PDBI", [&header, data].concat())])
}

/// No released compiler writes PDBI, so this is made from the format's definition.
#[test]
fn pdbi_gives_sources_and_arguments() {
    let text = "// long\n".repeat(200);
    let strings = format!("\0a.hlsl\0T\0ps_6_0\0Zi\0{text}\0\0\0\0");
    let sections = [
        (1, strings.into_bytes()),
        (2, words(&[1, 0, 4, 8, 10, 17, 0])),
        (0x1_0001, words(&[1, 44, 0, u32::MAX, 2, 0, 0, 0, 0, 0, 0, 0, 0])),
        (0x1_0002, words(&[1, 8, 1, 20])),
    ];
    let (mut data, mut bodies) = (words(&[16, 4]), Vec::new());
    for (code, body) in sections {
        data.extend(words(&[24 + bodies.len() as u32]));
        bodies.extend([words(&[code, body.len() as u32]), body].concat());
    }
    data.extend(bodies);
    for (compression, stored) in [(0, data.clone()), (1, zlib(&data))] {
        let document = assert_problems(with_pdbi(compression, &stored, data.len() as u32), &[]);
        let [file] = &document.sources().files[..] else { panic!("not one file") };
        assert_eq!((&*file.name, &file.text), ("a.hlsl", &text));
        assert_eq!(overview(&document, "Arguments"), ["-T ps_6_0 -Zi"]);
    }
}

#[test]
fn unpacking_stops_at_the_stated_size_and_at_the_limit() {
    let packed = zlib(&vec![0; 1 << 18]);
    for (stated, cause) in [(100, "the stated 100 bytes"), (u32::MAX, "past the limit of 256")] {
        let verdict = open(with_pdbi(1, &packed, stated)).validate(&Rules::default());
        let problem = verdict.diagnostics.listed().last().unwrap();
        assert_eq!(problem.code, "debug/compression");
        assert!(problem.message.contains(cause), "{}", problem.message);
    }
}

#[test]
fn damaged_texts_keep_the_names_and_the_arguments() {
    let data = row(&open(fixture(SLIM)), &["Container", "SRCI", "Texts", "Data"]).span;
    let document = open(with_word(fixture(SLIM), data.offset, 0));
    assert_eq!(problems(&document), [("debug/compression".to_owned(), data)]);
    assert_eq!((document.sources().files.len(), overview(&document, "Arguments").len()), (2, 1));
}

#[test]
fn a_block_has_one_stream() {
    let last = row(&open(fixture(SLIM)), &["Directory"]).span.end() - 4;
    for number in [0, 6, 1000] {
        let problems = problems(&open(with_word(fixture(SLIM), last, number)));
        assert!(problems.contains(&("pdb/block-misplaced".to_owned(), Span::new(last, 4))));
    }
}

#[test]
fn a_folder_gives_the_pdbs_of_shaders_only() {
    let found = |bytes: Vec<u8>| unpack(bytes.into(), Origin::Met("a.pdb")).len();
    let path = ["Module", "Symbols", "Compiler", "Language and flags"];
    let language = row(&open(pdb_of(FXC)), &path).span.offset;
    let of_cpp = with_word(pdb_of(FXC), language, 1);
    assert_eq!([found(fixture(SLIM)), found(pdb_of(FXC)), found(of_cpp)], [1, 1, 0]);
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn overwritten_words(
        name in select(&[SLIM, FULL, INLINED][..]),
        edits in prop::collection::vec((any::<Index>(), 0..40_u32, damage::hostile_word()), 1..8),
    ) {
        let mut bytes = if name == INLINED { pdb_of(name) } else { fixture(name) };
        // What steers the reading is near the starts of blocks.
        for (block, index, value) in edits {
            let offset = (block.index(bytes.len() / BLOCK) * BLOCK) as u32 + 4 * index;
            bytes = with_word(bytes, offset.max(20), value);
        }
        let document = damage::exercise(bytes);
        let whole = Span::of(document.bytes());
        prop_assert!(document.sources().files.iter().all(|file| whole.covers(file.span)));
    }

    #[test]
    fn a_cut_pdb_has_an_error(is_fxc: bool, end: Index) {
        let mut bytes = if is_fxc { pdb_of(FXC) } else { fixture(SLIM) };
        bytes.truncate(20 + end.index(bytes.len() - 20));
        prop_assert!(!codes(&damage::exercise(bytes)).is_empty());
    }
}
