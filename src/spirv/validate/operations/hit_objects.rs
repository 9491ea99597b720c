//! Hit objects and the reordering of invocations, in their NV and EXT forms.

use super::common::*;
use super::ray_queries::QUERY_POINTER;
use super::ray_tracing::{
    MAY_TRACE, PAYLOAD, SCENE, TRANSFORM, TRIANGLE, TWO_POSITIONS, TWO_RADII,
};

const ANY: Shape = Shape::Any;
const HIT: Shape = Shape::Rule(|hit| {
    hit.expect(match is_nv(hit.inst) {
        true => &pointer!(&[], declared_by!(TypeHitObjectNV, "an `OpTypeHitObjectNV`")),
        false => &pointer!(&[], declared_by!(TypeHitObjectEXT, "an `OpTypeHitObjectEXT`")),
    })
});
const ATTRIBUTES: Shape = Shape::Rule(|attributes| {
    let class = match is_nv(attributes.inst) {
        true => StorageClass::HitObjectAttributeNV,
        false => StorageClass::HitObjectAttributeEXT,
    };
    expect_variable(attributes, &[class])
});
const OUTGOING_PAYLOAD: Shape =
    Shape::Rule(|payload| expect_variable(payload, &[StorageClass::RayPayloadKHR]));
const QUERY: Shape = Shape::Rule(|query| {
    query.expect(&QUERY_POINTER)?;
    query.inst.needs(Capability::RayQueryKHR)
});
const HINT: Shape = Shape::Rule(|hint| {
    hint.expect(&INT32)?;
    require!(!hint.is_last(), hint, BAD_COUNT, "{hint} needs `Bits` after it")
});

static MAY_REORDER: EntryLimit = stages!("a ray generation shader": RayGenerationKHR);

fn is_nv(inst: Inst) -> bool {
    inst.name().ends_with("NV")
}

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    if let Some(result) = property(op) {
        inst.limit_entry_points(&MAY_TRACE);
        return inst.expect(&Signature { result: *result, args: &[HIT] });
    }
    let (limit, args): (_, &'static [Shape]) = match op {
        Op::HitObjectRecordEmptyNV | Op::HitObjectRecordEmptyEXT => (&MAY_TRACE, &[HIT]),
        Op::HitObjectGetAttributesNV | Op::HitObjectGetAttributesEXT => (&MAY_TRACE, &[HIT, ATTRIBUTES]),
        Op::HitObjectExecuteShaderNV => (&MAY_TRACE, &[HIT, OUTGOING_PAYLOAD]),
        Op::HitObjectExecuteShaderEXT => (&MAY_TRACE, &[HIT, PAYLOAD]),
        Op::HitObjectSetShaderBindingTableRecordIndexEXT => (&MAY_TRACE, &[HIT, INT32]),
        Op::HitObjectRecordFromQueryEXT => (&MAY_TRACE, &[HIT, QUERY, INT32, ATTRIBUTES, U32]),
        Op::HitObjectRecordMissNV => (&MAY_TRACE, &[HIT, U32, VEC3, F32, VEC3, F32]),
        Op::HitObjectRecordMissEXT | Op::HitObjectRecordMissMotionEXT => {
            (&MAY_TRACE, &[HIT, INT32, U32, VEC3, F32, VEC3, F32, F32])
        }
        Op::HitObjectRecordHitWithIndexNV => {
            (&MAY_TRACE, &[HIT, SCENE, INT32, INT32, INT32, U32, U32, VEC3, F32, VEC3, F32, ATTRIBUTES])
        }
        Op::HitObjectRecordHitNV => {
            (&MAY_TRACE, &[HIT, SCENE, INT32, INT32, INT32, U32, U32, U32, VEC3, F32, VEC3, F32, ATTRIBUTES])
        }
        Op::HitObjectTraceRayNV | Op::HitObjectTraceRayEXT => (&MAY_TRACE, TRACE),
        Op::HitObjectTraceRayMotionNV | Op::HitObjectTraceRayMotionEXT => (&MAY_TRACE, TRACE_MOTION),
        Op::HitObjectTraceReorderExecuteEXT => (&MAY_REORDER, TRACE),
        Op::HitObjectTraceMotionReorderExecuteEXT => (&MAY_REORDER, TRACE_MOTION),
        Op::HitObjectReorderExecuteShaderEXT => (&MAY_REORDER, &[HIT, PAYLOAD, HINT, INT32]),
        Op::ReorderThreadWithHitObjectNV | Op::ReorderThreadWithHitObjectEXT => (&MAY_REORDER, &[HIT, HINT, INT32]),
        Op::ReorderThreadWithHintNV | Op::ReorderThreadWithHintEXT => (&MAY_REORDER, &[INT32, INT32]),
        _ => return Ok(()),
    };
    inst.limit_entry_points(limit);
    inst.expect(&Signature { result: ANY, args })
}

const TRACE: &[Shape] =
    &[HIT, SCENE, INT32, U32, U32, U32, U32, VEC3, F32, VEC3, F32, PAYLOAD, HINT, INT32];
const TRACE_MOTION: &[Shape] =
    &[HIT, SCENE, INT32, U32, U32, U32, U32, VEC3, F32, VEC3, F32, F32, PAYLOAD, HINT, INT32];

/// The result of an instruction that reads something from a hit object.
#[rustfmt::skip]
fn property(op: Op) -> Option<&'static Shape> {
    Some(match op {
        Op::HitObjectIsMissNV | Op::HitObjectIsMissEXT | Op::HitObjectIsHitNV | Op::HitObjectIsHitEXT
        | Op::HitObjectIsEmptyNV | Op::HitObjectIsEmptyEXT | Op::HitObjectIsSphereHitNV
        | Op::HitObjectIsLSSHitNV => &ONE_BOOL,
        Op::HitObjectGetHitKindNV | Op::HitObjectGetHitKindEXT
        | Op::HitObjectGetPrimitiveIndexNV | Op::HitObjectGetPrimitiveIndexEXT
        | Op::HitObjectGetGeometryIndexNV | Op::HitObjectGetGeometryIndexEXT
        | Op::HitObjectGetInstanceIdNV | Op::HitObjectGetInstanceIdEXT
        | Op::HitObjectGetInstanceCustomIndexNV | Op::HitObjectGetInstanceCustomIndexEXT
        | Op::HitObjectGetShaderBindingTableRecordIndexNV | Op::HitObjectGetShaderBindingTableRecordIndexEXT
        | Op::HitObjectGetClusterIdNV | Op::HitObjectGetRayFlagsEXT => &INT32,
        Op::HitObjectGetCurrentTimeNV | Op::HitObjectGetCurrentTimeEXT | Op::HitObjectGetRayTMaxNV
        | Op::HitObjectGetRayTMaxEXT | Op::HitObjectGetRayTMinNV | Op::HitObjectGetRayTMinEXT
        | Op::HitObjectGetSphereRadiusNV => &F32,
        Op::HitObjectGetObjectRayOriginNV | Op::HitObjectGetObjectRayOriginEXT
        | Op::HitObjectGetObjectRayDirectionNV | Op::HitObjectGetObjectRayDirectionEXT
        | Op::HitObjectGetWorldRayOriginNV | Op::HitObjectGetWorldRayOriginEXT
        | Op::HitObjectGetWorldRayDirectionNV | Op::HitObjectGetWorldRayDirectionEXT
        | Op::HitObjectGetSpherePositionNV => &VEC3,
        Op::HitObjectGetObjectToWorldNV | Op::HitObjectGetObjectToWorldEXT
        | Op::HitObjectGetWorldToObjectNV | Op::HitObjectGetWorldToObjectEXT => &TRANSFORM,
        Op::HitObjectGetShaderRecordBufferHandleNV | Op::HitObjectGetShaderRecordBufferHandleEXT => {
            const { &INT32.counts(&[2]) }
        }
        Op::HitObjectGetLSSPositionsNV => &TWO_POSITIONS,
        Op::HitObjectGetLSSRadiiNV => &TWO_RADII,
        Op::HitObjectGetIntersectionTriangleVertexPositionsEXT => &TRIANGLE,
        _ => return None,
    })
}
