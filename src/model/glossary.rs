//! One-line explanations of the tree's rows, kept as text and looked up on demand.
//!
//! A glossary is indented like the tree that it explains. A line is keys parted by `|`, and then
//! `: ` and the explanation. The first line that matches a row explains it, and the row's children
//! are looked for under every line that matches. An unindented `@name` starts a section, and an
//! indented one stands for that section's lines. The section `@anywhere` is the last resort.
//!
//! | Key | Matches |
//! | --- | --- |
//! | `Size`, `Stream *` | A label; one `*` stands for any text |
//! | `*/` | A group's label |
//! | `*` | Any leaf, but for padding and unknown bytes |
//! | `STAT (Reflection)` | A label and a note |
//! | `Dim = 2D` | A label and a value |
//! | `<mov>` | A [`Node::topic`] |

use super::{Kind, Node, Value};

/// The texts of all formats, which may name each other's sections.
#[derive(Clone, Copy)]
pub(crate) struct Glossary(pub &'static [&'static str]);

#[derive(Clone, Copy)]
struct Entry {
    keys: &'static str,
    explanation: &'static str,
    /// The lines that are indented under it.
    below: &'static str,
}

impl Glossary {
    /// Explains the last node of `path`, whose first is one of the rows that `section` lists.
    pub fn explain(self, section: &'static str, path: &[Node]) -> Option<&'static str> {
        let (mut lists, mut matching) = (vec![section], Vec::new());
        for node in path {
            matching.clear();
            lists.iter().chain(&["@anywhere"]).for_each(|it| self.find(it, node, &mut matching));
            lists = matching.iter().map(|entry| entry.below).collect();
        }
        matching.iter().map(|entry| entry.explanation).find(|text| !text.is_empty())
    }

    fn find(self, list: &'static str, node: &Node, found: &mut Vec<Entry>) {
        for entry in entries(list) {
            if let Some(name) = entry.keys.strip_prefix('@') {
                let mut sections = self.0.iter().flat_map(|text| text[1..].split("\n@"));
                let lines = sections.find_map(|it| it.strip_prefix(name)?.strip_prefix('\n'));
                self.find(lines.unwrap_or_default(), node, found);
            } else if entry.keys.split('|').any(|key| matches(key, node)) {
                found.push(entry);
            }
        }
    }
}

/// The least indented lines of `list`.
fn entries(mut list: &'static str) -> impl Iterator<Item = Entry> {
    let indent = |line: &str| line.bytes().take_while(|&byte| byte == b' ').count();
    std::iter::from_fn(move || {
        let mut lines = list.split_inclusive('\n');
        let first = lines.next()?;
        let deeper = lines.take_while(|line| indent(line) > indent(first));
        let (below, rest) = list[first.len()..].split_at(deeper.map(str::len).sum());
        list = rest;
        let (keys, explanation) = first.trim().split_once(": ").unwrap_or((first.trim(), ""));
        Some(Entry { keys, explanation, below })
    })
}

fn matches(key: &str, node: &Node) -> bool {
    let fits = |pattern: &str, text: &str| match pattern.split_once('*') {
        Some((start, end)) => text.strip_prefix(start).is_some_and(|rest| rest.ends_with(end)),
        None => pattern == text,
    };
    if key == "*" {
        matches!(node.kind, Kind::Field | Kind::Text | Kind::Opaque)
    } else if let Some(topic) = key.strip_prefix('<').and_then(|it| it.strip_suffix('>')) {
        fits(topic, node.topic)
    } else if let Some(label) = key.strip_suffix('/') {
        node.kind == Kind::Group && fits(label, &node.label)
    } else if let Some((label, note)) = key.strip_suffix(')').and_then(|it| it.split_once(" (")) {
        fits(label, &node.label) && fits(note, &node.note)
    } else if let Some((label, value)) = key.split_once(" = ") {
        label == node.label && matches!(&node.value, Value::Name(name) if fits(value, name))
    } else {
        fits(key, &node.label)
    }
}
