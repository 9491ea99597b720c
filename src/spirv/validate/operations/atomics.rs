//! Atomic operations.

use super::common::*;
use super::semantics::{AFTER_SCOPE, IF_UNEQUAL};

const POINTER: Shape = Shape::Rule(check_pointer);
const ONE_NUMBER: Shape = NUMBER.scalar();
const FLOATS: Shape =
    Shape::Typed("a scalar float", |ty| ty.op() == Op::TypeFloat || is_atomic_vector(ty));
const EXCHANGED: Shape = Shape::Typed("a scalar number", |ty| {
    matches!(ty.op(), Op::TypeInt | Op::TypeFloat) || is_atomic_vector(ty)
});

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.expect(match op {
        Op::AtomicLoad => signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE => ONE_NUMBER),
        Op::AtomicStore => signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE, ONE_NUMBER => Shape::Any),
        Op::AtomicExchange => signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE, AS_RESULT => EXCHANGED),
        Op::AtomicCompareExchange | Op::AtomicCompareExchangeWeak => {
            signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE, IF_UNEQUAL, ALL_AS_RESULT => ONE_INT)
        }
        Op::AtomicIIncrement | Op::AtomicIDecrement | Op::AtomicIAdd | Op::AtomicISub
        | Op::AtomicSMin | Op::AtomicUMin | Op::AtomicSMax | Op::AtomicUMax | Op::AtomicAnd
        | Op::AtomicOr | Op::AtomicXor => signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE, AS_RESULT => ONE_INT),
        Op::AtomicFAddEXT | Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
            signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE, AS_RESULT => FLOATS)
        }
        Op::AtomicFlagTestAndSet => signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE => ONE_BOOL),
        Op::AtomicFlagClear => signature!(POINTER, MEMORY_SCOPE, AFTER_SCOPE => Shape::Any),
        _ => return Ok(()),
    })?;
    let pointer = inst.arg(0)?;
    let data = match op {
        Op::AtomicFlagTestAndSet | Op::AtomicFlagClear => return pointer.expect(&pointer!(&[], INT32)),
        Op::AtomicStore => inst.arg(3)?,
        _ => inst.result_type(),
    };
    if let Some(pointee) = pointer.ty()?.pointee() {
        expect_type(data, pointee, "what `Pointer` points to")?;
    }
    let ty = data.ty()?;
    capability_for(inst, ty).map_or(Ok(()), |capability| data.needs(capability, ty))
}

fn capability_for(inst: Inst, data: Type) -> Option<Capability> {
    use Capability as C;
    let [for_16, for_32, for_64] = match inst.op() {
        _ if data.op() == Op::TypeInt => return (data.width()? == 64).then_some(C::Int64Atomics),
        _ if data.is_vector() || !has(inst, C::Shader) => return None,
        Op::AtomicFAddEXT => {
            [C::AtomicFloat16AddEXT, C::AtomicFloat32AddEXT, C::AtomicFloat64AddEXT]
        }
        Op::AtomicFMinEXT | Op::AtomicFMaxEXT => {
            [C::AtomicFloat16MinMaxEXT, C::AtomicFloat32MinMaxEXT, C::AtomicFloat64MinMaxEXT]
        }
        _ => return None,
    };
    match data.width()? {
        16 => Some(for_16),
        32 => Some(for_32),
        64 => Some(for_64),
        _ => None,
    }
}

#[rustfmt::skip]
fn check_pointer(pointer: Operand) -> Check {
    use StorageClass as S;
    pointer.expect(&ANY_POINTER)?;
    let (inst, class) = (pointer.inst, pointer.ty()?.storage_class().ok_or(Stop)?);
    let is_shader = has(inst, Capability::Shader);
    let in_vulkan = is_shader && inst.cx.is_vulkan();
    let is_allowed = match class {
        S::Workgroup => true,
        S::Uniform | S::StorageBuffer | S::Image | S::PhysicalStorageBuffer
        | S::TaskPayloadWorkgroupEXT => !is_opencl(inst),
        S::AtomicCounter => !in_vulkan && !is_opencl(inst),
        S::CrossWorkgroup => !in_vulkan,
        S::Generic => !in_vulkan && (inst.cx.env.api(), inst.cx.env.version()) != (Api::OpenCl, (1, 2)),
        S::Function => !is_shader,
        _ => false,
    };
    want!(is_allowed, pointer, vuid "StandaloneSpirv-None-04686", "storage that has atomics, which `{class}` does not here")
}
