//! Each execution mode by itself.

use super::annotations::check_fast_math;
use super::queries::warn;
use super::stages::*;
use crate::spirv::validate::Relaxation;
use crate::spirv::validate::frame::*;

use ExecutionMode as M;

codes! {
    pub MODE = "spirv/execution-mode": "An execution mode is missing, repeated, wrongly given, or not for its stage.";
}

#[rustfmt::skip]
fn stages_of(mode: M) -> Stages {
    match mode {
        M::Invocations | M::InputPoints | M::InputLines | M::InputLinesAdjacency
        | M::InputTrianglesAdjacency | M::OutputLineStrip | M::OutputTriangleStrip => GEOMETRY,
        M::SpacingEqual | M::SpacingFractionalEven | M::SpacingFractionalOdd | M::VertexOrderCw
        | M::VertexOrderCcw | M::PointMode | M::Quads | M::Isolines => TESSELLATION,
        M::Triangles => GEOMETRY | TESSELLATION,
        M::OutputPoints => GEOMETRY | MESH,
        M::OutputVertices => GEOMETRY | TESSELLATION | MESH,
        M::OutputLinesEXT | M::OutputTrianglesEXT | M::OutputPrimitivesEXT => MESH,
        M::QuadDerivativesKHR => FRAGMENT | COMPUTE,
        M::PixelCenterInteger | M::OriginUpperLeft | M::OriginLowerLeft | M::EarlyFragmentTests
        | M::EarlyAndLateFragmentTestsAMD | M::PostDepthCoverage | M::RequireFullQuadsKHR
        | M::DepthReplacing | M::DepthGreater | M::DepthLess | M::DepthUnchanged
        | M::StencilRefReplacingEXT | M::StencilRefUnchangedFrontAMD | M::StencilRefGreaterFrontAMD
        | M::StencilRefLessFrontAMD | M::StencilRefUnchangedBackAMD | M::StencilRefGreaterBackAMD
        | M::StencilRefLessBackAMD | M::NonCoherentColorAttachmentReadEXT
        | M::NonCoherentDepthAttachmentReadEXT | M::NonCoherentStencilAttachmentReadEXT
        | M::PixelInterlockOrderedEXT | M::PixelInterlockUnorderedEXT | M::SampleInterlockOrderedEXT
        | M::SampleInterlockUnorderedEXT | M::ShadingRateInterlockOrderedEXT
        | M::ShadingRateInterlockUnorderedEXT => FRAGMENT,
        M::LocalSizeHint | M::LocalSizeHintId | M::VecTypeHint | M::ContractionOff => KERNEL,
        M::LocalSize | M::LocalSizeId => KERNEL | WORKGROUPS,
        _ => ALL_STAGES,
    }
}

/// Modes that are given once for each width or type of float.
#[rustfmt::skip]
const PER_FLOAT: &[M] = &[
    M::DenormPreserve, M::DenormFlushToZero, M::SignedZeroInfNanPreserve, M::RoundingModeRTE,
    M::RoundingModeRTZ, M::RoundingModeRTPINTEL, M::RoundingModeRTNINTEL, M::FPFastMathDefault,
    M::FloatingPointModeALTINTEL, M::FloatingPointModeIEEEINTEL,
];

pub(super) fn check(inst: Inst) -> Check {
    let (cx, target, which) = (inst.cx, inst.operand_at(1), inst.operand_at(2));
    let (mode, mut entries) = (M(which.literal()), cx.declared.entry_points_of(target.id()));
    if entries.is_empty() {
        // A missing or broken entry point has its own error.
        let all = cx.declared.entry_points();
        let is_excused = all.first().is_some_and(|it| cx.inst(it.index).trust() != Trust::Sound);
        let at = Problem::from(target).once_for(target.id().0);
        return require!(is_excused, at, MODE, "{target} is no entry point");
    }
    let parameters = mode.entry().map_or(&[][..], Entry::operands);
    let takes_ids = parameters.iter().any(|it| it.kind.category() == Category::Id);
    let proper = if takes_ids { Op::ExecutionModeId } else { Op::ExecutionMode };
    if inst.op() != proper {
        let message = format!("`{mode}` must be given by `{proper}`");
        return match mode {
            M::OpacityMicromapIdKHR | M::MaximumRegistersIdINTEL => {
                warn(which, MODE, message);
                Ok(())
            }
            _ => fail!(which, MODE, "{message}"),
        };
    }

    while let Some(entry) = entries.first() {
        let (model, allowed) = (entry.model, stages_of(mode));
        let at = Problem::from(which).see(cx.inst(entry.index), "the entry point");
        require!(
            stage_of(model) & !allowed == 0,
            at.once_for(target.id().0),
            MODE,
            "`{mode}` is for {} entry points, but `{}` is `{model}`",
            stage_names(allowed),
            entry.shown_name()
        )?;
        entries = &entries[entries.partition_point(|it| it.model == model)..];
    }
    check_repetition(inst, mode)?;
    if takes_ids {
        check_ids(inst, mode)?;
    }
    if cx.is_vulkan() { check_for_vulkan(inst, mode) } else { Ok(()) }
}

fn check_repetition(inst: Inst, mode: M) -> Check {
    // There are only so many kinds of float.
    const MOST_FLOATS: usize = 64;
    let is_twin =
        |other: &Inst| !PER_FLOAT.contains(&mode) || other.raw().word(3) == inst.raw().word(3);
    let others = inst.cx.modes(inst.raw().id(1), mode).take(MOST_FLOATS);
    match others.take_while(|other| other.index < inst.index).find(is_twin) {
        Some(first) => fail!(
            Problem::from(inst).see(first, "first given here"),
            MODE,
            "`{mode}` is given twice"
        ),
        None => Ok(()),
    }
}

fn check_ids(inst: Inst, mode: M) -> Check {
    let first = inst.operand_at(3);
    match mode {
        M::FPFastMathDefault => check_fast_math_default(inst),
        M::MaximumRegistersIdINTEL => Ok(()),
        M::OpacityMicromapIdKHR => first.expect(&Shape::Defined("a Boolean constant", |it| {
            is_constant(it) && it.ty().is_ok_and(|ty| ty.op() == Op::TypeBool)
        })),
        _ => inst
            .args()
            .skip(2)
            .try_for_each(|it| it.expect(&Shape::Defined("a constant", is_constant))),
    }
}

fn check_fast_math_default(inst: Inst) -> Check {
    const KNOWN_FLAGS: u64 = 0x7_FFFF;
    let flags = inst.operand_at(4);
    inst.operand_at(3)
        .expect(&Shape::Defined("a scalar float type", |it| it.op() == Op::TypeFloat))?;
    flags.expect(&INT32)?;
    flags.expect(&Shape::Defined("an `OpConstant`", |it| it.integer().is_some()))?;
    let mask = flags.integer()?;
    let is_allowed =
        mask <= KNOWN_FLAGS && !FPFastMathMode(mask as u32).contains(FPFastMathMode::Fast);
    require!(
        is_allowed,
        flags,
        MODE,
        "{flags} is `{mask:#x}`; expected known flags other than `Fast`"
    )?;
    check_fast_math(flags, mask as u32)?;
    for rival in [M::ContractionOff, M::SignedZeroInfNanPreserve] {
        if let Some(other) = inst.cx.modes(inst.raw().id(1), rival).next() {
            let at = Problem::from(inst).see(other, "the other mode");
            return fail!(
                at,
                MODE,
                "`FPFastMathDefault` replaces `{rival}`, so they cannot be combined"
            );
        }
    }
    Ok(())
}

fn check_for_vulkan(inst: Inst, mode: M) -> Check {
    let (cx, [first, second]) = (inst.cx, [3, 4].map(|word| inst.raw().word(word)));
    let is_empty_mesh = first == 0 && cx.declared.has(Capability::MeshShadingEXT);
    let (vuid, rule) = match mode {
        M::OriginLowerLeft => ("StandaloneSpirv-OriginLowerLeft-04653", "is not allowed"),
        M::PixelCenterInteger => ("StandaloneSpirv-PixelCenterInteger-04654", "is not allowed"),
        M::OutputVertices if is_empty_mesh => ("StandaloneSpirv-MeshEXT-07330", "cannot be 0"),
        M::OutputPrimitivesEXT if is_empty_mesh => ("StandaloneSpirv-MeshEXT-07331", "cannot be 0"),
        M::TileShadingRateQCOM if first.count_ones() > 1 || second.count_ones() > 1 => {
            ("", "needs a width and a height that are powers of 2")
        }
        M::LocalSizeId if cx.env.version() < (1, 3) => {
            let at = Problem::from(inst.operand_at(2)).unless(Relaxation::LocalSizeId);
            return fail!(at, MODE, "`LocalSizeId` needs Vulkan 1.3");
        }
        _ => return Ok(()),
    };
    fail!(
        Problem::from(inst.operand_at(2)).vuid_in_vulkan(vuid),
        MODE,
        "In Vulkan, `{mode}` {rule}"
    )
}
