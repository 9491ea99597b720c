//! The addressing and memory models.

use super::queries::any_of;
use crate::spirv::validate::Api;
use crate::spirv::validate::frame::*;

codes! {
    MODEL = "spirv/memory-model": "The addressing or memory model does not fit the environment or the capabilities.";
}

pub(super) fn check(inst: Inst) -> Check {
    use AddressingModel as A;
    let (env, first, second) = (inst.cx.env, inst.operand_at(1), inst.operand_at(2));
    let (addressing, memory) = (A(first.literal()), MemoryModel(second.literal()));
    let (allowed, needed) = match env.api() {
        Api::Vulkan => ([A::Logical, A::PhysicalStorageBuffer64], memory),
        Api::OpenCl | Api::OpenClEmbedded => ([A::Physical32, A::Physical64], MemoryModel::OpenCL),
        Api::Universal | Api::OpenGl => ([addressing; 2], memory),
    };
    let addresses = require!(
        allowed.contains(&addressing),
        Problem::from(first).vuid_in_vulkan("StandaloneSpirv-None-04635"),
        MODEL,
        "The addressing model is `{addressing}`; {env} needs {}",
        any_of(&allowed)
    );
    require!(
        memory == needed,
        second,
        MODEL,
        "The memory model is `{memory}`; {env} needs `{needed}`"
    )?;
    addresses.and(require!(
        memory == MemoryModel::Vulkan || !inst.cx.declared.has(Capability::VulkanMemoryModel),
        second,
        MODEL,
        "The memory model is `{memory}`; the capability `VulkanMemoryModel` needs `Vulkan`"
    ))
}

/// `OpSamplerImageAddressingModeNV`.
pub(super) fn check_handle_width(inst: Inst) -> Check {
    let repeats = inst.index > 0 && inst.cx.inst(inst.index - 1).op() == inst.op();
    require!(!repeats, inst, MODEL, "`{}` may be given only once", inst.op())?;
    let (operand, width) = (inst.operand_at(1), inst.raw().word(1));
    require!(matches!(width, 32 | 64), operand, MODEL, "{operand} is `{width}`; expected 32 or 64")
}

/// The bits of a bindless image or sampler.
pub(super) fn handle_width(cx: &Context) -> Option<u32> {
    let mut modes = cx.module.section(crate::spirv::Section::Mode);
    modes.find(|raw| raw.opcode() == Op::SamplerImageAddressingModeNV).map(|raw| raw.word(1))
}
