//! Where compilers sign their work: DXC in VERS, and FXC in RDEF.

use std::borrow::Cow;

use super::{Contents, Context};
use crate::model::{Kind, Read, Reader, Span, Spanned, StringTable};

pub fn read_version(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let (major, minor) = (r.field::<u16>("Major version")?, r.field::<u16>("Minor version")?);
    r.flags::<u32>("Flags", &["Debug build", "Internal build"])?;
    let commits = r.field::<u32>("Commit count")?;
    let version = format!("{}.{}.{}", major.value, minor.value, commits.value);
    r.describe_group(|part| part.value = version.clone().into());
    let size = r.field::<u32>("Strings size")?;
    let strings = r.take("Strings", size.value.into())?;
    let commit = r.confined(strings, |r| {
        let mut next = |label| match r.remaining().is_empty() {
            true => Ok(Cow::default()),
            false => r.string(label).map(|string| string.value),
        };
        let commit = next("Commit")?;
        next("Custom version").map(|_| commit)
    })?;
    let commit = if commit.is_empty() { String::new() } else { format!(" ({commit})") };
    let name = Spanned::new(format!("DXC {version}{commit}"), major.span.join(strings));
    contents.compiler.get_or_insert(name);
    Ok(())
}

/// Of RDEF, only the creator is decoded.
pub fn read_creator(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    const CREATOR_FIELD: u32 = 24;
    let (part, strings) = (r.bounds(), StringTable::new(r, r.bounds()));
    r.skip(Kind::Opaque, "Header", CREATOR_FIELD)?;
    let pointer = strings.pointer(r, "Creator offset")?;
    strings.check(r, "the creator", pointer);
    let start = part.offset.saturating_add(pointer.value);
    if r.remaining().contains(start) && strings.get(r.file(), pointer.value).is_some() {
        r.skip(Kind::Opaque, "Definitions", Span::between(r.position(), start).length)?;
        let creator = r.string("Creator")?;
        contents.compiler.get_or_insert_with(|| creator.map(Cow::into_owned));
        if r.remaining().length < 4 {
            return Ok(());
        }
    }
    r.skip_rest(Kind::Opaque, "Definitions").map(drop)
}
