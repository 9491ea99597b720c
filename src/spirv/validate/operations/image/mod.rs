//! Images: their types, and the instructions that combine, access and query them.

mod access;
mod operands;
mod processing;
mod queries;
mod sampled;
mod texel_pointers;
mod types;

pub(super) use sampled::check_module;

use super::common::*;

codes! {
    IMAGE_TYPE = "spirv/image-type": "An image type has operands that are out of range or do not go together.";
    IMAGE_OPERAND = "spirv/image-operand": "An image operand is missing, or does not suit its instruction, its image or the other operands.";
    SAMPLED_IMAGE_USE = "spirv/sampled-image-use": "The result of `OpSampledImage` is used in another block, or by an instruction that may not take it.";
    PROCESSING = "spirv/image-processing": "A texture's QCOM image processing decoration does not match its use.";
    RESERVED = "spirv/reserved-image-instruction": "A sparse projective sampling instruction is reserved, and may not be used.";
}

const IMAGE: Shape = declared_by!(TypeImage, "an image without a sampler");
const SAMPLED_IMAGE: Shape = declared_by!(TypeSampledImage, "a sampled image");

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    match op {
        Op::TypeImage => types::check_image(inst),
        Op::TypeSampledImage => types::check_sampled_image(inst),
        Op::SampledImage => sampled::check_combination(inst),
        Op::ImageTexelPointer | Op::UntypedImageTexelPointerEXT => texel_pointers::check(inst),
        Op::ImageSparseTexelsResident => inst.expect(signature!(ONE_INT => ONE_BOOL)),
        Op::ImageSparseSampleProjImplicitLod | Op::ImageSparseSampleProjExplicitLod
        | Op::ImageSparseSampleProjDrefImplicitLod | Op::ImageSparseSampleProjDrefExplicitLod => {
            fail!(inst, RESERVED, "`{op}` is reserved")
        }
        _ => match access::Access::of(op) {
            Some(access) => access.check(inst).and(processing::expect_ordinary(inst.arg(0)?)),
            None => queries::check(inst, op).and(processing::check(inst, op)),
        },
    }
}

/// The image of an operand that has `shape`.
fn image_of<'a>(operand: Operand<'a>, shape: &Shape) -> Check<Image<'a>> {
    operand.expect(shape)?;
    operand.ty()?.image().ok_or(Stop)
}

/// How many coordinates address one layer.
fn plane_size(image: &Image) -> u32 {
    match image.dim {
        Dim::Dim1D | Dim::Buffer => 1,
        Dim::Dim3D | Dim::Cube => 3,
        _ => 2,
    }
}

fn has_levels(image: &Image) -> bool {
    image.dim <= Dim::Cube
}

/// That a texel, or its type, is made of the image's components. `void` matches any.
fn expect_components(operand: Operand, texel: Type, image: &Image) -> Check {
    let component = image.component;
    let is_untyped = component.op() == Op::TypeVoid;
    want!(
        is_untyped || texel.scalar() == Some(component),
        operand,
        "texels of `{component}`, as in the image"
    )
}

fn expect_coordinate(coordinate: Operand, image: &Image, kind: &Shape, least: u32) -> Check {
    coordinate.expect(kind)?;
    want!(
        coordinate.ty()?.count() >= Some(least),
        coordinate,
        "at least {least} components, for `{}`",
        image.ty
    )
}
