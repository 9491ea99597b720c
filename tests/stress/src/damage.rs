//! Seeded damage: what the fuzzer does, in a form that every test run can repeat.

use shaderscope::Document;

use crate::targets::TARGETS;

const HOSTILE_WORDS: [u32; 8] =
    [0, u32::MAX, 1 << 31, (1 << 31) - 1, u32::MAX - 3, 1 << 30, 0xFFFF, 0x2000_0001];
const HOSTILE_TEXTS: [&str; 8] =
    ["4294967295", "-2147483648", "99999999999999999999", "é", "\"", "{", "[", "\n"];

/// Runs each target on `cases` damaged copies of each input that `shader` gives it, and counts them.
pub fn run(shader: &[u8], seed: u64, cases: u32) -> u32 {
    let Ok(shader) = Document::open(shader.to_vec()) else { return 0 };
    let (mut random, mut count) = (fastrand::Rng::with_seed(seed), 0);
    for target in TARGETS {
        for input in (target.seeds)(&shader).into_iter().filter(|input| input.len() > 8) {
            for _ in 0..cases {
                (target.run)(&damaged(input.clone(), &mut random));
                count += 1;
            }
        }
    }
    count
}

fn damaged(mut bytes: Vec<u8>, random: &mut fastrand::Rng) -> Vec<u8> {
    let is_text = bytes.is_ascii();
    for _ in 0..random.u32(1..5) {
        // Drawn as 32 bits, so that wasm gets the same cases.
        let [at, other] = [(); 2].map(|()| random.u32(4..bytes.len() as u32 - 4) as usize);
        let (word, pick) = (at & !3, random.u32(..8) as usize);
        match random.u32(..6) {
            0 => bytes[at] ^= 1 << pick,
            1 => bytes.copy_within(other & !3..(other & !3) + 4, word),
            _ if is_text => drop(bytes.splice(at..=at, HOSTILE_TEXTS[pick].bytes())),
            2 => bytes[word] = random.u8(..64),
            _ => bytes[word..word + 4].copy_from_slice(&HOSTILE_WORDS[pick].to_le_bytes()),
        }
    }
    if random.u32(..10) == 0 {
        bytes.truncate(random.u32(4..bytes.len() as u32) as usize);
    }
    bytes
}
