//! PDBI: what SRCI holds, as the tables of RDAT, and usually compressed as a whole.

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use super::packed::Packed;
use super::{MOST_ARGUMENTS, MOST_FILES, command_line};
use crate::container::parts::rdat::{RuntimeData, schema};
use crate::model::{Diagnostics, Read, Reader, SourceFile, Spanned};

pub struct Pdbi {
    packed: Packed,
    unpacked: OnceLock<(Option<Tables>, Diagnostics)>,
}

struct Tables {
    bytes: Bytes,
    data: Arc<RuntimeData>,
}

impl Tables {
    /// The elements of one of the compilation's arrays.
    fn list(&self, label: &str) -> impl Iterator<Item = u32> {
        let compilation = self.data.row(&self.bytes, schema::COMPILATIONS, 0);
        let array = compilation.map_or(u32::MAX, |record| record.value(label));
        self.data.elements(&self.bytes, array).map(|element| element.value)
    }

    /// The offsets of each file's name and text.
    fn sources(&self) -> impl Iterator<Item = [u32; 2]> {
        let rows = self.list(schema::FILES).take(MOST_FILES);
        let rows = rows.filter_map(|index| self.data.row(&self.bytes, schema::SOURCES, index));
        rows.map(|record| [schema::NAME, schema::CONTENT].map(|label| record.value(label)))
    }
}

impl Pdbi {
    pub fn read(r: &mut Reader) -> Read<Self> {
        r.field::<u16>("Version")?;
        let (compression, size) = (r.field("Compression")?, r.field("Data size")?.value);
        let unpacked_size = r.field("Unpacked size")?;
        let packed = Packed::take(r, compression, size, unpacked_size);
        Ok(Self { packed, unpacked: OnceLock::new() })
    }

    fn unpacked(&self, file: &Bytes) -> &(Option<Tables>, Diagnostics) {
        self.unpacked.get_or_init(|| {
            self.packed.read(file, |r| {
                Some(Tables { bytes: r.file().clone(), data: RuntimeData::read(r).ok()? })
            })
        })
    }

    pub fn problems(&self, file: &Bytes) -> Diagnostics {
        self.unpacked(file).1.clone()
    }

    pub fn main_file(&self, file: &Bytes) -> Option<Spanned<String>> {
        let tables = self.unpacked(file).0.as_ref()?;
        let [name, _] = tables.sources().next()?;
        Some(Spanned::new(tables.data.name(&tables.bytes, name), self.packed.span))
    }

    pub fn arguments(&self, file: &Bytes) -> Option<Spanned<String>> {
        let tables = self.unpacked(file).0.as_ref()?;
        let words = tables.list(schema::ARGUMENTS).take(2 * MOST_ARGUMENTS);
        let words: Vec<_> = words.map(|word| tables.data.name(&tables.bytes, word)).collect();
        let pairs = words.as_chunks().0;
        (!pairs.is_empty()).then(|| Spanned::new(command_line(pairs), self.packed.span))
    }

    pub fn files(&self, file: &Bytes) -> Vec<SourceFile> {
        let Some(tables @ Tables { bytes, data }) = &self.unpacked(file).0 else {
            return Vec::new();
        };
        // Files with equal text share one string, so a small part could ask for any amount.
        let mut room = bytes.len().saturating_mul(2);
        let source = |[name, text]: [u32; 2]| {
            let text = if room > 0 { data.whole_text(bytes, text) } else { &[] };
            room = room.saturating_sub(text.len());
            SourceFile::new(&data.name(bytes, name), text, self.packed.span)
        };
        tables.sources().map(source).collect()
    }
}
