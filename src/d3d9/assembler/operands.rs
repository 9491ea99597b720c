//! Registers with their modifiers, indices, masks and swizzles.

use super::Word;
use crate::d3d9::operand::{
    MASK, MODIFIER, NO_SWIZZLE, RELATIVE, Register, SOURCE_MODIFIERS, SWIZZLE,
};
use crate::d3d9::version::Version;
use crate::model::{Scanned, Scanner, Spanned};

/// An operand's token, and that of its index.
pub type Tokens = (Word, Option<Word>);

pub fn boolean(s: &mut Scanner) -> Scanned<Word> {
    let start = s.start();
    let value = ["false", "true"].into_iter().position(|word| s.eat_word(word));
    let value = value.ok_or_else(|| s.expected("`true` or `false`"))?;
    Ok(Spanned::new(value as u32, s.since(start)))
}

pub fn destination(s: &mut Scanner, version: Version, modifiers: u32) -> Scanned<Tokens> {
    let start = s.start();
    let (token, index) = indexed(s, version)?;
    let mask = match components(s)? {
        None => 0xF,
        Some(list) if list.value.is_sorted_by(|a, b| a < b) => {
            list.value.iter().map(|it| 1 << it).sum()
        }
        Some(list) => {
            return Err(s.error(list.span, "A write mask names each component once, in order"));
        }
    };
    Ok((Spanned::new(token | mask << MASK.shift | modifiers, s.since(start)), index))
}

pub fn source(s: &mut Scanner, version: Version) -> Scanned<Tokens> {
    let start = s.start();
    let before = match ["-", "!", "1"].into_iter().find(|sign| s.eat(sign)) {
        Some("1") => s.expect("-").map(|()| "1-")?,
        sign => sign.unwrap_or_default(),
    };
    let (token, index) = indexed(s, version)?;
    let after = if s.rest().starts_with('_') { s.word().value } else { "" };
    let is_it = |it: &(&str, &str)| it.0 == before && it.1.eq_ignore_ascii_case(after);
    let unknown =
        || s.error(s.since(start), format!("`{before}r{after:.60}` is no source modifier"));
    let modifier = SOURCE_MODIFIERS.iter().position(is_it).ok_or_else(unknown)? as u32;
    let token = token | swizzle(s)? | modifier << MODIFIER.shift;
    Ok((Spanned::new(token, s.since(start)), index))
}

fn components(s: &mut Scanner) -> Scanned<Option<Spanned<Vec<u32>>>> {
    if !s.eat(".") {
        return Ok(None);
    }
    let word = s.word();
    let component =
        |letter: char| "xyzwrgba".find(letter.to_ascii_lowercase()).map(|at| at as u32 % 4);
    let list: Option<Vec<_>> = word.value.chars().map(component).collect();
    let list = list.filter(|list| list.len() <= 4);
    let list = list.ok_or_else(|| s.mismatch(word, "up to four of `xyzw` or `rgba`"))?;
    Ok(Some(Spanned::new(list, word.span)))
}

/// In its place in a token. A short one repeats its last component.
fn swizzle(s: &mut Scanner) -> Scanned<u32> {
    let Some(list) = components(s)? else { return Ok(NO_SWIZZLE << SWIZZLE.shift) };
    let last = list.value.last().ok_or_else(|| s.expected("a component"))?;
    let at = |index: usize| list.value.get(index).unwrap_or(last) << (2 * index);
    Ok((0..4).map(at).sum::<u32>() << SWIZZLE.shift)
}

/// A register's name and number, as in `c4` or `aL`.
fn name<'a>(s: &mut Scanner<'a>) -> Scanned<(Spanned<&'a str>, &'a str, Option<u32>)> {
    let word = s.run(|c| c.is_ascii_alphanumeric());
    let (name, digits) = word.value.split_at(word.value.trim_end_matches(char::is_numeric).len());
    match word.value {
        "" => Err(s.expected("a register")),
        _ => Ok((word, name, (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX)))),
    }
}

fn lookup(
    s: &Scanner,
    word: Spanned<&str>,
    name: &str,
    number: Option<u32>,
    version: Version,
) -> Scanned<u32> {
    let register = Register::spelt(name, number, version).map(Register::token);
    register.ok_or_else(|| s.mismatch(word, &format!("a register of `{version}`")))
}

/// `c4`, `c4[a0.x]` or `c[a0.x + 4]`: its token without components or modifiers, and its index.
fn indexed(s: &mut Scanner, version: Version) -> Scanned<(u32, Option<Word>)> {
    let (word, file, mut number) = name(s)?;
    let mut index = None;
    if s.eat("[") {
        let mut sum = number.unwrap_or(0);
        loop {
            if s.rest().starts_with(|c: char| c.is_ascii_digit()) || index.is_some() {
                sum = sum.saturating_add(s.unsigned(u32::MAX)?.value);
            } else {
                let (word, file, number) = name(s)?;
                let token = lookup(s, word, file, number, version)? | swizzle(s)?;
                index = Some(Spanned::new(token, s.since(word.span.offset)));
            }
            if !s.eat("+") {
                break;
            }
        }
        s.expect("]")?;
        // A register that has a name of its own takes no number.
        number = (sum != 0 || Register::spelt(file, None, version).is_none()).then_some(sum);
    }
    let token = lookup(s, word, file, number, version)?;
    let Some(index) = index else { return Ok((token, None)) };
    let implied = Register { kind: Register::ADDRESS, number: 0 }.token();
    if version.major() < 2 && (index.value != implied || !version.is_vertex()) {
        return Err(
            s.error(index.span, "In shader model 1, the only index is a vertex shader's `a0.x`")
        );
    }
    Ok((token | 1 << RELATIVE.shift, (version.major() >= 2).then_some(index)))
}
