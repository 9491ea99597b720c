//! Writes the table as FXC lays it out.

use std::collections::HashMap;

use super::types::{Class, Type};
use super::{CONSTANT_SIZE, Constant, HEADER_SIZE, RegisterSet, TAG, Table};
use crate::model::Writer;

const FILL: u8 = 0xAB;

/// What follows the constants' records.
#[derive(Default)]
struct Pool {
    out: Writer,
    /// The offsets of what is written only once, by its alignment and bytes.
    shared: HashMap<(usize, Vec<u8>), u32>,
}

impl Pool {
    fn add(&mut self, alignment: usize, bytes: &[u8]) -> u32 {
        self.out.align(alignment, FILL);
        let offset = self.out.position();
        self.out.bytes(bytes);
        offset
    }

    fn share(&mut self, alignment: usize, bytes: Vec<u8>) -> u32 {
        let key = (alignment, bytes);
        let offset = self.shared.get(&key).copied().unwrap_or_else(|| self.add(alignment, &key.1));
        self.shared.insert(key, offset);
        offset
    }

    fn string(&mut self, text: &str) -> u32 {
        self.share(1, [text.as_bytes(), &[0]].concat())
    }

    fn shape(&mut self, shape: &Type) -> u32 {
        let (mut members, mut record) = (Writer::default(), Writer::default());
        for (name, member) in &shape.members {
            members.u32(self.string(name));
            members.u32(self.shape(member));
        }
        let Type { class, base, rows, columns, elements, .. } = *shape;
        let count = shape.members.len() as u16;
        [class.0, base.0, rows, columns, elements, count].into_iter().for_each(|it| record.u16(it));
        record.u32(if count == 0 { 0 } else { self.share(4, members.finish()) });
        match shape.is_distinct || class == Class::OBJECT {
            true => self.add(4, &record.finish()),
            false => self.share(4, record.finish()),
        }
    }

    fn values(&mut self, Constant { set, shape, .. }: &Constant, values: &[u32]) -> u32 {
        // An integer register is a loop's count, start and step.
        let unset = |at: u32| u32::from(*set == RegisterSet::INTEGER && at % 4 == 2);
        let mut words: Vec<_> = (0..shape.registers(*set) * set.width()).map(unset).collect();
        shape
            .places(*set)
            .into_iter()
            .zip(values)
            .for_each(|(at, &value)| words[at as usize] = value);
        self.share(4, words.into_iter().flat_map(u32::to_le_bytes).collect())
    }
}

impl Table {
    /// The comment's body, from the tag to the last padding.
    pub fn write(&self) -> Vec<u8> {
        let (mut pool, mut records) = (Pool::default(), Writer::default());
        let count = self.constants.len() as u32;
        let start = (HEADER_SIZE + count * CONSTANT_SIZE) as usize;
        pool.out.bytes(&vec![0; start]);
        for constant in &self.constants {
            records.u32(pool.string(&constant.name.value));
            let fields =
                [constant.set.0, constant.first.value, constant.count.value, constant.reserved];
            fields.into_iter().for_each(|field| records.u16(field));
            records.u32(pool.shape(&constant.shape));
            records
                .u32(constant.default.as_ref().map_or(0, |values| pool.values(constant, values)));
        }
        let [target, creator] = [&self.target, &self.creator].map(|text| pool.string(&text.value));
        pool.out.align(4, FILL);
        let first = if count == 0 { 0 } else { HEADER_SIZE };
        let header = [HEADER_SIZE, creator, self.version, count, first, self.flags.value, target];
        let header = header.map(u32::to_le_bytes);
        [TAG, header.as_flattened(), &records.finish(), &pool.out.finish()[start..]].concat()
    }
}
