//! Constants, of the module and of functions.

use super::Lead::{Close, Comma, SpaceOpen, Tight, To};
use super::read::{Outcome, Parser, REFERENCE, Record, UNKNOWN_CODE};
use super::{Module, NONE, Part, Run, ValueKind, Words, code};
use crate::dxil::bitstream::narrow;

/// A number whose sign is its lowest bit.
pub fn signed(number: u64) -> i64 {
    match (number & 1, (number >> 1) as i64) {
        (0, magnitude) => magnitude,
        (_, 0) => i64::MIN,
        (_, magnitude) => -magnitude,
    }
}

impl Module {
    /// The pieces of an aggregate or expression; none for any other value.
    pub fn constant_pieces(&self, value: u32) -> Run {
        match self.value(value).map(|value| value.kind) {
            Some(ValueKind::Aggregate(pieces) | ValueKind::Expression(pieces)) => pieces,
            _ => Run::default(),
        }
    }
}

impl Parser<'_> {
    pub fn constant(&mut self, mut record: Record) -> Outcome {
        self.check_order()?;
        if record.code == 1 {
            let type_id = self.type_operand(&mut record);
            self.constant_type = type_id.unwrap_or(NONE);
            return type_id.map(drop);
        }
        let kind = self.constant_kind(record);
        self.define(
            kind.unwrap_or(ValueKind::Unreadable(record.code)),
            self.constant_type,
            record.extent,
        );
        kind.map(drop)
    }

    fn constant_kind(&mut self, mut record: Record) -> Outcome<ValueKind> {
        Ok(match record.code {
            2 => ValueKind::Null,
            3 => ValueKind::Undefined,
            4 => ValueKind::Integer(signed(record.number()?)),
            6 => ValueKind::Float(record.number()?),
            7 => {
                let start = self.module.pieces.len();
                for (index, &id) in record.rest.iter().enumerate() {
                    let lead = if index == 0 { Tight } else { Comma };
                    self.put(lead, Part::Typed, self.value_index(narrow(id)));
                }
                ValueKind::Aggregate(Run::since(start, &self.module.pieces))
            }
            8 | 9 | 22 => {
                let elements = record.rest.iter().copied().chain((record.code == 9).then_some(0));
                ValueKind::Data(Run::append(&mut self.module.numbers, elements))
            }
            _ => ValueKind::Expression(self.written(|it| it.expression(record))?.0),
        })
    }

    /// `layout` has a `v` for each value, and a `t` for each type that is stated beside one.
    fn constant_operands(&self, record: &mut Record, layout: &str) -> Outcome<Vec<u32>> {
        let mut values = Vec::new();
        for letter in layout.bytes() {
            let id = record.index()?;
            values.extend((letter == b'v').then(|| self.value_index(id)));
        }
        Ok(values)
    }

    fn expression(&mut self, mut record: Record) -> Outcome {
        let (record, mut lead) = (&mut record, SpaceOpen);
        let plain = match record.code {
            13 => Some((code::SELECT, "vvv")),
            14 => Some((code::EXTRACT_ELEMENT, "tvtv")),
            15 => Some((code::INSERT_ELEMENT, "vvtv")),
            16 => Some((code::SHUFFLE, "vvv")),
            _ => None,
        };
        let operands = match (record.code, plain) {
            (_, Some((instruction, layout))) => {
                self.word(Words::Instruction, instruction.into());
                self.constant_operands(record, layout)?
            }
            (10, _) => {
                let (operation, operands) =
                    (record.index()?, self.constant_operands(record, "vv")?);
                self.binary_operation(self.constant_type, operation, record.optional());
                operands
            }
            (11, _) => {
                self.word(Words::Cast, record.index()?);
                self.constant_operands(record, "tv")?
            }
            (12 | 20, _) => {
                self.word(Words::Instruction, code::ELEMENT_POINTER.into());
                self.word(Words::InBounds, (record.code == 20).into());
                let stated = (record.rest.len() % 2 == 1).then(|| record.optional());
                let pointer = record.rest.first().map_or(NONE, |&it| narrow(it));
                let target = stated.or(self.module.type_kind(pointer).element()).unwrap_or(NONE);
                self.put(std::mem::replace(&mut lead, Comma), Part::Type, target);
                self.constant_operands(record, &"tv".repeat(record.rest.len() / 2))?
            }
            (17, _) => {
                let operands = self.constant_operands(record, "tvv")?;
                self.comparison(record.index()?, 0);
                operands
            }
            _ => return Err(UNKNOWN_CODE),
        };
        self.put_typed(lead, &operands);
        if record.code == 11 {
            self.put(To, Part::Type, self.constant_type);
        }
        self.put(Close, Part::Nothing, 0);
        Ok(())
    }

    /// Reports the first constant, of the values from `first` on, that contains itself.
    pub fn check_constants(&mut self, first: u32) {
        #[derive(Clone, Copy, PartialEq)]
        enum Visit {
            Not,
            Open,
            Done,
        }
        let module = &self.module;
        let mut visits = vec![Visit::Not; module.values.len() - first as usize];
        let compound = |id: &u32| *id >= first && !module.constant_pieces(*id).is_empty();
        let roots = (first..module.values.len() as u32).filter(compound);
        let mut stack: Vec<_> = roots.map(|id| (id, Visit::Open)).collect();
        while let Some((id, step)) = stack.pop() {
            let visit = &mut visits[(id - first) as usize];
            match (*visit, step) {
                (Visit::Not, _) => {
                    *visit = Visit::Open;
                    stack.push((id, Visit::Done));
                    let inner = module.operands(module.constant_pieces(id)).filter(compound);
                    stack.extend(inner.map(|id| (id, Visit::Open)));
                }
                (Visit::Open, Visit::Open) => {
                    let extent = module.values[id as usize].extent;
                    return self.report(REFERENCE, extent, "A constant contains itself");
                }
                _ => *visit = Visit::Done,
            }
        }
    }
}
