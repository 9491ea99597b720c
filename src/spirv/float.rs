//! Floating-point literals, in the text that Khronos' disassembler gives them: decimal for
//! ordinary 32- and 64-bit values, and exact hexadecimal for all others.

use std::fmt::Write;

use super::grammar::FPEncoding;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    /// A sign, then an exponent and a fraction of these many bits.
    Binary { exponent: u32, fraction: u32 },
    /// Eight bits of exponent alone.
    PowerOfTwo,
    /// A signed byte that counts sixty-fourths.
    FixedPoint,
}

pub(super) const SINGLE: Format = Format::Binary { exponent: 8, fraction: 23 };
pub(super) const DOUBLE: Format = Format::Binary { exponent: 11, fraction: 52 };

impl Format {
    pub fn of(width: u32, encoding: Option<FPEncoding>) -> Option<Self> {
        let (exponent, fraction) = match (width, encoding) {
            (33..=64, _) => return Some(DOUBLE),
            (32, None) => return Some(SINGLE),
            (16, None) => (5, 10),
            (_, Some(FPEncoding::BFloat16KHR)) => (8, 7),
            (_, Some(FPEncoding::Float8E4M3EXT)) => (4, 3),
            (_, Some(FPEncoding::Float8E5M2EXT)) => (5, 2),
            (_, Some(FPEncoding::Float6E2M3EXT)) => (2, 3),
            (_, Some(FPEncoding::Float6E3M2EXT)) => (3, 2),
            (_, Some(FPEncoding::Float4E2M1EXT)) => (2, 1),
            (_, Some(FPEncoding::Float8UnsignedE8M0EXT)) => return Some(Self::PowerOfTwo),
            (_, Some(FPEncoding::MXInt8EXT)) => return Some(Self::FixedPoint),
            _ => return None,
        };
        Some(Self::Binary { exponent, fraction })
    }

    /// In bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Binary { exponent, fraction } => 1 + exponent + fraction,
            Self::PowerOfTwo | Self::FixedPoint => 8,
        }
    }

    pub fn write(self, bits: u64, text: &mut String) {
        match self.ordinary(bits) {
            Some((value, _)) if self == SINGLE && write_moderate_single(value, text).is_some() => {}
            Some((value, precision)) => write_decimal(value, precision, text),
            None => self.split(bits).write_hexadecimal(text),
        }
    }

    /// What a value that is written in hexadecimal comes to.
    pub fn explain(self, bits: u64) -> Option<String> {
        if self.ordinary(bits).is_some() {
            return None;
        }
        let Scaled { negative, integer, power } = self.split(bits);
        // In two steps, as the power of a subnormal double is itself too small for a double.
        let finite = integer as f64 * 2f64.powi(power / 2) * 2f64.powi(power - power / 2);
        let size = self.special(bits).unwrap_or(finite);
        let value = if negative { -size } else { size };
        Some(if self == DOUBLE { format!("{value:?}") } else { format!("{:?}", value as f32) })
    }

    /// A value that is written in decimal, and the digits that it takes to be exact.
    fn ordinary(self, bits: u64) -> Option<(f64, usize)> {
        let (single, double) = (f32::from_bits(bits as u32), f64::from_bits(bits));
        match self {
            SINGLE if single.is_normal() || single == 0.0 => Some((single.into(), 9)),
            DOUBLE if double.is_normal() || double == 0.0 => Some((double, 17)),
            _ => None,
        }
    }

    /// Infinity or NaN. The narrowest formats have neither, and the next ones only a NaN.
    pub fn special(self, bits: u64) -> Option<f64> {
        let all_set = |shift: u32, width: u32| (!bits >> shift).trailing_zeros() >= width;
        match self {
            Self::Binary { exponent: exponent @ 5.., fraction } if all_set(fraction, exponent) => {
                Some(if bits.trailing_zeros() >= fraction { f64::INFINITY } else { f64::NAN })
            }
            Self::Binary { exponent: 4, .. } if all_set(0, 7) => Some(f64::NAN),
            Self::PowerOfTwo if all_set(0, 8) => Some(f64::NAN),
            _ => None,
        }
    }

    pub fn split(self, bits: u64) -> Scaled {
        let field = |shift: u32, width: u32| bits >> shift & ((1 << width) - 1);
        match self {
            Self::Binary { exponent, fraction } => {
                let (biased, bias) = (field(fraction, exponent) as i32, (1 << (exponent - 1)) - 1);
                Scaled {
                    negative: field(exponent + fraction, 1) == 1,
                    integer: u64::from(biased != 0) << fraction | field(0, fraction),
                    power: biased.max(1) - bias - fraction as i32,
                }
            }
            Self::PowerOfTwo => {
                Scaled { negative: false, integer: 1, power: field(0, 8) as i32 - 127 }
            }
            Self::FixedPoint => {
                let byte = bits as i8;
                Scaled { negative: byte < 0, integer: byte.unsigned_abs().into(), power: -6 }
            }
        }
    }
}

/// An integer times a power of two. Infinities and NaNs read as if their exponent were ordinary.
#[derive(Clone, Copy)]
pub(super) struct Scaled {
    pub negative: bool,
    pub integer: u64,
    pub power: i32,
}

impl Scaled {
    /// As `-0x1.8p+3`.
    fn write_hexadecimal(self, text: &mut String) {
        text.push_str(if self.negative { "-0x" } else { "0x" });
        let Some(top_bit) = self.integer.checked_ilog2() else { return text.push_str("0p+0") };
        let fraction = self.integer << (63 - top_bit) << 1;
        text.push('1');
        if fraction != 0 {
            let digits = 16 - fraction.trailing_zeros() as usize / 4;
            let _ = write!(text, ".{:0digits$x}", fraction >> (64 - 4 * digits));
        }
        let _ = write!(text, "p{:+}", self.power + top_bit as i32);
    }
}

/// A quick [`write_decimal`] for the 32-bit values that need no exponent. Scaling one to nine
/// digits is exact in 64 bits.
fn write_moderate_single(value: f64, text: &mut String) -> Option<()> {
    let mut scales = (0..=12).map(|decimals| (decimals, 10u64.pow(decimals as u32)));
    let (decimals, scale) = scales.find(|&(_, scale)| value.abs() * scale as f64 >= 1e8)?;
    let scaled =
        Some((value.abs() * scale as f64).round_ties_even()).filter(|&scaled| scaled < 1e9)? as u64;
    let mut digits = itoa::Buffer::new();
    text.push_str(if value < 0.0 { "-" } else { "" });
    text.push_str(digits.format(scaled / scale));
    if !scaled.is_multiple_of(scale) {
        text.push('.');
        // Adding the scale keeps the fraction's leading zeros.
        text.push_str(digits.format(scale + scaled % scale)[1..=decimals].trim_end_matches('0'));
    }
    Some(())
}

/// As C's `%.*g`: rounded to `precision` digits, without trailing zeros.
fn write_decimal(value: f64, precision: usize, text: &mut String) {
    let start = text.len();
    let _ = write!(text, "{value:.*e}", precision - 1);
    let mark = text.rfind('e').unwrap_or(text.len());
    let exponent: i32 = text[mark..].trim_start_matches('e').parse().unwrap_or(0);
    text.truncate(mark);
    let scientific = exponent < -4 || exponent >= precision as i32;
    if !scientific {
        let first_digit = start + usize::from(value.is_sign_negative());
        text.remove(first_digit + 1);
        match usize::try_from(exponent) {
            Ok(exponent) => text.insert(first_digit + 1 + exponent, '.'),
            Err(_) => text.insert_str(first_digit, &"0.000"[..(1 - exponent) as usize]),
        }
    }
    text.truncate(text.trim_end_matches('0').trim_end_matches('.').len());
    if scientific {
        let _ = write!(text, "e{exponent:+03}");
    }
}
