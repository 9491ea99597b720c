//! Sets of execution models.

use std::fmt;

use super::queries::any_of;
use crate::spirv::grammar::ExecutionModel as Model;

/// One bit for each of [`MODELS`].
pub(super) type Stages = u32;

pub(super) const VERTEX: Stages = 1;
pub(super) const CONTROL: Stages = 1 << 1;
pub(super) const EVALUATION: Stages = 1 << 2;
pub(super) const GEOMETRY: Stages = 1 << 3;
pub(super) const FRAGMENT: Stages = 1 << 4;
pub(super) const COMPUTE: Stages = 1 << 5;
pub(super) const KERNEL: Stages = 1 << 6;
pub(super) const TASK_NV: Stages = 1 << 7;
pub(super) const MESH_NV: Stages = 1 << 8;
pub(super) const TASK_EXT: Stages = 1 << 9;
pub(super) const MESH_EXT: Stages = 1 << 10;
pub(super) const RAY_GENERATION: Stages = 1 << 11;
pub(super) const INTERSECTION: Stages = 1 << 12;
pub(super) const ANY_HIT: Stages = 1 << 13;
pub(super) const CLOSEST_HIT: Stages = 1 << 14;
pub(super) const MISS: Stages = 1 << 15;
pub(super) const CALLABLE: Stages = 1 << 16;

pub(super) const TESSELLATION: Stages = CONTROL | EVALUATION;
pub(super) const MESH: Stages = MESH_NV | MESH_EXT;
pub(super) const TASK: Stages = TASK_NV | TASK_EXT;
pub(super) const WORKGROUPS: Stages = COMPUTE | TASK | MESH;
pub(super) const HIT_GROUP: Stages = INTERSECTION | ANY_HIT | CLOSEST_HIT;
pub(super) const RAY_TRACING: Stages = RAY_GENERATION | HIT_GROUP | MISS | CALLABLE;
pub(super) const ALL_STAGES: Stages = (1 << MODELS.len()) - 1;

#[rustfmt::skip]
const MODELS: [Model; 17] = [
    Model::Vertex, Model::TessellationControl, Model::TessellationEvaluation, Model::Geometry,
    Model::Fragment, Model::GLCompute, Model::Kernel, Model::TaskNV, Model::MeshNV, Model::TaskEXT,
    Model::MeshEXT, Model::RayGenerationKHR, Model::IntersectionKHR, Model::AnyHitKHR,
    Model::ClosestHitKHR, Model::MissKHR, Model::CallableKHR,
];

/// Empty for an unknown model.
pub(super) fn stage_of(model: Model) -> Stages {
    MODELS.iter().position(|&known| known == model).map_or(0, |place| 1 << place)
}

/// ``"`Vertex` or `Fragment`"``.
pub(super) fn stage_names(stages: Stages) -> impl fmt::Display {
    fmt::from_fn(move |f| {
        let models: Vec<_> = MODELS.into_iter().filter(|&it| stage_of(it) & stages != 0).collect();
        write!(f, "{}", any_of(&models))
    })
}
