//! Each decorating instruction by itself: its form, and the kind of its target.

use std::collections::BTreeSet;

use super::queries::*;
use crate::spirv::validate::frame::*;

use Decoration as D;
use StorageClass as S;

codes! {
    pub TARGET = "spirv/decoration-target": "A decoration is on something that it does not apply to.";
    pub VALUE = "spirv/decoration-value": "A decoration has a wrong parameter, or is given by the wrong instruction.";
}

#[rustfmt::skip]
const NOT_FOR_MEMBERS: &[D] = &[
    D::SpecId, D::Block, D::BufferBlock, D::GLSLShared, D::GLSLPacked, D::CPacked, D::ArrayStride,
    D::ArrayStrideIdEXT, D::Aliased, D::AliasedPointer, D::RestrictPointer, D::Constant, D::Uniform,
    D::UniformId, D::NonUniform, D::Index, D::Binding, D::DescriptorSet, D::InputAttachmentIndex,
    D::CounterBuffer, D::FuncParamAttr, D::LinkageAttributes, D::SaturatedConversion,
    D::FPRoundingMode, D::FPFastMathMode, D::NoContraction, D::NoSignedWrap, D::NoUnsignedWrap,
    D::Alignment, D::AlignmentId, D::MaxByteOffset, D::MaxByteOffsetId,
];

const ONLY_FOR_MEMBERS: &[D] = &[D::RowMajor, D::ColMajor, D::MatrixStride, D::OffsetIdEXT];

#[rustfmt::skip]
const TAKE_IDS: &[D] = &[
    D::UniformId, D::AlignmentId, D::MaxByteOffsetId, D::CounterBuffer, D::ArrayStrideIdEXT,
    D::OffsetIdEXT, D::AliasScopeINTEL, D::NoAliasINTEL, D::NodeMaxPayloadsAMDX,
    D::NodeSharesPayloadLimitsWithAMDX, D::PayloadNodeArraySizeAMDX, D::PayloadNodeNameAMDX,
    D::PayloadNodeBaseIndexAMDX,
];

/// Whether `target` can have the decoration, and what can.
#[rustfmt::skip]
fn fits(inst: Inst, kind: D, target: Inst) -> Check<(bool, &'static str)> {
    let op = target.op();
    Ok(match kind {
        D::SpecId => (
            matches!(op, Op::SpecConstant | Op::SpecConstantTrue | Op::SpecConstantFalse | Op::SpecConstantDataKHR),
            "a scalar specialization constant",
        ),
        D::Block | D::BufferBlock | D::GLSLShared | D::GLSLPacked | D::CPacked => (op == Op::TypeStruct, "a structure"),
        D::ArrayStride => (
            matches!(op, Op::TypeArray | Op::TypeRuntimeArray | Op::TypePointer | Op::TypeUntypedPointerKHR),
            "an array or a pointer type",
        ),
        D::ArrayStrideIdEXT => (
            target.as_type().is_some_and(|ty| ty.is_array() && holds_descriptor(ty)),
            "an array that holds descriptors",
        ),
        D::UTFEncodedKHR => (
            target.as_type().filter(|ty| ty.is_array()).and_then(Type::element)
                .is_some_and(|unit| unit.op() == Op::TypeInt && unit.width() == Some(8)),
            "an array of 8-bit integers",
        ),
        D::BuiltIn if BuiltIn(inst.raw().word(3)) == BuiltIn::WorkgroupSize
            && inst.cx.declared.has(Capability::Shader) => (is_constant(target), "a constant"),
        D::BuiltIn | D::Invariant | D::Constant | D::Location | D::Index | D::Binding
        | D::DescriptorSet | D::InputAttachmentIndex => (is_variable(target), "a variable"),
        D::InitModeALTERA => (
            op == Op::Variable && target.arg(1).is_ok() && inst.cx.module.function_containing(target.index).is_none(),
            "a global variable with an initializer",
        ),
        D::NoPerspective | D::Flat | D::Patch | D::Centroid | D::Sample | D::PerPrimitiveEXT
        | D::Restrict | D::Aliased | D::RestrictPointer | D::AliasedPointer | D::Volatile | D::Coherent
        | D::NonWritable | D::NonReadable | D::XfbBuffer | D::XfbStride | D::Component | D::Stream => (
            is_memory_object(target) && target.ty()?.storage_class().is_some(),
            "a variable or a pointer parameter",
        ),
        D::CooperativeMatrixTransposeEXT => (
            matches!(
                op,
                Op::ConvertFToU | Op::ConvertFToS | Op::ConvertSToF | Op::ConvertUToF | Op::UConvert
                | Op::SConvert | Op::FConvert | Op::CooperativeMatrixConvertUseEXT
            ) && [target.ty()?, target.arg(0)?.ty()?].iter().all(|ty| ty.op() == Op::TypeCooperativeMatrixKHR),
            "a conversion between cooperative matrices",
        ),
        _ => (true, ""),
    })
}

/// The storage classes in which Vulkan allows a decoration, and the rule's VUID.
#[rustfmt::skip]
fn vulkan_storage(kind: D) -> Option<(&'static [S], &'static str)> {
    Some(match kind {
        D::Location | D::Component => (
            &[
                S::Input, S::Output, S::RayPayloadKHR, S::IncomingRayPayloadKHR, S::HitAttributeKHR,
                S::CallableDataKHR, S::IncomingCallableDataKHR, S::ShaderRecordBufferKHR,
                S::HitObjectAttributeNV, S::HitObjectAttributeEXT, S::TileImageEXT,
            ],
            "StandaloneSpirv-Location-06672",
        ),
        D::Binding | D::DescriptorSet => (
            &[S::Uniform, S::UniformConstant, S::StorageBuffer, S::TileAttachmentQCOM],
            "StandaloneSpirv-DescriptorSet-06491",
        ),
        D::Index => (&[S::Output], ""),
        D::InputAttachmentIndex => (&[S::UniformConstant], "StandaloneSpirv-InputAttachmentIndex-06678"),
        D::Flat | D::NoPerspective | D::Centroid | D::Sample => (&[S::Input, S::Output], "StandaloneSpirv-Flat-04670"),
        D::PerVertexKHR => (&[S::Input], "StandaloneSpirv-PerVertexKHR-06777"),
        _ => return None,
    })
}

pub(super) fn is_memory_object(inst: Inst) -> bool {
    is_variable(inst)
        || matches!(inst.op(), Op::FunctionParameter | Op::RawAccessChainNV | Op::BufferPointerEXT)
}

fn holds_descriptor(ty: Type) -> bool {
    ty.reaches(Holds::DESCRIPTOR)
}

/// `OpDecorate` and `OpDecorateId`.
pub(super) fn check(inst: Inst) -> Check {
    let (operand, which) = (inst.operand_at(1), inst.operand_at(2));
    let (target, kind) = (operand.definition()?, D(which.literal()));
    let proper = if TAKE_IDS.contains(&kind) { Op::DecorateId } else { Op::Decorate };
    require!(inst.op() == proper, which, VALUE, "`{kind}` must be given by `{proper}`")?;
    require!(
        !(inst.cx.is_vulkan() && matches!(kind, D::GLSLShared | D::GLSLPacked)),
        Problem::from(which).vuid("StandaloneSpirv-GLSLShared-04669"),
        VALUE,
        "Vulkan has no `{kind}` layout"
    )?;
    if kind == D::FPFastMathMode {
        check_fast_math(inst.operand_at(3), inst.raw().word(3))?;
    }
    if target.op() == Op::DecorationGroup {
        return require!(proper == Op::Decorate, operand, TARGET, "A group cannot have `{kind}`");
    }

    let (fits, expected) = match ONLY_FOR_MEMBERS.contains(&kind) {
        true => (false, "a member of a structure"),
        false => fits(inst, kind, target)?,
    };
    let at = Problem::from(operand).once_for(target.index);
    require!(fits, at, TARGET, "`{kind}` is on {}; expected {expected}", target.kind())?;
    if proper == Op::DecorateId {
        return (3..inst.raw().words().len())
            .try_for_each(|word| check_id_parameter(inst.operand_at(word), kind, target));
    }
    let Some((allowed, vuid)) = vulkan_storage(kind).filter(|_| inst.cx.is_vulkan()) else {
        return Ok(());
    };
    let class = match target.raw().result_type() {
        Some(_) => target.ty()?.storage_class(),
        None => None,
    };
    let at = match kind {
        D::Location | D::Component => Problem::from(target).see(inst, "the decoration"),
        _ => operand.into(),
    };
    require!(
        class.is_some_and(|class| allowed.contains(&class)),
        at.vuid_in_vulkan(vuid).once_for(target.index),
        TARGET,
        "`{kind}` is on `{}`, {}; Vulkan allows it only in {}",
        name(target),
        target.kind(),
        any_of(allowed)
    )
}

pub(super) fn check_fast_math(at: Operand, mask: u32) -> Check {
    use FPFastMathMode as M;
    require!(
        !M(mask).contains(M::AllowTransform)
            || M(mask).contains(M::AllowContract | M::AllowReassoc),
        at,
        VALUE,
        "{at} has `AllowTransform`, which needs `AllowContract` and `AllowReassoc` as well"
    )
}

fn check_id_parameter(parameter: Operand, kind: D, target: Inst) -> Check {
    if matches!(kind, D::ArrayStrideIdEXT | D::OffsetIdEXT) {
        parameter.expect(&INT32)?;
    }
    let definition = parameter.definition()?;
    let is_zero = kind == D::ArrayStrideIdEXT && definition.integer() == Some(0);
    require!(!is_zero, parameter, VALUE, "{parameter} is `0`; a stride must be positive")?;
    require!(
        definition.index < target.index,
        Problem::from(parameter).see(target, "the target"),
        VALUE,
        "{parameter} must be defined before `{}`, which it decorates",
        name(target)
    )
}

/// `OpMemberDecorate` and `OpMemberDecorateIdEXT`.
pub(super) fn check_member(inst: Inst) -> Check {
    let (operand, which) = (inst.operand_at(1), inst.operand_at(3));
    expect_member(operand, TARGET)?;
    let (structure, kind) = (operand.definition()?, D(which.literal()));
    require!(!NOT_FOR_MEMBERS.contains(&kind), which, TARGET, "A member cannot have `{kind}`")?;
    if inst.op() == Op::MemberDecorate {
        return Ok(());
    }
    require!(kind == D::OffsetIdEXT, which, VALUE, "{which} is `{kind}`; expected `OffsetIdEXT`")?;
    require!(
        holds_descriptor(Type(structure)),
        Problem::from(operand).once_for(structure.index),
        TARGET,
        "`{kind}` is on `{}`; expected a structure that holds descriptors",
        name(structure)
    )?;
    check_id_parameter(inst.operand_at(4), kind, structure)
}

/// `OpGroupDecorate` and `OpGroupMemberDecorate`.
pub(super) fn check_group_use(inst: Inst) -> Check {
    let is_group = |inst: Inst| inst.op() == Op::DecorationGroup;
    inst.operand_at(1).expect(&Shape::Defined("an `OpDecorationGroup`", is_group))?;
    let mut targets = inst.args().skip(1);
    if inst.op() == Op::GroupMemberDecorate {
        return targets.step_by(2).try_for_each(|structure| expect_member(structure, TARGET));
    }
    let mut seen = BTreeSet::new();
    targets.try_for_each(|target| {
        require!(!is_group(target.definition()?), target, TARGET, "{target} is a group itself")?;
        require!(seen.insert(target.id()), target, TARGET, "{target} is listed twice")
    })
}
