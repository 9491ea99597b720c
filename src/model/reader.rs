//! A cursor that yields each field's typed value and records its labelled span in one step,
//! so that the typed model and the tree cannot disagree.

use std::borrow::Cow;

use bytes::Bytes;

use super::Order;
use super::{
    BitField, Bits, Children, Diagnostic, Diagnostics, Field, Kind, Node, Span, Spanned, Value,
    codes, counted,
};

codes! {
    TRUNCATED = "read/truncated": "The data ends in the middle of a field or table.";
    pub(super) OUT_OF_BOUNDS = "read/offset-out-of-bounds": "An offset points outside the data that it indexes.";
    pub(super) UNTERMINATED = "read/unterminated-string": "A string has no closing zero byte.";
}

/// Reading cannot go on here. The reason has been reported, and earlier fields stay in the tree.
#[derive(Clone, Copy, Debug)]
pub struct Stopped;

pub type Read<T> = Result<T, Stopped>;

/// Whether a reader records nodes. A parser runs without to open a file, and again with when
/// someone looks at the tree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tree {
    Skip,
    Build,
}

const USUAL_RECORDS: u32 = 64;

type Label = Cow<'static, str>;

pub struct Reader<'a> {
    file: &'a Bytes,
    bounds: Span,
    position: u32,
    /// The groups being read, outermost first. Empty when no tree is built.
    open: Vec<(Node, Vec<Node>)>,
    diagnostics: Diagnostics,
}

impl<'a> Reader<'a> {
    pub fn new(file: &'a Bytes, bounds: Span, tree: Tree) -> Self {
        let bounds = bounds.within(Span::of(file));
        let root = (tree == Tree::Build)
            .then(|| (Node::group("", bounds, Children::default()), Vec::new()));
        Self {
            file,
            bounds,
            position: bounds.offset,
            open: root.into_iter().collect(),
            diagnostics: Diagnostics::default(),
        }
    }

    /// The group of everything that was read, and what was wrong.
    pub fn finish(mut self) -> (Node, Diagnostics) {
        let empty = || Node::group("", self.bounds, Children::default());
        let root = self.open.pop().map_or_else(empty, |open| close(open, self.bounds, self.file));
        (root, self.diagnostics)
    }

    pub fn file(&self) -> &'a Bytes {
        self.file
    }

    pub fn position(&self) -> u32 {
        self.position
    }

    /// The innermost region, which reading cannot leave.
    pub fn bounds(&self) -> Span {
        self.bounds
    }

    pub fn remaining(&self) -> Span {
        Span::between(self.position, self.bounds.end())
    }

    /// As much of `span` as lies in the region.
    #[inline]
    pub fn bytes(&self, span: Span) -> &'a [u8] {
        self.file.get(span.within(self.bounds).range()).unwrap_or_default()
    }

    pub fn report(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic);
    }

    /// How many problems have been reported, so that a caller can tell whether a step added any.
    pub fn problem_count(&self) -> u32 {
        self.diagnostics.total()
    }

    /// Reports why reading cannot go on.
    pub fn stop(&mut self, diagnostic: Diagnostic) -> Stopped {
        self.report(diagnostic);
        Stopped
    }

    /// Moves to `position`, or to the nearer end of the region.
    pub fn seek(&mut self, position: u32) {
        self.position = Span::new(position, 0).within(self.bounds).offset;
    }

    /// Moves to where the offset field `pointer` leads, counting from `origin`.
    pub fn follow(&mut self, what: &str, origin: u32, pointer: Spanned<u32>) -> Read<()> {
        let target = origin.saturating_add(pointer.value);
        if !self.bounds.covers(Span::new(target, 0)) {
            let (offset, size) = (pointer.value, self.bounds.end().saturating_sub(origin));
            let message = format!(
                "The offset of {what} is `{offset}`, but the data ends after {}",
                counted(size, "byte")
            );
            return Err(self.stop(Diagnostic::error(OUT_OF_BOUNDS, pointer.span, message)));
        }
        self.position = target;
        Ok(())
    }

    /// Takes the next `length` bytes, without giving them an owner.
    #[inline]
    pub fn take(&mut self, what: &str, length: u64) -> Read<Span> {
        match u32::try_from(length) {
            Ok(length) if length <= self.remaining().length => {
                let span = Span::new(self.position, length);
                self.position = span.end();
                Ok(span)
            }
            _ => Err(self.truncated(what, length)),
        }
    }

    #[cold]
    fn truncated(&mut self, what: &str, length: u64) -> Stopped {
        let rest = self.remaining();
        let (needed, left) = (counted(length, "byte"), counted(rest.length, "byte"));
        let message = format!("`{what}` needs {needed}, but the data ends after {left}");
        self.stop(Diagnostic::error(TRUNCATED, rest, message))
    }

    /// The value at `offset`, without moving or recording.
    #[inline]
    pub fn peek_at<T: Field>(&self, offset: u32) -> Option<T> {
        T::decode(self.bytes(Span::new(offset, T::SIZE)))
    }

    #[inline]
    fn next<T: Field>(&mut self, what: &str) -> Read<Spanned<T>> {
        let span = Span::new(self.position, T::SIZE);
        let rest = self.file.get(span.offset as usize..self.bounds.end() as usize);
        let Some(bytes) = rest.and_then(|rest| rest.get(..T::SIZE as usize)) else {
            return Err(self.truncated(what, T::SIZE.into()));
        };
        self.position += T::SIZE;
        Ok(Spanned { value: T::decode(bytes).ok_or(Stopped)?, span })
    }

    #[inline]
    pub fn field<T: Field>(&mut self, label: &'static str) -> Read<Spanned<T>> {
        let field = self.next::<T>(label)?;
        self.attach(|| Node::field(label, field.span, field.value.value()));
        Ok(field)
    }

    /// An offset that counts from `origin`, linked to its target. 0 leads nowhere.
    pub fn offset(&mut self, label: &'static str, origin: u32) -> Read<Spanned<u32>> {
        let offset = self.field::<u32>(label)?;
        let target = Span::new(origin.saturating_add(offset.value), 4);
        let is_sound = offset.value != 0 && Span::of(self.file).covers(target);
        self.describe_last(|node| node.link = is_sound.then_some(target));
        Ok(offset)
    }

    /// An integer that opens into `fields`, given from the lowest bit up. Bytes that none of them
    /// touches show as reserved.
    pub fn packed<T: Field + Into<u64>>(
        &mut self,
        label: &'static str,
        fields: &[BitField],
    ) -> Read<Spanned<T>> {
        let packed = self.next::<T>(label)?;
        self.attach(|| packed_node(label, packed.map(Into::into), fields));
        Ok(packed)
    }

    /// A mask that opens into its set bits; `names[n]` is the name of bit `n`, or empty.
    pub fn flags<T: Field + Into<u64>>(
        &mut self,
        label: &'static str,
        names: &[&'static str],
    ) -> Read<Spanned<T>> {
        let mask = self.next::<T>(label)?;
        self.attach(|| flags_node(label, mask.map(Into::into), names));
        Ok(mask)
    }

    /// A string and its closing zero.
    pub fn string(&mut self, label: &'static str) -> Read<Spanned<Cow<'a, str>>> {
        let rest = self.remaining();
        let bytes = self.bytes(rest);
        let Some(length) = memchr::memchr(0, bytes) else {
            let message = format!("`{label}` runs to the end of the data without a closing zero");
            return Err(self.stop(Diagnostic::error(UNTERMINATED, rest, message)));
        };
        let span = self.take(label, length as u64 + 1)?;
        let value = String::from_utf8_lossy(&bytes[..length]);
        self.attach(|| Node::new(Kind::Text, label, span, Value::Text(value.to_string())));
        Ok(Spanned { value, span })
    }

    /// `length` bytes of padding, payload or unknown data.
    pub fn skip(&mut self, kind: Kind, label: &'static str, length: u32) -> Read<Span> {
        let span = self.take(label, length.into())?;
        if !span.is_empty() {
            self.attach(|| Node::sized(kind, label, span));
        }
        Ok(span)
    }

    /// The rest of the region, as padding, payload or unknown data.
    pub fn skip_rest(&mut self, kind: Kind, label: &'static str) -> Read<Span> {
        self.skip(kind, label, self.remaining().length)
    }

    /// Groups what `read` reads from here on.
    #[inline]
    pub fn group<T>(&mut self, label: impl Into<Label>, read: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.position;
        self.begin(label);
        let result = read(self);
        self.end(Span::between(start, self.position));
        result
    }

    /// Groups `span` and confines `read` to it, so that damage inside stops nothing outside.
    /// Reading goes on after the span.
    pub fn region<T>(
        &mut self,
        label: impl Into<Label>,
        span: Span,
        read: impl FnOnce(&mut Self) -> Read<T>,
    ) -> Option<T> {
        self.begin(label);
        let (span, result) = (span.within(self.bounds), self.confined(span, read));
        self.end(span);
        result.ok()
    }

    /// Confines `read` to `span`, without a group. Reading goes on after the span.
    pub fn confined<T>(&mut self, span: Span, read: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, span) = (self.bounds, span.within(self.bounds));
        (self.bounds, self.position) = (span, span.offset);
        let result = read(self);
        (self.bounds, self.position) = (outer, span.end());
        result
    }

    /// A table of `count` records, `stride` bytes apart, of which `read` reads one. The records
    /// that fit come back even if the table overruns; reading then stops at the next field.
    /// Their nodes are made on demand, by calling `read` again. It labels its record with
    /// [`Self::describe_group`], or by reading a single node that fills it.
    pub fn records<T>(
        &mut self,
        label: &'static str,
        count: u32,
        stride: u32,
        read: impl Fn(&mut Reader, u32) -> Read<T> + Send + Sync + 'static,
    ) -> Vec<T> {
        let fitting = count.min(self.remaining().length.checked_div(stride).unwrap_or(0));
        if fitting < count {
            self.truncated(label, u64::from(count) * u64::from(stride.max(1)));
        }
        let table = Span::new(self.position, fitting * stride);
        let record = move |index| Span::new(table.offset + index * stride, stride);
        let open = std::mem::take(&mut self.open);
        let mut values = Vec::with_capacity(fitting.min(USUAL_RECORDS) as usize);
        values.extend(
            (0..fitting).map_while(|index| self.confined(record(index), |r| read(r, index)).ok()),
        );
        self.open = open;
        self.position = if fitting < count { self.bounds.end() } else { table.end() };
        let file = self.file;
        self.attach(|| {
            let file = file.clone();
            let records = Children::indexed(fitting as usize, move |index| {
                let mut reader = Reader::new(&file, record(index as u32), Tree::Build);
                // Any problem was reported when the values were read.
                let _ = read(&mut reader, index as u32);
                record_node(reader.finish().0, index)
            });
            let value = Value::Unsigned(count.into());
            Node { value, ..Node::group(label, table, records) }
        });
        values
    }

    /// Adds a node that was not read here, if a tree is being built.
    #[inline]
    pub fn attach(&mut self, make: impl FnOnce() -> Node) {
        if let Some((_, children)) = self.open.last_mut() {
            std::hint::cold_path();
            children.push(make());
        }
    }

    /// Improves the label, value or link of what was just read, if a tree is being built.
    #[inline]
    pub fn describe_last(&mut self, describe: impl FnOnce(&mut Node)) {
        if let Some(node) = self.open.last_mut().and_then(|(_, children)| children.last_mut()) {
            describe(node);
        }
    }

    /// Improves the label, note or summary of the group being read, if a tree is being built.
    #[inline]
    pub fn describe_group(&mut self, describe: impl FnOnce(&mut Node)) {
        if let Some((group, _)) = self.open.last_mut() {
            describe(group);
        }
    }

    #[inline]
    fn begin(&mut self, label: impl Into<Label>) {
        if !self.open.is_empty() {
            let group = Node::group(label, Span::default(), Children::default());
            self.open.push((group, Vec::new()));
        }
    }

    #[inline]
    fn end(&mut self, span: Span) {
        if let Some(open) = self.open.pop() {
            let group = close(open, span, self.file);
            self.attach(|| group);
        }
    }
}

/// Puts a group's children in file order, and gives the bytes between them an owner.
fn close((group, mut read): (Node, Vec<Node>), span: Span, file: &[u8]) -> Node {
    read.order_by(|node| node.span.offset);
    // Something that several offsets lead to is read once for each.
    read.dedup_by(|a, b| (a.span, a.bits) == (b.span, b.bits) && !a.span.is_empty());
    let span = read.iter().fold(span, |span, node| span.join(node.span));
    let mut children = Vec::with_capacity(read.len());
    let mut covered = span.offset;
    for node in read {
        children.extend(gap(Span::between(covered, node.span.offset), file));
        covered = covered.max(node.span.end());
        children.push(node);
    }
    children.extend(gap(Span::between(covered, span.end()), file));
    Node { span, children: children.into(), ..group }
}

/// Microsoft's compilers pad with `0xAB`.
pub(super) fn is_filler(byte: u8) -> bool {
    matches!(byte, 0 | 0xAB)
}

/// The owner of bytes that nothing else accounts for, unless there are none.
pub(crate) fn gap(span: Span, file: &[u8]) -> Option<Node> {
    Some(match file.get(span.range())? {
        [] => return None,
        bytes if bytes.len() < 4 && bytes.iter().copied().all(is_filler) => {
            Node::sized(Kind::Padding, "Padding", span)
        }
        _ => Node::sized(Kind::Unknown, "Unknown bytes", span),
    })
}

fn record_node(record: Node, index: usize) -> Node {
    match record.children.get(0) {
        _ if !record.label.is_empty() => record,
        Some(only) if record.children.len() == 1 => only,
        _ => Node { label: format!("[{index}]").into(), ..record },
    }
}

fn packed_node(label: &'static str, packed: Spanned<u64>, fields: &[BitField]) -> Node {
    let node = |field: BitField| {
        let (span, bits) = Bits::place(packed.span.offset, field.shift.into(), field.width);
        let value = (field.show)(field.of(packed.value));
        Node { bits: Some(bits), ..Node::field(field.label, span, value) }
    };
    let reserved = |from: u32, to: u32| {
        let untouched_byte = from.next_multiple_of(8) + 8 <= to;
        untouched_byte.then(|| node(BitField::number("Reserved", from, to - from)))
    };
    let (mut children, mut next_bit) = (Vec::new(), 0);
    for &field in fields {
        children.extend(reserved(next_bit, field.shift));
        children.push(node(field));
        next_bit = field.shift + field.width;
    }
    children.extend(reserved(next_bit, packed.span.length * 8));
    let value = Value::Hex(packed.value);
    Node { value, ..Node::group(label, packed.span, children.into()) }
}

fn flags_node(label: &'static str, mask: Spanned<u64>, names: &[&'static str]) -> Node {
    if mask.value == 0 {
        return Node::field(label, mask.span, "none".into());
    }
    let name = |bit: u32| names.get(bit as usize).filter(|name| !name.is_empty());
    let set: Vec<_> = (0..64)
        .filter(|bit| mask.value >> bit & 1 == 1)
        .map(|bit| BitField::flag(name(bit).unwrap_or(&"Unknown flag"), bit))
        .collect();
    let node = packed_node(label, mask, &set);
    let rename = |mut child: Node| {
        if child.label == "Reserved" {
            (child.label, child.value) = ("Other flags".into(), "no".into());
        }
        child
    };
    let children = node.children.iter().map(rename).collect::<Vec<_>>().into();
    Node { children, ..node }
}
