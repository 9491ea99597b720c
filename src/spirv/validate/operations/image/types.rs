//! Declarations of image types.

use super::*;

const SAMPLED_TYPE: usize = 2;
const DIM: usize = 3;
const DEPTH: usize = 4;
const ARRAYED: usize = 5;
const MULTISAMPLED: usize = 6;
const SAMPLED: usize = 7;
const FORMAT: usize = 8;
const ACCESS: usize = 9;

pub(super) fn is_signed(format: ImageFormat) -> bool {
    (ImageFormat::Rgba32i..=ImageFormat::R8i).contains(&format) || format == ImageFormat::R64i
}

/// The opcode and width of the components that a known format is read as.
fn component_for(format: ImageFormat) -> (Op, Option<u32>) {
    match format {
        ImageFormat::R64i | ImageFormat::R64ui => (Op::TypeInt, Some(64)),
        _ if format >= ImageFormat::Rgba32i => (Op::TypeInt, Some(32)),
        _ => (Op::TypeFloat, Some(32)),
    }
}

#[rustfmt::skip]
pub(super) fn check_image(inst: Inst) -> Check {
    let declared = inst.operand_at(SAMPLED_TYPE);
    let definition = declared.definition()?;
    require!(definition.is_type(), declared, IMAGE_TYPE, "{declared} is {}; expected a type", definition.kind())?;
    let image = Type(inst).image().ok_or(Stop)?;
    let (vulkan, opencl) = (inst.cx.is_vulkan(), is_opencl(inst));
    let word = |n| inst.raw().word(n);
    let component = (image.component.op(), image.component.width());
    let is_void = component.0 == Op::TypeVoid;
    let (is_subpass, is_tile) = (image.dim == Dim::SubpassData, image.dim == Dim::TileImageDataEXT);
    let has_format = image.format != ImageFormat::Unknown;

    // Whether it is broken, the word at fault, what is expected there, and the VUID.
    let rules = [
        (vulkan && !matches!(component, (Op::TypeFloat, Some(32)) | (Op::TypeInt, Some(32 | 64))),
            SAMPLED_TYPE, "a 32-bit float or a 32 or 64-bit integer", "StandaloneSpirv-OpTypeImage-04656"),
        (opencl && !is_void, SAMPLED_TYPE, "`void` in OpenCL", ""),
        (!is_void && !matches!(component.0, Op::TypeInt | Op::TypeFloat), SAMPLED_TYPE, "`void` or a scalar number", ""),
        (image.depth > 2, DEPTH, "0, 1 or 2", ""),
        (word(ARRAYED) > 1, ARRAYED, "0 or 1", ""),
        (word(MULTISAMPLED) > 1, MULTISAMPLED, "0 or 1", ""),
        (image.sampled > 2, SAMPLED, "0, 1 or 2", ""),
        ((is_subpass || is_tile) && image.sampled != 2, SAMPLED, "2 for an attachment", "StandaloneSpirv-OpTypeImage-06214"),
        ((is_subpass || is_tile) && has_format, FORMAT, "`Unknown` for an attachment", ""),
        (is_tile && is_void, SAMPLED_TYPE, "a number for a tile image", ""),
        (is_tile && image.depth != 0, DEPTH, "0 for a tile image", ""),
        ((is_tile || is_subpass && vulkan) && image.is_arrayed, ARRAYED, "0 for an attachment", "StandaloneSpirv-OpTypeImage-06214"),
        (opencl && image.is_arrayed && image.dim > Dim::Dim2D, DIM, "`1D` or `2D` for an array in OpenCL", ""),
        (opencl && image.is_multisampled, MULTISAMPLED, "0 in OpenCL", ""),
        (opencl && image.sampled != 0, SAMPLED, "0 in OpenCL", ""),
        (opencl && inst.raw().words().len() <= ACCESS, FORMAT, "an access qualifier after it in OpenCL", ""),
        (vulkan && image.sampled == 0, SAMPLED, "1 or 2", "StandaloneSpirv-OpTypeImage-04657"),
        (vulkan && image.dim == Dim::Rect, DIM, "one that Vulkan has", "StandaloneSpirv-OpTypeImage-09638"),
        (vulkan && has_format && component != component_for(image.format),
            FORMAT, "a format with the kind and width of `Sampled Type`", "StandaloneSpirv-Image-04965"),
    ];
    if let Some(&(_, at, expected, vuid)) = rules.iter().find(|rule| rule.0) {
        let (operand, value) = (inst.operand_at(at), word(at));
        let found: &dyn std::fmt::Display = match at {
            SAMPLED_TYPE => &image.component,
            DIM => &image.dim,
            FORMAT => &image.format,
            _ => &value,
        };
        let at = Problem::from(operand).vuid_in_vulkan(vuid);
        return fail!(at, IMAGE_TYPE, "{operand} is `{found}`; expected {expected}");
    }
    if image.is_multisampled && image.sampled == 2 && !is_subpass && !is_tile {
        inst.operand_at(MULTISAMPLED).needs(Capability::StorageImageMultisample, "1 in a storage image")?;
    }
    Ok(())
}

pub(super) fn check_sampled_image(inst: Inst) -> Check {
    let operand = inst.operand_at(2);
    let definition = operand.definition()?;
    let (expected, vuid) = match Type(inst).image() {
        None => ("an image type", ""),
        Some(image) if image.sampled > 1 => {
            ("an image whose `Sampled` is 0 or 1", "StandaloneSpirv-OpTypeImage-04657")
        }
        Some(image) if image.dim == Dim::Buffer && is_since(inst, 6) => {
            ("no buffer from SPIR-V 1.6 on", "")
        }
        Some(_) => return Ok(()),
    };
    let at = Problem::from(operand).vuid_in_vulkan(vuid);
    fail!(at, IMAGE_TYPE, "{operand} is {}; expected {expected}", definition.kind())
}
