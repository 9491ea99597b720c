//! The worker's answers, without a browser.

use proptest::prelude::*;
use shaderscope::internal::explorer::Explorer;
use shaderscope::internal::explorer::protocol::*;
use shaderscope::model::{Bits, Span};

use crate::common::seeded;

const HULL: &[u8] = include_bytes!("../../www/samples/hull.dxil");
const BROKEN: &[u8] = include_bytes!("../../www/samples/broken.spv");

macro_rules! ask {
    ($explorer:expr, $request:expr => $reply:ident) => {
        match $explorer.answer($request) {
            Reply::$reply(reply) => reply,
            other => panic!("unexpected reply: {other:?}"),
        }
    };
}

fn apply(explorer: &mut Explorer, movement: Move) -> Focus {
    ask!(explorer, Request::Move(movement) => Focus)
}

fn search(file: &'static [u8], query: &str) -> Vec<(HitSource, Span)> {
    let mut explorer = Explorer::open(file);
    let mut found = ask!(explorer, Request::Search(query.into()) => Found);
    let mut hits = found.hits;
    while found.more {
        found = ask!(explorer, Request::SearchMore => Found);
        hits.extend(found.hits);
    }
    hits.iter().map(|hit| (hit.source, hit.selection.span)).collect()
}

fn readings(file: &[u8], span: Span, bits: Option<Bits>) -> Vec<String> {
    apply(&mut Explorer::open(file.to_vec()), Move::Select(Selection { span, bits })).readings
}

fn movement(size: u32) -> impl Strategy<Value = Move> {
    let path = || prop::collection::vec(0..12u32, 0..4);
    prop_oneof![
        (0..size + 8, 0..40u32).prop_map(|(at, length)| Move::Select(Span::new(at, length).into())),
        (0..size).prop_map(Move::SelectField),
        path().prop_map(Move::Toggle),
        (-30..30).prop_map(Move::Step),
        Just(Move::Inward),
        Just(Move::Outward),
    ]
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn rows_stay_a_walk_of_the_open_nodes(
        file in prop::sample::select(vec![HULL, BROKEN]),
        moves in prop::collection::vec(movement(BROKEN.len() as u32), 1..16),
    ) {
        let mut explorer = Explorer::open(file);
        for movement in moves {
            let focus = apply(&mut explorer, movement);
            let rows = ask!(explorer, Request::TreeRows(0..u32::MAX) => TreeRows);
            prop_assert_eq!(rows.len() as u32, focus.tree_rows);
            prop_assert!(rows.is_sorted_by(|a, b| a.path < b.path));
            if let Some(row) = focus.row.map(|row| &rows[row as usize]) {
                prop_assert!(focus.path.starts_with(&row.path));
                prop_assert!(focus.selection.is_none_or(|chosen| row.span.covers(chosen.span)));
            }
        }
    }

    #[test]
    fn a_byte_looks_the_same_in_any_window(
        file in prop::sample::select(vec![HULL, BROKEN]),
        first in 0..140u32,
        count in 0..20u32,
    ) {
        let mut explorer = Explorer::open(file);
        let all = ask!(explorer, Request::HexRows { rows: 0..u32::MAX, columns: 16 } => HexRows);
        let request = Request::HexRows { rows: first..first + count, columns: 16 };
        let window = ask!(explorer, request => HexRows);
        prop_assert_eq!(all.iter().flat_map(|row| row.bytes.to_vec()).collect::<Vec<_>>(), file);
        prop_assert!(window.iter().eq(all.iter().skip(first as usize).take(count as usize)));
    }
}

#[test]
fn every_byte_leads_to_a_leaf_that_holds_it() {
    for file in [HULL, BROKEN] {
        let mut explorer = Explorer::open(file);
        for offset in 0..file.len() as u32 {
            let focus = apply(&mut explorer, Move::SelectField(offset));
            let row = focus.row.expect("a row");
            let rows = ask!(explorer, Request::TreeRows(row..row + 1) => TreeRows);
            assert!(rows[0].span.contains(offset), "{offset}: {:?}", rows[0]);
            assert!(focus.selection.is_some_and(|chosen| chosen.span.contains(offset)));
        }
    }
}

#[test]
fn rows_opened_to_reveal_a_byte_close_again_but_the_users_stay() {
    let mut explorer = Explorer::open(HULL);
    let closed = ask!(explorer, Request::Summary => Summary).tree_rows;
    let header_open = apply(&mut explorer, Move::Toggle(vec![0])).tree_rows;
    assert!(header_open > closed);
    assert!(apply(&mut explorer, Move::SelectField(HULL.len() as u32 - 1)).tree_rows > header_open);
    assert_eq!(apply(&mut explorer, Move::SelectField(0)).tree_rows, header_open);
}

#[test]
fn search_finds_bytes_offsets_and_text_in_payloads() {
    assert_eq!(search(BROKEN, "03 02 23 07"), [(HitSource::Bytes, Span::new(0, 4))]);
    assert_eq!(search(BROKEN, "0x03, 0x02, 0x23"), [(HitSource::Bytes, Span::new(0, 3))]);
    assert_eq!(search(BROKEN, "0x1A0")[0], (HitSource::Offset, Span::new(0x1A0, 1)));
    assert_eq!(search(b"\x01\x02\x03\x04 a Name", "name"), [(HitSource::Bytes, Span::new(7, 4))]);
    assert_eq!(search(HULL, "checksum"), [(HitSource::Structure, Span::new(4, 16))]);
    assert_eq!(search(HULL, "  "), []);
}

#[test]
fn an_id_matches_only_as_a_whole() {
    let found = search(BROKEN, "%1");
    assert!(!found.is_empty());
    assert!(found.iter().all(|(_, span)| BROKEN[span.range()] == 1u32.to_le_bytes()));
}

#[test]
fn offsets_are_read_as_people_type_them() {
    for text in ["0x1A0", "0X1a0", "1a0", "1A0h", "416", " 0001A0 ", "0_1a0"] {
        assert_eq!(parse_offset(text), Some(416), "{text}");
    }
    assert_eq!(parse_offset("000170"), Some(0x170));
    assert_eq!(parse_offset("main"), None);
}

#[test]
fn a_selection_reads_as_numbers() {
    let word = Span::new(0, 4);
    let minus_one = ["u32 3212836864", "i32 -1082130432", "f32 -1.0", "0xBF800000"];
    assert_eq!(readings(&(-1f32).to_le_bytes(), word, None), minus_one);
    assert_eq!(readings(&[15, 0, 0, 0], word, None), ["u32 15", "0xF", "0b00001111"]);
    let bits = Some(Bits { offset: 6, length: 4 });
    assert_eq!(readings(&[0x80, 0x02], Span::new(0, 2), bits), ["u4 10", "0b1010"]);

    let big_endian: Vec<u8> =
        BROKEN.chunks(4).flat_map(|word| word.iter().rev()).copied().collect();
    assert!(readings(&big_endian, word, None).contains(&"0x7230203".to_owned()));
}

#[test]
fn every_window_of_quoted_code_is_a_piece_of_the_whole() {
    let module: &[u8] = include_bytes!("../fixtures/spirv/listings/blur.frag.spv");
    let mut explorer = Explorer::open(module);
    let lines = ask!(explorer, Request::Summary => Summary).code_lines;
    let count = lines + ask!(explorer, Request::QuoteCount => Count);
    let all = ask!(explorer, Request::QuotedLines(0..u32::MAX) => CodeLines);
    assert_eq!(all.len() as u32, count);
    assert!(all.iter().filter(|it| it.quote.is_none()).map(|it| it.index).eq(0..lines));
    let text = String::from_utf8_lossy(module);
    let source: Vec<_> = text[text.find("#version").unwrap()..].lines().collect();
    assert!(count > lines);
    for (row, line) in (0..).zip(&all) {
        let window = ask!(explorer, Request::QuotedLines(row..row + 3) => CodeLines);
        assert_eq!(window, all[row as usize..all.len().min(row as usize + 3)]);
        let focus = ask!(explorer, Request::SelectLine(line.index) => Focus);
        assert_eq!(line.index + focus.quotes_above, row + u32::from(line.quote.is_some()));
        if let Some(quote) = &line.quote {
            assert_eq!(quote, source[line.source.unwrap().line as usize - 1].trim_start());
        }
    }
}

#[test]
fn a_module_with_another_shader_after_it_is_worth_searching() {
    let may_hold_shaders = |files: &[&[u8]]| {
        ask!(Explorer::open(files.concat()), Request::Summary => Summary).may_hold_shaders
    };
    assert!(!may_hold_shaders(&[BROKEN]));
    // The second magic number reads as an instruction of 1,827 words, which twenty modules fill.
    for files in [&[BROKEN; 2][..], &[BROKEN; 20], &[BROKEN, HULL]] {
        assert!(may_hold_shaders(files));
    }
}
