//! The operands of an image type.

use super::Type;
use crate::spirv::grammar::{Dim, ImageFormat, Op};

#[derive(Clone, Copy)]
pub struct Image<'a> {
    /// The `OpTypeImage`.
    pub ty: Type<'a>,
    /// Its `Sampled Type`, which may be `void`.
    pub component: Type<'a>,
    pub dim: Dim,
    pub depth: u32,
    pub is_arrayed: bool,
    pub is_multisampled: bool,
    /// 1 with a sampler, 2 without, 0 if that is not known until run time.
    pub sampled: u32,
    pub format: ImageFormat,
}

impl<'a> Type<'a> {
    /// Of an image, or of the one in a sampled image.
    pub fn image(self) -> Option<Image<'a>> {
        let first_part = |ty: Self| ty.0.cx.lookup(ty.0.raw().id(2))?.as_type();
        let ty = if self.op() == Op::TypeSampledImage { first_part(self)? } else { self };
        let raw = Some(ty.0.raw()).filter(|raw| raw.opcode() == Op::TypeImage)?;
        Some(Image {
            ty,
            component: first_part(ty)?,
            dim: Dim(raw.word(3)),
            depth: raw.word(4),
            is_arrayed: raw.word(5) != 0,
            is_multisampled: raw.word(6) != 0,
            sampled: raw.word(7),
            format: ImageFormat(raw.word(8)),
        })
    }
}
