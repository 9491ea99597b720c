//! Whether `DXBC` among other bytes starts a container, and where that ends.

use super::header::PART_HEADER_SIZE;
use super::tag::Tag;
use crate::model::Field;

fn word(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::decode(bytes.get(at..)?)? as usize)
}

/// Each part's tag; `None` for one that is not whole or not plausible.
fn tags(container: &[u8]) -> impl Iterator<Item = Option<Tag>> {
    (0..word(container, 28).unwrap_or(0)).map(|index| {
        let part = container.get(word(container, 32 + 4 * index)?..)?;
        let fits = word(part, 4)? <= part.len() - PART_HEADER_SIZE as usize;
        Tag::decode(part).filter(|tag| fits && tag.is_plausible())
    })
}

/// An effect is a container too, but stands for the shaders that it holds.
pub fn is_effect(bytes: &[u8]) -> bool {
    super::recognises(bytes) && tags(bytes).next() == Some(Some(Tag(*b"FX10")))
}

/// The length of the container that `bytes` starts with, or else how many bytes were looked at.
pub fn measure(bytes: &[u8]) -> Result<usize, usize> {
    let is_plausible = word(bytes, 20) == Some(1) && !is_effect(bytes);
    let container = word(bytes, 24)
        .and_then(|size| bytes.get(..size))
        .filter(|_| is_plausible)
        .ok_or(0_usize)?;
    match (tags(container).take_while(Option::is_some).count(), word(container, 28)) {
        (whole @ 1.., Some(count)) if whole == count => Ok(container.len()),
        (whole, _) => Err(4 * whole),
    }
}
