//! The source lines behind instructions, from `OpLine` or from NonSemantic debug information.

use std::collections::BTreeMap;

use super::grammar::{ExtSet, Op, ShaderDebug};
use super::{Header, Id, Instruction, Module, Section};
use crate::model::{Diagnostic, Order, SourceFile, SourceLine, Sources, TextLines};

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

/// The files that debug information speaks of, each read when it is first asked for.
struct Files<'a> {
    module: &'a Module,
    /// The `OpSource` that holds the text of each name.
    holders: BTreeMap<Id, Instruction<'a>>,
    /// Many files or pieces may share one string, so their sum could far outgrow the module.
    room: usize,
}

impl<'a> Files<'a> {
    fn of(module: &'a Module) -> Self {
        let holders =
            module.section(Section::Debug).filter(|it| holds_text(*it)).map(|it| (it.id(3), it));
        Self { module, holders: holders.collect(), room: 2 * module.span().length as usize }
    }

    fn string(&self, id: Id) -> Option<Instruction<'a>> {
        self.module.definition(id).filter(|it| it.opcode() == Op::String)
    }

    fn read(&mut self, file: Id) -> Option<SourceFile> {
        let module = self.module;
        let after = |first: Instruction| {
            module.instructions_in(first.index() + 1..module.instruction_count())
        };
        // Each piece of text, and the word at which it starts in its instruction.
        let (name, pieces): (_, Vec<_>) = match (self.string(file), self.holders.get(&file)) {
            (Some(name), None) => (name, Vec::new()),
            (Some(name), Some(&first)) => {
                let more = after(first).take_while(|it| it.opcode() == Op::SourceContinued);
                (name, [(first, 4)].into_iter().chain(more.map(|it| (it, 1))).collect())
            }
            (None, _) => {
                let source = module
                    .definition(file)
                    .filter(|it| debug_kind(*it) == Some(ShaderDebug::DebugSource))?;
                let more = after(source)
                    .take_while(|it| debug_kind(*it) == Some(ShaderDebug::DebugSourceContinued));
                let strings = [source.id(6)].into_iter().chain(more.map(|it| it.id(5)));
                (
                    self.string(source.id(5))?,
                    strings.map_while(|id| Some((self.string(id)?, 2))).collect(),
                )
            }
        };
        let mut bytes = Vec::new();
        for (holder, word) in &pieces {
            let Some(left) = self.room.checked_sub(holder.span().length as usize) else {
                self.room = 0;
                break;
            };
            self.room = left;
            bytes.extend(holder.string_bytes(*word));
        }
        let text = String::from_utf8_lossy(&bytes);
        // For SPIR-V 1.0, glslang puts its options before the first line.
        let own = text
            .starts_with("// OpModuleProcessed")
            .then(|| text.split_once("#line 1\n"))
            .flatten();

        Some(SourceFile {
            name: cut(&name.string_start(2, LONGEST_QUOTE / 4)),
            text: own.map_or(&*text, |(_, own)| own).to_owned(),
            span: pieces.first().map_or(name, |(holder, _)| *holder).span(),
        })
    }
}

fn holds_text(instruction: Instruction) -> bool {
    match debug_kind(instruction) {
        Some(ShaderDebug::DebugSource) => instruction.words().len() > 6,
        _ => instruction.opcode() == Op::Source && instruction.word(4) != 0,
    }
}

fn cut(text: &str) -> String {
    text[..text.floor_char_boundary(LONGEST_QUOTE)].to_owned()
}

fn text_holders(module: &Module) -> impl Iterator<Item = Instruction<'_>> {
    module.instructions().take_while(|it| it.opcode() != Op::Function).filter(|it| holds_text(*it))
}

pub(super) fn is_embedded(module: &Module) -> bool {
    text_holders(module).next().is_some()
}

pub(super) fn gather(module: &Module) -> Sources {
    let (mut files, mut sources) = (Files::of(module), Sources::default());
    let (mut by_id, mut by_name) = (BTreeMap::new(), BTreeMap::new());
    // `OpLine` and `DebugLine` may speak of one file by different ids.
    let mut index_of = |id: Id, sources: &mut Sources| {
        *by_id.entry(id).or_insert_with(|| {
            let file = files.read(id)?;
            Some(*by_name.entry(file.name.clone()).or_insert_with(|| {
                sources.files.push(file);
                sources.files.len() as u32 - 1
            }))
        })
    };
    for holder in text_holders(module) {
        index_of(holder.result().unwrap_or(holder.id(3)), &mut sources);
    }
    let mut position = None;
    for instruction in module.instructions() {
        position = advance(position, instruction);
        if let Some((file, line @ 1..)) = position
            && let Some(file) = index_of(file, &mut sources)
        {
            sources.add(Header::WORDS as u32 + instruction.index(), file, line);
        }
    }
    sources
}

/// Gives each problem of an instruction the line that the instruction was compiled from.
pub(super) fn quote(module: &Module, problems: &mut [Diagnostic]) {
    let mut problems: Vec<_> = problems.iter_mut().filter(|it| it.instruction.is_some()).collect();
    problems.order_by(|problem| problem.instruction);
    let (mut files, mut read, mut position, mut passed) = (None, BTreeMap::new(), None, 0);
    for problem in problems {
        let end = problem.instruction.map_or(0, |index| index + 1).min(module.instruction_count());
        position = module.instructions_in(passed..end).fold(position, advance);
        passed = end;
        let Some((file, line @ 1..)) = position else { continue };
        let file = read.entry(file).or_insert_with(|| {
            let file = files.get_or_insert_with(|| Files::of(module)).read(file)?;
            Some((file.name, TextLines::new(file.text)))
        });
        problem.source = file.as_ref().map(|(name, lines)| {
            let text = lines.range(line as usize - 1).map(|range| cut(lines.text()[range].trim()));
            SourceLine { file: name.clone(), line, text: text.filter(|text| !text.is_empty()) }
        });
    }
}
