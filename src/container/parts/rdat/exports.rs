//! A library's functions and subobjects, for the Exports tab and for `reflect`.

use bytes::Bytes;

use super::record::{Entry, Record};
use super::schema::{self, Blob, Element, Form};
use super::{NONE, RuntimeData};
use crate::model::{
    Body, Cell, Export, Fact, Interface, Reader, Section, Sheet, Spanned, Subobject, Table, Tree,
    byte_size,
};
use crate::root_signature::RootSignature;

/// Records can share arrays and strings, so a small part could be spelt out without end.
const MOST_TEXT: usize = 32 << 20;
/// What each item counts for, on top of its text.
const ITEM_COST: usize = 32;

struct Speller<'a> {
    data: &'a RuntimeData,
    file: &'a Bytes,
    room: usize,
}

impl RuntimeData {
    pub fn describe(&self, file: &Bytes, interface: &mut Interface) {
        let mut speller = Speller { data: self, file, room: MOST_TEXT };
        let functions = self.rows(file, schema::FUNCTIONS);
        interface.exports = functions.map_while(|it| speller.export(&it)).collect();
        let subobjects = self.rows(file, schema::SUBOBJECTS);
        interface.subobjects = subobjects.map_while(|it| speller.subobject(&it)).collect();
        let mut sections = sections(&interface.exports, &interface.subobjects);
        if let Some(first) = sections.first_mut() {
            let cut = || "Cut short: the tree shows all".to_owned();
            first.note = (speller.room == 0).then(cut);
            interface.extra_sheets.push(Sheet { title: "Exports".to_owned(), sections });
        }
    }
}

impl Speller<'_> {
    fn spend(&mut self, length: usize) -> Option<()> {
        self.room = self.room.saturating_sub(length + ITEM_COST);
        (self.room > 0).then_some(())
    }

    fn export(&mut self, record: &Record) -> Option<Export> {
        let mut text = |label| self.spanned(record.get(label)?);
        let (name, mangled_name) = (text(schema::NAME)?, text(schema::MANGLED_NAME)?);
        let (kind, minimum_model) = (text(schema::KIND)?, text(schema::TARGET)?);
        let node = self.data.row(self.file, schema::NODES, record.value(schema::NODE));
        Some(Export {
            name,
            mangled_name,
            kind,
            minimum_model,
            payload_size: record.get(schema::PAYLOAD)?.field,
            attribute_size: record.get(schema::ATTRIBUTE)?.field,
            resources: self.list(record.get(schema::BOUND)?)?,
            dependencies: self.list(record.get(schema::DEPENDENCIES)?)?,
            node: node.map_or(Some(Vec::new()), |node| self.facts(&node))?,
            span: record.span,
        })
    }

    fn subobject(&mut self, record: &Record) -> Option<Subobject> {
        Some(Subobject {
            name: self.spanned(record.get(schema::NAME)?)?,
            kind: self.spanned(record.get(schema::KIND)?)?,
            settings: self.facts(record)?,
            span: record.span,
        })
    }

    /// The fields that say something, with attributes in place of their list.
    fn facts(&mut self, record: &Record) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for &entry in &record.entries {
            let Entry { label, field, .. } = entry;
            match entry.form {
                _ if [schema::KIND, schema::NAME].contains(&label) => {}
                Form::Array(Element::Row(table)) => {
                    for index in self.data.elements(self.file, field.value) {
                        self.spend(0)?;
                        let Some(row) = self.data.row(self.file, table, index.value) else {
                            continue;
                        };
                        let inner = self.facts(&row)?;
                        match row.get(schema::KIND) {
                            Some(_) => facts.extend(inner),
                            None => facts.push(Fact::new(label, joined(&inner), row.span)),
                        }
                    }
                }
                _ => facts.push(Fact::new(label, self.text(entry)?, field.span)),
            }
        }
        facts.retain(|fact| !fact.value.is_empty());
        Some(facts)
    }

    fn spanned(&mut self, entry: Entry) -> Option<Spanned<String>> {
        Some(Spanned::new(self.text(entry)?, entry.field.span))
    }

    fn text(&mut self, entry: Entry) -> Option<String> {
        let value = entry.field.value;
        let text = match entry.form {
            Form::Scalar(_, show) => show(value).to_string(),
            Form::Flags(_, names) => {
                let name = |bit: usize| match names.get(bit) {
                    None | Some(&"") => format!("bit {bit}"),
                    Some(name) => name.to_lowercase(),
                };
                (0..32).filter(|bit| value >> bit & 1 == 1).map(name).collect::<Vec<_>>().join(", ")
            }
            Form::Packed(_, fields) => {
                let shown = fields.iter().map(|it| {
                    format!("{} {}", it.label.to_lowercase(), (it.show)(it.of(value.into())))
                });
                shown.collect::<Vec<_>>().join(", ")
            }
            Form::Text => self.element(Element::Text, value),
            Form::Row(table) => self.element(Element::Row(table), value),
            Form::Array(_) => self.list(entry)?.value.join(", "),
            Form::Raw(blob) => {
                self.spend(entry.size as usize)?;
                let span = self
                    .data
                    .blob(value, entry.size)
                    .filter(|_| matches!(blob, Blob::RootSignature));
                let mut r = Reader::new(self.file, span.unwrap_or_default(), Tree::Skip);
                RootSignature::read(&mut r)
                    .map_or_else(|_| byte_size(entry.size), |it| it.describe().text)
            }
            Form::ByKind(_) | Form::Include(_) | Form::Later => String::new(),
        };
        self.spend(text.len()).map(|()| text)
    }

    fn list(&mut self, entry: Entry) -> Option<Spanned<Vec<String>>> {
        let Form::Array(kind) = entry.form else { return None };
        let texts = self.data.elements(self.file, entry.field.value).map(|it| {
            let text = self.element(kind, it.value);
            self.spend(text.len()).map(|()| text)
        });
        Some(Spanned::new(texts.collect::<Option<_>>()?, entry.field.span))
    }

    /// A record goes by its name, and a node by its index too.
    fn element(&self, kind: Element, value: u32) -> String {
        match kind {
            Element::Number => value.to_string(),
            Element::Text => self.data.name(self.file, value),
            Element::Row(table) => {
                let Some(row) = self.data.row(self.file, table, value) else {
                    return String::new();
                };
                let name = self.element(Element::Text, row.value(schema::NAME));
                match row.value(schema::INDEX) {
                    0 | NONE => name,
                    index => format!("{name}[{index}]"),
                }
            }
        }
    }
}

fn joined(facts: &[Fact]) -> String {
    let facts = facts.iter().map(|fact| format!("{}: {}", fact.label, fact.value));
    facts.collect::<Vec<_>>().join("; ")
}

fn sections(exports: &[Export], subobjects: &[Subobject]) -> Vec<Section> {
    let size =
        |size| Cell::of(size, |&it: &u32| if it == 0 { String::new() } else { byte_size(it) });
    let list = |list| Cell::of(list, |names: &Vec<String>| names.join(", "));
    let functions = Table::new(
        ["Name", "Kind", "Payload", "Attributes", "Resources", "Calls", "Model"],
        exports.iter().map(|it| {
            let calls = Cell::of(&it.dependencies, |names| {
                names.iter().map(|name| unmangled(name)).collect::<Vec<_>>().join(", ")
            });
            let (name, kind) = (Cell::plain(&it.name), Cell::plain(&it.kind));
            let (payload, attributes) = (size(&it.payload_size), size(&it.attribute_size));
            let model = Cell::plain(&it.minimum_model);
            (it.span, [name, kind, payload, attributes, list(&it.resources), calls, model])
        }),
    );
    let subobjects = Table::new(
        ["Name", "Kind", "Settings"],
        subobjects.iter().map(|it| {
            (
                it.span,
                [Cell::plain(&it.name), Cell::plain(&it.kind), Cell::text(joined(&it.settings))],
            )
        }),
    );
    let tables = [("Functions", functions), ("Subobjects", subobjects)].into_iter();
    let tables = tables.filter(|(_, table)| !table.rows.is_empty());
    let nodes = exports.iter().filter(|it| !it.node.is_empty());
    let nodes = nodes
        .map(|it| Section::new(format!("Node {}", it.name.value), Body::Facts(it.node.clone())));
    tables.map(|(title, table)| Section::new(title, Body::Table(table))).chain(nodes).collect()
}

/// `\u{1}?shade@@YAXXZ` as `shade`.
fn unmangled(name: &str) -> &str {
    name.strip_prefix("\u{1}?").and_then(|rest| rest.split('@').next()).unwrap_or(name)
}
