//! How LLVM's text writes names, strings and numbers.

use std::fmt::Write;

#[inline]
pub fn number(text: &mut String, value: impl itoa::Integer) {
    text.push_str(itoa::Buffer::new().format(value));
}

fn hexadecimal(text: &mut String, value: u64, digits: u32) {
    let digit = |place: u32| char::from(b"0123456789ABCDEF"[(value >> (place * 4) & 15) as usize]);
    text.extend((0..digits).rev().map(digit));
}

/// Writes the bytes that are not `plain` as a backslash and two digits.
#[inline]
pub fn escape(text: &mut String, bytes: &[u8], plain: impl Fn(u8) -> bool) {
    text.reserve(bytes.len());
    for &byte in bytes {
        if plain(byte) {
            text.push((byte & 0x7F).into());
        } else {
            text.push('\\');
            hexadecimal(text, byte.into(), 2);
        }
    }
}

pub fn quote(text: &mut String, bytes: &[u8]) {
    text.push('"');
    escape(text, bytes, |byte| matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\');
    text.push('"');
}

#[inline]
pub fn is_name_character(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_')
}

/// A name, quoted if it must be, or else the number that stands for it.
#[inline]
pub fn identifier(text: &mut String, name: &[u8], slot: u32) {
    match str::from_utf8(name) {
        Ok("") => number(text, slot),
        Ok(plain) if !name[0].is_ascii_digit() && plain.bytes().all(is_name_character) => {
            text.push_str(plain)
        }
        _ => quote(text, name),
    }
}

/// The low `width` bits of `value`, as a signed number.
#[inline]
pub fn integer(text: &mut String, value: i64, width: u32) {
    match width {
        1 => text.push_str(if value & 1 == 1 { "true" } else { "false" }),
        2..64 => number(text, value << (64 - width) >> (64 - width)),
        _ => number(text, value),
    }
}

pub fn half(text: &mut String, bits: u64) {
    text.push_str("0xH");
    hexadecimal(text, bits, 4);
}

pub fn half_value(bits: u64) -> f32 {
    let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 0x3FF) as f32);
    let magnitude = match exponent {
        0 => fraction * 2_f32.powi(-24),
        31 if fraction == 0.0 => f32::INFINITY,
        31 => f32::NAN,
        _ => (1024.0 + fraction) * 2_f32.powi(exponent - 25),
    };
    if bits >> 15 & 1 == 1 { -magnitude } else { magnitude }
}

/// A float's bits as a double's. Converting would change a signalling NaN.
pub fn widen(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        nan if nan.is_nan() => {
            u64::from(bits >> 31) << 63 | 0x7FF << 52 | u64::from(bits & 0x7F_FFFF) << 29
        }
        float => f64::from(float).to_bits(),
    }
}

/// Seven significant digits if they give the value back, else its bits.
pub fn double(text: &mut String, bits: u64) {
    let (value, start) = (f64::from_bits(bits), text.len());
    let _ = write!(text, "{value:e}");
    if let Some((digits, exponent)) = text[start..].split_once('e')
        && let length @ ..=8 = digits.trim_start_matches('-').len()
        && let Ok(exponent) = exponent.parse::<i32>()
    {
        text.truncate(start + digits.len());
        text.push_str(&".000000e"[length - 1..]);
        text.push_str(if exponent < 0 { "-" } else { "+" });
        text.push_str(if exponent.abs() < 10 { "0" } else { "" });
        return number(text, exponent.abs());
    }
    text.truncate(start);
    text.push_str("0x");
    hexadecimal(text, bits, 16 - bits.leading_zeros() / 4);
}
