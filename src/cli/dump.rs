//! `dump`: the tree.

use std::io::{self, Write};
use std::path::PathBuf;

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
    let quiet = out.style(QUIET);
    let label = out.style(if depth == 0 { STRONG } else { Default::default() });
    let (span, indent) = (node.span, depth * 2);
    write!(out, "{quiet}{:08X} {:8}{quiet:#}  {:indent$}", span.offset, span.length, "")?;
    write!(out, "{label}{}{label:#}", printable(&node.label))?;
    if !node.note.is_empty() {
        write!(out, " {quiet}({}){quiet:#}", printable(&node.note))?;
    }
    if let Some(bits) = node.bits {
        let first = u64::from(span.offset.saturating_sub(origin)) * 8 + u64::from(bits.offset);
        match u64::from(bits.length) {
            ..2 => write!(out, " {quiet}[bit {first}]{quiet:#}")?,
            length => write!(out, " {quiet}[bits {first}-{}]{quiet:#}", first + length - 1)?,
        }
    }
    match &node.value {
        Value::None => {}
        Value::Name(name) => write!(out, ": {}", printable(name))?,
        Value::Text(text) => write!(out, ": \"{}\"", printable(text))?,
        number => write!(out, ": {number}")?,
    }
    writeln!(out)
}
