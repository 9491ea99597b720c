//! Explains every byte of a compiled shader.

pub mod analysis;
mod assembly;
mod container;
mod d3d9;
mod document;
pub mod dxil;
pub mod explorer;
pub mod intake;
pub mod model;
mod refusal;
mod root_signature;
pub mod sheets;
mod sm4;
pub mod spirv;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "web")]
pub mod web;

pub use assembly::{AssemblyOptions, assemble};
use container::Part;
pub use container::{Edit, Tag, edit};
pub use document::{
    Descriptor, DescriptorLayout, Document, Limit, MAX_SHADER_SIZE, Relaxation, Rules, TargetEnv,
    diagnostic_codes,
};
pub use root_signature::Version as RootSignatureVersion;
