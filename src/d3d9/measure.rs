//! Whether a version token among other bytes starts a program, and where that ends. Such tokens
//! are common in any binary, so every token after one must look right.

const END: u32 = 0xFFFF;
const COMMENT: u32 = 0xFFFE;
const PHASE: u32 = 0xFFFD;
const DEFINITIONS: [u32; 3] = [0x2F, 0x30, 0x51];

/// The length of the program that `bytes` starts with, or else how many bytes were looked at.
pub fn measure(bytes: &[u8]) -> Result<usize, usize> {
    let (tokens, _) = bytes.as_chunks();
    let token = |at: usize| tokens.get(at).copied().map(u32::from_le_bytes);
    let is_operand = |at: &usize| token(*at).is_some_and(|token| token >> 31 == 1);
    let states_lengths = bytes.get(1).is_some_and(|&major| major >= 2);
    let (mut at, mut writes, mut steps) = (1, false, 0);
    while let Some(first) = token(at).filter(|token| token >> 31 == 0) {
        let (opcode, stated) = (first & 0xFFFF, (first >> 24 & 0xF) as usize);
        let marked = (at + 1..).take(8).take_while(is_operand).count();
        let operands = match opcode {
            END if first == END && writes => return Ok(4 * (at + 1)),
            COMMENT => (first >> 16) as usize,
            _ if DEFINITIONS.contains(&opcode) && marked > 0 => {
                if states_lengths {
                    stated
                } else {
                    5
                }
            }
            0..=48 | 64..=96 | PHASE if stated == if states_lengths { marked } else { 0 } => {
                writes |= marked > 0;
                marked
            }
            _ => break,
        };
        (at, steps) = (at + 1 + operands, steps + 1);
    }
    Err(4 * steps)
}
