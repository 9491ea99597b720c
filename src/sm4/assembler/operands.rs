//! Assembles operands.

use super::{Assembler, values};
use crate::model::{Scanned, Span, counted, is_word};
use crate::sm4::controls::*;
use crate::sm4::operand::*;
use crate::sm4::words::EXTENDED;

/// More could not fit in an instruction.
const DEEPEST_INDEX: u32 = 64;
/// The four components in order, which FXC gives to declared ranges and constant buffers.
const WHOLE: u32 = FOUR_COMPONENTS | SWIZZLED << SELECTION.shift | 0b11_10_01_00 << MASK.shift;

impl Assembler<'_> {
    /// `letter` is its letter of the syntax.
    pub(super) fn operand(&mut self, letter: u8, depth: u32) -> Scanned<()> {
        let (start, first) = (self.text.start(), self.words.len());
        if depth > DEEPEST_INDEX {
            return Err(self.text.error_since(start, "The indices nest too deeply"));
        }
        let (is_negated, is_absolute) = (self.text.eat("-"), self.text.eat("|"));
        self.words.push((0, Span::default()));
        let mut token = match self.register_name()? {
            LITERAL => self.literals(letter)?,
            DOUBLE_LITERAL => self.doubles()?,
            register => {
                let indices = self.indices(register, letter, start, depth)?;
                register << REGISTER.shift | indices | self.components(register, letter)?
            }
        };
        let mut modifiers = self.annotations()?;
        modifiers |=
            u32::from(is_negated) << NEGATE.shift | u32::from(is_absolute) << ABSOLUTE.shift;
        if is_absolute {
            self.text.expect("|")?;
            modifiers |= self.annotations()?;
        }
        if modifiers != 0 {
            token |= EXTENDED;
            self.words.insert(first + 1, (modifiers | 1, self.text.since(start)));
        }
        self.words[first] = (token, self.text.since(start));
        Ok(())
    }

    fn register_name(&mut self) -> Scanned<u32> {
        self.text.start();
        let (before, name) = (self.text, self.text.take_while(|it| it.is_ascii_alphabetic()));
        let found = REGISTERS.iter().position(|register| register.name.eq_ignore_ascii_case(name));
        let names = || REGISTERS.each_ref().map(|register| register.name);
        found.map(|number| number as u32).ok_or_else(|| before.unknown("an operand", &names()))
    }

    fn literals(&mut self, letter: u8) -> Scanned<u32> {
        let start = self.text.position() - 1;
        let count = self.list("(", ")", |it| it.word(|text| values::literal(text, letter)))?;
        match count {
            1 => Ok(LITERAL << REGISTER.shift | 1),
            4 => Ok(LITERAL << REGISTER.shift | FOUR_COMPONENTS),
            _ => Err(self
                .text
                .error_since(start, format!("A literal has 1 or 4 values, not {count}"))),
        }
    }

    fn doubles(&mut self) -> Scanned<u32> {
        let start = self.text.position() - 1;
        let count = self.list("(", ")", |it| {
            let (start, bits) = (it.text.start(), values::double(&mut it.text)?);
            it.words.extend([bits, bits >> 32].map(|half| (half as u32, it.text.since(start))));
            Ok(())
        })?;
        match count {
            1 | 2 => Ok(DOUBLE_LITERAL << REGISTER.shift | count),
            _ => Err(self.text.error_since(start, format!("`d` takes 1 or 2 values, not {count}"))),
        }
    }

    /// Gives their bits of the operand token.
    fn indices(&mut self, register: u32, letter: u8, start: u32, depth: u32) -> Scanned<u32> {
        let known = &REGISTERS[register as usize];
        let [mut fewest, mut most] = known.indices.map(usize::from);
        if binding_class(register).is_some() {
            (fewest, most) =
                if self.version.has_ranges() { (most, most) } else { (fewest, fewest) };
        }
        let (mut count, mut forms) = (0, 0);
        if most > 0 && self.text.ahead().starts_with(|it: char| it.is_ascii_digit()) {
            self.word(values::dword)?;
            count = 1;
        }
        if letter == b'R' && self.version.has_ranges() && count == 1 {
            self.text.expect("[")?;
            self.word(values::dword)?;
            self.text.expect(":")?;
            self.word(|text| if text.eat("*") { Ok(u32::MAX) } else { values::dword(text) })?;
            return self.text.expect("]").map(|()| 3 << INDEX_COUNT.shift);
        }
        while count < most && self.text.eat_joined("[") {
            forms |= self.index(depth)? << INDEX_FORMS[count].shift;
            self.text.expect("]")?;
            count += 1;
        }
        if count < fewest {
            let wanted = counted(fewest, "number");
            let message = format!("`{}` needs {wanted} to index it, but has {count}", known.name);
            return Err(self.text.error_since(start, message));
        }
        Ok(forms | (count as u32) << INDEX_COUNT.shift)
    }

    /// Gives its form.
    fn index(&mut self, depth: u32) -> Scanned<u32> {
        let first = self.words.len();
        self.text.start();
        let is_relative = !self.text.ahead().starts_with(|it: char| it.is_ascii_digit());
        if is_relative {
            self.operand(b'u', depth + 1)?;
            if !self.text.eat("+") {
                return Ok(Index::REGISTER);
            }
        }
        let (start, number) = (self.text.start(), self.text.wide_unsigned(u64::MAX)?.value);
        if is_relative && number == 0 {
            return Ok(Index::REGISTER);
        }
        let is_wide = number > u32::MAX.into();
        let halves = [number >> 32, number].map(|half| (half as u32, self.text.since(start)));
        self.words.splice(first..first, halves.into_iter().skip((!is_wide).into()));
        Ok(u32::from(is_wide) + if is_relative { Index::SUM } else { 0 })
    }

    fn components(&mut self, register: u32, letter: u8) -> Scanned<u32> {
        if letter == b'R' && (self.version.has_ranges() || register == CONSTANT_BUFFER) {
            return Ok(WHOLE);
        }
        let start = self.text.position();
        if !self.text.eat_joined(".") {
            let known = &REGISTERS[register as usize];
            let is_vector = matches!(register, TEMP..=INDEXABLE_TEMP | CONSTANT_BUFFER);
            if is_vector && letter != b'r' {
                return Err(self.text.expected("components, such as `.xyzw`"));
            }
            return Ok(known.bare[usize::from(!matches!(letter, b'r' | b'R'))].into());
        }
        let text = self.text.take_while(is_word);
        let numbers: Option<Vec<_>> = text.chars().map(|it| "xyzw".find(it)).collect();
        let is_mask = matches!(letter, b'd' | b'r');
        let (selection, chosen) = match numbers.as_deref() {
            _ if is_mask => {
                let mask = MASK.names.iter().position(|mask| *mask == text && !text.is_empty());
                let message = "A mask is some of `xyzw`, in that order";
                (0, mask.ok_or_else(|| self.text.error_since(start, message))?)
            }
            Some(&[only]) => (SELECTED, only),
            Some(&[x, y, z, w]) => (SWIZZLED, x | y << 2 | z << 4 | w << 6),
            _ => return Err(self.text.error_since(start, "A swizzle is 1 or 4 letters of `xyzw`")),
        };
        Ok(FOUR_COMPONENTS | selection << SELECTION.shift | (chosen as u32) << MASK.shift)
    }

    /// `{min16f}` and `{ nonuniform }`.
    fn annotations(&mut self) -> Scanned<u32> {
        let mut modifiers = 0;
        while self.text.eat("{") {
            if self.text.eat("nonuniform") {
                modifiers |= 1 << NON_UNIFORM.shift;
            } else {
                modifiers |= values::control(&mut self.text, &PRECISION)?;
                // What it is converted to follows from the destination.
                if self.text.eat("as") {
                    values::control(&mut self.text, &PRECISION)?;
                }
            }
            self.text.expect("}")?;
        }
        Ok(modifiers)
    }
}
