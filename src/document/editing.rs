//! What an editor needs of a shader, whatever its format.

use bytes::Bytes;

use super::{Document, Parsed};
use crate::assembly::{self, AssemblyOptions, Language};
use crate::container::{self, Part};
use crate::model::{Assembled, Printer};

impl Document {
    pub(crate) fn has_parts(&self) -> bool {
        matches!(self.parsed, Parsed::Container(_))
    }

    pub(crate) fn part_at(&self, offset: u32) -> Option<Part> {
        let Parsed::Container(container) = &self.parsed else { return None };
        container.part_at(offset)
    }

    pub(crate) fn has_editable_text(&self) -> bool {
        matches!(self.parsed, Parsed::Unassembled(_))
            || self.is_assembled()
            || self.lossless_listing().is_some()
    }

    /// The text that it was given as, or else its lossless listing. `None` past `most_bytes`.
    pub(crate) fn editable_text(&self, most_bytes: usize) -> Option<String> {
        let text = match (&self.origin, &self.parsed) {
            (Some(origin), _) => with_plain_line_ends(&origin.text),
            (_, Parsed::Unassembled(_)) => with_plain_line_ends(&assembly::decode(&self.bytes)),
            _ => {
                let (listing, mut printer) = (self.lossless_listing()?, Printer::plain());
                for first in (0..listing.line_count()).step_by(256) {
                    listing.print(first..first + 256, &mut printer);
                    (printer.text().len() <= most_bytes).then_some(())?;
                }
                printer.text().to_owned()
            }
        };
        (text.len() <= most_bytes).then_some(text)
    }

    /// This shader with `text` as its code.
    pub(crate) fn reassemble(&self, text: &str) -> Assembled {
        let is_part = Language::of(text).is_some_and(|language| language.is_part);
        let into =
            (self.has_parts() && (is_part || !self.is_assembled())).then(|| self.bytes.clone());
        assembly::assemble(text.as_bytes(), &AssemblyOptions { into, ..AssemblyOptions::default() })
    }

    /// A signed container stays signed, unless it is the checksum that is being written.
    pub(crate) fn overwrite(file: &Bytes, offset: u32, byte: u8) -> Vec<u8> {
        let mut edited = file.to_vec();
        edited.get_mut(offset as usize).into_iter().for_each(|old| *old = byte);
        if container::CHECKSUM.contains(offset) { edited } else { Self::sealed(file, edited) }
    }

    /// `edited`, signed again if `original` is a signed container.
    pub(crate) fn sealed(original: &Bytes, edited: Vec<u8>) -> Vec<u8> {
        if container::recognises(original) {
            container::reseal(original, edited, false)
        } else {
            edited
        }
    }
}

fn with_plain_line_ends(text: &str) -> String {
    let was_saved_with_crlf = text.split('\n').next().is_some_and(|line| line.ends_with('\r'));
    if was_saved_with_crlf { text.replace("\r\n", "\n") } else { text.to_owned() }
}
