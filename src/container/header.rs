//! The container's header and its table of part offsets.

use super::checksum::Digest;
use super::tag::Tag;
use crate::model::{Diagnostic, Hex, Read, Reader, Span, Spanned, Tree, codes, counted};

codes! {
    VERSION = "container/version": "The container's version is not 1.0.";
    PART_COUNT = "container/part-count": "The part count is so large that the part table runs into a part.";
}

pub const PART_HEADER_SIZE: u32 = 8;

#[derive(Clone, Copy)]
pub struct Header {
    pub checksum: Spanned<Digest>,
    pub size: Spanned<u32>,
    pub part_count: Spanned<u32>,
}

/// An entry of the part table. Small, because a file can be nothing but such entries.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    /// Where the part starts in the file.
    pub target: u32,
    position: u32,
}

impl Slot {
    pub fn span(self) -> Span {
        Span::new(self.position, 4)
    }
}

/// Leaves the reader at the end of the part table.
pub fn read(r: &mut Reader) -> Read<(Header, Vec<Slot>)> {
    let bounds = r.bounds();
    r.field::<Tag>("Magic")?;
    let checksum = r.field("Checksum")?;
    let (major, minor) = (r.field::<u16>("Major version")?, r.field::<u16>("Minor version")?);
    if (major.value, minor.value) != (1, 0) {
        let message =
            format!("The container's version is `{}.{}`, not `1.0`", major.value, minor.value);
        r.report(Diagnostic::error(VERSION, major.span.join(minor.span), message));
    }
    let size = r.field("File size")?;
    let part_count = r.field::<u32>("Part count")?;
    r.describe_group(|header| header.value = counted(part_count.value, "part").into());
    let count = believable_count(r, part_count);
    let slots = r.records("Part offsets", count, 4, move |r, _| {
        let offset = r.field::<Hex<u32>>("Part")?;
        let (target, file) = (bounds.offset.saturating_add(offset.value.0), r.file());
        r.describe_last(|node| {
            let part = Reader::new(file, bounds, Tree::Skip);
            if let Some((tag, span)) = part_at(&part, target) {
                (node.note, node.link) = (tag.to_string().into(), Some(span.within(bounds)));
            }
        });
        Ok(Slot { target, position: offset.span.offset })
    });
    Ok((Header { checksum, size, part_count }, slots))
}

/// The tag of the part at `offset`, and the span that it claims, its header included.
pub fn part_at(r: &Reader, offset: u32) -> Option<(Tag, Span)> {
    let (tag, size) = (r.peek_at(offset)?, r.peek_at::<u32>(offset.saturating_add(4))?);
    Some((tag, Span::new(offset, size.saturating_add(PART_HEADER_SIZE))))
}

/// Ends the table where a part begins, so that a damaged count does not swallow the parts.
fn believable_count(r: &mut Reader, count: Spanned<u32>) -> u32 {
    let (origin, mut first_part) = (r.bounds().offset, u32::MAX);
    for (index, position) in (0..count.value).zip(r.remaining().range().step_by(4)) {
        let position = position as u32;
        if position + 4 > first_part {
            let message = format!(
                "The part count is `{}`, but only {} before the first part",
                count.value,
                if index == 1 {
                    "1 offset fits".to_owned()
                } else {
                    format!("{index} offsets fit")
                }
            );
            r.report(Diagnostic::error(PART_COUNT, count.span, message));
            return index;
        }
        let target = r.peek_at(position).map_or(0, |offset| origin.saturating_add(offset));
        if target >= position + 4 && r.peek_at(target).is_some_and(Tag::is_plausible) {
            first_part = first_part.min(target);
        }
    }
    count.value
}
