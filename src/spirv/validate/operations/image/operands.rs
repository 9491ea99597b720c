//! The mask of image operands, and the operands that its bits bring.

use super::access::{Access, Kind};
use super::*;
use ImageOperands as M;

const OFFSETS: M = M(M::ConstOffset.0 | M::Offset.0 | M::ConstOffsets.0 | M::Offsets.0);

const FOUR_OFFSETS: Shape = Shape::Typed("an array of four `ivec2`", |ty| {
    ty.count() == Some(4)
        && array_element(ty).is_some_and(|offset| {
            is_made_of(offset, Op::TypeInt)
                && (offset.count(), offset.width()) == (Some(2), Some(32))
        })
});

struct Operands<'a> {
    access: Access,
    image: &'a Image<'a>,
    /// Where the mask is, or would be.
    at: Operand<'a>,
    mask: M,
}

pub(super) fn check<'a>(access: Access, image: &'a Image<'a>, at: Operand<'a>) -> Check {
    let operands = Operands { access, image, at, mask: M(at.literal()) };
    operands.check_mask()?;
    let mut next = at.neighbour(1);
    let mut outcome = operands.check_signedness();
    for bit in set_bits(operands.mask.0).map(M) {
        operands.check_place(bit)?;
        let count = bit.entry().map_or(0, |entry| entry.operands().len());
        for _ in 0..count {
            outcome = outcome.and(operands.check_value(bit, next));
            next = next.neighbour(1);
        }
    }
    outcome
}

impl Operands<'_> {
    fn problem(&self) -> Problem<'_> {
        let at = if self.at.is_present() { Problem::from(self.at) } else { self.at.inst.into() };
        at.see(self.image.ty.0, "the image's type")
    }

    fn check_mask(&self) -> Check {
        let (inst, mask) = (self.at.inst, self.mask);
        let complaint = if self.image.is_multisampled && !mask.contains(M::Sample) {
            "needs a `Sample` operand for a multisampled image"
        } else if (mask.0 & OFFSETS.0).count_ones() > 1 {
            "takes at most one kind of offset"
        } else if mask.contains(M::Lod | M::Grad) {
            "takes `Lod` or `Grad`, but not both"
        } else if self.access.kind == Kind::Write && is_opencl(inst) && self.at.is_present() {
            "takes no image operands in OpenCL"
        } else {
            return Ok(());
        };
        fail!(self.problem(), IMAGE_OPERAND, "`{}` {complaint}", inst.name())
    }

    /// Vulkan reads integers as their format is signed.
    fn check_signedness(&self) -> Check {
        let Image { component, format, .. } = *self.image;
        if !self.at.inst.cx.is_vulkan()
            || format == ImageFormat::Unknown
            || component.op() != Op::TypeInt
        {
            return Ok(());
        }
        let is_signed = self.mask.contains(M::SignExtend)
            || !self.mask.contains(M::ZeroExtend) && !component.is_unsigned();
        require!(
            is_signed == types::is_signed(format),
            self.problem().vuid("StandaloneSpirv-Image-04965").once_for(self.image.ty.0.index),
            IMAGE_OPERAND,
            "`{}` accesses an image of format `{format}` as {}signed integers",
            self.at.inst.name(),
            if is_signed { "" } else { "un" }
        )
    }

    /// `SPV_AMD_texture_gather_bias_lod` lets a gather choose its level.
    fn gathers_at_level(&self) -> bool {
        matches!(self.at.inst.op(), Op::ImageGather | Op::ImageSparseGather)
            && has(self.at.inst, Capability::ImageGatherBiasLodAMD)
    }

    /// Whether the instruction and the image can have `bit`.
    #[rustfmt::skip]
    fn check_place(&self, bit: M) -> Check {
        let (inst, image, mask) = (self.at.inst, self.image, self.mask);
        let (kind, is_storage) = (self.access.kind, self.access.is_storage());
        let is_implicit = kind == Kind::SampleImplicit;
        let has_lod = matches!(kind, Kind::SampleExplicit | Kind::Fetch)
            || self.gathers_at_level()
            || is_storage && has(inst, Capability::ImageReadWriteLodAMD);
        let returns_texel = kind != Kind::Write && !self.access.is_sparse;
        let result = || inst.ty().map(|ty| ty.scalar().unwrap_or(ty));
        let purpose = match bit {
            M::Bias if !is_implicit && !self.gathers_at_level() => "sampling at an implicit level",
            M::Lod if !has_lod => "fetching, or sampling at an explicit level",
            M::Grad if kind != Kind::SampleExplicit => "sampling at an explicit level",
            M::MinLod if !is_implicit && !mask.contains(M::Grad) => "sampling at an implicit level or with `Grad`",
            M::Bias | M::Lod | M::MinLod if !has_levels(image) || image.is_multisampled => "images that have levels",
            M::ConstOffsets if kind != Kind::Gather => "gathers",
            M::ConstOffset | M::Offset | M::ConstOffsets if image.dim == Dim::Cube => "images other than cubes",
            M::ConstOffset if is_opencl(inst) && (kind == Kind::Read || inst.op() == Op::ImageSampleExplicitLod) => {
                "environments other than OpenCL"
            }
            M::Sample if !image.is_multisampled => "multisampled images",
            M::MakeTexelAvailable if kind != Kind::Write => "writes",
            M::MakeTexelVisible if kind != Kind::Read => "reads",
            M::MakeTexelAvailable | M::MakeTexelVisible if !mask.contains(M::NonPrivateTexel) => {
                "accesses that also have `NonPrivateTexel`"
            }
            M::SignExtend if returns_texel && result()?.op() != Op::TypeInt => "texels of integers",
            M::ZeroExtend if returns_texel && !result()?.is_unsigned() => "texels of unsigned integers",
            _ => return Ok(()),
        };
        fail!(self.problem(), IMAGE_OPERAND, "`{}` has `{bit}`, which is only for {purpose}", inst.name())
    }

    fn check_value(&self, bit: M, value: Operand) -> Check {
        let per_axis = |shape| {
            value.expect(shape)?;
            let (size, image) = (plane_size(self.image), self.image.ty);
            want!(value.ty()?.count() == Some(size), value, "{size} components, for `{image}`")
        };
        match bit {
            M::Bias | M::MinLod => value.expect(&F32),
            M::Lod if matches!(self.access.kind, Kind::SampleExplicit | Kind::Gather) => {
                value.expect(&F32)
            }
            M::Lod | M::Sample => value.expect(&INT32),
            M::Grad => per_axis(const { &FLOAT.bits(32) }),
            M::ConstOffset => {
                per_axis(const { &INT.bits(32) }).and_then(|()| expect_known_early(value, ""))
            }
            M::Offset => {
                per_axis(const { &INT.bits(32) }).and_then(|()| self.check_varying_offset())
            }
            M::ConstOffsets => expect_constant(value, &FOUR_OFFSETS),
            M::MakeTexelAvailable | M::MakeTexelVisible => value.expect_memory_scope(),
            _ => Ok(()),
        }
    }

    fn check_varying_offset(&self) -> Check {
        let inst = self.at.inst;
        require!(
            self.access.kind == Kind::Gather
                || !inst.cx.is_vulkan()
                || inst.cx.rules.allows(Relaxation::BeforeHlslLegalization),
            Problem::from(self.at)
                .vuid("RuntimeSpirv-Offset-10213")
                .unless(Relaxation::OffsetTextureOperand),
            IMAGE_OPERAND,
            "`{}` has `Offset`, which is only for gathers; use `ConstOffset`",
            inst.name()
        )
    }
}
