//! What a shader is, in a few labelled facts.

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use super::Span;

#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Overview {
    /// One phrase, such as "Direct3D 12 hull shader".
    pub title: String,
    /// The few words that stand beside the file's name: format, stage, checksum.
    pub badges: Vec<Badge>,
    pub groups: Vec<FactGroup>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Badge {
    pub text: String,
    pub tone: Tone,
}

impl Badge {
    pub fn new(text: impl Into<String>, tone: Tone) -> Self {
        Self { text: text.into(), tone }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
pub enum Tone {
    Plain,
    Good,
    Bad,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct FactGroup {
    pub title: String,
    pub facts: Vec<Fact>,
    /// Whether the facts only follow from the rest, as hashes do, or repeat the listing.
    #[serde(skip)]
    pub is_derived: bool,
}

impl FactGroup {
    pub fn new(title: impl Into<String>, facts: Vec<Fact>) -> Self {
        Self { title: title.into(), facts, is_derived: false }
    }

    pub fn derived(title: impl Into<String>, facts: Vec<Fact>) -> Self {
        Self { is_derived: true, ..Self::new(title, facts) }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Fact {
    pub label: String,
    pub value: String,
    /// The bytes that say so; empty if none do.
    #[serde(flatten)]
    pub span: Span,
}

impl Fact {
    pub fn new(label: impl Into<String>, value: impl ToString, span: Span) -> Self {
        Self { label: label.into(), value: value.to_string(), span }
    }
}
