//! `diff`: what changed.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::output::{ADDED, Output, QUIET, REMOVED, STRONG};
use super::{Held, Session};
use crate::analysis::{self, Change, ChangeGroup, Comparison};
use crate::model::{counted, printable};

#[derive(Serialize)]
struct Json<'a> {
    files: [&'a str; 2],
    changes: u32,
    #[serde(flatten)]
    comparison: &'a Comparison,
}

pub fn run(session: &mut Session, paths: [&Path; 2]) -> io::Result<()> {
    let shaders = match paths.map(Held::read) {
        [Ok(before), Ok(after)] => [before, after],
        [Err(refused), _] | [_, Err(refused)] => return session.refuse(refused),
    };
    let comparison =
        analysis::diff(shaders.each_ref().map(|it| (&*it.document, &it.document.bytes()[..])));
    (session.read, session.faulty) = (true, comparison.change_count() > 0);
    write(&mut session.out, shaders.each_ref(), &comparison)
}

fn write(out: &mut Output, shaders: [&Held; 2], comparison: &Comparison) -> io::Result<()> {
    let files = shaders.map(|it| it.name.as_str());
    if out.is_json() {
        return out.json_line(Json { files, changes: comparison.change_count(), comparison });
    }
    let [strong, quiet, removed, added] = [STRONG, QUIET, REMOVED, ADDED].map(|it| out.style(it));
    writeln!(
        out,
        "{removed}- {}{removed:#}\n{added}+ {}{added:#}",
        printable(files[0]),
        printable(files[1])
    )?;
    for ChangeGroup { title, changes, omitted } in
        comparison.groups.iter().filter(|it| !it.changes.is_empty())
    {
        writeln!(out, "\n{strong}{title}{strong:#}")?;
        for Change { subject, before, after } in changes {
            writeln!(out, "  {quiet}{}{quiet:#}", printable(subject))?;
            for (sign, style, excerpt) in [('-', removed, before), ('+', added, after)] {
                let mut texts = excerpt.iter().map(|it| printable(&it.text));
                texts.try_for_each(|text| writeln!(out, "  {style}{sign} {text}{style:#}"))?;
            }
        }
        if *omitted > 0 {
            writeln!(out, "  {} not listed", counted(*omitted, "more change"))?;
        }
    }
    writeln!(out, "\n{strong}{}{strong:#}", comparison.summary())?;
    comparison
        .unchecked
        .iter()
        .try_for_each(|it| writeln!(out, "{quiet}  not compared: {it}{quiet:#}"))
}
