//! Reads the table from text: declarations, or the comment header of FXC's listing.

use std::collections::HashMap;

use super::text::{GENERATED_BY, PARAMETERS, REGISTERS, is_name_character};
use super::types::{DEEPEST, Type};
use super::{Constant, RegisterSet, Table};
use crate::model::{Code, Order, Scanned, Scanner, Spanned, counted};

/// A comment cannot hold more.
pub const MOST_WORDS: u32 = 0x7FFF;

/// What follows `ctab`.
pub fn options(s: &mut Scanner, table: &mut Table) -> Scanned<()> {
    loop {
        match s.word() {
            Spanned { value: "", .. } => return Ok(()),
            Spanned { value: "target", .. } => table.target = s.quoted()?,
            Spanned { value: "creator", .. } => table.creator = s.quoted()?,
            Spanned { value: "flags", .. } => table.flags = s.unsigned(u32::MAX)?,
            other => return Err(s.mismatch(other, "`target`, `creator` or `flags`")),
        }
        s.eat(",");
    }
}

/// What follows `const`.
pub fn constant(s: &mut Scanner) -> Scanned<Constant> {
    let (name, shape) = variable(s, 0)?;
    s.expect(":")?;
    let (set, first) = register(s)?;
    let (mut count, mut reserved) = (u16::try_from(shape.registers(set)).ok(), 0);
    while s.eat(",") {
        match s.name("`size` or `reserved`")? {
            Spanned { value: "size", .. } => count = Some(short(s)?.value),
            Spanned { value: "reserved", .. } => reserved = short(s)?.value,
            other => return Err(s.mismatch(other, "`size` or `reserved`")),
        }
    }
    let count =
        count.ok_or_else(|| s.error(name.span, "The constant takes over 65,535 registers"))?;
    let (count, span) = (Spanned::new(count, name.span), name.span);
    let mut constant = Constant { name, set, first, count, reserved, shape, default: None, span };
    if s.eat("=") {
        constant.default = Some(default(s, &constant)?);
    }
    Ok(constant)
}

fn short(s: &mut Scanner) -> Scanned<Spanned<u16>> {
    Ok(s.unsigned(u16::MAX.into())?.map(|number| number as u16))
}

fn register(s: &mut Scanner) -> Scanned<(RegisterSet, Spanned<u16>)> {
    const WANTED: &str = "a `c`, `i`, `b` or `s` register";
    let word = s.name(WANTED)?;
    let found = (0..).zip(RegisterSet::LETTERS).find_map(|(set, letter)| {
        let number = word.value.strip_prefix(letter)?.parse().ok()?;
        Some((RegisterSet(set), Spanned::new(number, word.span)))
    });
    found.ok_or_else(|| s.mismatch(word, WANTED))
}

fn name(s: &mut Scanner) -> Scanned<Spanned<String>> {
    if s.rest().starts_with('"') {
        return s.quoted();
    }
    let name = s.run(is_name_character).map(str::to_owned);
    if name.value.is_empty() { Err(s.expected("a name")) } else { Ok(name) }
}

/// Lets what `read` reads take several lines.
fn across_lines<T>(s: &mut Scanner, read: impl FnOnce(&mut Scanner) -> Scanned<T>) -> Scanned<T> {
    let outer = std::mem::replace(&mut s.crosses_lines, true);
    let result = read(s);
    s.crosses_lines = outer;
    result
}

fn variable(s: &mut Scanner, depth: u32) -> Scanned<(Spanned<String>, Type)> {
    let is_distinct = s.eat_word("distinct");
    let is_row_major = !s.eat_word("column_major") && s.eat_word("row_major");
    let word = s.name("a type")?;
    let mut shape = match word.value {
        "struct" if depth == DEEPEST => {
            return Err(s.error(word.span, format!("Structures nest over {DEEPEST} deep")));
        }
        "struct" => Type::structure(across_lines(s, |s| members(s, depth + 1))?),
        name => Type::named(name, is_row_major)
            .ok_or_else(|| s.mismatch(word, "a type, such as `float4` or `sampler2D`"))?,
    };
    shape.is_distinct = is_distinct;
    let name = name(s)?;
    if s.eat("[") {
        let length = short(s)?;
        if length.value == 0 {
            return Err(s.error(length.span, "An array has at least one element"));
        }
        shape.elements = length.value;
        s.expect("]")?;
    }
    Ok((name, shape))
}

fn members(s: &mut Scanner, depth: u32) -> Scanned<Vec<(String, Type)>> {
    s.expect("{")?;
    let mut members = Vec::new();
    while members.is_empty() || !s.eat("}") {
        let (name, shape) = variable(s, depth)?;
        s.expect(";")?;
        members.push((name.value, shape));
    }
    Ok(members)
}

fn default(s: &mut Scanner, constant: &Constant) -> Scanned<Vec<u32>> {
    let (start, set) = (s.start(), constant.set);
    if set == RegisterSet::SAMPLER || constant.shape.registers(set) > MOST_WORDS / set.width() {
        return Err(s.error(constant.span, "The table cannot hold a default for this constant"));
    }
    let scalar = |s: &mut Scanner| match set {
        _ if s.eat_word("false") => Ok(0),
        RegisterSet::FLOAT if s.eat_word("true") => Ok(1_f32.to_bits()),
        RegisterSet::BOOLEAN if s.eat_word("true") => Ok(u32::MAX),
        RegisterSet::FLOAT => s.float().map(|it| it.value),
        _ => s.integer().map(|it| it.value),
    };
    let list = |s: &mut Scanner| {
        let mut values = vec![scalar(s)?];
        while s.eat(",") {
            values.push(scalar(s)?);
        }
        s.expect("}").map(|()| values)
    };
    let values = if s.eat("{") { across_lines(s, list)? } else { vec![scalar(s)?] };
    let wanted = constant.shape.places(set).len();
    if values.len() != wanted {
        let (name, wanted) = (&constant.name.value, counted(wanted, "value"));
        return Err(
            s.error(s.since(start), format!("`{name}` takes {wanted}, not {}", values.len()))
        );
    }
    Ok(values)
}

/// The constants in `header`, the comments before the version, if FXC wrote those.
pub fn fxc_header(header: &str, code: Code, table: &mut Table) -> Scanned<bool> {
    let Some(at) = header.find(GENERATED_BY) else { return Ok(false) };
    let creator = header[at + GENERATED_BY.len()..].lines().next().unwrap_or_default();
    table.creator.value = creator.trim_end().to_owned();
    let Some((start, middle)) = header.find(PARAMETERS).zip(header.find(REGISTERS)) else {
        return Ok(creator.starts_with("Microsoft (R) HLSL"));
    };
    // The same text at the same offsets, with nothing but what lies between `from` and `to`.
    let uncommented = |from: usize, to: usize| {
        " ".repeat(from) + &header.get(from..to).unwrap_or_default().replace("//", "  ")
    };
    let parameters = uncommented(start + PARAMETERS.len(), middle);
    let mut s = Scanner::new(&parameters, code);
    s.crosses_lines = true;
    let mut declared = HashMap::new();
    while !s.rest().is_empty() {
        let (order, here) = (declared.len(), s);
        declared.insert(variable(&mut s, 0)?.0.value, (order, here, 0));
        s.expect(";")?;
    }
    let rows = header[middle..].find("----- ----").map_or(header.len(), |at| middle + at);
    let rows = uncommented(rows, header.len());
    let (mut s, mut constants) = (Scanner::new(&rows, code), Vec::new());
    while s.next_line() && !s.is_at_line_end() {
        let name = name(&mut s)?;
        let unknown =
            || s.error(name.span, format!("`{}` is not among the parameters", name.value));
        let (order, mut declaration, rows) = *declared.get(&name.value).ok_or_else(unknown)?;
        declared.insert(name.value.clone(), (order, declaration, rows + 1));
        if rows == RegisterSet::LETTERS.len() {
            return Err(s.error(
                name.span,
                format!("`{}` has more rows than there are register sets", name.value),
            ));
        }
        let ((set, first), count) = (register(&mut s)?, short(&mut s)?);
        let (shape, span) = (variable(&mut declaration, 0)?.1, name.span);
        constants.push((
            order,
            Constant { name, set, first, count, shape, span, ..Constant::default() },
        ));
    }
    constants.order_by(|(order, _)| *order);
    table.constants = constants.into_iter().map(|(_, constant)| constant).collect();
    Ok(true)
}
