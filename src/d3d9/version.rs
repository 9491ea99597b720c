//! The first token of a program.

use std::fmt;

use crate::model::{Field, Value};

/// Displays as a profile, such as `vs_2_0`.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Version(pub u32);

impl Version {
    const VERTEX: u32 = 0xFFFE;
    const PIXEL: u32 = 0xFFFF;
    /// `LV` and `LP`: the level 9 programs of a library function.
    const LIBRARY_VERTEX: u32 = 0x4C56;
    const LIBRARY_PIXEL: u32 = 0x4C50;
    const SOFTWARE: u8 = 0xFF;

    /// From a profile in lower case, with underscores.
    pub fn named(profile: &str) -> Option<Self> {
        let (stage, model) = profile.split_once('_')?;
        let (major, minor) = model.split_once('_')?;
        let kind = match stage {
            "vs" => Self::VERTEX,
            "ps" => Self::PIXEL,
            _ => return None,
        };
        let minor = match (major, minor) {
            ("2", "x" | "a" | "b") => 1,
            (_, "sw") => Self::SOFTWARE,
            _ => minor.parse().ok()?,
        };
        let model = u16::from_be_bytes([major.parse().ok()?, minor]);
        Some(Self(kind << 16 | u32::from(model))).filter(|version| version.is_known())
    }

    /// The major version in the high byte, so that `0x104` is 1.4.
    pub fn model(self) -> u16 {
        self.0 as u16
    }

    pub fn major(self) -> u8 {
        (self.0 >> 8) as u8
    }

    pub fn is_known(self) -> bool {
        matches!(self.0 >> 16, Self::VERTEX | Self::PIXEL)
            && matches!(self.model(), 0x100..=0x104 | 0x200 | 0x201 | 0x2FF | 0x300 | 0x3FF)
    }

    pub fn is_library(self) -> bool {
        matches!(self.0 >> 16, Self::LIBRARY_VERTEX | Self::LIBRARY_PIXEL)
    }

    pub fn is_vertex(self) -> bool {
        matches!(self.0 >> 16, Self::VERTEX | Self::LIBRARY_VERTEX)
    }

    pub fn stage(self) -> &'static str {
        if self.is_vertex() { "vertex" } else { "pixel" }
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.is_library() { "lib_4_0_" } else { "" })?;
        let prefix = if self.is_vertex() { "vs" } else { "ps" };
        match (self.major(), self.0 as u8) {
            (2, 1) => write!(f, "{prefix}_2_x"),
            (major, Self::SOFTWARE) => write!(f, "{prefix}_{major}_sw"),
            (major, minor) => write!(f, "{prefix}_{major}_{minor}"),
        }
    }
}

impl Field for Version {
    const SIZE: u32 = 4;

    fn decode(bytes: &[u8]) -> Option<Self> {
        u32::decode(bytes).map(Self)
    }

    fn value(self) -> Value {
        self.to_string().into()
    }
}
