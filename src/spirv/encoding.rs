//! Holds one instruction's words against its layout in the grammar.

use super::grammar::{Category, Entry, ExtSet, Op, OperandKind, OperandSpec, Quantifier, set_bits};
use super::instruction::Usage;
use super::places::is_specializable;
use super::{Id, Instruction, Operand};
use crate::model::{Diagnostic, codes, counted};

codes! {
    WORD_COUNT = "spirv/word-count": "An instruction's word count is 0, or runs past the end of the file.";
    UNKNOWN_OPCODE = "spirv/unknown-opcode": "An opcode is not in the grammar.";
    UNKNOWN_ENUMERANT = "spirv/unknown-enumerant": "An enumerant or a mask bit is not in the grammar.";
    UNKNOWN_SET = "spirv/unknown-extended-set": "An extended instruction set is unknown, or was not imported.";
    UNKNOWN_EXTENDED = "spirv/unknown-extended-instruction": "An extended instruction is not in its set.";
    MISSING_OPERAND = "spirv/missing-operand": "An instruction ends before an operand that it needs.";
    EXTRA_OPERAND = "spirv/extra-operand": "An instruction goes on after its last operand.";
    ZERO_ID = "spirv/id-zero": "An id is 0.";
    REDEFINED = "spirv/id-redefined": "Two instructions have the same result id.";
    UNTERMINATED = "spirv/unterminated-string": "A string has no closing zero within its instruction.";
    LITERAL_TYPE = "spirv/literal-type": "A literal's size cannot be told, because its type is no number type.";
    SPEC_OPCODE = "spirv/spec-constant-opcode": "`OpSpecConstantOp` holds an operation that it cannot perform.";
}

/// The first thing wrong with an instruction. Operands are given by their first word.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    WordCount,
    UnknownOpcode,
    Missing(&'static OperandSpec),
    Operand(usize, OperandFault),
    /// Its layout depends on an instruction whose own fault has been reported.
    Inherited,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum OperandFault {
    Extra,
    ZeroId,
    Redefined,
    UnknownEnumerant,
    UnknownBit(u32),
    UnknownSet,
    NotAnImport,
    UnknownExtended,
    NotSpecializable,
    Unterminated,
    LiteralType,
    ShortLiteral,
}

/// For the forms that are too common for [`check`] to walk: an extended instruction, or some ids
/// and integers and then one good string, number, enumerant or empty mask. Gives where the leading
/// ids end, which are still to be checked.
#[inline]
pub(super) fn usual_form(instruction: Instruction, entry: &Entry) -> Option<(usize, Usage)> {
    let (opcode, result_word) = (Op(entry.value), entry.shape.result_word());
    if opcode.is_extended() {
        return instruction.plain_id_words().map(|end| (end, Usage::plain(end, result_word, 4)));
    }
    let (ids, plain) = entry.shape.plain_start();
    let (last, later) = entry.operands().get(usize::from(plain)..)?.split_first()?;
    let (&value, rest) = instruction.words.get(usize::from(plain) + 1..)?.split_first()?;
    let end = usize::from(ids) + 1;
    let usage = Usage::plain(end, result_word, 0);
    let (usage, rest_length) = match last.kind {
        _ if last.quantifier != Quantifier::One => return None,
        OperandKind::FunctionControl if value == 0 && rest.first() > Some(&0) => {
            (Usage::plain(end + 2, result_word, end), 1)
        }
        _ if later.first().is_some_and(|it| it.quantifier == Quantifier::One) => return None,
        OperandKind::LiteralString if opcode != Op::ExtInstImport => {
            let has_zero = |word: &u32| word.wrapping_sub(0x0101_0101) & !word & 0x8080_8080 != 0;
            (usage, instruction.words[usize::from(plain) + 1..].iter().position(has_zero)?)
        }
        OperandKind::LiteralContextDependentNumber => {
            (usage, instruction.literal_type()?.words().checked_sub(1)?)
        }
        kind if value == 0 && kind.category() == Category::BitEnum => (usage, 0),
        kind if kind.category() == Category::ValueEnum => {
            let parameters = kind.enumerant(value)?.operands();
            let is_integer = |it: &OperandSpec| it.kind == OperandKind::LiteralInteger;
            parameters.iter().all(is_integer).then_some(())?;
            (usage.with_enumerant(plain + 1), parameters.len())
        }
        _ => return None,
    };
    (rest.len() == rest_length).then_some((end, usage))
}

/// Checks an instruction whose result has not been recorded yet.
pub(super) fn check(instruction: Instruction) -> Result<Usage, Fault> {
    if !instruction.is_whole() {
        // After a word count that is too small, an operand reads as a first word.
        let previous =
            instruction.index.checked_sub(1).map(|index| instruction.module.instruction(index));
        let is_stray_operand =
            instruction.word(0) >> 16 == 0 && previous.is_some_and(Instruction::is_malformed);
        return Err(if is_stray_operand { Fault::Inherited } else { Fault::WordCount });
    }
    instruction.opcode().entry().ok_or(Fault::UnknownOpcode)?;
    let (mut operands, mut usage) = (instruction.operands(), Usage::NOTHING);
    for operand in &mut operands {
        usage.add(operand);
        if let Some(fault) = operand_fault(instruction, operand) {
            let inherited = is_inherited(instruction, fault);
            return Err(if inherited {
                Fault::Inherited
            } else {
                Fault::Operand(operand.start, fault)
            });
        }
    }
    operands.missing().map_or(Ok(usage), |place| Err(Fault::Missing(place)))
}

#[inline]
fn operand_fault(instruction: Instruction, operand: Operand) -> Option<OperandFault> {
    use OperandFault::*;
    let (kind, value, opcode) = (operand.kind, operand.value(), instruction.opcode());
    match (kind, kind.category()) {
        (_, Category::Id) if value == 0 => Some(ZeroId),
        (OperandKind::IdResult, _) => {
            instruction.module.definition_index(Id(value)).map(|_| Redefined)
        }
        (_, Category::Id) => {
            let is_set = opcode.is_extended() && operand.start == 3;
            (is_set && instruction.ext_set().is_none()).then_some(NotAnImport)
        }
        (_, Category::ValueEnum) => kind.enumerant(value).is_none().then_some(UnknownEnumerant),
        (_, Category::BitEnum) => {
            set_bits(value).find(|&bit| kind.enumerant(bit).is_none()).map(UnknownBit)
        }
        (OperandKind::LiteralString, _) => {
            let string = instruction.string_bytes(operand.start);
            if string.len() == operand.words.len() * 4 {
                return Some(Unterminated);
            }
            (opcode == Op::ExtInstImport && ExtSet::from_import(string).is_none())
                .then_some(UnknownSet)
        }
        (OperandKind::LiteralExtInstInteger, _) => {
            let open = instruction.ext_set().is_some_and(ExtSet::is_non_semantic);
            (!open && instruction.ext_entry().is_none()).then_some(UnknownExtended)
        }
        (OperandKind::LiteralSpecConstantOpInteger, _) => {
            (!is_specializable(Op(value))).then_some(NotSpecializable)
        }
        (OperandKind::LiteralContextDependentNumber, _) => {
            (operand.words.len() < instruction.literal_type()?.words()).then_some(ShortLiteral)
        }
        (OperandKind::Raw, _) => {
            let is_typed = matches!(opcode, Op::Constant | Op::SpecConstant | Op::Switch);
            Some(if is_typed && instruction.literal_type().is_none() { LiteralType } else { Extra })
        }
        _ => None,
    }
}

#[cold]
fn is_inherited(instruction: Instruction, fault: OperandFault) -> bool {
    let module = instruction.module;
    let is_damaged =
        |id| module.definition(id).map_or(module.has_unread_words(), Instruction::is_malformed);
    match fault {
        OperandFault::NotAnImport => is_damaged(instruction.id(3)),
        OperandFault::LiteralType => {
            is_damaged(instruction.id(1))
                || module.type_of(instruction.id(1)).is_some_and(is_damaged)
        }
        _ => false,
    }
}

impl Fault {
    pub fn describe(self, instruction: Instruction) -> Diagnostic {
        let opcode = instruction.opcode();
        let diagnostic = match self {
            Self::WordCount => describe_word_count(instruction),
            Self::Missing(place) => {
                let name =
                    instruction.ext_entry().map_or(opcode.to_string(), |entry| entry.name().into());
                let message = format!("`{name}` ends before its `{}` operand", place.name());
                Diagnostic::error(MISSING_OPERAND, instruction.span(), message)
            }
            Self::Operand(start, fault) => {
                let operand = instruction.operands().find(|operand| operand.start == start);
                fault.describe(instruction, operand.expect("the same walk found the fault"))
            }
            Self::UnknownOpcode | Self::Inherited => {
                let message = format!("`{}` is no known opcode", opcode.0);
                Diagnostic::error(UNKNOWN_OPCODE, instruction.word_span(0), message)
            }
        };
        let place = instruction.entry().map(|entry| entry.name().into());
        Diagnostic { place, ..diagnostic.at_instruction(instruction.index) }
    }
}

fn describe_word_count(instruction: Instruction) -> Diagnostic {
    let count = instruction.word(0) >> 16;
    let left = counted(instruction.module.span().end() - instruction.span().offset, "byte");
    let message = if count == 0 {
        let skipped = counted(instruction.words.len(), "word");
        format!("The word count is `0`, so {skipped} from here cannot be read")
    } else {
        format!(
            "The instruction takes {}, but the file ends after {left} of it",
            counted(count * 4, "byte")
        )
    };
    Diagnostic::error(WORD_COUNT, instruction.word_span(0), message)
}

impl OperandFault {
    fn describe(self, instruction: Instruction, operand: Operand) -> Diagnostic {
        let (label, value, module) = (operand.label(), operand.value(), instruction.module);
        let kind = operand.kind.name();
        let (code, message) = match self {
            Self::Extra => {
                let extra = counted(operand.words.len(), "word");
                (
                    EXTRA_OPERAND,
                    format!("`{}` has {extra} after its last operand", instruction.opcode()),
                )
            }
            Self::ZeroId => (ZERO_ID, format!("`{label}` is `0`, but ids start at 1")),
            Self::Redefined => (REDEFINED, format!("`{}` is defined twice", operand.id())),
            Self::UnknownEnumerant => (UNKNOWN_ENUMERANT, format!("{kind} `{value}` is not known")),
            Self::UnknownBit(bit) => {
                (UNKNOWN_ENUMERANT, format!("{kind} bit `{bit:#x}` is not known"))
            }
            Self::UnknownSet => {
                let name: String = instruction.string(operand.start).chars().take(80).collect();
                (
                    UNKNOWN_SET,
                    format!(
                        "`{name}` is no known instruction set, and does not start with `NonSemantic.`"
                    ),
                )
            }
            Self::NotAnImport => (
                UNKNOWN_SET,
                format!(
                    "The set, `{}`, is not the result of an earlier `OpExtInstImport`",
                    operand.id()
                ),
            ),
            Self::UnknownExtended => {
                let set =
                    instruction.ext_set().map_or("", ExtSet::import_name).trim_end_matches('.');
                (UNKNOWN_EXTENDED, format!("`{set}` has no instruction `{value}`"))
            }
            Self::NotSpecializable => (
                SPEC_OPCODE,
                format!("A specialization constant cannot be computed by `{}`", Op(value)),
            ),
            Self::Unterminated => {
                (UNTERMINATED, format!("`{label}` has no closing zero before the instruction ends"))
            }
            Self::LiteralType => return describe_literal_type(instruction),
            Self::ShortLiteral => {
                let needed =
                    counted(instruction.literal_type().map_or(0, |number| number.words()), "word");
                (
                    MISSING_OPERAND,
                    format!(
                        "`{label}` takes {needed} in its type, but has {}",
                        operand.words.len()
                    ),
                )
            }
        };
        let diagnostic = Diagnostic::error(code, instruction.words_span(operand.range()), message);
        match module.definition(operand.id()) {
            Some(first) if matches!(self, Self::Redefined) => {
                diagnostic.related(first.span(), "first defined here")
            }
            _ => diagnostic,
        }
    }
}

fn describe_literal_type(instruction: Instruction) -> Diagnostic {
    let id = instruction.id(1);
    let message = match instruction.opcode() {
        Op::Switch => format!(
            "The selector, `{id}`, is no integer defined earlier, so the cases cannot be read"
        ),
        _ => format!(
            "The type, `{id}`, is no integer or floating-point type defined earlier, so the value cannot be read"
        ),
    };
    let diagnostic = Diagnostic::error(LITERAL_TYPE, instruction.word_span(1), message);
    match instruction.module.definition(id) {
        Some(definition) => diagnostic.related(definition.span(), "defined here"),
        None => diagnostic,
    }
}
