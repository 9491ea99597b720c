//! Ids, and tables indexed by them.

use std::collections::HashMap;
use std::fmt;

/// Prints as `%7`. [`Module::name_of`](super::Module::name_of) gives its friendly name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "%{}", self.0)
    }
}

/// A value for every id, at first the default. Made by [`Module::id_map`](super::Module::id_map).
///
/// Ordinary ids index a vector. Ids far beyond what the file could define go to a hash table, so
/// that memory follows the file's size and not its header.
#[derive(Clone, Debug, Default)]
pub struct IdMap<T> {
    dense: Vec<T>,
    sparse: HashMap<Id, T>,
}

impl<T: Copy + Default> IdMap<T> {
    pub(super) fn new(dense_ids: usize) -> Self {
        Self { dense: vec![T::default(); dense_ids], sparse: HashMap::new() }
    }

    /// A map for the same ids, of which few are above `greatest`.
    pub(super) fn sibling<U: Copy + Default>(&self, greatest: Id) -> IdMap<U> {
        IdMap::new(self.dense.len().min((greatest.0 as usize).saturating_add(1)))
    }

    #[inline(always)]
    pub fn get(&self, id: Id) -> T {
        self.dense.get(id.0 as usize).copied().unwrap_or_else(|| self.get_sparse(id))
    }

    #[cold]
    fn get_sparse(&self, id: Id) -> T {
        self.sparse.get(&id).copied().unwrap_or_default()
    }

    #[inline]
    pub fn get_mut(&mut self, id: Id) -> &mut T {
        match self.dense.get_mut(id.0 as usize) {
            Some(value) => value,
            None => Self::sparse_mut(&mut self.sparse, id),
        }
    }

    #[cold]
    fn sparse_mut(sparse: &mut HashMap<Id, T>, id: Id) -> &mut T {
        sparse.entry(id).or_default()
    }

    #[inline]
    pub fn set(&mut self, id: Id, value: T) {
        *self.get_mut(id) = value;
    }
}
