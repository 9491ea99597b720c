//! Reads the table. Its strings and types may be shared, and in a damaged file, cyclic.

use std::collections::HashMap;

use super::types::{Class, DEEPEST, Type};
use super::{CONSTANT_SIZE, Constant, HEADER_SIZE, RegisterSet, Table};
use crate::d3d9::version::Version;
use crate::model::{
    Claims, Diagnostic, Hex, Kind, Node, Order, Read, Reader, Span, Spanned, Stopped, StringTable,
    Value, codes,
};

codes! {
    TOO_COMPLEX = "d3d9/type-too-complex": "A constant's type holds itself, or is too large when written out.";
    UNKNOWN_VALUE = "d3d9/unknown-constant-kind": "A constant has an unknown register set, class or type.";
}

/// Of all constants together, when what they share is written out.
const MOST_TYPES: u32 = 1 << 15;
const MOST_DEFAULT_WORDS: u32 = 1 << 18;

#[rustfmt::skip]
const COMPILER_FLAGS: &[&str] = &[
    "Debug", "Skip validation", "Skip optimization", "Row-major matrices", "Column-major matrices",
    "Partial precision", "Software vertex shader", "Software pixel shader", "No preshader",
    "Avoid flow control", "Prefer flow control", "Strictness", "Backwards compatibility",
    "IEEE strictness", "Optimization level, low bit", "Optimization level, high bit",
];

struct TableReader {
    strings: StringTable,
    claims: Claims,
    types_left: u32,
    default_words_left: u32,
}

/// Reads a comment's body, which is the reader's region.
pub fn read(r: &mut Reader) -> Read<Table> {
    let (span, tag) = (r.remaining(), r.take("Tag", 4)?);
    r.attach(|| Node::field("Tag", tag, "CTAB".into()));
    r.confined(r.remaining(), |r| {
        let mut reader = TableReader {
            strings: StringTable::new(r, r.bounds()),
            claims: Claims::default(),
            types_left: MOST_TYPES,
            default_words_left: MOST_DEFAULT_WORDS,
        };
        Ok(Table { span, ..reader.table(r)? })
    })
}

impl TableReader {
    fn table(&mut self, r: &mut Reader) -> Read<Table> {
        let (strings, origin) = (self.strings, r.position());
        self.claims.claim(Span::new(origin, HEADER_SIZE));
        let (creator, version, count, first, flags, target) = r.group("Header", |r| {
            r.field::<u32>("Size")?;
            Ok((
                strings.pointer(r, "Creator")?,
                r.field::<Version>("Version")?.value.0,
                r.field::<u32>("Constants")?.value,
                r.offset("Offset of the constants", origin)?,
                r.flags::<u32>("Compiler flags", COMPILER_FLAGS)?,
                strings.pointer(r, "Target")?,
            ))
        })?;
        let record = move |r: &mut Reader, _| {
            let name = strings.pointer(r, "Name")?;
            let mut constant = Constant { span: r.bounds(), ..Constant::default() };
            constant.set = r.field("Register set")?.value;
            constant.first = r.field("First register")?;
            constant.count = r.field("Registers")?;
            constant.reserved = r.field("Reserved")?.value;
            let file = r.file();
            r.describe_group(|node| {
                (node.label, node.value) = ("Constant".into(), constant.register().into());
                node.note =
                    strings.get(file, name.value).unwrap_or_default().value.into_owned().into();
            });
            Ok((constant, name, r.offset("Type", origin)?, r.offset("Default", origin)?))
        };
        let length = u64::from(count) * u64::from(CONSTANT_SIZE);
        let read = |r: &mut Reader| Ok(r.records("Constants", count, CONSTANT_SIZE, record));
        let records =
            self.claims.follow(r, "the constants", first, length, read).unwrap_or_default();
        let mut constants = Vec::new();
        for (mut constant, name, shape, default) in records {
            constant.name = self.string(r, "a constant's name", name);
            if constant.set.name().is_none() {
                let message = format!("`{}` is no known register set", constant.set);
                r.report(Diagnostic::warning(UNKNOWN_VALUE, constant.span, message));
            }
            // A constant without its type still has a name and registers.
            if let Ok(shape) = self.shape(r, shape, &constant.name.value, 0) {
                constant.shape = shape;
                constant.default = self.default(r, &constant, default).ok();
            }
            constants.push(constant);
        }
        mark_distinct(&mut constants, r.file());
        let target = self.string(r, "the target", target);
        let creator = self.string(r, "the creator", creator);
        let mut order = Vec::from_iter(0..constants.len());
        order.order_by(|&index| constants[index].start());
        Ok(Table { creator, target, version, flags, constants, order, span: Span::default() })
    }

    fn string(&mut self, r: &mut Reader, what: &str, pointer: Spanned<u32>) -> Spanned<String> {
        if pointer.value == 0 {
            return Spanned::default();
        }
        self.strings.check(r, what, pointer);
        let string =
            self.strings.get(r.file(), pointer.value).unwrap_or_default().map(String::from);
        if self.claims.claim(string.span) {
            let text = || Value::Text(string.value.clone());
            r.attach(|| Node::new(Kind::Text, "String", string.span, text()));
        }
        string
    }

    fn shape(&mut self, r: &mut Reader, at: Spanned<u32>, name: &str, depth: u32) -> Read<Type> {
        if depth > DEEPEST || self.types_left == 0 {
            let message = match self.types_left {
                0 => format!("The constants have more than {MOST_TYPES} members in all"),
                _ => format!("The type of `{name}` holds itself, or nests over {DEEPEST} deep"),
            };
            return Err(r.stop(Diagnostic::error(TOO_COMPLEX, at.span, message)));
        }
        self.types_left -= 1;
        let (strings, origin) = (self.strings, r.bounds().offset);
        let read = |r: &mut Reader| {
            let mut shape = Type { span: r.bounds(), ..Type::default() };
            (shape.class, shape.base) = (r.field("Class")?.value, r.field("Type")?.value);
            (shape.rows, shape.columns) = (r.field("Rows")?.value, r.field("Columns")?.value);
            shape.elements = r.field("Elements")?.value;
            r.describe_group(|node| {
                node.value = (shape.qualified_name() + &shape.array_suffix()).into()
            });
            let count = u32::from(r.field::<u16>("Members")?.value);
            Ok((shape, count, r.offset("Offset of the members", origin)?))
        };
        let (mut shape, count, first) =
            self.claims.follow(r, "a type", at, 16, |r| r.group("Type", read))?;
        if shape.class.name().is_none() || shape.base.name().is_none() {
            let message = format!("The type of `{name}` is of an unknown kind");
            r.report(Diagnostic::warning(UNKNOWN_VALUE, shape.span, message));
        }
        if count == 0 || !shape.is_struct() {
            return Ok(shape);
        }
        let member =
            move |r: &mut Reader, _| Ok((strings.pointer(r, "Name")?, r.offset("Type", origin)?));
        let read = |r: &mut Reader| Ok(r.records("Members", count, 8, member));
        let members = self.claims.follow(r, "the members", first, (count * 8).into(), read)?;
        // Reading a long list again and again must cost something, even if its first member fails.
        self.types_left = self.types_left.saturating_sub(members.len() as u32 / 8);
        for (name, at) in members {
            let name = self.string(r, "a member's name", name).value;
            let member = self.shape(r, at, &name, depth + 1)?;
            shape.members.push((name, member));
        }
        Ok(shape)
    }

    fn default(&mut self, r: &mut Reader, constant: &Constant, at: Spanned<u32>) -> Read<Vec<u32>> {
        let Constant { set, shape, .. } = constant;
        if at.value == 0 || set.0 >= RegisterSet::SAMPLER.0 {
            return Err(Stopped);
        }
        let (set, count) = (*set, shape.registers(*set).saturating_mul(set.width()));
        let Some(left) = self.default_words_left.checked_sub(count) else {
            let message = format!("The default of `{}` is too large to read", constant.name.value);
            return Err(r.stop(Diagnostic::error(TOO_COMPLEX, at.span, message)));
        };
        self.default_words_left = left;
        let word = move |r: &mut Reader, _| match set {
            RegisterSet::FLOAT => Ok(r.field::<f32>("Value")?.value.to_bits()),
            RegisterSet::INTEGER => Ok(r.field::<i32>("Value")?.value as u32),
            _ => Ok(r.field::<Hex<u32>>("Value")?.value.0),
        };
        let words = self.claims.follow(r, "a default", at, u64::from(count) * 4, |r| {
            let words = r.records("Default", count, 4, word);
            r.describe_last(|node| node.note = constant.name.value.clone().into());
            Ok(words)
        })?;
        shape
            .places(set)
            .into_iter()
            .map(|at| words.get(at as usize).copied().ok_or(Stopped))
            .collect()
    }
}

/// Of equal type records, the most used is the common one, and the others are distinct.
fn mark_distinct(constants: &mut [Constant], file: &[u8]) {
    let mut each = |mut visit: &mut dyn FnMut(&mut Type)| {
        constants.iter_mut().for_each(|constant| constant.shape.visit(&mut visit))
    };
    let (mut uses, mut common) = (HashMap::new(), HashMap::new());
    each(&mut |shape| {
        let count = *uses.entry(shape.span).and_modify(|count| *count += 1).or_insert(1_u32);
        let most = common.entry(&file[shape.span.range()]).or_insert((count, shape.span));
        if count > most.0 {
            *most = (count, shape.span);
        }
    });
    each(&mut |shape| {
        let is_common = common[&file[shape.span.range()]].1 == shape.span;
        shape.is_distinct = !is_common && shape.class != Class::OBJECT;
    });
}
