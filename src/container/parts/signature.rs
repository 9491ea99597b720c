//! The seven signature parts, which differ only in direction and in how long a record is.

use std::borrow::Cow;

use super::{Contents, Context};
use crate::container::profile::Stage;
use crate::model::{
    Diagnostic, Field, Kind, Read, Reader, SignatureElement, Span, Spanned, StringTable, Value,
    codes, components, counted, enumeration, semantic,
};

codes! {
    MISPLACED = "signature/misplaced": "A signature's offset leads into its own header or elements.";
    TOO_MANY = "signature/too-many-elements": "A signature has more elements than any stage has room for.";
}

/// Four streams of 32 registers of four components hold half as many. Elements past this are
/// in the tree, but not in the interface.
const MOST_ELEMENTS: u32 = 1024;
const NO_REGISTER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Input,
    Output,
    /// Patch constants, or a mesh shader's per-primitive outputs.
    Patch,
}

impl Direction {
    pub const ALL: [Self; 3] = [Self::Input, Self::Output, Self::Patch];

    /// What one element is called.
    pub fn noun(self, stage: Option<Stage>) -> &'static str {
        match self {
            Self::Input => "input",
            Self::Output => "output",
            Self::Patch if stage == Some(Stage::MESH) => "per-primitive output",
            Self::Patch => "patch constant",
        }
    }
}

/// A record's length.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Record {
    Basic = 24,
    WithStream = 28,
    WithPrecision = 32,
}

pub struct Signature {
    pub elements: Vec<SignatureElement>,
    /// Whether every element and name could be read.
    pub intact: bool,
}

enumeration! {
    struct SystemValue(u32) {
        NONE = 0: "none",
        1: "position",
        2: "clip distance",
        3: "cull distance",
        4: "render target index",
        5: "viewport index",
        6: "vertex ID",
        7: "primitive ID",
        8: "instance ID",
        9: "is front face",
        10: "sample index",
        11: "quad edge factor",
        12: "quad inside factor",
        13: "triangle edge factor",
        14: "triangle inside factor",
        15: "line detail factor",
        16: "line density factor",
        23: "barycentrics",
        24: "shading rate",
        25: "cull primitive",
        64: "target",
        65: "depth",
        66: "coverage",
        67: "depth, greater or equal",
        68: "depth, less or equal",
        69: "stencil reference",
        70: "inner coverage",
    }
}

enumeration! {
    pub struct ComponentType(u32) {
        0: "unknown",
        1: "uint",
        2: "int",
        3: "float",
        4: "uint16",
        5: "int16",
        6: "float16",
        7: "uint64",
        8: "int64",
        9: "double",
    }
}

enumeration! {
    struct Precision(u32) {
        DEFAULT = 0: "default",
        1: "min16float",
        2: "min10float",
        4: "min16int",
        5: "min16uint",
        0xF0: "any 16 bits",
        0xF1: "any 10 bits",
    }
}

#[derive(Clone, Copy)]
struct Mask(u8);

impl Field for Mask {
    const SIZE: u32 = 1;

    fn decode(bytes: &[u8]) -> Option<Self> {
        bytes.first().copied().map(Self)
    }

    fn value(self) -> Value {
        mask_value(self.0.into())
    }
}

/// `xyw`, or `none`. Old validators set the upper bits too, which mean nothing.
pub fn mask_value(mask: u64) -> Value {
    if mask & 0xF == 0 { "none".into() } else { components(mask as u8).into() }
}

/// What reading one element needs to know.
#[derive(Clone, Copy)]
struct Table {
    record: Record,
    is_input: bool,
    names: StringTable,
    header: Span,
    /// `None` if they overrun the part, in which case every name would seem to be wrong too.
    records: Option<Span>,
}

pub fn read(
    r: &mut Reader,
    context: Context,
    contents: &mut Contents,
    direction: Direction,
    record: Record,
) -> Read<()> {
    let stage = context.stage();
    let is_patch = direction == Direction::Patch;
    if is_patch && stage == Some(Stage::MESH) {
        r.describe_group(|node| node.note = "Per-primitive outputs".into());
    }
    let is_input = direction == Direction::Input || is_patch && stage == Some(Stage::DOMAIN);
    let mut signature = Signature { elements: Vec::new(), intact: false };
    let problems = r.problem_count();
    let result = read_table(r, record, is_input, &mut signature);
    signature.intact = r.problem_count() == problems;
    contents.signatures[direction as usize].get_or_insert(signature);
    result
}

fn read_table(
    r: &mut Reader,
    record: Record,
    is_input: bool,
    signature: &mut Signature,
) -> Read<()> {
    let part = r.bounds();
    let count = r.field::<u32>("Element count")?;
    r.describe_group(|node| node.value = counted(count.value, "element").into());
    let offset = r.field::<u32>("Elements offset")?;
    let header = Span::between(part.offset, r.position());
    let length = count.value.saturating_mul(record as u32);
    let records = Span::new(part.offset.saturating_add(offset.value), length);
    let fits = part.covers(records);
    r.describe_last(|node| node.link = (fits && length > 0).then_some(records));
    if count.value == 0 {
        r.strings("Names", r.remaining());
        return Ok(());
    }
    if records.offset < header.end() {
        let message = format!("The elements' offset is `{}`, inside the header", offset.value);
        return Err(r.stop(Diagnostic::error(MISPLACED, offset.span, message)));
    }
    r.follow("the elements", part.offset, offset)?;
    if fits && count.value > MOST_ELEMENTS {
        let elements = counted(count.value, "element");
        let message = format!("No stage has room for a signature of {elements}");
        r.report(Diagnostic::error(TOO_MANY, count.span, message));
    }
    let names = StringTable::new(r, part);
    let table = Table { record, is_input, names, header, records: fits.then_some(records) };
    let elements = r.records("Elements", count.value, record as u32, move |r, index| {
        read_element(r, table, index < MOST_ELEMENTS)
    });
    signature.elements.reserve_exact(elements.len().min(MOST_ELEMENTS as usize));
    signature.elements.extend(elements.into_iter().flatten().map(|element| *element));
    r.strings("Names", Span::between(header.end(), records.offset));
    r.strings("Names", r.remaining());
    Ok(())
}

fn check_name(r: &mut Reader, table: Table, name: Spanned<u32>) {
    let Some(records) = table.records else { return };
    let target = table.header.offset.saturating_add(name.value);
    if table.header.contains(target) || records.contains(target) {
        let message =
            format!("The name's offset is `{}`, which is not among the names", name.value);
        r.report(Diagnostic::error(MISPLACED, name.span, message));
    } else {
        table.names.check(r, "the name", name);
    }
}

/// Boxed, so that the elements that are not kept cost little.
fn read_element(r: &mut Reader, table: Table, keep: bool) -> Read<Option<Box<SignatureElement>>> {
    let Table { record, is_input, names, .. } = table;
    let (span, file) = (r.bounds(), r.file());
    let stream = if record >= Record::WithStream { r.field("Stream")? } else { Spanned::default() };
    let name = names.pointer(r, "Name offset")?;
    check_name(r, table, name);
    let index = r.field::<u32>("Semantic index")?;
    let system_value = r.field::<SystemValue>("System value")?;
    let component_type = r.field::<ComponentType>("Component type")?;
    let register = r.field::<u32>("Register")?.map(|it| (it != NO_REGISTER).then_some(it));
    if register.value.is_none() {
        r.describe_last(|node| node.value = "none".into());
    }
    let mask = r.field::<Mask>("Mask")?.map(|mask| mask.0);
    let usage = r.field::<Mask>(if is_input { "Always read" } else { "Never written" })?;
    r.skip(Kind::Padding, "Padding", 2)?;
    let precision = match record {
        Record::WithPrecision => r.field::<Precision>("Minimum precision")?,
        _ => Spanned::default(),
    };
    r.describe_group(|node| {
        let text = names.get(file, name.value).map_or("?".into(), |name| name.value);
        node.label = semantic(&text, index.value).into();
        node.value = match register.value {
            Some(register) => format!("register {register}.{}", components(mask.value)).into(),
            None => "no register".into(),
        };
    });
    let element = || SignatureElement {
        name: names
            .get(file, name.value)
            .map_or_else(|| name.map(|_| String::new()), |text| text.map(Cow::into_owned)),
        index,
        stream,
        register,
        mask,
        used_mask: usage.map(|Mask(usage)| mask.value & if is_input { usage } else { !usage }),
        system_value: system_value.map(|it| (it != SystemValue::NONE).then(|| it.to_string())),
        component_type: component_type.map(|it| it.to_string()),
        min_precision: precision.map(|it| (it != Precision::DEFAULT).then(|| it.to_string())),
        span,
    };
    Ok(keep.then(element).map(Box::new))
}
