//! What the listing's syntax leaves out: an id's type or value, a number's meaning.

use super::grammar::{Category, Class, MemorySemantics, Op, OperandKind, Scope};
use super::{Id, Instruction, Module, Operand};

/// Longer lists are cut, so that a hint costs little however large its definition is.
const MOST_ITEMS: usize = 16;
const MOST_LETTERS: usize = 80;

pub(super) fn of_operand(instruction: Instruction, operand: Operand) -> Option<String> {
    let module = instruction.module;
    match (operand.kind, operand.kind.category()) {
        (_, Category::Id) => meaning(module, operand).or_else(|| of_id(module, operand.id())),
        (OperandKind::LiteralExtInstInteger, _) if !instruction.ext_set()?.has_mnemonics() => {
            Some(instruction.ext_entry()?.name().to_owned())
        }
        _ => instruction.typed_number(operand)?.in_decimal(),
    }
}

/// The scope or the memory semantics that a constant stands for.
pub(super) fn meaning(module: &Module, operand: Operand) -> Option<String> {
    let value = || {
        let constant =
            module.definition(operand.id()).filter(|found| found.opcode() == Op::Constant);
        u32::try_from(constant?.constant()?.bits()).ok()
    };
    match operand.kind {
        OperandKind::IdScope => Some(Scope(value()?).to_string()),
        OperandKind::IdMemorySemantics => Some(MemorySemantics(value()?).to_string()),
        _ => None,
    }
}

/// `%v4float` for a value, `%float = 0.5` for a constant, `OpTypeVector %float 4` for a type.
pub(super) fn of_id(module: &Module, id: Id) -> Option<String> {
    let Some(definition) = module.definition(id) else { return Some("not defined".to_owned()) };
    let Some(type_id) = definition.result_type() else {
        return match definition.opcode() {
            Op::String | Op::ExtInstImport => Some(excerpt(definition, 2)),
            Op::TypeOpaque => None,
            opcode if opcode.class() == Class::TypeDeclaration && !definition.is_malformed() => {
                let operands = definition.operands().skip(1);
                let operands =
                    listed(operands.map(|operand| definition.operand_text(operand)), " ");
                Some(format!("{opcode} {operands}").trim_end().to_owned())
            }
            _ => None,
        };
    };
    let type_name = module.name_of(type_id);
    let is_default = matches!(
        definition.opcode(),
        Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse | Op::SpecConstantComposite
    );
    Some(match constant_value(definition) {
        Some(value) if is_default => format!("{type_name} = {value} by default"),
        Some(value) => format!("{type_name} = {value}"),
        None if definition.opcode() == Op::Function => format!("function returning {type_name}"),
        None => type_name.to_string(),
    })
}

/// The start of the string at word `n`.
pub(super) fn excerpt(instruction: Instruction, n: usize) -> String {
    let string = instruction.string_start(n, MOST_LETTERS + 1);
    match string.char_indices().nth(MOST_LETTERS) {
        Some((cut, _)) => format!("{}…", &string[..cut]),
        None => string.into_owned(),
    }
}

fn constant_value(definition: Instruction) -> Option<String> {
    if !matches!(definition.opcode(), Op::ConstantComposite | Op::SpecConstantComposite) {
        return scalar_value(definition);
    }
    let module = definition.module;
    let parts = definition.words.iter().skip(3).map(|&word| {
        let value = module.definition(Id(word)).and_then(scalar_value);
        value.unwrap_or_else(|| module.name_of(Id(word)).to_string())
    });
    Some(format!("({})", listed(parts, ", ")))
}

pub(super) fn scalar_value(definition: Instruction) -> Option<String> {
    Some(match definition.opcode() {
        Op::ConstantTrue | Op::SpecConstantTrue => "true".to_owned(),
        Op::ConstantFalse | Op::SpecConstantFalse => "false".to_owned(),
        Op::ConstantNull => "null".to_owned(),
        _ => {
            let number = definition.constant().filter(|number| number.words.len() <= MOST_ITEMS)?;
            number.in_decimal().unwrap_or_else(|| number.to_string())
        }
    })
}

/// The first few `items`, and an ellipsis for any others.
pub(super) fn listed(mut items: impl Iterator<Item = String>, separator: &str) -> String {
    let mut shown: Vec<_> = items.by_ref().take(MOST_ITEMS).collect();
    shown.extend(items.next().map(|_| "…".to_owned()));
    shown.join(separator)
}
