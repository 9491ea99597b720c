//! What the code's declarations say of the shader's interface.

use super::Program;
use super::controls::{DIMENSION, MESSAGE_CLASS, ORDERED, RETURN_TYPE, SAMPLER_MODE};
use super::instruction::{Fields, Instruction};
use super::opcodes::*;
use super::operand::{CYCLE_COUNTER, Operand, binding_class};
use crate::model::{RegisterClass, Resource, Span, Spanned};

/// HLSL's name for each dimension that the code can declare.
#[rustfmt::skip]
pub const DIMENSION_KINDS: [&str; 13] = [
    "Resource", "Buffer", "Texture1D", "Texture2D", "Texture2DMS", "Texture3D", "TextureCube",
    "Texture1DArray", "Texture2DArray", "Texture2DMSArray", "TextureCubeArray", "ByteAddressBuffer",
    "StructuredBuffer",
];

/// HLSL's name for a resource's return type.
pub fn element_name(return_type: u32) -> Option<&'static str> {
    const NAMES: [&str; 8] =
        ["", "unorm float", "snorm float", "int", "uint", "float", "", "double"];
    NAMES.get(return_type as usize).copied().filter(|name| !name.is_empty())
}

/// Bindings past this are in the listing, but not in the interface.
const MOST_BINDINGS: usize = 100_000;

impl Program {
    /// They have no names.
    pub fn bindings(&self) -> Vec<Resource> {
        self.instructions()
            .filter(|instruction| instruction.opcode().is_some_and(|it| it.is_declaration))
            .filter_map(|instruction| binding(instruction, &instruction.fields()?))
            .take(MOST_BINDINGS)
            .collect()
    }

    /// Whether it asks for the depth and stencil tests to run before it.
    pub fn tests_depth_early(&self) -> bool {
        const EARLY_DEPTH: u32 = 1 << 13;
        let flags = self.instructions().find(|it| it.number() == DCL_GLOBAL_FLAGS);
        flags.is_some_and(|flags| flags.token & EARLY_DEPTH != 0)
    }

    /// Whether it prints messages, aborts or counts cycles.
    pub fn needs_debug_layer(&self) -> bool {
        self.needs_debug_layer
    }

    pub fn workgroup_size(&self) -> Option<[u32; 3]> {
        let words = self.instructions().find(|it| it.number() == DCL_THREAD_GROUP)?.words;
        Some([words.get(1)?, words.get(2)?, words.get(3)?])
    }
}

pub fn binding(instruction: Instruction, fields: &Fields) -> Option<Resource> {
    let (token, operand) = (instruction.token, Operand::new(fields.find(b'R')?));
    let (class, _) = binding_class(operand.register())?;
    let shape = match instruction.number() {
        DCL_RESOURCE | DCL_UAV_TYPED => DIMENSION.of(token) as usize,
        DCL_RESOURCE_STRUCTURED | DCL_UAV_STRUCTURED => 12,
        _ => 11,
    };
    let shape = DIMENSION_KINDS.get(shape).unwrap_or(&DIMENSION_KINDS[0]);
    let kind = match class {
        RegisterClass::ConstantBuffer => "cbuffer".to_owned(),
        RegisterClass::Sampler if SAMPLER_MODE.of(token) == 1 => {
            "SamplerComparisonState".to_owned()
        }
        RegisterClass::Sampler => "SamplerState".to_owned(),
        RegisterClass::ShaderResource => (*shape).to_owned(),
        RegisterClass::UnorderedAccess if ORDERED.of(token) == 1 => {
            format!("RasterizerOrdered{shape}")
        }
        RegisterClass::UnorderedAccess => format!("RW{shape}"),
    };
    let (first, count) = if instruction.version.has_ranges() {
        let (first, last) = (operand.fixed_index(1)?, operand.fixed_index(2)?);
        (first, last.checked_add(1).map(|end| end.saturating_sub(first)))
    } else {
        (operand.fixed_index(0)?, Some(1))
    };
    let element = fields.find(b'T').and_then(|types| {
        Some(Spanned::new(element_name(RETURN_TYPE.of(types.first()))?.to_owned(), types.span()))
    });
    Some(Resource {
        name: Spanned::default(),
        kind: Spanned::new(kind, Span::new(instruction.words.offset(), 4)),
        element,
        class: Some(class),
        space: fields.find(b'S').map(|it| Spanned::new(it.first(), it.span())).unwrap_or_default(),
        register: Spanned::new(Some(first), operand.words.span()),
        count: Spanned::new(count, operand.words.span()),
        span: instruction.words.span(),
    })
}

#[inline]
pub(super) fn is_for_debugging(instruction: Instruction) -> bool {
    match instruction.number() {
        ABORT | DEBUG_BREAK => true,
        DCL_INPUT => Operand::new(instruction.words.skip(1)).register() == CYCLE_COUNTER,
        _ => instruction.data().is_some_and(|(class, _)| class == MESSAGE_CLASS),
    }
}
