//! Directed graphs over the numbers from 0, in two flat arrays.

/// Stands for no node.
pub const NONE: u32 = u32::MAX;

pub struct Edges {
    /// Where each node's targets start, then where the last one's end.
    starts: Vec<u32>,
    targets: Vec<u32>,
}

pub enum Step {
    /// A root's parent is [`NONE`].
    Enter {
        node: u32,
        parent: u32,
    },
    /// An edge to a node that has been entered and not yet left.
    Back {
        from: u32,
        to: u32,
    },
    Leave(u32),
}

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    NotYet,
    Open,
    Done,
}

impl Edges {
    /// Without nodes, but with room for that many.
    pub fn with_capacity(nodes: usize) -> Self {
        let mut starts = Vec::with_capacity(nodes + 1);
        starts.push(0);
        Self { starts, targets: Vec::with_capacity(2 * nodes) }
    }

    /// Adds an edge from the node that [`Self::end_node`] will add.
    pub fn push(&mut self, target: u32) {
        self.targets.push(target);
    }

    pub fn end_node(&mut self) {
        self.starts.push(self.targets.len() as u32);
    }

    /// Each node's targets keep the order of `pairs`.
    pub fn from_pairs(nodes: u32, pairs: impl Iterator<Item = (u32, u32)> + Clone) -> Self {
        // Counted two places ahead, so that filling leaves each start in its own place.
        let mut starts = vec![0; nodes as usize + 2];
        pairs.clone().for_each(|(from, _)| starts[from as usize + 2] += 1);
        for place in 2..starts.len() {
            starts[place] += starts[place - 1];
        }
        let mut targets = vec![0; starts[nodes as usize + 1] as usize];
        pairs.for_each(|(from, to)| {
            targets[starts[from as usize + 1] as usize] = to;
            starts[from as usize + 1] += 1;
        });
        starts.pop();
        Self { starts, targets }
    }

    /// Each node's targets come out in ascending order.
    pub fn reversed(&self) -> Self {
        let pairs = self.nodes().flat_map(|from| self.from(from).iter().map(move |&to| (to, from)));
        Self::from_pairs(self.nodes().end, pairs)
    }

    pub fn nodes(&self) -> std::ops::Range<u32> {
        0..self.starts.len() as u32 - 1
    }

    #[inline]
    pub fn from(&self, node: u32) -> &[u32] {
        &self.targets[self.starts[node as usize] as usize..self.starts[node as usize + 1] as usize]
    }

    /// Depth first, from each root that an earlier one has not reached.
    pub fn walk(&self, roots: &mut dyn Iterator<Item = u32>, mut visit: impl FnMut(Step)) {
        let mut visits = vec![Visit::NotYet; self.nodes().len()];
        let mut path: Vec<(u32, u32)> = Vec::with_capacity(visits.len().min(64));
        loop {
            let (parent, node) = match path.last_mut() {
                Some(&mut (node, next)) if next == self.starts[node as usize + 1] => {
                    visits[node as usize] = Visit::Done;
                    visit(Step::Leave(node));
                    path.pop();
                    continue;
                }
                Some((parent, next)) => {
                    *next += 1;
                    (*parent, self.targets[*next as usize - 1])
                }
                None => match roots.next() {
                    Some(root) => (NONE, root),
                    None => return,
                },
            };
            match visits[node as usize] {
                Visit::NotYet => {
                    visits[node as usize] = Visit::Open;
                    visit(Step::Enter { node, parent });
                    path.push((node, self.starts[node as usize]));
                }
                Visit::Open => visit(Step::Back { from: parent, to: node }),
                Visit::Done => {}
            }
        }
    }
}
