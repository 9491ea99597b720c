//! The types of RDEF, which refer to each other by offset.

use std::ops::Range;

use super::heap::{Heap, Name, Pointers, Table};
use crate::model::{Diagnostic, Read, Reader, Span, Spanned, codes, enumeration};

codes! {
    NESTING = "reflection/type-nesting": "A type contains itself, or its members nest more than 64 deep.";
}

const DEEPEST: u8 = 64;

enumeration! {
    pub struct Class(u16) {
        SCALAR = 0: "scalar",
        VECTOR = 1: "vector",
        ROW_MAJOR = 2: "row-major matrix",
        COLUMN_MAJOR = 3: "column-major matrix",
        4: "object",
        STRUCT = 5: "struct",
        6: "interface",
        INTERFACE = 7: "interface pointer",
    }
}

enumeration! {
    pub struct Base(u16) {
        0: "void", BOOL = 1: "bool", INT = 2: "int", FLOAT = 3: "float", 4: "string", 5: "texture",
        6: "Texture1D", 7: "Texture2D", 8: "Texture3D", 9: "TextureCube", 10: "SamplerState",
        11: "sampler1D", 12: "sampler2D", 13: "sampler3D", 14: "samplerCUBE", 15: "PixelShader",
        16: "VertexShader", 17: "PixelFragment", 18: "VertexFragment", UINT = 19: "uint",
        20: "uint8", 21: "GeometryShader", 22: "RasterizerState", 23: "DepthStencilState",
        24: "BlendState", 25: "Buffer", 26: "cbuffer", 27: "tbuffer", 28: "Texture1DArray",
        29: "Texture2DArray", 30: "RenderTargetView", 31: "DepthStencilView", 32: "Texture2DMS",
        33: "Texture2DMSArray", 34: "TextureCubeArray", 35: "HullShader", 36: "DomainShader",
        37: "interface", 38: "ComputeShader", DOUBLE = 39: "double", 40: "RWTexture1D",
        41: "RWTexture1DArray", 42: "RWTexture2D", 43: "RWTexture2DArray", 44: "RWTexture3D",
        45: "RWBuffer", 46: "ByteAddressBuffer", 47: "RWByteAddressBuffer", 48: "StructuredBuffer",
        49: "RWStructuredBuffer", 50: "AppendStructuredBuffer", 51: "ConsumeStructuredBuffer",
        52: "min8float", MIN10FLOAT = 53: "min10float", MIN16FLOAT = 54: "min16float",
        MIN12INT = 55: "min12int", MIN16INT = 56: "min16int", MIN16UINT = 57: "min16uint",
    }
}

#[derive(Clone, Copy, Default)]
pub struct Shape {
    pub class: Class,
    pub base: Base,
    pub rows: u16,
    pub columns: u16,
}

impl Shape {
    /// Such as `row_major float3x2`. `name` is that of a structure or interface.
    pub fn write(self, name: &str, text: &mut String) {
        let mut digits = itoa::Buffer::new();
        match self.class {
            Class::STRUCT => text.push_str("struct"),
            Class::ROW_MAJOR => text.extend(["row_major ", self.base.name().unwrap_or("unknown")]),
            _ => text.push_str(self.base.name().unwrap_or("unknown")),
        }
        match self.class {
            Class::STRUCT | Class::INTERFACE if !name.is_empty() => text.extend([" ", name]),
            Class::VECTOR => text.push_str(digits.format(self.columns)),
            Class::ROW_MAJOR | Class::COLUMN_MAJOR => {
                text.extend([digits.format(self.rows), "x"]);
                text.push_str(digits.format(self.columns));
            }
            _ => {}
        }
    }

    pub fn text(self, name: &str) -> String {
        let mut text = String::new();
        self.write(name, &mut text);
        text
    }
}

#[derive(Clone)]
pub struct Type {
    pub shape: Shape,
    /// Zero unless it is an array.
    pub elements: u16,
    pub name: Name,
    pub members: Range<usize>,
    member_table: Table,
    /// The interface that it points to, and its base class.
    relatives: [Spanned<u32>; 2],
    interfaces: Table,
}

#[derive(Clone, Copy)]
pub struct Field {
    pub name: Name,
    /// `None` if it cannot be read, or would close a cycle.
    pub kind: Option<usize>,
    type_offset: Spanned<u32>,
    pub offset: u32,
    pub span: Span,
}

#[derive(Default)]
pub struct Types {
    pub list: Vec<Type>,
    pub fields: Vec<Field>,
    /// The sizes of a type's record and of a member's.
    strides: [u32; 2],
}

impl Types {
    pub const BASIC_SIZE: u32 = 16;

    pub fn new(type_size: u32, member_size: u32) -> Self {
        Self { strides: [type_size, member_size], ..Self::default() }
    }

    /// The type at `offset`. Its members are read by [`Self::complete`].
    pub fn at(&mut self, r: &mut Reader, heap: &mut Heap, offset: Spanned<u32>) -> Option<usize> {
        let (pointers, [size, member_size]) = (heap.pointers, self.strides);
        let table = Table::new("Type", offset, 1_u32, size);
        heap.record(r, table, &mut self.list, |r| read_type(r, pointers, member_size))
    }

    /// Reads all that the types lead to, without recursion.
    pub fn complete(&mut self, r: &mut Reader, heap: &mut Heap) {
        let (pointers, mut interfaces, mut next) = (heap.pointers, Vec::new(), 0);
        while let Some(kind) = self.list.get(next).cloned() {
            let (known_fields, known_interfaces) = (self.fields.len(), interfaces.len());
            self.list[next].members =
                heap.table(r, kind.member_table, &mut self.fields, move |r, _| {
                    read_field(r, pointers)
                });
            for index in known_fields..self.fields.len() {
                self.fields[index].kind = self.at(r, heap, self.fields[index].type_offset);
            }
            heap.table(r, kind.interfaces, &mut interfaces, move |r, _| {
                pointers.offset(r, "Type offset")
            });
            for &offset in kind.relatives.iter().chain(&interfaces[known_interfaces..]) {
                if offset.value != 0 {
                    self.at(r, heap, offset);
                }
            }
            next += 1;
        }
        let mut heights = vec![None; self.fields.len()];
        (0..self.list.len()).for_each(|index| _ = self.height(r, index, 0, &mut heights));
    }

    /// How deep a type's members nest, after cutting off those that go too deep. `heights` is by
    /// a member table's first field, since types share tables.
    fn height(
        &mut self,
        r: &mut Reader,
        index: usize,
        depth: u8,
        heights: &mut [Option<u8>],
    ) -> u8 {
        let members = self.list[index].members.clone();
        if members.is_empty() {
            return 0;
        }
        if let Some(height) = heights[members.start].or((depth >= DEEPEST).then_some(DEEPEST)) {
            return height;
        }
        // To meet it again before it is finished is to have found a cycle.
        heights[members.start] = Some(DEEPEST);
        let mut height = 1;
        for at in members.clone() {
            let Field { kind, type_offset, .. } = self.fields[at];
            match kind.map_or(0, |kind| self.height(r, kind, depth + 1, heights)) {
                inner if inner + 1 < DEEPEST => height = height.max(inner + 1),
                _ => {
                    self.fields[at].kind = None;
                    let message = "The member's type contains itself, or nests too deeply";
                    r.report(Diagnostic::error(NESTING, type_offset.span, message));
                }
            }
        }
        *heights[members.start].insert(height)
    }
}

fn read_type(r: &mut Reader, pointers: Pointers, member_size: u32) -> Read<Type> {
    let shape = Shape {
        class: r.field("Class")?.value,
        base: r.field("Base type")?.value,
        rows: r.field("Rows")?.value,
        columns: r.field("Columns")?.value,
    };
    let (elements, members) = (r.field("Elements")?.value, r.field::<u16>("Member count")?.value);
    let member_table =
        Table::new("Members", pointers.offset(r, "Members offset")?, members, member_size);
    let (mut relatives, mut name) = Default::default();
    let mut interfaces = Table::new("Interfaces", Spanned::default(), 0_u32, 4);
    if r.bounds().length > Types::BASIC_SIZE {
        relatives =
            [pointers.offset(r, "Subtype offset")?, pointers.offset(r, "Base class offset")?];
        interfaces.count = r.field("Interface count")?.value;
        interfaces.offset = pointers.offset(r, "Interfaces offset")?;
        name = pointers.name(r, "Name offset")?;
    }
    let file = r.file();
    r.describe_group(|node| node.value = shape.text(&name.text(file)).into());
    Ok(Type { shape, elements, name, members: 0..0, member_table, relatives, interfaces })
}

fn read_field(r: &mut Reader, pointers: Pointers) -> Read<Field> {
    let (name, type_offset) =
        (pointers.name(r, "Name offset")?, pointers.offset(r, "Type offset")?);
    name.label_group(r);
    Ok(Field { name, kind: None, type_offset, offset: r.field("Offset")?.value, span: r.bounds() })
}
