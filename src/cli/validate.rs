//! `validate`: every problem, and a verdict that claims no more than was checked.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;

use super::output::{BAD, GOOD, Output, QUIET};
use super::sarif::Subject;
use super::{Opened, Session, problems};
use crate::model::{Severity, Verdict, counted, printable};
use crate::{Document, Rules};

#[derive(Serialize)]
struct Json<'a> {
    /// No error was found by the rules in `checked`.
    valid: bool,
    target_env: Option<&'a str>,
    checked: &'a [Cow<'static, str>],
    unchecked: &'a [Cow<'static, str>],
}

pub fn run(session: &mut Session, paths: Vec<PathBuf>, rules: &Rules) -> io::Result<()> {
    let validate = |document: &Document| document.validate(rules);
    session.each(paths, validate, |session, shader, verdict| {
        session.note(&verdict.diagnostics);
        let Some(log) = &mut session.sarif else {
            return write(&mut session.out, shader, &verdict);
        };
        let Opened { file, entry, document, .. } = *shader;
        let subject = Subject { file, entry, is_binary: !document.is_assembled() };
        log.verdict(&mut session.out, &subject, &verdict)
    })
}

fn write(out: &mut Output, shader: &Opened, verdict: &Verdict) -> io::Result<()> {
    let Verdict { diagnostics, environment, checked, unchecked } = verdict;
    if out.is_json() {
        let (valid, target_env) = (!diagnostics.has_errors(), environment.as_deref());
        return out.json(shader, Json { valid, target_env, checked, unchecked }, diagnostics);
    }
    for problem in
        problems::render(shader.name, Some(shader.document), diagnostics, out.is_coloured())
    {
        writeln!(out, "{problem}\n")?;
    }
    let style = out.style(if diagnostics.has_errors() { BAD } else { GOOD });
    write!(out, "{}: {style}{}{style:#}", printable(shader.name), summary(verdict))?;
    match environment {
        Some(environment) => writeln!(out, " ({environment})")?,
        None => writeln!(out)?,
    }
    if !unchecked.is_empty() {
        let quiet = out.style(QUIET);
        writeln!(out, "{quiet}  checked: {}{quiet:#}", printable(&checked.join("; ")))?;
        writeln!(out, "{quiet}  not checked: {}{quiet:#}", printable(&unchecked.join("; ")))?;
    }
    Ok(())
}

fn summary(verdict: &Verdict) -> String {
    let outcome = match verdict.diagnostics.has_errors() {
        true => None,
        false if verdict.unchecked.is_empty() => Some("valid".to_owned()),
        false => Some("no errors in what was checked".to_owned()),
    };
    let counts = [Severity::Error, Severity::Warning, Severity::Note].map(|severity| {
        let count = verdict.diagnostics.count(severity);
        (count > 0).then(|| counted(count, severity.name()))
    });
    outcome.into_iter().chain(counts.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}
