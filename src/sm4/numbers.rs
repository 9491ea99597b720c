//! Literals as text: rounded as FXC writes them, or exact.

use std::fmt::Write;

/// FXC writes larger integers in hexadecimal.
const LARGEST_DECIMAL: u32 = 10_000;
const SIGN: u32 = 1 << 31;

/// For ASCII. Most pieces are so short that a call to copy them would cost more than a loop.
#[inline]
pub fn push_short(piece: &str, text: &mut String) {
    match piece.len() {
        ..=4 => piece.bytes().for_each(|byte| text.push(char::from(byte & 0x7F))),
        _ => text.push_str(piece),
    }
}

#[inline(always)]
pub fn decimal(number: impl Into<u64>, text: &mut String) {
    match number.into() {
        digit @ ..10 => text.push(char::from(b'0' + digit as u8)),
        pair @ ..100 => {
            text.push(char::from(b'0' + pair as u8 / 10));
            text.push(char::from(b'0' + pair as u8 % 10));
        }
        number => long_decimal(number, text),
    }
}

#[inline(never)]
fn long_decimal(number: u64, text: &mut String) {
    text.push_str(itoa::Buffer::new().format(number));
}

pub fn hexadecimal(word: u32, text: &mut String) {
    text.push_str("0x");
    text.extend((0..8).rev().filter_map(|digit| char::from_digit(word >> (digit * 4) & 15, 16)));
}

/// Whether a literal of a source with this letter of the syntax is shown as a float.
#[inline]
pub fn is_float(word: u32, letter: u8) -> bool {
    match letter {
        b'f' => true,
        b'i' | b'u' => false,
        _ => f32::from_bits(word).is_normal() || word == SIGN,
    }
}

pub fn literal(word: u32, letter: u8, exact: bool, text: &mut String) {
    let float = f32::from_bits(word);
    match is_float(word, letter) {
        true if !exact => rounded(float, text),
        true if float.is_finite() => _ = write!(text, "{float:?}"),
        false if word <= LARGEST_DECIMAL => decimal(word, text),
        false if word.wrapping_neg() <= LARGEST_DECIMAL => {
            text.push('-');
            decimal(word.wrapping_neg(), text);
        }
        _ => hexadecimal(word, text),
    }
}

pub fn double(bits: u64, exact: bool, text: &mut String) {
    let value = f64::from_bits(bits);
    _ = match (exact, value.is_finite()) {
        (true, true) => write!(text, "{value:?}l"),
        (true, false) => write!(text, "{bits:#018x}"),
        (false, true) => write!(text, "{value:.6}l"),
        (false, false) => write!(text, "{}l", not_finite(value as f32)),
    };
}

/// To six decimals.
fn rounded(value: f32, text: &mut String) {
    if !value.is_finite() {
        return text.push_str(not_finite(value));
    }
    if value.abs() >= 1e12 {
        return text.push_str(&format!("{value:.6}"));
    }
    match value.to_bits() {
        0 => return text.push_str("0.000000"),
        0x3F80_0000 => return text.push_str("1.000000"),
        _ => {}
    }
    // The product is exact, so this rounds only once.
    let millionths = (f64::from(value.abs()) * 1e6).round_ties_even() as i64 as u64;
    if value.is_sign_negative() {
        text.push('-');
    }
    decimal(millionths / 1_000_000, text);
    text.push('.');
    match millionths % 1_000_000 {
        0 => text.push_str("000000"),
        fraction => text.push_str(&itoa::Buffer::new().format(fraction + 1_000_000)[1..]),
    }
}

/// FXC's spellings, each with the value that it is assembled to.
pub const NOT_FINITE: [(&str, u32); 5] = [
    ("1.#INF00", 0x7F80_0000),
    ("-1.#INF00", 0xFF80_0000),
    ("1.#QNAN0", 0x7FC0_0000),
    ("-1.#QNAN0", 0xFFFF_FFFF),
    ("-1.#IND00", 0xFFC0_0000),
];

fn not_finite(value: f32) -> &'static str {
    let exact = NOT_FINITE.into_iter().find(|(_, bits)| *bits == value.to_bits());
    exact.unwrap_or(NOT_FINITE[2 + usize::from(value.is_sign_negative())]).0
}
