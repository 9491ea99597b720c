//! The mask that ends a memory instruction, and the operands that it brings.

use super::*;
use {MemoryAccess as M, StorageClass as S};

codes! {
    MASK = "spirv/memory-operands": "A memory access has flags that do not suit it, or lacks one that it needs.";
    ALIGNMENT = "spirv/access-alignment": "An access has no usable `Aligned` operand.";
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Read,
    Write,
    Both,
}

/// The operand after a mask and all that it brings.
pub(super) fn after(mask: Operand) -> Operand {
    let bringing = M::Aligned
        | M::MakePointerAvailable
        | M::MakePointerVisible
        | M::AliasScopeINTELMask
        | M::NoAliasINTELMask;
    mask.neighbour(1 + (mask.literal() & bringing.0).count_ones() as isize)
}

/// A copy has one mask for both pointers, or one for each.
pub(super) fn check_pair(first: Operand, pointers: &[Type]) -> Check {
    let second = after(first);
    if !second.is_present() {
        return check(first, Access::Both, pointers);
    }
    let is_new = first.inst.cx.module.header().version >= Version::new(1, 4);
    require!(is_new, second, MASK, "A second set of memory operands needs SPIR-V 1.4")?;
    check(first, Access::Write, pointers)?;
    check(second, Access::Read, pointers)
}

/// `operand` may be absent.
#[inline]
pub(super) fn check(operand: Operand, access: Access, pointers: &[Type]) -> Check {
    let is_physical =
        pointers.iter().any(|it| it.storage_class() == Some(S::PhysicalStorageBuffer));
    if operand.literal() == 0 && !is_physical {
        return Ok(());
    }
    let (inst, mask) = (operand.inst, MemoryAccess(operand.literal()));
    check_flags(operand, access, pointers)?;
    if mask.contains(M::Aligned) {
        return check_alignment(operand.neighbour(1), pointers);
    }
    let at = Problem::from(inst).vuid_in_vulkan("StandaloneSpirv-PhysicalStorageBuffer64-04708");
    require!(
        !is_physical,
        at,
        ALIGNMENT,
        "`{}` goes through a `PhysicalStorageBuffer` pointer, so it needs `Aligned`",
        inst.name()
    )
}

fn check_flags(operand: Operand, access: Access, pointers: &[Type]) -> Check {
    let (inst, mask) = (operand.inst, MemoryAccess(operand.literal()));
    let is_predicated = matches!(inst.op(), Op::PredicatedLoadINTEL | Op::PredicatedStoreINTEL);
    require!(
        !is_predicated || !mask.contains(M::Volatile),
        operand,
        MASK,
        "`{}` cannot be `Volatile`",
        inst.name()
    )?;
    let mut scope = operand.neighbour(mask.contains(M::Aligned).into());
    for (flag, unsuited, verb) in [
        (M::MakePointerAvailable, Access::Read, "reads"),
        (M::MakePointerVisible, Access::Write, "writes"),
    ] {
        if mask.contains(flag) {
            require!(
                access != unsuited,
                operand,
                MASK,
                "`{flag}` does not suit an access that only {verb}"
            )?;
            require!(
                mask.contains(M::NonPrivatePointer),
                operand,
                MASK,
                "`{flag}` needs `NonPrivatePointer` too"
            )?;
            scope = scope.neighbour(1);
            scope.expect_memory_scope()?;
        }
    }
    let is_shared = |class: &StorageClass| {
        matches!(
            *class,
            S::Uniform
                | S::Workgroup
                | S::CrossWorkgroup
                | S::Generic
                | S::Image
                | S::StorageBuffer
                | S::PhysicalStorageBuffer
        )
    };
    match pointers.iter().filter_map(|it| it.storage_class()).find(|class| !is_shared(class)) {
        Some(class) if mask.contains(M::NonPrivatePointer) => {
            fail!(
                operand,
                MASK,
                "`NonPrivatePointer` is for memory that invocations share, and `{class}` is not"
            )
        }
        _ => Ok(()),
    }
}

fn check_alignment(operand: Operand, pointers: &[Type]) -> Check {
    let bytes = operand.literal();
    require!(
        bytes.is_power_of_two(),
        operand,
        ALIGNMENT,
        "`Aligned` is `{bytes}`; expected a power of two"
    )?;
    let physical =
        pointers.iter().filter(|it| it.storage_class() == Some(S::PhysicalStorageBuffer));
    physical.filter_map(|it| it.pointee().or(operand.inst.ty().ok())).try_for_each(|accessed| {
        let least = match () {
            () if accessed.holds(Holds::INT64 | Holds::FLOAT64 | Holds::POINTER) => 8,
            () if accessed.holds(Holds::NUMBER32) => 4,
            () if accessed.holds(Holds::INT16 | Holds::FLOAT16 | Holds::BFLOAT16) => 2,
            () => 1,
        };
        let at = Problem::from(operand).vuid_in_vulkan("StandaloneSpirv-PhysicalStorageBuffer64-06314");
        require!(bytes >= least, at, ALIGNMENT, "`Aligned` is `{bytes}`; expected at least {least}, the size of the largest scalar in `{accessed}`")
    })
}
