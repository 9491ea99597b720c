//! What a block shows: its label, its part in loops and choices, and some of its listing.

use std::ops::Range;

use super::ranks::{Ranks, targets};
use crate::model::{BasicBlock, Listing, Printer, Role, counted, printable};

/// Of the 12 px monospace font, rounded up.
pub(super) const LETTER_WIDTH: f64 = 7.3;
pub(super) const LINE_HEIGHT: f64 = 17.0;
pub(super) const TITLE_HEIGHT: f64 = 24.0;
pub(super) const PADDING: f64 = 10.0;
const MOST_LETTERS: usize = 48;
const MOST_LABEL_LETTERS: usize = 28;
/// A longer block shows its first lines, a count, and the last line, which branches.
const MOST_LINES: usize = 7;

/// Pieces of text, without a role for spacing and punctuation.
type Line = Vec<(Option<Role>, String)>;

#[derive(Clone, Debug, Default)]
pub struct Card {
    pub label: String,
    pub is_loop: bool,
    pub is_merge: bool,
    pub is_continue: bool,
    pub is_unreachable: bool,
    pub(super) lines: Vec<Line>,
}

impl Card {
    pub(super) fn marks(&self) -> Vec<&'static str> {
        let all = [
            (self.is_loop, "loop"),
            (self.is_continue, "continue"),
            (self.is_merge, "merge"),
            (self.is_unreachable, "unreachable"),
        ];
        all.into_iter().filter(|mark| mark.0).map(|mark| mark.1).collect()
    }

    pub(super) fn width(&self) -> f64 {
        let marks: usize = self.marks().iter().map(|mark| mark.len() + 2).sum();
        let letters = |line: &Line| line.iter().map(|piece| piece.1.chars().count()).sum();
        let most =
            self.lines.iter().map(letters).fold(self.label.chars().count() + marks, usize::max);
        // Even, so that both sides lie on whole pixels.
        (most.max(10) as f64 * LETTER_WIDTH / 2.0 + PADDING).ceil() * 2.0
    }

    pub(super) fn height(&self) -> f64 {
        TITLE_HEIGHT + self.lines.len() as f64 * LINE_HEIGHT + PADDING
    }
}

pub(super) fn cards(
    blocks: &[BasicBlock],
    ranks: &Ranks,
    listing: Option<&dyn Listing>,
) -> Vec<Card> {
    let card = |block: &BasicBlock| Card {
        label: clipped(&block.label, MOST_LABEL_LETTERS),
        is_loop: block.is_loop_header,
        is_unreachable: true,
        lines: listing.and_then(|listing| excerpt(block, listing)).unwrap_or_default(),
        ..Card::default()
    };
    let mut cards: Vec<Card> = blocks.iter().map(card).collect();
    for (source, block) in blocks.iter().enumerate() {
        block.merge.inspect(|&merge| cards[merge].is_merge = true);
        block.continue_target.inspect(|&target| cards[target].is_continue = true);
        targets(block).for_each(|target| cards[target].is_loop |= ranks.leads_back(source, target));
    }
    let mut reached = Vec::from_iter((!blocks.is_empty()).then_some(0));
    while let Some(block) = reached.pop() {
        if std::mem::take(&mut cards[block].is_unreachable) {
            reached.extend(targets(&blocks[block]));
        }
    }
    cards
}

fn excerpt(block: &BasicBlock, listing: &dyn Listing) -> Option<Vec<Line>> {
    let bits = Some(block.code.bit_range()).filter(|bits| !bits.is_empty())?;
    let (first, last) = (listing.line_at_bit(bits.start)?, listing.line_at_bit(bits.end - 1)?);
    let count = (last + 1).saturating_sub(first);
    if count <= MOST_LINES {
        return Some(print(listing, first..first + count));
    }
    let mut lines = print(listing, first..first + MOST_LINES - 2);
    let left_out = format!("… {}", counted(count - (MOST_LINES - 1), "more line"));
    lines.push(vec![(Some(Role::Comment), left_out)]);
    lines.extend(print(listing, last..last + 1));
    Some(lines)
}

fn print(listing: &dyn Listing, lines: Range<usize>) -> Vec<Line> {
    let mut printer = Printer::without_hints();
    listing.print(lines, &mut printer);
    let text = printer.text();
    let cut = |line: &crate::model::Line| {
        let (mut pieces, mut at) = (Vec::new(), line.text.start);
        for token in line.tokens.iter().take(MOST_LETTERS) {
            pieces.push((None, &text[at..token.text.start]));
            pieces.push((Some(token.role), &text[token.text.clone()]));
            at = token.text.end;
        }
        pieces.push((None, &text[at..line.text.end]));
        pieces[0].1 = pieces[0].1.trim_start();
        fitted(pieces)
    };
    printer.lines().iter().map(cut).collect()
}

fn fitted(pieces: Vec<(Option<Role>, &str)>) -> Line {
    let (mut line, mut room) = (Line::new(), MOST_LETTERS);
    for (role, text) in pieces.into_iter().filter(|piece| !piece.1.is_empty()) {
        let text = clipped(text, room);
        let left = room.checked_sub(text.chars().count());
        line.push((role, text));
        let Some(left) = left else { break };
        room = left;
    }
    line
}

/// At most `letters` of a shader's text, and an ellipsis if it has more.
pub(super) fn clipped(text: &str, letters: usize) -> String {
    let start: String = text.chars().take(letters + 1).collect();
    let shown = printable(&start);
    let mut rest = shown.chars();
    let mut clipped: String = rest.by_ref().take(letters).collect();
    clipped.extend(rest.next().map(|_| '…'));
    clipped
}
