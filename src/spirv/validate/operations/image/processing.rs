//! SPV_QCOM_image_processing, whose textures are marked for it and serve nothing else.

use super::*;

const WEIGHTS: Decoration = Decoration::WeightTextureQCOM;
const BLOCKS: Decoration = Decoration::BlockMatchTextureQCOM;
const WINDOW_SAMPLER: Decoration = Decoration::BlockMatchSamplerQCOM;

/// The arguments of `OpSampledImage`.
const TEXTURE: usize = 0;
const SAMPLER: usize = 1;

pub(super) fn check(inst: Inst, op: Op) -> Check {
    let (args, marks): (&[usize], &[_]) = match op {
        Op::ImageSampleWeightedQCOM => (&[2], &[(TEXTURE, WEIGHTS)]),
        Op::ImageBlockMatchSSDQCOM
        | Op::ImageBlockMatchSADQCOM
        | Op::ImageBlockMatchGatherSSDQCOM
        | Op::ImageBlockMatchGatherSADQCOM => (&[0, 2], &[(TEXTURE, BLOCKS)]),
        Op::ImageBlockMatchWindowSSDQCOM | Op::ImageBlockMatchWindowSADQCOM => {
            (&[0, 2], &[(TEXTURE, BLOCKS), (SAMPLER, WINDOW_SAMPLER)])
        }
        _ => return Ok(()),
    };
    for &arg in args {
        for &(half, mark) in marks {
            let operand = inst.arg(arg)?;
            let source = source_of(operand, half)?;
            require!(
                is_load_of(source, mark),
                Problem::from(source).see(inst, "used here"),
                PROCESSING,
                "{operand} must be loaded from a variable with `{mark}`"
            )?;
        }
    }
    Ok(())
}

/// That an image is not reserved for image processing.
pub(super) fn expect_ordinary(image: Operand) -> Check {
    use Capability as C;
    let capabilities =
        [C::TextureSampleWeightedQCOM, C::TextureBlockMatchQCOM, C::TextureBlockMatch2QCOM];
    if !capabilities.into_iter().any(|capability| has(image.inst, capability)) {
        return Ok(());
    }
    let source = source_of(image, TEXTURE)?;
    match [WEIGHTS, BLOCKS, WINDOW_SAMPLER].into_iter().find(|&mark| is_load_of(source, mark)) {
        Some(mark) => {
            fail!(image, PROCESSING, "{image} has `{mark}`, so it is only for image processing")
        }
        None => Ok(()),
    }
}

fn source_of(operand: Operand, half: usize) -> Check<Inst> {
    let definition = operand.definition()?;
    if definition.op() == Op::SampledImage {
        definition.arg(half)?.definition()
    } else {
        Ok(definition)
    }
}

fn is_load_of(inst: Inst, mark: Decoration) -> bool {
    inst.op() == Op::Load && inst.cx.decorations_of(inst.raw().id(3)).has(mark)
}
