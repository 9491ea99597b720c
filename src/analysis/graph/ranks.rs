//! The row of each block. Only a branch that closes a cycle leads upward.

use crate::model::BasicBlock;

pub struct Ranks {
    pub rows: Vec<usize>,
    /// The blocks in reverse postorder.
    pub order: Vec<usize>,
}

impl Ranks {
    pub fn of(blocks: &[BasicBlock]) -> Self {
        let order = reverse_postorder(blocks);
        let mut place = vec![0; blocks.len()];
        order.iter().enumerate().for_each(|(at, &block)| place[block] = at);
        let mut rows = vec![0; blocks.len()];
        for &block in &order {
            // What follows a loop goes below all of the loop.
            let repeats = targets(&blocks[block]).filter(|&target| place[target] <= place[block]);
            let after_loops = repeats.filter_map(|header| blocks[header].merge);
            for next in followers(&blocks[block]).chain(after_loops) {
                if place[next] > place[block] {
                    rows[next] = rows[next].max(rows[block] + 1);
                }
            }
        }
        Self { rows, order }
    }

    pub fn leads_back(&self, source: usize, target: usize) -> bool {
        self.rows[target] <= self.rows[source]
    }
}

pub fn targets(block: &BasicBlock) -> impl DoubleEndedIterator<Item = usize> {
    block.successors.iter().map(|branch| branch.target)
}

/// What is visited first ends up last, so the merge leads.
fn followers(block: &BasicBlock) -> impl Iterator<Item = usize> {
    block.merge.into_iter().chain(block.continue_target).chain(targets(block).rev())
}

/// Blocks that the entry does not reach come before it, so that their branches lead down.
fn reverse_postorder(blocks: &[BasicBlock]) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; blocks.len()]);
    let mut path = Vec::new();
    for root in 0..blocks.len() {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, followers(&blocks[root])));
        }
        while let Some((block, rest)) = path.last_mut() {
            match rest.find(|&next| !seen[next]) {
                Some(next) => {
                    seen[next] = true;
                    path.push((next, followers(&blocks[next])));
                }
                None => {
                    order.push(*block);
                    path.pop();
                }
            }
        }
    }
    order.reverse();
    order
}
