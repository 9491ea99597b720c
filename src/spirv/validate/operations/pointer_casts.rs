//! Conversions of pointers, to addresses and between storage classes.

use super::common::*;

const SPECIFIC: Shape = pointer!(untyped or &[
    StorageClass::Workgroup,
    StorageClass::CrossWorkgroup,
    StorageClass::Function,
    StorageClass::CodeSectionINTEL,
], Shape::Any);
const GENERIC: Shape = pointer!(untyped or &[StorageClass::Generic], Shape::Any);

pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.expect(match op {
        Op::ConvertPtrToU => return check_address(inst.arg(0)?, inst.result_type(), &UNSIGNED),
        Op::ConvertUToPtr => return check_address(inst.result_type(), inst.arg(0)?, &INT),
        Op::PtrCastToGeneric => signature!(SPECIFIC => GENERIC),
        Op::GenericCastToPtr | Op::GenericCastToPtrExplicit => signature!(GENERIC => SPECIFIC),
        _ => return Ok(()),
    })?;
    let (pointer, result) = (inst.arg(0)?, inst.ty()?);
    if let Ok(storage) = inst.arg(1) {
        let class = StorageClass(storage.literal());
        want!(result.storage_class() == Some(class), inst.result_type(), "a pointer in `{class}`")?;
    }
    agree!(pointer.ty()?.pointee() == result.pointee(), pointer, "the pointee of `{result}`")
}

fn check_address(pointer: Operand, address: Operand, integers: &Shape) -> Check {
    let inst = pointer.inst;
    address.expect(integers)?;
    let (mut ty, number) = (pointer.ty()?, address.ty()?);
    if has(inst, Capability::MaskedGatherScatterINTEL) {
        let count = |ty: Type| ty.is_vector().then(|| ty.count());
        let has_count = !inst.ty()?.is_vector() || count(ty) == count(number);
        agree!(
            has_count,
            inst.operand_at(inst.raw().words().len() - 1),
            "a vector as long as the result"
        )?;
        ty = ty.element().filter(|_| ty.is_vector()).unwrap_or(ty);
    } else {
        address.expect(&ONE_INT)?;
    }
    want!(ty.storage_class().is_some(), pointer, "a pointer")?;
    match inst.cx.declared.addressing {
        Some(AddressingModel::Logical) => fail!(
            Problem::from(pointer).once_for(0),
            OPERAND_TYPE,
            "{pointer} has no address under the `Logical` addressing model"
        ),
        Some(AddressingModel::PhysicalStorageBuffer64) => {
            let is_physical = ty.storage_class() == Some(StorageClass::PhysicalStorageBuffer);
            want!(is_physical, pointer, "a pointer in `PhysicalStorageBuffer`")?;
            let is_wide = number.width() == Some(64) || !inst.cx.is_vulkan();
            want!(is_wide, address, vuid "StandaloneSpirv-PhysicalStorageBuffer64-04710", "64 bits")
        }
        _ => Ok(()),
    }
}
