//! Rows of nodes, ordered so that few links cross.
//!
//! A node is a block, or a step of a lane: the room that a long edge takes in a row that it passes.
//! Edges to one block share a lane, which keeps a function with many early exits narrow.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use super::TooLarge;
use super::ranks::{Ranks, targets};
use crate::model::BasicBlock;

pub const MOST_LANE_STEPS: usize = 300_000;
const SWEEPS: usize = 3;

#[derive(Default)]
pub struct Node {
    pub row: usize,
    /// Its place in the row.
    pub place: usize,
    /// What it is linked to in the row above, and in the row below.
    pub links: [Vec<usize>; 2],
    /// For a step of a lane: the next one, or the block where the lane ends.
    pub onward: Option<usize>,
}

pub const ABOVE: usize = 0;
pub const BELOW: usize = 1;

pub struct Edge {
    pub source: usize,
    /// Its place among the source's successors.
    pub branch: usize,
    pub target: usize,
    /// The target, or where it joins the target's lane.
    pub next: usize,
    /// Whether it ends there, because a longer edge is drawn along the rest of the lane.
    pub joins: bool,
}

pub struct Layers {
    /// The blocks come first.
    pub nodes: Vec<Node>,
    pub rows: Vec<Vec<usize>>,
    pub edges: Vec<Edge>,
}

impl Layers {
    pub fn new(blocks: &[BasicBlock], ranks: &Ranks) -> Result<Self, TooLarge> {
        let nodes = ranks.rows.iter().map(|&row| Node { row, ..Node::default() }).collect();
        let rows = vec![Vec::new(); ranks.rows.iter().max().map_or(0, |last| last + 1)];
        let mut layers = Self { nodes, rows, edges: Vec::new() };
        // For each block, the steps that lead to it from above and from below, the nearest first.
        let mut lanes = vec![[Vec::new(), Vec::new()]; blocks.len()];
        for (source, block) in blocks.iter().enumerate() {
            for (branch, target) in targets(block).enumerate() {
                let (from, to) = (ranks.rows[source], ranks.rows[target]);
                let lane = &mut lanes[target][if from < to { ABOVE } else { BELOW }];
                let steps = from.abs_diff(to).saturating_sub(1);
                while lane.len() < steps {
                    let row = if from < to { to - lane.len() - 1 } else { to + lane.len() + 1 };
                    lane.push(layers.add_step(row, lane.last().copied().unwrap_or(target)));
                }
                if layers.nodes.len() - blocks.len() > MOST_LANE_STEPS {
                    return Err(TooLarge::Lanes);
                }
                let next = steps.checked_sub(1).map_or(target, |last| lane[last]);
                if source != target {
                    layers.link(source, next);
                }
                layers.edges.push(Edge { source, branch, target, next, joins: steps > 0 });
            }
        }
        let mut is_start = vec![false; layers.nodes.len()];
        lanes.iter().flatten().filter_map(|lane| lane.last()).for_each(|&it| is_start[it] = true);
        for edge in &mut layers.edges {
            edge.joins &= !std::mem::take(&mut is_start[edge.next]);
        }
        layers.untangle(&ranks.order);
        Ok(layers)
    }

    fn add_step(&mut self, row: usize, onward: usize) -> usize {
        let step = self.nodes.len();
        self.nodes.push(Node { row, onward: Some(onward), ..Node::default() });
        self.link(step, onward);
        step
    }

    fn link(&mut self, one: usize, other: usize) {
        let is_above = self.nodes[one].row < self.nodes[other].row;
        let (upper, lower) = if is_above { (one, other) } else { (other, one) };
        self.nodes[upper].links[BELOW].push(lower);
        self.nodes[lower].links[ABOVE].push(upper);
    }

    /// Depth first, which keeps the arms of a choice apart and in the order of the code. Lanes
    /// that lead down, and those that lead back, start on the given `sides` of the blocks.
    fn fill_rows(&mut self, roots: &[usize], sides: [Ordering; 2]) {
        self.rows.iter_mut().for_each(Vec::clear);
        let mut seen = vec![false; self.nodes.len()];
        let lane_steps = roots.len()..self.nodes.len();
        let mut waiting: Vec<usize> = lane_steps.chain(roots.iter().rev().copied()).collect();
        while let Some(index) = waiting.pop() {
            if std::mem::replace(&mut seen[index], true) {
                continue;
            }
            let node = &mut self.nodes[index];
            node.place = self.rows[node.row].len();
            self.rows[node.row].push(index);
            let side = |lower: usize| match self.nodes[lower].onward {
                Some(onward) => sides[usize::from(onward == index)],
                None => Equal,
            };
            for wanted in [Greater, Equal, Less] {
                let below = self.nodes[index].links[BELOW].iter().rev();
                waiting.extend(below.filter(|&&lower| side(lower) == wanted));
            }
        }
    }

    /// From a few starts, sorts each row by where its neighbours are, down and up in turn, and
    /// keeps the best order that it meets.
    fn untangle(&mut self, roots: &[usize]) {
        let (mut best, count) = ((u64::MAX, Vec::new()), self.rows.len());
        'search: for sides in [[Less, Greater], [Greater, Less], [Equal, Equal]] {
            self.fill_rows(roots, sides);
            for sweep in 0..=SWEEPS {
                let side = if sweep % 2 == 1 { ABOVE } else { BELOW };
                for at in (0..count).filter(|_| sweep > 0) {
                    self.sort_row(if side == ABOVE { at } else { count - 1 - at }, side);
                }
                let crossings = self.crossings();
                if crossings < best.0 {
                    best = (crossings, self.rows.clone());
                }
                if crossings == 0 {
                    break 'search;
                }
            }
        }
        self.rows = best.1;
        (0..count).for_each(|row| self.number_row(row));
    }

    fn sort_row(&mut self, row: usize, side: usize) {
        // A node with no neighbour on that side stays next to the one before it.
        let mut key = 0;
        let keyed = self.rows[row].iter().enumerate().map(|(place, &node)| {
            let links = &self.nodes[node].links[side];
            let sum: u64 = links.iter().map(|&other| self.nodes[other].place as u64).sum();
            key = (sum * 16).checked_div(links.len() as u64).unwrap_or(key as u64) as usize;
            (key, place)
        });
        let mut keyed: Vec<(usize, usize)> = keyed.collect();
        keyed.sort_unstable();
        self.rows[row] = keyed.into_iter().map(|(_, place)| self.rows[row][place]).collect();
        self.number_row(row);
    }

    fn number_row(&mut self, row: usize) {
        self.rows[row].iter().enumerate().for_each(|(place, &node)| self.nodes[node].place = place);
    }

    fn crossings(&self) -> u64 {
        let mut total = 0;
        for pair in self.rows.windows(2) {
            // A Fenwick tree of the links so far, by their lower ends counted from the right.
            let width = pair[1].len();
            let mut ends = vec![0_u64; width + 1];
            for &upper in &pair[0] {
                let links = self.nodes[upper].links[BELOW].iter();
                let from_right = links.map(|&lower| width - self.nodes[lower].place);
                for mut at in from_right.clone().map(|at| at - 1) {
                    while at > 0 {
                        total += ends[at];
                        at &= at - 1;
                    }
                }
                for mut at in from_right {
                    while at <= width {
                        ends[at] += 1;
                        at += at & at.wrapping_neg();
                    }
                }
            }
        }
        total
    }
}
