//! A file seen as 32-bit words, without a copy where its layout allows.

use bytes::Bytes;

/// The whole words of a file, in the machine's byte order. Cheap to clone.
#[derive(Clone)]
pub(super) struct Words(Bytes);

struct Copied(Vec<u32>);

impl AsRef<[u8]> for Copied {
    fn as_ref(&self) -> &[u8] {
        bytemuck::cast_slice(&self.0)
    }
}

impl Words {
    pub fn of(little_endian: &Bytes) -> Self {
        let (words, _) = little_endian.as_chunks();
        let whole = little_endian.slice(..words.len() * 4);
        if cfg!(target_endian = "little") && whole.as_ptr().cast::<u32>().is_aligned() {
            return Self(whole);
        }
        Self(Bytes::from_owner(Copied(words.iter().copied().map(u32::from_le_bytes).collect())))
    }
}

impl std::ops::Deref for Words {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        // The cast fails only for an empty file, whose address means nothing.
        bytemuck::try_cast_slice(&self.0).unwrap_or_default()
    }
}
