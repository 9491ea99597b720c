//! The container's checksum: MD5's compression function, with a last block of its own.

use md5::block_api::compress;

use crate::model::Checksum;

pub type Digest = [u8; 16];

/// The two ways in which the last block states the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Retail,
    /// Marks a shader that only the debug runtime accepts, such as one that calls `printf`.
    Debug,
}

/// What the stored checksum turns out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seal {
    Valid(Variant),
    Wrong {
        expected: Digest,
    },
    Unsigned,
    Bypass,
    /// Bypasses the check only in developer mode, with experimental shader models enabled.
    PreviewBypass,
}

impl Seal {
    pub fn of(stored: Digest, signed: &[u8]) -> Self {
        let special = [(0, Self::Unsigned), (1, Self::Bypass), (2, Self::PreviewBypass)];
        if let Some((_, seal)) = special.into_iter().find(|(byte, _)| stored == [*byte; 16]) {
            return seal;
        }
        let body = Body::of(signed);
        match body.finish(Variant::Retail) {
            expected if expected == stored => Self::Valid(Variant::Retail),
            _ if body.finish(Variant::Debug) == stored => Self::Valid(Variant::Debug),
            expected => Self::Wrong { expected },
        }
    }

    pub fn state(self) -> Checksum {
        match self {
            Self::Valid(_) => Checksum::Valid,
            Self::Wrong { .. } => Checksum::Wrong,
            Self::Unsigned => Checksum::Unsigned,
            Self::Bypass | Self::PreviewBypass => Checksum::Bypass,
        }
    }
}

pub fn digest(signed: &[u8], variant: Variant) -> Digest {
    Body::of(signed).finish(variant)
}

/// The state after every whole block, which both variants share.
struct Body<'a> {
    state: [u32; 4],
    tail: &'a [u8],
    length: u32,
}

impl<'a> Body<'a> {
    fn of(bytes: &'a [u8]) -> Self {
        let mut state = [0x6745_2301, 0xEFCD_AB89, 0x98BA_DCFE, 0x1032_5476];
        let (blocks, tail) = bytes.as_chunks();
        compress(&mut state, blocks);
        Self { state, tail, length: bytes.len() as u32 }
    }

    fn finish(&self, variant: Variant) -> Digest {
        let Self { mut state, tail, length } = *self;
        let (first_word, last_word) = match variant {
            Variant::Retail => (length << 3, length << 1 | 1),
            Variant::Debug => (length << 4 | 0xF, length << 2 | 0x1000_0000),
        };
        let block_with_tail = |at: usize| {
            let mut block = [0; 64];
            block[at..][..tail.len()].copy_from_slice(tail);
            block[at + tail.len()] = 0x80;
            block
        };
        // The tail stands between the two length words if it fits, or else in a block before them.
        let mut last = [0; 64];
        match tail.len() {
            ..56 => last = block_with_tail(4),
            _ => compress(&mut state, &[block_with_tail(0)]),
        }
        last[..4].copy_from_slice(&first_word.to_le_bytes());
        last[60..].copy_from_slice(&last_word.to_le_bytes());
        compress(&mut state, &[last]);
        std::array::from_fn(|at| state[at / 4].to_le_bytes()[at % 4])
    }
}
