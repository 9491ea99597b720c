//! Writes a container again with other parts. All that no change touches stays as it was: the
//! order of the table, gaps, unaligned parts and trailing bytes.

use bytes::Bytes;

use super::checksum::{self, Digest, Seal, Variant};
use super::header::PART_HEADER_SIZE;
use super::integrity::{HashState, hash_state};
use super::layout::Layout;
use super::tag::Tag;
use super::{Container, recognises};
use crate::model::{Assembled, Diagnostic, Order, Severity, Span, Writer, codes};

codes! {
    REFUSED = "container/edit-refused": "The file is no sound container, or lacks the part to be changed.";
}

const TABLE_OFFSET: u32 = 32;

/// A change to a container's parts.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Every part with this tag.
    Remove(Tag),
    /// Replaces the body of the first part with this tag, or else adds a part.
    Set(Tag, Bytes),
    /// The part whose header starts at this offset, which tells repeated parts apart.
    RemoveAt(u32),
    ReplaceAt(u32, Bytes),
    /// Gives even an unsigned container a checksum. That is no DXIL validation.
    Sign,
}

type Refusal = Box<Diagnostic>;

struct Piece {
    tag: Tag,
    body: Bytes,
    gap_before: Bytes,
    /// Where it was in the original, if it was.
    offset: Option<u32>,
}

fn refusal(message: String) -> Refusal {
    Diagnostic::error(REFUSED, Span::default(), message).into()
}

/// The container with `edits` made. One that was signed is signed again, in the same variant.
///
/// ```
/// use shaderscope::{Document, Edit, edit};
///
/// let file = std::fs::read("www/samples/hull.dxil")?.into();
/// let stripped = edit(&file, &[Edit::Remove("HASH".parse().unwrap())]).unwrap();
/// assert!(Document::open(stripped).unwrap().parts().iter().all(|tag| tag.value != "HASH"));
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn edit(file: &Bytes, edits: &[Edit]) -> Result<Vec<u8>, Refusal> {
    let layout = sound_layout(file)?;
    let piece = |(index, part): (usize, &super::layout::Part)| Piece {
        tag: part.tag,
        body: file.slice(part.body().range()),
        gap_before: file.slice(layout.gap_before(index).range()),
        offset: Some(part.span.offset),
    };
    let mut pieces: Vec<_> = layout.parts.iter().enumerate().map(piece).collect();
    for edit in edits {
        apply(edit, &mut pieces)?;
    }
    let size: u64 = pieces.iter().map(|piece| piece.body.len() as u64 + 16).sum();
    if size > crate::MAX_SHADER_SIZE {
        return Err(refusal("The container would be larger than the limit for one shader".into()));
    }
    let sign = edits.iter().any(|edit| matches!(edit, Edit::Sign));
    Ok(reseal(file, write(file, &layout, &pieces), sign))
}

fn sound_layout(file: &Bytes) -> Result<Layout, Refusal> {
    if !recognises(file) {
        return Err(refusal("The file is no DirectX container, so it has no parts".into()));
    }
    let (layout, problems) = Layout::read(file, Span::of(file));
    match problems.listed().iter().find(|problem| problem.severity == Severity::Error) {
        Some(damage) => {
            Err(refusal(format!("The container is too damaged to edit. {}", damage.message)))
        }
        None => Ok(layout),
    }
}

fn apply(edit: &Edit, pieces: &mut Vec<Piece>) -> Result<(), Refusal> {
    let is_target = |piece: &Piece| match edit {
        Edit::Remove(tag) | Edit::Set(tag, _) => piece.tag == *tag,
        Edit::RemoveAt(offset) | Edit::ReplaceAt(offset, _) => piece.offset == Some(*offset),
        Edit::Sign => false,
    };
    match (edit, pieces.iter().position(is_target)) {
        (Edit::Sign, _) => {}
        (Edit::Remove(_) | Edit::RemoveAt(_), Some(_)) => pieces.retain(|piece| !is_target(piece)),
        (Edit::Set(_, body) | Edit::ReplaceAt(_, body), Some(index)) => {
            pieces[index].body = body.clone()
        }
        (&Edit::Set(tag, ref body), None) => {
            // Private data may have any size, so it stays last.
            let index =
                pieces.len() - usize::from(pieces.last().is_some_and(|it| it.tag.0 == *b"PRIV"));
            pieces.insert(
                index,
                Piece { tag, body: body.clone(), gap_before: Bytes::new(), offset: None },
            );
        }
        (Edit::Remove(tag), None) => {
            let tags: Vec<_> = pieces.iter().take(32).map(|piece| piece.tag.to_string()).collect();
            return Err(refusal(format!(
                "There is no `{tag}` part to remove, only `{}`",
                tags.join(" ")
            )));
        }
        (Edit::RemoveAt(offset) | Edit::ReplaceAt(offset, _), None) => {
            return Err(refusal(format!("No part starts at `{offset:#x}`")));
        }
    }
    Ok(())
}

fn write(file: &[u8], layout: &Layout, pieces: &[Piece]) -> Vec<u8> {
    let mut out = Writer::default();
    out.bytes(&file[..24]);
    let size = out.reserve();
    out.u32(pieces.len() as u32);
    let mut slots: Vec<_> = pieces.iter().map(|_| out.reserve()).collect();
    // The table need not be in file order. Kept parts take their old ranks, among themselves.
    let (old_table, _) = file[TABLE_OFFSET as usize..layout.header_span.end() as usize].as_chunks();
    let ranks: hashbrown::HashMap<_, _> =
        old_table.iter().map(|word| u32::from_le_bytes(*word)).zip(0..).collect();
    let kept: Vec<_> = (0..pieces.len()).filter(|&index| pieces[index].offset.is_some()).collect();
    let mut by_rank = kept.clone();
    by_rank.order_by(|&index| pieces[index].offset.and_then(|offset| ranks.get(&offset)));
    let in_order = slots.clone();
    kept.iter().zip(by_rank).for_each(|(&place, index)| slots[index] = in_order[place]);

    for (piece, slot) in pieces.iter().zip(slots) {
        out.bytes(&piece.gap_before);
        if piece.offset.is_none_or(|offset| offset.is_multiple_of(4)) {
            out.align(4, 0);
        }
        out.patch_here(slot);
        out.bytes(&piece.tag.0);
        out.u32(piece.body.len() as u32);
        out.bytes(&piece.body);
    }
    out.bytes(&file[layout.gap_before(layout.parts.len()).range()]);
    out.patch_here(size);
    out.bytes(&file[layout.trailing().range()]);
    out.finish()
}

/// Brings the shader hash and the checksum of `edited` up to date, where `original` had them.
pub fn reseal(original: &Bytes, edited: Vec<u8>, sign: bool) -> Vec<u8> {
    let (before, after) = (Container::parse(original.clone()), Container::parse(edited.into()));
    let mut bytes = after.file.to_vec();
    if let (Some(HashState::Matches), Some(HashState::Differs { expected })) =
        (hash_state(&before), hash_state(&after))
        && let Some(hash) = after.contents.hash
        && before.contents.hash.is_some_and(|old| old.digest.value == hash.digest.value)
    {
        bytes[hash.digest.span.range()].copy_from_slice(&expected);
    }
    let variant = match before.seal() {
        Some(Seal::Valid(variant)) => Some(variant),
        Some(Seal::Wrong { .. }) => Some(Variant::Retail),
        _ => sign.then_some(Variant::Retail),
    };
    if let Some((header, variant)) = after.layout.header.zip(variant).filter(|_| recognises(&bytes))
    {
        let digest: Digest = checksum::digest(&bytes[after.layout.signed().range()], variant);
        bytes[header.checksum.span.range()].copy_from_slice(&digest);
    }
    bytes
}

/// Puts an assembled part body into `into`, in place of the first of `tags` that it has. Without
/// one of them the part is added as `tags[0]`, and without `into` it is a signed container's only.
pub fn wrap(body: Assembled, tags: &[&[u8; 4]], into: Option<&Bytes>) -> Assembled {
    let Assembled { bytes, mut diagnostics, mut origins } = body;
    let mut empty = Writer::default();
    empty.bytes(b"DXBC");
    [0, 0, 0, 0, 1, TABLE_OFFSET, 0].into_iter().for_each(|word| empty.u32(word));
    let file = into.cloned().unwrap_or_else(|| empty.finish().into());
    let find = |file: &Bytes, tag| Layout::read(file, Span::of(file)).0.find(tag);
    let tag = tags.iter().copied().find(|tag| find(&file, tag).is_some()).unwrap_or(tags[0]);
    let edits = [Edit::Set(Tag(*tag), bytes.into()), Edit::Sign];
    let file: Bytes = edit(&file, &edits[..if into.is_some() { 1 } else { 2 }])
        .unwrap_or_else(|refusal| {
            diagnostics.push(*refusal);
            Vec::new()
        })
        .into();
    let start = find(&file, tag).map_or(0, |part| part.span.offset + PART_HEADER_SIZE);
    origins.splice(..0, std::iter::repeat_n(Span::default(), start as usize / 4));
    Assembled { bytes: file.into(), diagnostics, origins }
}
