//! Questions about an image, and reads of tile images.

use super::*;

pub(super) fn check(inst: Inst, op: Op) -> Check {
    let signature = match op {
        Op::Image => signature!(SAMPLED_IMAGE => IMAGE),
        Op::ImageQuerySizeLod | Op::ImageQuerySize => signature!(IMAGE, INT32 => INT),
        Op::ImageQueryFormat
        | Op::ImageQueryOrder
        | Op::ImageQueryLevels
        | Op::ImageQuerySamples => {
            signature!(IMAGE => ONE_INT)
        }
        Op::ImageQueryLod => {
            inst.limit_entry_points(&super::super::stage_bound::HAS_DERIVATIVES);
            signature!(SAMPLED_IMAGE => FLOAT.counts(&[2]))
        }
        Op::ColorAttachmentReadEXT => return check_color_read(inst),
        Op::DepthAttachmentReadEXT => return check_tile_read(inst, signature!(INT32 => F32)),
        Op::StencilAttachmentReadEXT => return check_tile_read(inst, signature!(INT32 => INT32)),
        _ => return Ok(()),
    };
    inst.expect(signature)?;
    let operand = inst.arg(0)?;
    let image = operand.ty()?.image().ok_or(Stop)?;
    processing::expect_ordinary(operand)?;
    check_image(operand, &image)?;
    match op {
        Op::Image => expect_type(inst.result_type(), image.ty, "the sampled image's image"),
        Op::ImageQueryLod => {
            expect_coordinate(inst.arg(1)?, &image, const { &FLOAT.bits(32) }, plane_size(&image))
        }
        Op::ImageQuerySize | Op::ImageQuerySizeLod => {
            let sides = if image.dim == Dim::Cube { 2 } else { plane_size(&image) };
            let count = sides + u32::from(image.is_arrayed);
            want!(
                inst.ty()?.count() == Some(count),
                inst.result_type(),
                "{count} components, for `{}`",
                image.ty
            )
        }
        _ => Ok(()),
    }
}

fn check_image(operand: Operand, image: &Image) -> Check {
    let is_unsampled = operand.inst.cx.is_vulkan() && image.sampled != 1;
    let expected = match operand.inst.op() {
        Op::ImageQuerySizeLod | Op::ImageQueryLod | Op::ImageQueryLevels if !has_levels(image) => {
            "a `1D`, `2D`, `3D` or `Cube` image"
        }
        Op::ImageQuerySizeLod if image.is_multisampled => "an image that is not multisampled",
        Op::ImageQuerySizeLod | Op::ImageQueryLevels if is_unsampled => {
            let vuid = "StandaloneSpirv-OpImageQuerySizeLod-04659";
            return want!(false, operand, vuid vuid, "an image whose `Sampled` is 1");
        }
        Op::ImageQuerySize if image.dim > Dim::Buffer => "no attachment",
        Op::ImageQuerySize if has_levels(image) && !image.is_multisampled && image.sampled == 1 => {
            "an image without levels; use `OpImageQuerySizeLod`"
        }
        Op::ImageQueryFormat | Op::ImageQueryOrder if image.dim == Dim::TileImageDataEXT => {
            "no tile image"
        }
        Op::ImageQuerySamples if image.dim != Dim::Dim2D || !image.is_multisampled => {
            "a multisampled `2D` image"
        }
        _ => return Ok(()),
    };
    want!(false, operand, "{expected}")
}

fn check_tile_read(inst: Inst, signature: &Signature) -> Check {
    inst.limit_entry_points(&FRAGMENT_ONLY);
    inst.expect(signature)
}

fn check_color_read(inst: Inst) -> Check {
    check_tile_read(inst, signature!(IMAGE, INT32 => NUMBER))?;
    let attachment = inst.arg(0)?;
    let image = attachment.ty()?.image().ok_or(Stop)?;
    want!(image.dim == Dim::TileImageDataEXT, attachment, "a tile image")?;
    expect_components(inst.result_type(), inst.ty()?, &image)
}
