//! A part whose tables point at each other, with strings in between.
//!
//! Each table claims its bytes. So one that is shared is read once, no byte has two owners, and
//! reading takes time in proportion to the part however its offsets lead.

use std::borrow::Cow;
use std::ops::Range;

use crate::model::{Claims, Diagnostic, Read, Reader, Span, Spanned, StringTable, codes, counted};

codes! {
    MISPLACED = "reflection/misplaced": "A table of RDEF, IFCE or a library leaves its part, or overlaps another.";
}

/// Reads the fields that point into the part.
#[derive(Clone, Copy, Default)]
pub struct Pointers {
    part: Span,
    strings: StringTable,
}

#[derive(Clone, Copy, Default)]
pub struct Name {
    strings: StringTable,
    pointer: Spanned<u32>,
}

impl Name {
    /// Empty if there is none.
    pub fn get(self, file: &[u8]) -> Spanned<Cow<'_, str>> {
        let found = (self.pointer.value != 0).then(|| self.strings.get(file, self.pointer.value));
        found.flatten().unwrap_or_else(|| self.pointer.map(|_| Cow::default()))
    }

    pub fn text(self, file: &[u8]) -> Cow<'_, str> {
        self.get(file).value
    }

    pub fn label_group(self, r: &mut Reader) {
        let file = r.file();
        r.describe_group(|node| node.label = self.text(file).into_owned().into());
    }
}

impl Pointers {
    pub fn name(self, r: &mut Reader, label: &'static str) -> Read<Name> {
        let pointer = match r.peek_at::<u32>(r.position()) {
            Some(0) => r.field(label)?,
            _ => self.strings.pointer(r, label)?,
        };
        if pointer.value != 0 {
            self.strings.check(r, "a name", pointer);
        }
        Ok(Name { strings: self.strings, pointer })
    }

    pub fn offset(self, r: &mut Reader, label: &'static str) -> Read<Spanned<u32>> {
        let offset = r.field::<u32>(label)?;
        let target = Span::new(self.part.offset.saturating_add(offset.value), 4);
        let is_there = offset.value != 0 && self.part.covers(target);
        r.describe_last(|node| node.link = is_there.then_some(target));
        Ok(offset)
    }
}

/// A number of which all ones mean that there is none.
pub fn optional(r: &mut Reader, label: &'static str) -> Read<Spanned<Option<u32>>> {
    let field = r.field::<u32>(label)?.map(|number| (number != u32::MAX).then_some(number));
    if field.value.is_none() {
        r.describe_last(|node| node.value = "none".into());
    }
    Ok(field)
}

#[derive(Clone, Copy)]
pub struct Table {
    label: &'static str,
    pub offset: Spanned<u32>,
    pub count: u32,
    stride: u32,
}

impl Table {
    pub fn new(
        label: &'static str,
        offset: Spanned<u32>,
        count: impl Into<u32>,
        stride: u32,
    ) -> Self {
        Self { label, offset, count: count.into(), stride }
    }
}

struct Claim {
    label: &'static str,
    /// Where its records were put.
    records: Range<usize>,
}

pub struct Heap {
    pub pointers: Pointers,
    claims: Claims<Claim>,
}

impl Heap {
    /// Reads the reader's region with `read`, and gives what no table claims to the strings.
    pub fn read<T>(
        r: &mut Reader,
        read: impl FnOnce(&mut Reader, &mut Self) -> Read<T>,
    ) -> Read<T> {
        let part = r.bounds();
        let pointers = Pointers { part, strings: StringTable::new(r, part) };
        let mut heap = Self { pointers, claims: Claims::default() };
        let result = read(r, &mut heap)?;
        let mut covered = part.offset;
        for claimed in heap.claims.spans().chain([Span::new(part.end(), 0)]) {
            r.strings("Strings", Span::between(covered, claimed.offset));
            covered = claimed.end();
        }
        Ok(result)
    }

    /// Claims what has been read so far.
    pub fn end_header(&mut self, r: &Reader) {
        let header = Span::between(self.pointers.part.offset, r.position());
        self.claims.insert(header, Claim { label: "Header", records: 0..0 });
    }

    /// Adds the table's records to `into`, unless they are there, and tells where they are.
    pub fn table<T>(
        &mut self,
        r: &mut Reader,
        table: Table,
        into: &mut Vec<T>,
        read: impl Fn(&mut Reader, u32) -> Read<T> + Send + Sync + 'static,
    ) -> Range<usize> {
        self.claim(r, table, into, |r, span, into| {
            r.seek(span.offset);
            let mut records = r.records(table.label, table.count, table.stride, read);
            if into.is_empty() { *into = records } else { into.append(&mut records) }
        })
    }

    /// Like [`Self::table`], for a record that stands alone.
    pub fn record<T>(
        &mut self,
        r: &mut Reader,
        table: Table,
        into: &mut Vec<T>,
        read: impl FnOnce(&mut Reader) -> Read<T>,
    ) -> Option<usize> {
        self.claim(r, table, into, |r, span, into| into.extend(r.region(table.label, span, read)))
            .next()
    }

    fn claim<T>(
        &mut self,
        r: &mut Reader,
        table: Table,
        into: &mut Vec<T>,
        read: impl FnOnce(&mut Reader, Span, &mut Vec<T>),
    ) -> Range<usize> {
        let (Table { label, offset, count, stride }, part) = (table, self.pointers.part);
        let span =
            Span::new(part.offset.saturating_add(offset.value), count.saturating_mul(stride));
        if span.is_empty() {
            return 0..0;
        }
        let cause = match self.claims.rival(span) {
            _ if !part.covers(span) => {
                format!("the part ends after {}", counted(part.length, "byte"))
            }
            Some((claimed, claim)) if (*claimed, claim.label) == (span, label) => {
                return claim.records.clone();
            }
            Some((_, claim)) => format!("`{}` lies there", claim.label),
            None => {
                let first = into.len();
                read(r, span, into);
                let records = first..into.len();
                self.claims.insert(span, Claim { label, records });
                return first..into.len();
            }
        };
        let size = counted(u64::from(count) * u64::from(stride), "byte");
        let message = format!("`{label}` needs {size} at offset `{}`, but {cause}", offset.value);
        r.report(Diagnostic::error(MISPLACED, offset.span, message));
        0..0
    }
}
