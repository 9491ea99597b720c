//! A program as a flat index of its comments and instructions, and what is wrong with them.

use std::collections::HashMap;

use bytes::Bytes;

use super::constants::{self, Table};
use super::instruction::{CO_ISSUED, Instruction, OPCODE, PREDICATED, is_marked};
use super::opcodes::{Block, COMMENT, END, Flow};
use super::operand::{Register, bits};
use super::version::Version;
use crate::model::{BitField, Diagnostic, Hex, Kind, Read, Reader, Span, Value, codes, counted};

codes! {
    NO_END = "d3d9/no-end-token": "Direct3D 9 bytecode stops without its end token.";
    TRAILING = "d3d9/trailing-bytes": "The file goes on after the end token.";
    VERSION = "d3d9/unknown-version": "A level 9 program starts with no known version token.";
    UNKNOWN_OPCODE = "d3d9/unknown-opcode": "An instruction's opcode is none of Direct3D 9's.";
    OPERANDS = "d3d9/operand-count": "An instruction has too few or too many operands.";
    REGISTER = "d3d9/unknown-register": "An operand names no known register.";
    NESTING = "d3d9/unbalanced-flow": "An `if`, `loop` or `rep` is not closed, or is closed wrongly.";
}

pub const COMMENT_LENGTH: BitField = BitField::number("Length in dwords", 16, 15);

pub struct Program {
    pub file: Bytes,
    pub span: Span,
    pub version: Version,
    /// Where each whole comment and instruction starts, and then where the last one ends.
    bounds: Vec<u32>,
    /// How many blocks are open around each.
    pub depths: Vec<u8>,
    /// Whether reading it met no problem.
    pub is_sound: bool,
    pub constants: Option<Table>,
    /// The instruction that declares, defines or labels each register.
    pub declarations: HashMap<Register, Span>,
    /// Texture and arithmetic instruction slots, as FXC estimates them.
    pub slots: [u32; 2],
}

#[expect(clippy::large_enum_variant, reason = "a box would allocate for each instruction")]
pub enum Item {
    /// With the table that it holds, if that was asked for.
    Comment(Option<Table>),
    Instruction(Instruction),
    End,
}

impl Program {
    /// Reads all of a region that holds at least a version token. The reader should be new, and
    /// build no tree: the outline is made on demand.
    pub fn read(r: &mut Reader) -> Self {
        let (span, version) = (r.remaining(), r.field::<Version>("Version").unwrap_or_default());
        if !version.value.is_known() && !version.value.is_library() {
            let message = format!("`{:#010x}` is no known version token", version.value.0);
            r.report(Diagnostic::error(VERSION, version.span, message));
        }
        let mut program = Self {
            file: r.file().clone(),
            span,
            version: version.value,
            bounds: vec![r.position()],
            depths: Vec::new(),
            is_sound: false,
            constants: None,
            declarations: HashMap::new(),
            slots: [0; 2],
        };
        // The index keeps what came before a cut.
        let _ = program.walk(r);
        Self { is_sound: r.problem_count() == 0, ..program }
    }

    fn walk(&mut self, r: &mut Reader) -> Read<()> {
        let (mut open, mut index) = (Vec::new(), 0);
        loop {
            if r.remaining().is_empty() {
                let last = Span::between(r.position().saturating_sub(4), r.position());
                let message = "The program stops before the end token";
                return Err(r.stop(Diagnostic::error(NO_END, last, message)));
            }
            let mut depth = open.len();
            match read_item(r, self.version, self.constants.is_none())? {
                Item::End => break,
                Item::Comment(None) => {}
                Item::Comment(table) => self.constants = table,
                Item::Instruction(instruction) => {
                    let problems =
                        [check(&instruction, self.version), nest(&instruction, &mut open)];
                    problems
                        .into_iter()
                        .flatten()
                        .for_each(|it| r.report(it.at_instruction(index)));
                    let is_else = instruction.opcode.is_some_and(|it| it.flow == Flow::Else);
                    depth = depth.min(open.len()).saturating_sub(is_else.into());
                    self.note(&instruction);
                    index += 1;
                }
            }
            self.bounds.push(r.position());
            self.depths.push(depth.min(32) as u8);
        }
        for (_, span) in open {
            r.report(Diagnostic::error(NESTING, span, "The program ends inside this block"));
        }
        let rest = r.remaining();
        if !rest.is_empty() {
            let size = counted(rest.length, "byte");
            let message = format!("The program goes on for {size} after the end token");
            r.report(Diagnostic::warning(TRAILING, rest, message));
        }
        Ok(())
    }

    fn note(&mut self, instruction: &Instruction) {
        if let Some(register) = instruction.declared() {
            self.declarations.entry(register).or_insert(instruction.span);
        }
        if let Some(opcode) = instruction.opcode.filter(|_| bits(CO_ISSUED, instruction.token) == 0)
        {
            self.slots = [0, 1].map(|unit| self.slots[unit] + opcode.cost()[unit]);
            self.slots[1] += bits(PREDICATED, instruction.token);
        }
    }

    pub fn item_count(&self) -> usize {
        self.depths.len()
    }

    pub fn item_span(&self, index: usize) -> Span {
        Span::between(self.bounds[index], self.bounds[index + 1])
    }

    /// The item that holds the byte at `offset`.
    pub fn item_at(&self, offset: u32) -> Option<usize> {
        let after = self.bounds.partition_point(|&start| start <= offset);
        after.checked_sub(1).filter(|&index| index < self.item_count())
    }

    pub fn is_comment(&self, index: usize) -> bool {
        self.file[self.item_span(index).range()].starts_with(&COMMENT.to_le_bytes())
    }

    pub fn instruction(&self, index: usize) -> Option<Instruction> {
        let span = (!self.is_comment(index)).then(|| self.item_span(index))?;
        Instruction::at(&self.file, span, self.version)
    }

    pub fn version_span(&self) -> Span {
        Span::new(self.span.offset, 4)
    }

    /// What follows the last whole item. In a sound program, that is the end token.
    pub fn ending(&self) -> Span {
        Span::between(self.bounds[self.item_count()], self.span.end())
    }
}

pub fn read_item(r: &mut Reader, version: Version, wants_constants: bool) -> Read<Item> {
    match r.peek_at::<u32>(r.position()) {
        Some(END) => {
            r.describe_group(|node| node.label = "End".into());
            r.field::<Hex<u32>>("Token").map(|_| Item::End)
        }
        Some(token) if token as u16 == COMMENT => read_comment(r, wants_constants),
        _ => Instruction::read(r, version).map(Item::Instruction),
    }
}

fn read_comment(r: &mut Reader, wants_constants: bool) -> Read<Item> {
    let token = r.packed::<u32>("Token", &[OPCODE.shown(Value::Hex), COMMENT_LENGTH])?;
    let length = bits(COMMENT_LENGTH, token.value) * 4;
    let tag = r.bytes(Span::new(r.position(), length.min(4)));
    r.describe_group(|node| {
        node.label = "Comment".into();
        if tag.iter().all(u8::is_ascii_uppercase) {
            node.note = tag.escape_ascii().to_string().into();
        }
    });
    if tag == constants::TAG && wants_constants {
        let start = r.position();
        let table = r.confined(Span::new(start, length), constants::read).ok();
        // Only now is a cut reported, so that the tree keeps what is left of the table.
        r.seek(start);
        r.take("Comment", length.into())?;
        return Ok(Item::Comment(Some(table.unwrap_or_else(|| Table::unreadable(start, length)))));
    }
    let body = r.bytes(Span::new(r.position(), length));
    let text = &body[..memchr::memchr(0, body).unwrap_or(0)];
    if !text.is_empty()
        && body.len() - text.len() <= 4
        && text.iter().all(|it| (b' '..=b'~').contains(it))
    {
        let span = r.take("Comment", length.into())?;
        return r.confined(span, |r| r.string("Text")).map(|_| Item::Comment(None));
    }
    r.skip(Kind::Opaque, "Comment", length).map(|_| Item::Comment(None))
}

fn check(instruction: &Instruction, version: Version) -> Option<Diagnostic> {
    let Some(opcode) = instruction.opcode else {
        let message = format!("`{}` is no known opcode", instruction.code());
        return Some(Diagnostic::error(UNKNOWN_OPCODE, instruction.token_span(), message));
    };
    let problem = if instruction.is_whole {
        let operand = instruction.operands().iter().find(|operand| {
            let mut tokens =
                operand.register().map(|_| operand.token).into_iter().chain(operand.index);
            tokens.any(|it| !is_marked(it) || Register::of(it).spelling(version).is_none())
        })?;
        let message = format!("An operand of `{}` names no known register", opcode.name);
        Diagnostic::error(REGISTER, operand.span, message)
    } else {
        let wanted = counted(opcode.operands.len(), "operand");
        let found = counted(instruction.span.length / 4 - 1, "token");
        let message = format!("`{}` takes {wanted}, which its {found} do not make", opcode.name);
        Diagnostic::error(OPERANDS, instruction.span, message)
    };
    Some(problem.in_place(opcode.name))
}

/// Keeps `open` up to date: the instructions that opened each block, or its `else`.
fn nest(instruction: &Instruction, open: &mut Vec<(Flow, Span)>) -> Option<Diagnostic> {
    let (opcode, span) = (instruction.opcode?, instruction.token_span());
    let innermost = open.last().map(|&(flow, _)| flow);
    let fits = match opcode.flow {
        Flow::Straight => return None,
        Flow::Opens(_) => true,
        Flow::Else => innermost == Some(Flow::Opens(Block::If)),
        Flow::Closes(Block::If) if innermost == Some(Flow::Else) => true,
        Flow::Closes(block) => innermost == Some(Flow::Opens(block)),
    };
    let closed = if matches!(opcode.flow, Flow::Opens(_)) { None } else { open.pop() };
    if !matches!(opcode.flow, Flow::Closes(_)) {
        open.push((opcode.flow, span));
    }
    (!fits).then(|| {
        let message = format!("`{}` does not belong to the innermost open block", opcode.name);
        let problem = Diagnostic::error(NESTING, span, message).in_place(opcode.name);
        closed.into_iter().fold(problem, |problem, (_, start)| problem.related(start, "that block"))
    })
}
