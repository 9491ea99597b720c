//! Explains every byte of a compiled shader.

mod container;
mod d3d9;
mod document;
pub mod explorer;
pub mod model;
pub mod sheets;
pub mod spirv;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "web")]
pub mod web;

pub use document::{Document, MAX_SHADER_SIZE, Rules, TargetEnv, diagnostic_codes};
