//! Entry points: their functions, their names, and the modes that their stages need.

use super::execution_modes::MODE;
use super::order::INCOMPLETE;
use super::queries::*;
use super::stages::*;
use crate::model::Order;
use crate::spirv::Section;
use crate::spirv::validate::frame::*;

use ExecutionMode as M;

codes! {
    ENTRY_POINT = "spirv/entry-point": "An entry point has the wrong signature, is called, or clashes with another.";
}

/// In these stages, modes that exclude each other, and whether one of them is needed.
#[rustfmt::skip]
const CHOICES: &[(Stages, bool, &[M])] = &[
    (FRAGMENT, true, &[M::OriginUpperLeft, M::OriginLowerLeft]),
    (FRAGMENT, false, &[M::DepthGreater, M::DepthLess, M::DepthUnchanged]),
    (FRAGMENT, false, &[
        M::PixelInterlockOrderedEXT, M::PixelInterlockUnorderedEXT, M::SampleInterlockOrderedEXT,
        M::SampleInterlockUnorderedEXT, M::ShadingRateInterlockOrderedEXT, M::ShadingRateInterlockUnorderedEXT,
    ]),
    (FRAGMENT, false, &[M::StencilRefUnchangedFrontAMD, M::StencilRefLessFrontAMD, M::StencilRefGreaterFrontAMD]),
    (FRAGMENT, false, &[M::StencilRefUnchangedBackAMD, M::StencilRefLessBackAMD, M::StencilRefGreaterBackAMD]),
    (TESSELLATION, false, &[M::SpacingEqual, M::SpacingFractionalEven, M::SpacingFractionalOdd]),
    (TESSELLATION, false, &[M::Triangles, M::Quads, M::Isolines]),
    (TESSELLATION, false, &[M::VertexOrderCw, M::VertexOrderCcw]),
    (GEOMETRY, true, &[M::InputPoints, M::InputLines, M::InputLinesAdjacency, M::Triangles, M::InputTrianglesAdjacency]),
    (GEOMETRY, true, &[M::OutputPoints, M::OutputLineStrip, M::OutputTriangleStrip]),
    (MESH_EXT, true, &[M::OutputPoints, M::OutputLinesEXT, M::OutputTrianglesEXT]),
    (MESH_EXT, true, &[M::OutputVertices]),
    (MESH_EXT, true, &[M::OutputPrimitivesEXT]),
];

pub(super) fn check(inst: Inst) -> Check {
    let operand = inst.operand_at(2);
    operand.expect(&FUNCTION)?;
    let function = operand.definition()?;
    let at = Problem::from(operand).vuid_in_vulkan("StandaloneSpirv-None-04633");
    let signature = function.operand_at(4).definition()?;
    let is_kernel = ExecutionModel(inst.raw().word(1)) == ExecutionModel::Kernel;
    let has_parameters = signature.op() == Op::TypeFunction && signature.raw().words().len() > 3;
    require!(
        is_kernel || !has_parameters,
        at,
        ENTRY_POINT,
        "{operand} takes parameters; only a kernel may"
    )?;
    let result = function.ty()?;
    require!(
        result.op() == Op::TypeVoid,
        at,
        ENTRY_POINT,
        "{operand} returns `{result}`; expected `void`"
    )
}

pub(super) fn check_module(cx: &Context) {
    check_presence(cx);
    check_names(cx);
    check_calls(cx);
    let is_size = |it: Decorated| BuiltIn(it.value()) == BuiltIn::WorkgroupSize;
    let mut facts = Facts {
        has_size_constant: cx.all_decorations().of_kind(Decoration::BuiltIn).any(is_size),
        has_size_ids: false,
        has_broken_mode: cx.module.has_unread_words(),
    };
    for raw in cx.module.section(Section::Mode) {
        if matches!(raw.opcode(), Op::ExecutionMode | Op::ExecutionModeId) {
            facts.has_size_ids |= M(raw.word(2)) == M::LocalSizeId;
            facts.has_broken_mode |= raw.is_malformed();
        }
    }
    let mut mesh_flavours = 0;
    for entry in cx.declared.entry_points() {
        let (inst, stage) = (cx.inst(entry.index), stage_of(entry.model));
        if is_sound(inst) && inst.op() == Op::EntryPoint {
            let _ = check_modes(inst, entry, &facts).and(check_tile_shading(inst, entry));
        }
        mesh_flavours |= stage;
        let _ = require!(
            mesh_flavours & (TASK_NV | MESH_NV) == 0 || mesh_flavours & (TASK_EXT | MESH_EXT) == 0,
            Problem::from(inst).vuid_in_vulkan("StandaloneSpirv-MeshEXT-07102").once_for(u32::MAX),
            ENTRY_POINT,
            "One module cannot have both the NV and the EXT kind of task or mesh shaders"
        );
    }
}

struct Facts {
    has_size_constant: bool,
    has_size_ids: bool,
    /// It may be the mode that seems to be missing.
    has_broken_mode: bool,
}

fn check_presence(cx: &Context) {
    let has = |capability| cx.declared.has(capability);
    if has(Capability::GraphARM) {
        if !cx.has_opcode(Op::GraphEntryPointARM) {
            report_missing(cx, INCOMPLETE, "`GraphARM` needs an `OpGraphEntryPointARM`");
        }
    } else if cx.declared.entry_points().is_empty()
        && !has(Capability::Linkage)
        && !cx.has_opcode(Op::EntryPoint)
    {
        report_missing(
            cx,
            INCOMPLETE,
            "The module needs an entry point, or the capability `Linkage`",
        );
    }
    if has(Capability::BindlessTextureNV) && super::memory_model::handle_width(cx).is_none() {
        report_missing(
            cx,
            INCOMPLETE,
            "`BindlessTextureNV` needs an `OpSamplerImageAddressingModeNV`",
        );
    }
}

fn check_names(cx: &Context) {
    let mut names = Vec::new();
    for raw in cx.module.section(Section::Mode).filter(|raw| raw.opcode() == Op::EntryPoint) {
        names.push((raw.word(1), raw.string_bytes(3), raw.index(), 3));
    }
    if cx.declared.has(Capability::GraphARM) {
        for raw in cx.with_opcode(Op::GraphEntryPointARM).map(Inst::raw) {
            names.push((u32::MAX, raw.string_bytes(2), raw.index(), 2));
        }
    }
    names.order();
    for &[first, second] in names.array_windows() {
        let operand = cx.inst(second.2).operand_at(second.3);
        let _ = require!(
            (first.0, first.1) != (second.0, second.1) || !is_sound(operand.inst),
            Problem::from(operand).see(cx.inst(first.2), "the other entry point"),
            ENTRY_POINT,
            "Two entry points of one kind have this name"
        );
    }
}

fn check_calls(cx: &Context) {
    for call in (0..cx.module.functions().len()).flat_map(|it| cx.call_graph().calls_from(it)) {
        let callee = cx.inst(cx.module.functions()[call.callee as usize].instructions.start);
        let _ = require!(
            cx.declared.entry_points_of(callee.raw().id(2)).is_empty() || !is_sound(callee),
            Problem::from(callee).see(cx.inst(call.index), "the call"),
            ENTRY_POINT,
            "`{}` is an entry point, so it cannot be called",
            name(callee)
        );
    }
}

fn check_modes(inst: Inst, entry: &EntryPoint, facts: &Facts) -> Check {
    let (cx, stage, model) = (inst.cx, stage_of(entry.model), entry.model);
    let shown = entry.shown_name();
    let choices =
        CHOICES.iter().filter(|it| it.0 & stage != 0 && cx.declared.has(Capability::Shader));
    for &(_, is_needed, modes) in choices {
        let mut given = modes.iter().filter_map(|&mode| Some((mode, cx.mode(entry, mode)?)));
        match (given.next(), given.next()) {
            (Some((first, _)), Some((second, other))) => {
                let at = Problem::from(inst).see(other, "the second mode");
                return fail!(at, MODE, "`{shown}` has both `{first}` and `{second}`");
            }
            (None, _) if is_needed && !facts.has_broken_mode => {
                return fail!(
                    inst,
                    MODE,
                    "The `{model}` entry point `{shown}` needs {}",
                    any_of(modes)
                );
            }
            _ => {}
        }
    }
    let size = cx.mode(entry, M::LocalSize).or(cx.mode(entry, M::LocalSizeId));
    match size {
        _ if facts.has_size_constant => Ok(()),
        Some(size) if is_sound(size) => {
            let extent = |word| match size.op() {
                Op::ExecutionMode => Ok(size.raw().word(word).into()),
                _ => size.operand_at(word).integer(),
            };
            check_workgroup_size(size, [extent(3)?, extent(4)?, extent(5)?], Some(entry))
        }
        _ => require!(
            size.is_some()
                || !cx.is_vulkan()
                || stage & WORKGROUPS == 0
                || facts.has_size_ids
                || facts.has_broken_mode
                || cx.has_mode(entry, M::TileShadingRateQCOM),
            Problem::from(inst).vuid("StandaloneSpirv-None-10685"),
            MODE,
            "The `{model}` entry point `{shown}` needs `LocalSize`, `LocalSizeId` or a `WorkgroupSize`"
        ),
    }
}

/// A size that `at` gives, by itself and for the derivatives of `entry`.
pub(super) fn check_workgroup_size(at: Inst, size: [u64; 3], entry: Option<&EntryPoint>) -> Check {
    let [x, y, z] = size;
    let has = |mode| entry.is_some_and(|entry| at.cx.has_mode(entry, mode));
    let (vuid, rule) = if size.contains(&0) {
        ("", "no side may be 0")
    } else if has(M::DerivativeGroupQuadsKHR) && (x | y) % 2 != 0 {
        (
            "StandaloneSpirv-DerivativeGroupQuadsKHR-10151",
            "derivatives in quads need an even width and height",
        )
    } else if has(M::DerivativeGroupLinearKHR) && x.wrapping_mul(y).wrapping_mul(z) % 4 != 0 {
        (
            "StandaloneSpirv-DerivativeGroupLinearKHR-10152",
            "linear derivatives need a multiple of 4 invocations",
        )
    } else {
        return Ok(());
    };
    fail!(
        Problem::from(at).vuid_in_vulkan(vuid),
        MODE,
        "The workgroup is `{x}` by `{y}` by `{z}`, but {rule}"
    )
}

fn check_tile_shading(inst: Inst, entry: &EntryPoint) -> Check {
    let (cx, stage) = (inst.cx, stage_of(entry.model));
    if !cx.is_vulkan() || !cx.declared.has(Capability::TileShadingQCOM) {
        return Ok(());
    }
    let has = |mode| cx.has_mode(entry, mode);
    let (vuid, rule) = if has(M::TileShadingRateQCOM) && stage != COMPUTE {
        ("StandaloneSpirv-Execution-10688", "`TileShadingRateQCOM` is only for compute shaders")
    } else if has(M::TileShadingRateQCOM) && (has(M::LocalSize) || has(M::LocalSizeId)) {
        (
            "StandaloneSpirv-TileShadingRateQCOM-10692",
            "`TileShadingRateQCOM` leaves no room for a local size",
        )
    } else if has(M::NonCoherentTileAttachmentReadQCOM) && stage != FRAGMENT {
        (
            "StandaloneSpirv-Execution-10687",
            "`NonCoherentTileAttachmentReadQCOM` is only for fragment shaders",
        )
    } else if stage & (COMPUTE | FRAGMENT) == 0 {
        (
            "StandaloneSpirv-TileShadingQCOM-10686",
            "`TileShadingQCOM` is only for compute and fragment shaders",
        )
    } else {
        return Ok(());
    };
    let (at, model) = (Problem::from(inst).vuid(vuid), entry.model);
    fail!(at, MODE, "In the `{model}` entry point `{}`, {rule}", entry.shown_name())
}
