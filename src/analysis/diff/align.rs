//! Puts two listings' lines side by side.
//!
//! Myers' algorithm is quick for listings that are alike, but not for long ones that are not.
//! Those are first cut at the runs of lines that each has once, and then into short pieces.

use hashbrown::HashMap;
use imara_diff::{Algorithm, Diff, Token as Shape};

use crate::model::Order;

pub const NONE: u32 = u32::MAX;

/// Lines are sampled in runs of this many, one run in 16, chosen by their content.
const RUN: usize = 8;
const SAMPLE_BITS: u32 = 4;
/// Listings are unalike if each has more sampled runs than this that the other lacks.
const MOST_STRANGE_RUNS: usize = 1024;
const LONGEST_PIECE: usize = 512;

/// A place in each listing.
type Cut = [usize; 2];

/// A row for each pair of lines; `NONE` where one side has none.
pub fn align(sides: [&[Shape]; 2]) -> Vec<[u32; 2]> {
    let (mut rows, mut start) = (Vec::new(), [0; 2]);
    for end in cuts(sides) {
        align_piece([0, 1].map(|side| &sides[side][start[side]..end[side]]), start, &mut rows);
        start = end;
    }
    rows
}

fn align_piece(sides: [&[Shape]; 2], start: Cut, rows: &mut Vec<[u32; 2]>) {
    // Numbered anew, since the work includes a table of all shapes.
    let mut numbers = HashMap::new();
    let [before, after] = sides.map(|shapes| {
        let renumber = |shape: &Shape| {
            let next = Shape(numbers.len() as u32);
            *numbers.entry(shape.0).or_insert(next)
        };
        shapes.iter().map(renumber).collect::<Vec<_>>()
    });
    let mut diff = Diff::default();
    diff.compute_with(Algorithm::Myers, &before, &after, numbers.len() as u32);
    let [first_old, first_new] = start.map(|line| line as u32);
    let (mut old, mut new) = (first_old, first_new);
    for hunk in diff.hunks() {
        let removed = first_old + hunk.before.start..first_old + hunk.before.end;
        let added = first_new + hunk.after.start..first_new + hunk.after.end;
        rows.extend((old..removed.start).zip(new..).map(<[u32; 2]>::from));
        (old, new) = (removed.end, added.end);
        let count = removed.len().max(added.len());
        let [removed, added] = [removed, added].map(|it| it.chain(std::iter::repeat(NONE)));
        rows.extend(removed.zip(added).take(count).map(<[u32; 2]>::from));
    }
    rows.extend((old..first_old + before.len() as u32).zip(new..).map(<[u32; 2]>::from));
}

/// Where each piece ends.
fn cuts(sides: [&[Shape]; 2]) -> Vec<Cut> {
    let (runs, end) = (sampled_runs(sides), sides.map(<[Shape]>::len));
    let strange = |side: usize| -> usize {
        runs.values().map(|run| run.counts[side].saturating_sub(run.counts[1 - side])).sum()
    };
    if strange(0).min(strange(1)) <= MOST_STRANGE_RUNS {
        return vec![end];
    }
    let unique = runs.values().filter(|run| run.counts == [1, 1]).map(|run| run.last);
    let (mut cuts, mut start) = (Vec::new(), [0; 2]);
    for anchor in longest_ascent(unique.collect()).into_iter().chain([end]) {
        let lengths = [0, 1].map(|side| (anchor[side] - start[side]) as u64);
        let count = lengths[0].min(lengths[1]).div_ceil(LONGEST_PIECE as u64).max(1);
        let cut = |piece| [0, 1].map(|side| start[side] + (lengths[side] * piece / count) as usize);
        cuts.extend((1..=count).map(cut));
        start = anchor;
    }
    cuts
}

#[derive(Default)]
struct Run {
    counts: [usize; 2],
    last: Cut,
}

/// By their hashes. A collision costs only a worse cut.
fn sampled_runs(sides: [&[Shape]; 2]) -> HashMap<u64, Run> {
    let mix = |hash: u64, shape: &Shape| {
        (hash.rotate_left(23) ^ u64::from(shape.0 + 1)).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let mut runs = HashMap::<u64, Run>::new();
    for (side, shapes) in sides.into_iter().enumerate() {
        let hashes = shapes.windows(RUN).map(|run| run.iter().fold(0, mix));
        for (line, hash) in hashes.enumerate().filter(|it| it.1.leading_zeros() >= SAMPLE_BITS) {
            let run = runs.entry(hash).or_default();
            run.counts[side] += 1;
            run.last[side] = line;
        }
    }
    runs
}

/// As many of `places` as come in the same order on both sides.
fn longest_ascent(mut places: Vec<Cut>) -> Vec<Cut> {
    places.order();
    // For each length, the ascent that ends lowest; and for each place, the one before it.
    let (mut ends, mut earlier) = (Vec::<usize>::new(), Vec::new());
    for (index, place) in places.iter().enumerate() {
        let length = ends.partition_point(|&end| places[end][1] < place[1]);
        earlier.push(ends[..length].last().copied());
        match ends.get_mut(length) {
            Some(end) => *end = index,
            None => ends.push(index),
        }
    }
    let backward = std::iter::successors(ends.last().copied(), |&index| earlier[index]);
    let mut ascent: Vec<_> = backward.map(|index| places[index]).collect();
    ascent.reverse();
    ascent
}

#[test]
fn a_common_stretch_is_found_among_much_that_differs() {
    let stretch = |seed: u32, length: usize| -> Vec<Shape> {
        let next = |seed: &u32| Some(seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223));
        let numbers = std::iter::successors(next(&seed), next);
        numbers.take(length).map(|number| Shape(number >> 24)).collect()
    };
    let before = [stretch(1, 25_000), stretch(2, 5000)].concat();
    let after = [stretch(3, 1000), stretch(2, 5000), stretch(4, 25_000)].concat();
    assert!(cuts([&before, &after]).len() > 1);
    let rows = align([&before, &after]);
    for (side, length) in [before.len(), after.len()].into_iter().enumerate() {
        assert!(rows.iter().map(|row| row[side]).filter(|&it| it != NONE).eq(0..length as u32));
    }
    let is_common = |row: &&[u32; 2]| (1000..6000).contains(&row[1]) && row[0] == row[1] + 24_000;
    assert!(rows.iter().filter(is_common).count() >= 4990);
}
