//! `reflect`: the sheets that the page shows as tabs.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::output::{Output, STRONG};
use super::{Opened, Session, columns};
use crate::Document;
use crate::model::{Body, Interface, Matrix, Overview, Section, printable};
use crate::sheets::sheets;

#[derive(Serialize)]
struct Json {
    #[serde(flatten)]
    interface: Interface,
    overview: Overview,
}

pub fn run(session: &mut Session, paths: Vec<PathBuf>) -> io::Result<()> {
    session.show(paths, Document::diagnostics, write)
}

fn write(out: &mut Output, shader: &Opened) -> io::Result<()> {
    let document = shader.document;
    let (overview, interface) = (document.overview(), document.interface());
    if out.is_json() {
        return out.json(shader, Json { interface, overview }, document.diagnostics());
    }
    out.heading(shader, &overview.title)?;
    let sheets = sheets(&overview, &interface);
    sheets.iter().flat_map(|sheet| &sheet.sections).try_for_each(|it| write_section(out, it))
}

fn write_section(out: &mut Output, section: &Section) -> io::Result<()> {
    let (header, rows): (_, Vec<Vec<String>>) = match &section.body {
        Body::Facts(facts) => {
            (None, facts.iter().map(|fact| vec![fact.label.clone(), fact.value.clone()]).collect())
        }
        Body::Table(table) => {
            let rows = table.rows.iter();
            let rows = rows.map(|row| row.cells.iter().map(|cell| cell.text.clone()).collect());
            (Some(&table.columns), rows.collect())
        }
        Body::Matrix(matrix) => (None, dependencies(matrix)),
        Body::Text(lines) => (None, lines.iter().map(|line| vec![line.text.clone()]).collect()),
        Body::Layout(_) => (None, Vec::new()),
        Body::Packing(_) => return Ok(()),
    };
    let strong = out.style(STRONG);
    if !section.title.is_empty() {
        let note = section.note.iter().map(|note| format!(" ({note})")).collect::<String>();
        writeln!(out, "\n{strong}{}{strong:#}{}", printable(&section.title), printable(&note))?;
    }
    columns::write(out, header, &rows)
}

fn dependencies(matrix: &Matrix) -> Vec<Vec<String>> {
    let row = |(index, lane): (usize, &_)| {
        let affected = matrix.affected_by(index);
        (!affected.is_empty()).then(|| vec![ToString::to_string(lane), format!("→ {affected}")])
    };
    let rows: Vec<_> = matrix.rows.iter().enumerate().filter_map(row).collect();
    if rows.is_empty() { vec![vec!["none".to_owned()]] } else { rows }
}
