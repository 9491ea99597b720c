//! Hex dumps and base64, as they are pasted from logs, tools and JSON.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use crate::{Document, MAX_SHADER_SIZE};

/// No shader is shorter.
const FEWEST_BYTES: usize = 12;

pub struct Block {
    /// From 1.
    pub line: usize,
    pub bytes: Vec<u8>,
}

fn is_hex(word: &str) -> bool {
    !word.is_empty() && word.len().is_multiple_of(2) && word.bytes().all(|c| c.is_ascii_hexdigit())
}

/// A dump's line, without the column of characters at its end.
fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line = line.trim_start().split(" |").next().unwrap_or_default();
    let line = line
        .split("   ")
        .find(|stretch| stretch.split_whitespace().any(is_hex))
        .unwrap_or_default();
    line.split([' ', '\t', ',', '"', '-', '\r']).filter(|word| !word.is_empty())
}

/// How a dump's lines are laid out, learnt from its first: an offset or a log's prefix may come
/// before the bytes, and characters after them.
#[derive(Clone, Copy)]
struct Shape {
    skipped: usize,
    count: usize,
    digits: usize,
}

impl Shape {
    fn of(line: &str) -> Option<Self> {
        let (mut best, mut run) = (None::<Self>, Self { skipped: 0, count: 0, digits: 0 });
        for (index, word) in words(line).enumerate() {
            run = match is_hex(word) {
                true if word.len() == run.digits => Self { count: run.count + 1, ..run },
                true => Self { skipped: index, count: 1, digits: word.len() },
                false => Self { count: 0, digits: 0, ..run },
            };
            if run.count * run.digits > best.map_or(7, |best| best.count * best.digits) {
                best = Some(run);
            }
        }
        best
    }

    fn read(self, line: &str, bytes: &mut Vec<u8>) {
        let fits = |word: &&str| is_hex(word) && word.len() <= self.digits;
        for word in words(line)
            .skip(self.skipped)
            .take(self.count + usize::from(self.skipped == 0))
            .take_while(fits)
        {
            let pairs = (0..word.len()).step_by(2);
            bytes.extend(pairs.filter_map(|at| u8::from_str_radix(&word[at..at + 2], 16).ok()));
        }
    }
}

pub fn hex_blocks(text: &str) -> Vec<Block> {
    let (mut blocks, mut lines) = (Vec::new(), (1..).zip(text.lines()).peekable());
    let mut room = MAX_SHADER_SIZE as usize;
    while let Some((line, first)) = lines.next() {
        let Some(shape) = Shape::of(first) else { continue };
        let mut bytes = Vec::new();
        shape.read(first, &mut bytes);
        let (row, offset_of) = (bytes.len(), |line: &str| {
            usize::from_str_radix(line.split([' ', ':']).next().unwrap_or_default(), 16).ok()
        });
        while let Some(&(_, next)) = lines.peek() {
            let before = bytes.len();
            shape.read(next, &mut bytes);
            if bytes.len() == before && next.trim() != "*" {
                break;
            }
            lines.next();
            // `*` stands for repeats of the row before, up to the next offset.
            if next.trim() == "*" {
                let end = lines
                    .peek()
                    .and_then(|(_, next)| offset_of(next)?.checked_sub(offset_of(first)?));
                while bytes.len() + row <= end.unwrap_or(0) && room >= row {
                    bytes.extend_from_within(bytes.len() - row..);
                    room -= row;
                }
            } else if bytes.len() - before < row {
                break;
            }
        }
        if bytes.len() >= FEWEST_BYTES {
            blocks.push(Block { line, bytes: in_file_order(bytes, shape.digits / 2) });
        }
    }
    blocks
}

/// A dump of 16- or 32-bit numbers has each one's bytes the other way round.
fn in_file_order(mut bytes: Vec<u8>, group: usize) -> Vec<u8> {
    if matches!(group, 2 | 4) {
        let start: Vec<u8> =
            bytes[..4].chunks(group).flat_map(|number| number.iter().rev()).copied().collect();
        // Reversed, little-endian SPIR-V is still SPIR-V; its first byte tells.
        if Document::recognises(&start) && start[0] != 0x07 {
            bytes.chunks_mut(group).for_each(<[u8]>::reverse);
        }
    }
    bytes
}

pub fn base64_blocks(text: &str) -> Vec<Block> {
    const SHORTEST_WRAPPED_LINE: usize = 32;
    let is_digit = |c: char| c.is_ascii_alphanumeric() || matches!(c, '+' | '/' | '-' | '_');
    let (mut blocks, mut digits, mut first_line) = (Vec::new(), String::new(), 0);
    let mut finish = |digits: &mut String, line| {
        let standard = || digits.replace('-', "+").replace('_', "/");
        let decoded =
            (digits.len() > FEWEST_BYTES).then(|| STANDARD_NO_PAD.decode(standard()).ok());
        blocks.extend(decoded.flatten().map(|bytes| Block { line, bytes }));
        digits.clear();
    };
    for (line, content) in (1..).zip(text.lines()) {
        let mut runs = content.trim().split(|c| !is_digit(c)).peekable();
        while let Some(run) = runs.next() {
            if digits.is_empty() {
                first_line = line;
            }
            digits += run;
            if runs.peek().is_some() || run.len() < SHORTEST_WRAPPED_LINE {
                finish(&mut digits, first_line);
            }
        }
    }
    finish(&mut digits, first_line);
    blocks
}
