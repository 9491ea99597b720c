//! What the generated newtypes have in common.

use std::fmt;

use super::Entry;

/// A version of SPIR-V, as the header holds it. Prints as `1.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(pub u32);

impl Version {
    pub const FIRST: Self = Self::new(1, 0);
    pub const LATEST: Self = Self::new(1, 6);

    pub const fn new(major: u8, minor: u8) -> Self {
        Self(u32::from_be_bytes([0, major, minor, 0]))
    }

    pub const fn major(self) -> u8 {
        (self.0 >> 16) as u8
    }

    pub const fn minor(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major(), self.minor())
    }
}

/// Each set bit of `mask` by itself, lowest first.
pub fn set_bits(mut mask: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

pub(super) type Lookup = fn(u32) -> Option<&'static Entry>;

pub(super) fn show_value(value: u32, lookup: Lookup, f: &mut fmt::Formatter) -> fmt::Result {
    match lookup(value) {
        Some(entry) => f.pad(entry.name()),
        None => fmt::Display::fmt(&value, f),
    }
}

pub(super) fn show_mask(mask: u32, lookup: Lookup, f: &mut fmt::Formatter) -> fmt::Result {
    if mask == 0 {
        return show_value(0, lookup, f);
    }
    set_bits(mask).enumerate().try_for_each(|(index, bit)| {
        f.write_str(if index == 0 { "" } else { "|" })?;
        show_value(bit, lookup, f)
    })
}

macro_rules! newtype {
    ($show:ident, $type:ident, $lookup:expr; $($constant:ident = $value:literal,)+) => {
        #[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $type(pub u32);

        impl $type {
            $(pub const $constant: Self = Self($value);)+

            /// What the grammar says of this value, if it knows it.
            #[inline(always)]
            pub fn entry(self) -> Option<&'static Entry> {
                let lookup: super::values::Lookup = $lookup;
                lookup(self.0)
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                super::values::$show(self.0, |value| Self(value).entry(), f)
            }
        }

        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }
    };
}

macro_rules! values {
    ($($declaration:tt)+) => {
        super::values::newtype!(show_value, $($declaration)+);
    };
}

macro_rules! mask {
    ($type:ident, $($declaration:tt)+) => {
        super::values::newtype!(show_mask, $type, $($declaration)+);

        impl $type {
            /// Whether all of `bits` are set.
            pub const fn contains(self, bits: Self) -> bool {
                self.0 & bits.0 == bits.0
            }

            /// Whether any of `bits` is set.
            pub const fn intersects(self, bits: Self) -> bool {
                self.0 & bits.0 != 0
            }
        }

        impl std::ops::BitOr for $type {
            type Output = Self;

            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}

pub(super) use {mask, newtype, values};
