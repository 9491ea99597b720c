//! Direct3D 9 bytecode, shader models 1 to 3, on its own or as a container's level 9 program.

pub mod assembler;
mod constants;
mod instruction;
mod interface;
mod level9;
mod listing;
mod measure;
mod opcodes;
mod operand;
mod outline;
mod program;
mod spelling;
mod version;

use std::sync::Arc;

use bytes::Bytes;

pub use self::level9::Level9;
use self::listing::Lines;
pub use self::measure::measure;
use self::program::Program;
use self::version::Version;
use crate::model::{
    Badge, Children, Code, Diagnostics, Fact, FactGroup, Field, Format, Interface, Listing,
    Overview, Reader, Shader, Span, Tone, Tree, Verdict,
};

/// What no check covers, in the words of a verdict.
pub const UNCHECKED: &str = "the limits of the Direct3D 9 profile";

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [program::CODES, constants::CODES, assembler::CODES].into_iter().flatten()
}

pub fn recognises(bytes: &[u8]) -> bool {
    Version::decode(bytes).is_some_and(Version::is_known)
}

pub struct D3d9 {
    program: Arc<Program>,
    diagnostics: Diagnostics,
}

impl D3d9 {
    pub fn parse(file: Bytes) -> Self {
        let mut reader = Reader::new(&file, Span::of(&file), Tree::Skip);
        let program = Program::read(&mut reader).into();
        let mut diagnostics = reader.finish().1;
        diagnostics.sort_by_offset();
        Self { program, diagnostics }
    }

    pub fn validate(&self) -> Verdict {
        let table = self.program.constants.as_ref().map(|_| "the constant table");
        let checked = ["instruction encoding", "nesting of flow control"].into_iter().chain(table);
        Verdict {
            diagnostics: self.diagnostics.clone(),
            environment: None,
            checked: checked.map(Into::into).collect(),
            unchecked: vec![UNCHECKED.into()],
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
        outline::rows(&self.program).into()
    }

    fn stage(&self) -> Option<String> {
        Some(self.program.version.stage().to_owned())
    }

    fn overview(&self) -> Overview {
        let (program, span) = (&self.program, self.program.version_span());
        let (stage, profile) = (program.version.stage(), program.version.to_string());
        let [texture, arithmetic] = program.slots;
        let slots = format!("about {} ({texture} for textures)", texture + arithmetic);
        let facts = vec![
            Fact::new("Stage", stage, span),
            Fact::new("Profile", &profile, span),
            Fact::new("Instruction slots", slots, Span::default()),
        ];
        let origin = program.constants.iter().flat_map(|table| table.facts()).collect();
        Overview {
            title: format!("Direct3D 9 {stage} shader"),
            badges: vec![Badge::new("D3D9", Tone::Plain), Badge::new(profile, Tone::Plain)],
            groups: vec![FactGroup::new("Shader", facts), FactGroup::new("Compiled by", origin)],
        }
    }

    fn interface(&self) -> Interface {
        Interface { stage: self.stage(), ..interface::describe(&self.program) }
    }

    fn listing(&self) -> Option<Box<dyn Listing>> {
        Some(Box::new(Lines::plain(&self.program, Vec::new())))
    }

    fn lossless_listing(&self) -> Option<Box<dyn Listing>> {
        Some(Box::new(Lines::lossless(&self.program)))
    }
}
