//! The instructions as rows of the tree, down to the bit fields of their tokens.

use std::sync::Arc;

use bytes::Bytes;

use super::Program;
use super::controls::*;
use super::instruction::{Fields, Instruction, Message, is_operand};
use super::opcodes::DCL_RESOURCE;
use super::operand::*;
use super::print::{self, CONSTANTS};
use super::version::Version;
use super::words::Words;
use crate::model::{Bits, Children, Kind, Node, Order, Span, Value, counted};

impl Program {
    /// The group of all instructions.
    pub fn outline(self: &Arc<Self>) -> Node {
        let (program, unread) = (Arc::clone(self), self.unread());
        let rows = Children::indexed(self.len(), move |index| row(&program, index));
        let unread =
            (!unread.is_empty()).then(|| Node::sized(Kind::Unknown, "Unread code", unread));
        let rows = rows.followed_by(Vec::from_iter(unread).into());
        let group = Node::group("Instructions", Span::between(self.bounds[0], self.end), rows);
        Node { value: Value::Unsigned(self.len() as u64), ..group }
    }
}

fn row(program: &Arc<Program>, index: usize) -> Node {
    let (instruction, version) = (program.instruction(index), program.version);
    let (label, summary) = match (instruction.fields(), instruction.constants()) {
        (Some(fields), _) => (
            print::text(version, |pen| pen.mnemonic(instruction, fields.opcode, fields.extensions)),
            print::text(version, |pen| pen.fields(instruction, &fields)).trim_start().to_owned(),
        ),
        (_, Some(values)) => (CONSTANTS.to_owned(), counted(values.len() / 4, "row")),
        _ => {
            let name = instruction.opcode().map_or("Unknown opcode", |opcode| opcode.name);
            (name.to_owned(), counted(instruction.words.len(), "dword"))
        }
    };
    let owner = Arc::clone(program);
    let children = Children::deferred(move || parts(&owner.file, owner.instruction(index)));
    let topic = instruction.opcode().map_or("", |opcode| opcode.name);
    Node { topic, value: summary.into(), ..Node::group(label, instruction.words.span(), children) }
}

fn parts(file: &Bytes, instruction: Instruction) -> Children {
    let (words, version) = (instruction.words, instruction.version);
    let mut nodes = vec![opcode_token(instruction)];
    let mut rest = words.skip(1);
    if let Some(fields) = instruction.fields() {
        nodes.extend(fields.extensions.chunks(1).map(extension));
        nodes.extend(field_nodes(&fields, version));
        rest = fields.rest;
    } else if let Some((_, data)) = instruction.data() {
        nodes.push(number("Length in dwords", rest));
        if let Some(message) = instruction.message() {
            nodes.extend(message_nodes(&message, version));
        } else if instruction.constants().is_some() {
            return Children::from(nodes).followed_by(constant_rows(file, data, version));
        } else if !data.is_empty() {
            nodes.push(Node::sized(Kind::Opaque, "Data", data.span()));
        }
        return nodes.into();
    }
    // FXC leaves one at the end of some instructions.
    if rest.len() == 1 && instruction.fields().is_some() {
        nodes.push(number("Spare dword", rest));
    } else if !rest.is_empty() {
        nodes.push(Node::sized(Kind::Unknown, "Unread dwords", rest.span()));
    }
    nodes.order_by(|node| node.span.offset);
    nodes.into()
}

/// The first of `words`.
fn number(label: &'static str, words: Words) -> Node {
    Node::field(label, Span::new(words.offset(), 4), Value::Unsigned(words.first().into()))
}

/// The first of `words`, opened into `controls`. `show` may word a value in the table's stead.
fn token(
    label: &'static str,
    words: Words,
    mut controls: Vec<Control>,
    show: impl Fn(&Control) -> Option<String>,
) -> Node {
    let word = words.first();
    controls.order_by(|control| control.shift);
    let node = |control: Control| {
        let value = match (show(&control), control.name(word)) {
            (Some(text), _) => text.into(),
            _ if control.width == 1 && control.names.first() == Some(&"") => {
                if control.of(word) == 0 { "no" } else { "yes" }.into()
            }
            (_, Some("")) => "none".into(),
            (_, Some(name)) => name.trim_start_matches('_').into(),
            (_, None) => Value::Unsigned(control.of(word).into()),
        };
        let (span, bits) = Bits::place(words.offset(), control.shift.into(), control.width);
        Node { bits: Some(bits), ..Node::field(control.label, span, value) }
    };
    let (mut children, mut next) = (Vec::new(), 0);
    for field in controls.into_iter().map(Some).chain([None]) {
        let start = field.map_or(32, |field| field.shift);
        if start > next {
            children.push(node(control("Reserved", next, start - next, &[])));
        }
        children.extend(field.map(node));
        next = start + field.map_or(0, |field| field.width);
    }
    let group = Node::group(label, Span::new(words.offset(), 4), children.into());
    Node { value: Value::Hex(word.into()), ..group }
}

fn opcode_token(instruction: Instruction) -> Node {
    let mut controls = vec![OPCODE, LENGTH, IS_EXTENDED];
    if instruction.data().is_some() {
        controls = vec![OPCODE, DATA_CLASS];
    } else if let Some(opcode) = instruction.opcode() {
        let is_sync = opcode.suffixes.len() == SYNC.len();
        controls.extend(opcode.suffixes.iter().skip(is_sync.into()));
        controls.extend(opcode.result.into_iter().chain(opcode.keyword));
        controls.extend((!opcode.is_declaration).then_some(PRECISE));
        controls.extend((instruction.number() == DCL_RESOURCE).then_some(SAMPLES));
    }
    token("Opcode token", instruction.words, controls, |control| {
        if control.label == GLOBAL_FLAGS.label {
            let fields = instruction.fields()?;
            let text = print::text(instruction.version, |pen| pen.fields(instruction, &fields));
            return Some(text.trim_start().to_owned());
        }
        let opcode = instruction.opcode().filter(|_| control.shift == 0)?;
        Some(opcode.name.trim_end_matches('_').to_owned())
    })
}

fn extension(word: Words) -> Node {
    let controls: &[Control] = match EXTENSION.of(word.first()) {
        OFFSETS_EXTENSION => &OFFSETS,
        DIMENSION_EXTENSION => &[USED_DIMENSION, STRIDE],
        TYPE_EXTENSION => &USED_TYPES,
        _ => &[],
    };
    token("Extension", word, [controls, &[EXTENSION, IS_EXTENDED]].concat(), |_| None)
}

fn field_nodes(fields: &Fields, version: Version) -> Vec<Node> {
    let mut nodes = Vec::new();
    for (letter, words) in fields.list() {
        let spelt = |label, letter, words: Words| {
            let text = print::text(version, |pen| pen.field(letter, words));
            Node::field(label, words.span(), text.into())
        };
        match letter {
            _ if is_operand(letter) => nodes.push(operand(words, letter, version)),
            b'T' => nodes.push(token("Return types", words, DECLARED_TYPES.into(), |_| None)),
            b'v' => nodes.push(spelt("System value", letter, words)),
            b'F' => nodes.push(spelt("Value", letter, words)),
            b'n' => nodes.push(number("Value", words)),
            b'Z' => nodes.push(number("Size in vectors", words)),
            b'S' => nodes.push(number("Space", words)),
            b'L' => {
                nodes.push(number("Body count", words));
                nodes.extend(words.skip(1).chunks(1).map(|body| spelt("Body", b'B', body)));
            }
            b'I' => {
                let lengths = [control("Tables", 0, 16, &[]), control("Array length", 16, 16, &[])];
                nodes.push(number("Functions in each table", words));
                nodes.push(token("Lengths", words.skip(1), lengths.into(), |_| None));
                nodes.extend(words.skip(2).chunks(1).map(|table| spelt("Table", b'A', table)));
            }
            _ => nodes.push(spelt("Register", letter, words)),
        }
    }
    nodes
}

fn operand(words: Words, letter: u8, version: Version) -> Node {
    let decoded = Operand::new(words);
    let mut nodes = vec![operand_token(decoded)];
    for word in words.before(decoded.body).skip(1).chunks(1) {
        let controls = [OPERAND_EXTENSION, NEGATE, ABSOLUTE, PRECISION, NON_UNIFORM, IS_EXTENDED];
        nodes.push(token("Modifiers", word, controls.into(), |_| None));
    }
    let labels = match letter == b'R' && version.has_ranges() {
        true => ["Range ID", "First register", "Last register"],
        false => ["Index 0", "Index 1", "Index 2"],
    };
    for (index, label) in decoded.indices().zip(labels) {
        if !index.number.is_empty() {
            nodes.push(Node::field(label, index.number.span(), Value::Unsigned(index.value())));
        }
        if !index.register.is_empty() {
            let register = operand(index.register, b'u', version);
            nodes.push(Node { label: format!("{label}, register").into(), ..register });
        }
    }
    nodes.extend(values(decoded.values(), letter, decoded.register() == DOUBLE_LITERAL));
    let label = match letter {
        b'd' => "Destination",
        b'o' | b'r' | b'R' => "Register",
        _ => "Source",
    };
    let value = print::text(version, |pen| pen.field(letter, words)).into();
    Node { value, ..Node::group(label, words.span(), nodes.into()) }
}

fn operand_token(operand: Operand) -> Node {
    const SWIZZLE: Control = control("Swizzle", 4, 8, &[]);
    let mut controls = vec![COMPONENT_COUNT, REGISTER, INDEX_COUNT, IS_EXTENDED];
    controls.extend(&INDEX_FORMS[..INDEX_COUNT.of(operand.token) as usize]);
    if COMPONENT_COUNT.of(operand.token) == FOUR_COMPONENTS {
        let chosen = match SELECTION.of(operand.token) {
            SWIZZLED => SWIZZLE,
            SELECTED => COMPONENT,
            _ => MASK,
        };
        controls.extend([SELECTION, chosen]);
    }
    token("Operand token", operand.words, controls, |control| {
        if control.label == SWIZZLE.label {
            let mut text = String::new();
            print::components(operand.token, &mut text);
            return Some(text.split_off(1));
        }
        let register = REGISTERS.get(operand.register() as usize)?;
        (control.label == REGISTER.label).then(|| register.title.to_owned())
    })
}

fn values(words: Words, letter: u8, are_doubles: bool) -> impl Iterator<Item = Node> {
    let labelled = words.chunks(if are_doubles { 2 } else { 1 }).zip(COMPONENT.names);
    labelled.map(move |(value, label)| {
        let mut text = String::new();
        match are_doubles {
            true => super::numbers::double(value.wide(), true, &mut text),
            false => super::numbers::literal(value.first(), letter, true, &mut text),
        }
        Node::field(*label, value.span(), text.into())
    })
}

fn constant_rows(file: &Bytes, data: Words, version: Version) -> Children {
    let (file, start) = (file.clone(), data.offset());
    Children::indexed(data.len() / 4, move |index| {
        let row = Words::new(&file, Span::new(start + index as u32 * 16, 16));
        let value = print::text(version, |pen| pen.literals(row, b'x', ", ")).into();
        let children = values(row, b'x', false).collect::<Vec<_>>().into();
        Node { value, ..Node::group(format!("icb[{index}]"), row.span(), children) }
    })
}

fn message_nodes(message: &Message, version: Version) -> Vec<Node> {
    let labels = ["Message ID", "Format", "Text length", "Operand count", "Operand dwords"];
    let mut nodes: Vec<_> =
        message.header.chunks(1).zip(labels).map(|(word, label)| number(label, word)).collect();
    nodes[0].value = message.name.into();
    nodes.extend(message.operands().map(|words| operand(words, b'x', version)));
    if !message.text_words.is_empty() {
        let text = Value::Text(String::from_utf8_lossy(message.text).into_owned());
        nodes.push(Node::new(Kind::Text, "Text", message.text_words.span(), text));
    }
    nodes
}
