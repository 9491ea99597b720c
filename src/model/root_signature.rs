//! What a root signature binds, for whoever holds shaders against it.

use serde::{Serialize, Serializer};

use super::{RegisterClass, Span, Spanned};

/// Serializes as its text.
#[derive(Clone, Debug, Default)]
pub struct RootSignature {
    /// The HLSL string, on one line.
    pub text: String,
    /// Whether it is a ray tracing shader's own, which adds to the global one.
    pub is_local: bool,
    /// The stages, as in `Interface::stage`, that its flags keep from every parameter.
    pub denied_stages: Spanned<Vec<&'static str>>,
    pub allows_input_layout: bool,
    /// Whether shaders may index the heap of views, and that of samplers.
    pub indexes_views: bool,
    pub indexes_samplers: bool,
    /// By their index.
    pub parameters: Vec<RootParameter>,
    pub static_samplers: Vec<RootParameter>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct RootParameter {
    pub kind: RootParameterKind,
    /// The one stage that sees it, as in `Interface::stage`; `None` if all do.
    pub visibility: Spanned<Option<&'static str>>,
    /// Any but a table has one, of one register.
    pub ranges: Vec<RootRange>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RootParameterKind {
    Table,
    /// So many 32-bit values.
    Constants(u32),
    Descriptor,
    StaticSampler,
    /// What it binds is not known.
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub struct RootRange {
    pub class: RegisterClass,
    pub space: Spanned<u32>,
    pub first: Spanned<u32>,
    /// `None` if unbounded.
    pub count: Spanned<Option<u32>>,
    pub span: Span,
}

impl RootRange {
    pub fn last(&self) -> u32 {
        let last = |count: u32| self.first.value.saturating_add(count.saturating_sub(1));
        self.count.value.map_or(u32::MAX, last)
    }
}

impl Serialize for RootSignature {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}
