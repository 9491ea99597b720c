//! SRCI: a section each for the files' names, their texts and the arguments.

use std::borrow::Cow;

use bytes::Bytes;

use super::packed::Packed;
use super::{MOST_ARGUMENTS, MOST_FILES, command_line};
use crate::model::{Diagnostics, Kind, Read, Reader, SourceFile, Spanned, counted, enumeration};

enumeration! {
    struct Section(u16) {
        TEXTS = 0: "Texts",
        NAMES = 1: "Names",
        ARGUMENTS = 2: "Arguments",
    }
}

#[derive(Default)]
pub struct Srci {
    pub names: Vec<Spanned<String>>,
    pub arguments: Option<Spanned<String>>,
    /// With their count.
    texts: Option<(Packed, u32)>,
}

impl Srci {
    pub fn read(&mut self, r: &mut Reader) -> Read<()> {
        r.field::<u32>("Total size")?;
        r.flags::<u16>("Flags", &[])?;
        for _ in 0..r.field::<u16>("Section count")?.value {
            sized(r, "Section", |r| {
                r.flags::<u16>("Flags", &[])?;
                let kind = r.field::<Section>("Type")?.value;
                r.describe_group(|node| node.label = kind.name().unwrap_or("Section").into());
                match kind {
                    Section::TEXTS => self.read_texts(r),
                    Section::NAMES => self.read_names(r),
                    Section::ARGUMENTS => self.read_arguments(r),
                    _ => r.skip_rest(Kind::Opaque, "Payload").map(drop),
                }
            })?;
        }
        r.describe_group(|part| part.value = counted(self.names.len(), "file").into());
        Ok(())
    }

    fn read_names(&mut self, r: &mut Reader) -> Read<()> {
        r.flags::<u32>("Flags", &[])?;
        let count = r.field::<u32>("Count")?.value;
        r.field::<u16>("Entries size")?;
        for _ in 0..count {
            let name = sized(r, "File", |r| {
                r.flags::<u32>("Flags", &[])?;
                r.field::<u32>("Name size")?;
                r.field::<u32>("Text size")?;
                let name = r.string("Name")?.map(Cow::into_owned);
                r.describe_group(|node| node.label = name.value.clone().into());
                Ok(name)
            })?;
            if self.names.len() < MOST_FILES {
                self.names.push(name.unwrap_or_default());
            }
        }
        Ok(())
    }

    fn read_texts(&mut self, r: &mut Reader) -> Read<()> {
        r.field::<u32>("Aligned size")?;
        r.flags::<u16>("Flags", &[])?;
        let (compression, size) = (r.field("Compression")?, r.field("Data size")?.value);
        let (unpacked_size, count) = (r.field("Unpacked size")?, r.field("Count")?.value);
        self.texts = Some((Packed::take(r, compression, size, unpacked_size), count));
        Ok(())
    }

    fn read_arguments(&mut self, r: &mut Reader) -> Read<()> {
        r.flags::<u32>("Flags", &[])?;
        r.field::<u32>("Strings size")?;
        let (count, span, mut pairs) = (r.field::<u32>("Count")?.value, r.remaining(), Vec::new());
        let result = (0..count).try_for_each(|_| {
            let pair = [r.string("Option")?.value, r.string("Value")?.value];
            pairs.extend((pairs.len() < MOST_ARGUMENTS).then_some(pair));
            Ok(())
        });
        self.arguments = (!pairs.is_empty()).then(|| Spanned::new(command_line(&pairs), span));
        result
    }

    pub fn files(&self, file: &Bytes) -> (Vec<SourceFile>, Diagnostics) {
        let named = |name: &Spanned<String>| SourceFile::new(&name.value, &[], name.span);
        let mut files: Vec<_> = self.names.iter().map(named).collect();
        let Some((packed, count)) = self.texts else { return (files, Diagnostics::default()) };
        let (_, problems) = packed.read(file, |r| {
            files.iter_mut().take(count as usize).try_for_each(|file| {
                let read = |r: &mut Reader| {
                    r.flags::<u32>("Flags", &[])?;
                    let (size, rest) = (r.field::<u32>("Text size")?.value, r.remaining());
                    let span = r.take("Text", size.into()).unwrap_or(rest);
                    let text = r.bytes(span);
                    *file = SourceFile::new(
                        &file.name,
                        text.strip_suffix(&[0]).unwrap_or(text),
                        packed.span,
                    );
                    Ok(())
                };
                sized(r, "Text", read).map(drop)
            })
        });
        (files, problems)
    }
}

/// A structure that starts with its own size. One that overruns is read as far as it goes.
fn sized<T>(
    r: &mut Reader,
    label: &'static str,
    read: impl FnOnce(&mut Reader) -> Read<T>,
) -> Read<Option<T>> {
    let (size, rest) = (r.peek_at::<u32>(r.position()).unwrap_or(0), r.remaining());
    let span = r.take(label, size.max(4).into());
    if rest.length < 4 {
        return span.map(|_| None);
    }
    Ok(r.region(label, span.unwrap_or(rest), |r| {
        r.field::<u32>("Size")?;
        read(r)
    }))
}
