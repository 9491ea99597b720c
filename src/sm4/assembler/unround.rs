//! FXC's listing rounds floats, and shows some bit masks as `0.000000`. Where a line of it still
//! says what the container's own code says, it gets that code's exact values back.

use std::collections::VecDeque;

use hashbrown::HashMap;

use super::{Assembler, scanner, values};
use crate::model::{Printer, Span};
use crate::sm4::Program;
use crate::sm4::instruction::Instruction;
use crate::sm4::print::Pen;
use crate::sm4::version::Version;
use crate::sm4::words::Words;

/// Whether the text ends as FXC's listing does, and the lossless one does not.
pub fn is_rounded(text: &str) -> bool {
    text.contains("\n// Approximately ")
}

/// The instruction, or each row of its constants. The flag tells a row.
fn lines(instruction: Instruction<'_>) -> impl Iterator<Item = (bool, Words<'_>)> {
    let rows = instruction.constants().unwrap_or_default().chunks(4).map(|row| (true, row));
    rows.chain(instruction.fields().map(|fields| (false, instruction.words.before(fields.rest))))
}

/// What a line gives when it is listed and assembled.
fn rounded(is_row: bool, words: Words, version: Version) -> Option<Vec<u8>> {
    let mut out = Printer::plain();
    let mut pen = Pen { out: &mut out, version, exact: false, hints: None };
    match is_row {
        true => pen.literals(words, b'x', " "),
        false => pen.instruction(Instruction::new(words, version)),
    }
    let mut assembler = Assembler::new(scanner(out.text()), version);
    assembler.suggests = false;
    match is_row {
        true => (0..4).try_for_each(|_| assembler.word(|text| values::literal(text, b'x'))).ok()?,
        false => assembler.statement().ok()?,
    }
    let bytes = assembler.bytes();
    (bytes.len() == words.bytes().len()).then_some(bytes)
}

pub fn unround(body: &mut [u8], version: Version, original: &Program) {
    // Lines that read the same take their turns in order.
    let mut exact: HashMap<(bool, Vec<u8>), VecDeque<Words>> = HashMap::new();
    for (is_row, words) in original.instructions().flat_map(lines) {
        if let Some(bytes) = rounded(is_row, words, original.version) {
            exact.entry((is_row, bytes)).or_default().push_back(words);
        }
    }
    let written = body.to_vec();
    let mut rest = Words::new(&written, Span::of(&written)).skip(2);
    while let Some(words) = Instruction::stated_length(rest).and_then(|it| rest.take(it as usize)) {
        for (is_row, line) in lines(Instruction::new(words, version)) {
            let turns = exact.get_mut(&(is_row, line.bytes().to_vec()));
            if let Some(found) = turns.and_then(VecDeque::pop_front) {
                // An opcode token stays, since its length may have counted a spare dword.
                let kept = usize::from(!is_row);
                body[line.skip(kept).span().range()].copy_from_slice(found.skip(kept).bytes());
            }
        }
    }
}
