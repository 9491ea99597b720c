//! Changes to the open file. Each gives new bytes, which are parsed again at once.

use bytes::Bytes;

use super::Explorer;
use super::protocol::{Change, Changed, EditableText, Reply};
use crate::model::{Assembled, Diagnostic, Diagnostics, Span, TextLines, byte_size};
use crate::{Document, Edit};

/// A browser's text box stalls on more.
const LONGEST_TEXT: usize = 2 << 20;
/// A text box would drop the carriage returns in a shader's strings.
const SHOWN_RETURN: &str = "␍";

/// The text in the editor, when it last assembled.
pub struct Draft {
    lines: TextLines<String>,
    origins: Vec<Span>,
}

impl Explorer {
    pub(super) fn editable_text(&mut self) -> EditableText {
        let document = self.document.as_ref().map_err(|_| "This file has no code to edit")?;
        let too_long = || {
            format!(
                "The listing is longer than the editor takes, {}: use `dis --lossless` and `asm`",
                byte_size(LONGEST_TEXT as u32)
            )
        };
        let text = document.editable_text(LONGEST_TEXT).ok_or_else(too_long)?;
        let Assembled { origins, .. } = document.reassemble(&text);
        let shown = text.replace('\r', SHOWN_RETURN);
        self.draft = Some(Draft { lines: TextLines::new(text), origins });
        Ok(shown)
    }

    /// For each of `offsets`, the line of the editor's text, from 1, that gives that byte.
    pub(super) fn text_lines(&self, offsets: &[u32]) -> Vec<Option<u32>> {
        let line = |offset: &u32| {
            let Draft { lines, origins } = self.draft.as_ref()?;
            let written = origins.get(*offset as usize / 4).filter(|span| !span.is_empty())?;
            Some(lines.line_at(written.offset) as u32 + 1)
        };
        offsets.iter().map(line).collect()
    }

    pub(super) fn saved(&self, edited: bool) -> Reply {
        let is_binary = Document::recognises(&self.bytes);
        let extension = match &self.document {
            Ok(document) if is_binary => document.format().extension(),
            Ok(_) => "txt",
            Err(_) => "bin",
        };
        let sealed = || Document::sealed(&self.bytes, self.bytes.to_vec()).into();
        Reply::Saved(extension, if edited { sealed() } else { self.bytes.clone() })
    }

    pub(super) fn change(&mut self, change: Change) -> Changed {
        let edit =
            |edit| crate::edit(&self.bytes, &[edit]).map_err(|reason| Diagnostics::from(*reason));
        let part = || self.part().map_or(0, |part| part.span.offset);
        let mut draft = None;
        let bytes: Bytes = match change {
            Change::Overwrite { offset, byte } => Document::overwrite(&self.bytes, offset, byte),
            Change::RemovePart => edit(Edit::RemoveAt(part()))?,
            Change::ReplacePart(body) => edit(Edit::ReplaceAt(part(), body))?,
            Change::SetPart(tag, body) => {
                let refused = |cause| Diagnostics::from(*Document::unreadable(cause));
                edit(Edit::Set(tag.parse().map_err(refused)?, body))?
            }
            Change::Sign => edit(Edit::Sign)?,
            Change::Assemble(text) => {
                let document = self.document.as_ref().map_err(|why| Diagnostic::clone(why))?;
                let text = text.replace(SHOWN_RETURN, "\r");
                let Assembled { bytes, diagnostics, origins } = document.reassemble(&text);
                if diagnostics.has_errors() {
                    return Err(diagnostics);
                }
                draft = Some(Draft { lines: TextLines::new(text), origins });
                bytes
            }
        }
        .into();
        let is_new = bytes != self.bytes;
        if is_new {
            self.revise(bytes.clone());
        }
        self.draft = draft;
        Ok(is_new.then_some(bytes))
    }
}
