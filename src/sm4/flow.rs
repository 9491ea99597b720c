//! Basic blocks, from the nesting of `if`, `loop` and `switch`.

use std::mem::take;
use std::ops::Range;
use std::sync::Arc;

use super::controls::TEST;
use super::instruction::Instruction;
use super::opcodes::{HS_CONTROL_POINT_PHASE, HS_JOIN_PHASE, LABEL};
use super::{Program, print};
use crate::model::{BasicBlock, Branch, ControlFlow, MOST_BLOCKS, Selection, Span};

/// The main code, each hull shader phase and each subroutine is a function.
#[derive(Default)]
pub struct Flow {
    /// Each with the name of the code that comes before any label or phase.
    programs: Vec<(String, Arc<Program>)>,
    functions: Vec<Function>,
}

struct Function {
    program: usize,
    /// Its label or phase, or else 0.
    start: usize,
    /// What follows its declarations.
    code: Range<usize>,
}

impl Flow {
    pub fn add(&mut self, main_name: String, program: &Arc<Program>) {
        let starts = (1..program.len()).filter(|&at| starts_function(program.instruction(at)));
        let mut start = 0;
        for end in starts.chain([program.len()]) {
            if let Some(first) = (start..end).find(|&at| is_executed(program.instruction(at))) {
                let program = self.programs.len();
                self.functions.push(Function { program, start, code: first..end });
            }
            start = end;
        }
        self.programs.push((main_name, program.clone()));
    }
}

fn starts_function(instruction: Instruction) -> bool {
    matches!(instruction.number(), LABEL | HS_CONTROL_POINT_PHASE..=HS_JOIN_PHASE)
}

fn is_executed(instruction: Instruction) -> bool {
    let declares =
        instruction.opcode().is_some_and(|it| it.is_declaration || it.name == "hs_decls");
    let is_data = instruction.data().is_some() && instruction.message().is_none();
    !declares && !is_data && !starts_function(instruction)
}

impl ControlFlow for Flow {
    fn function_count(&self) -> usize {
        self.functions.len()
    }

    fn name(&self, function: usize) -> String {
        let Function { program, start, .. } = self.functions[function];
        let (main_name, program) = &self.programs[program];
        match program.instruction(start) {
            first if starts_function(first) => {
                print::text(program.version, |pen| pen.instruction(first))
            }
            _ => main_name.clone(),
        }
    }

    fn extent(&self, function: usize) -> Selection {
        let Function { program, start, ref code } = self.functions[function];
        let bounds = &self.programs[program].1.bounds;
        Span::between(bounds[start], bounds[code.end]).into()
    }

    fn blocks(&self, function: usize) -> Option<Vec<BasicBlock>> {
        let Function { program, ref code, .. } = self.functions[function];
        let mut builder = Builder::default();
        for index in code.clone() {
            builder.add(self.programs[program].1.instruction(index));
            if builder.blocks.len() > MOST_BLOCKS {
                return None;
            }
        }
        let finish =
            |(block, branches)| BasicBlock { successors: Branch::gather(branches), ..block };
        Some(builder.blocks.into_iter().zip(builder.branches).map(finish).collect())
    }
}

/// A branch whose target is still to come: its source and its label.
type Loose = (usize, String);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    If,
    Loop,
    Switch,
}

struct Construct {
    kind: Kind,
    header: usize,
    /// The way past it, until an `else` or a `default` takes that.
    bypass: Option<Loose>,
    exits: Vec<Loose>,
}

#[derive(Default)]
struct Builder {
    blocks: Vec<BasicBlock>,
    /// Each block's targets and labels.
    branches: Vec<Vec<(usize, String)>>,
    /// Whether the last block takes more instructions.
    is_open: bool,
    follows_case: bool,
    /// What leads to the next block, and the header whose merge that is.
    arriving: Vec<Loose>,
    merging: Option<usize>,
    constructs: Vec<Construct>,
}

impl Builder {
    /// An `else`, a `case` or an end that matches nothing counts as an ordinary instruction.
    fn add(&mut self, instruction: Instruction) {
        let name = instruction.opcode().map_or("", |opcode| opcode.name);
        self.before(name, instruction);
        let block = self.extend(instruction.words.span());
        self.after(name, instruction, block);
    }

    /// For the instructions that start a block.
    fn before(&mut self, name: &str, instruction: Instruction) {
        let follows_case = take(&mut self.follows_case);
        match (name, self.constructs.last().map(|construct| construct.kind)) {
            ("loop", _) => self.fall_through(),
            ("else", Some(Kind::If)) => {
                self.fall_through();
                if let Some(choice) = self.constructs.last_mut() {
                    choice.exits.append(&mut self.arriving);
                    self.arriving.extend(choice.bypass.take());
                }
            }
            ("case" | "default", Some(Kind::Switch)) => {
                if !follows_case {
                    self.fall_through();
                }
                self.follows_case = true;
                if let Some(switch) = self.constructs.last_mut() {
                    self.arriving.extend(match name {
                        "case" => Some((switch.header, case_value(instruction))),
                        _ => switch.bypass.take(),
                    });
                }
            }
            ("endif", Some(Kind::If)) | ("endswitch", Some(Kind::Switch)) => {
                self.fall_through();
                self.leave();
            }
            _ => {}
        }
    }

    /// Puts an instruction in the open block or a new one, and returns that.
    fn extend(&mut self, span: Span) -> usize {
        if !self.is_open {
            let label = format!("Block {}", self.blocks.len());
            self.blocks.push(BasicBlock { label, extent: span.into(), ..BasicBlock::default() });
            self.branches.push(Vec::new());
            self.is_open = true;
        }
        let last = self.blocks.len() - 1;
        let block = &mut self.blocks[last];
        block.extent = block.extent.span.join(span).into();
        block.code = block.extent;
        for (source, label) in self.arriving.drain(..) {
            self.branches[source].push((last, label));
        }
        if let Some(header) = self.merging.take() {
            self.blocks[header].merge = Some(last);
        }
        last
    }

    /// For the instructions that open a construct or end a block.
    fn after(&mut self, name: &str, instruction: Instruction, block: usize) {
        let is_tested = matches!(name, "if" | "breakc" | "continuec" | "retc");
        let [taken, not_taken] = match (is_tested, TEST.of(instruction.token)) {
            (false, _) => ["", ""],
            (true, 0) => ["zero", "nonzero"],
            (true, _) => ["nonzero", "zero"],
        };
        let from = |label: &str| (block, label.to_owned());
        let construct = |kind, bypass| Construct { kind, header: block, bypass, exits: Vec::new() };
        let mut enclosing = self.constructs.iter_mut().rev();
        match name {
            "if" => {
                self.constructs.push(construct(Kind::If, Some(from(not_taken))));
                self.arriving.push(from(taken));
            }
            "switch" => self.constructs.push(construct(Kind::Switch, Some(from("default")))),
            "loop" => {
                self.blocks[block].is_loop_header = true;
                return self.constructs.push(construct(Kind::Loop, None));
            }
            "endloop" => {
                let Some(ended) = enclosing.next().filter(|it| it.kind == Kind::Loop) else {
                    return;
                };
                self.branches[block].push((ended.header, String::new()));
                self.leave();
            }
            "break" | "breakc" => {
                if let Some(left) = enclosing.find(|it| it.kind != Kind::If) {
                    left.exits.push(from(taken));
                }
            }
            "continue" | "continuec" => {
                let repeated = enclosing.find(|it| it.kind == Kind::Loop);
                self.branches[block].extend(repeated.map(|it| (it.header, taken.to_owned())));
            }
            "ret" | "retc" | "abort" => {}
            _ => return,
        }
        if is_tested && name != "if" {
            self.arriving.push(from(not_taken));
        }
        self.is_open = false;
    }

    fn fall_through(&mut self) {
        if take(&mut self.is_open) {
            self.arriving.push((self.blocks.len() - 1, String::new()));
        }
    }

    /// Ends the innermost construct, whose merge is the next block.
    fn leave(&mut self) {
        if let Some(Construct { header, bypass, exits, .. }) = self.constructs.pop() {
            self.arriving.extend(bypass.into_iter().chain(exits));
            self.merging = Some(header);
        }
    }
}

/// `3` for `case l(3)`.
fn case_value(instruction: Instruction) -> String {
    let Some((letter, words)) = instruction.fields().and_then(|it| it.list().next()) else {
        return "?".to_owned();
    };
    let operand = super::operand::Operand::new(words);
    match operand.values() {
        values if values.len() == 1 => values.first().cast_signed().to_string(),
        _ => print::text(instruction.version, |pen| pen.field(letter, words)),
    }
}
