//! Tells from a module which environment it was made for.

use super::declarations::takes_capabilities;
use super::frame::*;
use super::{Api, TargetEnv};
use crate::spirv::{Instruction, Module, Section};

/// The oldest version of the module's API that takes it. A library, a module that is newer than
/// its API allows, or a kernel that no OpenCL takes gets the universal rules.
pub(super) fn infer(module: &Module, declared: &Preamble) -> TargetEnv {
    let version = module.header().version.min(Version::LATEST);
    let api = client_api(module, declared);
    let versions = |api| {
        let fits = move |env: &TargetEnv| env.api() == api && env.newest_spirv() >= version;
        // `ARB_gl_spirv` is written against OpenGL 4.5.
        let is_current = move |env: &TargetEnv| api != Api::OpenGl || env.version() == (4, 5);
        TargetEnv::ALL.iter().copied().filter(fits).filter(is_current)
    };
    let fallback = if api == Api::Vulkan { api } else { Api::Universal };
    let env = versions(api).find(|&env| takes_capabilities(env, module, declared));
    env.or_else(|| versions(fallback).next()).expect("Vulkan and `spv` take every version")
}

fn client_api(module: &Module, declared: &Preamble) -> Api {
    let has = |capability| declared.has(capability);
    if declared.entry_points().is_empty() {
        Api::Universal
    } else if has(Capability::Kernel) && !has(Capability::Shader) {
        Api::OpenCl
    } else if has(Capability::Linkage) || has(Capability::Kernel) {
        Api::Universal
    } else if has(Capability::AtomicStorage) || globals(module).any(is_opengl_only) {
        Api::OpenGl
    } else {
        Api::Vulkan
    }
}

fn globals(module: &Module) -> impl Iterator<Item = Instruction<'_>> {
    let sections = [Section::Mode, Section::Annotations, Section::Globals];
    sections.into_iter().flat_map(|section| module.section(section))
}

fn is_opengl_only(instruction: Instruction) -> bool {
    let (second, third) = (instruction.word(2), instruction.word(3));
    match instruction.opcode() {
        Op::ExecutionMode => matches!(
            ExecutionMode(second),
            ExecutionMode::OriginLowerLeft | ExecutionMode::PixelCenterInteger
        ),
        Op::Decorate => match Decoration(second) {
            Decoration::BuiltIn => BuiltIn(third) == BuiltIn::VertexId,
            decoration => matches!(decoration, Decoration::GLSLShared | Decoration::GLSLPacked),
        },
        Op::Variable => is_loose_uniform(instruction).unwrap_or(false),
        _ => false,
    }
}

/// A uniform that holds numbers outside any block.
fn is_loose_uniform(variable: Instruction) -> Option<bool> {
    let module = variable.module();
    let pointer = module.definition(variable.result_type()?)?;
    let mut data = module.definition(pointer.id(3))?;
    if data.opcode() == Op::TypeArray {
        data = module.definition(data.id(2))?;
    }
    let is_numbers =
        matches!(data.opcode(), Op::TypeInt | Op::TypeFloat | Op::TypeVector | Op::TypeMatrix);
    Some(is_numbers && StorageClass(variable.word(3)) == StorageClass::UniformConstant)
}
