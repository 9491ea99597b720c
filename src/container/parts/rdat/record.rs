//! One record of any table, read by its schema.

use super::schema::{Column, Form, KIND, NAME, Schema};
use super::{NONE, RuntimeData};
use crate::model::{Kind, Read, Reader, Span, Spanned, Value};

#[derive(Clone, Copy)]
pub struct Entry {
    pub label: &'static str,
    pub form: Form,
    pub field: Spanned<u32>,
    /// Of the raw bytes that it leads to.
    pub size: u32,
}

pub struct Record {
    pub entries: Vec<Entry>,
    pub span: Span,
}

impl Record {
    pub fn get(&self, label: &str) -> Option<Entry> {
        self.entries.iter().copied().find(|entry| entry.label == label)
    }

    /// All ones, which lead nowhere, for a field that the record lacks.
    pub fn value(&self, label: &str) -> u32 {
        self.get(label).map_or(NONE, |entry| entry.field.value)
    }

    pub fn read(r: &mut Reader, data: &RuntimeData, schema: &Schema) -> Read<Self> {
        let mut record = Self { entries: Vec::new(), span: r.bounds() };
        record.read_columns(r, data, schema.columns)?;
        match r.remaining().length {
            ..4 => r.skip_rest(Kind::Padding, "Padding")?,
            _ => r.skip_rest(Kind::Opaque, "Later fields")?,
        };
        let file = r.file();
        r.describe_group(|node| {
            node.label = data.name(file, record.value(NAME)).into();
            let kind = record.get(KIND).or(record.entries.first().copied());
            if let Some(Entry { form: Form::Scalar(_, show), field, .. }) = kind {
                node.value = show(field.value);
            }
        });
        Ok(record)
    }

    /// Whether the record has all of them.
    fn read_columns(
        &mut self,
        r: &mut Reader,
        data: &RuntimeData,
        columns: &[Column],
    ) -> Read<bool> {
        for &(label, form) in columns {
            match form {
                Form::Later if r.remaining().is_empty() => return Ok(false),
                Form::Later => {}
                Form::Include(columns) if !self.read_columns(r, data, columns)? => {
                    return Ok(false);
                }
                Form::Include(_) => {}
                Form::ByKind(choices) => {
                    let chosen = choices.iter().find(|(kind, _)| *kind == self.value(KIND));
                    match chosen {
                        Some((_, columns)) => _ = self.read_columns(r, data, columns)?,
                        None => _ = reference(r, label, |_| None)?,
                    }
                    // Every kind has the room of the largest.
                    let most = choices.iter().map(|(_, columns)| size(columns)).max().unwrap_or(0);
                    let spare = most - chosen.map_or(4, |(_, columns)| size(columns));
                    r.skip(Kind::Padding, "Unused", spare.min(r.remaining().length))?;
                }
                _ => self.entries.push(read_entry(r, data, label, form)?),
            }
        }
        Ok(true)
    }
}

fn size(columns: &[Column]) -> u32 {
    let size = |&(_, form): &Column| match form {
        Form::Scalar(size, _) | Form::Flags(size, _) | Form::Packed(size, _) => size,
        Form::Raw(_) => 8,
        _ => 4,
    };
    columns.iter().map(size).sum()
}

fn read_entry(r: &mut Reader, data: &RuntimeData, label: &'static str, form: Form) -> Read<Entry> {
    let (file, mut size) = (r.file(), 0);
    let field = match form {
        Form::Scalar(1, _) => r.field::<u8>(label)?.map(u32::from),
        Form::Scalar(2, _) => r.field::<u16>(label)?.map(u32::from),
        Form::Flags(1, names) => r.flags::<u8>(label, names)?.map(u32::from),
        Form::Flags(2, names) => r.flags::<u16>(label, names)?.map(u32::from),
        Form::Flags(_, names) => r.flags(label, names)?,
        Form::Packed(1, fields) => r.packed::<u8>(label, fields)?.map(u32::from),
        Form::Packed(_, fields) => r.packed(label, fields)?,
        Form::Text => data.strings.pointer(r, label)?,
        Form::Row(table) => reference(r, label, |index| data.row_span(table, index))?,
        Form::Array(_) => reference(r, label, |index| data.array(file, index))?,
        Form::Raw(_) => r.group(label, |r| {
            size = r.peek_at(r.position() + 4).unwrap_or(0);
            let offset = reference(r, "Offset", |offset| data.blob(offset, size))?;
            r.field::<u32>("Size")
                .map(|size| Spanned::new(offset.value, offset.span.join(size.span)))
        })?,
        Form::Scalar(..) | Form::ByKind(_) | Form::Include(_) | Form::Later => r.field(label)?,
    };
    if let Form::Scalar(_, show) = form {
        r.describe_last(|node| node.value = show(field.value));
    }
    Ok(Entry { label, form, field, size })
}

fn reference(
    r: &mut Reader,
    label: &'static str,
    target: impl FnOnce(u32) -> Option<Span>,
) -> Read<Spanned<u32>> {
    let field = r.field::<u32>(label)?;
    r.describe_last(|node| match field.value {
        NONE => node.value = Value::from("none"),
        index => node.link = target(index).filter(|span| !span.is_empty()),
    });
    Ok(field)
}
