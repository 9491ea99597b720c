//! `link`: whether stages fit each other and their root signature.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::batch::{self, Item};
use super::output::{BAD, GOOD, Output, QUIET, STRONG};
use super::{Held, Session, columns, input, problems};
use crate::analysis::{self, Board, Column, LinkReport, MOST_STAGES};
use crate::intake::Entry;
use crate::model::{Diagnostic, counted, printable};

#[derive(Serialize)]
struct Json<'a> {
    files: &'a [String],
    /// Something was checked, and no error found.
    valid: bool,
    unchecked: &'a [String],
    diagnostics: Vec<InFile<'a>>,
    omitted: u32,
}

#[derive(Serialize)]
struct InFile<'a> {
    file: &'a str,
    #[serde(flatten)]
    diagnostic: &'a Diagnostic,
}

/// Why no more inputs are opened.
enum Stop {
    /// The report will refuse so many.
    TooMany,
    Refused {
        file: String,
        entry: Box<Entry>,
        reason: Box<Diagnostic>,
    },
}

pub fn run(
    session: &mut Session,
    paths: Vec<PathBuf>,
    root_signature: Option<&Path>,
) -> io::Result<()> {
    let mut shaders = match root_signature.map(Held::read).transpose() {
        Ok(given) => Vec::from_iter(given),
        Err(refused) => return session.refuse(refused),
    };
    let hold = |input: &input::Input, Item { entry, outcome }, _| match outcome {
        Ok((document, ())) => {
            shaders.push(Held { name: entry.title(&input.name), document });
            if shaders.len() > MOST_STAGES { Err(Stop::TooMany) } else { Ok(()) }
        }
        Err(reason) => Err(Stop::Refused { file: input.name.clone(), entry: entry.into(), reason }),
    };
    let inputs = input::files_and_folders(paths);
    if let Err(Stop::Refused { file, entry, reason }) = batch::run(&inputs, |_| (), hold) {
        return session.out.refusal(&file, &entry, *reason);
    }
    let named: Vec<_> = shaders.iter().map(|it| (it.name.as_str(), &*it.document)).collect();
    let report = analysis::link(&named, root_signature.map(|_| 0));
    (session.read, session.faulty) = (true, !report.fits());
    write(&mut session.out, &shaders, &report)
}

fn write(out: &mut Output, shaders: &[Held], report: &LinkReport) -> io::Result<()> {
    let LinkReport { names, boards, findings, unchecked } = report;
    let (findings, omitted) = (findings.listed(), findings.omitted());
    if out.is_json() {
        let diagnostics = findings.iter();
        let diagnostics = diagnostics
            .map(|it| InFile { file: &names[it.shader], diagnostic: &it.diagnostic })
            .collect();
        let valid = report.fits();
        return out.json_line(Json { files: names, valid, unchecked, diagnostics, omitted });
    }
    boards.iter().try_for_each(|board| write_board(out, names, board))?;
    for (index, Held { name, document }) in shaders.iter().enumerate() {
        let own = findings.iter().filter(|it| it.shader == index).map(|it| it.diagnostic.clone());
        for problem in problems::render(name, Some(document), &own.collect(), out.is_coloured()) {
            writeln!(out, "{problem}\n")?;
        }
    }
    if omitted > 0 {
        writeln!(out, "note: {} not listed", counted(omitted, "more problem"))?;
    }
    let style = out.style(if report.fits() { GOOD } else { BAD });
    writeln!(out, "{style}{}{style:#}", report.summary())?;
    let quiet = out.style(QUIET);
    unchecked
        .iter()
        .try_for_each(|it| writeln!(out, "{quiet}  not checked: {}{quiet:#}", printable(it)))
}

fn write_board(out: &mut Output, names: &[String], board: &Board) -> io::Result<()> {
    let title =
        |it: &Column| printable(&format!("{} ({})", it.title, names[it.shader])).into_owned();
    let strong = out.style(STRONG);
    writeln!(out, "{strong}{} → {}{strong:#}", title(&board.from), title(&board.to))?;
    let mut rows: Vec<_> = (board.to.pins.iter())
        .map(|it| {
            ["", "", if it.is_faulty { "✗" } else { "" }, &it.label, &it.detail].map(String::from)
        })
        .collect();
    for wire in &board.wires {
        let (from, [label, detail, arrow, ..]) = (&board.from.pins[wire.from], &mut rows[wire.to]);
        (*label, *detail) = (from.label.clone(), from.detail.clone());
        if arrow.is_empty() {
            arrow.push('→');
        }
    }
    columns::write(out, None, &rows.into_iter().map(Vec::from).collect::<Vec<_>>())?;
    writeln!(out)
}
