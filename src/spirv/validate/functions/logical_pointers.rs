//! Which instructions may take or give a pointer that has no address.

use super::*;
use StorageClass as S;

codes! {
    pub LOGICAL_POINTER = "spirv/logical-pointer": "A logical pointer is used or made by an instruction that may not do so.";
}

pub(super) fn are_checked(cx: &Context) -> bool {
    has_logical_pointers(cx) && !cx.rules.allows(Relaxation::LogicalPointer)
}

pub(super) fn has_logical_pointers(cx: &Context) -> bool {
    matches!(
        cx.declared.addressing,
        Some(AddressingModel::Logical | AddressingModel::PhysicalStorageBuffer64)
    )
}

fn has_only_logical_pointers(inst: Inst) -> bool {
    inst.cx.declared.addressing == Some(AddressingModel::Logical)
}

pub(super) fn is_logical(ty: Type) -> bool {
    ty.storage_class().is_some_and(|class| class != S::PhysicalStorageBuffer)
}

fn capability_to_vary(class: StorageClass) -> Option<Capability> {
    match class {
        S::StorageBuffer => Some(Capability::VariablePointersStorageBuffer),
        S::Workgroup => Some(Capability::VariablePointers),
        _ => None,
    }
}

/// Whether a pointer into `class` may be chosen at run time.
pub(super) fn may_vary(inst: Inst, class: StorageClass) -> bool {
    capability_to_vary(class).is_some_and(|capability| has(inst, capability))
}

pub(super) fn expect_may_vary(operand: Operand, class: StorageClass) -> Check {
    let what = format_args!("A pointer into `{class}` as {operand}");
    match capability_to_vary(class) {
        Some(capability) => expect_capability(operand.into(), operand.inst, &[capability], what),
        None => fail!(
            at_pointer(operand),
            LOGICAL_POINTER,
            "{what} would be a variable pointer; only those into `StorageBuffer` or `Workgroup` can be"
        ),
    }
}

/// For the type of a phi or a returned value.
pub(super) fn check_chosen(operand: Operand) -> Check {
    let is_fixed = has_only_logical_pointers(operand.inst)
        && !has(operand.inst, Capability::VariablePointersStorageBuffer);
    operand
        .ty()?
        .storage_class()
        .filter(|_| is_fixed)
        .map_or(Ok(()), |class| expect_may_vary(operand, class))
}

/// In a module that declares `Addresses`, the one mistake is its addressing model.
fn at_pointer(operand: Operand) -> Problem {
    let at = Problem::from(operand);
    if has(operand.inst, Capability::Addresses) { at.once_for(0) } else { at }
}

#[derive(PartialEq)]
enum Role {
    Any,
    OnlyVariable,
    None,
}

#[inline]
#[rustfmt::skip]
fn gives(op: Op) -> Role {
    match op {
        Op::Variable | Op::AccessChain | Op::InBoundsAccessChain | Op::FunctionParameter
        | Op::ImageTexelPointer | Op::CopyObject | Op::UntypedVariableKHR
        | Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR | Op::RawAccessChainNV
        | Op::UntypedImageTexelPointerEXT | Op::BufferPointerEXT | Op::AllocateNodePayloadsAMDX => Role::Any,
        Op::Select | Op::Phi | Op::FunctionCall | Op::Load | Op::ConstantNull | Op::PtrAccessChain
        | Op::UntypedPtrAccessChainKHR => Role::OnlyVariable,
        _ => Role::None,
    }
}

#[rustfmt::skip]
fn takes(inst: Inst) -> Role {
    const FAMILIES: &[&str] = &[
        "OpAtomic", "OpRayQuery", "OpHitObject", "OpReorderThread", "OpCooperativeMatrixLoad",
        "OpCooperativeMatrixStore", "OpCooperativeVector",
    ];
    match inst.op() {
        Op::Load | Op::Store | Op::AccessChain | Op::InBoundsAccessChain | Op::FunctionCall
        | Op::ImageTexelPointer | Op::CopyMemory | Op::CopyMemorySized | Op::CopyObject
        | Op::ArrayLength | Op::ExtInst | Op::Name | Op::Decorate | Op::DecorateId
        | Op::DecorateString | Op::GroupDecorate | Op::EntryPoint | Op::GraphEntryPointARM
        | Op::UntypedArrayLengthKHR | Op::UntypedAccessChainKHR | Op::UntypedInBoundsAccessChainKHR
        | Op::UntypedImageTexelPointerEXT | Op::BufferPointerEXT | Op::RawAccessChainNV
        | Op::TraceRayKHR | Op::TraceMotionNV | Op::TraceRayMotionNV | Op::ExecuteCallableKHR
        | Op::EmitMeshTasksEXT | Op::EnqueueNodePayloadsAMDX | Op::NodePayloadArrayLengthAMDX
        | Op::IsNodePayloadValidAMDX | Op::FinishWritingNodePayloadAMDX
        | Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL => Role::Any,
        Op::ReturnValue | Op::Select | Op::Phi | Op::Variable | Op::PtrEqual | Op::PtrNotEqual
        | Op::PtrDiff | Op::PtrAccessChain | Op::UntypedPtrAccessChainKHR => Role::OnlyVariable,
        _ if FAMILIES.iter().any(|family| inst.name().starts_with(family)) => Role::Any,
        _ => Role::None,
    }
}

/// The type of the pointer that an instruction reads or writes through.
#[inline]
pub(super) fn accessed(operand: Operand) -> Check<Type> {
    let (inst, ty) = (operand.inst, operand.ty()?);
    if ty.storage_class().is_none() {
        operand.expect(&ANY_POINTER)?;
    }
    let Some(source) = operand.definition().ok().filter(|_| has_only_logical_pointers(inst)) else {
        return Ok(ty);
    };
    let is_usable = match gives(source.op()) {
        Role::OnlyVariable => has(inst, Capability::VariablePointersStorageBuffer),
        role => role == Role::Any,
    };
    if !is_usable {
        source.distrust(Trust::TypeOnly);

        let at = at_pointer(operand);
        return fail!(
            at,
            LOGICAL_POINTER,
            "{operand} comes from `{}`, which gives no pointer that logical addressing can follow",
            source.name()
        );
    }
    Ok(ty)
}

pub(super) fn check_operand(operand: Operand) -> Check {
    let role = takes(operand.inst);
    // A scope or a memory semantics has rules of its own.
    let is_plain = || {
        operand
            .inst
            .raw()
            .operands()
            .any(|it| it.range().start == operand.word && it.kind == OperandKind::IdRef)
    };
    if role == Role::None && !is_plain() { Ok(()) } else { check_role(operand, role, "take") }
}

#[inline]
pub(super) fn check_result(inst: Inst) -> Check {
    let role = match inst.op() {
        Op::Undef | Op::ConstantFunctionPointerINTEL => Role::Any,
        Op::Function => Role::OnlyVariable,
        op => gives(op),
    };
    if role == Role::Any { Ok(()) } else { check_role(inst.result_type(), role, "give") }
}

fn check_role(operand: Operand, role: Role, verb: &str) -> Check {
    match role {
        Role::Any => Ok(()),
        Role::OnlyVariable => expect_may_vary(operand, operand.ty()?.storage_class().ok_or(Stop)?),
        Role::None => {
            let ty = operand.ty()?;
            fail!(
                at_pointer(operand),
                LOGICAL_POINTER,
                "{operand} is `{ty}`, but this instruction cannot {verb} a logical pointer"
            )
        }
    }
}

pub(super) fn check_comparison(inst: Inst) -> Check {
    let is_difference = inst.op() == Op::PtrDiff;
    inst.expect(match is_difference {
        true => signature!(ANY_POINTER, Shape::SameAs(Arg(0)) => INTEGER),
        false => signature!(ANY_POINTER, ANY_POINTER => BOOLEAN),
    })?;
    let (first, second) = (inst.arg(0)?, inst.arg(1)?);
    let (ty, other) = (first.ty()?, second.ty()?);
    if ty.pointee().and(other.pointee()).is_some() || ty.storage_class() != other.storage_class() {
        expect_type(second, ty, "the type of `Operand 1`")?;
    }
    match ty.storage_class().ok_or(Stop)? {
        S::PhysicalStorageBuffer => fail!(
            first,
            STORAGE_CLASS,
            "{first} points into `PhysicalStorageBuffer`; convert it to an integer to compare it"
        ),
        class if has_only_logical_pointers(inst) => expect_may_vary(first, class),
        _ if has_logical_pointers(inst.cx) => expect_capability(
            first.into(),
            inst,
            &[Capability::VariablePointersStorageBuffer],
            format_args!("Comparing logical pointers"),
        ),
        _ => Ok(()),
    }
}
