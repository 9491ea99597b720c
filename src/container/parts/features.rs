//! SFI0: the optional features that the device must have.

use super::{Contents, Context};
use crate::model::{Bits, Read, Reader, Spanned, counted};

/// By bit.
pub const NAMES: [&str; 42] = [
    "Double-precision floats",
    "Compute shaders, raw and structured buffers on shader model 4",
    "UAVs at every stage",
    "64 UAV slots",
    "Minimum precision",
    "Double-precision extensions of Direct3D 11.1",
    "Shader extensions of Direct3D 11.1",
    "Comparison filtering on feature level 9",
    "Tiled resources",
    "Stencil reference from the pixel shader",
    "Inner coverage",
    "Typed UAV loads of additional formats",
    "Rasterizer-ordered views",
    "Viewport and render target index from any stage",
    "Wave operations",
    "64-bit integers",
    "View instancing",
    "Barycentrics",
    "Native 16-bit types",
    "Variable shading rate",
    "Ray tracing tier 1.1",
    "Sampler feedback",
    "64-bit atomics on typed resources",
    "64-bit atomics on group-shared memory",
    "Derivatives in mesh and amplification shaders",
    "Resource descriptor heap indexing",
    "Sampler descriptor heap indexing",
    "",
    "64-bit atomics on heap resources",
    "Advanced texture operations",
    "Writable multisampled textures",
    "Comparison sampling with gradient or bias",
    "Extended command information",
    "",
    "",
    "",
    "",
    "",
    "",
    "",
    "Uses derivatives",
    "Needs a thread group",
];

/// Bits from here up describe the shader, and ask nothing of the device.
const FIRST_INFORMATIVE_BIT: u32 = 40;

#[derive(Clone, Copy)]
pub struct Features(pub Spanned<u64>);

impl Features {
    /// Each feature's name, with the byte that holds its bit.
    pub fn required(self) -> impl Iterator<Item = Spanned<String>> {
        let Self(mask) = self;
        (0..FIRST_INFORMATIVE_BIT).filter(move |bit| mask.value >> bit & 1 == 1).map(move |bit| {
            let name = match NAMES[bit as usize] {
                "" => format!("Unknown feature, bit {bit}"),
                name => name.to_owned(),
            };
            Spanned::new(name, Bits::place(mask.span.offset, bit.into(), 1).0)
        })
    }
}

pub fn read(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let mask = r.flags::<u64>("Flags", &NAMES)?;
    r.describe_group(|part| {
        part.value = match mask.value.count_ones() {
            0 => "none".into(),
            count => counted(count, "flag").into(),
        }
    });
    contents.features.get_or_insert(Features(mask));
    Ok(())
}
