//! The row of each block. Only a branch that closes a cycle leads upward.

use crate::model::BasicBlock;

pub struct Ranks {
    pub rows: Vec<usize>,
    /// The blocks in reverse postorder.
    pub order: Vec<usize>,
}

impl Ranks {
    pub fn of(blocks: &[BasicBlock]) -> Self {
        let order = reading_order(blocks);
        let place = places(&order);
        let mut rows = vec![0; blocks.len()];
        for &block in &order {
            // What follows a loop goes below all of the loop.
            let repeats = targets(&blocks[block]).filter(|&target| place[target] <= place[block]);
            let after_loops = repeats.filter_map(|header| blocks[header].merge);
            for next in followers(&blocks[block], true).chain(after_loops) {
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
fn followers(block: &BasicBlock, with_merges: bool) -> impl Iterator<Item = usize> {
    let declared = block.merge.into_iter().chain(block.continue_target);
    declared.filter(move |_| with_merges).chain(targets(block).rev())
}

fn places(order: &[usize]) -> Vec<usize> {
    let mut places = vec![0; order.len()];
    order.iter().enumerate().for_each(|(at, &block)| places[block] = at);
    places
}

/// Each merge after its construct, unless wrong merges would make up a loop that is not there.
fn reading_order(blocks: &[BasicBlock]) -> Vec<usize> {
    let [structured, plain] = [true, false].map(|it| reverse_postorder(blocks, it));
    let (structured_place, plain_place) = (places(&structured), places(&plain));
    let invents_loop = |source: usize| {
        targets(&blocks[source]).any(|target| {
            structured_place[target] < structured_place[source]
                && plain_place[target] > plain_place[source]
                && !blocks[target].is_loop_header
        })
    };
    if (0..blocks.len()).any(invents_loop) { plain } else { structured }
}

/// Blocks that the entry does not reach come before it, so that their branches lead down.
fn reverse_postorder(blocks: &[BasicBlock], with_merges: bool) -> Vec<usize> {
    let (mut order, mut seen) = (Vec::new(), vec![false; blocks.len()]);
    let mut path = Vec::new();
    for root in 0..blocks.len() {
        if !std::mem::replace(&mut seen[root], true) {
            path.push((root, followers(&blocks[root], with_merges)));
        }
        while let Some((block, rest)) = path.last_mut() {
            match rest.find(|&next| !seen[next]) {
                Some(next) => {
                    seen[next] = true;
                    path.push((next, followers(&blocks[next], with_merges)));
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
