//! Whether a version token among other bytes starts a program, and where that ends. Such tokens
//! are common in any binary, so every token after one must look right.

use super::instruction::{LENGTH, is_marked};
use super::opcodes::{COMMENT, END, Opcode};
use super::operand::bits;
use super::version::Version;

/// The length of the program that `bytes` starts with, or else how many bytes were looked at.
pub fn measure(bytes: &[u8]) -> Result<usize, usize> {
    let (tokens, _) = bytes.as_chunks();
    let token = |at: usize| tokens.get(at).copied().map(u32::from_le_bytes);
    let version = Version(token(0).unwrap_or(0));
    let states_lengths = version.major() >= 2;
    let (mut at, mut writes, mut steps) = (1, false, 0);
    while let Some(first) = token(at).filter(|&token| !is_marked(token)) {
        let stated = bits(LENGTH, first) as usize;
        let marked = (at + 1..).take(8).take_while(|&at| token(at).is_some_and(is_marked)).count();
        let fits = |operands: usize| stated == if states_lengths { operands } else { 0 };
        let operands = match Opcode::of(first, version) {
            None if first == END && writes => return Ok(4 * (at + 1)),
            None if first as u16 == COMMENT => (first >> 16) as usize,
            Some(row) if row.defines() && marked > 0 && fits(row.operands.len()) => {
                row.operands.len()
            }
            Some(row) if fits(marked) && marked >= row.operands.len() => {
                writes |= marked > 0;
                marked
            }
            _ => break,
        };
        (at, steps) = (at + 1 + operands, steps + 1);
    }
    Err(4 * steps)
}
