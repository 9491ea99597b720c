//! Inputs on which careless code takes quadratic time, all the memory or all the stack.

pub mod containers;
pub mod dxil;
mod spirv_code;
mod spirv_declarations;
mod texts;

use bytes::Bytes;
use shaderscope::Document;
use shaderscope::intake::{Origin, unpack};

/// A name, and a file whose size is in proportion to the given count, or else small.
pub type Extreme = (&'static str, fn(u32) -> Vec<u8>);

pub fn all() -> impl Iterator<Item = (String, fn(u32) -> Vec<u8>)> {
    let families = [
        ("spirv", spirv_declarations::ALL),
        ("spirv", spirv_code::ALL),
        ("dxil", dxil::ALL),
        ("container", containers::ALL),
        ("text", texts::ALL),
    ];
    families.into_iter().flat_map(|(family, extremes)| {
        extremes.iter().map(move |&(name, make)| (format!("{family}-{name}"), make))
    })
}

pub fn named(name: &str) -> fn(u32) -> Vec<u8> {
    all().find(|(known, _)| known == name).expect("an extreme's name").1
}

/// The first few shaders that the command would find in `file`.
pub fn open(file: &[u8]) -> Vec<Document> {
    let entries = unpack(Bytes::copy_from_slice(file), Origin::Chosen).into_iter().take(4);
    entries.filter_map(|entry| entry.content.and_then(Document::open).ok()).collect()
}

/// `piece` for each number below `count`, with `@` as that number and `+` as the next.
fn each(count: u32, piece: &str) -> String {
    (0..count).map(|number| numbered(piece, number)).collect()
}

fn each_back(count: u32, piece: &str) -> String {
    (0..count).rev().map(|number| numbered(piece, number)).collect()
}

fn numbered(piece: &str, number: u32) -> String {
    piece.replace('@', &number.to_string()).replace('+', &(number + 1).to_string())
}

fn long(length: u32) -> String {
    "x".repeat(length as usize)
}

fn times(count: u32, piece: &str) -> String {
    piece.repeat(count as usize)
}
