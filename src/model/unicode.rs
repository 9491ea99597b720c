//! Bytes as text: UTF-8, unless a byte-order mark says UTF-16.

use std::borrow::Cow;

#[cfg(not(target_arch = "wasm32"))]
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}

/// This library copies, but `encoding_rs` would add its tables of legacy encodings to the download.
#[cfg(target_arch = "wasm32")]
pub fn decode_text(bytes: &[u8]) -> Cow<'_, str> {
    let decoded = encoding::decode(bytes, encoding::DecoderTrap::Replace, encoding::all::UTF_8);
    decoded.0.unwrap_or_default().into()
}
