//! How long a line may be. A module can use a long name, string or constant any number of times,
//! so its whole text could be as large as the square of its size.

use super::lines::Writer;
use super::{Index, Line};
use crate::model::{Printer, Role, Span};

/// The lines share this many bytes equally, and each gets the least in any case.
const SHARED: usize = 64 << 20;
const LEAST: usize = 512;
/// Longer lines draw on a reserve, in their order, until it is spent.
const RESERVE: usize = 16 << 20;
const RESERVE_PER_BIT: usize = 4;

impl Index {
    fn share(&self) -> usize {
        (SHARED / self.lines.len().max(1)).max(LEAST)
    }

    fn reserve(&self) -> usize {
        let bits = self.module.bitcode.length() as usize;
        bits.saturating_mul(RESERVE_PER_BIT).saturating_add(RESERVE)
    }

    /// Lines before this one are whole. Only a line that outgrows its share has to ask.
    fn first_cut_line(&self) -> usize {
        *self.first_cut_line.get_or_init(|| {
            let (share, mut reserve, mut printer) =
                (self.share(), self.reserve(), Printer::plain());
            let overdraws = |&line: &Line| {
                printer.clear();
                let fits =
                    Writer::new(self, &mut printer).line(line, reserve.saturating_add(share));
                reserve = reserve.saturating_sub(printer.text().len().saturating_sub(share));
                !fits
            };
            self.lines.iter().position(overdraws).unwrap_or(usize::MAX)
        })
    }

    pub(super) fn print(&self, lines: std::ops::Range<usize>, printer: &mut Printer) {
        let (share, mut writer) = (self.share(), Writer::new(self, printer));
        for (number, &line) in self.lines.iter().enumerate().take(lines.end).skip(lines.start) {
            let start = writer.out.text().len();
            if !writer.line(line, share) {
                if number < self.first_cut_line() {
                    writer.out.truncate(start);
                    writer.line(line, usize::MAX);
                } else {
                    writer.out.truncate(start + share);
                    writer.word(Role::Comment, " ... (too long to list)");
                }
            }
            match writer.out.is_linked() {
                true => writer.out.end_line(self.extent_shown(line)),
                false => writer.out.end_line(Span::default()),
            }
        }
    }
}

impl Writer<'_> {
    /// Whether the line has outgrown its room, so that more of it is of no use.
    #[inline]
    pub fn is_full(&self) -> bool {
        self.out.text().len() > self.end
    }

    /// How many more bytes or items are enough to overfill the line.
    #[inline]
    fn enough(&self) -> usize {
        self.end.saturating_sub(self.out.text().len()).saturating_add(1)
    }

    /// As much of `items` as could matter, if each takes a byte at least.
    #[inline]
    pub fn fit<'t, T>(&self, items: &'t [T]) -> &'t [T] {
        &items[..items.len().min(self.enough())]
    }

    #[inline]
    pub fn fit_text<'t>(&self, text: &'t str) -> &'t str {
        &text[..text.ceil_char_boundary(self.enough())]
    }
}
