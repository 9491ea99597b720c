//! Follows every reference of the runtime data once.

use std::collections::{BTreeMap, HashSet};

use super::record::Entry;
use super::schema::{self, Blob, Element, Form};
use super::{NONE, REFERENCE, RuntimeData};
use crate::model::{Diagnostic, Kind, Reader, Span, Spanned, counted};
use crate::root_signature::RootSignature;

/// What the raw bytes hold, which only the fields that lead to them tell.
pub type Blobs = BTreeMap<Span, (&'static str, Blob)>;

pub fn references(r: &mut Reader, data: &RuntimeData) -> Blobs {
    let (file, mut blobs, mut seen) = (r.file(), Blobs::new(), HashSet::new());
    let records = data.tables.iter().flat_map(|table| data.rows(file, table.schema.code));
    for Entry { label, form, field, size } in records.flat_map(|record| record.entries) {
        match form {
            _ if field.value == NONE => {}
            Form::Text => element(r, data, label, Element::Text, field),
            Form::Row(table) => element(r, data, label, Element::Row(table), field),
            Form::Array(kind) => match data.array(file, field.value) {
                Some(array) if data.array_bounds.binary_search(&array.offset).is_ok() => {
                    if seen.insert((field.value, kind)) {
                        let elements = data.elements(file, field.value);
                        elements.for_each(|it| element(r, data, label, kind, it));
                    }
                }
                _ => astray(r, label, field, "no whole index array starts there"),
            },
            Form::Raw(blob) if size > 0 => match data.blob(field.value, size) {
                Some(span) => _ = blobs.insert(span, (label, blob)),
                None => {
                    let (size, all) = (counted(size, "byte"), data.raw.length);
                    astray(
                        r,
                        label,
                        field,
                        &format!("it needs {size}, and the raw bytes end at {all}"),
                    );
                }
            },
            _ => {}
        }
    }
    blobs
}

fn element(r: &mut Reader, data: &RuntimeData, label: &str, kind: Element, field: Spanned<u32>) {
    match kind {
        _ if field.value == NONE => {}
        Element::Text => data.strings.check(r, "a name", field),
        Element::Row(table) if data.row_span(table, field.value).is_none() => {
            let count = counted(data.table(table).map_or(0, |it| it.count()), "record");
            astray(r, label, field, &format!("`{}` has {count}", schema::label(table)));
        }
        Element::Row(_) | Element::Number => {}
    }
}

fn astray(r: &mut Reader, label: &str, field: Spanned<u32>, cause: &str) {
    let message = format!("`{label}` leads to `{}`, but {cause}", field.value);
    r.report(Diagnostic::error(REFERENCE, field.span, message));
}

/// Of blobs that overlap, the first is shown.
pub fn read_blobs(r: &mut Reader, blobs: &Blobs) {
    r.group("Blobs", |r| {
        for (&span, &(label, blob)) in blobs {
            if span.offset >= r.position() {
                r.region(label, span, |r| match blob {
                    Blob::RootSignature => RootSignature::read(r).map(drop),
                    Blob::Opaque => r.skip_rest(Kind::Opaque, "Payload").map(drop),
                });
            }
        }
    });
}
