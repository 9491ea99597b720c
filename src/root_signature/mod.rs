//! Direct3D 12 root signatures 1.0 to 1.2: the body of an `RTS0` part, and the HLSL string.

mod check;
pub mod compiler;
mod definition;
mod read;
mod schema;
mod sheet;
mod text;
mod write;

pub use self::schema::Version;
use self::schema::{ATTRIBUTES, Clause, Key, OPEN, ROOT_FLAGS, STAGES, STATIC_SAMPLER, TABLE};
use crate::model::{self, Code, RootParameter, RootParameterKind, RootRange, Span, Spanned};

/// The DWORDs that a root signature's parameters may take.
const BUDGET: u64 = 64;
/// Parameters, ranges and static samplers together. No device takes nearly as many.
const MOST_RECORDS: u32 = 1 << 16;

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [read::CODES, check::CODES, compiler::CODES].into_iter().flatten()
}

/// Its spans are of the bytes that it was read from, or of the text that it was compiled from.
#[derive(Default)]
pub struct RootSignature {
    version: Spanned<Version>,
    flags: Spanned<u32>,
    parameters: Vec<Record>,
    samplers: Vec<Record>,
    span: Span,
}

/// A parameter, a range or a static sampler.
struct Record {
    clause: &'static Clause,
    /// Its type field, if it has one.
    code: Spanned<u32>,
    /// By [`Key`]. What it lacks is at its default.
    values: [Spanned<u32>; ATTRIBUTES.len()],
    ranges: Vec<Record>,
    span: Span,
}

impl std::ops::Index<Key> for Record {
    type Output = Spanned<u32>;

    fn index(&self, key: Key) -> &Self::Output {
        &self.values[key as usize]
    }
}

impl Record {
    fn new(clause: &'static Clause, code: Spanned<u32>, span: Span) -> Self {
        let values = ATTRIBUTES.each_ref().map(|it| Spanned::new(it.default, Span::default()));
        Self { clause, code, values, ranges: Vec::new(), span }
    }

    /// Where a field is, or else where the record is.
    fn place(&self, key: Key) -> Span {
        if self[key].span.is_empty() { self.span } else { self[key].span }
    }

    /// The records in it that bind registers: a table's ranges, or itself.
    fn bindings(&self) -> &[Self] {
        if *self.clause == TABLE { &self.ranges } else { std::slice::from_ref(self) }
    }

    fn range(&self) -> Option<RootRange> {
        Some(RootRange {
            class: self.clause.class?,
            space: self[Key::Space],
            first: self[Key::Register],
            count: self[Key::Count].map(|count| (count != OPEN).then_some(count)),
            span: self.span,
        })
    }

    fn kind(&self) -> RootParameterKind {
        match self.clause {
            clause if *clause == TABLE => RootParameterKind::Table,
            clause if *clause == STATIC_SAMPLER => RootParameterKind::StaticSampler,
            Clause { class: None, .. } => RootParameterKind::Unknown,
            clause if clause.stored.contains(&Key::Constants) => {
                RootParameterKind::Constants(self[Key::Constants].value)
            }
            _ => RootParameterKind::Descriptor,
        }
    }

    /// In DWORDs.
    fn cost(&self) -> u32 {
        match self.kind() {
            RootParameterKind::Table => 1,
            RootParameterKind::Descriptor => 2,
            RootParameterKind::Constants(count) => count,
            RootParameterKind::StaticSampler | RootParameterKind::Unknown => 0,
        }
    }

    fn describe(&self) -> RootParameter {
        let stage =
            |code: u32| (code != 0).then(|| *STAGES.get(code as usize).unwrap_or(&"unknown"));
        RootParameter {
            kind: self.kind(),
            visibility: self[Key::Visibility].map(stage),
            ranges: self.bindings().iter().filter_map(Self::range).collect(),
            span: self.span,
        }
    }
}

impl RootSignature {
    fn records(&self) -> impl Iterator<Item = &Record> {
        self.parameters.iter().chain(&self.samplers)
    }

    fn cost(&self) -> u64 {
        self.parameters.iter().map(|parameter| u64::from(parameter.cost())).sum()
    }

    fn has_flag(&self, name: &str) -> bool {
        ROOT_FLAGS
            .iter()
            .position(|it| *it == name)
            .is_some_and(|bit| self.flags.value >> bit & 1 == 1)
    }

    fn is_local(&self) -> bool {
        self.has_flag("LOCAL_ROOT_SIGNATURE")
    }

    /// In the terms that know no format.
    pub fn describe(&self) -> model::RootSignature {
        let is_denied = |stage: &&str| {
            self.has_flag(&format!("DENY_{}_SHADER_ROOT_ACCESS", stage.to_uppercase()))
        };
        model::RootSignature {
            text: self.string(),
            is_local: self.is_local(),
            denied_stages: self.flags.map(|_| STAGES.into_iter().filter(is_denied).collect()),
            allows_input_layout: self.has_flag("ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT"),
            indexes_views: self.has_flag("CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED"),
            indexes_samplers: self.has_flag("SAMPLER_HEAP_DIRECTLY_INDEXED"),
            parameters: self.parameters.iter().map(Record::describe).collect(),
            static_samplers: self.samplers.iter().map(Record::describe).collect(),
            span: self.span,
        }
    }
}
