//! The lines of inlined functions. The line tables give only the call's.

use std::collections::{BinaryHeap, HashMap};

use super::codeview::Line;
use crate::model::{Hex, Kind, Order, Read, Reader};

// The steps of a call's annotations. The others are about columns, and have one operand too.
const END: u32 = 0;
const SET_OFFSET: u32 = 1;
const ADVANCE: u32 = 3;
const SET_LENGTH: u32 = 4;
const SET_FILE: u32 = 5;
const MOVE_LINE: u32 = 6;
const SET_KIND: u32 = 8;
const ADVANCE_AND_MOVE_LINE: u32 = 11;
const SET_LENGTH_AND_ADVANCE: u32 = 12;

#[derive(Default)]
pub struct Inlining {
    /// Where the code of the function that makes the calls starts.
    origin: u32,
    /// Each inlined function's file and first line.
    functions: HashMap<u32, (u32, u32)>,
    /// Outer calls come before those inside them.
    stretches: Vec<Stretch>,
}

#[derive(Clone, Copy, Default)]
struct Stretch {
    function: u32,
    start: u32,
    end: Option<u32>,
    /// Where it is not the function's.
    file_key: Option<u32>,
    /// From the function's first.
    line: i32,
    /// It repeats a statement's code, with finer places.
    is_expression: bool,
}

impl Inlining {
    pub fn read_caller(&mut self, r: &mut Reader) -> Read<()> {
        for label in ["Parent", "End", "Next", "Code size", "Body start", "Body end", "Type"] {
            r.field::<u32>(label)?;
        }
        self.origin = r.field("Code offset")?.value;
        r.field::<u16>("Segment")?;
        r.field::<Hex<u8>>("Flags")?;
        r.string("Name").map(drop)
    }

    pub fn read_function(&mut self, r: &mut Reader, has_more_files: bool) -> Read<()> {
        let id = r.field::<Hex<u32>>("Function")?.value.0;
        self.functions.insert(id, (r.field("File")?.value, r.field("First line")?.value));
        let count = if has_more_files { r.field::<u32>("File count")?.value } else { 0 };
        r.skip(Kind::Opaque, "More files", count.saturating_mul(4)).map(drop)
    }

    pub fn read_call(&mut self, r: &mut Reader) -> Read<()> {
        r.field::<u32>("Parent")?;
        r.field::<u32>("End")?;
        let function = r.field::<Hex<u32>>("Function")?.value.0;
        let span = r.skip_rest(Kind::Opaque, "Annotations")?;
        self.follow(r.bytes(span), function);
        Ok(())
    }

    fn follow(&mut self, mut steps: &[u8], function: u32) -> Option<()> {
        let first = self.stretches.len();
        let mut next = Stretch { function, start: self.origin, ..Stretch::default() };
        loop {
            let step = number(&mut steps).filter(|&step| step != END)?;
            let operand = number(&mut steps)?;
            let (mut advance, mut length) = (None, None);
            match step {
                SET_OFFSET => next.start = operand,
                ADVANCE => advance = Some(operand),
                SET_LENGTH => length = Some(operand),
                SET_FILE => next.file_key = Some(operand),
                MOVE_LINE => next.line = next.line.saturating_add(signed(operand)),
                SET_KIND => next.is_expression = operand == 0,
                ADVANCE_AND_MOVE_LINE => {
                    next.line = next.line.saturating_add(signed(operand >> 4));
                    advance = Some(operand & 15);
                }
                SET_LENGTH_AND_ADVANCE => (length, advance) = (Some(operand), number(&mut steps)),
                _ => {}
            }
            if let Some(advance) = advance {
                next.start = next.start.saturating_add(advance);
                if let Some(last) = self.stretches[first..].last_mut() {
                    last.end.get_or_insert(next.start);
                }
                self.stretches.push(next);
            }
            if let Some((length, last)) = length.zip(self.stretches[first..].last_mut()) {
                let end = *last.end.insert(last.start.saturating_add(length));
                if step == SET_LENGTH {
                    next.start = end;
                }
            }
        }
    }

    /// Moves each of `lines` into the innermost function that its instruction came from.
    pub fn apply(&self, lines: &mut [Line]) {
        lines.order_by(|line| line.offset);
        let statements = (0..self.stretches.len()).filter(|&it| !self.stretches[it].is_expression);
        let mut waiting: Vec<_> = statements.collect();
        waiting.order_by(|&index| std::cmp::Reverse(self.stretches[index].start));
        let mut open = BinaryHeap::new();
        for line in lines {
            while let Some(index) = waiting.pop_if(|it| self.stretches[*it].start <= line.offset) {
                open.push(index);
            }
            while open.peek().is_some_and(|&it| self.stretches[it].end <= Some(line.offset)) {
                open.pop();
            }
            if let Some(stretch) = open.peek().map(|&index| self.stretches[index])
                && let Some(&(file_key, first)) = self.functions.get(&stretch.function)
            {
                line.file_key = stretch.file_key.unwrap_or(file_key);
                line.number = first.saturating_add_signed(stretch.line);
            }
        }
    }
}

/// One, two or four bytes, highest first, as the first byte's top bits say.
fn number(bytes: &mut &[u8]) -> Option<u32> {
    let (length, mask) = match bytes.first()? {
        ..0x80 => (1, 0x7F),
        0x80..0xC0 => (2, 0x3FFF),
        _ => (4, 0x1FFF_FFFF),
    };
    let taken = bytes.split_off(..length)?;
    Some(taken.iter().fold(0, |number, &byte| number << 8 | u32::from(byte)) & mask)
}

/// The sign is the lowest bit.
fn signed(number: u32) -> i32 {
    let size = (number >> 1) as i32;
    if number & 1 == 1 { -size } else { size }
}
