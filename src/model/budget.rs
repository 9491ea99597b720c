//! A bound on what is written out, since shared types and names let a small file hold any amount.

use super::Interface;

const MOST_ITEMS: usize = 200_000;
/// So much text counts as one more item.
const BYTES_PER_ITEM: usize = 128;

/// How many more bindings, members and values may be written out.
pub struct Budget(usize);

impl Default for Budget {
    fn default() -> Self {
        Self(MOST_ITEMS)
    }
}

impl Budget {
    /// One of `count` equal shares.
    pub fn share(count: usize) -> Self {
        const LEAST: usize = 256;
        Self((MOST_ITEMS / count.max(1)).max(LEAST))
    }

    /// Whether there is room for one more item.
    pub fn spend(&mut self) -> bool {
        self.0 = self.0.saturating_sub(1);
        !self.is_spent()
    }

    /// Counts an item's text against those that follow it.
    pub fn spend_text(&mut self, text: &str) {
        self.0 = self.0.saturating_sub(text.len() / BYTES_PER_ITEM);
    }

    fn is_spent(&self) -> bool {
        self.0 == 0
    }

    /// Says so in `interface`, if something was left out of it.
    pub fn account(&self, interface: &mut Interface) {
        if self.is_spent() {
            let note = "There are too many bindings and members to show. The tree has them all.";
            (interface.resources_note, interface.is_cut_short) = (Some(note.to_owned()), true);
        }
    }
}
