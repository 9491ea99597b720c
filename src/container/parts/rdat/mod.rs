//! RDAT: what the runtime knows of a library without reading its code. It is a list of sections:
//! three buffers, and tables whose records point into those and at each other.

mod check;
mod exports;
mod record;
pub mod schema;

use std::sync::Arc;

use bytes::Bytes;

use self::record::Record;
use self::schema::{FUNCTIONS, INDICES, RAW_BYTES, STRINGS, Schema};
use super::{Contents, Context};
use crate::model::{
    Children, Claims, Diagnostic, Field, Kind, Node, Read, Reader, Span, Spanned, StringTable,
    Tree, Value, byte_size, codes, counted,
};

codes! {
    VERSION = "rdat/version": "The runtime data is of a version from before the format was released.";
    SECTION = "rdat/section-misplaced": "A section of the runtime data leaves its part, overlaps another, or is repeated.";
    REFERENCE = "rdat/reference": "A field of the runtime data leads to no record, array or bytes.";
}

const FIRST_VERSION: u32 = 0x10;
/// A reference that leads nowhere.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Table {
    schema: &'static Schema,
    /// The records that are there.
    span: Span,
    stride: u32,
}

impl Table {
    fn count(self) -> u32 {
        self.span.length.checked_div(self.stride).unwrap_or(0)
    }
}

/// Where the sections lie. Records are read when they are asked for.
#[derive(Default)]
pub struct RuntimeData {
    strings: StringTable,
    indices: Span,
    /// Where each array starts in the file, and where the last one ends.
    array_bounds: Vec<u32>,
    raw: Span,
    tables: Vec<Table>,
}

pub fn read(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let data = RuntimeData::read(r)?;
    let count = data.table(FUNCTIONS).map_or(0, Table::count);
    r.describe_group(|part| part.value = counted(count, "function").into());
    contents.runtime_data.get_or_insert(data);
    Ok(())
}

impl RuntimeData {
    pub fn read(r: &mut Reader) -> Read<Arc<Self>> {
        let (file, origin) = (r.file(), r.position());
        let version = r.field::<u32>("Version")?;
        if version.value < FIRST_VERSION {
            let message = format!("The version is `{}`, but the first is `16`", version.value);
            return Err(r.stop(Diagnostic::error(VERSION, version.span, message)));
        }
        let count = r.field::<u32>("Section count")?.value;
        let offsets =
            r.records("Section offsets", count, 4, move |r, _| r.offset("Section", origin));
        let mut sections = place_sections(r, origin, &offsets);
        let is_preview = renumber_preview(r, &mut sections);
        let data = Arc::new(Self::locate(r, &sections, is_preview));
        let blobs = check::references(r, &data);
        for (code, span) in sections {
            r.region(schema::label(code), span, |r| {
                r.field::<u32>("Type")?;
                let size = r.field::<u32>("Size")?.value;
                r.describe_group(|section| section.value = byte_size(size).into());
                match (code, data.table(code)) {
                    (STRINGS, _) => r.strings("Strings", r.remaining()),
                    (INDICES, _) => r.attach(|| data.clone().arrays_node(file.clone())),
                    (RAW_BYTES, _) => check::read_blobs(r, &blobs),
                    (_, Some(table)) => data.clone().read_table(r, table)?,
                    (_, None) => _ = r.skip_rest(Kind::Opaque, "Payload")?,
                }
                Ok(())
            });
            r.describe_last(Node::flatten);
        }
        Ok(data)
    }

    fn locate(r: &Reader, sections: &[(u32, Span)], is_preview: bool) -> Self {
        let mut data = Self::default();
        for &(code, span) in sections {
            let body = Span::between(span.offset + 8, span.end());
            let preview = (is_preview && code == FUNCTIONS).then_some(&schema::PREVIEW_FUNCTIONS);
            match (code, preview.or(schema::of(code))) {
                (STRINGS, _) => data.strings = StringTable::new(r, body),
                (INDICES, _) => data.indices = Span::new(body.offset, body.length / 4 * 4),
                (RAW_BYTES, _) => data.raw = body,
                (_, Some(schema)) => {
                    let word = |at: u32| r.peek_at::<u32>(body.offset + at).unwrap_or(0);
                    let (count, stride) = (word(0), word(4));
                    let span = Span::new(body.offset + 8, count.saturating_mul(stride));
                    data.tables.push(Table { schema, span: span.within(body), stride });
                }
                (_, None) => {}
            }
        }
        let mut next = data.indices.offset;
        data.array_bounds.push(next);
        while let Some(array) = data.array(r.file(), (next - data.indices.offset) / 4) {
            next = array.end();
            data.array_bounds.push(next);
        }
        data
    }

    fn read_table(self: Arc<Self>, r: &mut Reader, table: Table) -> Read<()> {
        let (count, stride) =
            (r.field::<u32>("Count")?.value, r.field::<u32>("Record size")?.value);
        r.describe_group(|section| section.value = Value::Unsigned(count.into()));
        r.records("Records", count, stride, move |r, _| {
            Record::read(r, &self, table.schema).map(drop)
        });
        Ok(())
    }

    fn arrays_node(self: Arc<Self>, file: Bytes) -> Node {
        let span =
            Span::between(self.indices.offset, self.array_bounds[self.array_bounds.len() - 1]);
        let arrays = Children::indexed(self.array_bounds.len() - 1, move |index| {
            let span = Span::between(self.array_bounds[index], self.array_bounds[index + 1]);
            let mut r = Reader::new(&file, span, Tree::Build);
            let count = r.field::<u32>("Count").map_or(0, |count| count.value);
            r.records("Elements", count, 4, |r, _| r.field::<u32>("Element").map(drop));
            let mut node = r.finish().0;
            node.label = format!("Array at {}", (span.offset - self.indices.offset) / 4).into();
            node.value = counted(count, "element").into();
            node.flatten();
            node
        });
        Node::group("Arrays", span, arrays)
    }

    fn table(&self, code: u32) -> Option<Table> {
        self.tables.iter().copied().find(|table| table.schema.code == code)
    }

    fn row_span(&self, code: u32, index: u32) -> Option<Span> {
        let table = self.table(code).filter(|table| index < table.count())?;
        Some(Span::new(table.span.offset + index * table.stride, table.stride))
    }

    pub fn row(&self, file: &Bytes, code: u32, index: u32) -> Option<Record> {
        let mut r = Reader::new(file, self.row_span(code, index)?, Tree::Skip);
        Record::read(&mut r, self, self.table(code)?.schema).ok()
    }

    fn rows(&self, file: &Bytes, code: u32) -> impl Iterator<Item = Record> {
        (0..).map_while(move |index| self.row(file, code, index))
    }

    /// The count and the elements of the array that starts at dword `index`, if it is whole.
    fn array(&self, file: &[u8], index: u32) -> Option<Span> {
        let start = self.indices.offset.checked_add(index.checked_mul(4)?)?;
        let count = u32::decode(file.get(start as usize..)?)?;
        Some(Span::new(start, count.saturating_add(1).saturating_mul(4)))
            .filter(|&span| self.indices.covers(span))
    }

    pub fn elements<'a>(
        &self,
        file: &'a [u8],
        index: u32,
    ) -> impl Iterator<Item = Spanned<u32>> + use<'a> {
        let span = self.array(file, index).unwrap_or_default();
        (span.offset..span.end()).step_by(4).skip(1).filter_map(|at| {
            Some(Spanned::new(u32::decode(&file[at as usize..])?, Span::new(at, 4)))
        })
    }

    fn blob(&self, offset: u32, size: u32) -> Option<Span> {
        Some(Span::new(self.raw.offset.saturating_add(offset), size))
            .filter(|&span| self.raw.covers(span))
    }

    /// Empty if there is none.
    pub fn name(&self, file: &[u8], offset: u32) -> String {
        self.strings.get(file, offset).map(|text| text.value.into_owned()).unwrap_or_default()
    }

    /// A string of any length, without its closing zero.
    pub fn whole_text<'a>(&self, file: &'a [u8], offset: u32) -> &'a [u8] {
        let start = self.strings.get(file, offset).map_or(file.len(), |it| it.span.range().start);
        let rest = &file[start..];
        &rest[..memchr::memchr(0, rest).unwrap_or(0)]
    }
}

/// The preview of work graphs gave their tables the types 16 to 20, which have since been reused.
/// Its record of a node is far too short for the mesh shader that now has that type.
fn renumber_preview(r: &Reader, sections: &mut [(u32, Span)]) -> bool {
    let stride = |span: Span| r.peek_at::<u32>(span.offset + 12);
    let is_preview = sections.iter().any(|&(code, span)| (code, stride(span)) == (20, Some(20)));
    for (code, _) in sections.iter_mut().filter(|_| is_preview) {
        match code {
            7..=15 => *code = 0,
            16..=20 => *code -= 9,
            _ => {}
        }
    }
    is_preview
}

/// Each section's type and bytes, its header included.
fn place_sections(r: &mut Reader, origin: u32, offsets: &[Spanned<u32>]) -> Vec<(u32, Span)> {
    const MOST_SECTIONS: usize = 256;
    let (mut sections, mut claims) = (Vec::<(u32, Span)>::new(), Claims::default());
    claims.claim(Span::between(origin, r.position()));
    for offset in offsets {
        let start = origin.saturating_add(offset.value);
        let code = r.peek_at::<u32>(start).unwrap_or(0);
        let size = r.peek_at::<u32>(start.saturating_add(4)).unwrap_or(0);
        let span = Span::new(start, size.saturating_add(8));
        let cause = match () {
            _ if sections.len() == MOST_SECTIONS => "is one more than the 256 that are read",
            _ if !r.bounds().covers(span) => "does not end within the part",
            _ if sections.iter().any(|it| it.0 == code) => "has the type of an earlier one",
            _ if !claims.claim(span) => "overlaps another, or the header",
            _ => {
                sections.push((code, span));
                continue;
            }
        };
        let message = format!("The section at offset `{}` {cause}", offset.value);
        r.report(Diagnostic::error(SECTION, offset.span, message));
        if r.problem_count() as usize >= MOST_SECTIONS || sections.len() == MOST_SECTIONS {
            break;
        }
    }
    sections
}
