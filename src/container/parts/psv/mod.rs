//! PSV0: what the runtime checks a pipeline against, without reading the bitcode.

mod agreement;
mod dependencies;
mod elements;
mod resources;
mod runtime;

pub use self::agreement::check_agreement;
use self::dependencies::Dependencies;
use self::elements::Element;
pub use self::elements::{Interpolation, SemanticKind};
use self::resources::Resource;
pub use self::resources::Shape;
use self::runtime::RuntimeInfo;
use super::{Contents, Context};
use crate::model::{
    Code, Diagnostic, Kind, Node, PipelineState, Read, Reader, Span, Spanned, Stopped, StringTable,
    counted,
};

mod problems {
    crate::model::codes! {
        pub RECORD_SIZE = "psv/record-too-small": "A PSV0 record's stated size is less than its first version's.";
        pub MISALIGNED = "psv/string-table-misaligned": "The size of PSV0's string table is not a multiple of four.";
        pub LEFTOVER = "psv/leftover-bytes": "PSV0 goes on after its last table.";
    }
}

pub const CODES: [&[Code]; 4] =
    [problems::CODES, resources::CODES, elements::CODES, agreement::CODES];

/// The size of the runtime information, by version.
const INFO_SIZES: [u32; 5] = [24, 36, 48, 52, 56];

#[derive(Default)]
pub struct Psv {
    /// With the size field that implies it.
    version: Spanned<u32>,
    pub info: RuntimeInfo,
    resources: Vec<Resource>,
    /// By direction. `None` in version 0, and if they could not all be read.
    elements: Option<[Vec<Element>; 3]>,
    tables: Vec<Dependencies>,
}

impl Psv {
    pub fn pipeline_state(&self, file: &[u8]) -> PipelineState {
        let mut state = PipelineState {
            version: self.version.value,
            facts: self.info.facts.clone(),
            resources: self.resources.iter().map(Resource::binding).collect(),
            ..PipelineState::default()
        };
        let Some(elements) = &self.elements else { return state };
        for table in &self.tables {
            let matrix = table.matrix(file, elements);
            table.slot(&mut state).clone_from(&matrix.words);
            state.matrices.push(matrix);
        }
        state
    }

    /// The DXIL validators that expect this version.
    pub fn validators(&self) -> Option<Spanned<&'static str>> {
        let validators = ["1.0", "1.1 to 1.5", "1.6 or 1.7", "1.8 or later"];
        Some(Spanned::new(*validators.get(self.version.value as usize)?, self.version.span))
    }
}

pub fn read(r: &mut Reader, context: Context, contents: &mut Contents) -> Read<()> {
    let size = r.field::<u32>("Runtime info size")?;
    check_record_size(r, "runtime information", size, INFO_SIZES[0])?;
    let version = size.map(|size| INFO_SIZES.partition_point(|&known| known <= size) as u32 - 1);
    let is_known = size.value == INFO_SIZES[version.value as usize];
    let longer = if is_known { "" } else { " or later" };
    r.describe_group(|part| part.value = format!("version {}{longer}", version.value).into());

    let mut psv = Psv { version, ..Psv::default() };
    let result = read_body(r, context, size.value, &mut psv);
    contents.psv.get_or_insert(psv);
    result?;
    let rest = r.remaining();
    if !is_known {
        r.skip_rest(Kind::Opaque, "Tables of a later version")?;
    } else if !rest.is_empty() {
        let message =
            format!("The part goes on for {} after its tables", counted(rest.length, "byte"));
        r.report(Diagnostic::warning(problems::LEFTOVER, rest, message));
    }
    Ok(())
}

fn read_body(r: &mut Reader, context: Context, info_size: u32, psv: &mut Psv) -> Read<()> {
    let (version, info_span) = (psv.version.value, Span::new(r.position(), info_size));
    // The runtime information names the entry point, so the strings after it are read first.
    let strings = r.take("Runtime info", info_size.into()).and_then(|_| {
        resources::read(r, &mut psv.resources)?;
        (version >= 1).then(|| read_strings(r)).transpose()
    });
    let resume = r.position();
    r.region("Runtime info", info_span, |r| {
        let names = strings.ok().flatten();
        psv.info.read(r, version, context.stage(), names)
    });
    let strings = strings?;
    r.seek(resume);
    if let Some(strings) = strings {
        let elements = psv.elements.insert(elements::read(r, &psv.info, strings)?);
        dependencies::read(r, &psv.info, elements, &mut psv.tables)?;
    }
    Ok(())
}

fn read_strings(r: &mut Reader) -> Read<StringTable> {
    table(r, "String table", |r| {
        let size = r.field::<u32>("Size")?;
        let span = r.take("String table", size.value.into())?;
        if !size.value.is_multiple_of(4) {
            let message =
                format!("The string table's size is `{}`, not a multiple of 4", size.value);
            r.report(Diagnostic::error(problems::MISALIGNED, size.span, message));
        }
        r.strings("Strings", span);
        Ok(StringTable::new(r, span))
    })
}

/// A group in which a table's records follow its count and stride directly.
fn table<T>(r: &mut Reader, label: &'static str, read: impl FnOnce(&mut Reader) -> T) -> T {
    let result = r.group(label, read);
    r.describe_last(Node::flatten);
    result
}

/// Records grow with each version, so only a size below the first version's is wrong.
fn check_record_size(r: &mut Reader, what: &str, size: Spanned<u32>, least: u32) -> Read<()> {
    if size.value >= least {
        return Ok(());
    }
    let message = format!("The size of {what} is `{}`, but must be at least {least}", size.value);
    Err(r.stop(Diagnostic::error(problems::RECORD_SIZE, size.span, message)))
}

/// Stops after a table of which some records are missing. That has been reported.
fn check_whole<T>(records: &[T], count: u32) -> Read<()> {
    if records.len() == count as usize { Ok(()) } else { Err(Stopped) }
}

fn skip_later_fields(r: &mut Reader) -> Read<()> {
    r.skip_rest(Kind::Opaque, "Fields of a later version").map(drop)
}

fn words(file: &[u8], span: Span) -> Vec<u32> {
    let (words, _) = file.get(span.range()).unwrap_or_default().as_chunks();
    words.iter().copied().map(u32::from_le_bytes).collect()
}
