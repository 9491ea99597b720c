//! Derivatives and primitive output, which only some stages have.

use super::common::*;

static GEOMETRY_ONLY: EntryLimit = stages!("a geometry shader": Geometry);

const NEEDS_NEIGHBOURS: &str =
    "a fragment shader, or a compute, task or mesh shader with a derivative group mode";

/// For sampling with an implicit level of detail.
pub(super) static HAS_DERIVATIVES: EntryLimit =
    EntryLimit { allows: |cx, entry| has_derivatives(cx, entry, true), needs: NEEDS_NEIGHBOURS };

static MAY_DIFFERENTIATE: EntryLimit = EntryLimit {
    allows: |cx, entry| {
        let extension = Extension::SPV_KHR_compute_shader_derivatives;
        has_derivatives(cx, entry, cx.declared.has_extension(extension))
    },
    needs: NEEDS_NEIGHBOURS,
};

fn has_derivatives(cx: &Context, entry: &EntryPoint, needs_groups: bool) -> bool {
    match entry.model {
        ExecutionModel::GLCompute | ExecutionModel::MeshEXT | ExecutionModel::TaskEXT => {
            !needs_groups
                || cx.has_mode(entry, ExecutionMode::DerivativeGroupLinearKHR)
                || cx.has_mode(entry, ExecutionMode::DerivativeGroupQuadsKHR)
        }
        model => model == ExecutionModel::Fragment,
    }
}

const DIFFERENTIABLE: Shape = Shape::Typed("a scalar or vector of 32-bit floats", |ty| {
    let takes_halves = ty.0.cx.declared.has_extension(Extension::SPV_AMD_gpu_shader_half_float);
    is_made_of(ty, Op::TypeFloat)
        && ty.encoding().is_none()
        && (ty.width() == Some(32) || takes_halves && ty.width() == Some(16))
});

pub(super) fn check(inst: Inst, op: Op) -> Check {
    if op.class() == Class::Derivative {
        inst.limit_entry_points(&MAY_DIFFERENTIATE);
        inst.expect(signature!(AS_RESULT => DIFFERENTIABLE))
    } else {
        inst.limit_entry_points(&GEOMETRY_ONLY);
        inst.args().try_for_each(|stream| expect_constant(stream, &ONE_INT))
    }
}
