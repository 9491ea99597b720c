//! Holds lines and columns in debug information against the embedded source text.

use std::collections::BTreeMap;
use std::ops::Range;

use super::debug_operands::{debug_kind, number};
use crate::model::counted;
use crate::spirv::validate::frame::*;

codes! {
    POSITION = "spirv/source-position": "A line or a column lies outside the embedded source, or a range of them runs backwards.";
}

/// The lengths of the lines of every `DebugSource`. A string is measured once, however many
/// sources share it.
#[derive(Default)]
pub struct SourceLines {
    /// For each string, the bytes between its line ends.
    lengths: Vec<u32>,
    /// In file order.
    pieces: Vec<Piece>,
}

/// The text of a `DebugSource`, or of a `DebugSourceContinued` right after it.
struct Piece {
    /// The index of the `DebugSource`.
    source: u32,
    /// The line that it starts in, from 0.
    line: u32,
    /// How much of that line came before it.
    column: u32,
    /// Never empty.
    lengths: Range<u32>,
}

impl SourceLines {
    fn of(cx: &Context) -> Self {
        let (mut lines, mut measured, mut source) = (Self::default(), BTreeMap::new(), None);
        for inst in cx.instructions() {
            let text = match debug_kind(inst) {
                Some(ShaderDebug::DebugSource) => {
                    source = Some(inst.index);
                    inst.arg(1)
                }
                Some(ShaderDebug::DebugSourceContinued) => inst.arg(0),
                _ => {
                    source = None;
                    continue;
                }
            };
            let (Some(index), Ok(text)) = (source, text) else { continue };
            match cx.lookup(text.id()).filter(|string| string.op() == Op::String) {
                Some(string) => {
                    let measure = || lines.measure(string.raw().string_bytes(2));
                    let lengths = measured.entry(string.index).or_insert_with(measure).clone();
                    lines.append(index, lengths);
                }
                // With a piece unreadable, no position can be called wrong.
                None => {
                    lines
                        .pieces
                        .truncate(lines.pieces.partition_point(|piece| piece.source < index));
                    source = None;
                }
            }
        }
        lines
    }

    fn measure(&mut self, mut text: &[u8]) -> Range<u32> {
        let start = self.lengths.len() as u32;
        while let Some(end) = memchr::memchr2(b'\n', b'\r', text) {
            self.lengths.push(end as u32);
            text = text[end..].strip_prefix(b"\r\n").unwrap_or(&text[end + 1..]);
        }
        self.lengths.push(text.len() as u32);
        start..self.lengths.len() as u32
    }

    fn append(&mut self, source: u32, lengths: Range<u32>) {
        let before = self.pieces.last().filter(|piece| piece.source == source);
        let (line, column) = before.map_or((0, 0), |piece| self.end_of(piece));
        self.pieces.push(Piece { source, line, column, lengths });
    }

    fn length_in(&self, piece: &Piece, line: u32) -> u32 {
        let before = if line == piece.line { piece.column } else { 0 };
        before.saturating_add(self.lengths[(piece.lengths.start + (line - piece.line)) as usize])
    }

    fn end_of(&self, piece: &Piece) -> (u32, u32) {
        let line = piece.line.saturating_add(piece.lengths.len() as u32 - 1);
        (line, self.length_in(piece, line))
    }

    /// The last piece of a source that starts at or before a line.
    fn piece_at(&self, source: u32, line: u32) -> Option<&Piece> {
        let after =
            self.pieces.partition_point(|piece| (piece.source, piece.line) <= (source, line));
        self.pieces[..after].last().filter(|piece| piece.source == source)
    }

    /// `None` for a source without text.
    fn line_count(&self, source: u32) -> Option<u32> {
        let (line, column) = self.end_of(self.piece_at(source, u32::MAX)?);
        Some(line.saturating_add((column > 0).into())).filter(|&count| count > 0)
    }
}

/// Lines and columns count from 1, and 0 is unknown. A column may lie just past its line's end.
pub(super) fn check_position(source: Operand, line: Operand, column: Operand) -> Check {
    let cx = source.inst.cx;
    let lines = cx.analyses.source_lines.get_or_init(|| SourceLines::of(cx));
    let (source, number_of_line) = (source.definition()?, number(line)?);
    let Some(count) = lines.line_count(source.index).filter(|_| number_of_line > 0) else {
        return Ok(());
    };
    let at = |operand| Problem::from(operand).see(source, "the source");
    if number_of_line > count {
        let (place, count) = (line.place(), counted(count, "line"));
        return fail!(
            at(line),
            POSITION,
            "{place} is `{number_of_line}`, but the source has {count}"
        );
    }
    let piece = lines.piece_at(source.index, number_of_line - 1).ok_or(Stop)?;
    let (last, stated) =
        (lines.length_in(piece, number_of_line - 1).saturating_add(1), number(column)?);
    require!(
        stated <= last,
        at(column),
        POSITION,
        "{} is `{stated}`, but line {number_of_line} ends at column {last}",
        column.place()
    )
}

/// The lines and columns of a `DebugLine`.
pub(super) fn check_range(inst: Inst) -> Check {
    let source = inst.arg(0)?;
    let [first_line, last_line, first_column, last_column] =
        [1, 2, 3, 4].map(|n| source.neighbour(n));
    require!(
        number(first_line)? > 0,
        first_line,
        POSITION,
        "{} is `0`, but lines count from 1",
        first_line.place()
    )?;
    check_order(first_line, last_line)?;
    if number(first_line)? == number(last_line)? {
        check_order(first_column, last_column)?;
    }
    check_position(source, last_line, last_column)?;
    check_position(source, first_line, first_column)
}

fn check_order(start: Operand, end: Operand) -> Check {
    let (first, last) = (number(start)?, number(end)?);
    require!(
        first <= last,
        end,
        POSITION,
        "{} is `{last}`, which is before {}, `{first}`",
        end.place(),
        start.label()
    )
}
