//! Functions, their basic blocks, and the branches between those.

use super::Selection;

/// The functions that have code, in file order. Blocks are found only when asked for.
pub trait ControlFlow: Send + Sync {
    fn function_count(&self) -> usize;

    /// # Panics
    /// Each of these may, if `function` is not below [`Self::function_count`].
    fn name(&self, function: usize) -> String;

    fn extent(&self, function: usize) -> Selection;

    /// In file order, the entry first; `None` if there are more than [`MOST_BLOCKS`].
    fn blocks(&self, function: usize) -> Option<Vec<BasicBlock>>;
}

pub const MOST_BLOCKS: usize = 10_000;

/// Other blocks are named by their places in the function.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BasicBlock {
    pub label: String,
    pub extent: Selection,
    /// Its instructions, without one that only gives the label.
    pub code: Selection,
    pub successors: Vec<Branch>,
    /// Whether the code declares a loop here. A branch back to a block makes one too.
    pub is_loop_header: bool,
    /// Where the loop or the choice that it starts is declared to end.
    pub merge: Option<usize>,
    pub continue_target: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    pub target: usize,
    /// When it is taken, such as `true` or `3, 4`; empty for always.
    pub label: String,
}

impl Branch {
    /// One branch for each target, from pairs of a target and a label.
    pub fn gather(cases: impl IntoIterator<Item = (usize, String)>) -> Vec<Self> {
        let mut branches: Vec<Self> = Vec::new();
        let mut places = hashbrown::HashMap::new();
        for (target, label) in cases {
            let place = *places.entry(target).or_insert(branches.len());
            match branches.get_mut(place) {
                Some(known) => known.label.extend([", ", &label]),
                None => branches.push(Self { target, label }),
            }
        }
        branches
    }
}
