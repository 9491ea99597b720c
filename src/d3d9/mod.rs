//! Direct3D 9 bytecode, shader models 1 to 3: the version, and where each instruction lies.

mod measure;
mod tokens;

use std::sync::Arc;

use bytes::Bytes;

pub use self::measure::measure;
pub(crate) use self::tokens::CODES;
use self::tokens::Version;
use crate::model::{
    Badge, Children, Diagnostics, Fact, FactGroup, Field, Format, Interface, Kind, Listing, Node,
    Overview, Reader, Shader, Span, Tone, Tree, Verdict,
};

const VERSION_SPAN: Span = Span::new(0, 4);

pub fn recognises(bytes: &[u8]) -> bool {
    Version::decode(bytes).is_some_and(Version::is_known)
}

pub struct D3d9 {
    file: Bytes,
    version: Version,
    /// Where each comment and instruction starts, and then where the last one ends.
    bounds: Arc<[u32]>,
    diagnostics: Diagnostics,
}

impl D3d9 {
    pub fn parse(file: Bytes) -> Self {
        let version = Version::decode(&file).unwrap_or_default();
        let mut reader = Reader::new(&file, Span::between(4, Span::of(&file).end()), Tree::Skip);
        let bounds = tokens::walk(&mut reader, version).into();
        let diagnostics = reader.finish().1;
        Self { file, version, bounds, diagnostics }
    }

    pub fn validate(&self) -> Verdict {
        Verdict {
            diagnostics: self.diagnostics.clone(),
            environment: None,
            checked: vec!["instruction lengths and the end token".to_owned()],
            unchecked: vec!["instructions".to_owned(), "the constant table".to_owned()],
        }
    }
}

impl Shader for D3d9 {
    fn format(&self) -> Format {
        Format::D3d9
    }

    fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    fn outline(&self) -> Children {
        let (file, bounds, version) = (self.file.clone(), Arc::clone(&self.bounds), self.version);
        let end = bounds.last().copied().unwrap_or(VERSION_SPAN.end());
        let code = Children::indexed(bounds.len().saturating_sub(1), move |index| {
            tokens::node(&file, Span::between(bounds[index], bounds[index + 1]), version)
        });
        let rest = Some(Span::between(end, Span::of(&self.file).end())).filter(|it| !it.is_empty());
        let rows = [
            Some(Node::field("Version", VERSION_SPAN, version.value())),
            (!code.is_empty()).then(|| Node::group("Program", Span::between(4, end), code)),
            rest.map(|span| Node::sized(Kind::Unknown, "Trailing bytes", span)),
        ];
        rows.into_iter().flatten().collect::<Vec<_>>().into()
    }

    fn overview(&self) -> Overview {
        let (stage, profile) = (self.version.stage(), self.version.to_string());
        let facts = vec![
            Fact::new("Stage", stage, VERSION_SPAN),
            Fact::new("Profile", &profile, VERSION_SPAN),
        ];
        Overview {
            title: format!("Direct3D 9 {stage} shader"),
            badges: vec![Badge::new("D3D9", Tone::Plain), Badge::new(profile, Tone::Plain)],
            groups: vec![FactGroup::new("Shader", facts)],
        }
    }

    fn interface(&self) -> Interface {
        Interface { stage: Some(self.version.stage().to_owned()), ..Interface::default() }
    }

    fn listing(&self) -> Option<Box<dyn Listing>> {
        None
    }
}
