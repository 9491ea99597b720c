//! Reads the values that shader model 4 and 5 spell in their own way.

use crate::model::{Scanned, Scanner, is_word, parse_unsigned};
use crate::sm4::controls::Control;
use crate::sm4::numbers::NOT_FINITE;

/// The value of the longest of `names` that stands here as whole words.
pub fn one_of(input: &mut Scanner, names: &[&str]) -> Option<u32> {
    input.start();
    let stands = |name: &str| {
        !name.is_empty()
            && input.ahead().strip_prefix(name).is_some_and(|it| !it.starts_with(is_word))
    };
    let found = (0..).zip(names).filter(|(_, name)| stands(name));
    let (value, name) = found.max_by_key(|(_, name)| name.len())?;
    input.eat_joined(name);
    Some(value)
}

/// One of the control's names or a number, at its place in a token.
pub fn control(input: &mut Scanner, control: &Control) -> Scanned<u32> {
    // Numbers that are names already, such as signed offsets, stand for nothing else.
    let is_open = control.names.len() < 1 << control.width;
    let value = match one_of(input, control.names) {
        Some(value) => value,
        None if is_open && input.ahead().starts_with(|it: char| it.is_ascii_digit()) => {
            input.unsigned((1 << control.width) - 1)?.value
        }
        None => {
            let what = format!("a value for the {}", control.label.to_lowercase());
            return Err(input.unknown(&what, control.names));
        }
    };
    Ok(value << control.shift)
}

/// Such as `(1,2,0)`.
pub fn tuple(input: &mut Scanner, controls: &[Control]) -> Scanned<u32> {
    let mut token = 0;
    for (position, field) in controls.iter().enumerate() {
        input.expect(if position == 0 { "(" } else { "," })?;
        token |= control(input, field)?;
    }
    input.expect(")").map(|()| token)
}

fn literal_text<'a>(input: &mut Scanner<'a>) -> &'a str {
    input.take_while(|it| is_word(it) || matches!(it, '.' | '+' | '-' | '#'))
}

/// The bits of a literal for a source with this letter of the syntax.
pub fn literal(input: &mut Scanner, letter: u8) -> Scanned<u32> {
    let (start, before) = (input.start(), *input);
    let text = literal_text(input);
    if let Some(bits) = not_finite(text) {
        return Ok(bits);
    }
    let digits = text.strip_prefix('-').unwrap_or(text);
    let bits = match parse_unsigned(digits) {
        Some(number) if letter != b'f' || digits.starts_with("0x") => match digits == text {
            true => u32::try_from(number).ok(),
            false => (number <= 1 << 31).then(|| (number as u32).wrapping_neg()),
        },
        _ => {
            let float: f32 = text.parse().map_err(|_| before.expected("a number"))?;
            let is_too_long = letter != b'f' && digits.bytes().all(|it| it.is_ascii_digit());
            (!is_too_long && (!float.is_infinite() || digits == "inf")).then(|| float.to_bits())
        }
    };
    bits.ok_or_else(|| input.error_since(start, "The number does not fit in 32 bits"))
}

pub fn double(input: &mut Scanner) -> Scanned<u64> {
    input.start();
    let (before, text) = (*input, literal_text(input));
    let text = text.strip_suffix('l').unwrap_or(text);
    if let Some(bits) = not_finite(text) {
        return Ok(f64::from(f32::from_bits(bits)).to_bits());
    }
    let fits = |value: &f64| !value.is_infinite() || text.ends_with("inf");
    match text.starts_with("0x") {
        true => parse_unsigned(text),
        false => text.parse().ok().filter(fits).map(f64::to_bits),
    }
    .ok_or_else(|| before.expected("a 64-bit number"))
}

/// The text between quotes, with its escapes undone.
pub fn string(input: &mut Scanner) -> Scanned<String> {
    let (start, mut text) = (input.start(), String::new());
    input.expect("\"")?;
    loop {
        text += input.take_while(|it| !matches!(it, '"' | '\\' | '\n'));
        if input.eat_joined("\"") {
            // FXC does not escape a quote, so one that nothing sensible follows is text.
            if { *input }.is_at_line_end() || { *input }.eat(",") {
                return Ok(text);
            }
            text.push('"');
            continue;
        }
        if !input.eat_joined("\\") {
            return Err(input.error_since(start, "The string has no closing quote"));
        }
        let escapes = [("n", '\n'), ("r", '\r'), ("t", '\t'), ("\"", '"'), ("\\", '\\')];
        let escape = escapes.into_iter().find(|(letter, _)| input.eat_joined(letter));
        text.push(escape.map_or('\\', |(_, character)| character));
    }
}

fn not_finite(text: &str) -> Option<u32> {
    NOT_FINITE.into_iter().find(|(name, _)| *name == text).map(|(_, bits)| bits)
}

pub fn dword(input: &mut Scanner) -> Scanned<u32> {
    input.unsigned(u32::MAX).map(|number| number.value)
}
