//! Sorting. The standard library's is compiled anew for each use, which adds a kilobyte to the
//! download each time, so the browser's build shares one copy.

use std::cmp::Ordering;

pub trait Order<T> {
    /// Equal items keep their order.
    fn order_with(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_with(|a, b| key(a).cmp(&key(b)));
    }

    fn order(&mut self)
    where
        T: Ord;
}

const IS_SHARED: bool = cfg!(target_arch = "wasm32");

impl<T> Order<T> for [T] {
    fn order_with(&mut self, mut compare: impl FnMut(&T, &T) -> Ordering) {
        if IS_SHARED {
            let sources = sorted_indices(self.len(), &mut |a, b| compare(&self[a], &self[b]));
            permute(sources, &mut |a, b| self.swap(a, b));
        } else {
            self.sort_by(compare);
        }
    }

    fn order(&mut self)
    where
        T: Ord,
    {
        if IS_SHARED { self.order_with(T::cmp) } else { self.sort_unstable() }
    }
}

#[inline(never)]
fn sorted_indices(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<_> = (0..count).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

/// Moves the item at `sources[n]` to `n`, a cycle at a time.
#[inline(never)]
fn permute(mut sources: Vec<usize>, swap: &mut dyn FnMut(usize, usize)) {
    for start in 0..sources.len() {
        let mut at = start;
        loop {
            let source = std::mem::replace(&mut sources[at], at);
            if source == start {
                break;
            }
            swap(at, source);
            at = source;
        }
    }
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..Default::default()
    })]

    #[test]
    fn the_shared_sort_agrees_with_the_standard_one(mut items: Vec<(bool, u8)>) {
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        let sources = sorted_indices(items.len(), &mut |a, b| items[a].0.cmp(&items[b].0));
        permute(sources, &mut |a, b| items.swap(a, b));
        assert_eq!(items, expected);
    }
}
