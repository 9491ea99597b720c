//! VERS: where DXC signs its work.

use std::borrow::Cow;

use super::{Contents, Context};
use crate::model::{Read, Reader, Spanned};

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
