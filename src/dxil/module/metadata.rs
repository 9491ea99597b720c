//! Metadata: strings, values, tuples and debug nodes, and what they are attached to.

use hashbrown::HashMap;

use super::read::{Outcome, Parser, REFERENCE, Record, UNKNOWN_CODE};
use super::{Module, NONE, Run};
use crate::dxil::bitstream::{Extent, narrow};
use crate::dxil::debug_nodes::{DebugNode, LOCATION};

const TUPLE: u8 = 3;

#[derive(Default)]
pub struct Metadata {
    /// The module's own, then each function's, debug locations included.
    pub nodes: Vec<Meta>,
    pub lists: Vec<NamedList>,
    /// The names that attachments go by.
    pub kinds: HashMap<u64, Run>,
}

pub struct NamedList {
    pub name: Run,
    /// In `numbers`.
    pub nodes: Run,
    pub extent: Extent,
}

#[derive(Clone, Copy)]
pub struct Meta {
    pub kind: MetaKind,
    pub extent: Extent,
}

#[derive(Clone, Copy)]
pub enum MetaKind {
    Text(Run),
    Value(u32),
    /// A tuple or debug node. References among its `numbers` count from 1.
    Node {
        code: u8,
        distinct: bool,
        operands: Run,
    },
    /// With its record's code.
    Unreadable(u32),
}

impl Module {
    #[inline]
    pub fn meta(&self, id: u32) -> Option<MetaKind> {
        self.metadata.nodes.get(id as usize).map(|node| node.kind)
    }

    /// Calls `visit` with what a node refers to, in LLVM's order.
    pub fn for_each_reference(&self, id: u32, mut visit: impl FnMut(u32)) {
        let Some(MetaKind::Node { code, operands, .. }) = self.meta(id) else { return };
        let operands = operands.of(&self.numbers);
        let mut visit =
            |stored: &u64| stored.checked_sub(1).into_iter().for_each(|id| visit(narrow(id)));
        let Some(node) = DebugNode::of(code.into()) else { return operands.iter().for_each(visit) };
        for is_early in [true, false] {
            let fields = node.fields.iter().filter(|it| it.refers());
            let fields = fields.filter(|it| (node.file_first && it.label == "file") == is_early);
            fields.filter_map(|field| operands.get(field.at())).for_each(&mut visit);
        }
    }

    /// A debug node's field as it is stored; 0 if it has none such.
    pub fn debug_field(&self, id: u32, label: &str) -> u64 {
        let Some(MetaKind::Node { code, operands, .. }) = self.meta(id) else { return 0 };
        let field = DebugNode::of(code.into()).and_then(|node| node.field(label));
        field.and_then(|field| operands.of(&self.numbers).get(field.at())).copied().unwrap_or(0)
    }

    pub fn debug_reference(&self, id: u32, label: &str) -> u32 {
        narrow(self.debug_field(id, label).wrapping_sub(1))
    }

    /// Empty unless it is a string.
    pub fn meta_text(&self, id: u32) -> &[u8] {
        match self.meta(id) {
            Some(MetaKind::Text(text)) => text.of(&self.text),
            _ => &[],
        }
    }

    /// Empty unless it is a tuple.
    pub fn tuple(&self, id: u32) -> &[u64] {
        match self.meta(id) {
            Some(MetaKind::Node { code: TUPLE, operands, .. }) => operands.of(&self.numbers),
            _ => &[],
        }
    }
}

impl Parser<'_> {
    pub fn metadata(&mut self, mut record: Record) -> Outcome {
        match record.code {
            4 => self.pending_name = self.text(record.rest),
            6 => {
                let (kind, name) = (record.number()?, self.text(record.rest));
                self.module.metadata.kinds.insert(kind, name);
            }
            10 => {
                let ids = record.rest.iter().map(|&id| id.min(NONE.into()));
                let nodes = Run::append(&mut self.module.numbers, ids);
                let name = std::mem::take(&mut self.pending_name);
                self.module.metadata.lists.push(NamedList { name, nodes, extent: record.extent });
                if record.rest.iter().any(|&id| id >= self.module.metadata.nodes.len() as u64) {
                    return Err("A named list holds a node that is not defined");
                }
            }
            code => {
                self.check_order()?;
                let kind = self.meta_kind(record);
                let node = Meta {
                    kind: kind.unwrap_or(MetaKind::Unreadable(code)),
                    extent: record.extent,
                };
                self.module.metadata.nodes.push(node);
                kind?;
            }
        }
        Ok(())
    }

    /// A stored reference, as one into the module's array.
    fn reference(&self, stored: u64) -> u64 {
        stored.checked_sub(1).map_or(0, |id| u64::from(self.node_index(narrow(id))) + 1)
    }

    fn meta_kind(&mut self, mut record: Record) -> Outcome<MetaKind> {
        let start = self.module.numbers.len();
        let (code, distinct) = match record.code {
            1 => return Ok(MetaKind::Text(self.text(record.rest))),
            2 => {
                self.type_operand(&mut record)?;
                return Ok(MetaKind::Value(self.value_index(record.index()?)));
            }
            3 | 5 => {
                for &stored in record.rest {
                    self.module.numbers.push(self.reference(stored));
                }
                (TUPLE, record.code == 5)
            }
            code => (code as u8, self.debug_node(record)?),
        };
        Ok(MetaKind::Node { code, distinct, operands: Run::since(start, &self.module.numbers) })
    }

    /// Stores its operands, and says whether it is distinct.
    fn debug_node(&mut self, mut record: Record) -> Outcome<bool> {
        let node = DebugNode::of(record.code.into()).ok_or(UNKNOWN_CODE)?;
        let is_location = record.code == u32::from(LOCATION);
        let start =
            Run::append(&mut self.module.numbers, record.rest.iter().copied()).start as usize;
        for field in node.fields.iter().filter(|field| field.refers()) {
            if let Some(&stored) = record.rest.get(field.at()) {
                // A location must have a scope, so that one counts from 0.
                let bias = u64::from(is_location && field.always);
                self.module.numbers[start + field.at()] =
                    self.reference(stored.saturating_add(bias));
            }
        }
        let distinct = record.number()? != 0;
        if let Some(key) =
            self.module.numbers[start + 1..].first_chunk().filter(|_| is_location && !distinct)
        {
            self.locations.insert(*key, self.module.metadata.nodes.len() as u32);
        }
        Ok(distinct)
    }

    /// The node for the location that follows an instruction.
    pub fn debug_location(&mut self, mut record: Record) -> Outcome<u32> {
        let (line, column) = (record.number()?, record.number()?);
        let key =
            [line, column, self.reference(record.number()?), self.reference(record.number()?)];
        let module = &mut self.module;
        Ok(*self.locations.entry(key).or_insert_with(|| {
            let operands = Run::append(&mut module.numbers, [0].into_iter().chain(key));
            let kind = MetaKind::Node { code: LOCATION, distinct: false, operands };
            module.metadata.nodes.push(Meta { kind, extent: record.extent });
            module.metadata.nodes.len() as u32 - 1
        }))
    }

    pub fn attachment(&mut self, mut record: Record) -> Outcome {
        // Without an instruction before the pairs, they are the function's.
        let instruction = (record.rest.len() % 2 == 1).then(|| record.optional());
        let start = self.module.numbers.len();
        while let Ok(kind) = record.number() {
            let node = self.node_index(record.index()?);
            self.module.meta(node).ok_or("An attachment names a node that is not defined")?;
            self.module.numbers.extend([kind, node.into()]);
        }
        let (module, body) = (&mut self.module, self.body);
        let owner = match instruction.map(|index| body.first_instruction.saturating_add(index)) {
            Some(index) => {
                module.instructions.get_mut(index as usize).map(|it| &mut it.attachments)
            }
            None => body.function.map(|index| &mut module.functions[index].attachments),
        };
        *owner.ok_or("An attachment names an instruction that is not defined")? =
            Run::since(start, &module.numbers);
        Ok(())
    }

    pub fn check_nodes(&mut self, first: u32) {
        for id in first..self.module.metadata.nodes.len() as u32 {
            let (module, node) = (&self.module, self.module.metadata.nodes[id as usize]);
            let mut is_sound =
                !matches!(node.kind, MetaKind::Value(value) if module.value(value).is_none());
            module.for_each_reference(id, |inner| is_sound &= module.meta(inner).is_some());
            if !is_sound {
                self.report(
                    REFERENCE,
                    node.extent,
                    "Metadata names a value or node that is not defined",
                );
            }
        }
    }
}
