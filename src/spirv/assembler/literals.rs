//! Reads numbers as spirv-as does, since the same text must give the same bits.

use crate::spirv::float::{DOUBLE, Format, SINGLE, Scaled};
use crate::spirv::{NumberKind, NumberType};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NoNumber,
    OutOfRange,
    /// No literal can be written for a type of that width.
    Unsupported,
}

pub const WORD: NumberType = NumberType { kind: NumberKind::Unsigned, width: 32 };

/// The bits of a literal; a signed integer's are extended to all 64.
#[inline]
pub fn parse(text: &str, NumberType { kind, width }: NumberType) -> Result<u64, Refusal> {
    match kind {
        NumberKind::Float(encoding) => {
            let format = Format::of(width, encoding).filter(|format| format.width() == width);
            float(text, format.ok_or(Refusal::Unsupported)?)
        }
        _ if width > 64 => Err(Refusal::Unsupported),
        _ => integer(text, width, kind == NumberKind::Signed),
    }
}

/// The type of a number that stands where the grammar has no say.
pub fn evident_type(text: &str) -> NumberType {
    match text {
        _ if text.contains('.') => NumberType::FLOAT,
        _ if text.starts_with('-') => NumberType { kind: NumberKind::Signed, width: 32 },
        _ => WORD,
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    text.strip_prefix('-').map_or((false, text.strip_prefix('+').unwrap_or(text)), |it| (true, it))
}

fn hex_digits(text: &str) -> Option<&str> {
    text.strip_prefix("0x").or(text.strip_prefix("0X"))
}

#[inline]
fn integer(text: &str, width: u32, signed: bool) -> Result<u64, Refusal> {
    let (negative, unsigned) = split_sign(text);
    let (digits, radix) = match hex_digits(unsigned) {
        Some(digits) => (digits, 16),
        None => (unsigned, if unsigned.starts_with('0') { 8 } else { 10 }),
    };
    if digits.is_empty() || !digits.chars().all(|digit| digit.is_digit(radix)) {
        return Err(Refusal::NoNumber);
    }
    let size = u64::from_str_radix(digits, radix).map_err(|_| Refusal::OutOfRange)?;
    let (spare, sign_bit) = (64 - width, 1 << (width - 1));
    match (negative, signed) {
        (true, true) if size <= sign_bit => Ok(size.wrapping_neg()),
        (false, true) if size < sign_bit => Ok(size),
        // Hexadecimal gives the bits, sign and all.
        (false, true) if radix == 16 && size.leading_zeros() >= spare => {
            Ok(((size << spare).cast_signed() >> spare).cast_unsigned())
        }
        (false, false) if size.leading_zeros() >= spare => Ok(size),
        _ => Err(Refusal::OutOfRange),
    }
}

fn float(text: &str, format: Format) -> Result<u64, Refusal> {
    let (negative, unsigned) = split_sign(text);
    let Format::Binary { exponent, fraction } = format else {
        return scale_factor(f64::from_bits(float(text, DOUBLE)?), format);
    };
    if let Some(digits) = hex_digits(unsigned) {
        let value = hexadecimal(digits, negative).ok_or(Refusal::NoNumber)?;
        // The largest exponent spells infinities and NaNs, and anything beyond is infinite.
        let infinity = (u64::from(negative) << exponent | ((1 << exponent) - 1)) << fraction;
        return Ok(truncated(value, exponent, fraction).unwrap_or(infinity));
    }
    if !unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.') {
        return Err(Refusal::NoNumber);
    }
    let (parsed_as, bits) = match format {
        DOUBLE => (DOUBLE, text.parse().map(f64::to_bits)),
        _ => (SINGLE, text.parse().map(|single: f32| single.to_bits().into())),
    };
    let finite = |format: Format, bits| Some(bits).filter(|&bits| format.special(bits).is_none());
    let bits = finite(parsed_as, bits.map_err(|_| Refusal::NoNumber)?);
    // The formats without an infinity end at their largest value, rather than just below the next.
    let largest = match (exponent, fraction) {
        (4, 3) => 448.0,
        (3, 2) => 28.0,
        (2, 3) => 7.5,
        (2, 1) => 6.0,
        _ => f32::INFINITY,
    };
    let bits =
        bits.filter(|&bits| format == DOUBLE || f32::from_bits(bits as u32).abs() <= largest);
    let narrowed = bits.and_then(|bits| truncated(parsed_as.split(bits), exponent, fraction));
    narrowed.and_then(|bits| finite(format, bits)).ok_or(Refusal::OutOfRange)
}

/// `1.8p+3`. Digits past 60 bits are dropped, as they would be in any case.
fn hexadecimal(text: &str, negative: bool) -> Option<Scaled> {
    const FARTHEST: i64 = 1 << 20;
    let (digits, power) = text.split_once('p')?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let (mut integer, mut power) = (0_u64, i64::from(power.parse::<i32>().ok()?));
    power -= 4 * fraction.len() as i64;
    for digit in whole.chars().chain(fraction.chars()) {
        match (digit.to_digit(16)?, integer >> 60) {
            (digit, 0) => integer = integer << 4 | u64::from(digit),
            _ => power += 4,
        }
    }
    Some(Scaled { negative, integer, power: power.clamp(-FARTHEST, FARTHEST) as i32 })
}

/// Rounds toward zero. `None` if the exponent does not fit.
fn truncated(value: Scaled, exponent: u32, fraction: u32) -> Option<u64> {
    let sign = u64::from(value.negative) << (exponent + fraction);
    let Some(top_bit) = value.integer.checked_ilog2() else { return Some(sign) };
    let biased = value.power + top_bit as i32 + (1 << (exponent - 1)) - 1;
    let subnormal_shift = (1 - biased).max(0) as u32;
    let aligned = value.integer << (63 - top_bit) >> (63 - fraction);
    let kept = aligned.checked_shr(subnormal_shift).unwrap_or(0) & ((1 << fraction) - 1);
    (biased < 1 << exponent).then(|| sign | (biased.max(0) as u64) << fraction | kept)
}

/// The two microscaling formats that are no ordinary floats. They take exact values only.
fn scale_factor(value: f64, format: Format) -> Result<u64, Refusal> {
    let (power, sixty_fourths) = ((value.to_bits() >> 52) as i64 - 1023, value * 64.0);
    match format {
        Format::PowerOfTwo if power.abs() <= 127 && value.to_bits().trailing_zeros() >= 52 => {
            Ok((power + 127) as u64)
        }
        Format::FixedPoint if f64::from(sixty_fourths as i8) == sixty_fourths => {
            Ok((sixty_fourths as i8).cast_unsigned().into())
        }
        _ => Err(Refusal::OutOfRange),
    }
}
