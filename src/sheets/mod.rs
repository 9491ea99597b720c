//! Lays out an overview and an interface as facts, tables and drawings. The page shows each
//! sheet as a tab and `reflect` prints it, so a new kind of data changes neither.

mod pipeline;
mod signatures;

use serde::{Deserialize, Serialize};

use crate::model::{Fact, Interface, Matrix, Overview, Span, Spanned};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sheet {
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Section {
    pub title: String,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Body {
    Facts(Vec<Fact>),
    Table(Table),
    /// Which elements share which register. It repeats a table, so text output leaves it out.
    Packing(Vec<PackedRegister>),
    Matrix(Matrix),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    pub span: Span,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    pub text: String,
    /// Empty if no bytes hold it.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedRegister {
    pub name: String,
    pub elements: Vec<PackedElement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PackedElement {
    pub name: String,
    pub mask: u8,
    pub used_mask: u8,
    pub span: Span,
}

/// The sheets that have something to show, the overview first.
pub fn sheets(overview: &Overview, interface: &Interface) -> Vec<Sheet> {
    let facts = overview.groups.iter().filter(|group| !group.facts.is_empty());
    let facts = facts.map(|group| Section::new(&group.title, Body::Facts(group.facts.clone())));
    [
        ("Overview", facts.collect()),
        ("Signatures", signatures::sections(interface)),
        ("Pipeline state", interface.pipeline_state.iter().flat_map(pipeline::sections).collect()),
    ]
    .into_iter()
    .filter(|(_, sections): &(_, Vec<_>)| !sections.is_empty())
    .map(|(title, sections)| Sheet { title: title.to_owned(), sections })
    .collect()
}

impl Section {
    fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), body }
    }
}

impl Cell {
    fn of<T>(field: &Spanned<T>, text: impl FnOnce(&T) -> String) -> Self {
        Self { text: text(&field.value), span: field.span }
    }

    fn plain(field: &Spanned<impl ToString>) -> Self {
        Self::of(field, ToString::to_string)
    }

    fn optional(field: &Spanned<Option<impl ToString>>) -> Self {
        Self::of(field, |value| value.as_ref().map(ToString::to_string).unwrap_or_default())
    }
}

impl Table {
    /// Leaves out the columns in which no row has any text.
    fn new<const N: usize>(
        columns: [&str; N],
        rows: impl Iterator<Item = (Span, [Cell; N])>,
    ) -> Self {
        let rows: Vec<_> = rows.collect();
        let shown: [bool; N] =
            std::array::from_fn(|at| rows.iter().any(|(_, cells)| !cells[at].text.is_empty()));
        fn keep<T, const N: usize>(items: [T; N], shown: [bool; N]) -> Vec<T> {
            items.into_iter().zip(shown).filter_map(|(item, shown)| shown.then_some(item)).collect()
        }
        let row = |(span, cells)| Row { span, cells: keep(cells, shown) };
        let columns = keep(columns.map(str::to_owned), shown);
        Self { columns, rows: rows.into_iter().map(row).collect() }
    }
}
