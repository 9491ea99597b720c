//! Checks that instructions are encoded as their opcodes ask, and that blocks nest.

use super::Program;
use super::instruction::{Fields, is_operand};
use super::opcodes::Nesting;
use super::operand::{Operand, REGISTERS};
use crate::model::{Code, Diagnostic, Diagnostics, Severity, Span, codes};

codes! {
    UNKNOWN = "sm4/unknown-value": "An opcode or a register type is not one of shader models 4.0 to 5.1.";
    OPERANDS = "sm4/operands": "An instruction's operands cannot be read within its length.";
    NESTING = "sm4/nesting": "An `if`, `loop` or `switch` is not closed, or is closed by the wrong instruction.";
}

impl Program {
    pub fn check(&self, problems: &mut Diagnostics) {
        let mut report = |index: usize, code: Code, span: Span, message: &dyn Fn() -> String| {
            problems.push_with(Severity::Error, || {
                Diagnostic::error(code, span, message()).at_instruction(index as u32)
            });
        };
        let name = |index: usize| self.instruction(index).opcode().map_or("", |it| it.name);
        let first_word = |index: usize| Span::new(self.bounds[index], 4);
        let mut open = Vec::new();
        for (index, instruction) in self.instructions().enumerate() {
            let Some(opcode) = instruction.opcode() else {
                let message = || format!("`{}` is no known opcode", instruction.number());
                report(index, UNKNOWN, first_word(index), &message);
                continue;
            };
            let fields = instruction.fields();
            if instruction.data().is_none() && fields.is_none() {
                let message =
                    || format!("The operands of `{}` are cut short or garbled", opcode.name);
                report(index, OPERANDS, instruction.words.span(), &message);
            } else if let Some((register, span)) = fields.as_ref().and_then(unknown_register) {
                report(index, UNKNOWN, span, &|| format!("`{register}` is no known register type"));
            }
            if let Nesting::Closes | Nesting::Divides = opcode.nesting {
                let wanted = opcode.name.strip_prefix("end").unwrap_or("if");
                let innermost = open.pop().map(name);
                if !innermost
                    .is_some_and(|it| it == wanted || (it, opcode.name) == ("else", "endif"))
                {
                    report(index, NESTING, first_word(index), &|| match innermost {
                        Some(block) => format!("`{}` cannot end the open `{block}`", opcode.name),
                        None => format!("`{}` has no `{wanted}` before it", opcode.name),
                    });
                }
            }
            if let Nesting::Opens | Nesting::Divides = opcode.nesting {
                open.push(index);
            }
        }
        // The ends may well be in what could not be read.
        for index in open.into_iter().filter(|_| self.unread().is_empty()) {
            report(index, NESTING, first_word(index), &|| {
                format!("`{}` is never closed", name(index))
            });
        }
    }
}

fn unknown_register(fields: &Fields) -> Option<(u32, Span)> {
    let operands = fields.list().filter(|field| is_operand(field.0));
    operands
        .map(|(_, words)| (Operand::new(words).register(), words.span()))
        .find(|&(register, _)| register as usize >= REGISTERS.len())
}
