//! The execution modes of each entry point.

use super::{Context, EntryPoint, Inst};
use crate::model::Order;
use crate::spirv::grammar::{ExecutionMode, Op};
use crate::spirv::{Id, Section};

/// The function, the mode and the instruction's index, sorted.
pub(super) type ModeIndex = Vec<(Id, ExecutionMode, u32)>;

impl Context<'_> {
    fn mode_index(&self) -> &ModeIndex {
        self.analyses.modes.get_or_init(|| {
            let mut index = ModeIndex::new();
            for raw in self.module.section(Section::Mode) {
                if matches!(raw.opcode(), Op::ExecutionMode | Op::ExecutionModeId) {
                    index.push((raw.id(1), ExecutionMode(raw.word(2)), raw.index()));
                }
            }
            index.order();
            index
        })
    }

    /// The instructions that give an entry point's function `mode`. Its operands start at word 3.
    pub fn modes(&self, function: Id, mode: ExecutionMode) -> impl Iterator<Item = Inst<'_>> {
        let index = self.mode_index();
        let rest = &index[index.partition_point(|row| (row.0, row.1) < (function, mode))..];
        let own = rest.iter().take_while(move |row| (row.0, row.1) == (function, mode));
        own.map(|row| self.inst(row.2))
    }

    /// The first of [`Self::modes`].
    pub fn mode(&self, entry: &EntryPoint, mode: ExecutionMode) -> Option<Inst<'_>> {
        self.modes(entry.function, mode).next()
    }

    pub fn has_mode(&self, entry: &EntryPoint, mode: ExecutionMode) -> bool {
        self.mode(entry, mode).is_some()
    }
}
