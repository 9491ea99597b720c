//! Writes DXIL modules, without abbreviations and with absolute ids.

use crate::build::{container, dxil_part, words};

/// Its code, then its operands.
pub type Record = Vec<u64>;

pub fn text(start: &[u64], text: &str) -> Record {
    start.iter().copied().chain(text.bytes().map(u64::from)).collect()
}

/// A module that defines one function, value 0.
pub struct Dxil {
    /// These start with `void`, `i32`, `float`, `void ()` and a pointer to that.
    pub types: Vec<Record>,
    /// The one group of list 1, if it is not empty.
    pub attribute_group: Record,
    pub globals: Vec<Record>,
    /// Each after the record that sets its type.
    pub constants: Vec<Record>,
    pub metadata: Vec<Record>,
    pub lists: Vec<Record>,
    pub symbols: Vec<Record>,
    pub body: Vec<Record>,
    pub local_symbols: Vec<Record>,
}

impl Default for Dxil {
    fn default() -> Self {
        Self {
            types: vec![vec![2], vec![7, 32], vec![3], vec![21, 0, 0], vec![8, 3, 0]],
            attribute_group: Vec::new(),
            globals: vec![vec![8, 3, 0, 0]],
            constants: Vec::new(),
            metadata: Vec::new(),
            lists: Vec::new(),
            symbols: Vec::new(),
            body: vec![vec![10]],
            local_symbols: Vec::new(),
        }
    }
}

impl Dxil {
    /// How many it starts with.
    pub const TYPES: u64 = 5;

    pub fn constant(&mut self, type_id: u64, record: Record) -> u64 {
        self.constants.extend([vec![1, type_id], record]);
        (self.globals.len() + self.constants.len() / 2 - 1) as u64
    }

    pub fn number(&mut self, number: u64) -> u64 {
        self.constant(1, vec![4, number << 1])
    }

    fn node(&mut self, record: Record) -> u64 {
        self.metadata.push(record);
        self.metadata.len() as u64 - 1
    }

    pub fn meta_number(&mut self, number: u64) -> u64 {
        let value = self.number(number);
        self.node(vec![2, 1, value])
    }

    pub fn meta_undefined(&mut self, type_id: u64) -> u64 {
        let value = self.constant(type_id, vec![3]);
        self.node(vec![2, type_id, value])
    }

    pub fn string(&mut self, string: &str) -> u64 {
        self.node(text(&[1], string))
    }

    pub fn tuple(&mut self, nodes: &[u64]) -> u64 {
        self.node([3].into_iter().chain(nodes.iter().map(|node| node + 1)).collect())
    }

    pub fn list(&mut self, name: &str, nodes: &[u64]) {
        self.lists.extend([text(&[4], name), [&[10], nodes].concat()]);
    }

    pub fn file(self) -> Vec<u8> {
        let mut stream = Stream::default();
        stream.enter(8);
        if !self.attribute_group.is_empty() {
            stream.block(10, &[self.attribute_group]);
            stream.block(9, &[vec![2, 1]]);
        }
        stream.block(17, &self.types);
        stream.records(&self.globals);
        stream.block(11, &self.constants);
        stream.block(15, &[self.metadata, self.lists].concat());
        stream.block(14, &self.symbols);
        stream.enter(12);
        stream.records(&self.body);
        stream.block(14, &self.local_symbols);
        stream.file()
    }

    pub fn nested_blocks(depth: u32) -> Vec<u8> {
        let mut stream = Stream::default();
        (0..depth).for_each(|_| stream.enter(8));
        stream.file()
    }
}

/// Abbreviation IDs have two bits throughout.
#[derive(Default)]
struct Stream {
    words: Vec<u32>,
    /// Of the last word.
    free_bits: u32,
    /// Where the body of each open block starts.
    open: Vec<usize>,
}

impl Stream {
    fn fixed(&mut self, value: u64, width: u32) {
        for bit in 0..width {
            if self.free_bits == 0 {
                self.words.push(0);
                self.free_bits = 32;
            }
            *self.words.last_mut().unwrap() |= ((value >> bit) as u32 & 1) << (32 - self.free_bits);
            self.free_bits -= 1;
        }
    }

    fn variable(&mut self, mut value: u64) {
        while value >= 32 {
            self.fixed(value & 31 | 32, 6);
            value >>= 5;
        }
        self.fixed(value, 6);
    }

    fn enter(&mut self, id: u64) {
        self.fixed(1 | id << 2 | 2 << 10, 14);
        self.words.push(0);
        self.free_bits = 0;
        self.open.push(self.words.len());
    }

    fn leave(&mut self) {
        self.fixed(0, 2);
        self.free_bits = 0;
        let start = self.open.pop().unwrap();
        self.words[start - 1] = (self.words.len() - start) as u32;
    }

    fn records(&mut self, records: &[Record]) {
        for (code, operands) in records.iter().filter_map(|record| record.split_first()) {
            self.fixed(3, 2);
            [*code, operands.len() as u64].iter().chain(operands).for_each(|&it| self.variable(it));
        }
    }

    fn block(&mut self, id: u64, records: &[Record]) {
        self.enter(id);
        self.records(records);
        self.leave();
    }

    fn file(mut self) -> Vec<u8> {
        (0..self.open.len()).for_each(|_| self.leave());
        container(&[(*b"DXIL", dxil_part(&[b"BC\xC0\xDE", &words(&self.words)[..]].concat()))])
    }
}
