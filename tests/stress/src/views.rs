//! Goes through every view of a shader, and asserts what holds however damaged it is.

use shaderscope::internal::explorer::Explorer;
use shaderscope::internal::explorer::protocol::{Move, Request};
use shaderscope::internal::graph::Graph;
use shaderscope::internal::sheets;
use shaderscope::model::{Children, Diagnostics, Kind, Printer, Span};
use shaderscope::{AssemblyOptions, Document, Rules, analysis, assemble};

/// Gives a measure of how much it made, in rows or bytes.
pub type View = fn(&Document) -> usize;

/// The cheapest first.
pub const VIEWS: [(&str, View); 10] = [
    ("validate", validate),
    ("reflect", reflect),
    ("listing", listing),
    ("tree", assert_every_byte_has_an_owner),
    ("sources", sources),
    ("graph", graph),
    ("link", link),
    ("diff", diff),
    ("round trip", round_trip),
    ("page", page),
];

pub fn every_view(document: &Document) {
    for (_, view) in VIEWS {
        view(document);
    }
}

/// All the views of every input would leave time for few inputs, so the dearer ones take turns.
pub fn some_views(document: &Document) {
    let (always, in_turn) = VIEWS.split_at(3);
    let turn = document.bytes().iter().fold(0_u8, |sum, byte| sum.wrapping_add(*byte));
    for (_, view) in always.iter().chain([&in_turn[usize::from(turn) % in_turn.len()]]) {
        view(document);
    }
}

fn json_size(value: impl serde::Serialize) -> usize {
    let mut sink = count_write::CountWrite::from(std::io::sink());
    serde_json::to_writer(&mut sink, &value).unwrap();
    sink.count() as usize
}

fn validate(document: &Document) -> usize {
    let environments = document.target_envs();
    let chosen = environments.get(document.bytes().len() / 4 % environments.len().max(1));
    let verdicts = [None].into_iter().chain(chosen.copied().map(Some));
    verdicts
        .map(|environment| document.validate(&Rules::new(environment)).diagnostics)
        .map(|problems| problems_within(&problems, Span::of(document.bytes())))
        .sum()
}

fn problems_within(problems: &Diagnostics, file: Span) -> usize {
    for problem in problems.listed() {
        let mut spans = problem.related.iter().map(|it| it.span).chain([problem.span]);
        assert!(spans.all(|span| file.covers(span)), "outside the file: {problem:?}");
    }
    json_size(problems.listed())
}

fn reflect(document: &Document) -> usize {
    let (overview, interface) = (document.overview(), document.interface());
    for fact in overview.groups.iter().flat_map(|group| &group.facts) {
        assert!(Span::of(document.bytes()).covers(fact.span), "outside the file: {fact:?}");
    }
    json_size((sheets(&overview, &interface), &interface))
}

fn listing(document: &Document) -> usize {
    const WINDOW: usize = 100;
    let Some(listing) = document.listing() else { return 0 };
    let (mut plain, mut linked, mut size) = (Printer::plain(), Printer::linked(), 0);
    for first in (0..listing.line_count()).step_by(WINDOW) {
        for printer in [&mut plain, &mut linked] {
            printer.clear();
            listing.print(first..first + WINDOW, printer);
        }
        assert_eq!(linked.lines().len(), WINDOW.min(listing.line_count() - first));
        assert_eq!(linked.text(), plain.text());
        size += plain.text().len();
    }
    size
}

pub fn assert_every_byte_has_an_owner(document: &Document) -> usize {
    assert_covers(&document.outline(), Span::of(document.bytes()), "the file")
}

/// Children are in file order, and cover their parent exactly. Only bit fields share bytes.
pub fn assert_covers(children: &Children, parent: Span, name: &str) -> usize {
    let (mut covered, mut size) = (parent.offset, 0);
    for node in children.iter() {
        let (span, label) = (node.span, &node.label);
        let shares_a_byte = node.bits.is_some() && span.offset + 1 == covered;
        assert!(span.offset == covered || shares_a_byte, "{name}: {label} is not at {covered:#x}");
        assert!(parent.covers(span), "{name}: {label} leaves its parent");
        size += 1 + label.len() + node.note.len() + node.value.to_string().len();
        if node.kind == Kind::Group {
            size += assert_covers(&node.children, span, label);
        }
        covered = covered.max(span.end());
    }
    assert_eq!(covered, parent.end(), "{name}: the last bytes have no owner");
    size
}

fn sources(document: &Document) -> usize {
    let sources = document.sources();
    assert!(sources.runs.iter().all(|run| (run.file as usize) < sources.files.len()));
    document.debug_hash();
    sources.files.iter().map(|file| file.name.len() + file.text.len()).sum()
}

/// Each function that is not too large to draw, as SVG.
pub fn drawings(document: &Document) -> impl Iterator<Item = String> {
    let (flow, listing) = (document.control_flow(), document.listing());
    let count = flow.as_ref().map_or(0, |flow| flow.function_count());
    (0..count).filter_map(move |function| {
        let flow = flow.as_ref()?;
        assert!(Span::of(document.bytes()).covers(flow.extent(function).span));
        let graph = Graph::new(flow.blocks(function)?, listing.as_deref()).ok()?;
        Some(graph.svg_file(&flow.name(function)))
    })
}

fn graph(document: &Document) -> usize {
    drawings(document).take(3).map(|svg| svg.len()).sum()
}

fn link(document: &Document) -> usize {
    let report = analysis::link(&[("first", &**document), ("second", &**document)], None);
    json_size(report)
}

fn diff(document: &Document) -> usize {
    let comparison = analysis::diff([(&**document, &document.bytes()[..]); 2]);
    assert_eq!(comparison.change_count(), 0, "{comparison:?}");
    0
}

fn round_trip(document: &Document) -> usize {
    let Some(listing) = document.lossless_listing() else { return 0 };
    let (text, bytes) = (listing.to_text(), document.bytes());
    let into = bytes.starts_with(b"DXBC").then(|| bytes.clone());
    // A damaged container takes no part, and a wrong checksum is put right.
    let may_differ =
        into.is_some() && document.validate(&Rules::default()).diagnostics.has_errors();
    let assembled = assemble(text.as_bytes(), &AssemblyOptions { into, ..Default::default() });
    if !may_differ {
        assert!(!assembled.diagnostics.has_errors(), "{:?}", assembled.diagnostics.listed());
        assert!(assembled.bytes == bytes[..], "the lossless listing gives other bytes");
    }
    text.len()
}

fn page(document: &Document) -> usize {
    let mut explorer = Explorer::open(document.bytes().clone());
    let size = document.bytes().len() as u32;
    let opening = [Request::Summary, Request::SourceFiles, Request::CodeLines(0..50)];
    let visit = |offset: u32| {
        let rows = offset / 16..offset / 16 + 4;
        let field = Request::Move(Move::SelectField(offset));
        [field, Request::HexRows { rows, columns: 16 }, Request::FindUses]
    };
    let visits = [size / 3, size.saturating_sub(5)].into_iter().flat_map(visit);
    let requests = opening.into_iter().chain(visits).chain([Request::TreeRows(0..50)]);
    requests.map(|request| borsh::object_length(&explorer.answer(request)).unwrap()).sum()
}
