//! The part of the protocol that is about the list of shaders.

use std::ops::Range;

use borsh::{BorshDeserialize, BorshSerialize};
use bytes::Bytes;
use serde::Serialize;

use crate::analysis::{Comparison, LinkReport};
use crate::model::Diagnostic;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum ListRequest {
    /// Finds or checks a few more.
    Step,
    Arrange(Arrangement),
    Rows(Range<u32>),
    Choose(u32),
    Export(ListFormat),
    /// About these shaders or, if there are none, all that pass the filter.
    Ask(Question, Vec<u32>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Question {
    Link,
    Diff,
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Report {
    /// The shaders that the answer refers to by index.
    pub ids: Vec<u32>,
    pub answer: Answer,
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Answer {
    Link(LinkReport),
    /// With both names.
    Diff([String; 2], Comparison),
    Refused(String),
}

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Arrangement {
    /// `None` for the order in which they were found.
    pub sort: Option<Column>,
    pub descending: bool,
    /// Words that must each be in the name, the format or the stage.
    pub filter: String,
    pub only_invalid: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Column {
    Name,
    Format,
    Stage,
    Size,
    Problems,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum ListFormat {
    Csv,
    Json,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Progress {
    pub files_left: u32,
    pub found: u32,
    pub checked: u32,
    pub invalid: u32,
    /// How many pass the filter.
    pub shown: u32,
    pub revision: u32,
}

/// Also an item of the JSON export.
#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct ListRow {
    pub id: u32,
    pub name: String,
    /// This and the next are empty until it is checked.
    pub format: String,
    pub stage: String,
    pub size: u32,
    /// This and the next are `None` until it is checked.
    pub errors: Option<u32>,
    pub problems: Option<u32>,
    /// The name of the first with the same bytes.
    pub duplicate_of: Option<String>,
}

#[derive(Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Chosen {
    pub id: u32,
    pub name: String,
    /// A safe name to save it as.
    pub stem: String,
    pub content: Result<Bytes, Box<Diagnostic>>,
    /// The name and bytes of a file in the list that has its source.
    pub debug_file: Option<(String, Bytes)>,
}
