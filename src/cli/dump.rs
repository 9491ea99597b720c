//! `dump`: the tree.

use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::Style;
use serde::Serialize;

use super::output::{Output, QUIET, STRONG};
use super::{Opened, Session};
use crate::Document;
use crate::model::{Children, Node, Value, printable};

#[derive(Serialize)]
struct Json {
    tree: Children,
}

pub fn run(session: &mut Session, paths: Vec<PathBuf>) -> io::Result<()> {
    session.show(paths, Document::diagnostics, write)
}

fn write(out: &mut Output, shader: &Opened) -> io::Result<()> {
    let document = shader.document;
    let tree = document.outline();
    if out.is_json() {
        return out.json(shader, Json { tree }, document.diagnostics());
    }
    out.heading(shader, &document.overview().title)?;
    let quiet = out.style(QUIET);
    writeln!(out, "{quiet}  offset   length{quiet:#}")?;
    write_nodes(out, &tree, 0, 0)
}

fn write_nodes(out: &mut Output, nodes: &Children, origin: u32, depth: usize) -> io::Result<()> {
    nodes.iter().try_for_each(|node| {
        write_row(out, &node, origin, depth)?;
        write_nodes(out, &node.children, node.span.offset, depth + 1)
    })
}

/// Bits are numbered from `origin`, the start of the parent.
fn write_row(out: &mut Output, node: &Node, origin: u32, depth: usize) -> io::Result<()> {
    let (span, mut digits) = (node.span, itoa::Buffer::new());
    // By hand, as formatting would take most of the time.
    let (mut start, length) = (*b"                 ", digits.format(span.length));
    for (place, digit) in start[..8].iter_mut().rev().enumerate() {
        *digit = b"0123456789ABCDEF"[(span.offset >> (4 * place)) as usize & 15];
    }
    out.styled(QUIET, &[&start[..17 - length.len().min(8)], length.as_bytes()])?;
    (0..=depth).try_for_each(|_| out.write_all(b"  "))?;
    let label = if depth == 0 { STRONG } else { Style::new() };
    out.styled(label, &[printable(&node.label).as_bytes()])?;
    if !node.note.is_empty() {
        out.styled(QUIET, &[b" (", printable(&node.note).as_bytes(), b")"])?;
    }
    if let Some(bits) = node.bits {
        let first = u64::from(span.offset.saturating_sub(origin)) * 8 + u64::from(bits.offset);
        let (mut more_digits, last) =
            (itoa::Buffer::new(), (first + u64::from(bits.length)).saturating_sub(1));
        let [first, last] = [digits.format(first), more_digits.format(last)].map(str::as_bytes);
        match bits.length {
            ..2 => out.styled(QUIET, &[b" [bit ", first, b"]"])?,
            _ => out.styled(QUIET, &[b" [bits ", first, b"-", last, b"]"])?,
        }
    }
    match &node.value {
        Value::None => {}
        Value::Name(name) => out.styled(Style::new(), &[b": ", printable(name).as_bytes()])?,
        Value::Text(text) => write!(out, ": \"{}\"", printable(text))?,
        number => write!(out, ": {number}")?,
    }
    out.write_all(b"\n")
}
