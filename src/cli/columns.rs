//! Rows of text, lined up.

use std::io::{self, Write};

use super::output::{Output, QUIET};
use crate::model::printable;

/// A longer cell sticks out, so that one long name does not pad every row.
const WIDEST_COLUMN: usize = 48;

pub fn write(
    out: &mut Output,
    header: Option<&Vec<String>>,
    rows: &[Vec<String>],
) -> io::Result<()> {
    let mut widths = Vec::new();
    for row in header.into_iter().chain(rows) {
        widths.resize(widths.len().max(row.len()), 0);
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = printable(cell).chars().count().clamp(*width, WIDEST_COLUMN);
        }
    }
    let line = |row: &[String]| {
        let cells = row.iter().zip(&widths);
        let line: String = cells.map(|(cell, &n)| format!("  {:n$}", printable(cell))).collect();
        line.trim_end().to_owned()
    };
    if let Some(header) = header {
        let quiet = out.style(QUIET);
        writeln!(out, "{quiet}{}{quiet:#}", line(header))?;
    }
    rows.iter().try_for_each(|row| writeln!(out, "{}", line(row)))
}
