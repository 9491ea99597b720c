//! Bytes for the hex view, shaded by their owners, and as text for the clipboard.

use std::fmt::Write;
use std::ops::Range;

use bytes::Bytes;

use super::colour;
use super::protocol::{ExportStyle, HexRow, Shade};
use crate::model::{Children, Kind, Node, Span};

pub fn rows(file: &Bytes, outline: &Children, rows: Range<u32>, columns: u32) -> Vec<HexRow> {
    let offset_of = |row: u32| row.saturating_mul(columns);
    let window = Span::between(offset_of(rows.start), offset_of(rows.end)).within(Span::of(file));
    let mut canvas = Canvas { window, shades: vec![Shade::UNUSED; window.length as usize] };
    for (index, node) in outline.overlapping(window) {
        canvas.paint(&node, colour(index), index);
    }
    let (bytes, shades) = (file.slice(window.range()), Bytes::from(canvas.shades));
    let row = |start: usize| {
        let cells = start..bytes.len().min(start + columns as usize);
        let offset = window.offset + start as u32;
        HexRow { offset, bytes: bytes.slice(cells.clone()), shades: shades.slice(cells) }
    };
    (0..bytes.len()).step_by(columns.max(1) as usize).map(row).collect()
}

struct Canvas {
    window: Span,
    shades: Vec<u8>,
}

impl Canvas {
    /// `parity` comes from a node's place in the tree, so a byte's shade is the same in any window.
    fn paint(&mut self, node: &Node, colour: u8, parity: usize) {
        let packed = node.span.length <= 8 && node.children.iter().any(|bits| bits.bits.is_some());
        if !node.children.is_empty() && !packed {
            for (index, child) in node.children.overlapping(self.window) {
                self.paint(&child, colour, parity + index);
            }
            return;
        }
        let shade = match node.kind {
            Kind::Padding | Kind::Unknown => colour | Shade::UNUSED,
            _ if parity % 2 == 1 => colour | Shade::ALTERNATE,
            _ => colour,
        };
        let shown = node.span.within(self.window);
        let cells =
            &mut self.shades[Span::new(shown.offset - self.window.offset, shown.length).range()];
        cells.fill(shade);
        if let Some(first) = cells.first_mut().filter(|_| shown.offset == node.span.offset) {
            *first |= Shade::STARTS_FIELD;
        }
    }
}

pub fn export(bytes: &[u8], style: ExportStyle) -> String {
    let mut text = String::new();
    // Writing to a string cannot fail.
    let _ = match style {
        ExportStyle::Hex => bytes.iter().enumerate().try_for_each(|(index, byte)| {
            let separator = match index {
                0 => "",
                _ if index % 16 == 0 => "\n",
                _ => " ",
            };
            write!(text, "{separator}{byte:02X}")
        }),
        ExportStyle::CArray => write_array(&mut text, bytes),
    };
    text
}

fn write_array(text: &mut String, bytes: &[u8]) -> std::fmt::Result {
    writeln!(text, "const unsigned char bytes[{}] = {{", bytes.len())?;
    for line in bytes.chunks(12) {
        text.push_str("   ");
        line.iter().try_for_each(|byte| write!(text, " 0x{byte:02x},"))?;
        text.push('\n');
    }
    writeln!(text, "}};")
}
