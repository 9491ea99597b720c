//! The tree that gives every byte an owner. Large parts of it are made on demand.

use std::borrow::Cow;
use std::fmt;
use std::sync::{Arc, LazyLock};

use borsh::{BorshDeserialize, BorshSerialize};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::{Bits, Span, byte_size};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, BorshSerialize, BorshDeserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Group,
    Field,
    Text,
    Padding,
    /// A payload that is known but not decoded.
    Opaque,
    /// Bytes that nothing accounts for.
    Unknown,
}

/// A leaf's value, or a group's summary.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    None,
    Unsigned(u64),
    Signed(i64),
    /// A number that reads best in hexadecimal: an offset or a mask.
    Hex(u64),
    /// Our own words: an enumerant, an id, a summary.
    Name(Cow<'static, str>),
    /// A whole string from the shader.
    Text(String),
}

impl From<&'static str> for Value {
    fn from(name: &'static str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for Value {
    fn from(name: String) -> Self {
        Self::Name(name.into())
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => Ok(()),
            Self::Unsigned(number) => number.fmt(f),
            Self::Signed(number) => number.fmt(f),
            Self::Hex(number) => write!(f, "0x{number:X}"),
            Self::Name(name) => name.fmt(f),
            Self::Text(text) => write!(f, "\"{text}\""),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_none(),
            // In JavaScript the narrow types become numbers, and the wide ones bigints.
            &Self::Unsigned(wide) | &Self::Hex(wide) => match u32::try_from(wide) {
                Ok(narrow) => serializer.serialize_u32(narrow),
                Err(_) => serializer.serialize_u64(wide),
            },
            &Self::Signed(wide) => match i32::try_from(wide) {
                Ok(narrow) => serializer.serialize_i32(narrow),
                Err(_) => serializer.serialize_i64(wide),
            },
            Self::Name(name) => serializer.serialize_str(name),
            Self::Text(text) => serializer.serialize_str(text),
        }
    }
}

/// A row of the tree. Its children lie within its span, in file order, and cover it.
#[derive(Clone, Debug)]
pub struct Node {
    pub label: Cow<'static, str>,
    /// A few quieter words after the label, such as what a part's tag means.
    pub note: Cow<'static, str>,
    /// What sort of row it is, for the glossary, where the label does not say.
    pub topic: &'static str,
    pub kind: Kind,
    pub span: Span,
    pub bits: Option<Bits>,
    pub value: Value,
    /// What an offset or id refers to.
    pub link: Option<Span>,
    pub children: Children,
}

impl Node {
    pub fn new(kind: Kind, label: impl Into<Cow<'static, str>>, span: Span, value: Value) -> Self {
        Self {
            label: label.into(),
            note: Cow::Borrowed(""),
            topic: "",
            kind,
            span,
            bits: None,
            value,
            link: None,
            children: Children::default(),
        }
    }

    pub fn field(label: impl Into<Cow<'static, str>>, span: Span, value: Value) -> Self {
        Self::new(Kind::Field, label, span, value)
    }

    pub fn group(label: impl Into<Cow<'static, str>>, span: Span, children: Children) -> Self {
        let group = Self::new(Kind::Group, label, span, Value::None);
        Self { children, ..group }
    }

    /// A leaf whose value is its size: padding, an opaque payload or unknown bytes.
    pub fn sized(kind: Kind, label: impl Into<Cow<'static, str>>, span: Span) -> Self {
        Self::new(kind, label, span, byte_size(span.length).into())
    }

    /// Replaces the few groups among the children by their own children, so that a table's count
    /// and its records stand side by side.
    pub fn flatten(&mut self) {
        let rows = |child: Node| match child.kind {
            Kind::Group => child.children,
            _ => vec![child].into(),
        };
        let rows = self.children.iter().map(rows).reduce(Children::followed_by);
        self.children = rows.unwrap_or_default();
    }
}

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("label", &self.label)?;
        if !self.note.is_empty() {
            map.serialize_entry("note", &self.note)?;
        }
        map.serialize_entry("offset", &self.span.offset)?;
        map.serialize_entry("length", &self.span.length)?;
        if let Some(bits) = &self.bits {
            map.serialize_entry("bits", bits)?;
        }
        map.serialize_entry("kind", &self.kind)?;
        if let Some(link) = &self.link {
            map.serialize_entry("link", link)?;
        }
        if self.kind == Kind::Group {
            if self.value != Value::None {
                map.serialize_entry("summary", &self.value)?;
            }
            map.serialize_entry("children", &self.children)?;
        } else {
            map.serialize_entry("value", &self.value)?;
        }
        map.end()
    }
}

/// A list of nodes that need not exist until they are asked for. Cheap to clone.
#[derive(Clone, Default)]
pub struct Children(Option<Arc<dyn Source>>);

trait Source: Send + Sync {
    fn len(&self) -> usize;
    fn get(&self, index: usize) -> Option<Node>;
}

impl Source for Vec<Node> {
    fn len(&self) -> usize {
        self.as_slice().len()
    }

    fn get(&self, index: usize) -> Option<Node> {
        self.as_slice().get(index).cloned()
    }
}

impl<F: Fn(usize) -> Node + Send + Sync> Source for (usize, F) {
    fn len(&self) -> usize {
        self.0
    }

    fn get(&self, index: usize) -> Option<Node> {
        (index < self.0).then(|| self.1(index))
    }
}

impl<F: FnOnce() -> Children + Send> Source for LazyLock<Children, F> {
    fn len(&self) -> usize {
        LazyLock::force(self).len()
    }

    fn get(&self, index: usize) -> Option<Node> {
        LazyLock::force(self).get(index)
    }
}

impl Source for [Children; 2] {
    fn len(&self) -> usize {
        self[0].len() + self[1].len()
    }

    fn get(&self, index: usize) -> Option<Node> {
        match index.checked_sub(self[0].len()) {
            Some(index) => self[1].get(index),
            None => self[0].get(index),
        }
    }
}

impl From<Vec<Node>> for Children {
    fn from(nodes: Vec<Node>) -> Self {
        Self(Some(Arc::new(nodes)))
    }
}

impl Children {
    /// `count` nodes, each made when it is asked for, and not kept.
    pub fn indexed(count: usize, make: impl Fn(usize) -> Node + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new((count, make))))
    }

    /// Nodes made together, the first time that any is asked for.
    pub fn deferred(make: impl FnOnce() -> Self + Send + 'static) -> Self {
        Self(Some(Arc::new(LazyLock::new(make))))
    }

    pub fn followed_by(self, rest: Self) -> Self {
        Self(Some(Arc::new([self, rest])))
    }

    pub fn len(&self) -> usize {
        self.0.as_ref().map_or(0, |source| source.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn get(&self, index: usize) -> Option<Node> {
        self.0.as_ref()?.get(index)
    }

    pub fn iter(&self) -> impl Iterator<Item = Node> {
        (0..self.len()).filter_map(|index| self.get(index))
    }

    /// The index of the first node that touches `offset` or lies after it.
    pub fn first_from(&self, offset: u32) -> usize {
        let span = |index| self.get(index).map_or(Span::default(), |node| node.span);
        let (mut low, mut high) = (0, self.len());
        while low < high {
            let middle = low + (high - low) / 2;
            if span(middle).offset <= offset {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        // Bit fields share bytes, and empty nodes may stand between them.
        const MOST_SHARERS: usize = 64;
        (low.saturating_sub(MOST_SHARERS)..low)
            .rev()
            .map(|index| (index, span(index)))
            .filter(|(_, span)| !span.is_empty())
            .take_while(|(_, span)| span.contains(offset))
            .last()
            .map_or(low, |(index, _)| index)
    }

    /// The nodes that overlap `span`, with their indices.
    pub fn overlapping(&self, span: Span) -> impl Iterator<Item = (usize, Node)> {
        (self.first_from(span.offset)..self.len())
            .filter_map(|index| Some((index, self.get(index)?)))
            .take_while(move |(_, node)| node.span.offset < span.end())
            .filter(|(_, node)| !node.span.is_empty())
    }
}

impl fmt::Debug for Children {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

impl Serialize for Children {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
