//! What a library offers to the pipelines that link it.

use serde::Serialize;

use super::{Fact, Span, Spanned};

#[derive(Clone, Debug, Serialize)]
pub struct Export {
    pub name: Spanned<String>,
    pub mangled_name: Spanned<String>,
    /// A stage, or `library` for a plain function.
    pub kind: Spanned<String>,
    pub minimum_model: Spanned<String>,
    /// Of a ray's payload, or of a callable shader's parameter.
    pub payload_size: Spanned<u32>,
    pub attribute_size: Spanned<u32>,
    pub resources: Spanned<Vec<String>>,
    /// The functions that it calls and the library does not define, by mangled name.
    pub dependencies: Spanned<Vec<String>>,
    /// Its place in a work graph; empty unless it is a node.
    pub node: Vec<Fact>,
    #[serde(flatten)]
    pub span: Span,
}

/// A piece of a pipeline's description, such as a hit group.
#[derive(Clone, Debug, Serialize)]
pub struct Subobject {
    pub name: Spanned<String>,
    pub kind: Spanned<String>,
    pub settings: Vec<Fact>,
    #[serde(flatten)]
    pub span: Span,
}
