//! What every format offers.

use serde::Serialize;

use super::{Children, ControlFlow, Diagnostics, Interface, Listing, Overview, Sources, Spanned};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    D3d9,
    Dxbc,
    Dxil,
    Spirv,
    /// A shader's separate debug information.
    Pdb,
}

impl Format {
    pub fn title(self) -> &'static str {
        match self {
            Self::D3d9 => "D3D9",
            Self::Dxbc => "DXBC",
            Self::Dxil => "DXIL",
            Self::Spirv => "SPIR-V",
            Self::Pdb => "PDB",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::D3d9 => "d3d9",
            Self::Dxbc => "dxbc",
            Self::Dxil => "dxil",
            Self::Spirv => "spv",
            Self::Pdb => "pdb",
        }
    }
}

/// A parsed shader, however damaged. Parsing is cheap; each view is made when it is asked for.
pub trait Shader: Send + Sync {
    fn format(&self) -> Format;

    fn is_big_endian(&self) -> bool {
        false
    }

    /// Every problem of parsing. What opening put off is parsed for it.
    fn diagnostics(&self) -> &Diagnostics;

    /// Those of [`Self::diagnostics`] that opening met, for a caller that reads no code.
    fn opening_diagnostics(&self) -> &Diagnostics {
        self.diagnostics()
    }

    /// The top rows of the tree, which cover the file.
    fn outline(&self) -> Children;

    /// As in [`Interface::stage`], for those who want no more.
    fn stage(&self) -> Option<String> {
        self.interface().stage
    }

    /// A container's parts: each one's tag and bytes.
    fn parts(&self) -> Vec<Spanned<String>> {
        Vec::new()
    }

    fn overview(&self) -> Overview;

    fn interface(&self) -> Interface;

    /// The disassembly, if there is code that can be listed.
    fn listing(&self) -> Option<Box<dyn Listing>>;

    fn control_flow(&self) -> Option<Box<dyn ControlFlow>> {
        None
    }

    /// Whether [`Self::sources`] has any text, told without the work of gathering it.
    fn has_source(&self) -> bool {
        false
    }

    fn sources(&self) -> Sources {
        Sources::default()
    }

    /// What a shader and its separate debug file have in common.
    fn debug_hash(&self) -> Option<[u8; 16]> {
        None
    }

    /// A listing that assembles to the same bytes, if the format has an assembler.
    fn lossless_listing(&self) -> Option<Box<dyn Listing>> {
        None
    }
}
