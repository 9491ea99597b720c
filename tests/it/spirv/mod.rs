//! Reading, listing and outlining SPIR-V.

mod assembler;
mod damage;
mod encoding;
mod extremes;
mod grammar;
mod listing;
mod outline;
mod overview;
mod reflection;

use std::fs;

use shaderscope::Document;
use shaderscope::internal::spirv::grammar::Op;
use shaderscope::model::Printer;

use crate::common::fixture_path;

const FIXTURES: &str = "spirv/listings";

fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixture_path(FIXTURES).join(name)).unwrap()
}

/// The file names of the modules, sorted.
fn fixture_names() -> Vec<String> {
    let entries = fs::read_dir(fixture_path(FIXTURES)).unwrap();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let mut modules: Vec<_> = names.filter(|name| name.ends_with(".spv")).collect();
    modules.sort();
    assert!(!modules.is_empty());
    modules
}

fn instruction(opcode: Op, operands: &[u32]) -> Vec<u32> {
    [&[(operands.len() as u32 + 1) << 16 | opcode.0], operands].concat()
}

/// An instruction whose last operand is a string.
fn with_string(opcode: Op, operands: &[u32], string: &str) -> Vec<u32> {
    let mut bytes = string.as_bytes().to_vec();
    bytes.resize(string.len() / 4 * 4 + 4, 0);
    let words = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
    instruction(opcode, &operands.iter().copied().chain(words).collect::<Vec<_>>())
}

/// A SPIR-V 1.6 file that claims the largest id bound.
fn file(instructions: &[Vec<u32>]) -> Vec<u8> {
    let words = [0x0723_0203, 0x0001_0600, 0, u32::MAX, 0].into_iter().chain(instructions.concat());
    words.flat_map(u32::to_le_bytes).collect()
}

fn open(instructions: &[Vec<u32>]) -> Document {
    Document::open(file(instructions)).unwrap()
}

fn big_endian(file: &[u8]) -> Vec<u8> {
    file.chunks(4).flat_map(|word| word.iter().rev()).copied().collect()
}

fn print(document: &Document, mut printer: Printer) -> Printer {
    document.listing().unwrap().print(0..usize::MAX, &mut printer);
    printer
}

/// The listing after its header, without indentation.
fn code(document: &Document) -> Vec<String> {
    let printer = print(document, Printer::plain());
    printer.text().lines().skip(5).map(|line| line.trim().to_owned()).collect()
}
