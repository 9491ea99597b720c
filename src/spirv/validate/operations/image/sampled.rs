//! `OpSampledImage`, and where its result may go.

use super::*;

pub(super) fn check_combination(inst: Inst) -> Check {
    inst.expect(signature!(IMAGE, declared_by!(TypeSampler, "a sampler") => SAMPLED_IMAGE))?;
    let operand = inst.arg(0)?;
    let (image, wanted) = operand.ty()?.image().zip(inst.ty()?.image()).ok_or(Stop)?;
    let (own, other) = (image.ty.0.raw().words(), wanted.ty.0.raw().words());
    let differs_only_in_depth = own.get(2..4) == other.get(2..4) && own.get(5..) == other.get(5..);
    agree!(differs_only_in_depth, operand, "`{}`, the result's image, but for `Depth`", wanted.ty)
}

pub(in super::super) fn check_module(cx: &Context) {
    if !cx.has_opcode(Op::SampledImage) {
        return;
    }
    let combined = |id| cx.lookup(id).filter(|inst| inst.op() == Op::SampledImage);
    // The least and the greatest such id so far, which spare most words a look-up.
    let (mut least, mut most) = (u32::MAX, 0);
    let mut block_start = 0;
    for inst in cx.instructions().skip_while(|inst| inst.op() != Op::Label) {
        if most > 0 && inst.trust() == Trust::Sound {
            inst.raw().for_each_id(|word, id| {
                if (least..=most).contains(&id.0)
                    && combined(id).is_some_and(|definition| definition.index < inst.index)
                {
                    let _ = check_use(inst.operand_at(word), block_start);
                }
            });
        }
        match inst.op() {
            Op::Label => block_start = inst.index,
            Op::SampledImage => {
                let id = inst.raw().word(2);
                (least, most) = (least.min(id), most.max(id));
            }
            _ => {}
        }
    }
}

fn check_use(operand: Operand, block_start: u32) -> Check {
    let (user, definition) = (operand.inst, operand.definition()?);
    let op = user.op();
    let makes_handle =
        (Op::ConvertHandleToImageINTEL..=Op::ConvertHandleToSampledImageINTEL).contains(&op);
    let at = Problem::from(definition).see(user, "used here");
    let name = std::fmt::from_fn(|f| write!(f, "{}", user.cx.module.name_of(operand.id())));
    require!(
        op.class() == Class::Image && !makes_handle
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
