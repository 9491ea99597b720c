//! Turns an instruction's record into its pieces and its result's type.

use super::Lead::{self, Close, Comma, Open, Space, To};
use super::constants::signed;
use super::read::{Outcome, Parser, Record, UNKNOWN_CODE};
use super::{FUNCTION_SLOT, NONE, Part, TypeKind, Words};
use crate::dxil::bitstream::narrow;

/// The codes of the records in a function's body.
pub mod code {
    macro_rules! instructions {
        ($($constant:ident = $code:literal $mnemonic:literal,)+) => {
            $(pub const $constant: u8 = $code;)+

            #[inline]
            pub fn mnemonic(code: u32) -> Option<&'static str> {
                match code {
                    $($code => Some($mnemonic),)+
                    _ => None,
                }
            }
        };
    }

    instructions! {
        UNREADABLE = 0 "record",
        EXTRACT_ELEMENT = 6 "extractelement",
        INSERT_ELEMENT = 7 "insertelement",
        SHUFFLE = 8 "shufflevector",
        RETURN = 10 "ret",
        BRANCH = 11 "br",
        SWITCH = 12 "switch",
        UNREACHABLE = 15 "unreachable",
        PHI = 16 "phi",
        ALLOCATE = 19 "alloca",
        LOAD = 20 "load",
        EXTRACT_VALUE = 26 "extractvalue",
        INSERT_VALUE = 27 "insertvalue",
        SELECT = 29 "select",
        FENCE = 36 "fence",
        UPDATE = 38 "atomicrmw",
        ATOMIC_LOAD = 41 "load",
        ELEMENT_POINTER = 43 "getelementptr",
        STORE = 44 "store",
        ATOMIC_STORE = 45 "store",
        EXCHANGE = 46 "cmpxchg",
    }

    // An operand gives these their mnemonic.
    pub const BINARY: u8 = 2;
    pub const CAST: u8 = 3;
    pub const COMPARE: u8 = 28;
    pub const CALL: u8 = 34;

    // These are no instructions.
    pub const BLOCK_COUNT: u32 = 1;
    pub const SAME_LOCATION: u32 = 33;
    pub const LOCATION: u32 = 35;

    pub fn ends_block(code: u32) -> bool {
        matches!(u8::try_from(code), Ok(RETURN | BRANCH | SWITCH | UNREACHABLE))
    }
}

const NOT_AGGREGATE: &str = "An index leads into a type that has no such element";

impl Parser<'_> {
    /// The type of its result, if it has one.
    pub fn instruction(&mut self, mut record: Record) -> Outcome<Option<u32>> {
        let (code, r) = (u8::try_from(record.code).map_err(|_| UNKNOWN_CODE)?, &mut record);
        if code::mnemonic(code.into()).is_some() {
            self.word(Words::Instruction, code.into());
        }
        Ok(Some(match code {
            code::CALL => self.call(r)?,
            code::BINARY | code::COMPARE => self.arithmetic(r, code)?,
            code::CAST => {
                let ((value, _), target) = (self.typed(r)?, self.type_operand(r)?);
                self.word(Words::Cast, r.index()?);
                self.put(Space, Part::Typed, value);
                self.put(To, Part::Type, target);
                target
            }
            code::SELECT => {
                let ((chosen, type_id), other, (condition, _)) =
                    (self.typed(r)?, self.untyped(r)?, self.typed(r)?);
                self.put_typed(Space, &[condition, chosen, other]);
                type_id
            }
            code::EXTRACT_ELEMENT | code::INSERT_ELEMENT | code::SHUFFLE => self.vector(r, code)?,
            code::EXTRACT_VALUE | code::INSERT_VALUE => self.aggregate(r, code)?,
            code::ELEMENT_POINTER => self.element_pointer(r)?,
            code::PHI => self.phi(r)?,
            code::ALLOCATE => self.allocate(r)?,
            code::LOAD | code::ATOMIC_LOAD | code::STORE | code::ATOMIC_STORE => {
                return self.access(r, code);
            }
            code::UPDATE | code::EXCHANGE => self.atomic(r, code)?,
            _ => return self.control(r, code).map(|()| None),
        }))
    }

    /// A value's number in the function. Most are stored as a distance back.
    #[inline]
    fn operand_id(&self, record: &mut Record) -> Outcome<u32> {
        let stored = record.number()? as u32;
        Ok(if self.has_relative_ids { self.next_id().wrapping_sub(stored) } else { stored })
    }

    #[inline]
    fn untyped(&self, record: &mut Record) -> Outcome<u32> {
        self.operand_id(record).map(|id| self.value_index(id))
    }

    /// A value and its type, which is stored only for a value that is defined later.
    #[inline]
    fn typed(&self, record: &mut Record) -> Outcome<(u32, u32)> {
        let index = self.untyped(record)?;
        match self.module.value(index) {
            Some(value) => Ok((index, value.type_id)),
            None => Ok((
                index,
                self.type_operand(record)
                    .map_err(|_| "An operand names a value that is not defined")?,
            )),
        }
    }

    fn put_block(&mut self, lead: Lead, part: Part, record: &mut Record) -> Outcome {
        self.put(lead, part, self.body.first_block.saturating_add(record.index()?));
        Ok(())
    }

    fn fast_math(&mut self, flags: u32) {
        // The first implies the others.
        let flags = if flags & 1 == 1 { 1 } else { flags };
        (0..5).filter(|bit| flags >> bit & 1 == 1).for_each(|bit| self.word(Words::FastMath, bit));
    }

    pub fn binary_operation(&mut self, type_id: u32, operation: u32, flags: u32) {
        if self.module.is_float(type_id) {
            self.word(Words::FloatOperation, operation);
            return self.fast_math(flags);
        }
        self.word(Words::IntegerOperation, operation);
        match operation {
            0..=2 | 7 => self.word(Words::Wrapping, flags & 3),
            3 | 4 | 8 | 9 => self.word(Words::Exact, flags & 1),
            _ => {}
        }
    }

    pub fn comparison(&mut self, predicate: u32, flags: u32) {
        let is_integer = predicate >= 32;
        self.word(Words::Comparison, is_integer.into());
        self.fast_math(flags);
        self.word(
            if is_integer { Words::IntegerPredicate } else { Words::FloatPredicate },
            predicate,
        );
    }

    fn arithmetic(&mut self, r: &mut Record, code: u8) -> Outcome<u32> {
        let ((left, mut type_id), right) = (self.typed(r)?, self.untyped(r)?);
        let (operation, flags) = (r.index()?, r.optional());
        if code == code::BINARY {
            self.binary_operation(type_id, operation, flags);
        } else {
            self.comparison(operation, flags);
            let element = self.find_type(TypeKind::Integer(1));
            type_id = match self.module.type_kind(type_id) {
                TypeKind::Vector { length, .. } => {
                    self.find_type(TypeKind::Vector { length, element })
                }
                _ => element,
            };
        }
        self.put(Space, Part::Typed, left);
        self.put(Comma, Part::Value, right);
        Ok(type_id)
    }

    fn vector(&mut self, r: &mut Record, code: u8) -> Outcome<u32> {
        let (vector, type_id) = self.typed(r)?;
        let element = self.module.type_kind(type_id).element().ok_or(NOT_AGGREGATE)?;
        self.put(Space, Part::Typed, vector);
        if code != code::EXTRACT_ELEMENT {
            self.put(Comma, Part::Typed, self.untyped(r)?);
        }
        let (selector, selector_type) = self.typed(r)?;
        self.put(Comma, Part::Typed, selector);
        match (code, self.module.type_kind(selector_type)) {
            (code::EXTRACT_ELEMENT, _) => Ok(element),
            (code::INSERT_ELEMENT, _) => Ok(type_id),
            (_, TypeKind::Vector { length, .. }) => {
                Ok(self.find_type(TypeKind::Vector { length, element }))
            }
            _ => Err("A shuffle's mask is not a vector"),
        }
    }

    fn element_type(&self, aggregate: u32, index: Option<u32>) -> Outcome<u32> {
        let member = || Some(*self.module.members(aggregate).get(index? as usize)? as u32);
        self.module.type_kind(aggregate).element().or_else(member).ok_or(NOT_AGGREGATE)
    }

    fn aggregate(&mut self, r: &mut Record, code: u8) -> Outcome<u32> {
        let (aggregate, whole) = self.typed(r)?;
        self.put(Space, Part::Typed, aggregate);
        if code == code::INSERT_VALUE {
            self.put(Comma, Part::Typed, self.typed(r)?.0);
        }
        let mut element = whole;
        while let Ok(index) = r.index() {
            element = self.element_type(element, Some(index))?;
            self.put(Comma, Part::Number, index);
        }
        Ok(if code == code::INSERT_VALUE { whole } else { element })
    }

    fn element_pointer(&mut self, r: &mut Record) -> Outcome<u32> {
        self.word(Words::InBounds, r.index()?);
        let (mut target, (pointer, pointer_type)) = (self.type_operand(r)?, self.typed(r)?);
        let TypeKind::Pointer { space, .. } = self.module.type_kind(pointer_type) else {
            return Err("An element's address is taken from a value that is not a pointer");
        };
        self.put(Space, Part::Type, target);
        self.put(Comma, Part::Typed, pointer);
        // The first index steps over whole targets.
        let mut descends = false;
        while !r.rest.is_empty() {
            let (index, _) = self.typed(r)?;
            self.put(Comma, Part::Typed, index);
            if std::mem::replace(&mut descends, true) {
                target = self
                    .element_type(target, self.module.integer(index).map(|it| narrow(it as u64)))?;
            }
        }
        Ok(self.find_type(TypeKind::Pointer { target, space }))
    }

    fn phi(&mut self, r: &mut Record) -> Outcome<u32> {
        let (type_id, mut lead) = (self.type_operand(r)?, Lead::FirstPair);
        self.put(Space, Part::Type, type_id);
        while let Ok(stored) = r.number() {
            let relative = self.next_id().wrapping_sub(signed(stored) as u32);
            let id = if self.has_relative_ids { relative } else { narrow(stored) };
            self.put(
                std::mem::replace(&mut lead, Lead::NextPair),
                Part::Value,
                self.value_index(id),
            );
            self.put_block(Comma, Part::Block, r)?;
        }
        if lead == Lead::NextPair {
            self.put(Lead::LastPair, Part::Nothing, 0);
        }
        Ok(type_id)
    }

    fn allocate(&mut self, r: &mut Record) -> Outcome<u32> {
        const STATES_TARGET: u32 = 1 << 6;
        let (stated, count_type) = (self.type_operand(r)?, self.type_operand(r)?);
        let (count, flags) = (self.value_index(r.index()?), r.index()?);
        let target =
            if flags & STATES_TARGET != 0 { stated } else { self.element_type(stated, None)? };
        self.put(Space, Part::Type, target);
        if self.module.integer(count) != Some(1)
            || self.module.type_kind(count_type) != TypeKind::Integer(32)
        {
            self.put(Comma, Part::Typed, count);
        }
        self.put_nonzero(Comma, Part::Alignment, flags & 31);
        Ok(self.find_type(TypeKind::Pointer { target, space: 0 }))
    }

    fn ordering(&mut self, r: &mut Record) -> Outcome {
        let ordering = r.index()?;
        self.word(Words::Scope, r.index()?);
        self.word(Words::Ordering, ordering);
        Ok(())
    }

    fn access(&mut self, r: &mut Record, code: u8) -> Outcome<Option<u32>> {
        let is_atomic = matches!(code, code::ATOMIC_LOAD | code::ATOMIC_STORE);
        let (pointer, pointer_type) = self.typed(r)?;
        let (part, first) = match code {
            code::STORE | code::ATOMIC_STORE => (Part::Typed, self.typed(r)?.0),
            _ if r.rest.len() % 2 == 1 => (Part::Type, self.type_operand(r)?),
            _ => (Part::Type, self.element_type(pointer_type, None)?),
        };
        let alignment = r.index()?;
        self.word(Words::Atomic, is_atomic.into());
        self.word(Words::Volatile, r.index()?);
        self.put(Space, part, first);
        self.put(Comma, Part::Typed, pointer);
        if is_atomic {
            self.ordering(r)?;
        }
        self.put_nonzero(Comma, Part::Alignment, alignment);
        Ok((part == Part::Type).then_some(first))
    }

    fn atomic(&mut self, r: &mut Record, code: u8) -> Outcome<u32> {
        let (pointer, pointer_type) = self.typed(r)?;
        if code == code::UPDATE {
            let (value, operation) = (self.untyped(r)?, r.index()?);
            self.word(Words::Volatile, r.index()?);
            self.word(Words::Update, operation);
            self.put_typed(Space, &[pointer, value]);
            self.ordering(r)?;
            return self.element_type(pointer_type, None);
        }
        let ((expected, type_id), new) = (self.typed(r)?, self.untyped(r)?);
        self.word(Words::Weak, r.rest.get(4).map_or(0, |&weak| narrow(weak)));
        self.word(Words::Volatile, r.index()?);
        self.put_typed(Space, &[pointer, expected, new]);
        self.ordering(r)?;
        self.word(Words::Ordering, r.optional());
        Ok(self.exchange_type(type_id))
    }

    /// The instructions that never have a result, stores aside.
    fn control(&mut self, r: &mut Record, code: u8) -> Outcome {
        match code {
            code::RETURN if r.rest.is_empty() => {
                let void = self.find_type(TypeKind::Void);
                self.put(Space, Part::Type, void);
            }
            code::RETURN => self.put(Space, Part::Typed, self.typed(r)?.0),
            code::BRANCH if r.rest.len() < 2 => self.put_block(Space, Part::Label, r)?,
            code::BRANCH => {
                let condition = self.untyped(&mut Record { rest: &r.rest[2..], ..*r })?;
                self.put(Space, Part::Typed, condition);
                self.put_block(Comma, Part::Label, r)?;
                self.put_block(Comma, Part::Label, r)?;
            }
            code::SWITCH => {
                self.type_operand(r)?;
                self.put(Space, Part::Typed, self.untyped(r)?);
                self.put_block(Comma, Part::Label, r)?;
                while let Ok(case) = r.index() {
                    self.put(Lead::Tight, Part::Typed, self.value_index(case));
                    self.put_block(Comma, Part::Label, r)?;
                }
            }
            code::FENCE => self.ordering(r)?,
            code::UNREACHABLE => {}
            _ => return Err(UNKNOWN_CODE),
        }
        Ok(())
    }

    fn call(&mut self, r: &mut Record) -> Outcome<u32> {
        const MUST_TAIL: u32 = 1 << 14;
        const STATES_TYPE: u32 = 1 << 15;
        let (attributes, flags) = (r.index()?, r.index()?);
        let stated = if flags & STATES_TYPE != 0 { Some(r.index()?) } else { None };
        let (callee, pointer) = self.typed(r)?;
        let signature = stated.or(self.module.type_kind(pointer).element()).unwrap_or(NONE);
        let TypeKind::Function { variadic } = self.module.type_kind(signature) else {
            return Err("What is called is not a function");
        };
        let result = self.module.members(signature)[0] as u32;
        self.word(Words::Tail, if flags & MUST_TAIL != 0 { 2 } else { flags & 1 });
        self.put_nonzero(Space, Part::CallingConvention, flags % MUST_TAIL / 2);
        self.put_attributes(attributes, 0);
        self.put(Space, Part::Type, if variadic { signature } else { result });
        self.put(Space, Part::Callee, callee);

        let (mut lead, fixed) = (Open, self.module.members(signature).len());
        for slot in 1.. {
            let (value, type_id) = match self.module.members(signature).get(slot) {
                Some(&parameter) => (self.operand_id(r)?, parameter as u32),
                None if variadic && !r.rest.is_empty() => self.typed(r)?,
                None => break,
            };
            let before = std::mem::replace(&mut lead, Comma);
            if self.module.type_kind(type_id) == TypeKind::Metadata {
                self.put(before, Part::Metadata, self.node_index(value));
                continue;
            }
            let value = if slot < fixed { self.value_index(value) } else { value };
            if let Some(group) = self.module.attributes.group(attributes, slot as u32) {
                self.put(before, Part::Type, type_id);
                self.put(Space, Part::Attributes, group);
                self.put(Space, Part::Value, value);
            } else {
                self.put(before, Part::Typed, value);
            }
        }
        if lead == Open {
            self.put(Open, Part::Nothing, 0);
        }
        self.put(Close, Part::Nothing, 0);
        self.put_attributes(attributes, FUNCTION_SLOT);
        Ok(result)
    }
}
