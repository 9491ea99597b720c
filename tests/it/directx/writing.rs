//! What the tests of the assemblers share.

use shaderscope::AssemblyOptions;
use shaderscope::model::{Listing, Printer, Severity};

use super::{fixture, open};

pub fn fixture_text(name: &str) -> String {
    String::from_utf8(fixture(name)).unwrap()
}

pub fn text_of(listing: &dyn Listing) -> String {
    let mut printer = Printer::linked();
    listing.print(0..listing.line_count(), &mut printer);
    assert_eq!(printer.lines().len(), listing.line_count());
    printer.text().to_owned()
}

pub fn lossless_text(bytes: Vec<u8>) -> String {
    text_of(&*open(bytes).lossless_listing().unwrap())
}

#[track_caller]
pub fn assembled_with(text: &str, options: &AssemblyOptions) -> Vec<u8> {
    let result = shaderscope::assemble(text.as_bytes(), options);
    assert!(!result.diagnostics.has_errors(), "{text}\n{:?}", result.diagnostics.listed());
    result.bytes
}

#[track_caller]
pub fn assembled(text: &str) -> Vec<u8> {
    assembled_with(text, &AssemblyOptions::default())
}

/// Each as `line:column text`.
pub fn errors(text: &str) -> Vec<String> {
    let problems = shaderscope::assemble(text.as_bytes(), &AssemblyOptions::default()).diagnostics;
    let errors = problems.listed().iter().filter(|it| it.severity == Severity::Error);
    let quotes = errors.map(|error| error.assembly.as_ref().unwrap());
    quotes.map(|it| format!("{}:{} {}", it.line, it.column, it.excerpt[1])).collect()
}
