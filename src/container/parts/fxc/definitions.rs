//! RDEF: the bindings, the buffers and their variables.

use std::borrow::Cow;
use std::ops::Range;

use super::heap::{Heap, Name, Pointers, Table, optional};
use super::types::{Base, Types};
use crate::container::parts::{Contents, Context};
use crate::container::tag::Tag;
use crate::model::{BitField, Hex, Read, Reader, Span, Spanned, Value, counted, enumeration};

enumeration! {
    pub struct BindingKind(u32) {
        CONSTANTS = 0: "constant buffer",
        TEXTURE_BUFFER = 1: "texture buffer",
        TEXTURE = 2: "texture",
        SAMPLER = 3: "sampler",
        TYPED_UAV = 4: "typed UAV",
        STRUCTURED = 5: "structured buffer",
        STRUCTURED_UAV = 6: "structured UAV",
        RAW = 7: "raw buffer",
        RAW_UAV = 8: "raw UAV",
        APPEND = 9: "append buffer",
        CONSUME = 10: "consume buffer",
        COUNTED = 11: "structured UAV with a counter",
    }
}

enumeration! {
    pub struct ReturnType(u32) {
        0: "none", 1: "unorm", 2: "snorm", 3: "sint", 4: "uint", 5: "float", 6: "mixed",
        7: "double", 8: "continued",
    }
}

enumeration! {
    pub struct Dimension(u32) {
        0: "NA", 1: "buf", 2: "1d", 3: "1darray", 4: "2d", 5: "2darray", MULTISAMPLED = 6: "2dMS",
        MULTISAMPLED_ARRAY = 7: "2darrayMS", 8: "3d", 9: "cube", 10: "cubearray", 11: "bufex",
    }
}

enumeration! {
    pub struct BufferKind(u32) {
        0: "cbuffer",
        TEXTURE = 1: "tbuffer",
        INTERFACES = 2: "interfaces",
        ELEMENT = 3: "structured buffer's element",
    }
}

#[rustfmt::skip]
const COMPILE_FLAGS: [&str; 22] = [
    "Debug information", "Skip validation", "Skip optimization", "Row-major matrices",
    "Column-major matrices", "Partial precision", "Software vertex shader", "Software pixel shader",
    "No preshader", "Avoid flow control", "Prefer flow control", "Strict", "Backwards compatible",
    "IEEE strictness", "Optimization level, low bit", "Optimization level, high bit", "", "",
    "Warnings are errors", "Resources may alias", "Unbounded descriptor tables", "All resources bound",
];
const BINDING_FLAGS: [&str; 5] = [
    "Register chosen in the source",
    "Comparison sampler",
    "Components + 1",
    "Components + 2",
    "Unused",
];
const VARIABLE_FLAGS: [&str; 4] =
    ["Offset chosen in the source", "Used", "Interface pointer", "Interface parameter"];
/// What begins the longer header of 5.0, and of 5.1.
const EXTENSIONS: [Tag; 2] = [Tag(*b"RD11"), Tag(*b"\x13\x13\x44\x25")];
const BASIC_BINDING_SIZE: u32 = 32;
const BASIC_VARIABLE_SIZE: u32 = 24;

pub struct Binding {
    pub name: Name,
    pub kind: Spanned<BindingKind>,
    pub return_type: Spanned<ReturnType>,
    pub dimension: Dimension,
    pub samples: u32,
    pub register: Spanned<Option<u32>>,
    /// Zero if unbounded.
    pub count: Spanned<u32>,
    flags: u32,
    /// From 5.1 on: its space, and its range's id.
    pub range: Option<(Spanned<u32>, u32)>,
    pub span: Span,
}

impl Binding {
    pub fn compares(&self) -> bool {
        self.flags & 2 != 0
    }

    /// What follows the name of its return type: `4` for `float4`.
    pub fn width(&self) -> &'static str {
        ["", "2", "3", "4"][(self.flags >> 2 & 3) as usize]
    }
}

pub struct Buffer {
    pub name: Name,
    pub kind: BufferKind,
    pub size: u32,
    pub variables: Range<usize>,
    table: Table,
    pub span: Span,
}

pub struct Variable {
    pub name: Name,
    pub offset: u32,
    pub size: u32,
    pub is_used: bool,
    pub kind: Option<usize>,
    /// Among [`Definitions::defaults`].
    pub default: Range<usize>,
    /// Of a class instance: its first texture and their count, and likewise its samplers.
    pub slots: [(Option<u32>, u32); 2],
    type_offset: Spanned<u32>,
    default_offset: Spanned<u32>,
    pub span: Span,
}

#[derive(Default)]
pub struct Definitions {
    pub creator: Name,
    pub bindings: Vec<Binding>,
    pub buffers: Vec<Buffer>,
    pub variables: Vec<Variable>,
    pub types: Types,
    pub defaults: Vec<Spanned<u32>>,
}

pub fn read(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let definitions = Heap::read(r, read_tables)?;
    let creator = definitions.creator.get(r.file());
    if !creator.value.is_empty() {
        contents.compiler.get_or_insert_with(|| creator.map(Cow::into_owned));
    }
    r.describe_group(|part| part.value = counted(definitions.bindings.len(), "binding").into());
    contents.fxc.definitions.get_or_insert(definitions);
    Ok(())
}

fn read_tables(r: &mut Reader, heap: &mut Heap) -> Read<Definitions> {
    let pointers = heap.pointers;
    let (buffer_count, buffers) =
        (r.field::<u32>("Buffer count")?, pointers.offset(r, "Buffers offset")?);
    let (binding_count, bindings) =
        (r.field::<u32>("Binding count")?, pointers.offset(r, "Bindings offset")?);
    r.packed::<u32>("Target", &TARGET)?;
    r.flags::<u32>("Compile flags", &COMPILE_FLAGS)?;
    let mut all =
        Definitions { creator: pointers.name(r, "Creator offset")?, ..Default::default() };
    let [buffer_size, binding_size, variable_size, type_size, member_size] = read_sizes(r)?;
    heap.end_header(r);
    all.types = Types::new(type_size, member_size);

    let table = Table::new("Bindings", bindings, binding_count.value, binding_size);
    heap.table(r, table, &mut all.bindings, move |r, _| read_binding(r, pointers));
    let table = Table::new("Buffers", buffers, buffer_count.value, buffer_size);
    heap.table(r, table, &mut all.buffers, move |r, _| read_buffer(r, pointers, variable_size));
    for buffer in &mut all.buffers {
        buffer.variables =
            heap.table(r, buffer.table, &mut all.variables, move |r, _| read_variable(r, pointers));
    }
    for variable in &mut all.variables {
        variable.kind = all.types.at(r, heap, variable.type_offset);
        if variable.default_offset.value != 0 {
            let base =
                variable.kind.map(|kind| all.types.list[kind].shape.base).unwrap_or_default();
            let table = Table::new("Default value", variable.default_offset, variable.size / 4, 4);
            variable.default = heap.table(r, table, &mut all.defaults, move |r, _| {
                let word = r.field::<Hex<u32>>("Value")?.map(|word| word.0);
                r.describe_last(|node| node.value = scalar_text(base, word.value).into());
                Ok(word)
            });
        }
    }
    all.types.complete(r, heap);
    Ok(all)
}

const TARGET: [BitField; 3] = [
    BitField::number("Minor version", 0, 8),
    BitField::number("Major version", 8, 8),
    BitField::number("Stage", 16, 16).shown(|stage| match stage {
        0xFFFF => "pixel".into(),
        0xFFFE => "vertex".into(),
        0x4753 => "geometry".into(),
        0x4853 => "hull".into(),
        0x4453 => "domain".into(),
        0x4353 => "compute".into(),
        0x4C46 => "library".into(),
        _ => Value::Hex(stage),
    }),
];

/// Of the records of a buffer, a binding, a variable, a type and a member.
fn read_sizes(r: &mut Reader) -> Read<[u32; 5]> {
    let mut sizes = [24, BASIC_BINDING_SIZE, BASIC_VARIABLE_SIZE, Types::BASIC_SIZE, 12];
    if r.peek_at(r.position()).is_some_and(|tag| EXTENSIONS.contains(&tag)) {
        r.field::<Tag>("Extension")?;
        r.field::<u32>("Header size")?;
        let labels = ["Buffer size", "Binding size", "Variable size", "Type size", "Member size"];
        for (size, label) in sizes.iter_mut().zip(labels) {
            *size = r.field::<u32>(label)?.value.max(*size);
        }
        r.field::<u32>("Interface slots")?;
    }
    Ok(sizes)
}

/// A 32-bit value as HLSL would write it.
pub fn scalar_text(base: Base, word: u32) -> String {
    match base {
        Base::FLOAT | Base::MIN10FLOAT | Base::MIN16FLOAT => format!("{:?}", f32::from_bits(word)),
        Base::INT | Base::MIN12INT | Base::MIN16INT => (word as i32).to_string(),
        Base::UINT | Base::MIN16UINT => word.to_string(),
        Base::BOOL => (word != 0).to_string(),
        _ => format!("{word:#010x}"),
    }
}

fn read_binding(r: &mut Reader, pointers: Pointers) -> Read<Binding> {
    let name = pointers.name(r, "Name offset")?;
    name.label_group(r);
    let kind = r.field::<BindingKind>("Kind")?;
    r.describe_group(|node| node.value = kind.value.to_string().into());
    let (return_type, dimension) = (r.field("Return type")?, r.field("Dimension")?.value);
    let is_structured = matches!(kind.value.0, 5 | 6 | 9..=11);
    let samples = optional(r, if is_structured { "Stride" } else { "Sample count" })?;
    Ok(Binding {
        name,
        kind,
        return_type,
        dimension,
        samples: samples.value.unwrap_or(0),
        register: optional(r, "Register")?,
        count: r.field("Count")?,
        flags: r.flags("Flags", &BINDING_FLAGS)?.value,
        range: match r.bounds().length > BASIC_BINDING_SIZE {
            true => Some((r.field("Space")?, r.field("Range ID")?.value)),
            false => None,
        },
        span: r.bounds(),
    })
}

fn read_buffer(r: &mut Reader, pointers: Pointers, variable_size: u32) -> Read<Buffer> {
    let (name, count) = (pointers.name(r, "Name offset")?, r.field::<u32>("Variable count")?.value);
    name.label_group(r);
    r.describe_group(|node| node.value = counted(count, "variable").into());
    let table =
        Table::new("Variables", pointers.offset(r, "Variables offset")?, count, variable_size);
    let size = r.field("Size")?.value;
    r.flags::<u32>("Flags", &BINDING_FLAGS[..1])?;
    Ok(Buffer {
        name,
        kind: r.field("Kind")?.value,
        size,
        variables: 0..0,
        table,
        span: r.bounds(),
    })
}

fn read_variable(r: &mut Reader, pointers: Pointers) -> Read<Variable> {
    let name = pointers.name(r, "Name offset")?;
    name.label_group(r);
    let mut variable = Variable {
        name,
        offset: r.field("Offset")?.value,
        size: r.field("Size")?.value,
        is_used: r.flags::<u32>("Flags", &VARIABLE_FLAGS)?.value & 2 != 0,
        type_offset: pointers.offset(r, "Type offset")?,
        default_offset: pointers.offset(r, "Default value offset")?,
        kind: None,
        default: 0..0,
        slots: Default::default(),
        span: r.bounds(),
    };
    if r.bounds().length > BASIC_VARIABLE_SIZE {
        variable.slots = [
            (optional(r, "First texture")?.value, r.field("Texture count")?.value),
            (optional(r, "First sampler")?.value, r.field("Sampler count")?.value),
        ];
    }
    Ok(variable)
}
