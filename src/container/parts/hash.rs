//! HASH: the digest by which tools pair a shader with its debug information.

use super::{Contents, Context};
use crate::model::{Field, Read, Reader, Spanned};

#[derive(Clone, Copy)]
pub struct ShaderHash {
    pub includes_source: bool,
    pub digest: Spanned<[u8; 16]>,
}

pub fn read(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let includes_source = r.flags::<u32>("Flags", &["Includes source"])?.value & 1 == 1;
    let digest = r.field::<[u8; 16]>("Digest")?;
    r.describe_group(|part| part.value = digest.value.value());
    contents.hash.get_or_insert(ShaderHash { includes_source, digest });
    Ok(())
}
