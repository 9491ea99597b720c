//! Whether two different types have the same shape.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::{Decorated, Type};
use crate::spirv::grammar::{Decoration, Op};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    /// Arrays with one length id, or structures with one number of members.
    Logical,
    /// The same, or pointers, where the first has each decoration of the second.
    Decorations,
    /// Structures with one number of members, and no two offsets that disagree.
    Offsets,
}

/// The answers so far, by the indices of two declarations.
#[derive(Default)]
pub struct Matches(RefCell<BTreeMap<(u32, u32, Likeness), bool>>);

impl Likeness {
    /// The words of both types that name their parts, if they are alike apart from those.
    fn parts(self, first: Type, second: Type) -> Option<std::ops::Range<usize>> {
        let (a, b) = (first.0.raw(), second.0.raw());
        let parts = match a.opcode() {
            _ if a.word(0) != b.word(0) => return None,
            Op::TypeStruct => 2..a.words().len(),
            Op::TypeArray if self != Self::Offsets && a.word(3) == b.word(3) => 2..3,
            Op::TypePointer if self == Self::Decorations => 3..4,
            _ => return None,
        };
        let mut wanted = second.decorations().chain(second.all_member_decorations());
        let own = |wanted: Decorated| {
            let all = wanted.member.map_or(first.decorations(), |it| first.member_decorations(it));
            all.value(wanted.kind)
        };
        let agree = match self {
            Self::Logical => true,
            Self::Decorations => wanted.all(|it| own(it) == Some(it.value())),
            Self::Offsets => wanted
                .filter(|it| it.kind == Decoration::Offset)
                .all(|it| own(it).is_none_or(|own| own == it.value())),
        };
        agree.then_some(parts)
    }
}

impl Type<'_> {
    pub fn matches_logically(self, other: Self) -> bool {
        self.matches(other, Likeness::Logical)
    }

    /// Whether they are alike, and their parts are the same types or alike in turn.
    pub fn matches(self, other: Self, likeness: Likeness) -> bool {
        let mut known = self.0.cx.analyses.matches.0.borrow_mut();
        let key = |(a, b): (Self, Self)| (a.0.index, b.0.index, likeness);
        let mut path = vec![((self, other), None)];
        while let Some(&mut (pair @ (a, b), ref mut words)) = path.last_mut() {
            if words.is_none() {
                *words = match known.get(&key(pair)) {
                    Some(&is_match) => is_match.then_some(0..0),
                    None => likeness.parts(a, b),
                };
            }
            let Some(words) = words else { break };
            let Some(word) = words.find(|&word| a.0.raw().word(word) != b.0.raw().word(word))
            else {
                known.insert(key(pair), true);
                path.pop();
                continue;
            };
            // Parts come earlier, so the walk ends.
            let part = |ty: Self| {
                let part = ty.0.cx.lookup(ty.0.raw().id(word))?;
                part.as_type().filter(|it| part.index < ty.0.index && it.op() != Op::TypePointer)
            };
            let Some(parts) = part(a).zip(part(b)) else { break };
            path.push((parts, None));
        }
        known.extend(path.iter().map(|&(pair, _)| (key(pair), false)));
        path.is_empty()
    }
}
