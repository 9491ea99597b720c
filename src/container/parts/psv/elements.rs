//! PSV0's own copy of the signatures, in which an array is one element of several rows.

use super::runtime::RuntimeInfo;
use super::{check_record_size, check_whole, skip_later_fields, table, words};
use crate::container::parts::signature::{ComponentType, mask_value};
use crate::model::{
    BitField, Diagnostic, Field, Kind, Read, Reader, Span, Spanned, StringTable, Value, codes,
    components, counted, enumeration, semantic,
};

codes! {
    INDICES = "psv/semantic-indices": "An element's semantic indices lie outside their table.";
}

const FIRST_SIZE: u32 = 16;

const COLUMNS: BitField = BitField::number("Columns", 0, 4);
const FIRST_COLUMN: BitField = BitField::number("First column", 4, 2);
const ALLOCATED: BitField = BitField::flag("Has a register", 6);
const DYNAMIC_MASK: BitField = BitField::number("Indexed dynamically", 0, 4).shown(mask_value);
const STREAM: BitField = BitField::number("Stream", 4, 2);

enumeration! {
    pub struct SemanticKind(u8) {
        ARBITRARY = 0: "arbitrary",
        1: "SV_VertexID",
        2: "SV_InstanceID",
        3: "SV_Position",
        4: "SV_RenderTargetArrayIndex",
        5: "SV_ViewportArrayIndex",
        6: "SV_ClipDistance",
        7: "SV_CullDistance",
        8: "SV_OutputControlPointID",
        9: "SV_DomainLocation",
        10: "SV_PrimitiveID",
        11: "SV_GSInstanceID",
        12: "SV_SampleIndex",
        13: "SV_IsFrontFace",
        14: "SV_Coverage",
        15: "SV_InnerCoverage",
        16: "SV_Target",
        17: "SV_Depth",
        18: "SV_DepthLessEqual",
        19: "SV_DepthGreaterEqual",
        20: "SV_StencilRef",
        21: "SV_DispatchThreadID",
        22: "SV_GroupID",
        23: "SV_GroupIndex",
        24: "SV_GroupThreadID",
        25: "SV_TessFactor",
        26: "SV_InsideTessFactor",
        27: "SV_ViewID",
        28: "SV_Barycentrics",
        29: "SV_ShadingRate",
        30: "SV_CullPrimitive",
    }
}

enumeration! {
    pub struct Interpolation(u8) {
        0: "undefined",
        1: "constant",
        2: "linear",
        3: "linear, centroid",
        4: "linear, no perspective",
        5: "linear, no perspective, centroid",
        6: "linear, sample",
        7: "linear, no perspective, sample",
    }
}

pub struct Element {
    /// `None` if it cannot be read, or is a system value that has no name here.
    pub name: Option<String>,
    /// One semantic index for each row; `None` if they cannot be read.
    pub indices: Option<Vec<u32>>,
    pub rows: u8,
    pub first_row: Option<u8>,
    pub mask: u8,
    pub stream: u8,
    pub component_type: Spanned<ComponentType>,
    /// The first row and the columns.
    pub place_span: Span,
    pub span: Span,
}

impl Element {
    pub fn semantic(&self, row: u8) -> String {
        let name = self.name.as_deref().unwrap_or("?");
        let index = self.indices.as_ref().and_then(|indices| indices.get(usize::from(row)));
        index.map_or_else(|| name.to_owned(), |&index| semantic(name, index))
    }

    pub fn register(&self, row: u8) -> Option<u32> {
        self.first_row.map(|first| u32::from(first) + u32::from(row))
    }

    fn summary(&self) -> Value {
        let mask = components(self.mask);
        match (self.register(0), self.register(self.rows.saturating_sub(1))) {
            (Some(first), Some(last)) if first < last => {
                format!("registers {first}–{last}.{mask}").into()
            }
            (Some(only), _) => format!("register {only}.{mask}").into(),
            _ => "no register".into(),
        }
    }
}

/// The semantic index table, and then the elements by direction.
pub fn read(r: &mut Reader, info: &RuntimeInfo, strings: StringTable) -> Read<[Vec<Element>; 3]> {
    let indices = read_indices(r)?;
    let mut elements: [Vec<Element>; 3] = Default::default();
    if info.element_counts.iter().all(|count| count.value == 0) {
        return Ok(elements);
    }
    let stride = r.field("Element size")?;
    check_record_size(r, "a signature element", stride, FIRST_SIZE)?;
    let labels = info.element_labels();
    for ((label, count), elements) in labels.into_iter().zip(info.element_counts).zip(&mut elements)
    {
        let count = count.value.into();
        if count > 0 {
            let read = move |r: &mut Reader, _| read_element(r, strings, indices);
            *elements = r.records(label, count, stride.value, read);
            check_whole(elements, count)?;
        }
    }
    Ok(elements)
}

fn read_indices(r: &mut Reader) -> Read<Span> {
    table(r, "Semantic indices", |r| {
        let count = r.field::<u32>("Count")?.value;
        r.describe_group(|group| group.value = Value::Unsigned(count.into()));
        let start = r.position();
        let indices = r.records("Semantic indices", count, 4, |r, index| {
            r.field::<u32>("Index")?;
            r.describe_last(|node| node.label = format!("[{index}]").into());
            Ok(())
        });
        check_whole(&indices, count).map(|()| Span::between(start, r.position()))
    })
}

fn read_element(r: &mut Reader, strings: StringTable, index_table: Span) -> Read<Element> {
    let (span, file) = (r.bounds(), r.file());
    let name = strings.pointer(r, "Name offset")?;
    let first_index = r.field::<u32>("First semantic index")?;
    let row_count = r.peek_at::<u8>(r.position()).unwrap_or(0);
    let start = index_table.offset.saturating_add(first_index.value.saturating_mul(4));
    let indices =
        Some(Span::new(start, u32::from(row_count) * 4)).filter(|&it| index_table.covers(it));
    r.describe_last(|node| node.link = indices.filter(|span| !span.is_empty()));
    let rows = r.field::<u8>("Rows")?.value;
    let first_row = r.field::<u8>("First row")?;
    let columns = r.packed::<u8>("Columns", &[COLUMNS, FIRST_COLUMN, ALLOCATED])?.map(u64::from);
    let kind = r.field::<SemanticKind>("Semantic kind")?.value;
    let component_type = r.field::<u8>("Component type")?.map(|it| ComponentType(it.into()));
    r.describe_last(|node| node.value = component_type.value.value());
    r.field::<Interpolation>("Interpolation")?;
    let stream = r.packed::<u8>("Indexing and stream", &[DYNAMIC_MASK, STREAM])?.value;
    r.skip(Kind::Padding, "Reserved", 1)?;
    skip_later_fields(r)?;

    // A system value's name is implied, and its offset is 0 even if the table is empty.
    let is_named = kind == SemanticKind::ARBITRARY;
    if is_named || name.value != 0 {
        strings.check(r, "the name", name);
    }
    if indices.is_none() {
        let message = format!(
            "The element needs {} from position `{}`, but the table has {}",
            counted(rows, "semantic index value"),
            first_index.value,
            index_table.length / 4
        );
        r.report(Diagnostic::error(INDICES, first_index.span, message));
    }
    let is_allocated = ALLOCATED.of(columns.value) == 1;
    let first_column = if is_allocated { FIRST_COLUMN.of(columns.value) } else { 0 };
    let element = Element {
        name: match is_named {
            true => strings.get(file, name.value).map(|name| name.value.into_owned()),
            false => kind.name().map(str::to_owned),
        },
        indices: indices.map(|span| words(file, span)),
        rows,
        first_row: is_allocated.then_some(first_row.value),
        mask: (((1 << COLUMNS.of(columns.value)) - 1) << first_column) as u8,
        stream: STREAM.of(stream.into()) as u8,
        component_type,
        place_span: first_row.span.join(columns.span),
        span,
    };
    r.describe_group(|node| {
        (node.label, node.value) = (element.semantic(0).into(), element.summary());
    });
    Ok(element)
}
