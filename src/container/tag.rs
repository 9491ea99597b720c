//! Four-character codes.

use std::fmt;

use crate::model::{Field, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag(pub [u8; 4]);

impl Tag {
    /// Whether it looks like a part's tag, rather than like what a wrong offset leads to.
    pub fn is_plausible(self) -> bool {
        self.0.iter().all(u8::is_ascii_alphanumeric)
    }
}

impl std::str::FromStr for Tag {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.as_bytes().try_into().map(Self).map_err(|_| "a tag has four characters, such as PRIV")
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.escape_ascii().fmt(f)
    }
}

impl Field for Tag {
    const SIZE: u32 = 4;

    fn decode(bytes: &[u8]) -> Option<Self> {
        bytes.first_chunk().copied().map(Self)
    }

    fn value(self) -> Value {
        Value::Text(self.to_string())
    }
}
