//! The bit fields of tokens, and how the listing spells their values.

use super::words::bits;

#[derive(Clone, Copy)]
pub struct Control {
    pub label: &'static str,
    pub shift: u32,
    pub width: u32,
    /// By value. A value past the end is written as its number.
    pub names: &'static [&'static str],
}

impl Control {
    #[inline]
    pub const fn of(&self, token: u32) -> u32 {
        bits(token, self.shift, self.width)
    }

    #[inline]
    pub fn name(&self, token: u32) -> Option<&'static str> {
        self.names.get(self.of(token) as usize).copied()
    }

    #[inline(always)]
    pub fn write(&self, token: u32, text: &mut String) {
        match self.name(token) {
            Some("") => {}
            Some(name) => super::numbers::push_short(name, text),
            None => super::numbers::decimal(self.of(token), text),
        }
    }

    pub const fn at(self, shift: u32) -> Self {
        Self { shift, ..self }
    }
}

type Names = &'static [&'static str];

pub const fn control(label: &'static str, shift: u32, width: u32, names: Names) -> Control {
    Control { label, shift, width, names }
}

// Of opcode tokens.
pub const OPCODE: Control = control("Opcode", 0, 11, &[]);
pub const LENGTH: Control = control("Length in dwords", 24, 7, &[]);
pub const IS_EXTENDED: Control = control("Extended", 31, 1, &["no", "yes"]);
pub const SATURATE: Control = control("Saturate", 13, 1, &["", "_sat"]);
pub const TEST: Control = control("Test", 18, 1, &["_z", "_nz"]);
pub const PRECISE: Control = control("Precise components", 19, 4, MASKS);
pub const SIZE_RESULT: Control = control("Result type", 11, 2, &["", "_rcpfloat", "_uint"]);
pub const COUNT_RESULT: Control = control("Result type", 11, 2, &["", "_uint"]);
/// FXC also takes the bit for the group's UAVs to mean saturation.
pub const SYNC: [Control; 5] = [
    SATURATE,
    control("All UAV memory", 14, 1, &["", "_uglobal"]),
    control("The group's UAV memory", 13, 1, &["", "_ugroup"]),
    control("Group-shared memory", 12, 1, &["", "_g"]),
    control("Threads in the group", 11, 1, &["", "_t"]),
];
pub const COHERENT: Control = control("Globally coherent", 16, 1, &["", "_glc"]);
pub const ORDERED: Control = control("Rasterizer-ordered", 17, 1, &["", "_rov"]);
pub const COUNTER: Control = control("Has a counter", 23, 1, &["", "_opc"]);
pub const SAMPLES: Control = control("Sample count", 16, 7, &[]);
pub const INDEXED_INTERFACE: Control = control("Indexed", 11, 1, &["", "_dynamicindexed"]);
pub const CONTROL_POINTS: Control = control("Control points", 11, 6, &[]);
pub const ACCESS: Control = control("Access", 11, 1, &["immediateIndexed", "dynamicIndexed"]);
pub const SAMPLER_MODE: Control =
    control("Mode", 11, 4, &["mode_default", "mode_comparison", "mode_mono"]);

#[rustfmt::skip]
mod tables {
    use super::{Control, Names, control};

    pub(super) const MASKS: Names = &[
        "", "x", "y", "xy", "z", "xz", "yz", "xyz", "w", "xw", "yw", "xyw", "zw", "xzw", "yzw", "xyzw",
    ];
    pub const DIMENSION: Control = control("Dimension", 11, 5, &[
        "unknown", "buffer", "texture1d", "texture2d", "texture2dms", "texture3d", "texturecube",
        "texture1darray", "texture2darray", "texture2dmsarray", "texturecubearray", "raw_buffer",
        "structured_buffer",
    ]);
    pub const RETURN_TYPE: Control = control("Type", 0, 4, &[
        "0", "unorm", "snorm", "sint", "uint", "float", "mixed", "double", "<continued>", "<unused>",
    ]);
    pub const INTERPOLATION: Control = control("Interpolation", 11, 4, &[
        "undefined", "constant", "linear", "linear centroid", "linear noperspective",
        "linear noperspective centroid", "linear sample", "linear noperspective sample",
    ]);
    pub const TOPOLOGY: Control = control("Topology", 11, 6, &[
        "undefined", "pointlist", "linelist", "linestrip", "trianglelist", "trianglestrip", "6", "7",
        "8", "9", "linelistadj", "linestripadj", "trianglelistadj", "trianglestripadj",
    ]);
    pub const INPUT_PRIMITIVE: Control = control("Primitive", 11, 6, &[
        "undefined", "point", "line", "triangle", "4", "5", "lineadj", "triangleadj", "patch1",
        "patch2", "patch3", "patch4", "patch5", "patch6", "patch7", "patch8", "patch9", "patch10",
        "patch11", "patch12", "patch13", "patch14", "patch15", "patch16", "patch17", "patch18",
        "patch19", "patch20", "patch21", "patch22", "patch23", "patch24", "patch25", "patch26",
        "patch27", "patch28", "patch29", "patch30", "patch31", "patch32",
    ]);
    pub const DOMAIN: Control = control("Domain", 11, 2, &[
        "undefined", "domain_isoline", "domain_tri", "domain_quad",
    ]);
    pub const PARTITIONING: Control = control("Partitioning", 11, 3, &[
        "undefined", "partitioning_integer", "partitioning_pow2", "partitioning_fractional_odd",
        "partitioning_fractional_even",
    ]);
    pub const OUTPUT_PRIMITIVE: Control = control("Primitive", 11, 3, &[
        "undefined", "output_point", "output_line", "output_triangle_cw", "output_triangle_ccw",
    ]);
    pub const SYSTEM_VALUE: Control = control("System value", 0, 16, &[
        "undefined", "position", "clip_distance", "cull_distance", "rendertarget_array_index",
        "viewport_array_index", "vertex_id", "primitive_id", "instance_id", "is_front_face",
        "sampleIndex", "finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor",
        "finalQuadUeq1EdgeTessFactor", "finalQuadVeq1EdgeTessFactor", "finalQuadUInsideTessFactor",
        "finalQuadVInsideTessFactor", "finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor",
        "finalTriWeq0EdgeTessFactor", "finalTriInsideTessFactor", "finalLineDetailTessFactor",
        "finalLineDensityTessFactor",
    ]);
    /// By bit.
    pub const GLOBAL_FLAGS: Control = control("Flags", 11, 13, &[
        "refactoringAllowed", "enableDoublePrecisionFloatOps", "forceEarlyDepthStencil",
        "enableRawAndStructuredBuffers", "skipOptimization", "enableMinimumPrecision",
        "enable11_1DoubleExtensions", "enable11_1ShaderExtensions", "allResourcesBound",
    ]);
    pub const DATA_CLASS: Control = control("Class", 11, 21, &[
        "comment", "debug information", "opaque", "immediate constant buffer", "message",
        "clip plane constants",
    ]);
}
pub use tables::*;

pub const CONSTANTS_CLASS: u32 = 3;
pub const MESSAGE_CLASS: u32 = 4;
/// What a message's id is spelt as.
pub const MESSAGES: [(u32, &str); 2] = [(0x20_0102, "printf"), (0x20_0103, "errorf")];

pub fn is_multisampled(token: u32) -> bool {
    matches!(DIMENSION.of(token), 4 | 9)
}

// Of the tokens that extend an opcode.
pub const EXTENSION: Control =
    control("Kind", 0, 6, &["empty", "texel offsets", "resource dimension", "resource type"]);
pub const OFFSETS_EXTENSION: u32 = 1;
pub const DIMENSION_EXTENSION: u32 = 2;
pub const TYPE_EXTENSION: u32 = 3;
const OFFSET_NAMES: Names =
    &["0", "1", "2", "3", "4", "5", "6", "7", "-8", "-7", "-6", "-5", "-4", "-3", "-2", "-1"];
pub const OFFSETS: [Control; 3] = [
    control("U offset", 9, 4, OFFSET_NAMES),
    control("V offset", 13, 4, OFFSET_NAMES),
    control("W offset", 17, 4, OFFSET_NAMES),
];
pub const USED_DIMENSION: Control = DIMENSION.at(6);
pub const STRUCTURED: u32 = 12;
pub const STRIDE: Control = control("Stride", 11, 12, &[]);

const fn return_types(shift: u32) -> [Control; 4] {
    [
        Control { label: "Type of x", ..RETURN_TYPE.at(shift) },
        Control { label: "Type of y", ..RETURN_TYPE.at(shift + 4) },
        Control { label: "Type of z", ..RETURN_TYPE.at(shift + 8) },
        Control { label: "Type of w", ..RETURN_TYPE.at(shift + 12) },
    ]
}
pub const DECLARED_TYPES: [Control; 4] = return_types(0);
pub const USED_TYPES: [Control; 4] = return_types(6);

// Of operand tokens.
pub const COMPONENT_COUNT: Control = control("Components", 0, 2, &["0", "1", "4", "any number"]);
pub const SELECTION: Control = control("Selection", 2, 2, &["mask", "swizzle", "one component"]);
pub const MASK: Control = control("Mask", 4, 4, MASKS);
pub const COMPONENT: Control = control("Component", 4, 2, &["x", "y", "z", "w"]);
pub const REGISTER: Control = control("Register type", 12, 8, &[]);
pub const INDEX_COUNT: Control = control("Indices", 20, 2, &[]);
const INDEX_FORM_NAMES: Names =
    &["32 bits", "64 bits", "register", "32 bits + register", "64 bits + register"];
pub const INDEX_FORMS: [Control; 3] = [
    control("Form of index 0", 22, 3, INDEX_FORM_NAMES),
    control("Form of index 1", 25, 3, INDEX_FORM_NAMES),
    control("Form of index 2", 28, 3, INDEX_FORM_NAMES),
];

// Of the token that extends an operand.
pub const OPERAND_EXTENSION: Control = control("Kind", 0, 6, &["empty", "modifiers"]);
pub const NEGATE: Control = control("Negate", 6, 1, &["no", "yes"]);
pub const ABSOLUTE: Control = control("Absolute value", 7, 1, &["no", "yes"]);
pub const PRECISION: Control =
    control("Minimum precision", 14, 3, &["def32", "min16f", "min2_8f", "3", "min16i", "min16u"]);
pub const NON_UNIFORM: Control = control("Non-uniform index", 17, 1, &["no", "yes"]);
