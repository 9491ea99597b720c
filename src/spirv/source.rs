//! The source lines behind instructions, from `OpLine` or from NonSemantic debug information.

use std::collections::BTreeMap;

use super::grammar::{ExtSet, Op, ShaderDebug};
use super::{Id, Instruction, Module};
use crate::model::{Diagnostic, SourceLine, TextLines};

/// How much of a name or a line a problem keeps.
const LONGEST_QUOTE: usize = 200;

/// A file, as the `OpString` of its name or as a `DebugSource`, and a line in it.
type Position = (Id, u32);

fn debug_kind(instruction: Instruction) -> Option<ShaderDebug> {
    let is_debug =
        instruction.opcode().is_extended() && instruction.ext_set() == Some(ExtSet::ShaderDebug);
    is_debug.then(|| ShaderDebug(instruction.word(4)))
}

/// The position that holds from `instruction` on, given the one before it.
fn advance(position: Option<Position>, instruction: Instruction) -> Option<Position> {
    match (instruction.opcode(), debug_kind(instruction)) {
        (Op::Line, _) => Some((instruction.id(1), instruction.word(2))),
        (_, Some(ShaderDebug::DebugLine)) => {
            let line = instruction.module().definition(instruction.id(6))?.constant()?;
            Some((instruction.id(5), line.bits() as u32))
        }
        (Op::NoLine | Op::Label | Op::FunctionEnd, _) | (_, Some(ShaderDebug::DebugNoLine)) => None,
        _ => position,
    }
}

/// Gives each problem of an instruction the line that the instruction was compiled from.
pub(super) fn quote(module: &Module, problems: &mut [Diagnostic]) {
    let mut problems: Vec<_> = problems.iter_mut().filter(|it| it.instruction.is_some()).collect();
    problems.sort_by_key(|problem| problem.instruction);
    let (mut position, mut passed, mut texts) = (None, 0, BTreeMap::new());
    for problem in problems {
        let end = problem.instruction.map_or(0, |index| index + 1).min(module.instruction_count());
        position = module.instructions_in(passed..end).fold(position, advance);
        passed = end;
        let Some((file, line @ 1..)) = position else { continue };
        let Some(source) = module.definition(file) else { continue };
        let name = if source.opcode() == Op::String {
            Some(source)
        } else {
            module.definition(source.id(5))
        };
        let lines = texts.entry(file).or_insert_with(|| embedded_text(source).map(TextLines::new));
        let text =
            lines.as_ref().and_then(|lines| Some(&lines.text()[lines.range(line as usize - 1)?]));
        let cut = |text: &str| text[..text.floor_char_boundary(LONGEST_QUOTE)].to_owned();
        problem.source = name.filter(|name| name.opcode() == Op::String).map(|name| SourceLine {
            file: cut(&name.string(2)),
            line,
            text: text.map(|text| cut(text.trim())),
        });
    }
}

/// The pieces of a file's text, joined.
fn embedded_text(file: Instruction) -> Option<String> {
    let module = file.module();
    let after =
        |first: Instruction| module.instructions_in(first.index() + 1..module.instruction_count());
    let string = |id| {
        module.definition(id).filter(|it| it.opcode() == Op::String).map(|it| it.string_bytes(2))
    };
    let pieces: Vec<_> = if file.opcode() == Op::String {
        let holds_it =
            |it: &Instruction| it.opcode() == Op::Source && Some(it.id(3)) == file.result();
        let first = module.section(super::Section::Debug).find(holds_it)?;
        let more = after(first).take_while(|it| it.opcode() == Op::SourceContinued);
        [first.string_bytes(4)].into_iter().chain(more.map(|it| it.string_bytes(1))).collect()
    } else {
        let more =
            after(file).take_while(|it| debug_kind(*it) == Some(ShaderDebug::DebugSourceContinued));
        [string(file.id(6))?].into_iter().chain(more.map_while(|it| string(it.id(5)))).collect()
    };
    // Many pieces may share one string, so the whole could far outgrow the module.
    let mut room = module.span().length as usize;
    let fitting = pieces
        .into_iter()
        .map_while(|piece| room.checked_sub(piece.len()).map(|left| (room = left, piece).1));
    let text = String::from_utf8_lossy(&fitting.collect::<Vec<_>>().concat()).into_owned();
    // For SPIR-V 1.0, glslang puts its options before the first line.
    let own =
        text.starts_with("// OpModuleProcessed").then(|| text.split_once("#line 1\n")).flatten();
    Some(own.map_or(text.as_str(), |(_, own)| own).to_owned()).filter(|text| !text.is_empty())
}
