//! DirectX containers and Direct3D 9 bytecode.

mod bitcode;
mod d3d9;
mod damage;
mod debug;
mod editing;
mod fxc;
mod libraries;
mod problems;
mod reference;
mod root_signatures;
mod variants;
mod writing;

use std::fs;

use shaderscope::model::{Fact, Node, Span};
use shaderscope::{Document, Rules};
pub use stress::build::container as assemble;
use stress::build::{Part, words};

use crate::common::{assert_every_byte_has_an_owner, fixture_path};

pub const VERTEX: &str = "basic.vs_6_0.dxil";

pub fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixture_path("directx").join(name)).unwrap()
}

/// The names of the fixtures that have a file with `suffix` beside them; all shaders for `""`.
fn fixtures_with(suffix: &str) -> Vec<String> {
    let entries = fs::read_dir(fixture_path("directx")).unwrap();
    let mut names: Vec<_> = entries
        .filter_map(|entry| {
            Some(entry.ok()?.file_name().to_str()?.strip_suffix(suffix)?.to_owned())
        })
        .filter(|name| [".d3d9", ".dxbc", ".dxil", ".rts0"].iter().any(|it| name.ends_with(it)))
        .collect();
    names.sort();
    assert!(!names.is_empty());
    names
}

/// Opens a shader, and checks its tree on the way.
fn open(bytes: Vec<u8>) -> Document {
    let document = Document::open(bytes).unwrap();
    assert_every_byte_has_an_owner(&document);
    document
}

fn word(bytes: &[u8], offset: u32) -> u32 {
    u32::from_le_bytes(*bytes[offset as usize..].first_chunk().unwrap())
}

fn with_word(mut bytes: Vec<u8>, offset: u32, value: u32) -> Vec<u8> {
    bytes[offset as usize..][..4].copy_from_slice(&value.to_le_bytes());
    bytes
}

fn part_offsets(file: &[u8]) -> impl Iterator<Item = u32> {
    (0..word(file, 28)).map(|index| word(file, 32 + index * 4))
}

/// Where the body of the first part with `tag` starts.
fn body(file: &[u8], tag: &[u8; 4]) -> u32 {
    part_offsets(file).find(|&offset| file[offset as usize..].starts_with(tag)).unwrap() + 8
}

fn split(file: &[u8]) -> Vec<Part> {
    let part = |offset: u32| {
        let body = &file[Span::new(offset + 8, word(file, offset + 4)).range()];
        (word(file, offset).to_le_bytes(), body.to_vec())
    };
    part_offsets(file).map(part).collect()
}

/// A fixture, unsigned, with one part's body changed.
fn edited(name: &str, tag: &[u8; 4], edit: impl FnOnce(&mut Vec<u8>)) -> Vec<u8> {
    let mut parts = split(&fixture(name));
    edit(&mut parts.iter_mut().find(|part| part.0 == *tag).unwrap().1);
    assemble(&parts)
}

/// Each problem's code and bytes, but for the container's being unsigned.
fn problems(document: &Document) -> Vec<(String, Span)> {
    let verdict = document.validate(&Rules::default());
    let listed = verdict.diagnostics.listed().iter().filter(|it| it.code != "container/unsigned");
    listed.map(|problem| (problem.code.to_string(), problem.span)).collect()
}

#[track_caller]
fn assert_problems(bytes: Vec<u8>, expected: &[(&str, u32, u32)]) -> Document {
    let document = open(bytes);
    let expected = expected.iter().map(|&(code, at, length)| (code.into(), Span::new(at, length)));
    assert_eq!(problems(&document), expected.collect::<Vec<_>>());
    document
}

#[track_caller]
fn row(document: &Document, path: &[&str]) -> Node {
    let root = Node::group("", Span::default(), document.outline());
    path.iter().fold(root, |node, label| {
        node.children.iter().find(|child| child.label == *label).expect(label)
    })
}

fn values(facts: impl IntoIterator<Item = Fact>, label: &str) -> Vec<String> {
    facts.into_iter().filter(|fact| fact.label == label).map(|fact| fact.value).collect()
}

fn overview(document: &Document, label: &str) -> Vec<String> {
    values(document.overview().groups.into_iter().flat_map(|group| group.facts), label)
}
