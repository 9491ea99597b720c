//! The tables of RDAT and the fields of their records. A new table or field is a row here.

use self::Form::*;
use crate::container::parts::features;
use crate::container::parts::psv::{Interpolation, SemanticKind, Shape};
use crate::container::profile::{Profile, Stage};
use crate::model::{BitField, Field, Value, enumeration};

pub const STRINGS: u32 = 1;
pub const INDICES: u32 = 2;
const RESOURCES: u32 = 3;
pub const FUNCTIONS: u32 = 4;
pub const RAW_BYTES: u32 = 5;
pub const SUBOBJECTS: u32 = 6;
const NODE_IDS: u32 = 7;
const PORT_ATTRIBUTES: u32 = 8;
const NODE_ATTRIBUTES: u32 = 9;
const PORTS: u32 = 10;
pub const NODES: u32 = 11;
const ELEMENTS: u32 = 13;
pub const COMPILATIONS: u32 = 0x1_0001;
pub const SOURCES: u32 = 0x1_0002;
const LIBRARIES: u32 = 0x1_0003;

// The labels by which code asks for a field.
pub const NAME: &str = "Name";
pub const MANGLED_NAME: &str = "Mangled name";
pub const KIND: &str = "Kind";
pub const INDEX: &str = "Index";
pub const BOUND: &str = "Resources";
pub const DEPENDENCIES: &str = "Dependencies";
pub const PAYLOAD: &str = "Payload size";
pub const ATTRIBUTE: &str = "Attribute size";
pub const TARGET: &str = "Minimum shader model";
pub const NODE: &str = "Node";
pub const FILES: &str = "Sources";
pub const CONTENT: &str = "Content";
pub const ARGUMENTS: &str = "Arguments";

pub type Column = (&'static str, Form);

#[derive(Clone, Copy)]
pub enum Form {
    /// Its size in bytes, and how it shows.
    Scalar(u32, fn(u32) -> Value),
    Flags(u32, &'static [&'static str]),
    Packed(u32, &'static [BitField]),
    /// An offset into the strings.
    Text,
    /// The index of a record in a table.
    Row(u32),
    /// Where an array starts among the indices, and what its elements are.
    Array(Element),
    /// An offset into the raw bytes, and a size.
    Raw(Blob),
    /// The fields that follow, by the value of the record's [`KIND`].
    ByKind(&'static [(u32, &'static [Column])]),
    /// Fields that several kinds of record have.
    Include(&'static [Column]),
    /// Older compilers end the record here.
    Later,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element {
    Number,
    Text,
    Row(u32),
}

#[derive(Clone, Copy)]
pub enum Blob {
    Opaque,
    RootSignature,
}

pub struct Schema {
    pub code: u32,
    pub label: &'static str,
    pub columns: &'static [Column],
}

const fn table(code: u32, label: &'static str, columns: &'static [Column]) -> Schema {
    Schema { code, label, columns }
}

const fn rows(table: u32) -> Form {
    Array(Element::Row(table))
}

fn number(value: u32) -> Value {
    Value::Unsigned(value.into())
}

fn stage(value: u32) -> Value {
    u16::try_from(value).map_or(number(value), |value| Stage(value).value())
}

fn target(token: u32) -> Value {
    let (major, minor) = ((token >> 4 & 15) as u8, (token & 15) as u8);
    Profile { stage: Stage::LIBRARY, major, minor }.model().into()
}

const WORD: Form = Scalar(4, number);
const SHORT: Form = Scalar(2, number);
const BYTE: Form = Scalar(1, number);
const NUMBERS: Form = Array(Element::Number);
const TEXTS: Form = Array(Element::Text);
const BYTES: Form = Raw(Blob::Opaque);

macro_rules! names {
    ($($type:ident { $($value:literal: $name:literal),+ })+) => {
        $(enumeration! { struct $type(u32) { $($value: $name,)+ } })+
    };
}

#[rustfmt::skip]
names! {
    Class { 0: "SRV", 1: "UAV", 2: "CBV", 3: "sampler" }
    Launch { 1: "broadcasting", 2: "coalescing", 3: "thread", 4: "mesh" }
    Geometry { 0: "triangles", 1: "procedural primitives" }
    Subobject {
        0: "state object config", 1: "global root signature", 2: "local root signature",
        8: "association", 9: "shader config", 10: "pipeline config", 11: "hit group",
        12: "pipeline config 1"
    }
    NodeAttribute {
        1: "id", 2: "thread group", 3: "shared input", 4: "dispatch grid", 5: "recursion depth",
        6: "local root arguments", 7: "largest dispatch grid"
    }
    PortAttribute {
        1: "id", 2: "most records", 3: "shared budget", 4: "record size", 5: "dispatch grid",
        6: "array size", 7: "sparse nodes", 8: "record alignment"
    }
    Port {
        0x06: "NodeOutput", 0x09: "EmptyNodeInput", 0x0A: "EmptyNodeOutput",
        0x16: "NodeOutputArray", 0x1A: "EmptyNodeOutputArray", 0x21: "ThreadNodeInputRecord",
        0x25: "RWThreadNodeInputRecord", 0x26: "ThreadNodeOutputRecords",
        0x41: "GroupNodeInputRecords", 0x45: "RWGroupNodeInputRecords",
        0x46: "GroupNodeOutputRecords", 0x61: "DispatchNodeInputRecord",
        0x65: "RWDispatchNodeInputRecord"
    }
    Component {
        1: "bool", 2: "int16_t", 3: "uint16_t", 4: "int", 5: "uint", 6: "int64_t", 7: "uint64_t",
        8: "half", 9: "float", 10: "double"
    }
}

#[rustfmt::skip]
const STAGES: &[&str] = &[
    "Pixel", "Vertex", "Geometry", "Hull", "Domain", "Compute", "Library", "Ray generation",
    "Intersection", "Any hit", "Closest hit", "Miss", "Callable", "Mesh", "Amplification", "Node",
];

#[rustfmt::skip]
const PIPELINE_FLAGS: &[&str] = &[
    "", "", "", "", "", "", "", "", "Skip triangles", "Skip procedural primitives",
    "Allow opacity micromaps",
];

const ROOT_SIGNATURE: &[Column] = &[("Root signature", Raw(Blob::RootSignature))];
const INPUTS: Column = ("Inputs", rows(ELEMENTS));
const OUTPUTS: Column = ("Outputs", rows(ELEMENTS));
const PATCH: Column = ("Patch constants", rows(ELEMENTS));
const VIEW_MASK: Column = ("Outputs by view ID", BYTES);
const INPUT_MASKS: Column = ("Outputs by input", BYTES);
const THREADS: Column = ("Thread group", NUMBERS);
const SHARED: Column = ("Group-shared bytes", WORD);
const RECURSION: Column = ("Recursion depth", WORD);

#[rustfmt::skip]
const FUNCTION: &[Column] = &[
    (MANGLED_NAME, Text), (NAME, Text), (BOUND, rows(RESOURCES)), (DEPENDENCIES, TEXTS),
    (KIND, Scalar(4, stage)), (PAYLOAD, WORD), (ATTRIBUTE, WORD),
    ("Features", Flags(4, features::NAMES.split_at(32).0)),
    ("More features", Flags(4, features::NAMES.split_at(32).1)),
    ("Allowed stages", Flags(4, STAGES)),
    (TARGET, Scalar(4, target)),
    ("", Later),
    ("Smallest wave", BYTE), ("Largest wave", BYTE),
    ("Flags", Flags(2, &[
        "Program entry", "Writes position", "Writes depth", "Runs per sample", "Uses view ID",
    ])),
];

/// As the preview of work graphs wrote them.
pub const PREVIEW_FUNCTIONS: Schema = table(
    FUNCTIONS,
    "Functions",
    &[
        ("", Include(FUNCTION)),
        ("Stage details", Scalar(4, |it| Value::Hex(it.into()))),
        (NODE, Row(NODES)),
    ],
);

#[rustfmt::skip]
const TABLES: &[Schema] = &[
    table(RESOURCES, "Resources", &[
        ("Class", Scalar(4, |it| Class(it).value())),
        (KIND, Scalar(4, |it| Shape(it).value())),
        ("Id", WORD), ("Space", WORD), ("First register", WORD), ("Last register", WORD),
        (NAME, Text),
        ("Flags", Flags(4, &[
            "Globally coherent", "Has a counter", "Rasterizer-ordered", "Indexed dynamically",
            "Used by 64-bit atomics", "Reorder-coherent",
        ])),
    ]),
    table(FUNCTIONS, "Functions", &[
        ("", Include(FUNCTION)),
        ("Stage details", ByKind(&[
            (0, &[("Pixel shader", Row(15))]), (1, &[("Vertex shader", Row(14))]),
            (2, &[("Geometry shader", Row(18))]), (3, &[("Hull shader", Row(16))]),
            (4, &[("Domain shader", Row(17))]), (5, &[("Compute shader", Row(19))]),
            (13, &[("Mesh shader", Row(20))]), (14, &[("Amplification shader", Row(21))]),
            (15, &[(NODE, Row(NODES))]),
        ])),
    ]),
    table(SUBOBJECTS, "Subobjects", &[
        (KIND, Scalar(4, |it| Subobject(it).value())), (NAME, Text),
        ("Value", ByKind(&[
            (0, &[("Flags", Flags(4, &[
                "May depend on external definitions", "External code may depend on it",
                "Allows additions",
            ]))]),
            (1, ROOT_SIGNATURE), (2, ROOT_SIGNATURE),
            (8, &[("Subobject", Text), ("Exports", TEXTS)]),
            (9, &[("Largest payload", WORD), ("Largest attributes", WORD)]),
            (10, &[RECURSION]),
            (11, &[
                ("Geometry", Scalar(4, |it| Geometry(it).value())),
                ("Any hit", Text), ("Closest hit", Text), ("Intersection", Text),
            ]),
            (12, &[RECURSION, ("Flags", Flags(4, PIPELINE_FLAGS))]),
        ])),
    ]),
    table(NODE_IDS, "Node ids", &[(NAME, Text), (INDEX, WORD)]),
    table(PORT_ATTRIBUTES, "Input and output attributes", &[
        (KIND, Scalar(4, |it| PortAttribute(it).value())),
        ("Value", ByKind(&[
            (1, &[("Id", Row(NODE_IDS))]), (2, &[("Most records", WORD)]),
            (3, &[("Shares the budget of output", WORD)]), (4, &[("Record size", WORD)]),
            (5, &[("Dispatch grid", Packed(4, &[
                BitField::number("Offset", 0, 16), BitField::number("Components", 16, 2),
                BitField::number("Type", 18, 14).shown(|it| Component(it as u32).value()),
            ]))]),
            (6, &[("Array size", WORD)]), (7, &[("Allows sparse nodes", WORD)]),
            (8, &[("Record alignment", WORD)]),
        ])),
    ]),
    table(NODE_ATTRIBUTES, "Node attributes", &[
        (KIND, Scalar(4, |it| NodeAttribute(it).value())),
        ("Value", ByKind(&[
            (1, &[("Id", Row(NODE_IDS))]), (2, &[THREADS]),
            (3, &[("Shares the input of", Row(NODE_IDS))]), (4, &[("Dispatch grid", NUMBERS)]),
            (5, &[RECURSION]), (6, &[("Local root arguments index", WORD)]),
            (7, &[("Largest dispatch grid", NUMBERS)]),
        ])),
    ]),
    table(PORTS, "Node inputs and outputs", &[
        ("Type", Scalar(1, |it| Port(it).value())),
        ("Flags", Flags(1, &["Tracks input sharing", "Globally coherent"])),
        ("More flags", Flags(2, &[])),
        ("Attributes", rows(PORT_ATTRIBUTES)),
    ]),
    table(NODES, "Nodes", &[
        ("Launch", Scalar(4, |it| Launch(it).value())), SHARED,
        ("Attributes", rows(NODE_ATTRIBUTES)), ("Outputs", rows(PORTS)), ("Inputs", rows(PORTS)),
    ]),
    table(ELEMENTS, "Signature elements", &[
        (NAME, Text), ("Semantic indices", NUMBERS),
        (KIND, Scalar(1, |it| SemanticKind(it as u8).value())),
        ("Component type", Scalar(1, |it| Component(it).value())),
        ("Interpolation", Scalar(1, |it| Interpolation(it as u8).value())),
        ("First row", BYTE),
        ("Columns and stream", Packed(1, &[
            BitField::number("Columns", 0, 2).shown(|it| Value::Unsigned(it + 1)),
            BitField::number("First column", 2, 2), BitField::number("Stream", 4, 2),
        ])),
        ("Masks", Packed(1, &[
            BitField::number("Used", 0, 4), BitField::number("Indexed dynamically", 4, 4),
        ])),
    ]),
    table(14, "Vertex shaders", &[INPUTS, OUTPUTS, VIEW_MASK]),
    table(15, "Pixel shaders", &[INPUTS, OUTPUTS]),
    table(16, "Hull shaders", &[
        INPUTS, OUTPUTS, PATCH, VIEW_MASK, ("Patch constants by view ID", BYTES), INPUT_MASKS,
        ("Patch constants by input", BYTES), ("Input control points", BYTE),
        ("Output control points", BYTE), ("Domain", BYTE), ("Output primitive", BYTE),
    ]),
    table(17, "Domain shaders", &[
        INPUTS, OUTPUTS, PATCH, VIEW_MASK, INPUT_MASKS, ("Outputs by patch constant", BYTES),
        ("Input control points", BYTE), ("Domain", BYTE),
    ]),
    table(18, "Geometry shaders", &[
        INPUTS, OUTPUTS, VIEW_MASK, INPUT_MASKS, ("Input primitive", BYTE),
        ("Output topology", BYTE), ("Most vertices", BYTE), ("Stream mask", BYTE),
    ]),
    table(19, "Compute shaders", &[THREADS, SHARED]),
    table(20, "Mesh shaders", &[
        OUTPUTS, ("Primitive outputs", rows(ELEMENTS)), VIEW_MASK,
        ("Primitive outputs by view ID", BYTES), THREADS, SHARED,
        ("Group-shared bytes by view ID", WORD), (PAYLOAD, WORD), ("Most vertices", SHORT),
        ("Most primitives", SHORT), ("Output topology", BYTE),
    ]),
    table(21, "Amplification shaders", &[THREADS, SHARED, (PAYLOAD, WORD)]),
    table(COMPILATIONS, "Compilations", &[
        (FILES, rows(SOURCES)), ("Libraries", rows(LIBRARIES)), (ARGUMENTS, TEXTS),
        ("Hash", BYTES), (NAME, Text), ("Toolchain", WORD), ("Toolchain data", BYTES),
        ("Shader", BYTES),
    ]),
    table(SOURCES, "Sources", &[(NAME, Text), (CONTENT, Text)]),
    table(LIBRARIES, "Libraries", &[(NAME, Text), ("Library", BYTES)]),
];

pub fn of(code: u32) -> Option<&'static Schema> {
    TABLES.iter().find(|schema| schema.code == code)
}

/// What the section with this code is called.
pub fn label(code: u32) -> &'static str {
    match code {
        STRINGS => "Strings",
        INDICES => "Index arrays",
        RAW_BYTES => "Raw bytes",
        _ => of(code).map_or("Unknown section", |schema| schema.label),
    }
}
