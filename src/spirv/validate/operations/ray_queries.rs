//! Ray queries.

use super::common::*;
use super::ray_tracing::{RAY_FLAGS, SCENE, TRANSFORM, TRIANGLE, TWO_POSITIONS, TWO_RADII};

pub(super) const QUERY_POINTER: Shape = pointer!(&[], declared_by!(TypeRayQueryKHR, "a ray query"));

const QUERY: Shape = Shape::Rule(|query| {
    query.expect(&QUERY_POINTER)?;
    query.expect(&Shape::Defined("a variable, a parameter or an access chain", |inst| {
        matches!(
            inst.op(),
            Op::Variable | Op::FunctionParameter | Op::AccessChain | Op::InBoundsAccessChain
        )
    }))
});

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    let result = match op {
        Op::RayQueryInitializeKHR => {
            return inst.expect(signature!(QUERY, SCENE, RAY_FLAGS, INT32, VEC3, F32, VEC3, F32 => Shape::Any));
        }
        Op::RayQueryTerminateKHR | Op::RayQueryConfirmIntersectionKHR
        | Op::RayQueryGenerateIntersectionKHR => return inst.expect(signature!(QUERY, F32 => Shape::Any)),

        Op::RayQueryProceedKHR | Op::RayQueryGetIntersectionFrontFaceKHR
        | Op::RayQueryGetIntersectionCandidateAABBOpaqueKHR | Op::RayQueryIsSphereHitNV
        | Op::RayQueryIsLSSHitNV => &ONE_BOOL,
        Op::RayQueryGetIntersectionTKHR | Op::RayQueryGetRayTMinKHR
        | Op::RayQueryGetIntersectionSphereRadiusNV | Op::RayQueryGetIntersectionLSSHitValueNV => &F32,
        Op::RayQueryGetIntersectionTypeKHR | Op::RayQueryGetIntersectionInstanceCustomIndexKHR
        | Op::RayQueryGetIntersectionInstanceIdKHR | Op::RayQueryGetIntersectionGeometryIndexKHR
        | Op::RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR
        | Op::RayQueryGetIntersectionPrimitiveIndexKHR | Op::RayQueryGetRayFlagsKHR
        | Op::RayQueryGetIntersectionClusterIdNV => &INT32,
        Op::RayQueryGetIntersectionObjectRayDirectionKHR | Op::RayQueryGetWorldRayDirectionKHR
        | Op::RayQueryGetIntersectionObjectRayOriginKHR | Op::RayQueryGetWorldRayOriginKHR
        | Op::RayQueryGetIntersectionSpherePositionNV => &VEC3,
        Op::RayQueryGetIntersectionBarycentricsKHR => const { &VEC3.counts(&[2]) },
        Op::RayQueryGetIntersectionObjectToWorldKHR | Op::RayQueryGetIntersectionWorldToObjectKHR => &TRANSFORM,
        Op::RayQueryGetIntersectionLSSPositionsNV => &TWO_POSITIONS,
        Op::RayQueryGetIntersectionLSSRadiiNV => &TWO_RADII,
        Op::RayQueryGetIntersectionTriangleVertexPositionsKHR => &TRIANGLE,
        _ => return Ok(()),
    };
    inst.expect(&Signature { result: *result, args: &[QUERY, CONSTANT_INT32] })
}
