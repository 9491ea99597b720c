//! Explains every byte of a compiled shader: DXBC, DXIL, Direct3D 9, root signatures and SPIR-V.
//!
//! The library does no I/O. With `default-features = false` it leaves out the command.
//!
//! # Opening
//!
//! [`Document::open`] recognises the format by content. A damaged shader opens too, with
//! diagnostics. A document has the views of [`model::Shader`].
//!
//! ```
//! use shaderscope::{Document, model::Format};
//!
//! let shader = Document::open(std::fs::read("www/samples/pixel.dxbc")?).expect("a shader");
//! assert_eq!(shader.format(), Format::Dxbc);
//! for input in shader.interface().inputs {
//!     println!("{} is described at {:#x}", input.semantic(), input.span.offset);
//! }
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! # Validating
//!
//! ```
//! use shaderscope::{Document, Rules, TargetEnv};
//!
//! let shader = Document::open(std::fs::read("www/samples/broken.spv")?).expect("a shader");
//! let verdict = shader.validate(&Rules::new(TargetEnv::from_name("vulkan1.2")));
//! assert!(verdict.diagnostics.has_errors());
//! for problem in verdict.diagnostics.listed() {
//!     println!("{:#x}: {} [{}]", problem.span.offset, problem.message, problem.code);
//! }
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! # Assembling and disassembling
//!
//! ```
//! use shaderscope::{AssemblyOptions, Document, assemble};
//!
//! let text = "OpCapability Shader\nOpMemoryModel Logical GLSL450";
//! let assembled = assemble(text.as_bytes(), &AssemblyOptions::default());
//! assert!(!assembled.diagnostics.has_errors());
//! assert_eq!(assembled.bytes[..4], 0x0723_0203_u32.to_le_bytes());
//!
//! let shader = Document::open(assembled.bytes).expect("a shader");
//! let listing = shader.listing().expect("code to list");
//! assert!(listing.to_text().contains("OpMemoryModel Logical GLSL450"));
//! ```
//!
//! # More
//!
//! [`intake::unpack`] finds shaders in headers, archives and other files. [`edit()`] rewrites a
//! container. [`analysis::link()`] and [`analysis::diff()`] answer questions about several shaders.

pub mod analysis;
mod assembly;
mod container;
mod d3d9;
mod document;
mod dxil;
mod explorer;
pub mod intake;
#[doc(hidden)]
pub mod internal;
pub mod model;
mod refusal;
mod root_signature;
mod sheets;
mod sm4;
mod spirv;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "web")]
mod web;

pub use assembly::{AssemblyOptions, assemble};
use container::Part;
pub use container::{Edit, Tag, edit};
pub use document::{
    Descriptor, DescriptorLayout, Document, Limit, MAX_SHADER_SIZE, Relaxation, Rules, TargetEnv,
    diagnostic_codes,
};
pub use root_signature::Version as RootSignatureVersion;
