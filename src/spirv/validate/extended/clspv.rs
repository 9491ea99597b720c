//! NonSemantic.ClspvReflection.

use super::imports::{check_revision, import_of, needs_revision};
use crate::spirv::validate::frame::*;

codes! {
    KERNEL = "spirv/reflected-kernel": "A reflected kernel is no compute entry point of that name.";
    OTHER_IMPORT = "spirv/other-import": "An operand comes from another import than the instruction that uses it.";
}

const UINT: Shape = UINT32_CONSTANT;
const ALL_UINTS: Shape = Shape::Each(&[UINT]);

const DECLARATION: Shape = Shape::Rule(|operand| {
    check_sibling(operand, &Shape::Defined("a `Kernel`", |inst| is(inst, Clspv::Kernel)))
});

/// Optional and last. With operands after it, this is a form that a later revision may define.
const INFO: Shape = Shape::Rule(|operand| {
    if !operand.is_last() {
        return Ok(());
    }
    check_sibling(
        operand,
        &Shape::Defined("an `ArgumentInfo`", |inst| is(inst, Clspv::ArgumentInfo)),
    )
});

pub(super) fn check(inst: Inst) -> Check {
    // An import that nothing uses may have any revision. One that is unknown tells nothing of its
    // instructions, and is reported once.
    check_revision(import_of(inst)?, 1..=ExtSet::Clspv.revision())?;
    let instruction = Clspv(inst.ext_number());
    let revision = needs_revision(inst.operand_at(4), first_revision(instruction));
    let operands = inst.expect(signature_of(instruction));
    let kernel = if instruction == Clspv::Kernel { check_kernel(inst) } else { Ok(()) };
    revision.and(operands).and(kernel)
}

/// Each revision added instructions at the end.
fn first_revision(instruction: Clspv) -> u32 {
    const LAST_OF_EACH: [Clspv; 5] = [
        Clspv::PropertyRequiredWorkgroupSize,
        Clspv::SpecConstantSubgroupMaxSize,
        Clspv::ImageArgumentInfoChannelDataTypeUniform,
        Clspv::ArgumentUniformTexelBuffer,
        Clspv::PrintfBufferPointerPushConstant,
    ];
    (1..)
        .zip(LAST_OF_EACH)
        .find(|&(_, last)| instruction <= last)
        .map_or(1, |(revision, _)| revision)
}

#[rustfmt::skip]
fn signature_of(instruction: Clspv) -> &'static Signature {
    use Clspv as C;
    match instruction {
        C::Kernel => signature!(FUNCTION, STRING, UINT, UINT, STRING => VOID),
        C::ArgumentInfo => signature!(STRING, STRING, UINT, UINT, UINT => VOID),

        C::ArgumentStorageBuffer | C::ArgumentUniform | C::ArgumentSampledImage
        | C::ArgumentStorageImage | C::ArgumentSampler | C::ArgumentStorageTexelBuffer
        | C::ArgumentUniformTexelBuffer | C::ArgumentPodPushConstant
        | C::ArgumentPointerPushConstant | C::ArgumentWorkgroup => {
            signature!(DECLARATION, UINT, UINT, UINT, INFO => VOID)
        }
        C::ArgumentPodStorageBuffer | C::ArgumentPodUniform | C::ArgumentPointerUniform => {
            signature!(DECLARATION, UINT, UINT, UINT, UINT, UINT, INFO => VOID)
        }
        C::PropertyRequiredWorkgroupSize | C::ImageArgumentInfoChannelOrderPushConstant
        | C::ImageArgumentInfoChannelDataTypePushConstant => {
            signature!(DECLARATION, UINT, UINT, UINT => VOID)
        }
        C::ImageArgumentInfoChannelOrderUniform | C::ImageArgumentInfoChannelDataTypeUniform => {
            signature!(DECLARATION, UINT, UINT, UINT, UINT, UINT => VOID)
        }

        C::SpecConstantWorkDim | C::SpecConstantSubgroupMaxSize => signature!(UINT => VOID),
        C::PushConstantGlobalOffset | C::PushConstantEnqueuedLocalSize | C::PushConstantGlobalSize
        | C::PushConstantRegionOffset | C::PushConstantNumWorkgroups
        | C::PushConstantRegionGroupOffset => signature!(UINT, UINT => VOID),
        C::SpecConstantWorkgroupSize | C::SpecConstantGlobalOffset | C::LiteralSampler
        | C::ProgramScopeVariablePointerRelocation | C::PrintfBufferStorageBuffer
        | C::PrintfBufferPointerPushConstant => signature!(UINT, UINT, UINT => VOID),

        C::ConstantDataStorageBuffer | C::ConstantDataUniform | C::ConstantDataPointerPushConstant
        | C::ProgramScopeVariablesStorageBuffer | C::ProgramScopeVariablePointerPushConstant => {
            signature!(UINT, UINT, STRING => VOID)
        }
        C::PrintfInfo => signature!(UINT, STRING, ALL_UINTS => VOID),
        _ => signature!(=> VOID),
    }
}

fn is(inst: Inst, instruction: Clspv) -> bool {
    inst.ext_set() == Some(ExtSet::Clspv) && inst.ext_number() == instruction.0
}

fn check_sibling(operand: Operand, shape: &Shape) -> Check {
    operand.expect(shape)?;
    let is_same = import_of(operand.definition()?)? == import_of(operand.inst)?;
    require!(is_same, operand, OTHER_IMPORT, "{operand} comes from another import of the set")
}

fn check_kernel(inst: Inst) -> Check {
    let later_operands = inst.arg(2).map_or(Ok(()), |first| needs_revision(first, 5));
    later_operands.and(check_entry_point(inst.arg(0)?, inst.arg(1)?))
}

fn check_entry_point(function: Operand, name: Operand) -> Check {
    let cx = function.inst.cx;
    cx.function_named(function.id()).ok_or(Stop)?;
    let entries = cx.declared.entry_points_of(function.id());
    let (Some(first), Some(last)) = (entries.first(), entries.last()) else {
        return fail!(function, KERNEL, "{function} is no entry point");
    };
    // They are sorted by model, and then by name.
    if let Some(other) = [first, last].into_iter().find(|it| it.model != ExecutionModel::GLCompute)
    {
        let at = Problem::from(function).see(cx.inst(other.index), "the entry point");
        return fail!(
            at,
            KERNEL,
            "{function} is a `{}` entry point; expected `GLCompute`",
            other.model
        );
    }
    let text = name.definition().ok().filter(|string| string.op() == Op::String).ok_or(Stop)?;
    let text = text.raw().string_bytes(2);
    require!(
        entries.binary_search_by_key(&text, |entry| entry.name).is_ok(),
        Problem::from(name).see(cx.inst(first.index), "the entry point"),
        KERNEL,
        "{name} is not the name of the kernel's entry point"
    )
}
