//! Extensions, imports and extended instructions.

mod clspv;
mod debug_info;
mod debug_operands;
mod glsl;
mod graph_debug;
mod imports;
mod opencl;
mod placement;
mod source_lines;

pub(super) use imports::{check_extension, check_import};
pub(super) use source_lines::SourceLines;

use super::frame::*;

pub(super) const CODES: &[&[crate::model::Code]] = &[
    clspv::CODES,
    debug_operands::CODES,
    glsl::CODES,
    graph_debug::CODES,
    imports::CODES,
    opencl::CODES,
    placement::CODES,
    source_lines::CODES,
];

pub(super) fn check_instruction(inst: Inst) -> Check {
    let set = inst.ext_set().ok_or(Stop)?;
    placement::check(inst, set).and(match set {
        ExtSet::Glsl => check_ieee_floats(inst).and_then(|()| glsl::check(inst)),
        ExtSet::OpenCl => check_ieee_floats(inst).and_then(|()| opencl::check(inst)),
        ExtSet::OpenClDebug | ExtSet::ShaderDebug => debug_info::check(inst),
        ExtSet::Clspv => clspv::check(inst),
        ExtSet::GraphDebug => graph_debug::check(inst),
        ExtSet::DebugPrintf if inst.ext_number() == DebugPrintf::DebugPrintf.0 => {
            inst.expect(signature!(STRING => VOID))
        }
        ExtSet::DebugPrintf => inst.result_type().expect(&VOID),
        _ => Ok(()),
    })
}

/// To the two sets of mathematical functions, a float is an IEEE 754 float.
fn check_ieee_floats(inst: Inst) -> Check {
    const IEEE: Shape = Shape::Typed("IEEE 754 floats", |ty| ty.encoding().is_none());
    if !inst.cx.has_encoded_floats() {
        return Ok(());
    }
    inst.result_type().expect(&IEEE)?;
    let mut outcome = Ok(());
    inst.raw().for_each_id(|word, id| {
        if inst.cx.lookup(id).is_some_and(|value| value.ty().is_ok()) {
            outcome = outcome.and_then(|()| inst.operand_at(word).expect(&IEEE));
        }
    });
    outcome
}
