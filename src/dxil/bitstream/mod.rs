//! LLVM's bitstream: nested blocks of records, stored plainly or through abbreviations.

mod cursor;
mod entry;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::cursor::Cursor;
pub use self::cursor::{Cause, Extent};
use self::entry::{Abbreviation, Decoder};
pub use self::entry::{Encoding, Entry, Item, Observer};
use crate::model::Span;

/// Blocks inside this many others are not entered. DXIL's lie inside three.
pub const DEEPEST: u32 = 16;

const MAGIC: &[u8; 4] = b"BC\xC0\xDE";

/// A number as an index. One that does not fit becomes an index that nothing has.
#[inline]
pub fn narrow(number: u64) -> u32 {
    u32::try_from(number).unwrap_or(u32::MAX)
}

#[derive(Clone, Copy)]
pub struct Block {
    pub id: u32,
    /// Of its abbreviation IDs.
    width: u32,
    origin: u32,
    /// With its header, and cut to fit its parent.
    pub extent: Extent,
    pub body: u32,
    pub overruns: bool,
}

impl Block {
    pub const INFO: u32 = 0;
    pub const MODULE: u32 = 8;
    pub const ATTRIBUTE_LISTS: u32 = 9;
    pub const ATTRIBUTE_GROUPS: u32 = 10;
    pub const CONSTANTS: u32 = 11;
    pub const FUNCTION: u32 = 12;
    pub const SYMBOLS: u32 = 14;
    pub const METADATA: u32 = 15;
    pub const ATTACHMENTS: u32 = 16;
    pub const TYPES: u32 = 17;
    pub const USE_LISTS: u32 = 18;
    /// The stream itself, which has the signature for a header, and no closing entry.
    pub const TOP: u32 = 1 << 31;

    /// `None` unless `bitcode` starts with the signature.
    pub fn top(file: &[u8], bitcode: Span) -> Option<Self> {
        let extent = Extent::of(bitcode);
        file.get(bitcode.range())?.starts_with(MAGIC).then(|| {
            let (origin, body) = (extent.start, extent.start + 32);
            Self { id: Self::TOP, width: 2, origin, extent, body, overruns: false }
        })
    }

    pub fn header(self) -> Extent {
        Extent { end: self.body, ..self.extent }
    }
}

/// The abbreviations that the block information gives to every block of an ID.
pub struct Catalog(BTreeMap<u32, Arc<[Abbreviation]>>);

impl Catalog {
    /// As much as can be read.
    pub fn read(file: &[u8], block: Block) -> Self {
        let (mut lists, mut target) = (BTreeMap::<u32, Vec<Abbreviation>>::new(), None);
        let (mut walk, mut numbers) = (Walk::new(block, None), Vec::new());
        while let Ok(entry) = walk.next(file, &mut numbers) {
            match (entry, &numbers[..]) {
                (Entry::End, _) => break,
                (Entry::Record, &[1, id, ..]) => target = Some(narrow(id)),
                (Entry::Abbreviation(abbreviation), _) => {
                    target
                        .into_iter()
                        .for_each(|id| lists.entry(id).or_default().push(abbreviation.clone()));
                }
                _ => {}
            }
        }
        Self(lists.into_iter().map(|(id, list)| (id, list.into())).collect())
    }
}

/// Goes through one block's entries, stepping over the blocks inside it.
pub struct Walk {
    pub block: Block,
    pub position: u32,
    inherited: Arc<[Abbreviation]>,
    own: Vec<Abbreviation>,
}

impl Walk {
    pub fn new(block: Block, catalog: Option<&Catalog>) -> Self {
        let inherited = catalog.and_then(|it| it.0.get(&block.id)).cloned().unwrap_or_default();
        Self { block, position: block.body, inherited, own: Vec::new() }
    }

    /// After an error, the position is still at the entry that could not be read.
    #[inline]
    pub fn next(&mut self, file: &[u8], numbers: &mut Vec<u64>) -> Result<Entry, Cause> {
        if self.block.id == Block::TOP && self.position == self.block.extent.end {
            return Ok(Entry::End);
        }
        let (entry, end) = self.entry_at(file, self.position, numbers, &mut ())?;
        if let Entry::Abbreviation(abbreviation) = &entry
            && self.block.id != Block::INFO
        {
            self.own.push(abbreviation.clone());
        }
        self.position = end;
        Ok(entry)
    }

    /// The entry at a position that the walk has reached, and where it ends.
    #[inline]
    pub fn entry_at(
        &self,
        file: &[u8],
        position: u32,
        numbers: &mut Vec<u64>,
        observer: &mut impl Observer,
    ) -> Result<(Entry, u32), Cause> {
        let Block { width, origin, extent, .. } = self.block;
        if !(2..=32).contains(&width) {
            return Err("A block's abbreviation IDs are not 2 to 32 bits wide");
        }
        let cursor = Cursor { file, origin, position, end: extent.end };
        let mut decoder = Decoder { cursor, numbers, observer };
        let entry = decoder.entry(width, [&self.inherited, &self.own])?;
        Ok((entry, decoder.cursor.position))
    }
}
