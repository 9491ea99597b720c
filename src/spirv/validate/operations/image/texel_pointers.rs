//! Pointers to texels, for atomics.

use super::*;

const TEXEL_POINTER: Shape = pointer!(untyped or &[StorageClass::Image], Shape::Any);

pub(super) fn check(inst: Inst) -> Check {
    inst.result_type().expect(&TEXEL_POINTER)?;
    let (pointer, image, vuid) = if inst.op() == Op::ImageTexelPointer {
        let pointer = inst.arg(0)?;
        pointer.expect(&pointer!(&[], IMAGE))?;
        (pointer, pointer.ty()?.pointee(), "StandaloneSpirv-OpImageTexelPointer-04658")
    } else {
        let (ty, pointer) = (inst.arg(0)?, inst.arg(1)?);
        pointer.expect(&declared_by!(TypeUntypedPointerKHR, "an untyped pointer"))?;
        ty.expect(&Shape::Defined("an image type", |inst| inst.op() == Op::TypeImage))?;
        (pointer, ty.definition()?.as_type(), "StandaloneSpirv-OpUntypedImageTexelPointerEXT-11416")
    };
    let image = image.and_then(Type::image).ok_or(Stop)?;
    want!(image.dim <= Dim::Buffer, pointer, "a pointer to an image that is no attachment")?;

    use ImageFormat as F;
    let halves = match image.format {
        F::Rg16f => Some(2),
        F::Rgba16f => Some(4),
        _ => None,
    };
    if let Some(texel) = inst.ty()?.pointee() {
        let is_vector = is_atomic_vector(texel)
            && texel.count() == halves
            && image.component.op() == Op::TypeFloat;
        let component = image.component;
        want!(
            texel == component || is_vector,
            inst.result_type(),
            "a pointer to `{component}`, as in the image"
        )?;
    }
    let has_atomics = matches!(image.format, F::R32f | F::R32i | F::R32ui | F::R64i | F::R64ui)
        || halves.is_some() && has(inst, Capability::AtomicFloat16VectorNV);
    let format = want!(
        has_atomics || !inst.cx.is_vulkan(),
        pointer,
        vuid vuid,
        "the format `R32f`, `R32i`, `R32ui`, `R64i` or `R64ui`, not `{}`",
        image.format
    );
    format
        .and(check_coordinate(pointer.neighbour(1), &image))
        .and(check_sample(pointer.neighbour(2), &image))
}

fn check_coordinate(coordinate: Operand, image: &Image) -> Check {
    let has_layers = matches!(image.dim, Dim::Dim1D | Dim::Dim2D | Dim::Cube);
    let count = plane_size(image) + u32::from(image.is_arrayed && image.dim != Dim::Cube);
    expect_coordinate(coordinate, image, const { &INT.bits(32) }, count)?;
    if coordinate.inst.op() != Op::ImageTexelPointer {
        return Ok(());
    }
    want!(
        has_layers || !image.is_arrayed,
        coordinate.neighbour(-1),
        "`1D`, `2D` or `Cube` in an array"
    )?;
    want!(
        coordinate.ty()?.count() == Some(count),
        coordinate,
        "{count} components, for `{}`",
        image.ty
    )
}

fn check_sample(sample: Operand, image: &Image) -> Check {
    sample.expect(&ONE_INT)?;
    require!(
        image.is_multisampled || sample.definition()?.integer() == Some(0),
        sample,
        BAD_VALUE,
        "{sample} must be the constant 0, as the image is not multisampled"
    )
}
