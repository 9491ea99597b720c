//! The built-ins that a mesh shader writes for each primitive.

use super::super::interfaces::interface;
use super::super::queries::*;
use super::super::resources::MISSING;
use super::super::stages::*;
use super::form::{ANY_INT, BOOLEAN};
use super::{Declared, STAGE, STORAGE, TYPE};
use crate::spirv::validate::frame::*;

use BuiltIn as B;

/// The VUIDs of its type, its array's length, its blocks' length, and `PerPrimitiveEXT`.
const ATTRIBUTES: &[(B, [u16; 4])] = &[
    (B::CullPrimitiveEXT, [7036, 10589, 10590, 7038]),
    (B::Layer, [10592, 10593, 10594, 7039]),
    (B::PrimitiveId, [10595, 10596, 10597, 7040]),
    (B::PrimitiveShadingRateKHR, [10598, 10599, 10600, 7059]),
    (B::ViewportIndex, [10601, 10602, 10603, 7060]),
];

/// The mode that it needs, and the VUIDs of that and of its length.
const INDICES: &[(B, ExecutionMode, [u16; 2])] = &[
    (B::PrimitivePointIndicesEXT, ExecutionMode::OutputPoints, [7042, 7046]),
    (B::PrimitiveLineIndicesEXT, ExecutionMode::OutputLinesEXT, [7048, 7052]),
    (B::PrimitiveTriangleIndicesEXT, ExecutionMode::OutputTrianglesEXT, [7054, 7058]),
];

pub(super) fn is_output(builtin: B) -> bool {
    ATTRIBUTES.iter().any(|it| it.0 == builtin) || INDICES.iter().any(|it| it.0 == builtin)
}

/// `outputs` are sorted by target.
pub(super) fn check(cx: &Context, outputs: &[Declared], doubts: &Doubts) {
    if outputs.is_empty() {
        return;
    }
    for output in outputs.iter().filter(|it| it.node.reach & MESH_EXT != 0) {
        let _ = check_attribute(*output, doubts);
    }
    let innermost = innermost_types(cx);
    let outputs_on = |inst: Inst| {
        let id = inst.raw().result().unwrap_or_default();
        let rest = &outputs[outputs.partition_point(|it| it.decorated.target < id)..];
        // A block with more has a built-in twice.
        rest.iter()
            .take(ATTRIBUTES.len() + INDICES.len())
            .take_while(move |it| it.decorated.target == id)
    };
    for entry in cx.declared.entry_points().iter().filter(|it| stage_of(it.model) & MESH != 0) {
        let mut culling = None;
        for variable in interface(cx.inst(entry.index)).filter_map(|it| it.definition().ok()) {
            let Ok(data) = data_type(variable) else { continue };
            for &output in outputs_on(variable).chain(outputs_on(cx.inst(innermost.get(data)))) {
                let key = (output.target.index, output.decorated.member);
                if output.builtin == B::CullPrimitiveEXT
                    && culling.replace(key).is_some_and(|it| it != key)
                {
                    let rule = format_args!("is declared twice for one entry point");
                    let _ = output.refuse(output.at_declaration(), STORAGE, 10591, rule);
                } else if output.node.reach & MESH_EXT != 0 && is_sound(output.target) {
                    let _ = check_length(output, data, entry);
                }
            }
        }
    }
}

fn check_attribute(output: Declared, doubts: &Doubts) -> Check {
    let &(_, [vuid, .., marking]) =
        ATTRIBUTES.iter().find(|it| it.0 == output.builtin).ok_or(Stop)?;
    let (at, ty) = (output.at_declaration(), output.ty);
    let form = if output.builtin == B::CullPrimitiveEXT { BOOLEAN } else { ANY_INT };
    let is_in_block = form.fits(ty) && output.target.decorations().has(Decoration::Block);
    if !(is_in_block || form.fits_element(ty) && ty.count().is_some()) {
        let rule =
            format_args!("is `{ty}`; expected {form}, in a block or an array of fixed length");
        return output.refuse(at, TYPE, vuid, rule);
    }
    let own = output.decorated.member.map(|member| Type(output.target).member_decorations(member));
    let marker = Decoration::PerPrimitiveEXT;
    if own.is_some_and(|it| it.has(marker))
        || !is_sound(output.target)
        || has_anywhere(output.target, marker)
    {
        return Ok(());
    }
    doubts.rule_out(marker)?;
    output.refuse(at, MISSING, marking, format_args!("needs `{marker}` in a mesh shader"))
}

/// `data` is the type of the variable that is, or holds, the built-in.
fn check_length(output: Declared, data: Type, entry: &EntryPoint) -> Check {
    let (cx, at) = (data.0.cx, output.at_declaration());
    let expected = cx.mode(entry, ExecutionMode::OutputPrimitivesEXT).ok_or(Stop)?.raw().word(3);
    let (array, vuid) = match INDICES.iter().find(|it| it.0 == output.builtin) {
        Some(&(_, mode, [vuid, _])) if !cx.has_mode(entry, mode) => {
            return output.refuse(
                at,
                STAGE,
                vuid,
                format_args!("needs the execution mode `{mode}`"),
            );
        }
        Some(_) if output.ty.count().is_none() => return Ok(()),
        Some(&(.., [_, vuid])) => (output.ty, vuid),
        None => {
            let (_, vuids) = ATTRIBUTES.iter().find(|it| it.0 == output.builtin).ok_or(Stop)?;
            (data, vuids[if output.ty.is_array() { 1 } else { 2 }])
        }
    };
    if array.op() == Op::TypeArray && array.count() == Some(expected) {
        return Ok(());
    }
    let rule = format_args!(
        "is in `{array}`; expected an array of `{expected}`, as `OutputPrimitivesEXT` says"
    );
    output.refuse(at, TYPE, vuid, rule)
}
