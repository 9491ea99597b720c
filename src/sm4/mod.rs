//! The code of shader models 4.0 to 5.1.
//!
//! A program is a flat index of where its instructions start. [`opcodes`] says what follows each
//! opcode token, and the tree, the listing, the checks and the assembler all go by it.

pub mod assembler;
mod check;
mod controls;
mod declarations;
mod flow;
mod hints;
mod instruction;
mod listing;
mod numbers;
mod opcodes;
mod operand;
mod outline;
mod print;
mod version;
mod words;

use bytes::Bytes;

pub use self::controls::{DOMAIN, INPUT_PRIMITIVE, OUTPUT_PRIMITIVE, PARTITIONING, TOPOLOGY};
pub use self::declarations::{DIMENSION_KINDS, element_name};
pub use self::flow::Flow;
use self::instruction::Instruction;
use self::version::Version;
use self::words::Words;
use crate::model::{Code, Diagnostic, Reader, Span, codes, counted};

codes! {
    LENGTH = "sm4/instruction-length": "An instruction's length is too small, or leads past the end of the program.";
}

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [CODES, check::CODES, assembler::CODES].into_iter().flatten()
}

pub struct Program {
    file: Bytes,
    /// From the version token to the end of the part.
    span: Span,
    version: Version,
    /// Where each instruction starts, and then where the last one ends.
    bounds: Vec<u32>,
    /// Where the program ends, which is later if an instruction's length is wrong.
    end: u32,
    needs_debug_layer: bool,
}

impl Program {
    /// Finds the instructions from the reader's position to `end`. Its region starts with the
    /// program's version token.
    pub fn read(r: &mut Reader, end: u32) -> Self {
        let (span, code) = (r.bounds(), Span::between(r.position(), end));
        let mut rest = Words::new(r.file(), code);
        let mut bounds = Vec::with_capacity(rest.len() / 6 + 2);
        bounds.push(code.offset);
        let version = Version(r.peek_at(span.offset).unwrap_or(0));
        let mut needs_debug_layer = false;
        while !rest.is_empty() {
            let length = Instruction::stated_length(rest);
            let Some(words) = length.and_then(|length| rest.take(length as usize)) else {
                let message = match length {
                    None => "The instruction's length does not even cover its opcode".to_owned(),
                    Some(length) => format!(
                        "The instruction needs {}, but the program ends after {}",
                        counted(length, "dword"),
                        rest.len()
                    ),
                };
                let problem = Diagnostic::error(LENGTH, Span::new(rest.offset(), 4), message);
                r.report(problem.at_instruction(bounds.len() as u32 - 1));
                break;
            };
            needs_debug_layer |= declarations::is_for_debugging(Instruction::new(words, version));
            bounds.push(rest.offset());
        }
        Self { file: r.file().clone(), span, version, bounds, end, needs_debug_layer }
    }

    fn len(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    fn instruction(&self, index: usize) -> Instruction<'_> {
        let span = Span::between(self.bounds[index], self.bounds[index + 1]);
        Instruction::new(Words::new(&self.file, span), self.version)
    }

    #[inline]
    fn instructions(&self) -> impl Iterator<Item = Instruction<'_>> {
        let mut rest = Words::new(&self.file, Span::between(self.bounds[0], self.end));
        self.bounds.array_windows().map_while(move |[start, end]| {
            Some(Instruction::new(rest.take((end - start) as usize / 4)?, self.version))
        })
    }

    /// What follows an instruction whose length is wrong.
    fn unread(&self) -> Span {
        Span::between(self.bounds[self.len()], self.end)
    }
}
