//! Tracing rays in a ray tracing pipeline, and the shapes that all ray instructions share.

use super::common::*;

pub(super) const SCENE: Shape =
    declared_by!(TypeAccelerationStructureKHR, "an acceleration structure");
pub(super) const RAY_FLAGS: Shape = Shape::Rule(check_flags);
pub(super) const PAYLOAD: Shape = Shape::Rule(|payload| {
    expect_variable(payload, &[StorageClass::RayPayloadKHR, StorageClass::IncomingRayPayloadKHR])
});
pub(super) const TRANSFORM: Shape = Shape::Typed("`mat4x3`", |ty| {
    ty.op() == Op::TypeMatrix
        && ty.count() == Some(4)
        && ty
            .element()
            .is_some_and(|column| column.count() == Some(3) && column.width() == Some(32))
});
pub(super) const TRIANGLE: Shape = Shape::Typed("`vec3[3]`", |ty| {
    is_float_array(ty, 3, 3) && ty.element().and_then(Type::width) == Some(32)
});
pub(super) const TWO_POSITIONS: Shape = Shape::Typed("`vec3[2]`", |ty| is_float_array(ty, 2, 3));
pub(super) const TWO_RADII: Shape = Shape::Typed("`float[2]`", |ty| is_float_array(ty, 2, 1));

const CALLABLE_DATA: Shape = Shape::Rule(|data| {
    expect_variable(data, &[StorageClass::CallableDataKHR, StorageClass::IncomingCallableDataKHR])
});

pub(super) static MAY_TRACE: EntryLimit = stages!(
    "a ray generation, closest hit or miss shader": RayGenerationKHR | ClosestHitKHR | MissKHR
);
static MAY_CALL: EntryLimit = stages!(
    "a ray generation, closest hit, miss or callable shader":
    RayGenerationKHR | ClosestHitKHR | MissKHR | CallableKHR
);
static INTERSECTION_ONLY: EntryLimit = stages!("an intersection shader": IntersectionKHR);

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    let (limit, signature) = match op {
        Op::TraceRayKHR => (&MAY_TRACE, signature!(
            SCENE, RAY_FLAGS, INT32, INT32, INT32, INT32, VEC3, F32, VEC3, F32, PAYLOAD => Shape::Any
        )),
        Op::ReportIntersectionKHR => (&INTERSECTION_ONLY, signature!(F32, U32 => ONE_BOOL)),
        Op::ExecuteCallableKHR => (&MAY_CALL, signature!(U32, CALLABLE_DATA => Shape::Any)),
        _ => return Ok(()),
    };
    inst.limit_entry_points(limit);
    inst.expect(signature)
}

fn is_float_array(ty: Type, length: u32, components: u32) -> bool {
    ty.count() == Some(length)
        && array_element(ty).is_some_and(|element| {
            is_made_of(element, Op::TypeFloat) && element.count() == Some(components)
        })
}

fn check_flags(operand: Operand) -> Check {
    operand.expect(&INT32)?;
    let flags = RayFlags(operand.integer().unwrap_or(0) as u32);
    match flags.contains(RayFlags::ForceOpacityMicromap2StateKHR) {
        true => operand.needs(Capability::RayTracingOpacityMicromapKHR, flags),
        false => Ok(()),
    }
}
