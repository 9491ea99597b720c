//! Shader stages, and the version token that begins every program.

use std::fmt;

use crate::model::{BitField, Field, Read, Reader, Spanned, enumeration};

enumeration! {
    pub struct Stage(u16) {
        PIXEL = 0: "pixel",
        VERTEX = 1: "vertex",
        GEOMETRY = 2: "geometry",
        HULL = 3: "hull",
        DOMAIN = 4: "domain",
        COMPUTE = 5: "compute",
        LIBRARY = 6: "library",
        7: "ray generation",
        8: "intersection",
        9: "any hit",
        10: "closest hit",
        11: "miss",
        12: "callable",
        MESH = 13: "mesh",
        AMPLIFICATION = 14: "amplification",
        NODE = 15: "node",
    }
}

impl Stage {
    pub fn has_thread_groups(self) -> bool {
        matches!(self, Self::COMPUTE | Self::MESH | Self::AMPLIFICATION | Self::NODE)
    }
}

/// A stage and a shader model. Displays as a compiler's target, such as `vs_6_0`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Profile {
    pub stage: Stage,
    pub major: u8,
    pub minor: u8,
}

impl Profile {
    const MINOR: BitField = BitField::number("Minor version", 0, 4);
    const MAJOR: BitField = BitField::number("Major version", 4, 4);
    const STAGE: BitField = BitField::number("Stage", 16, 16).shown(|it| Stage(it as u16).value());
    /// The minor version of a library that must be linked before use.
    const OFFLINE: u8 = 15;

    /// Reads the version token, and makes it the part's summary.
    pub fn read(r: &mut Reader) -> Read<Spanned<Self>> {
        let token = r.packed::<u32>("Version", &[Self::MINOR, Self::MAJOR, Self::STAGE])?;
        let profile = token.map(u64::from).map(|token| Self {
            stage: Stage(Self::STAGE.of(token) as u16),
            major: Self::MAJOR.of(token) as u8,
            minor: Self::MINOR.of(token) as u8,
        });
        r.describe_last(|node| node.value = profile.value.to_string().into());
        r.describe_group(|part| part.value = profile.value.to_string().into());
        Ok(profile)
    }

    /// Such as `6.0`.
    pub fn model(self) -> String {
        match self.minor {
            Self::OFFLINE => format!("{}.x", self.major),
            minor => format!("{}.{minor}", self.major),
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let prefix = match self.stage {
            Stage::PIXEL => "ps",
            Stage::VERTEX => "vs",
            Stage::GEOMETRY => "gs",
            Stage::HULL => "hs",
            Stage::DOMAIN => "ds",
            Stage::COMPUTE => "cs",
            Stage::MESH => "ms",
            Stage::AMPLIFICATION => "as",
            Stage::LIBRARY => "lib",
            stage => return write!(f, "stage {stage}, model {}", self.model()),
        };
        write!(f, "{prefix}_{}", self.model().replace('.', "_"))
    }
}
