//! Task and mesh shaders.

use super::common::*;
use crate::model::Order;

codes! {
    MESH_OUTPUT = "spirv/mesh-output": "A mesh shader's output is not an array, flows the wrong way, or passes its declared size.";
}

static TASK_ONLY: EntryLimit = stages!("a task shader": TaskEXT);
static MESH_ONLY: EntryLimit = stages!("a mesh shader": MeshEXT);

const PAYLOAD: Shape =
    Shape::Rule(|payload| expect_variable(payload, &[StorageClass::TaskPayloadWorkgroupEXT]));

pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.limit_entry_points(match op {
        Op::EmitMeshTasksEXT => &TASK_ONLY,
        Op::SetMeshOutputsEXT => &MESH_ONLY,
        _ => return Ok(()),
    });
    inst.expect(signature!(U32, U32, U32, PAYLOAD => Shape::Any))
}

pub(super) fn check_module(cx: &Context) {
    if !cx.declared.has(Capability::MeshShadingEXT) {
        return;
    }
    check_counts(cx, 1, ExecutionMode::OutputVertices);
    check_counts(cx, 2, ExecutionMode::OutputPrimitivesEXT);

    // Where stages are mixed, a variable may serve another one, so the reference checks none.
    let entries = cx.declared.entry_points();
    if entries.iter().any(|entry| entry.model != entries[0].model) {
        return;
    }
    for entry in entries {
        cx.inst(entry.index).raw().for_each_id(|_, id| {
            let variable =
                cx.lookup(id).filter(|it| it.op() == Op::Variable && it.trust() == Trust::Sound);
            let _ = variable.map(|variable| check_interface(variable, entry.model));
        });
    }
}

/// Holds the count in `word` of each `OpSetMeshOutputsEXT` to the least `mode` that applies to it.
fn check_counts(cx: &Context, word: usize, mode: ExecutionMode) {
    let most = |entry: &EntryPoint| cx.mode(entry, mode).map_or(0, |mode| mode.raw().word(3));
    let entries = cx.declared.entry_points().iter();
    let mut entries: Vec<_> = entries.filter(|it| it.model == ExecutionModel::MeshEXT).collect();
    entries.order_by(|entry| most(entry));
    let strictest = cx.first_to_reach(&mut entries.into_iter());

    let check = |count: Operand| {
        let value = count.integer()?;
        let function = cx.module.function_containing(count.inst.index).ok_or(Stop)?;
        let entry = strictest[function].ok_or(Stop)?;
        let declaration = cx.mode(entry, mode).unwrap_or(cx.inst(entry.index));
        require!(
            value <= most(entry).into() || declaration.trust() != Trust::Sound,
            Problem::from(count).see(declaration, "the limit"),
            MESH_OUTPUT,
            "{count} is `{value}`, but `{mode}` is `{}`",
            most(entry)
        )
    };
    for inst in cx.with_opcode(Op::SetMeshOutputsEXT) {
        let _ = check(inst.operand_at(word));
    }
}

fn check_interface(variable: Inst, model: ExecutionModel) -> Check {
    let (expected, vuid) = match model {
        ExecutionModel::MeshEXT => (StorageClass::Output, "PrimitiveId-PrimitiveId-04336"),
        ExecutionModel::Fragment => (StorageClass::Input, ""),
        _ => return Ok(()),
    };
    let (storage, decorations) = (variable.operand_at(3), variable.decorations());
    let class = StorageClass(storage.literal());
    let name = || variable.cx.module.name_of(variable.raw().id(2));
    require!(
        class == expected || !decorations.has(Decoration::PerPrimitiveEXT),
        Problem::from(storage).vuid_in_vulkan(vuid),
        MESH_OUTPUT,
        "`{}` is `PerPrimitiveEXT` and in `{class}`; a `{model}` shader needs it in `{expected}`",
        name()
    )?;
    let pointee = variable.ty()?.pointee().ok_or(Stop)?;
    require!(
        model != ExecutionModel::MeshEXT
            || class != StorageClass::Output
            || pointee.op() == Op::TypeArray
            || decorations.has(Decoration::BuiltIn),
        variable,
        MESH_OUTPUT,
        "the output `{}` is `{pointee}`; expected an array, by vertex or by primitive",
        name()
    )
}
