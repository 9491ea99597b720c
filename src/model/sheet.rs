//! Facts, tables and drawings. The page shows each sheet as a tab and `reflect` prints it, so a
//! new kind of data changes neither.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::{Fact, Matrix, Span, Spanned};

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Sheet {
    pub title: String,
    pub sections: Vec<Section>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Section {
    /// Empty if it continues the section before it.
    pub title: String,
    pub note: Option<String>,
    pub body: Body,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub enum Body {
    Facts(Vec<Fact>),
    Table(Table),
    /// Which elements share which register. It repeats a table, so text output leaves it out.
    Packing(Vec<PackedRegister>),
    Matrix(Matrix),
    /// A buffer as rows of 16 bytes. It too repeats a table.
    Layout(Vec<LayoutRow>),
    /// Lines of source text, such as a root signature's.
    Text(Vec<Cell>),
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Table {
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Row {
    pub span: Span,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Cell {
    pub text: String,
    /// Empty if no bytes hold it.
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct PackedRegister {
    pub name: String,
    pub elements: Vec<PackedElement>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct PackedElement {
    pub name: String,
    pub mask: u8,
    pub used_mask: u8,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct LayoutRow {
    pub offset: u32,
    /// More than 1 where a long stretch is drawn as one row.
    pub repeats: u32,
    /// What they leave free is padding.
    pub cells: Vec<LayoutCell>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct LayoutCell {
    /// Within the row.
    pub bytes: Range<u8>,
    pub label: String,
    pub type_name: String,
    pub unused: bool,
    /// Which of the buffer's own members it is, or is part of.
    pub member: u32,
    pub span: Span,
}

impl Section {
    pub fn new(title: impl Into<String>, body: Body) -> Self {
        Self { title: title.into(), note: None, body }
    }
}

impl Cell {
    /// One that stands for its whole row.
    pub fn text(text: impl ToString) -> Self {
        Self { text: text.to_string(), span: Span::default() }
    }

    pub fn of<T>(field: &Spanned<T>, text: impl FnOnce(&T) -> String) -> Self {
        Self { text: text(&field.value), span: field.span }
    }

    pub fn plain(field: &Spanned<impl ToString>) -> Self {
        Self::of(field, ToString::to_string)
    }

    pub fn optional(field: &Spanned<Option<impl ToString>>) -> Self {
        Self::of(field, |value| value.as_ref().map(ToString::to_string).unwrap_or_default())
    }
}

impl Table {
    /// Leaves out the columns in which no row has any text.
    pub fn new<const N: usize>(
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
