//! Decodes one entry of a block. The tree watches the same decoder that feeds the module.

use super::Block;
use super::cursor::{Cause, Cursor, Extent};

const CHAR6: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";

/// Literals take no bits, so without a limit a few bits could stand for any number of operands.
const MOST_LITERALS: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Literal(u64),
    Fixed(u32),
    Variable(u32),
    /// Of the encoding that follows.
    Array,
    Char6,
    Blob,
}

/// How a record's code and each of its operands are stored.
pub type Abbreviation = Box<[Encoding]>;

pub enum Entry {
    End,
    Block(Block),
    Abbreviation(Abbreviation),
    /// Its code, then its operands, are in the caller's buffer.
    Record,
}

/// What some bits of an entry are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Item {
    /// Part of the entry's framing.
    Named(&'static str),
    /// A record's code or operand.
    Number,
    Encoding(Encoding),
    Padding,
}

pub trait Observer {
    fn see(&mut self, item: Item, extent: Extent, value: u64);
}

impl Observer for () {
    #[inline]
    fn see(&mut self, _: Item, _: Extent, _: u64) {}
}

pub struct Decoder<'a, 'b, O> {
    pub cursor: Cursor<'a>,
    pub numbers: &'b mut Vec<u64>,
    pub observer: &'b mut O,
}

impl<O: Observer> Decoder<'_, '_, O> {
    /// `abbreviations` are those that the block inherits, then its own.
    #[inline]
    pub fn entry(
        &mut self,
        width: u32,
        abbreviations: [&[Abbreviation]; 2],
    ) -> Result<Entry, Cause> {
        let start = self.cursor.position;
        self.numbers.clear();
        match self.read(Item::Named("Abbreviation ID"), Encoding::Fixed(width))? {
            0 => self.align().map(|()| Entry::End),
            1 => self.block(start).map(Entry::Block),
            2 => self.abbreviation().map(Entry::Abbreviation),
            3 => {
                self.number(Encoding::Variable(6))?;
                self.array("Operand count", Encoding::Variable(6)).map(|()| Entry::Record)
            }
            id => {
                let ([inherited, own], index) = (abbreviations, id as usize - 4);
                let found = inherited.get(index).or_else(|| own.get(index - inherited.len()));
                let found = found.ok_or("A record uses an abbreviation that is not defined")?;
                self.abbreviated(found).map(|()| Entry::Record)
            }
        }
    }

    #[inline(always)]
    fn read(&mut self, item: Item, encoding: Encoding) -> Result<u64, Cause> {
        let start = self.cursor.position;
        let value = match encoding {
            Encoding::Literal(value) => value,
            Encoding::Fixed(width) => self.cursor.fixed(width)?,
            Encoding::Variable(width) => self.cursor.variable(width)?,
            Encoding::Char6 => CHAR6[self.cursor.fixed(6)? as usize].into(),
            Encoding::Array | Encoding::Blob => return Err("An array holds arrays"),
        };
        self.observer.see(item, Extent { start, end: self.cursor.position }, value);
        Ok(value)
    }

    #[inline(always)]
    fn number(&mut self, encoding: Encoding) -> Result<(), Cause> {
        let number = self.read(Item::Number, encoding)?;
        self.numbers.push(number);
        Ok(())
    }

    fn align(&mut self) -> Result<(), Cause> {
        let start = self.cursor.position;
        let value = self.cursor.align()?;
        self.observer.see(Item::Padding, Extent { start, end: self.cursor.position }, value);
        Ok(())
    }

    #[inline(always)]
    fn count(&mut self, label: &'static str, width: u32) -> Result<u32, Cause> {
        let count = self.read(Item::Named(label), Encoding::Variable(width))?;
        let count = u32::try_from(count).ok().filter(|&count| count <= self.cursor.remaining());
        count.ok_or("An entry says that it has more operands than its block has bits")
    }

    #[inline(always)]
    fn array(&mut self, label: &'static str, element: Encoding) -> Result<(), Cause> {
        (0..self.count(label, 6)?).try_for_each(|_| self.number(element))
    }

    fn abbreviated(&mut self, encodings: &[Encoding]) -> Result<(), Cause> {
        for (index, &encoding) in encodings.iter().enumerate() {
            match encoding {
                Encoding::Array => return self.array("Array length", encodings[index + 1]),
                Encoding::Blob => {
                    let count = self.count("Blob length", 6)?;
                    self.align()?;
                    (0..count).try_for_each(|_| self.number(Encoding::Fixed(8)))?;
                    self.align()?;
                }
                scalar => self.number(scalar)?,
            }
        }
        Ok(())
    }

    fn block(&mut self, start: u32) -> Result<Block, Cause> {
        let id = self.read(Item::Named("Block ID"), Encoding::Variable(8))?;
        let width = self.read(Item::Named("Abbreviation ID width"), Encoding::Variable(4))?;
        self.align()?;
        let length = self.read(Item::Named("Length in words"), Encoding::Fixed(32))? * 32;
        let (body, room) = (self.cursor.position, self.cursor.remaining().into());
        self.cursor.position += length.min(room) as u32;
        Ok(Block {
            id: super::narrow(id),
            width: super::narrow(width),
            origin: self.cursor.origin,
            extent: Extent { start, end: self.cursor.position },
            body,
            overruns: length > room,
        })
    }

    fn abbreviation(&mut self) -> Result<Abbreviation, Cause> {
        use Encoding::{Array, Blob, Literal};
        let count = self.count("Operand count", 5)?;
        let encodings = (0..count).map(|_| self.encoding()).collect::<Result<Abbreviation, _>>()?;
        let scalars = match &*encodings {
            [.., Array, Literal(_) | Array | Blob] => &[],
            [scalars @ .., Array, _] | [scalars @ .., Blob] | scalars => scalars,
        };
        if scalars.is_empty() || scalars.iter().any(|it| matches!(it, Array | Blob)) {
            return Err("An abbreviation has no code, or a misplaced array or blob");
        }
        if scalars.iter().filter(|it| matches!(it, Literal(_))).count() > MOST_LITERALS {
            return Err("An abbreviation has more literals than the limit, 16");
        }
        Ok(encodings)
    }

    fn encoding(&mut self) -> Result<Encoding, Cause> {
        let (start, cursor) = (self.cursor.position, &mut self.cursor);
        let kind = if cursor.fixed(1)? == 1 { None } else { Some(cursor.fixed(3)?) };
        let encoding = match kind {
            None => Encoding::Literal(cursor.variable(8)?),
            Some(kind @ (1 | 2)) => match (kind, cursor.variable(5)?) {
                (_, 0) => Encoding::Literal(0),
                (1, width @ ..=32) => Encoding::Fixed(width as u32),
                (2, width @ 2..=32) => Encoding::Variable(width as u32),
                _ => return Err("An abbreviation gives an operand an impossible width"),
            },
            Some(3) => Encoding::Array,
            Some(4) => Encoding::Char6,
            Some(5) => Encoding::Blob,
            Some(_) => return Err("An abbreviation has an operand of no known encoding"),
        };
        self.observer.see(Item::Encoding(encoding), Extent { start, end: cursor.position }, 0);
        Ok(encoding)
    }
}
