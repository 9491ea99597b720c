//! The DXBC envelope and its parts, as FXC and DXC write them.
//!
//! [`layout`] finds the parts, and [`parts`] has a row and a reader for each kind. The same
//! readers run once without a tree to open the file, and again with one for the [`outline`].

mod bitcode;
mod checksum;
mod debug;
mod edit;
mod header;
mod integrity;
mod layout;
mod measure;
mod outline;
mod overview;
mod parts;
pub mod pdb;
mod profile;
mod tag;

use std::sync::{Arc, OnceLock};

use bytes::Bytes;

use self::checksum::Seal;
pub use self::edit::{Edit, edit, reseal, wrap};
use self::layout::Layout;
pub use self::layout::Part;
pub use self::measure::{is_effect, measure};
use self::parts::{Contents, PartKind};
pub use self::tag::Tag;
use crate::dxil;
use crate::model::{
    Budget, Children, Code, ControlFlow, Diagnostics, Format, Interface, Listing, Overview, Shader,
    Sources, Span, Spanned, Verdict,
};

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [edit::CODES, header::CODES, layout::CODES, integrity::CODES, pdb::CODES, dxil::CODES]
        .into_iter()
        .flatten()
        .chain(parts::codes())
}

pub const CHECKSUM: Span = Span::new(4, 16);

pub fn recognises(bytes: &[u8]) -> bool {
    bytes.starts_with(b"DXBC")
}

/// A container's shader model 4 or 5 code.
pub fn tokenized_code(file: &Bytes) -> Option<Arc<crate::sm4::Program>> {
    Container::parse(file.clone()).contents.fxc.code.clone()
}

pub struct Container {
    file: Bytes,
    layout: Arc<Layout>,
    contents: Arc<Contents>,
    modules: Box<dxil::Modules>,
    diagnostics: Diagnostics,
    /// With those of the bitcode, once it has been parsed.
    all_diagnostics: OnceLock<Diagnostics>,
    /// These two take a pass over the bytes, so they wait until someone asks.
    seal: OnceLock<Option<Seal>>,
    bitcode_digest: OnceLock<Option<[u8; 16]>>,
}

impl Container {
    pub fn parse(file: Bytes) -> Self {
        let bounds = Span::of(&file);
        Self::parse_within(file, bounds)
    }

    fn parse_within(file: Bytes, bounds: Span) -> Self {
        let (layout, mut diagnostics) = Layout::read(&file, bounds);
        let contents: Arc<Contents> = parts::read_all(&file, &layout, &mut diagnostics).into();
        diagnostics.sort_by_offset();
        let modules = dxil::Modules::new(file.clone(), contents.bitcode).into();
        let (all_diagnostics, seal, bitcode_digest) = Default::default();
        Self {
            file,
            layout: layout.into(),
            contents,
            modules,
            diagnostics,
            all_diagnostics,
            seal,
            bitcode_digest,
        }
    }

    pub fn validate(&self) -> Verdict {
        let mut verdict = Verdict {
            diagnostics: self.diagnostics().clone(),
            checked: vec!["container layout".into()],
            ..Verdict::default()
        };
        integrity::check(self, &mut verdict);
        parts::fxc::check(&self.contents.fxc, &mut verdict);
        if !self.layout.is_complete() {
            verdict.unchecked.push("the parts that were not found".into());
        }
        let mut kinds: Vec<&PartKind> = Vec::new();
        for kind in self.layout.parts.iter().map(|part| PartKind::of(part.tag)) {
            if !kinds.iter().any(|known| known.tag == kind.tag) {
                kinds.push(kind);
            }
        }
        for kind in kinds {
            for (list, entry) in
                [(&mut verdict.checked, kind.checked), (&mut verdict.unchecked, kind.unchecked)]
            {
                list.extend(
                    entry.filter(|entry| !list.iter().any(|it| it == entry)).map(Into::into),
                );
            }
        }
        debug::check(self, &mut verdict);
        verdict
    }

    pub fn has_root_signature(&self) -> bool {
        self.layout.find(b"RTS0").is_some()
    }

    pub fn part_at(&self, offset: u32) -> Option<Part> {
        let index = self.layout.parts.partition_point(|part| part.span.end() <= offset);
        self.layout.parts.get(index).copied().filter(|part| part.span.contains(offset))
    }

    fn seal(&self) -> Option<Seal> {
        *self.seal.get_or_init(|| {
            // The container in a PDB is never signed.
            let header = self.layout.header.filter(|_| !self.contents.context().is_nested)?;
            Some(Seal::of(header.checksum.value, &self.file[self.layout.signed().range()]))
        })
    }
}

impl Shader for Container {
    fn format(&self) -> Format {
        let has_dxil = self.contents.program().is_some_and(|program| program.bitcode.is_some());
        let dxil_tags = [b"DXIL", b"ILDB", b"PSV0", b"RDAT"];
        match has_dxil || dxil_tags.into_iter().any(|tag| self.layout.find(tag).is_some()) {
            true => Format::Dxil,
            false => Format::Dxbc,
        }
    }

    fn opening_diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    fn diagnostics(&self) -> &Diagnostics {
        self.all_diagnostics.get_or_init(|| {
            let mut all = self.diagnostics.clone();
            all.append(self.modules.diagnostics());
            all.sort_by_offset();
            all
        })
    }

    fn has_source(&self) -> bool {
        debug::has_source(self)
    }

    fn sources(&self) -> Sources {
        debug::sources(self)
    }

    fn debug_hash(&self) -> Option<[u8; 16]> {
        debug::hash(self)
    }

    fn parts(&self) -> Vec<Spanned<String>> {
        self.layout.parts.iter().map(|part| Spanned::new(part.tag.to_string(), part.span)).collect()
    }

    fn outline(&self) -> Children {
        let header = self.layout.header_node(&self.file);
        outline::rows(&self.file, &self.layout, header, self.contents.context())
    }

    fn stage(&self) -> Option<String> {
        self.contents.stage().map(|stage| stage.to_string())
    }

    fn overview(&self) -> Overview {
        let mut overview = overview::describe(self);
        bitcode::add_facts(&mut overview, self.modules.facts());
        overview
    }

    fn interface(&self) -> Interface {
        let contents = &self.contents;
        let mut interface = Interface {
            stage: self.stage(),
            workgroup_size: contents.psv.as_ref().and_then(|psv| Some(psv.info.threads?.value)),
            checksum: self.seal().map(Seal::state),
            pipeline_state: contents.psv.as_ref().map(|psv| psv.pipeline_state(&self.file)),
            root_signature: contents.root_signature.as_ref().map(|it| it.describe()),
            extra_sheets: contents.root_signature.iter().map(|it| it.sheet()).collect(),
            ..contents.signature_interface()
        };
        parts::fxc::describe(&self.file, &contents.fxc, Budget::default(), &mut interface);
        contents.runtime_data.iter().for_each(|it| it.describe(&self.file, &mut interface));
        if self.format() == Format::Dxil {
            self.modules.reflect(&mut interface);
        }
        interface
    }

    fn listing(&self) -> Option<Box<dyn Listing>> {
        if let Some(signature) = self.contents.bare_root_signature() {
            return Some(signature.listing());
        }
        if let Some(listing) = self.modules.disassembly(|| self.interface()) {
            return Some(Box::new(listing.clone()));
        }
        parts::fxc::listing(&self.file, &self.contents)
    }

    fn control_flow(&self) -> Option<Box<dyn ControlFlow>> {
        Some(match self.modules.disassembly(|| self.interface()) {
            Some(listing) => listing.control_flow(),
            None => Box::new(self.contents.fxc.flow(&self.file)),
        })
    }

    fn lossless_listing(&self) -> Option<Box<dyn Listing>> {
        if let Some(signature) = self.contents.bare_root_signature() {
            return signature.lossless_listing(&self.file);
        }
        parts::fxc::lossless_listing(&self.file, &self.contents)
    }
}
