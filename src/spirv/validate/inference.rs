//! Tells from a module which environment it was made for.

use super::frame::*;
use super::{Api, TargetEnv};
use crate::spirv::{Instruction, Module, Section};

/// The oldest version of the module's API that takes it. A library, or a module that is newer
/// than its API allows, gets the universal rules.
pub(super) fn infer(module: &Module, declared: &Preamble) -> TargetEnv {
    let version = module.header().version.min(Version::LATEST);
    let (api, oldest) = client_api(module, declared);
    let oldest_of = |api, oldest| {
        let fits = |env: &TargetEnv| env.version() >= oldest && env.newest_spirv() >= version;
        TargetEnv::ALL.iter().copied().filter(|env| env.api() == api).find(fits)
    };
    let env = oldest_of(api, oldest).or_else(|| oldest_of(Api::Universal, (1, 0)));
    env.expect("every version has a universal environment")
}

fn client_api(module: &Module, declared: &Preamble) -> (Api, (u8, u8)) {
    let has = |capability| declared.has(capability);
    if declared.entry_points().is_empty() {
        (Api::Universal, (1, 0))
    } else if has(Capability::Kernel) && !has(Capability::Shader) {
        (Api::OpenCl, oldest_opencl(declared))
    } else if has(Capability::Linkage) || has(Capability::Kernel) {
        (Api::Universal, (1, 0))
    } else if has(Capability::AtomicStorage) || globals(module).any(is_opengl_only) {
        // The version that `ARB_gl_spirv` is written against.
        (Api::OpenGl, (4, 5))
    } else {
        (Api::Vulkan, (1, 0))
    }
}

fn oldest_opencl(declared: &Preamble) -> (u8, u8) {
    use Capability as C;
    let has_any = |capabilities: &[C]| capabilities.iter().any(|&each| declared.has(each));
    if has_any(&[C::SubgroupDispatch, C::PipeStorage]) {
        (2, 2)
    } else if has_any(&[
        C::DeviceEnqueue,
        C::GenericPointer,
        C::Groups,
        C::Pipes,
        C::ImageReadWrite,
    ]) {
        (2, 0)
    } else {
        (1, 2)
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
