//! What a shader binds, and how its buffers are laid out.

use std::sync::Arc;

use serde::Serialize;

use super::{Span, Spanned};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Resource {
    /// Empty if the file does not say.
    pub name: Spanned<String>,
    /// In the shading language's terms: `cbuffer`, `Texture2D`, `storage buffer` ...
    pub kind: Spanned<String>,
    /// What it holds, such as `float4` or a structure's name.
    pub element: Option<Spanned<String>>,
    /// `None` for SPIR-V, whose bindings are of one class.
    pub class: Option<RegisterClass>,
    /// For SPIR-V, the descriptor set.
    pub space: Spanned<u32>,
    /// For SPIR-V, the binding. `None` if none is assigned.
    pub register: Spanned<Option<u32>>,
    /// `None` if unbounded.
    pub count: Spanned<Option<u32>>,
    #[serde(flatten)]
    pub span: Span,
}

/// Direct3D's separate sets of registers. Serializes as the register's letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "char")]
pub enum RegisterClass {
    ConstantBuffer,
    ShaderResource,
    UnorderedAccess,
    Sampler,
}

impl From<RegisterClass> for char {
    fn from(class: RegisterClass) -> Self {
        ['b', 't', 'u', 's'][class as usize]
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Buffer {
    pub name: String,
    /// `constant`, `texture`, `structured` (one element), `uniform`, `storage`, `push constant` ...
    pub kind: &'static str,
    pub size: u32,
    pub members: Members,
    /// The bytes that describe it.
    #[serde(skip)]
    pub span: Span,
}

/// Shared, so that a type that is used many times is held once. Whoever makes these bounds how
/// many there are when they are all written out, and how deep they nest.
pub type Members = Arc<[Member]>;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Member {
    pub name: String,
    /// From the start of the buffer, or of the structure that it is a member of.
    pub offset: u32,
    /// Up to its last byte, or to the end of its last stride where the format counts so.
    pub size: u32,
    /// As the shading language spells it, array lengths included: `float4x4[2]`.
    #[serde(rename = "type")]
    pub type_name: String,
    /// Whether the shader reads it, if the file says.
    pub used: Option<bool>,
    /// As source text: `1.5`, `{1, 0, 0}`.
    pub default: Option<String>,
    /// Its array dimensions, outermost first.
    pub arrays: Vec<Repeat>,
    /// The columns or rows that a matrix is stored as.
    pub vectors: Option<Repeat>,
    /// The bytes of one scalar, vector or structure of those that repeat.
    #[serde(skip)]
    pub unit_size: u32,
    /// Of a structure, or of one element of an array of them.
    pub members: Members,
    /// The bytes that describe it.
    #[serde(skip)]
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Repeat {
    /// `None` for an array whose length is set at run time.
    pub count: Option<u32>,
    pub stride: u32,
}

/// A constant whose value is given when the pipeline is made.
#[derive(Clone, Debug, Serialize)]
pub struct SpecializationConstant {
    pub name: String,
    pub id: u32,
    #[serde(rename = "type")]
    pub type_name: String,
    pub default: String,
    #[serde(skip)]
    pub span: Span,
}

/// How an argument of an OpenCL kernel reaches a shader that was compiled from it.
#[derive(Clone, Debug, Serialize)]
pub struct KernelArgument {
    pub kernel: String,
    pub ordinal: u32,
    pub name: Option<String>,
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    pub kind: &'static str,
    pub space: Option<u32>,
    pub register: Option<u32>,
    pub offset: Option<u32>,
    pub size: Option<u32>,
    #[serde(skip)]
    pub span: Span,
}
