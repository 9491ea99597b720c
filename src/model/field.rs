//! The fixed-size values that a [`Reader`](super::Reader) can read.

use super::Value;

/// A little-endian value of fixed size that knows how it shows in the tree.
pub trait Field: Copy {
    const SIZE: u32;

    /// Reads the value from the start of `bytes`, if there are enough.
    fn decode(bytes: &[u8]) -> Option<Self>;

    fn value(self) -> Value;
}

macro_rules! numbers {
    ($($number:ty)+ => $show:expr) => {$(
        impl Field for $number {
            const SIZE: u32 = size_of::<Self>() as u32;

            #[inline]
            fn decode(bytes: &[u8]) -> Option<Self> {
                bytes.first_chunk().copied().map(Self::from_le_bytes)
            }

            fn value(self) -> Value {
                $show(self)
            }
        }
    )+};
}

numbers!(u8 u16 u32 => |number| Value::Unsigned(u64::from(number)));
numbers!(u64 => Value::Unsigned);
numbers!(i16 i32 => |number| Value::Signed(i64::from(number)));
numbers!(f32 => |number| Value::from(format!("{number:?}")));

/// A digest.
impl<const N: usize> Field for [u8; N] {
    const SIZE: u32 = N as u32;

    fn decode(bytes: &[u8]) -> Option<Self> {
        bytes.first_chunk().copied()
    }

    fn value(self) -> Value {
        super::hex_string(&self).into()
    }
}

/// A number that shows in hexadecimal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hex<T>(pub T);

impl<T: Field + Into<u64>> Field for Hex<T> {
    const SIZE: u32 = T::SIZE;

    #[inline]
    fn decode(bytes: &[u8]) -> Option<Self> {
        T::decode(bytes).map(Self)
    }

    fn value(self) -> Value {
        Value::Hex(self.0.into())
    }
}

/// Some bits of a packed integer.
#[derive(Clone, Copy)]
pub struct BitField {
    pub label: &'static str,
    pub shift: u32,
    pub width: u32,
    pub show: fn(u64) -> Value,
}

impl BitField {
    pub const fn number(label: &'static str, shift: u32, width: u32) -> Self {
        Self { label, shift, width, show: Value::Unsigned }
    }

    pub const fn flag(label: &'static str, shift: u32) -> Self {
        Self::number(label, shift, 1).shown(|bit| if bit == 0 { "no" } else { "yes" }.into())
    }

    pub const fn shown(self, show: fn(u64) -> Value) -> Self {
        Self { show, ..self }
    }

    #[inline]
    pub const fn of(self, packed: u64) -> u64 {
        (packed >> self.shift) & (u64::MAX >> (64 - self.width))
    }
}

/// Declares an integer newtype with named values, so that an unfamiliar one survives and prints
/// as its number. A value needs a constant only if code refers to it.
macro_rules! enumeration {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $type:ident($integer:ty) {
            $($($constant:ident =)? $value:literal: $name:literal,)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        $visibility struct $type(pub $integer);

        impl $type {
            $($(pub const $constant: Self = Self($value);)?)+

            pub fn name(self) -> Option<&'static str> {
                match self.0 {
                    $($value => Some($name),)+
                    _ => None,
                }
            }
        }

        impl std::fmt::Display for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self.name() {
                    Some(name) => f.pad(name),
                    None => self.0.fmt(f),
                }
            }
        }

        impl $crate::model::Field for $type {
            const SIZE: u32 = <$integer as $crate::model::Field>::SIZE;

            fn decode(bytes: &[u8]) -> Option<Self> {
                <$integer as $crate::model::Field>::decode(bytes).map(Self)
            }

            fn value(self) -> $crate::model::Value {
                let number = || $crate::model::Field::value(self.0);
                self.name().map_or_else(number, Into::into)
            }
        }
    };
}
pub(crate) use enumeration;
