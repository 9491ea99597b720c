//! What Vulkan says of each built-in. Numbers are those of its VUIDs, or 0 for none.

use super::super::stages::*;
use super::super::uses::Side::{self, Input, Output};
use super::form::{Form, *};
use crate::spirv::grammar::BuiltIn as B;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Plain,
    /// It cannot be a member.
    Alone,
    /// An array over vertices in some stages. Its type matters only if it is used.
    PerVertex,
    /// An array over primitives in a mesh shader. Its type matters only if it is used.
    PerPrimitive,
}

pub(super) struct Row {
    pub builtin: B,
    pub kind: Kind,
    pub form: Form,
    pub stages: Stages,
    /// `None` for both.
    pub side: Option<Side>,
    pub stage_vuid: u16,
    pub storage_vuid: u16,
    pub type_vuid: u16,
}

const fn row(builtin: B, form: Form, stages: Stages, side: Option<Side>, vuids: [u16; 3]) -> Row {
    let [stage_vuid, storage_vuid, type_vuid] = vuids;
    Row { builtin, kind: Kind::Plain, form, stages, side, stage_vuid, storage_vuid, type_vuid }
}

/// An input whose three rules are numbered in a run.
const fn input(builtin: B, form: Form, stages: Stages, first: u16) -> Row {
    let vuids = if first == 0 { [0; 3] } else { [first, first + 1, first + 2] };
    row(builtin, form, stages, IN, vuids)
}

impl Row {
    const fn is(self, kind: Kind) -> Self {
        Self { kind, ..self }
    }
}

const IN: Option<Side> = Some(Input);
const OUT: Option<Side> = Some(Output);
const BOTH: Option<Side> = None;
const VERTICES: Stages = VERTEX | TESSELLATION | GEOMETRY | MESH;
const LAYERED: Stages = VERTEX | EVALUATION | GEOMETRY | MESH;
const HITS: Stages = ANY_HIT | CLOSEST_HIT;

#[rustfmt::skip]
pub(super) const ROWS: &[Row] = {
    use Kind::*;
    &[
        row(B::Position, F32.vector(4), VERTICES, BOTH, [4318, 4320, 4321]).is(PerVertex),
        row(B::PointSize, F32, VERTICES, BOTH, [4314, 4316, 4317]).is(PerVertex),
        row(B::ClipDistance, F32.array(0), VERTICES | FRAGMENT, BOTH, [4187, 4190, 4191]).is(PerVertex),
        row(B::CullDistance, F32.array(0), VERTICES | FRAGMENT, BOTH, [4196, 4199, 4200]).is(PerVertex),
        row(B::PrimitiveId, I32, VERTICES & !VERTEX | FRAGMENT | HIT_GROUP, BOTH, [4330, 0, 4337]).is(PerPrimitive),
        row(B::Layer, I32, LAYERED | FRAGMENT, BOTH, [4272, 0, 4276]).is(PerPrimitive),
        row(B::ViewportIndex, I32, LAYERED | FRAGMENT, BOTH, [4404, 0, 4408]).is(PerPrimitive),
        row(B::PrimitiveShadingRateKHR, I32, VERTEX | GEOMETRY | MESH, OUT, [4484, 4485, 4486]).is(PerPrimitive),
        row(B::CullPrimitiveEXT, BOOLEAN, MESH_EXT, OUT, [7034, 7035, 7036]).is(PerPrimitive),
        row(B::PrimitivePointIndicesEXT, I32.array(0), MESH_EXT, OUT, [7041, 7043, 7044]),
        row(B::PrimitiveLineIndicesEXT, I32.vector(2).array(0), MESH_EXT, OUT, [7047, 7049, 7050]),
        row(B::PrimitiveTriangleIndicesEXT, I32.vector(3).array(0), MESH_EXT, OUT, [7053, 7055, 7056]),

        input(B::VertexIndex, I32, VERTEX, 4398),
        input(B::InstanceIndex, I32, VERTEX, 4263),
        input(B::BaseInstance, I32, VERTEX, 4181),
        input(B::BaseVertex, I32, VERTEX, 4184),
        input(B::DrawIndex, I32, VERTEX | TASK | MESH, 4207),
        input(B::ViewIndex, I32, ALL_STAGES & !COMPUTE, 4401),
        input(B::DeviceIndex, I32, ALL_STAGES, 4204),
        input(B::InvocationId, I32, CONTROL | GEOMETRY, 4257),
        input(B::PatchVertices, I32, TESSELLATION, 4308),
        input(B::TessCoord, F32.vector(3), EVALUATION, 4387),
        row(B::TessLevelOuter, F32.array(4), TESSELLATION, BOTH, [4390, 0, 4393]),
        row(B::TessLevelInner, F32.array(2), TESSELLATION, BOTH, [4394, 0, 4397]),

        input(B::FragCoord, F32.vector(4), FRAGMENT, 4210),
        input(B::PointCoord, F32.vector(2), FRAGMENT, 4311),
        input(B::FrontFacing, BOOLEAN, FRAGMENT, 4229),
        input(B::HelperInvocation, BOOLEAN, FRAGMENT, 4239),
        input(B::FullyCoveredEXT, BOOLEAN, FRAGMENT, 4232),
        input(B::SampleId, I32, FRAGMENT, 4354),
        input(B::SamplePosition, F32.vector(2), FRAGMENT, 4360),
        input(B::ShadingRateKHR, I32, FRAGMENT, 4490),
        input(B::FragInvocationCountEXT, I32, FRAGMENT, 4217),
        input(B::FragSizeEXT, I32.vector(2), FRAGMENT, 4220),
        input(B::BaryCoordKHR, F32.vector(3), FRAGMENT, 4154),
        input(B::BaryCoordNoPerspKHR, F32.vector(3), FRAGMENT, 4160),
        row(B::SampleMask, I32.array(0), FRAGMENT, BOTH, [4357, 4358, 4359]),
        row(B::FragDepth, F32, FRAGMENT, OUT, [4213, 4214, 4215]),
        row(B::FragStencilRefEXT, ANY_INT, FRAGMENT, OUT, [4223, 4224, 4225]),

        input(B::GlobalInvocationId, I32.vector(3), WORKGROUPS, 4236),
        input(B::LocalInvocationId, I32.vector(3), WORKGROUPS, 4281),
        input(B::LocalInvocationIndex, I32, WORKGROUPS, 4284),
        input(B::NumWorkgroups, I32.vector(3), WORKGROUPS, 4296),
        input(B::WorkgroupId, I32.vector(3), WORKGROUPS, 4422),
        row(B::WorkgroupSize, I32.vector(3), WORKGROUPS, BOTH, [4425, 4426, 4427]),
        input(B::NumSubgroups, I32, WORKGROUPS, 4293).is(Alone),
        input(B::SubgroupId, I32, WORKGROUPS, 4367).is(Alone),
        input(B::SubgroupEqMask, I32.vector(4), ALL_STAGES, 4369).is(Alone),
        input(B::SubgroupGeMask, I32.vector(4), ALL_STAGES, 4371).is(Alone),
        input(B::SubgroupGtMask, I32.vector(4), ALL_STAGES, 4373).is(Alone),
        input(B::SubgroupLeMask, I32.vector(4), ALL_STAGES, 4375).is(Alone),
        input(B::SubgroupLtMask, I32.vector(4), ALL_STAGES, 4377).is(Alone),
        input(B::SubgroupLocalInvocationId, I32, ALL_STAGES, 4379).is(Alone),
        input(B::SubgroupSize, I32, ALL_STAGES, 4381).is(Alone),

        input(B::LaunchIdKHR, I32.vector(3), RAY_TRACING, 4266),
        input(B::LaunchSizeKHR, I32.vector(3), RAY_TRACING, 4269),
        input(B::IncomingRayFlagsKHR, I32, HIT_GROUP | MISS, 4248),
        input(B::CullMaskKHR, I32, HIT_GROUP | MISS, 6735),
        input(B::RayTmaxKHR, F32, HIT_GROUP | MISS, 4348),
        input(B::RayTminKHR, F32, HIT_GROUP | MISS, 4351),
        input(B::WorldRayDirectionKHR, F32.vector(3), HIT_GROUP | MISS, 4428),
        input(B::WorldRayOriginKHR, F32.vector(3), HIT_GROUP | MISS, 4431),
        input(B::ObjectRayDirectionKHR, F32.vector(3), HIT_GROUP, 4299),
        input(B::ObjectRayOriginKHR, F32.vector(3), HIT_GROUP, 4302),
        input(B::ObjectToWorldKHR, F32.vector(3).columns(4), HIT_GROUP, 4305),
        input(B::WorldToObjectKHR, F32.vector(3).columns(4), HIT_GROUP, 4434),
        input(B::InstanceCustomIndexKHR, I32, HIT_GROUP, 4251),
        input(B::InstanceId, I32, HIT_GROUP, 4254),
        input(B::RayGeometryIndexKHR, I32, HIT_GROUP, 4345),
        input(B::HitKindKHR, I32, HITS, 4242),
        input(B::HitTNV, F32, HITS, 4245),
        input(B::HitTriangleVertexPositionsKHR, F32.vector(3).array(3), HITS, 8747),

        input(B::TileOffsetQCOM, U32.vector(2), FRAGMENT | COMPUTE, 10626),
        input(B::TileDimensionQCOM, U32.vector(3), FRAGMENT | COMPUTE, 10629),
        input(B::TileApronSizeQCOM, U32.vector(2), FRAGMENT | COMPUTE, 10632),
        input(B::CoreIDARM, I32, ALL_STAGES, 0),
        input(B::CoreCountARM, I32, ALL_STAGES, 0),
        input(B::CoreMaxIDARM, I32, ALL_STAGES, 0),
        input(B::WarpIDARM, I32, ALL_STAGES, 0),
        input(B::WarpMaxIDARM, I32, ALL_STAGES, 0),
        input(B::WarpsPerSMNV, I32, ALL_STAGES, 0),
        input(B::SMCountNV, I32, ALL_STAGES, 0),
        input(B::WarpIDNV, I32, ALL_STAGES, 0),
        input(B::SMIDNV, I32, ALL_STAGES, 0),
    ]
};

/// The stages in which a built-in cannot be on one side.
pub(super) const WRONG_SIDES: &[(B, Side, Stages, u16)] = &[
    (B::Position, Input, VERTEX | MESH, 4319),
    (B::PointSize, Input, VERTEX, 4315),
    (B::ClipDistance, Input, VERTEX | MESH, 4188),
    (B::ClipDistance, Output, FRAGMENT, 4189),
    (B::CullDistance, Input, VERTEX | MESH, 4197),
    (B::CullDistance, Output, FRAGMENT, 4198),
    (B::PrimitiveId, Output, TESSELLATION | FRAGMENT | HIT_GROUP, 4334),
    (B::Layer, Input, LAYERED, 4274),
    (B::Layer, Output, FRAGMENT, 4275),
    (B::ViewportIndex, Input, LAYERED, 4406),
    (B::ViewportIndex, Output, FRAGMENT, 4407),
    (B::TessLevelOuter, Input, CONTROL, 4391),
    (B::TessLevelOuter, Output, EVALUATION, 4392),
    (B::TessLevelInner, Input, CONTROL, 4395),
    (B::TessLevelInner, Output, EVALUATION, 4396),
];
