//! What a shader may do with 8 and 16-bit numbers when it can only store them.

use super::*;
use {Capability as C, StorageClass as S};

codes! {
    LIMITED = "spirv/small-type-use": "A small number is stored or used in a way that the declared capabilities do not allow.";
}

/// The capabilities that let a storage class hold 16-bit and 8-bit numbers.
fn storage_capabilities(class: StorageClass) -> [Option<Capability>; 2] {
    match class {
        S::StorageBuffer | S::PhysicalStorageBuffer => {
            [C::StorageBuffer16BitAccess, C::StorageBuffer8BitAccess]
        }
        S::Uniform => [C::UniformAndStorageBuffer16BitAccess, C::UniformAndStorageBuffer8BitAccess],
        S::PushConstant => [C::StoragePushConstant16, C::StoragePushConstant8],
        S::Workgroup => [
            C::WorkgroupMemoryExplicitLayout16BitAccessKHR,
            C::WorkgroupMemoryExplicitLayout8BitAccessKHR,
        ],
        S::Input | S::Output => return [Some(C::StorageInputOutput16), None],
        _ => return [None; 2],
    }
    .map(Some)
}

#[inline]
pub(super) fn is_limited(ty: Type) -> bool {
    ty.has_limited_use() && ty.storage_class().is_none() && has(ty.0, C::Shader)
}

/// The capability that would lift the limits on a type.
fn remedy(ty: Type) -> Capability {
    match () {
        () if ty.reaches(Holds::INT8) && !has(ty.0, C::Int8) => C::Int8,
        () if ty.reaches(Holds::INT16) && !has(ty.0, C::Int16) => C::Int16,
        () => C::Float16,
    }
}

/// `doing` goes before the type: "A constant of".
pub(super) fn forbid(at: Operand, doing: &str, ty: Type) -> Check {
    let capability = remedy(ty);
    fail!(
        Problem::from(at).once_for(capability.0),
        LIMITED,
        "{doing} `{ty}` needs `OpCapability {capability}`"
    )
}

/// For a constant or an undefined value.
pub(super) fn check_made_value(inst: Inst) -> Check {
    let ty = inst.ty()?;
    if is_limited(ty) { forbid(inst.result_type(), "Making a value of", ty) } else { Ok(()) }
}

/// For an operand whose type [is limited](is_limited).
#[rustfmt::skip]
pub(super) fn check_use(operand: Operand) -> Check {
    match operand.inst.op() {
        Op::Decorate | Op::DecorateId | Op::CopyObject | Op::Store | Op::FConvert | Op::UConvert
        | Op::SConvert => Ok(()),
        _ => forbid(operand, "Doing more than to copy, store or convert", operand.ty()?),
    }
}

/// Past any pointers, and with the storage class of the last one.
pub(super) fn behind_pointers<'a>(
    mut class: StorageClass,
    mut ty: Type<'a>,
) -> (StorageClass, Type<'a>) {
    const DEEPEST: usize = 64;
    for _ in 0..DEEPEST {
        let Some(next) = ty.storage_class().zip(ty.pointee()) else { break };
        (class, ty) = next;
    }
    (class, ty)
}

pub(super) fn check_variable(variable: Inst, class: StorageClass, data: Type) -> Check {
    if !data.reaches(Holds::LIMITED_USE | Holds::SUB_BYTE_FLOAT) || !has(variable, C::Shader) {
        return Ok(());
    }
    let (class, stored) = behind_pointers(class, data);
    let is_buffer =
        class == S::Uniform && without_array(stored).decorations().has(Decoration::BufferBlock);
    for (kind, arithmetic, width) in
        [(Holds::INT16, C::Int16, 0), (Holds::FLOAT16, C::Float16, 0), (Holds::INT8, C::Int8, 1)]
    {
        if data.reaches(kind) && !has(variable, arithmetic) {
            let storage = storage_capabilities(if is_buffer { S::StorageBuffer } else { class });
            let needed = [storage[width].unwrap_or(arithmetic)];
            expect_capability(
                variable.into(),
                variable,
                &needed,
                format_args!("Keeping `{stored}` in `{class}`"),
            )?;
        }
    }
    let is_fine = matches!(class, S::Function | S::Private) || !data.reaches(Holds::SUB_BYTE_FLOAT);
    require!(
        is_fine,
        variable,
        LIMITED,
        "`{stored}` holds floats of under 8 bits, so it cannot be in `{class}`; expected `Function` or `Private`"
    )
}

/// A shader copies whole words, unless both ends can be addressed in smaller units.
pub(super) fn check_copy_size(size: Operand, target: StorageClass, source: StorageClass) -> Check {
    let inst = size.inst;
    let unit_of = |class| {
        let is_addressed =
            |width: usize| storage_capabilities(class)[width].is_some_and(|it| has(inst, it));
        match () {
            () if has(inst, C::Int8) || is_addressed(1) => 1,
            () if has(inst, C::Int16) || is_addressed(0) => 2,
            () => 4,
        }
    };
    let unit = unit_of(target).max(unit_of(source));
    let is_checked = has(inst, C::Shader) && size.ty()?.width() == Some(32);
    let Some(bytes) = size.integer().ok().filter(|_| is_checked) else { return Ok(()) };
    let at = Problem::from(size).vuid_in_vulkan("RuntimeSpirv-Size-11165");
    require!(
        bytes % unit == 0,
        at,
        LIMITED,
        "{size} is `{bytes}`; expected a multiple of {unit}, the least that the declared capabilities can copy from `{source}` to `{target}`"
    )
}
