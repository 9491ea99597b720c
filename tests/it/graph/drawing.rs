//! Layout and SVG, for graphs of any shape.

use proptest::prelude::*;
use shaderscope::internal::graph::{Graph, Rect, TooLarge};
use shaderscope::model::{BasicBlock, Branch, MOST_BLOCKS};

use crate::common::seeded;

fn block(label: String, targets: impl IntoIterator<Item = usize>) -> BasicBlock {
    let successors = Branch::gather(targets.into_iter().map(|target| (target, String::new())));
    BasicBlock { label, successors, ..BasicBlock::default() }
}

/// Any branches at all, with merges that need not make sense.
fn any_blocks() -> impl Strategy<Value = Vec<BasicBlock>> {
    (1..30_usize).prop_flat_map(|count| {
        let parts =
            (0..30_usize, prop::collection::vec(0..count, 0..4), prop::option::of(0..count));
        let make =
            |(letters, targets, merge)| BasicBlock { merge, ..block("x".repeat(letters), targets) };
        prop::collection::vec(parts.prop_map(make), count)
    })
}

fn point((x, y): (f64, f64)) -> Rect {
    Rect { x, y, width: 0.0, height: 0.0 }
}

fn between(from: (f64, f64), to: (f64, f64)) -> Rect {
    let (width, height) = ((from.0 - to.0).abs(), (from.1 - to.1).abs());
    Rect { x: from.0.min(to.0), y: from.1.min(to.1), width, height }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn boxes_keep_apart_and_routes_go_round_them(blocks in any_blocks()) {
        let graph = Graph::new(blocks, None).unwrap();
        for (at, area) in graph.boxes.iter().enumerate() {
            prop_assert!(graph.bounds.covers(*area));
            prop_assert!(graph.boxes[..at].iter().all(|other| !other.grown(8.0).overlaps(*area)));
        }
        let branches: usize = graph.blocks.iter().map(|block| block.successors.len()).sum();
        prop_assert_eq!(graph.routes.len(), branches);
        let target_of = |source: usize, branch: usize| graph.blocks[source].successors[branch].target;
        for route in &graph.routes {
            let (target, end) = (target_of(route.source, route.branch), *route.points.last().unwrap());
            prop_assert!(graph.boxes[route.source].covers(point(route.points[0])));
            let carries_on = graph.routes.iter().any(|other| {
                let mut stretches = other.points.windows(2).map(|pair| between(pair[0], pair[1]));
                !other.joins
                    && target_of(other.source, other.branch) == target
                    && stretches.any(|stretch| stretch.width == 0.0 && stretch.covers(point(end)))
            });
            let arrives = if route.joins { carries_on } else { graph.boxes[target].covers(point(end)) };
            prop_assert!(arrives);
            for stretch in route.points.windows(2).map(|pair| between(pair[0], pair[1])) {
                prop_assert!(graph.bounds.covers(stretch));
                prop_assert!(graph.boxes.iter().all(|area| !area.overlaps(stretch)));
            }
        }
    }

    #[test]
    fn a_graph_without_cycles_has_no_loop(mut blocks in any_blocks()) {
        for (at, block) in blocks.iter_mut().enumerate() {
            block.successors.retain(|branch| branch.target > at);
        }
        let graph = Graph::new(blocks, None).unwrap();
        prop_assert!(graph.cards.iter().all(|card| !card.is_loop));
        prop_assert!(graph.routes.iter().all(|route| !route.leads_back));
    }
}

#[test]
fn the_longest_function_with_early_exits_is_narrow_and_drawn_by_window() {
    let last = MOST_BLOCKS - 1;
    let exits = |at: usize| block(at.to_string(), [at + 1, last].into_iter().filter(|_| at < last));
    let graph = Graph::new((0..=last).map(exits).collect(), None).unwrap();
    assert!(graph.bounds.width < 500.0, "{:?}", graph.bounds);
    let window = graph.svg_window(graph.boxes[5000].grown(400.0), true);
    assert!(window.contains(r#"data-block="5000""#) && window.len() < 20_000);
}

#[test]
fn a_window_on_a_huge_switch_is_small_and_has_the_branches_of_its_cases() {
    let last = MOST_BLOCKS - 1;
    let cases = (1..last).map(|_| block(String::new(), [last]));
    let blocks = [block(String::new(), 1..last)].into_iter().chain(cases);
    let graph = Graph::new(blocks.chain([block(String::new(), [])]).collect(), None).unwrap();
    for case in [1, 2000, 5000, 9000] {
        let window = graph.svg_window(graph.boxes[case].grown(800.0), true);
        assert!(window.matches("data-from").count() < 500);
        assert!(window.contains(&format!(r#"data-from="0" data-to="{case}""#)));
        assert!(window.contains(&format!(r#"data-from="{case}" data-to="{last}""#)));
    }
    assert_eq!(graph.svg_file("").matches("data-from").count(), 2 * (last - 1));
}

#[test]
fn too_many_branches_or_lanes_are_refused() {
    let all_to_all = (0..200).map(|_| block(String::new(), 0..200)).collect();
    assert_eq!(Graph::new(all_to_all, None).err(), Some(TooLarge::Edges));
    let nested = (0..4000).map(|at| block(String::new(), [(at + 1) % 4000, 3999 - at])).collect();
    assert_eq!(Graph::new(nested, None).err(), Some(TooLarge::Lanes));
}

#[test]
fn a_shaders_text_stays_text() {
    let text = "<a>&\0\u{FFFF}";
    let successors = vec![Branch { target: 0, label: text.into() }];
    let graph =
        Graph::new(vec![BasicBlock { successors, ..block(text.into(), []) }], None).unwrap();
    let svg = graph.svg_file(text);
    assert_eq!(svg.matches("&lt;a&gt;&amp;").count(), 3);
    assert!(!svg.contains("<a>") && !svg.contains(['\0', '\u{FFFF}']));
}
