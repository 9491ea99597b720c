//! Where a module ends among other bytes. SPIR-V does not state its own length.

use super::Header;
use super::grammar::{Op, Version};
use super::module::MAGIC;

/// The length of the module that `bytes` starts with, or else how many bytes were looked at.
pub fn measure(bytes: &[u8]) -> Result<usize, usize> {
    let (words, _) = bytes.as_chunks();
    let read = if bytes.starts_with(&MAGIC.to_le_bytes()) {
        u32::from_le_bytes
    } else {
        u32::from_be_bytes
    };
    let word = |at: usize| words.get(at).copied().map_or(0, read);
    let (version, first) = (Version(word(1)), Op(word(Header::WORDS) & 0xFFFF));
    let starts_well = matches!(first, Op::Capability | Op::ConditionalCapabilityINTEL);
    if version != Version::new(1, version.minor()) || word(3) == 0 || !starts_well {
        return Err(0);
    }
    let (mut at, mut end, mut has_memory_model, mut stretch) =
        (Header::WORDS, 0, false, Stretch::Declarations);
    loop {
        let (op, count) = (Op(word(at) & 0xFFFF), word(at) as usize >> 16);
        let is_known =
            || op != Op::Nop && op.entry().is_some_and(|entry| count > entry.shape.required());
        stretch = match (stretch, op) {
            _ if count == 0 || at + count > words.len() || word(at) == MAGIC => break,
            (_, Op::Function | Op::GraphARM) => Stretch::Body,
            (Stretch::Body, Op::FunctionEnd | Op::GraphEndARM) => Stretch::Between,
            (Stretch::Between, Op::Line | Op::NoLine | Op::ExtInst | Op::GraphEntryPointARM)
                if is_known() =>
            {
                stretch
            }
            (Stretch::Between, _) => break,
            // Only with a whole function after it is an unknown opcode taken for a newer one.
            (Stretch::Declarations | Stretch::Doubtful, _) if !is_known() => Stretch::Doubtful,
            _ => stretch,
        };
        at += count;
        has_memory_model |= op == Op::MemoryModel;
        if matches!(stretch, Stretch::Declarations | Stretch::Between) {
            end = at;
        }
    }
    if has_memory_model && stretch != Stretch::Body { Ok(end * 4) } else { Err(at * 4) }
}

#[derive(Clone, Copy, PartialEq)]
enum Stretch {
    Declarations,
    Doubtful,
    Body,
    Between,
}
