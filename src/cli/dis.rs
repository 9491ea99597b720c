//! `dis`: the listing, printed window by window.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::output::{Output, QUIET, STRONG, Streamed, remark};
use super::{Opened, Session};
use crate::Document;
use crate::document::NO_LISTING;
use crate::model::{Diagnostic, Listing, Printer, Role, Span, printable, printable_lines};

const WINDOW_LINES: usize = 1024;

#[derive(Serialize)]
struct Json<T> {
    listing: T,
}

pub fn run(session: &mut Session, paths: Vec<PathBuf>, lossless: bool) -> io::Result<()> {
    let is_alone = matches!(&paths[..], [only] if !only.is_dir());
    let list = |shader: &Document| {
        // Found here, so that it is done on all cores.
        shader.diagnostics();
        if lossless { shader.lossless_listing() } else { shader.listing() }
    };
    session.each(paths, list, |session, shader, listing| {
        let problems = shader.document.diagnostics();
        let Some(listing) = listing else {
            session.out.parse_problems(shader, problems)?;
            return session.out.refusal(shader.file, shader.entry, nothing_to_list());
        };
        session.note(problems);
        // A lone listing stays fit for an assembler.
        if !(session.out.is_json() || is_alone && shader.entry.place().is_empty()) {
            session.out.flush()?;
            remark(format_args!("{}:", printable(shader.name)));
        }
        write(&mut session.out, shader, &*listing)?;
        session.out.parse_problems(shader, problems)
    })
}

fn nothing_to_list() -> Diagnostic {
    let message = "The file has no code that can be disassembled; `dump` shows what it holds";
    Diagnostic::error(NO_LISTING, Span::default(), message)
}

fn write(out: &mut Output, shader: &Opened, listing: &dyn Listing) -> io::Result<()> {
    if out.is_json() {
        let listing = Streamed(|f: &mut fmt::Formatter| {
            each_window(listing, Printer::plain(), |window| f.write_str(window.text()))
        });
        out.json(shader, Json { listing }, shader.document.diagnostics())
    } else if out.is_coloured() {
        each_window(listing, Printer::without_hints(), |window| write_coloured(out, window))
    } else {
        each_window(listing, Printer::plain(), |window| {
            out.write_all(printable_lines(window.text()).as_bytes())
        })
    }
}

fn each_window<E>(
    listing: &dyn Listing,
    mut printer: Printer,
    mut write: impl FnMut(&Printer) -> Result<(), E>,
) -> Result<(), E> {
    (0..listing.line_count()).step_by(WINDOW_LINES).try_for_each(|first| {
        printer.clear();
        listing.print(first..first + WINDOW_LINES, &mut printer);
        write(&printer)
    })
}

fn write_coloured(out: &mut Output, window: &Printer) -> io::Result<()> {
    let (text, mut written) = (window.text(), 0);
    for token in window.lines().iter().flat_map(|line| &line.tokens) {
        let between = printable_lines(&text[written..token.text.start]);
        let style = style(token.role);
        write!(out, "{between}{style}{}{style:#}", printable_lines(&text[token.text.clone()]))?;
        written = token.text.end;
    }
    write!(out, "{}", printable_lines(&text[written..]))
}

fn style(role: Role) -> Style {
    match role {
        Role::Opcode => STRONG,
        Role::Id => AnsiColor::Cyan.on_default(),
        Role::Number => AnsiColor::Yellow.on_default(),
        Role::String => AnsiColor::Green.on_default(),
        Role::Keyword => AnsiColor::Magenta.on_default(),
        Role::Comment => QUIET,
    }
}
