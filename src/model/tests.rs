//! The shapes that every format stands on.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use bytes::Bytes;

use super::*;

const CODE: Code = Code { name: "test/problem", meaning: "" };

/// Reads `bytes` with and without a tree, which must not change the values or the problems.
fn read<T: PartialEq + std::fmt::Debug>(
    bytes: &[u8],
    parse: impl Fn(&mut Reader) -> T,
) -> (T, Vec<String>, Vec<(String, Span)>) {
    let file = Bytes::copy_from_slice(bytes);
    let [skipped, built] = [Tree::Skip, Tree::Build].map(|tree| {
        let mut reader = Reader::new(&file, Span::of(&file), tree);
        (parse(&mut reader), reader.finish())
    });
    let (value, (root, problems)) = built;
    assert_eq!((&skipped.0, &skipped.1.1), (&value, &problems));
    let next = |at, node: Node| (node.span.offset == at).then(|| node.span.end());
    assert_eq!(root.children.iter().try_fold(0, next), Some(file.len() as u32));
    let problems = problems.listed().iter().map(|it| (it.code.to_string(), it.span)).collect();
    (value, leaves(&root.children), problems)
}

fn leaves(nodes: &Children) -> Vec<String> {
    let describe = |node: Node| match node.kind {
        Kind::Group => leaves(&node.children),
        _ => {
            vec![format!("{}+{} {}={}", node.span.offset, node.span.length, node.label, node.value)]
        }
    };
    nodes.iter().flat_map(describe).collect()
}

#[test]
fn a_cut_field_keeps_those_before_it() {
    let (value, leaves, problems) =
        read(&[1, 2, 9, 9], |r| (r.field::<u16>("a").unwrap(), r.field::<u32>("b").is_err()));
    assert_eq!(value, (Spanned::new(0x201, Span::new(0, 2)), true));
    assert_eq!(leaves, ["0+2 a=513", "2+2 Unknown bytes=2 B"]);
    assert_eq!(problems, [("read/truncated".to_owned(), Span::new(2, 2))]);
}

#[test]
fn damage_stays_inside_its_region() {
    let (after, _, problems) = read(&[1, 2, 3], |r| {
        assert!(r.region("short", Span::new(0, 2), |r| r.field::<u32>("wide")).is_none());
        r.field::<u8>("after").unwrap().value
    });
    assert_eq!((after, problems.len()), (3, 1));
}

#[test]
fn a_table_that_overruns_keeps_the_records_that_fit() {
    let (values, leaves, problems) = read(&[1, 0, 2, 0, 3], |r| {
        r.records("table", u32::MAX, 2, |r, _| r.field::<u16>("n").map(|n| n.value))
    });
    assert_eq!(values, [1, 2]);
    assert_eq!(leaves, ["0+2 n=1", "2+2 n=2", "4+1 Unknown bytes=1 B"]);
    assert_eq!(problems, [("read/truncated".to_owned(), Span::new(0, 5))]);
}

#[test]
fn bit_fields_take_the_bytes_that_they_touch() {
    let fields = [BitField::number("low", 0, 4), BitField::number("wide", 4, 8)];
    let (_, leaves, _) = read(&[0x21, 0x03, 0, 0], |r| r.packed::<u32>("word", &fields).ok());
    assert_eq!(leaves, ["0+1 low=1", "0+2 wide=50", "1+3 Reserved=0"]);
}

#[test]
fn an_offset_cannot_wrap_around() {
    let pointer = Spanned::new(u32::MAX, Span::new(0, 4));
    let (followed, _, problems) = read(&[0; 8], |r| r.follow("it", 4, pointer).is_ok());
    assert!(!followed);
    assert_eq!(problems, [("read/offset-out-of-bounds".to_owned(), pointer.span)]);
}

#[test]
fn a_string_table_tells_strings_from_padding() {
    let (names, leaves, problems) = read(b"\0ab\0\xAB\xABc\0\0\0zz", |r| {
        r.strings("strings", r.bounds());
        let table = StringTable::new(r, r.bounds());
        [0, 1, 2, 10, 12].map(|offset| {
            table.check(r, "it", Spanned::new(offset, Span::new(offset, 0)));
            table.get(r.file(), offset).map(|name| name.value.into_owned())
        })
    });
    assert_eq!(
        names.each_ref().map(Option::as_deref),
        [Some(""), Some("ab"), Some("b"), None, None]
    );
    let strings =
        [r#"0+1 String="""#, r#"1+3 String="ab""#, "4+2 Padding=2 B", r#"6+2 String="c""#];
    assert_eq!(
        leaves,
        [&strings[..], &["8+2 Padding=2 B", "10+2 Unterminated string=2 B"]].concat()
    );
    let codes: Vec<_> = problems.iter().map(|(code, _)| code).collect();
    assert_eq!(codes, ["read/unterminated-string", "read/offset-out-of-bounds"]);
}

#[test]
fn finding_a_byte_makes_few_nodes() {
    let made = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&made);
    let words = Children::indexed(10_000_000, move |index| {
        counter.fetch_add(1, Ordering::Relaxed);
        Node::field("word", Span::new(index as u32 * 4, 4), Value::None)
    });
    let found: Vec<_> = words.overlapping(Span::new(4_000_003, 2)).map(|(at, _)| at).collect();
    assert_eq!(found, [1_000_000, 1_000_001]);
    assert!(made.load(Ordering::Relaxed) < 100);
}

#[test]
fn a_flood_of_notes_is_counted_and_hides_no_first_error() {
    let mut flood = Diagnostics::default();
    (0..1500).for_each(|_| flood.push(Diagnostic::note(CODE, Span::default(), "note")));
    flood.push(Diagnostic::error(CODE, Span::default(), "error"));
    let mut all = Diagnostics::default();
    all.append(flood);
    assert_eq!((all.listed().len(), all.omitted()), (1000, 501));
    assert_eq!((all.count(Severity::Note), all.count(Severity::Error)), (1500, 1));
    assert!(all.listed().iter().any(|it| it.severity == Severity::Error));
}

#[test]
fn text_cannot_steer_a_terminal() {
    assert_eq!(printable("a\x1b[2J\u{9b}\u{202e}\né"), r"a\u{1b}[2J\u{9b}\u{202e}\né");
    assert_eq!(printable_lines("a\tb\r\nc\rd\n"), "a\tb\r\nc\\rd\n");
}

#[test]
fn numbers_read_naturally() {
    assert_eq!([counted(1, "part"), counted(1_002_003, "part")], ["1 part", "1,002,003 parts"]);
    assert_eq!([byte_size(3532), byte_size(3 << 19)], ["3,532 B", "1.5 MiB"]);
}
