//! Compares two listings whatever their ids are called.
//!
//! Lines are first aligned with their ids left out. Two aligned lines then count as equal if each
//! id in them leads to definitions that are aligned too.

use hashbrown::HashMap;
use imara_diff::Token as Shape;

use super::align::{NONE, align};
use super::{Change, ChangeGroup, Excerpt};
use crate::model::{Listing, Printer, Role, Token};

/// How many lines are printed at a time.
const WINDOW: usize = 256;

/// A listing's lines that hold code.
#[derive(Default)]
struct Code {
    /// The line's number in the listing.
    lines: Vec<u32>,
    shapes: Vec<Shape>,
    /// The listing lines that each one's ids lead to end at this index of `links`.
    link_ends: Vec<u32>,
    links: Vec<u32>,
}

impl Code {
    fn of(listing: &dyn Listing, shapes: &mut HashMap<String, Shape>) -> Self {
        let (mut code, mut printer, mut shape) =
            (Self::default(), Printer::without_hints(), String::new());
        // Most ids lead to a line nearby, or to one of a few types and constants.
        let mut found = vec![(u64::MAX, NONE); 1 << 10];
        let mut line_at = |bit: u64| {
            let known = &mut found[(bit.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 54) as usize];
            if known.0 != bit {
                *known = (bit, listing.line_at_bit(bit).map_or(NONE, |line| line as u32));
            }
            known.1
        };
        for first in (0..listing.line_count()).step_by(WINDOW) {
            printer.clear();
            listing.print(first..first + WINDOW, &mut printer);
            for (number, line) in (first as u32..).zip(printer.lines()) {
                let (text, mut at) = (printer.text(), line.text.start);
                shape.clear();
                for token in
                    line.tokens.iter().filter(|it| it.role == Role::Comment || is_id(it, text))
                {
                    shape += text[at..token.text.start].trim();
                    at = token.text.end;
                    if token.role == Role::Id {
                        shape.push('%');
                        code.links
                            .push(token.link.map_or(NONE, |it| line_at(it.bit_range().start)));
                    }
                }
                shape += text[at..line.text.end].trim();
                if !shape.is_empty() {
                    let next = Shape(shapes.len() as u32);
                    code.shapes.push(*shapes.entry_ref(shape.as_str()).or_insert(next));
                    code.lines.push(number);
                    code.link_ends.push(code.links.len() as u32);
                }
            }
        }
        code
    }

    fn links(&self, index: u32) -> &[u32] {
        let start = index.checked_sub(1).map_or(0, |before| self.link_ends[before as usize]);
        &self.links[start as usize..self.link_ends[index as usize] as usize]
    }
}

/// Whether it is a name that a compiler may choose freely. A register is not.
fn is_id(token: &Token, text: &str) -> bool {
    token.role == Role::Id
        && matches!(
            text[token.text.clone()].as_bytes(),
            [b'%', ..] | [b'!' | b'#', b'0'..=b'9', ..]
        )
}

pub fn compare(listings: [&dyn Listing; 2]) -> ChangeGroup {
    let mut shapes = HashMap::new();
    let [before, after] = listings.map(|listing| Code::of(listing, &mut shapes));
    let rows = align([&before.shapes, &after.shapes]);
    let mut partner = vec![NONE; listings[0].line_count()];
    for &[old, new] in rows.iter().filter(|row| !row.contains(&NONE)) {
        partner[before.lines[old as usize] as usize] = after.lines[new as usize];
    }
    let leads_alike = |(&old, &new): (&u32, &u32)| match partner.get(old as usize) {
        Some(&partner) => partner == new && new != NONE,
        None => new == NONE,
    };
    let is_change = |&[old, new]: &[u32; 2]| {
        old == NONE
            || new == NONE
            || before.shapes[old as usize] != after.shapes[new as usize]
            || !before.links(old).iter().zip(after.links(new)).all(leads_alike)
    };
    ChangeGroup::new(ChangeGroup::CODE, rows.iter().copied().filter(is_change), |[old, new]| {
        let [old, new] = [before.lines.get(old as usize), after.lines.get(new as usize)];
        Change {
            subject: format!("line {}", new.or(old).map_or(0, |line| line + 1)),
            before: old.and_then(|&line| excerpt(listings[0], line)),
            after: new.and_then(|&line| excerpt(listings[1], line)),
        }
    })
}

fn excerpt(listing: &dyn Listing, line: u32) -> Option<Excerpt> {
    let mut printer = Printer::without_hints();
    listing.print(line as usize..line as usize + 1, &mut printer);
    Some(Excerpt { text: printer.text().trim().to_owned(), span: printer.lines().first()?.span })
}
