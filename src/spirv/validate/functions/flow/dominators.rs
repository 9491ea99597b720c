//! Dominator trees, by the simple form of Lengauer and Tarjan's algorithm: O(edges × log nodes).

use super::super::edges::{Edges, NONE, Step};

/// Of the nodes that the roots reach. Any other dominates nothing, and nothing dominates it.
pub struct Dominators {
    places: Vec<Place>,
    /// Every node comes just before all those that it dominates.
    preorder: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Place {
    parent: u32,
    /// Its subtree is `preorder[start..start + size]`.
    start: u32,
    size: u32,
}

/// A node while the tree is built. All links are numbers in order of discovery, where 0 stands
/// above all roots.
#[derive(Clone, Copy, Default)]
struct Found {
    node: u32,
    /// Its parent in the walk, until paths are compressed.
    ancestor: u32,
    semi: u32,
    /// The one with the least `semi` on the way to `ancestor`.
    best: u32,
    dominator: u32,
    /// The first of those whose semidominator it is, and the next in its own such list.
    first_waiting: u32,
    next_waiting: u32,
}

impl Dominators {
    pub fn of(forward: &Edges, backward: &Edges, roots: &mut dyn Iterator<Item = u32>) -> Self {
        let mut numbers = vec![NONE; forward.nodes().len()];
        let mut found = Vec::with_capacity(numbers.len() + 1);
        found.push(Found { node: NONE, ..Found::default() });
        forward.walk(roots, |step| {
            if let Step::Enter { node, parent } = step {
                let ancestor = numbers.get(parent as usize).copied().unwrap_or(0);
                let best = found.len() as u32;
                numbers[node as usize] = best;
                found.push(Found { node, ancestor, semi: ancestor, best, ..Found::default() });
            }
        });
        find_dominators(&mut found, &numbers, backward);
        Self::lay_out(&found, numbers.len())
    }

    /// A dominator is found before all that it dominates, so two sweeps size and place each subtree.
    fn lay_out(found: &[Found], nodes: usize) -> Self {
        let mut sizes = vec![1; found.len()];
        for number in (1..found.len()).rev() {
            sizes[found[number].dominator as usize] += sizes[number];
        }
        let mut places = vec![Place { parent: NONE, start: NONE, size: 0 }; nodes];
        let mut preorder = vec![0; found.len() - 1];
        let mut next_free = vec![0; found.len()];
        for (number, each) in found.iter().enumerate().skip(1) {
            let (above, size) = (each.dominator as usize, sizes[number]);
            let start = next_free[above];
            (next_free[above], next_free[number]) = (start + size, start + 1);
            places[each.node as usize] = Place { parent: found[above].node, start, size };
            preorder[start as usize] = each.node;
        }
        Self { places, preorder }
    }

    #[inline]
    pub fn reaches(&self, node: u32) -> bool {
        self.places[node as usize].size != 0
    }

    /// A node that is reached dominates itself.
    #[inline]
    pub fn dominates(&self, above: u32, below: u32) -> bool {
        let above = self.places[above as usize];
        self.rank(below).wrapping_sub(above.start) < above.size
    }

    /// The immediate dominator, or [`NONE`].
    #[inline]
    pub fn parent(&self, node: u32) -> u32 {
        self.places[node as usize].parent
    }

    pub fn preorder(&self) -> &[u32] {
        &self.preorder
    }

    /// Its place in [`Self::preorder`].
    #[inline]
    pub fn rank(&self, node: u32) -> u32 {
        self.places[node as usize].start
    }

    /// Those that it dominates immediately, by rank.
    pub fn children(&self, node: u32) -> impl Iterator<Item = u32> {
        let child_at = move |rank: u32| {
            self.preorder.get(rank as usize).copied().filter(|&child| self.parent(child) == node)
        };
        std::iter::successors(child_at(self.rank(node).saturating_add(1)), move |&child| {
            child_at(self.rank(child) + self.places[child as usize].size)
        })
    }
}

fn find_dominators(found: &mut [Found], numbers: &[u32], backward: &Edges) {
    let mut path = Vec::new();
    for current in (0..found.len()).rev() {
        let mut waiting = found[current].first_waiting as usize;
        while waiting != 0 {
            let best = best_above(found, waiting, current, &mut path);
            let is_semi = found[best].semi == found[waiting].semi;
            found[waiting].dominator = if is_semi { current } else { best } as u32;
            waiting = found[waiting].next_waiting as usize;
        }
        if current == 0 {
            break;
        }
        let mut semi = found[current].semi;
        for &source in backward.from(found[current].node) {
            semi = semi.min(match numbers[source as usize] {
                number if number == NONE || number as usize <= current => number,
                number => {
                    let best = best_above(found, number as usize, current, &mut path);
                    found[best].semi
                }
            });
        }
        found[current].semi = semi;
        found[current].next_waiting = found[semi as usize].first_waiting;
        found[semi as usize].first_waiting = current as u32;
    }
    for number in 1..found.len() {
        if found[number].dominator != found[number].semi {
            found[number].dominator = found[found[number].dominator as usize].dominator;
        }
    }
}

/// Of `start` and its ancestors that were found after `limit`, the one with the least `semi`.
fn best_above(found: &mut [Found], start: usize, limit: usize, path: &mut Vec<u32>) -> usize {
    let mut top = start;
    while found[top].ancestor as usize > limit {
        path.push(top as u32);
        top = found[top].ancestor as usize;
    }
    while let Some(below) = path.pop() {
        let (above, below) = (found[top], below as usize);
        if found[above.best as usize].semi < found[found[below].best as usize].semi {
            found[below].best = above.best;
        }
        found[below].ancestor = above.ancestor;
        top = below;
    }
    found[start].best as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    fn reached_without(pairs: &[(u32, u32)], nodes: u32, removed: u32) -> Vec<bool> {
        let mut reached = vec![false; nodes as usize];
        reached[0] = removed != 0;
        for _ in 0..nodes {
            for &(from, to) in pairs {
                reached[to as usize] |= reached[from as usize] && to != removed;
            }
        }
        reached
    }

    #[test]
    fn a_node_dominates_what_its_removal_cuts_off() {
        let mut seed = 1_u32;
        let mut below = |limit: u32| {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (seed >> 16) % limit
        };
        for _ in 0..2000 {
            let nodes = 1 + below(12);
            let pairs: Vec<_> =
                (0..below(3 * nodes)).map(|_| (below(nodes), below(nodes))).collect();
            let edges = Edges::from_pairs(nodes, pairs.iter().copied());
            let tree = Dominators::of(&edges, &edges.reversed(), &mut (0..1));
            let reached = reached_without(&pairs, nodes, NONE);
            for above in 0..nodes {
                let left = reached_without(&pairs, nodes, above);
                for node in 0..nodes {
                    let is_cut_off = reached[node as usize] && !left[node as usize];
                    assert_eq!(tree.dominates(above, node), is_cut_off, "{above} {node} {pairs:?}");
                }
            }
        }
    }
}
