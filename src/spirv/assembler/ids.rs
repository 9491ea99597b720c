//! Gives each `%name` its number, and remembers what literals need to know of it.

use hashbrown::{HashMap, HashSet};

use super::tokens::Lexer;
use crate::spirv::grammar::ExtSet;
use crate::spirv::lossless::parse_pin;
use crate::spirv::{Id, IdMap, NumberType};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Meaning {
    #[default]
    Undefined,
    /// Its definition has an error, which is not to be reported again.
    Broken,
    Type,
    Import(ExtSet),
    /// Of the type with this id.
    Value(Id),
    Other,
}

pub struct Ids<'a> {
    /// For names that are small numbers, which most are; 0 until it is first met.
    numbered: Vec<u32>,
    most_numbered: usize,
    named: HashMap<&'a str, u32>,
    /// Numbers that the text has claimed.
    reserved: HashSet<u32>,
    next: u32,
    pub bound: u32,
    pub meanings: IdMap<Meaning>,
    pub number_types: HashMap<Id, NumberType>,
}

impl<'a> Ids<'a> {
    pub fn new(text: &'a str) -> Self {
        Self {
            numbered: Vec::new(),
            most_numbered: text.len() / 4,
            named: HashMap::new(),
            reserved: HashSet::new(),
            next: 1,
            bound: 1,
            meanings: IdMap::new(text.len() / 32),
            number_types: HashMap::new(),
        }
    }

    /// Lets each name that is a number keep it. In lossless text, comments number the others.
    pub fn preserve(&mut self, text: &'a str, lossless: bool) {
        if lossless {
            let pins = Lexer::new(text).pieces().filter_map(|piece| parse_pin(piece.text));
            pins.flatten().for_each(|(name, number)| self.claim(name, number));
        }
        for name in Lexer::new(text).pieces().filter_map(|piece| piece.text.strip_prefix('%')) {
            name.parse().into_iter().for_each(|number| self.claim(name, number));
        }
    }

    fn claim(&mut self, name: &'a str, number: u32) {
        if *self.slot(name) == 0 && number != 0 && self.reserved.insert(number) {
            *self.slot(name) = number;
            self.bound = self.bound.max(number.saturating_add(1));
        }
    }

    #[inline]
    fn slot(&mut self, name: &'a str) -> &mut u32 {
        match small_number(name).filter(|&number| number < self.most_numbered) {
            Some(number) => {
                if number >= self.numbered.len() {
                    self.numbered.resize(2 * number + 1, 0);
                }
                &mut self.numbered[number]
            }
            None => self.named.entry(name).or_default(),
        }
    }

    /// Numbers go in the order of first appearance in the binary. `None` for an illegal name.
    #[inline]
    pub fn number(&mut self, name: &'a str) -> Option<Id> {
        if let known @ 1.. = *self.slot(name) {
            return Some(Id(known));
        }
        if name.is_empty() || !name.bytes().all(|c| c.is_ascii_alphanumeric() || c == b'_') {
            return None;
        }
        let number = (self.next..).find(|number| !self.reserved.contains(number))?;
        (*self.slot(name), self.next) = (number, number + 1);
        self.bound = self.bound.max(self.next);
        Some(Id(number))
    }
}

#[inline]
fn small_number(name: &str) -> Option<usize> {
    let digit = |number: usize, digit: &u8| {
        digit.is_ascii_digit().then(|| number * 10 + usize::from(digit - b'0'))
    };
    match name.as_bytes() {
        digits @ [b'1'..=b'9', ..] if digits.len() < 9 => digits.iter().try_fold(0, digit),
        _ => None,
    }
}
