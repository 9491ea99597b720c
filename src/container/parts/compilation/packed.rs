//! Bytes that may be compressed, and are unpacked when someone wants them.

use std::io::Read as _;

use bytes::Bytes;
use flate2::bufread::ZlibDecoder;

use crate::MAX_SHADER_SIZE;
use crate::model::{
    Diagnostic, Diagnostics, Kind, Reader, Span, Spanned, Tree, byte_size, codes, counted,
    enumeration,
};

codes! {
    UNPACK = "debug/compression": "Compressed debug information is damaged, past the size limit, or packed in an unknown way.";
}

enumeration! {
    pub struct Compression(u16) {
        NONE = 0: "none",
        ZLIB = 1: "zlib",
    }
}

#[derive(Clone, Copy)]
pub struct Packed {
    compression: Spanned<Compression>,
    unpacked_size: Spanned<u32>,
    pub span: Span,
}

impl Packed {
    /// Takes `size` bytes, or as many as are there.
    pub fn take(
        r: &mut Reader,
        compression: Spanned<Compression>,
        size: u32,
        unpacked_size: Spanned<u32>,
    ) -> Self {
        let rest = r.remaining();
        let span = r.take("Data", size.into()).unwrap_or(rest);
        let _ = r.confined(span, |r| r.skip_rest(Kind::Opaque, "Data"));
        Self { compression, unpacked_size, span }
    }

    /// Gives `read` all that can be unpacked. Problems in that point at the packed bytes.
    pub fn read<T>(self, file: &Bytes, read: impl FnOnce(&mut Reader) -> T) -> (T, Diagnostics) {
        let (bytes, failure) = self.unpack(file);
        let mut r = Reader::new(&bytes, Span::of(&bytes), Tree::Skip);
        let value = read(&mut r);
        let mut problems = failure.map_or(r.finish().1, Diagnostics::from);
        for problem in problems.listed_mut().iter_mut().filter(|it| it.code != UNPACK.name) {
            (problem.span, problem.related) = (self.span, Vec::new());
        }
        (value, problems)
    }

    fn unpack(self, file: &Bytes) -> (Bytes, Option<Diagnostic>) {
        let (packed, stated) = (file.slice(self.span.range()), self.unpacked_size.value);
        let mut bytes = Vec::new();
        let (span, message) = match self.compression.value {
            Compression::NONE => return (packed, None),
            Compression::ZLIB if u64::from(stated) > MAX_SHADER_SIZE => {
                let (size, limit) = (byte_size(stated), byte_size(MAX_SHADER_SIZE as u32));
                (
                    self.unpacked_size.span,
                    format!("The data unpacks to {size}, past the limit of {limit}"),
                )
            }
            Compression::ZLIB => {
                let decoder = ZlibDecoder::new(&packed[..]);
                match decoder.take(u64::from(stated) + 1).read_to_end(&mut bytes) {
                    Ok(length) if length == stated as usize => return (bytes.into(), None),
                    Ok(_) => {
                        let message = format!(
                            "The data does not unpack to the stated {}",
                            counted(stated, "byte")
                        );
                        (self.unpacked_size.span, message)
                    }
                    Err(cause) => (self.span, format!("The data cannot be unpacked: {cause}")),
                }
            }
            other => (self.compression.span, format!("`{other}` is no known kind of compression")),
        };
        (bytes.into(), Some(Diagnostic::error(UNPACK, span, message)))
    }
}
