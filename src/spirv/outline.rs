//! The tree: header, sections and functions, blocks, instructions, operands. Each row is made
//! when it is asked for.

use std::ops::Range;
use std::sync::Arc;

use super::grammar::{Category, Class, Op, OperandKind, generator_name};
use super::{Header, Instruction, Module, Operand, Region, Section, hints};
use crate::model::{Bits, Children, Kind, Node, Span, Value, byte_size, counted, grouped};

pub(super) fn top_rows(module: &Arc<Module>) -> Children {
    let shared = module.clone();
    let regions = Children::indexed(module.regions().len(), move |index| {
        region_node(&shared, &shared.regions()[index])
    });
    let rest = module.partial_word();
    let rest = (!rest.is_empty()).then(|| Node::sized(Kind::Unknown, "Partial word", rest));
    let header = (!module.words().is_empty()).then(|| header_node(module));
    Children::from(Vec::from_iter(header))
        .followed_by(regions)
        .followed_by(Vec::from_iter(rest).into())
}

fn header_node(module: &Module) -> Node {
    let header = module.header();
    let tool = generator_name(header.tool()).map_or(number(header.tool()), Value::from);
    let halves = [("Tool", tool.clone()), ("Tool version", number(header.tool_version()))];
    let order = if header.big_endian { "big-endian" } else { "little-endian" };
    let magic = Value::Hex(module.words()[0].into());
    let mut fields = vec![
        Node { note: order.into(), ..Node::field("Magic number", Header::MAGIC_SPAN, magic) },
        Node::field("Version", Header::VERSION_SPAN, header.version.to_string().into()),
        Node { value: tool, ..split_word(header, "Generator", Header::GENERATOR_SPAN, halves) },
        Node::field("Id bound", Header::BOUND_SPAN, number(header.bound)),
        Node::field("Schema", Header::SCHEMA_SPAN, number(header.schema)),
    ];
    fields.truncate(module.words().len());
    let span = Span::new(0, fields.len() as u32 * 4);
    Node { value: module.format_name().into(), ..Node::group("Header", span, fields.into()) }
}

fn number(value: impl Into<u64>) -> Value {
    Value::Unsigned(value.into())
}

/// A word of two 16-bit fields, given with the high one first.
fn split_word(
    header: Header,
    label: &'static str,
    span: Span,
    mut halves: [(&'static str, Value); 2],
) -> Node {
    if !header.big_endian {
        halves.reverse();
    }
    let fields = halves.into_iter().zip([0, 16]).map(|((label, value), bit)| {
        let (span, bits) = Bits::place(span.offset, bit, 16);
        Node { bits: Some(bits), ..Node::field(label, span, value) }
    });
    Node::group(label, span, fields.collect::<Vec<_>>().into())
}

fn region_node(module: &Arc<Module>, region: &Region) -> Node {
    let range = region.instructions.clone();
    let span = module.span_of(range.clone());
    let size = || byte_size(span.length);
    let first = |opcode| {
        module.instructions_in(range.clone()).take(64).find(|found| found.opcode() == opcode)
    };
    let (label, summary) = match region.section {
        Section::Function(function) => {
            return function_node(module, region, function);
        }
        Section::Mode => {
            ("Mode", first(Op::EntryPoint).and(module.stage()).map(|stage| stage.title()))
        }
        Section::Debug => (
            "Debug",
            module
                .source_file()
                .filter(|file| range.contains(&file.index()))
                .map(|file| hints::excerpt(file, 2)),
        ),
        Section::Annotations => ("Annotations", Some(grouped(range.len() as u64))),
        Section::Globals => ("Types and globals", None),
        Section::Graph => ("Graph", None),
    };
    let value = summary.unwrap_or_else(size).into();
    Node { value, ..Node::group(label, span, instruction_nodes(module, range)) }
}

fn function_node(module: &Arc<Module>, region: &Region, function: u32) -> Node {
    let function = &module.functions()[function as usize];
    let Range { start, end } = region.instructions;
    let blocks = module.blocks_of(function);
    let body_start = blocks.first().map_or(end, |block| block.instructions.start);
    let body_end = blocks.last().map_or(end, |block| block.instructions.end);
    let (shared, first_block) = (module.clone(), function.blocks.start as usize);
    let body = Children::indexed(blocks.len(), move |index| {
        let range = shared.blocks()[first_block + index].instructions.clone();
        let label = shared.instruction(range.start).result();
        let value = label.map_or(Value::None, |id| shared.name_of(id).to_string().into());
        let span = shared.span_of(range.clone());
        Node { value, ..Node::group("Block", span, instruction_nodes(&shared, range)) }
    });
    let children = instruction_nodes(module, start..body_start)
        .followed_by(body)
        .followed_by(instruction_nodes(module, body_end..end));
    let id = module.instruction(function.instructions.start).result().unwrap_or_default();
    let mut name = module.debug_name(id).map_or_else(String::new, |name| hints::excerpt(name, 2));
    // GLSL compilers append the parameter types, as in `tap(i1;`.
    name.truncate(name.find('(').unwrap_or(name.len()));
    let entry_point = || Some(hints::excerpt(module.entry_point_of(id)?, 3));
    let label = [Some(name), entry_point()].into_iter().flatten().find(|it| !it.is_empty());
    let label = label.unwrap_or_else(|| id.to_string());
    let (note, value) = match blocks.len() {
        0 => ("function declaration", Value::None),
        count => ("function", counted(count, "block").into()),
    };
    let group = Node::group(label, module.span_of(start..end), children);
    Node { note: note.into(), topic: "function", value, ..group }
}

fn instruction_nodes(module: &Arc<Module>, range: Range<u32>) -> Children {
    let module = module.clone();
    Children::indexed(range.len(), move |index| {
        instruction_node(&module, range.start + index as u32)
    })
}

fn instruction_node(module: &Arc<Module>, index: u32) -> Node {
    let instruction = module.instruction(index);
    let shared = module.clone();
    let children = Children::deferred(move || operand_nodes(shared.instruction(index)).into());
    let label = match instruction.entry() {
        Some(entry) => entry.name(),
        None if instruction.is_whole() => "Unknown instruction",
        None => "Unreadable words",
    };
    let note = match instruction.opcode() {
        Op::Decorate | Op::DecorateId | Op::DecorateString => {
            OperandKind::Decoration.enumerant(instruction.word(2))
        }
        Op::MemberDecorate | Op::MemberDecorateString => {
            OperandKind::Decoration.enumerant(instruction.word(3))
        }
        Op::ExecutionMode | Op::ExecutionModeId => {
            OperandKind::ExecutionMode.enumerant(instruction.word(2))
        }
        _ => instruction.ext_entry(),
    };
    let note = note.filter(|_| !instruction.is_malformed()).map_or("", |entry| entry.name());
    Node {
        note: note.into(),
        topic: instruction.entry().map_or("", |entry| class_name(entry.class)),
        value: summary(instruction),
        ..Node::group(label, instruction.span(), children)
    }
}

fn class_name(class: Class) -> &'static str {
    macro_rules! named {
        ($($class:ident)+) => { match class { $(Class::$class => stringify!($class),)+ } };
    }
    named! {
        Annotation Arithmetic Atomic Barrier Bit Composite ConstantCreation ControlFlow Conversion
        Debug Derivative DeviceSideEnqueue Extension Function Graph Group Image Memory Miscellaneous
        ModeSetting NonUniform Other Pipe Primitive RelationalAndLogical Reserved Tensor
        TypeDeclaration
    }
}

/// The result; without one, the first operand, which mostly says what the instruction is about.
fn summary(instruction: Instruction) -> Value {
    if let Some(id) = instruction.result() {
        return instruction.module.name_of(id).to_string().into();
    }
    match instruction.operands().next() {
        Some(first) if first.kind == OperandKind::LiteralString => {
            hints::excerpt(instruction, 1).into()
        }
        Some(first) if first.kind != OperandKind::Raw => instruction.operand_text(first).into(),
        _ => Value::None,
    }
}

fn operand_nodes(instruction: Instruction) -> Vec<Node> {
    let (count, opcode) = (instruction.word(0) >> 16, instruction.opcode().0);
    let halves = [("Word count", number(count)), ("Opcode", number(opcode))];
    let first = split_word(
        instruction.module.header(),
        "Word count, opcode",
        instruction.word_span(0),
        halves,
    );
    let mut nodes = vec![Node { value: format!("{count}, {opcode}").into(), ..first }];
    for operand in instruction.operands() {
        if operand.kind == OperandKind::Raw && instruction.is_whole() {
            nodes.extend(operand.range().map(|n| {
                Node::new(
                    Kind::Unknown,
                    format!("Word {n}"),
                    instruction.word_span(n),
                    number(instruction.word(n)),
                )
            }));
        } else {
            nodes.push(Node { topic: operand.kind.name(), ..operand_node(instruction, operand) });
        }
    }
    nodes
}

fn operand_node(instruction: Instruction, operand: Operand) -> Node {
    let (label, span) = (operand.label(), instruction.words_span(operand.range()));
    let value = match operand.kind {
        OperandKind::Raw => return Node::sized(Kind::Unknown, label, span),
        OperandKind::LiteralString => {
            let text = instruction.string(operand.start).into_owned();
            return Node::new(Kind::Text, label, span, Value::Text(text));
        }
        OperandKind::LiteralInteger => number(operand.value()),
        _ => instruction.operand_text(operand).into(),
    };
    let module = instruction.module;
    let (note, link) = match operand.kind.category() {
        Category::Id if operand.kind == OperandKind::IdResult => (None, None),
        Category::Id => (
            hints::meaning(module, operand),
            module.definition(operand.id()).map(Instruction::span),
        ),
        _ => (hints::of_operand(instruction, operand), None),
    };
    Node { note: note.unwrap_or_default().into(), link, ..Node::field(label, span, value) }
}
