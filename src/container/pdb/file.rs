//! A PDB that is a file of its own.

use std::sync::OnceLock;

use bytes::Bytes;

use super::Pdb;
use crate::container::Container;
use crate::model::{
    Badge, Children, Diagnostics, FactGroup, Format, Interface, Listing, Overview, Reader, Shader,
    Sources, Span, Tone, Tree, Verdict,
};

pub struct PdbFile {
    file: Bytes,
    pdb: Box<Pdb>,
    /// The envelope's.
    own_diagnostics: Diagnostics,
    /// With the container's.
    diagnostics: Diagnostics,
    /// With the bitcode's too, once it has been parsed.
    all_diagnostics: OnceLock<Diagnostics>,
}

impl PdbFile {
    pub fn parse(file: Bytes) -> Self {
        let mut r = Reader::new(&file, Span::of(&file), Tree::Skip);
        let pdb = Pdb::read(&mut r).unwrap_or_default().into();
        let own_diagnostics = r.finish().1.in_place("PDB");
        let (diagnostics, all_diagnostics) = Default::default();
        let this = Self { file, pdb, own_diagnostics, diagnostics, all_diagnostics };
        Self { diagnostics: this.gather(Container::opening_diagnostics), ..this }
    }

    /// Whether it can be told to be of some other program than a shader.
    pub fn is_foreign(&self) -> bool {
        let is_certain = self.pdb.code_view.compiler.is_some() || !self.diagnostics.has_errors();
        is_certain && !self.is_of_a_shader()
    }

    fn is_of_a_shader(&self) -> bool {
        self.pdb.container.is_some() || self.pdb.code_view.is_hlsl
    }

    pub fn validate(&self) -> Verdict {
        let mut verdict = Verdict {
            diagnostics: self.own_diagnostics.clone(),
            checked: vec!["PDB blocks and streams".into()],
            unchecked: vec!["debug information".into()],
            ..Verdict::default()
        };
        self.pdb.check(&mut verdict);
        verdict
    }

    fn gather(&self, problems: fn(&Container) -> &Diagnostics) -> Diagnostics {
        let mut all = self.own_diagnostics.clone();
        if let Some((container, stream)) = &self.pdb.container {
            all.append(stream.relocate(problems(container).clone()));
        }
        all.sort_by_offset();
        all
    }

    fn container(&self) -> Option<&Container> {
        self.pdb.container.as_ref().map(|(container, _)| container)
    }

    /// The container, if its spans are those of the file.
    fn container_in_place(&self) -> Option<&Container> {
        let (container, stream) = self.pdb.container.as_ref()?;
        stream.is_in_one_piece().then_some(container)
    }
}

impl Shader for PdbFile {
    fn format(&self) -> Format {
        Format::Pdb
    }

    fn opening_diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    fn diagnostics(&self) -> &Diagnostics {
        self.all_diagnostics.get_or_init(|| self.gather(Container::diagnostics))
    }

    fn outline(&self) -> Children {
        let mut r = Reader::new(&self.file, Span::of(&self.file), Tree::Build);
        // Any problem was reported when the file was opened.
        let _ = Pdb::read(&mut r);
        r.finish().0.children
    }

    fn stage(&self) -> Option<String> {
        self.container()?.stage()
    }

    fn overview(&self) -> Overview {
        let mut overview = match &self.pdb.container {
            Some((container, stream)) => {
                let mut overview = container.overview();
                let facts = overview.groups.iter_mut().flat_map(|group| &mut group.facts);
                facts.for_each(|fact| fact.span = stream.locate(fact.span));
                overview
            }
            None => {
                let groups = vec![FactGroup::new("Compiled by", self.pdb.compiler_facts())];
                Overview { groups, ..Overview::default() }
            }
        };
        overview.badges = vec![Badge::new(Format::Pdb.title(), Tone::Plain)];
        overview.title = match self.stage() {
            Some(stage) => format!("Debug information of a Direct3D 12 {stage} shader"),
            None if self.is_of_a_shader() => "Debug information of a shader".to_owned(),
            None => "Program database without a shader".to_owned(),
        };
        overview
    }

    fn interface(&self) -> Interface {
        let bare = || Interface { stage: self.stage(), ..Interface::default() };
        self.container_in_place().map_or_else(bare, Container::interface)
    }

    fn listing(&self) -> Option<Box<dyn Listing>> {
        self.container_in_place()?.listing()
    }

    fn has_source(&self) -> bool {
        self.pdb.has_source()
    }

    fn sources(&self) -> Sources {
        let files = || Sources { files: self.pdb.files(&self.file), runs: Vec::new() };
        self.container_in_place().map_or_else(files, Container::sources)
    }

    fn debug_hash(&self) -> Option<[u8; 16]> {
        self.container()?.debug_hash().or(self.pdb.id)
    }
}
