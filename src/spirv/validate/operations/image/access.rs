//! Instructions that sample, fetch, gather, read and write texels.

use super::*;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    SampleImplicit,
    SampleExplicit,
    Fetch,
    Gather,
    Read,
    Write,
}

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub kind: Kind,
    /// Whether it compares with a depth reference.
    pub compares: bool,
    projects: bool,
    pub is_sparse: bool,
}

const FLOATS: Shape = FLOAT.bits(32);

impl Access {
    pub fn of(op: Op) -> Option<Self> {
        use Kind::*;
        let (kind, compares) = match op {
            Op::ImageSampleImplicitLod
            | Op::ImageSampleProjImplicitLod
            | Op::ImageSparseSampleImplicitLod => (SampleImplicit, false),
            Op::ImageSampleExplicitLod
            | Op::ImageSampleProjExplicitLod
            | Op::ImageSparseSampleExplicitLod => (SampleExplicit, false),
            Op::ImageSampleDrefImplicitLod
            | Op::ImageSampleProjDrefImplicitLod
            | Op::ImageSparseSampleDrefImplicitLod => (SampleImplicit, true),
            Op::ImageSampleDrefExplicitLod
            | Op::ImageSampleProjDrefExplicitLod
            | Op::ImageSparseSampleDrefExplicitLod => (SampleExplicit, true),
            Op::ImageFetch | Op::ImageSparseFetch => (Fetch, false),
            Op::ImageGather | Op::ImageSparseGather | Op::ImageGatherQCOM => (Gather, false),
            Op::ImageDrefGather | Op::ImageSparseDrefGather => (Gather, true),
            Op::ImageRead | Op::ImageSparseRead => (Read, false),
            Op::ImageWrite => (Write, false),
            _ => return None,
        };
        Some(Self {
            kind,
            compares,
            projects: (Op::ImageSampleProjImplicitLod..=Op::ImageSampleProjDrefExplicitLod)
                .contains(&op),
            is_sparse: (Op::ImageSparseSampleImplicitLod..=Op::ImageSparseRead).contains(&op),
        })
    }

    pub fn is_storage(self) -> bool {
        matches!(self.kind, Kind::Read | Kind::Write)
    }

    fn has_sampler(self) -> bool {
        !self.is_storage() && self.kind != Kind::Fetch
    }

    pub fn check(self, inst: Inst) -> Check {
        if self.kind == Kind::SampleImplicit {
            inst.limit_entry_points(&super::super::stage_bound::HAS_DERIVATIVES);
        }
        let operand = inst.arg(0)?;
        let image = image_of(operand, if self.has_sampler() { &SAMPLED_IMAGE } else { &IMAGE })?;
        self.check_image(operand, &image)?;
        let (extra, mask) = match self.kind {
            _ if self.compares => (inst.arg(2)?.expect(&F32), 3),
            Kind::Gather if inst.op() == Op::ImageGatherQCOM => {
                (check_component(inst.arg(2)?).and(check_gather_mode(inst.arg(3)?)), 4)
            }
            Kind::Gather => (check_component(inst.arg(2)?), 3),
            Kind::Write => (Ok(()), 3),
            _ => (Ok(()), 2),
        };
        self.check_texel(inst, &image)
            .and(self.check_coordinate(inst.arg(1)?, &image))
            .and(extra)
            .and(operands::check(self, &image, operand.neighbour(mask)))
    }

    #[rustfmt::skip]
    fn check_image(self, operand: Operand, image: &Image) -> Check {
        let (inst, dim) = (operand.inst, image.dim);
        let rules = [
            (self.has_sampler() && image.is_multisampled, "an image that is not multisampled", ""),
            (self.projects && (image.is_arrayed || dim == Dim::Cube || dim > Dim::Rect),
                "a `1D`, `2D`, `3D` or `Rect` image that is no array", ""),
            (self.kind == Kind::Gather && !matches!(dim, Dim::Dim2D | Dim::Cube | Dim::Rect),
                "a `2D`, `Cube` or `Rect` image", ""),
            (self.compares && dim == Dim::Dim3D && inst.cx.is_vulkan(),
                "no `3D` image for a depth comparison", "StandaloneSpirv-OpImage-04777"),
            (self.kind == Kind::Fetch && dim == Dim::Cube, "no `Cube` image", ""),
            (self.kind == Kind::Fetch && image.sampled != 1, "an image whose `Sampled` is 1", ""),
            (self.is_storage() && image.sampled == 1, "a storage image, whose `Sampled` is 0 or 2", ""),
            (self.is_storage() && dim == Dim::TileImageDataEXT, "no tile image", ""),
            (dim == Dim::SubpassData && inst.op() != Op::ImageRead, "no subpass input", ""),
        ];
        if let Some(&(_, expected, vuid)) = rules.iter().find(|rule| rule.0) {
            return Err(refuse_type(operand, vuid, format_args!("{expected}")));
        }
        if dim == Dim::SubpassData {
            inst.limit_entry_points(&FRAGMENT_ONLY);
        }
        if self.is_storage() { self.check_storage_capabilities(operand, image) } else { Ok(()) }
    }

    fn check_storage_capabilities(self, operand: Operand, image: &Image) -> Check {
        use Capability as C;
        let for_dim = match image.dim {
            Dim::Dim1D => Some(C::Image1D),
            Dim::Rect => Some(C::ImageRect),
            Dim::Buffer => Some(C::ImageBuffer),
            Dim::Cube if image.is_arrayed => Some(C::ImageCubeArray),
            _ => None,
        };
        let for_samples = (image.is_multisampled && image.is_arrayed).then_some(C::ImageMSArray);
        for capability in for_dim.into_iter().chain(for_samples).filter(|_| image.sampled == 2) {
            operand.needs(capability, image.ty)?;
        }
        let lacks_format = image.format == ImageFormat::Unknown && image.dim != Dim::SubpassData;
        let capability = match self.kind {
            _ if !lacks_format || !operand.inst.cx.is_vulkan() => return Ok(()),
            Kind::Read => C::StorageImageReadWithoutFormat,
            _ => C::StorageImageWriteWithoutFormat,
        };
        operand.needs(capability, format_args!("{}` of format `Unknown", image.ty))
    }

    fn check_texel(self, inst: Inst, image: &Image) -> Check {
        let operand = if self.kind == Kind::Write { inst.arg(2)? } else { inst.result_type() };
        let mut texel = operand.ty()?;
        if self.is_sparse {
            let pair = pair_of(texel).filter(|(residency, _)| residency.op() == Op::TypeInt);
            want!(pair.is_some(), operand, "a structure of an integer and a texel")?;
            texel = pair.ok_or(Stop)?.1;
        }
        want!(texel.width().is_some(), operand, "texels of integers or floats")?;
        let (count, vuid) = match self.kind {
            Kind::Read if is_opencl(inst) && image.depth != 0 => {
                return want!(texel.op() == Op::TypeFloat, operand, "a scalar float, for a depth");
            }
            Kind::Read if is_opencl(inst) || inst.cx.is_vulkan() => {
                (Some(4), "StandaloneSpirv-Result-04780")
            }
            Kind::Read | Kind::Write => (None, ""),
            Kind::SampleImplicit | Kind::SampleExplicit if self.compares => (Some(1), ""),
            _ => (Some(4), ""),
        };
        if let Some(count) = count {
            let size = if count == 1 { "a scalar texel" } else { "a texel of 4 components" };
            want!(texel.count() == Some(count), operand, vuid vuid, "{size}")?;
        }
        let lacks_type = self.compares && image.component.op() == Op::TypeVoid;
        want!(!lacks_type, inst.arg(0)?, "an image of numbers, for a depth comparison")?;
        expect_components(operand, texel, image)
    }

    fn check_coordinate(self, coordinate: Operand, image: &Image) -> Check {
        let kind = match self.kind {
            Kind::Fetch => const { &INT.bits(32) },
            Kind::SampleExplicit if self.compares || self.projects => &FLOATS,
            Kind::SampleExplicit | Kind::Read | Kind::Write => const { &NUMBER.bits(32) },
            Kind::SampleImplicit | Kind::Gather => &FLOATS,
        };
        // A storage cube's third coordinate counts both faces and layers.
        let has_layer = image.is_arrayed && !(self.is_storage() && image.dim == Dim::Cube);
        let least = plane_size(image) + u32::from(has_layer) + u32::from(self.projects);
        expect_coordinate(coordinate, image, kind, least)?;
        if image.dim == Dim::SubpassData { expect_origin(coordinate) } else { Ok(()) }
    }
}

fn expect_origin(coordinate: Operand) -> Check {
    let definition = coordinate.definition()?;
    let is_origin = match definition.op() {
        Op::ConstantComposite if definition.args().len() == 2 => {
            definition.args().all(|part| part.integer().is_ok_and(|value| value == 0))
        }
        op => op == Op::ConstantNull,
    };
    require!(
        is_origin,
        Problem::from(coordinate).vuid_in_vulkan("StandaloneSpirv-SubpassData-04660"),
        BAD_VALUE,
        "{coordinate} must be the constant (0, 0), as a subpass input is read at the fragment"
    )
}

fn check_component(component: Operand) -> Check {
    component.expect(&INT32)?;
    match component.inst.cx.is_vulkan() {
        true => expect_known_early(component, "StandaloneSpirv-OpImageGather-04664"),
        false => Ok(()),
    }
}

fn check_gather_mode(mode: Operand) -> Check {
    mode.expect(&INT32)?;
    match mode.integer() {
        Ok(0) => mode.needs(Capability::ImageGatherLinearQCOM, 0),
        Ok(value @ 1..4) => mode.needs(Capability::ImageGatherExtendedModesQCOM, value),
        Ok(value) => fail!(mode, BAD_VALUE, "{mode} is `{value}`; expected 0 to 3"),
        Err(_) => Ok(()),
    }
}
