//! Walks the bitstream and hands each record to the reader of its block.

use hashbrown::HashMap;

use super::function::Body;
use super::{Lead, Module, NONE, Part, Piece, Run, TypeKind, Value, ValueKind, Words};
use crate::dxil::bitstream::{Block, Catalog, Cause, DEEPEST, Entry, Extent, Walk, narrow};
use crate::dxil::records::{Names, block_name};
use crate::model::{Code, Diagnostic, Severity, Span, codes};

codes! {
    STREAM = "bitcode/stream": "A block, abbreviation or record of the bitstream cannot be decoded.";
    RECORD = "bitcode/record": "A record's operands do not make the type, value or instruction that its code names.";
    pub(super) REFERENCE = "bitcode/reference": "A value, block, type or metadata node is used but never defined, or contains itself.";
    pub(super) INCOMPLETE = "bitcode/incomplete": "The bitcode lacks its module, a function's body or the end of a basic block.";
}

pub type Outcome<T = ()> = Result<T, Cause>;

pub const UNKNOWN_CODE: Cause = "A record has a code that DXIL does not use";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// Everything but the bodies of functions.
    Declarations,
    Everything,
}

/// The operands of a record that have not been taken yet.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    pub code: u32,
    pub rest: &'a [u64],
    pub extent: Extent,
}

impl Record<'_> {
    #[inline]
    pub fn number(&mut self) -> Outcome<u64> {
        self.rest.split_off_first().copied().ok_or("A record has too few operands")
    }

    #[inline]
    pub fn index(&mut self) -> Outcome<u32> {
        self.number().map(narrow)
    }

    /// 0 if there are no more.
    #[inline]
    pub fn optional(&mut self) -> u32 {
        self.index().unwrap_or(0)
    }

    /// The next `N`, with 0 for those that are missing.
    pub fn optionals<const N: usize>(&mut self) -> [u32; N] {
        std::array::from_fn(|_| self.optional())
    }
}

#[derive(Default)]
pub struct Parser<'a> {
    file: &'a [u8],
    skips_bodies: bool,
    catalog: Option<Catalog>,
    has_module: bool,
    pub module: Module,
    pub has_relative_ids: bool,
    /// Of the structure or metadata list that comes next.
    pub pending_name: Run,
    pub constant_type: u32,
    /// Pointers, vectors and the like, by what they are made of.
    pub known_types: HashMap<TypeKind, u32>,
    /// Equal debug locations are one node.
    pub locations: HashMap<[u64; 4], u32>,
    /// How many values and metadata nodes the module itself has, once functions have begun.
    pub global_counts: Option<[u32; 2]>,
    /// The first function that may still get a body.
    pub next_function: usize,
    pub body: Body,
}

/// `None` if the signature is not that of bitcode.
pub fn read(file: &[u8], bitcode: Span, reach: Reach) -> Option<Module> {
    let top = Block::top(file, bitcode)?;
    let mut parser =
        Parser { file, skips_bodies: reach == Reach::Declarations, ..Parser::default() };
    parser.module.bitcode = top.extent;
    parser.walk(top, true, 0);
    parser.finish_globals();
    // Earlier damage is the likelier cause of what is missing.
    if !parser.module.diagnostics.has_errors() {
        if !parser.has_module {
            parser.report(INCOMPLETE, top.header(), "The bitcode holds no module");
        } else if let Some(function) =
            parser.next_definition().filter(|_| !parser.module.is_partial)
        {
            let value = parser.module.values[parser.module.functions[function].value as usize];
            parser.report(INCOMPLETE, value.extent, "A function is defined, but has no body");
        }
    }
    parser.number_globals();
    Some(parser.module)
}

impl Parser<'_> {
    /// Records of a block that is not `meaningful` are only decoded.
    fn walk(&mut self, block: Block, meaningful: bool, depth: u32) {
        if block.overruns {
            self.report(STREAM, block.header(), "A block is longer than what holds it");
        }
        let (mut walk, mut numbers) = (Walk::new(block, self.catalog.as_ref()), Vec::new());
        loop {
            let start = walk.position;
            match walk.next(self.file, &mut numbers) {
                Ok(Entry::Record) if meaningful => {
                    let extent = Extent { start, end: walk.position };
                    let record = Record { code: narrow(numbers[0]), rest: &numbers[1..], extent };
                    if let Err(cause) = self.record(block.id, record) {
                        self.report_record(block.id, record, cause);
                    }
                }
                Ok(Entry::Record | Entry::Abbreviation(_)) => {}
                Ok(Entry::Block(inner)) => {
                    self.enter(inner, meaningful.then_some(block.id), depth + 1)
                }
                Ok(Entry::End) => {
                    if walk.position != block.extent.end && depth > 0 && !block.overruns {
                        let end = Extent { start, end: walk.position };
                        self.report(STREAM, end, "A block ends before its stated length");
                    }
                    return;
                }
                Err(cause) => {
                    let first_bits = Extent { start, end: block.extent.end.min(start + 32) };
                    return self.report(STREAM, first_bits, cause);
                }
            }
        }
    }

    fn enter(&mut self, block: Block, parent: Option<u32>, depth: u32) {
        if depth > DEEPEST {
            return self.report(STREAM, block.header(), "Blocks nest deeper than the limit, 16");
        }
        if block.id == Block::INFO && self.catalog.is_none() {
            self.catalog = Some(Catalog::read(self.file, block));
        }
        let meaningful = match (parent, block.id) {
            (Some(Block::TOP), Block::MODULE) => !std::mem::replace(&mut self.has_module, true),
            (Some(Block::MODULE), Block::FUNCTION) if self.skips_bodies => {
                self.module.is_partial = true;
                return;
            }
            (Some(Block::MODULE), Block::FUNCTION) => {
                if let Err(cause) = self.begin_body() {
                    return self.report(RECORD, block.header(), cause);
                }
                self.walk(block, true, depth);
                return self.finish_body(block.header());
            }
            (
                Some(Block::MODULE),
                Block::TYPES | Block::ATTRIBUTE_LISTS | Block::ATTRIBUTE_GROUPS,
            )
            | (
                Some(Block::MODULE | Block::FUNCTION),
                Block::CONSTANTS | Block::METADATA | Block::SYMBOLS,
            )
            | (Some(Block::FUNCTION), Block::ATTACHMENTS) => true,
            _ => false,
        };
        if block.id == Block::CONSTANTS {
            self.constant_type = self.find_type(TypeKind::Integer(32));
        }
        self.walk(block, meaningful, depth);
    }

    #[inline]
    fn record(&mut self, block: u32, record: Record) -> Outcome {
        match block {
            Block::FUNCTION => self.body_record(record),
            Block::CONSTANTS => self.constant(record),
            Block::METADATA => self.metadata(record),
            Block::SYMBOLS => self.symbol(record),
            Block::ATTACHMENTS => self.attachment(record),
            Block::TYPES => self.type_record(record),
            Block::MODULE => self.global(record),
            Block::ATTRIBUTE_GROUPS => self.module.attributes.read_group(record),
            Block::ATTRIBUTE_LISTS => self.module.attributes.read_list(record),
            _ => Ok(()),
        }
    }

    #[cold]
    pub fn report(&mut self, code: Code, extent: Extent, cause: Cause) {
        let describe = || Diagnostic::error(code, extent.span(), cause);
        self.module.diagnostics.push_with(Severity::Error, describe);
    }

    #[cold]
    fn report_record(&mut self, block: u32, record: Record, cause: Cause) {
        self.module.diagnostics.push_with(Severity::Error, || {
            let name = Names::of(block, record.code.into()).record;
            let name = name.map_or_else(|| record.code.to_string(), str::to_owned);
            let message =
                format!("{cause}: `{name}` in `{}`", block_name(block).unwrap_or_default());
            Diagnostic::error(RECORD, record.extent.span(), message)
        });
    }

    pub fn text(&mut self, characters: &[u64]) -> Run {
        Run::append(&mut self.module.text, characters.iter().map(|&it| it as u8))
    }

    #[inline]
    pub fn define(&mut self, kind: ValueKind, type_id: u32, extent: Extent) -> u32 {
        self.module.values.push(Value { kind, type_id, name: Run::default(), slot: NONE, extent });
        self.module.values.len() as u32 - 1
    }

    #[inline]
    pub fn put(&mut self, lead: Lead, part: Part, index: u32) {
        self.module.pieces.push(Piece { lead, part, index });
    }

    #[inline]
    pub fn word(&mut self, words: Words, index: u32) {
        if words.get(index) != Some("") {
            self.put(Lead::Space, Part::Word(words), index);
        }
    }

    /// Like [`Self::put`], but 0 stands for nothing.
    #[inline]
    pub fn put_nonzero(&mut self, lead: Lead, part: Part, index: u32) {
        if index != 0 {
            self.put(lead, part, index);
        }
    }

    /// Typed values with commas between them.
    #[inline]
    pub fn put_typed(&mut self, mut lead: Lead, values: &[u32]) {
        for &value in values {
            self.put(std::mem::replace(&mut lead, Lead::Comma), Part::Typed, value);
        }
    }

    /// The pieces that `write` puts, or none if it fails.
    #[inline]
    pub fn written<T>(&mut self, write: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<(Run, T)> {
        let start = self.module.pieces.len();
        let result = write(self).inspect_err(|_| self.module.pieces.truncate(start))?;
        if let Some(first) = self.module.pieces.get_mut(start).filter(|it| it.lead == Lead::Space) {
            first.lead = Lead::Tight;
        }
        Ok((Run::since(start, &self.module.pieces), result))
    }
}
