//! Zip, gzip and zstd, unpacked within the limits.

use std::io::{self, Cursor, Read};

use bytes::Bytes;

use super::{
    ARCHIVE, DEEPEST_ARCHIVE, Exhausted, Intake, Origin, Step, most_bytes, past_limit, read_at_most,
};
use crate::model::{Diagnostic, Span};
use crate::refusal::NO_SHADER;

#[derive(Clone, Copy)]
pub enum Kind {
    Zip,
    Gzip,
    Zstd,
}

impl Kind {
    pub fn of(file: &[u8]) -> Option<Self> {
        match file {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Self::Zip),
            [0x1F, 0x8B, 8, ..] => Some(Self::Gzip),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Some(Self::Zstd),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        ["zip", "gzip", "zstd"][self as usize]
    }

    pub fn without_shaders(self) -> Box<Diagnostic> {
        let message = format!("The {} archive holds no shader", self.name());
        Diagnostic::error(NO_SHADER, Span::default(), message).into()
    }
}

impl Intake {
    pub(super) fn archive(&mut self, kind: Kind, file: &Bytes, origin: Origin) -> Step {
        if self.depth == DEEPEST_ARCHIVE {
            let message =
                format!("Archives lie in archives deeper than the limit of {DEEPEST_ARCHIVE}");
            return self.add(None, Err(past_limit(message)));
        }
        let inner = match origin {
            Origin::Met(name) => Origin::Met(name.rsplit_once('.').map_or(name, |(stem, _)| stem)),
            Origin::Chosen => Origin::Chosen,
        };
        self.depth += 1;
        let outcome = match kind {
            Kind::Zip => self.zip(file),
            Kind::Gzip => self.stream(kind, flate2::bufread::MultiGzDecoder::new(&file[..]), inner),
            Kind::Zstd => self.stream(kind, ZstdFrames { rest: file, frame: None }, inner),
        };
        self.depth -= 1;
        outcome
    }

    fn zip(&mut self, file: &Bytes) -> Step {
        let mut archive = match zip::ZipArchive::new(Cursor::new(&file[..])) {
            Ok(archive) => archive,
            Err(error) => return self.damaged(Kind::Zip, error).and_then(|()| self.scan(file)),
        };
        if archive.decompressed_size().is_some_and(|size| size > self.room.into()) {
            return Err(self.too_large());
        }
        for index in 0..archive.len() {
            let name =
                archive.name_for_index(index).and_then(Result::ok).unwrap_or_default().into_owned();
            self.within(&name, |intake| match archive.by_index(index) {
                Ok(entry) if entry.is_file() => intake.stream(Kind::Zip, entry, Origin::Met(&name)),
                Ok(_) => Ok(()),
                Err(error) => intake.damaged(Kind::Zip, error),
            })?;
        }
        Ok(())
    }

    /// What was unpacked before any damage is still searched.
    fn stream(&mut self, kind: Kind, source: impl Read, origin: Origin) -> Step {
        let mut bytes = Vec::new();
        let outcome = read_at_most(source, 0, self.room, &mut bytes);
        if bytes.len() as u64 > self.room {
            return Err(self.too_large());
        }
        self.room -= bytes.len() as u64;
        bytes.shrink_to_fit();
        match outcome {
            Ok(()) => self.file(bytes.into(), origin),
            Err(error) => {
                self.damaged(kind, error).and_then(|()| self.file(bytes.into(), Origin::Met("")))
            }
        }
    }

    fn too_large(&mut self) -> Exhausted {
        self.exhaust(format!("The archive unpacks to more than the limit, {}", most_bytes()))
    }

    fn damaged(&mut self, kind: Kind, cause: impl std::fmt::Display) -> Step {
        let message = format!("The {} data cannot be unpacked: {cause}", kind.name());
        self.add(None, Err(Diagnostic::error(ARCHIVE, Span::default(), message).into()))
    }
}

/// The decoder reads one frame, and a file may have several.
struct ZstdFrames<'a> {
    rest: &'a [u8],
    frame: Option<ruzstd::decoding::StreamingDecoder<&'a [u8], ruzstd::decoding::FrameDecoder>>,
}

impl Read for ZstdFrames<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if let Some(frame) = &mut self.frame {
                match frame.read(buffer)? {
                    0 if !buffer.is_empty() => self.rest = frame.get_ref(),
                    read => return Ok(read),
                }
            }
            if Kind::of(self.rest).is_none() {
                return Ok(0);
            }
            self.frame =
                Some(ruzstd::decoding::StreamingDecoder::new(self.rest).map_err(io::Error::other)?);
        }
    }
}
