//! Where each node stands in its row, by the method of Brandes and Köpf: nodes are stacked into
//! straight columns and pushed toward a side, in four ways, and the results are averaged.

use super::layers::{ABOVE, BELOW, Layers};
use crate::model::Order;

/// The centre of each node. `widths` include the room between neighbours.
pub fn centres(layers: &Layers, widths: &[f64]) -> Vec<f64> {
    let ways = [(ABOVE, false), (ABOVE, true), (BELOW, false), (BELOW, true)];
    let mut results = ways.map(|(side, is_mirrored)| {
        let way = Way { layers, side, is_mirrored };
        way.pack(&way.stack(), widths)
    });
    // All four are made to agree on the entry block.
    for centres in &mut results {
        let origin = centres.first().copied().unwrap_or(0.0);
        centres.iter_mut().for_each(|centre| *centre -= origin);
    }
    let middle = |node: usize| {
        let all = results.each_ref().map(|centres| centres[node]);
        let (least, most) = all.iter().fold((all[0], all[0]), |(a, b), &x| (a.min(x), b.max(x)));
        (all.iter().sum::<f64>() - least - most) / 2.0
    };
    (0..widths.len()).map(middle).collect()
}

struct Way<'a> {
    layers: &'a Layers,
    /// Where the neighbours are that a node lines up with.
    side: usize,
    /// Whether rows are read from the right.
    is_mirrored: bool,
}

impl Way<'_> {
    fn place(&self, node: usize) -> usize {
        let node = &self.layers.nodes[node];
        if self.is_mirrored {
            self.layers.rows[node.row].len() - 1 - node.place
        } else {
            node.place
        }
    }

    fn row(&self, row: usize) -> Vec<usize> {
        let mut nodes = self.layers.rows[row].clone();
        if self.is_mirrored {
            nodes.reverse();
        }
        nodes
    }

    /// The step of the same lane in the neighbouring row.
    fn lane_neighbour(&self, node: usize) -> Option<usize> {
        let nodes = &self.layers.nodes;
        nodes[node].onward?;
        nodes[node].links[self.side].iter().copied().find(|&other| nodes[other].onward.is_some())
    }

    /// Each node's column, named by the first node in it. Columns never cross.
    fn stack(&self) -> Vec<usize> {
        let (nodes, count) = (&self.layers.nodes, self.layers.rows.len());
        let mut columns: Vec<usize> = (0..nodes.len()).collect();
        for at in 0..count {
            let row = self.row(if self.side == ABOVE { at } else { count - 1 - at });
            // Lanes stay straight, so no block lines up across the next one.
            let mut limits = vec![usize::MAX; row.len() + 1];
            for (place, &node) in row.iter().enumerate().rev() {
                let lane = self.lane_neighbour(node).map(|step| self.place(step));
                limits[place] = lane.unwrap_or(limits[place + 1]);
            }
            let mut first_free = 0;
            for (&node, &limit) in row.iter().zip(&limits) {
                let mut choices = match self.lane_neighbour(node) {
                    Some(step) => vec![(self.place(step), step)],
                    None => self.medians(node, limit),
                };
                choices.retain(|&(place, _)| place >= first_free);
                if let Some(&(place, neighbour)) = choices.first() {
                    (columns[node], first_free) = (columns[neighbour], place + 1);
                }
            }
        }
        columns
    }

    /// The one or two middle neighbours with their places, if those are before `limit`.
    fn medians(&self, node: usize, limit: usize) -> Vec<(usize, usize)> {
        let nodes = &self.layers.nodes;
        let links = nodes[node].links[self.side].iter();
        let mut all: Vec<_> = links.map(|&other| (self.place(other), other)).collect();
        // A run of blocks reads best when it is straight, with the lanes beside it.
        if all.iter().any(|&(_, other)| nodes[other].onward.is_none()) {
            all.retain(|&(_, other)| nodes[other].onward.is_none());
        }
        all.order();
        let middle = all.iter().take(all.len() / 2 + 1).skip(all.len().saturating_sub(1) / 2);
        middle.copied().filter(|&(place, _)| place < limit).collect()
    }

    /// Pushes every column as far toward the start of the rows as its neighbours allow.
    fn pack(&self, columns: &[usize], widths: &[f64]) -> Vec<f64> {
        let mut following = vec![Vec::new(); columns.len()];
        let mut blockers = vec![0_u32; columns.len()];
        for row in 0..self.layers.rows.len() {
            for pair in self.row(row).windows(2) {
                let distance = (widths[pair[0]] + widths[pair[1]]) / 2.0;
                following[columns[pair[0]]].push((columns[pair[1]], distance));
                blockers[columns[pair[1]]] += 1;
            }
        }
        let mut centres = vec![0.0_f64; columns.len()];
        let mut order: Vec<usize> = (0..columns.len()).filter(|&it| blockers[it] == 0).collect();
        let mut done = 0;
        while let Some(&column) = order.get(done) {
            for &(next, distance) in &following[column] {
                centres[next] = centres[next].max(centres[column] + distance);
                blockers[next] -= 1;
                order.extend((blockers[next] == 0).then_some(next));
            }
            done += 1;
        }
        // A column with room to spare moves back to its nearest neighbour.
        for &column in order.iter().rev() {
            let room = following[column].iter().map(|&(next, distance)| centres[next] - distance);
            centres[column] = room.reduce(f64::min).unwrap_or(centres[column]);
        }
        let sign = if self.is_mirrored { -1.0 } else { 1.0 };
        columns.iter().map(|&column| sign * centres[column]).collect()
    }
}
