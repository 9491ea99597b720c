//! A program's rows of the tree. Each is read again, with a tree, when it is asked for.

use std::sync::{Arc, OnceLock};

use super::program::{Item, Program, read_item};
use crate::model::{Children, Field, Kind, Node, Reader, Span, Tree, byte_size};

pub fn rows(program: &Arc<Program>) -> Vec<Node> {
    let ending = program.ending();
    let is_ended = program.file[ending.range()].starts_with(&super::opcodes::END.to_le_bytes());
    let last = if is_ended { Span::new(ending.offset, 4) } else { ending };
    let (shared, table) = (Arc::clone(program), OnceLock::new());
    let count = program.item_count() + usize::from(!last.is_empty());
    let items = Children::indexed(count, move |index| {
        let span = if index < shared.item_count() { shared.item_span(index) } else { last };
        match &shared.constants {
            Some(constants) if span.covers(constants.span) => {
                table.get_or_init(|| node(&shared, span, true)).clone()
            }
            other => node(&shared, span, other.is_none()),
        }
    });
    let (code, rest) = (program.version_span().end(), Span::between(last.end(), ending.end()));
    let rows = [
        Some(Node::field("Version", program.version_span(), program.version.value())),
        (count > 0).then(|| {
            let span = Span::between(code, last.end());
            Node { value: byte_size(span.length).into(), ..Node::group("Program", span, items) }
        }),
        (!rest.is_empty()).then(|| Node::sized(Kind::Unknown, "Trailing bytes", rest)),
    ];
    rows.into_iter().flatten().collect()
}

fn node(program: &Program, span: Span, wants_constants: bool) -> Node {
    let mut reader = Reader::new(&program.file, span, Tree::Build);
    reader.describe_group(|node| node.label = "Instruction".into());
    // Any problem was reported by the walk.
    let item = read_item(&mut reader, program.version, wants_constants);
    let node = reader.finish().0;
    let Ok(Item::Instruction(instruction)) = item else { return node };
    let describe = |mut child: Node| {
        let operand = instruction.operands().iter().find(|it| it.span.offset == child.span.offset);
        if let Some((operand, register)) = operand.and_then(|it| Some((it, it.register()?))) {
            child.value = program.spell(|speller| speller.operand(operand)).into();
            child.note = program.constant_name(register).unwrap_or_default().into();
            child.link = program.definition(register).filter(|&target| target != span);
        }
        child
    };
    let children = node.children.iter().map(describe).collect::<Vec<_>>().into();
    let text = program.spell(|speller| speller.instruction(&instruction));
    let Some(opcode) = instruction.opcode else {
        return Node { value: text.into(), children, ..node };
    };
    // A predicate or a co-issue mark stands before the name.
    let (label, value) = match text.starts_with(opcode.name) {
        true => text.split_once(' ').unwrap_or((&text, "")),
        false => (opcode.name, text.as_str()),
    };
    let (label, value) = (label.to_owned().into(), value.to_owned().into());
    Node { label, topic: opcode.name, value, children, ..node }
}
