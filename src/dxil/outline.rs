//! The bitstream as a tree. A block is indexed when it is opened, and an entry decoded when shown.

use std::borrow::Cow;
use std::sync::Arc;

use bytes::Bytes;

use super::bitstream::{Block, Catalog, DEEPEST, Encoding, Entry, Extent, Item, Observer, Walk};
use super::records::{Names, block_name};
use crate::model::{Children, Kind, Node, Selection, Span, Value, byte_size};

const SUMMARY_OPERANDS: usize = 12;
const SUMMARY_CHARACTERS: usize = 120;

pub fn outline(file: &Bytes, bitcode: Span) -> Node {
    let Some(top) = Block::top(file, bitcode) else {
        return Node::sized(Kind::Opaque, "Bitcode", bitcode);
    };
    let magic = Node::field("Magic", top.header().span(), "BC 0xC0DE".into());
    let children = Children::from(vec![magic]).followed_by(entries(file.clone(), top, None, 0));
    Node { value: byte_size(bitcode.length).into(), ..Node::group("Bitcode", bitcode, children) }
}

fn node(kind: Kind, label: impl Into<Cow<'static, str>>, extent: Extent, value: Value) -> Node {
    let Selection { span, bits } = extent.into();
    Node { bits, ..Node::new(kind, label, span, value) }
}

fn entries(file: Bytes, block: Block, mut catalog: Option<Arc<Catalog>>, depth: u32) -> Children {
    Children::deferred(move || {
        let (mut walk, mut numbers) = (Walk::new(block, catalog.as_deref()), Vec::new());
        let mut starts = Vec::new();
        while depth <= DEEPEST && walk.position < block.extent.end {
            let start = walk.position;
            let Ok(entry) = walk.next(&file, &mut numbers) else { break };
            starts.push(start);
            match entry {
                Entry::End => break,
                Entry::Block(inner) if inner.id == Block::INFO && catalog.is_none() => {
                    catalog = Some(Catalog::read(&file, inner).into());
                }
                _ => {}
            }
        }
        let rest = Extent { start: walk.position, end: block.extent.end };
        let rest = (rest.length() > 0).then(|| {
            node(Kind::Unknown, "Unread bits", rest, byte_size(rest.span().length).into())
        });
        let opened = Arc::new(Opened { file, walk, catalog, depth });
        Children::indexed(starts.len(), move |index| opened.entry(starts[index]))
            .followed_by(Vec::from_iter(rest).into())
    })
}

struct Opened {
    file: Bytes,
    walk: Walk,
    catalog: Option<Arc<Catalog>>,
    depth: u32,
}

type Seen = Vec<(Item, Extent, u64)>;

impl Observer for Seen {
    fn see(&mut self, item: Item, extent: Extent, value: u64) {
        self.push((item, extent, value));
    }
}

impl Opened {
    fn entry(self: &Arc<Self>, start: u32) -> Node {
        let mut numbers = Vec::new();
        let read = self.walk.entry_at(&self.file, start, &mut numbers, &mut ());
        // The walk has read it once.
        let (entry, end) = read.unwrap_or((Entry::End, start));
        let names = numbers.first().map(|&code| Names::of(self.walk.block.id, code));
        let (names, opened) = (names.unwrap_or_default(), Arc::clone(self));
        let mut children = Children::deferred(move || opened.fields(start, names).into());
        let numbered = |name: Option<&'static str>, noun, number: u64| {
            name.map_or_else(|| format!("{noun} {number}").into(), Cow::Borrowed)
        };
        let extent = Extent { start, end };
        let topic = match entry {
            Entry::Block(_) => "block",
            Entry::Record => "record",
            Entry::End | Entry::Abbreviation(_) => "",
        };
        let (label, value) = match entry {
            Entry::End => ("End of block".into(), Value::None),
            Entry::Abbreviation(encodings) => {
                let words: Vec<_> = encodings.iter().take(SUMMARY_OPERANDS).map(spell).collect();
                ("Abbreviation".into(), listed(words, encodings.len()))
            }
            Entry::Record => {
                (numbered(names.record, "Record", numbers[0]), summary(names, &numbers[1..]))
            }
            Entry::Block(block) => {
                let header = node(Kind::Group, "Block header", block.header(), Value::None);
                let body = entries(self.file.clone(), block, self.catalog.clone(), self.depth + 1);
                children = Children::from(vec![Node { children, ..header }]).followed_by(body);
                let label = numbered(block_name(block.id), "Block", block.id.into());
                (label, byte_size(extent.span().length).into())
            }
        };
        Node { topic, children, ..node(Kind::Group, label, extent, value) }
    }

    fn fields(&self, start: u32, names: Names) -> Vec<Node> {
        let (mut seen, mut numbers) = (Seen::new(), Vec::new());
        let _ = self.walk.entry_at(&self.file, start, &mut numbers, &mut seen);
        let text_start = names.text_start().map_or(usize::MAX, |operand| operand + 1);
        let (mut nodes, mut index) = (Vec::new(), 0);
        for run in seen.chunk_by(|a, b| a.0 == Item::Number && b.0 == Item::Number) {
            for (at, &(item, mut extent, value)) in run.iter().enumerate() {
                let (kind, label, value) = match item {
                    Item::Named(label) => (Kind::Field, label, Value::Unsigned(value)),
                    Item::Padding => (Kind::Padding, "Alignment", Value::Unsigned(value)),
                    Item::Encoding(encoding) => (Kind::Field, "Operand", spell(&encoding).into()),
                    Item::Number if index == 0 => (Kind::Field, "Code", Value::Unsigned(value)),
                    Item::Number if index < text_start => {
                        (Kind::Field, names.operand(index - 1), Value::Unsigned(value))
                    }
                    Item::Number => {
                        extent.end = run[run.len() - 1].1.end;
                        let text = text(run[at..].iter().map(|it| it.2));
                        (Kind::Text, names.operand(text_start - 1), Value::Text(text))
                    }
                };
                index += usize::from(item == Item::Number);
                // An abbreviation's literals take no bits; the record's summary shows them.
                nodes.extend((extent.length() > 0).then(|| node(kind, label, extent, value)));
                if kind == Kind::Text {
                    break;
                }
            }
        }
        nodes
    }
}

fn text(characters: impl Iterator<Item = u64>) -> String {
    String::from_utf8_lossy(&characters.map(|it| it as u8).collect::<Vec<_>>()).into_owned()
}

fn spell(encoding: &Encoding) -> String {
    match encoding {
        Encoding::Literal(value) => format!("literal {value}"),
        Encoding::Fixed(width) => format!("fixed({width})"),
        Encoding::Variable(width) => format!("vbr({width})"),
        Encoding::Array => "array".to_owned(),
        Encoding::Char6 => "char6".to_owned(),
        Encoding::Blob => "blob".to_owned(),
    }
}

fn listed(words: Vec<String>, total: usize) -> Value {
    match words.len() {
        0 => Value::None,
        shown if shown < total => format!("{}, …", words.join(", ")).into(),
        _ => words.join(", ").into(),
    }
}

fn summary(names: Names, operands: &[u64]) -> Value {
    let Some(characters) = names.text_start().and_then(|start| operands.get(start..)) else {
        let words = operands.iter().take(SUMMARY_OPERANDS).map(u64::to_string);
        return listed(words.collect(), operands.len());
    };
    let start = text(characters.iter().copied().take(SUMMARY_CHARACTERS));
    Value::Text(if characters.len() > SUMMARY_CHARACTERS { start + "…" } else { start })
}
