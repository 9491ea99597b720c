//! The SPIR-V validator, on valid fixtures and on edits of them.

mod clspv;
mod debug_info;
mod declarations;
mod edit;
mod entry_points;
mod environment;
mod functions;
mod glsl;
mod ids;
mod imports;
mod opencl;
mod operations;
mod robustness;
mod text;
