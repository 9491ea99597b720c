//! Lines of a listing, cut into pieces for the page.

use std::ops::Range;

use super::excerpt;
use super::protocol::{CodeLine, Piece};
use crate::model::{Line, Listing, Printer, Selection};

/// One instruction can have 65,535 operands; the tree shows those past this many.
const MOST_TOKENS: usize = 256;
const MOST_TOKEN_BYTES: usize = 1000;

pub fn window(listing: &dyn Listing, lines: Range<u32>) -> Vec<CodeLine> {
    let mut printer = Printer::linked();
    listing.print(lines.start as usize..lines.end as usize, &mut printer);
    printer.lines().iter().map(|line| code_line(printer.text(), line)).collect()
}

fn code_line(text: &str, line: &Line) -> CodeLine {
    let plain = |text: &str| Piece { text: excerpt(text, MOST_TOKEN_BYTES), ..Piece::default() };
    let (mut pieces, mut at) = (Vec::new(), line.text.start);
    for token in line.tokens.iter().take(MOST_TOKENS) {
        pieces.push(plain(&text[at..token.text.start]));
        pieces.push(Piece {
            role: Some(token.role),
            span: token.span,
            link: token.link,
            hint: token.hint.as_ref().map(|hint| excerpt(hint, 300)),
            ..plain(&text[token.text.clone()])
        });
        at = token.text.end;
    }
    pieces.push(plain(if line.tokens.len() > MOST_TOKENS {
        " …"
    } else {
        &text[at..line.text.end]
    }));
    pieces.retain(|piece| !piece.text.is_empty());
    CodeLine {
        extent: Selection { span: line.span, bits: line.bits },
        pieces,
        ..CodeLine::default()
    }
}
