//! Writes the body of an `RTS0` part, laid out as Microsoft's serializer does.

use super::schema::{Key, TABLE, Version};
use super::{Record, RootSignature};
use crate::model::{Span, Spanned};

/// Each with the span that it comes from.
#[derive(Default)]
struct Words(Vec<Spanned<u32>>);

impl Words {
    /// A count, and an offset that [`Self::point_here`] fills in.
    fn list(&mut self, records: &[Record]) -> usize {
        self.0.push(Spanned::new(records.len() as u32, Span::default()));
        self.reserve()
    }

    fn reserve(&mut self) -> usize {
        self.0.push(Spanned::default());
        self.0.len() - 1
    }

    fn point_here(&mut self, offset: usize) {
        self.0[offset].value = self.0.len() as u32 * 4;
    }

    fn field(&mut self, record: &Record, key: Key) {
        self.0.push(Spanned::new(record[key].value, record.place(key)));
    }

    fn fields(&mut self, record: &Record, version: Version) {
        record.clause.keys(version).for_each(|key| self.field(record, key));
    }
}

impl RootSignature {
    /// The bytes, and where each of their words comes from.
    pub(super) fn write(&self) -> (Vec<u8>, Vec<Span>) {
        let version = self.version.value;
        let mut out = Words(vec![self.version.map(|version| version as u32)]);
        let [parameters, samplers] = [&self.parameters, &self.samplers].map(|it| out.list(it));
        out.0.push(self.flags);
        out.point_here(parameters);
        let entry = |parameter: &Record| {
            out.0.push(parameter.code);
            out.field(parameter, Key::Visibility);
            out.reserve()
        };
        let offsets = Vec::from_iter(self.parameters.iter().map(entry));
        for (parameter, offset) in self.parameters.iter().zip(offsets) {
            out.point_here(offset);
            out.fields(parameter, version);
            if *parameter.clause == TABLE {
                let ranges = out.list(&parameter.ranges);
                out.point_here(ranges);
            }
            for range in &parameter.ranges {
                out.0.push(range.code);
                out.fields(range, version);
            }
        }
        out.point_here(samplers);
        self.samplers.iter().for_each(|sampler| out.fields(sampler, version));
        let bytes = out.0.iter().flat_map(|word| word.value.to_le_bytes()).collect();
        (bytes, out.0.into_iter().map(|word| word.span).collect())
    }
}
