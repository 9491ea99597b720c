//! The decorations that variables and functions need, to be bound or linked.

use super::queries::*;
use super::uses::Uses;
use crate::spirv::validate::Relaxation;
use crate::spirv::validate::frame::*;

use Decoration as D;
use StorageClass as S;

codes! {
    pub MISSING = "spirv/missing-decoration": "Something lacks a decoration that its use calls for.";
    pub LINKAGE = "spirv/linkage": "An import is defined, a bare declaration is not imported, or an entry point is linked.";
}

pub(super) fn check(cx: &Context, doubts: &Doubts) {
    for function in cx.module.functions() {
        let inst = cx.inst(function.instructions.start);
        // A function with stray instructions is no declaration.
        let is_bare =
            |index| matches!(cx.inst(index).op(), Op::FunctionParameter | Op::FunctionEnd);
        let has_body = !function.instructions.clone().skip(1).all(is_bare);
        let _ = check_linkage(inst, has_body, doubts);
    }
    let blocks = [D::Block, D::BufferBlock].map(|kind| nests_decoration(cx, kind));
    for variable in variables(cx) {
        if variable.op() == Op::Variable && variable.raw().words().len() > 4 {
            let _ = check_linkage(variable, true, doubts);
        }
        if cx.is_vulkan() {
            let _ = check_block(variable, &blocks, doubts);
        }
    }
}

pub(super) fn check_bindings(cx: &Context, uses: &Uses, doubts: &Doubts) {
    if cx.is_vulkan() {
        variables(cx).for_each(|variable| _ = check_binding(variable, uses, doubts));
    }
}

fn check_linkage(inst: Inst, is_defined: bool, doubts: &Doubts) -> Check {
    let linkage = inst.decorations().get(D::LinkageAttributes).filter(|_| is_sound(inst));
    let import = linkage.filter(|it| it.inst.raw().words().last() == Some(&LinkageType::Import.0));
    match import {
        Some(import) if is_defined => {
            fail!(
                declaration(inst, import),
                LINKAGE,
                "`{}` is imported, but defined here",
                name(inst)
            )
        }
        None if !is_defined && is_sound(inst) => {
            doubts.rule_out(D::LinkageAttributes)?;
            fail!(inst, LINKAGE, "`{}` has no body, so it needs the `Import` linkage", name(inst))
        }
        _ => Ok(()),
    }
}

fn check_binding(variable: Inst, uses: &Uses, doubts: &Doubts) -> Check {
    let class = storage(variable);
    if let Some(heap) = heap_of(variable) {
        let vuid = match heap {
            BuiltIn::ResourceHeapEXT => "ResourceHeapEXT-ResourceHeapEXT-11241",
            _ => "SamplerHeapEXT-SamplerHeapEXT-11239",
        };
        return require!(
            class == S::UniformConstant,
            Problem::from(variable.operand_at(3)).vuid(vuid),
            super::builtins::STORAGE,
            "`{heap}` is in `{class}`; expected `UniformConstant`"
        );
    }
    let is_unfinished = variable.cx.rules.allows(Relaxation::BeforeHlslLegalization);
    let (needed, vuid): (&[D], _) = match class {
        S::TileImageEXT => (&[D::Location], "StandaloneSpirv-TileImageEXT-08723"),
        _ if is_unfinished && uses.reach(variable) & super::stages::ALL_STAGES == 0 => {
            return Ok(());
        }
        S::Uniform | S::UniformConstant | S::StorageBuffer => {
            (&[D::DescriptorSet, D::Binding], "StandaloneSpirv-UniformConstant-06677")
        }
        _ => return Ok(()),
    };
    let Some(&kind) = needed.iter().find(|&&kind| !variable.decorations().has(kind)) else {
        return Ok(());
    };
    doubts.rule_out(kind)?;
    let at = Problem::from(variable).vuid(vuid);
    fail!(at, MISSING, "`{}` is in `{class}`, so it needs a `{kind}`", name(variable))
}

fn check_block(variable: Inst, blocks: &[TypeTable<bool>; 2], doubts: &Doubts) -> Check {
    let (class, data) = (storage(variable), without_array(data_type(variable)?));
    let [is_block, is_buffer_block] = blocks.each_ref().map(|table| table.get(data));
    let vuid = match class {
        S::Uniform if !is_block && !is_buffer_block => "StandaloneSpirv-Uniform-06676",
        S::StorageBuffer if is_buffer_block => {
            let at = Problem::from(variable).vuid("StandaloneSpirv-PushConstant-06675");
            return fail!(at, MISSING, "`{data}` is a `BufferBlock`; `{class}` needs a `Block`");
        }
        S::StorageBuffer | S::PushConstant if !is_block => "StandaloneSpirv-PushConstant-06675",
        _ => return Ok(()),
    };
    doubts.rule_out(D::Block)?;
    doubts.rule_out(D::BufferBlock)?;
    let at = Problem::from(data.0).see(variable, "the variable").vuid(vuid);
    fail!(
        at,
        MISSING,
        "`{data}` is the type of `{}` in `{class}`, so it needs `Block`",
        name(variable)
    )
}
