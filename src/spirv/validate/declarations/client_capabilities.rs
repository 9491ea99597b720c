//! The capabilities that each client API takes without an extension.

use super::queries::{any_of, warn};
use crate::spirv::validate::frame::*;
use crate::spirv::validate::{Api, TargetEnv};
use crate::spirv::{Module, Section};

codes! {
    UNSUPPORTED = "spirv/capability-not-allowed": "The target environment does not take a capability.";
}

use Capability as C;

/// What each version adds.
type Additions = &'static [((u8, u8), &'static [Capability])];

#[rustfmt::skip]
const VULKAN: Additions = &[
    ((1, 0), &[
        C::Matrix, C::Shader, C::Geometry, C::Tessellation, C::Float16, C::Float64, C::Int8, C::Int16,
        C::Int64, C::Int64Atomics, C::TessellationPointSize, C::GeometryPointSize, C::ClipDistance,
        C::CullDistance, C::SampleRateShading, C::InputAttachment, C::DerivativeControl,
        C::InterpolationFunction, C::TransformFeedback, C::GeometryStreams, C::MultiViewport,
        C::Sampled1D, C::Image1D, C::SampledBuffer, C::ImageBuffer, C::SampledCubeArray,
        C::ImageCubeArray, C::ImageMSArray, C::ImageQuery, C::ImageGatherExtended, C::MinLod,
        C::SparseResidency, C::StorageImageMultisample, C::StorageImageExtendedFormats,
        C::StorageImageReadWithoutFormat, C::StorageImageWriteWithoutFormat,
        C::UniformBufferArrayDynamicIndexing, C::SampledImageArrayDynamicIndexing,
        C::StorageBufferArrayDynamicIndexing, C::StorageImageArrayDynamicIndexing,
        C::BFloat16TypeKHR, C::Float8EXT, C::Float6EXT, C::Float4EXT, C::Float8UnsignedE8M0EXT,
        C::MXInt8EXT, C::BitcastExtractEXT, C::PushConstantBanksNV,
    ]),
    ((1, 1), &[
        C::DeviceGroup, C::MultiView, C::DrawParameters, C::VariablePointers,
        C::VariablePointersStorageBuffer, C::StorageBuffer16BitAccess,
        C::UniformAndStorageBuffer16BitAccess, C::StoragePushConstant16, C::StorageInputOutput16,
        C::GroupNonUniform, C::GroupNonUniformVote, C::GroupNonUniformArithmetic,
        C::GroupNonUniformBallot, C::GroupNonUniformShuffle, C::GroupNonUniformShuffleRelative,
        C::GroupNonUniformClustered, C::GroupNonUniformQuad,
    ]),
    ((1, 2), &[
        C::DenormPreserve, C::DenormFlushToZero, C::SignedZeroInfNanPreserve, C::RoundingModeRTE,
        C::RoundingModeRTZ, C::VulkanMemoryModel, C::VulkanMemoryModelDeviceScope, C::ShaderLayer,
        C::ShaderViewportIndex, C::StorageBuffer8BitAccess, C::UniformAndStorageBuffer8BitAccess,
        C::StoragePushConstant8, C::PhysicalStorageBufferAddresses, C::ShaderNonUniform,
        C::RuntimeDescriptorArray, C::InputAttachmentArrayDynamicIndexing,
        C::UniformTexelBufferArrayDynamicIndexing, C::StorageTexelBufferArrayDynamicIndexing,
        C::UniformBufferArrayNonUniformIndexing, C::SampledImageArrayNonUniformIndexing,
        C::StorageBufferArrayNonUniformIndexing, C::StorageImageArrayNonUniformIndexing,
        C::InputAttachmentArrayNonUniformIndexing, C::UniformTexelBufferArrayNonUniformIndexing,
        C::StorageTexelBufferArrayNonUniformIndexing,
    ]),
    ((1, 3), &[
        C::DemoteToHelperInvocation, C::DotProduct, C::DotProductInputAll, C::DotProductInput4x8Bit,
        C::DotProductInput4x8BitPacked,
    ]),
    ((1, 4), &[C::FloatControls2]),
];

#[rustfmt::skip]
const OPENCL: Additions = &[
    ((1, 2), &[
        C::Addresses, C::Kernel, C::Linkage, C::Vector16, C::Int8, C::Int16, C::Int64, C::Float16,
        C::Float16Buffer, C::Float64, C::ImageBasic,
    ]),
    ((2, 0), &[C::DeviceEnqueue, C::GenericPointer, C::Groups, C::Pipes]),
    ((2, 2), &[C::SubgroupDispatch, C::PipeStorage]),
];

const OPENCL_WITH_IMAGES: Additions = &[
    ((1, 2), &[C::LiteralSampler, C::Sampled1D, C::Image1D, C::SampledBuffer, C::ImageBuffer]),
    ((2, 0), &[C::ImageReadWrite]),
];

fn takes(env: TargetEnv, declared: &Preamble, capability: Capability) -> bool {
    let is_in = |table: Additions| {
        table.iter().any(|(since, added)| *since <= env.version() && added.contains(&capability))
    };
    let is_core = match env.api() {
        Api::Universal | Api::OpenGl => true,
        Api::Vulkan => is_in(VULKAN),
        Api::OpenClEmbedded if capability == C::Int64 => false,
        Api::OpenCl | Api::OpenClEmbedded => {
            is_in(OPENCL) || declared.has(C::ImageBasic) && is_in(OPENCL_WITH_IMAGES)
        }
    };
    is_core || extensions(capability).iter().any(|&each| declared.has_extension(each))
}

fn extensions(capability: Capability) -> &'static [Extension] {
    capability.entry().map_or(&[], Entry::extensions)
}

/// Whether `env` takes every capability that the module declares.
pub fn takes_capabilities(env: TargetEnv, module: &Module, declared: &Preamble) -> bool {
    let mut capabilities = module.section(Section::Mode).filter(|it| it.opcode() == Op::Capability);
    capabilities.all(|raw| takes(env, declared, Capability(raw.word(1))))
}

pub(super) fn check(inst: Inst) -> Check {
    let (env, declared) = (inst.cx.env, &inst.cx.declared);
    let operand = inst.operand_at(inst.raw().words().len() - 1);
    let capability = Capability(operand.literal());
    let unless = std::fmt::from_fn(|f| match extensions(capability) {
        [] => Ok(()),
        any => write!(f, " without {}", any_of(any)),
    });
    if !takes(env, declared, capability) {
        let message = format!("{env} does not take the capability `{capability}`{unless}");
        match inst.cx.rules.target_env.map(TargetEnv::name) {
            Some("vulkan1.1spv1.4") => warn(operand, UNSUPPORTED, message),
            _ => return fail!(operand, UNSUPPORTED, "{message}"),
        }
    }
    if capability == C::CooperativeMatrixKHR && declared.has(C::Shader) {
        operand.needs(C::VulkanMemoryModel, capability)?;
    }
    Ok(())
}
