//! Finds shaders among any bytes. A signature counts only if a whole shader follows it.

use std::ops::Range;

use crate::Document;

const BLOCK: usize = 64;

/// In file order. What lies inside a shader is not searched.
pub fn shaders(bytes: &[u8]) -> impl Iterator<Item = Range<usize>> {
    // False starts that each run far could take quadratic time, so they share an allowance.
    let (mut from, mut allowance) = (0, bytes.len().saturating_mul(8));
    std::iter::from_fn(move || {
        loop {
            let start = next_signature(bytes, from)?;
            let rest = &bytes[start..];
            let looked_at = &rest[..rest.len().min(allowance.max(1 << 12))];
            match Document::measure(looked_at) {
                Ok(length) => {
                    from = start + length;
                    return Some(start..from);
                }
                Err(examined) => {
                    (from, allowance) = (start + 1, allowance.saturating_sub(examined))
                }
            }
        }
    })
}

/// `DXBC`, SPIR-V's magic number in either order, or a Direct3D 9 version. Without branches,
/// so that a block's worth of these becomes a few vector instructions.
#[inline(always)]
fn may_start([first, second, third, fourth]: [u8; 4]) -> bool {
    // Machine code is full of small negative numbers, so the minor version counts too.
    let is_model = (first.wrapping_add(1) < 6) & (second.wrapping_sub(1) < 3);
    ((second == b'X') & (third == b'B'))
        | ((second == 0x02) & (third == 0x23))
        | ((second == 0x23) & (third == 0x02))
        | (is_model & (third >= 0xFE) & (fourth == 0xFF))
}

pub fn next_signature(bytes: &[u8], mut from: usize) -> Option<usize> {
    while from < bytes.len() {
        let is_clear = bytes[from..].first_chunk::<{ BLOCK + 3 }>().is_some_and(|block| {
            !(0..BLOCK).fold(false, |any, at| {
                any | may_start([block[at], block[at + 1], block[at + 2], block[at + 3]])
            })
        });
        let is_signature = |start: &[u8]| {
            may_start([start[0], start[1], start[2], start[3]]) && Document::recognises(start)
        };
        if !is_clear && let Some(at) = bytes[from..].windows(4).take(BLOCK).position(is_signature) {
            return Some(from + at);
        }
        from += BLOCK;
    }
    None
}
