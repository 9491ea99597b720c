//! The token that begins a program, and its spelling.

use super::words::bits;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Version(pub u32);

const COMPUTE: u32 = 5;
const STAGES: [(u32, &str); 7] =
    [(0, "ps"), (1, "vs"), (2, "gs"), (3, "hs"), (4, "ds"), (COMPUTE, "cs"), (0xFFF0, "lib")];

impl Version {
    /// From 5.1 on, resources are declared as ranges of registers in a space.
    #[inline]
    pub fn has_ranges(self) -> bool {
        self.0 & 0xFF >= 0x51
    }

    /// Whether Direct3D 10 could not run it, which FXC shows in the part's tag.
    pub fn is_extended(self) -> bool {
        self.0 & 0xFF >= 0x50 || self.0 >> 16 == COMPUTE
    }

    /// Such as `ps_5_0`.
    pub fn name(self) -> String {
        let stage = STAGES.iter().find(|(stage, _)| *stage == self.0 >> 16);
        let stage = stage.map_or("unknown", |(_, name)| name);
        format!("{stage}_{}_{}", bits(self.0, 4, 4), bits(self.0, 0, 4))
    }

    pub fn named(name: &str) -> Option<Self> {
        let (stage, model) = name.split_once('_')?;
        let (stage, _) = STAGES.iter().find(|(_, name)| *name == stage)?;
        match *model.as_bytes() {
            [major @ (b'4' | b'5'), b'_', minor @ (b'0' | b'1')] => {
                Some(Self(stage << 16 | u32::from((major - b'0') << 4 | (minor - b'0'))))
            }
            _ => None,
        }
    }
}
