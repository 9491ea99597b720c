//! `list`: a line for each shader.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::output::Output;
use super::{Opened, Session};
use crate::Document;
use crate::model::{grouped, printable};

#[derive(Serialize)]
struct Json<'a> {
    stage: Option<&'a str>,
    size: usize,
}

pub fn run(session: &mut Session, paths: Vec<PathBuf>) -> io::Result<()> {
    session.show(paths, Document::opening_diagnostics, write)
}

fn write(out: &mut Output, shader: &Opened) -> io::Result<()> {
    let (document, stage) = (shader.document, shader.document.stage());
    let (stage, size) = (stage.as_deref(), document.bytes().len());
    if out.is_json() {
        return out.json(shader, Json { stage, size }, document.opening_diagnostics());
    }
    let (format, size) = (document.format().title(), grouped(size as u64));
    writeln!(out, "{format:6}  {:14}{size:>11}  {}", stage.unwrap_or("-"), printable(shader.name))
}
