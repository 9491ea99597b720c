//! `OpSampledImage`, and where its result may go.

use super::*;
use crate::spirv::{Id, IdMap};

pub(super) fn check_combination(inst: Inst) -> Check {
    inst.expect(signature!(IMAGE, declared_by!(TypeSampler, "a sampler") => SAMPLED_IMAGE))?;
    let operand = inst.arg(0)?;
    let (image, wanted) = operand.ty()?.image().zip(inst.ty()?.image()).ok_or(Stop)?;
    let (own, other) = (image.ty.0.raw().words(), wanted.ty.0.raw().words());
    let differs_only_in_depth = own.get(2..4) == other.get(2..4) && own.get(5..) == other.get(5..);
    agree!(differs_only_in_depth, operand, "`{}`, the result's image, but for `Depth`", wanted.ty)
}

pub(in super::super) fn check_module(cx: &Context) {
    let mut combined: Option<IdMap<bool>> = None;
    let mut block_start = 0;
    for inst in cx.instructions() {
        let raw = inst.raw();
        // Most instructions have no word that could be such an id, and need no operand walk.
        let is_candidate =
            |ids: &&IdMap<bool>| raw.words().iter().skip(1).any(|&word| ids.get(Id(word)));
        if let Some(ids) =
            combined.as_ref().filter(is_candidate).filter(|_| inst.trust() == Trust::Sound)
        {
            raw.for_each_id(|word, id| {
                if ids.get(id) {
                    let _ = check_use(inst.operand_at(word), block_start);
                }
            });
        }
        match raw.opcode() {
            Op::Label => block_start = inst.index,
            Op::SampledImage => {
                combined.get_or_insert_with(|| cx.module.id_map()).set(raw.id(2), true)
            }
            _ => {}
        }
    }
}

fn check_use(operand: Operand, block_start: u32) -> Check {
    let (user, definition) = (operand.inst, operand.definition()?);
    let op = user.op();
    let at = Problem::from(definition).see(user, "used here");
    let name = user.cx.module.name_of(operand.id());
    require!(
        op.class() == Class::Image
            || op == Op::CopyObject
            || op == Op::Store && has(user, Capability::BindlessTextureNV),
        at,
        SAMPLED_IMAGE_USE,
        "the sampled image `{name}` is for image instructions, but `{}` takes it",
        user.name()
    )?;
    require!(
        definition.index > block_start,
        at,
        SAMPLED_IMAGE_USE,
        "the sampled image `{name}` must be made in the block that uses it"
    )
}
