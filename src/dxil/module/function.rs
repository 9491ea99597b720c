//! A function's body: its numbering, basic blocks, names and debug locations.

use super::read::{INCOMPLETE, Outcome, Parser, REFERENCE, Record, UNKNOWN_CODE};
use super::{BasicBlock, Instruction, Lead, NONE, Part, Run, TypeKind, ValueKind, Words, code};
use crate::dxil::bitstream::{Extent, narrow};

/// Where the function being read starts in the module's arrays. All zero outside a function.
#[derive(Clone, Copy, Default)]
pub struct Body {
    pub function: Option<usize>,
    pub first_value: u32,
    pub first_node: u32,
    pub first_block: u32,
    pub first_instruction: u32,
    first_piece: usize,
    problems_before: u32,
    has_open_block: bool,
    last_location: Option<u32>,
    /// Values are numbered by counting results, so after an unreadable instruction they are unknown.
    pub is_lost: bool,
}

impl Parser<'_> {
    /// Where a function's number for a value (`list` 0) or node (1) leads in the module's array.
    #[inline]
    fn place(&self, list: usize, first: u32, id: u32) -> u32 {
        match self.global_counts {
            Some(counts) if id >= counts[list] => first.saturating_add(id - counts[list]),
            _ => id,
        }
    }

    #[inline]
    pub fn value_index(&self, id: u32) -> u32 {
        self.place(0, self.body.first_value, id)
    }

    #[inline]
    pub fn node_index(&self, id: u32) -> u32 {
        self.place(1, self.body.first_node, id)
    }

    /// The function's number for the next value that it defines.
    #[inline]
    pub fn next_id(&self) -> u32 {
        let globals = self.global_counts.map_or(0, |counts| counts[0]);
        globals + (self.module.values.len() as u32 - self.body.first_value)
    }

    pub fn next_definition(&self) -> Option<usize> {
        let functions = &self.module.functions;
        (self.next_function..functions.len()).find(|&index| functions[index].is_definition)
    }

    pub fn finish_globals(&mut self) {
        if self.global_counts.is_none() {
            self.check_types();
            self.check_references();
            let counts = [self.module.values.len(), self.module.metadata.nodes.len()];
            self.global_counts = Some(counts.map(|count| count as u32));
        }
    }

    pub fn begin_body(&mut self) -> Outcome {
        self.finish_globals();
        let index = self.next_definition();
        self.next_function = index.map_or(self.module.functions.len(), |index| index + 1);
        let index = index.ok_or("A body belongs to no function")?;
        let (module, first_value) = (&self.module, self.module.values.len());
        let (signature, value) = (module.functions[index].signature, module.functions[index].value);
        let (count, record) =
            (module.members(signature).len(), module.values[value as usize].extent);
        if first_value + count > module.bitcode.length() as usize {
            return Err("The functions have more parameters than the bitcode has bits");
        }
        self.body = Body {
            function: Some(index),
            first_value: first_value as u32,
            first_node: module.metadata.nodes.len() as u32,
            first_block: module.blocks.len() as u32,
            first_instruction: module.instructions.len() as u32,
            first_piece: module.pieces.len(),
            problems_before: module.diagnostics.total(),
            ..Body::default()
        };
        for position in 1..count {
            // An argument has no record. A different share of its function's tells each apart.
            let end = record.start.saturating_add(position as u32).min(self.module.bitcode.end);
            let type_id = self.module.members(signature)[position] as u32;
            self.define(ValueKind::Argument, type_id, Extent { end, ..record });
        }
        self.module.functions[index].arguments = Run::since(first_value, &self.module.values);
        Ok(())
    }

    pub fn finish_body(&mut self, header: Extent) {
        self.check_references();
        let (body, module) = (std::mem::take(&mut self.body), &mut self.module);
        let Some(function) = body.function.map(|index| &mut module.functions[index]) else {
            return;
        };
        function.blocks = Run::since(body.first_block as usize, &module.blocks);
        function.instructions = Run::since(body.first_instruction as usize, &module.instructions);

        let mut slots = 0..;
        let mut number =
            |name: Run| if name.is_empty() { slots.next().unwrap_or(NONE) } else { NONE };
        for id in function.arguments.indices() {
            module.values[id as usize].slot = number(module.values[id as usize].name);
        }
        for block in &mut module.blocks[body.first_block as usize..] {
            block.slot = number(block.name);
            for instruction in block.instructions.of(&module.instructions) {
                if let Some(value) = module.values.get_mut(instruction.value as usize) {
                    value.slot = number(value.name);
                }
            }
        }
        let is_unfinished = body.has_open_block || function.blocks.is_empty();
        if is_unfinished && module.diagnostics.total() == body.problems_before {
            self.report(INCOMPLETE, header, "A function does not end in a branch or a return");
        }
    }

    /// Cuts references to what was never defined, before the next function reuses the indices.
    fn check_references(&mut self) {
        let (body, module) = (self.body, &mut self.module);
        let mut first_undefined = None;
        for (at, piece) in module.pieces.iter_mut().enumerate().skip(body.first_piece) {
            let count = match piece.part {
                Part::Value | Part::Typed | Part::Callee => module.values.len(),
                Part::Block | Part::Label => module.blocks.len(),
                Part::Metadata => module.metadata.nodes.len(),
                _ => continue,
            };
            if piece.index as usize >= count {
                piece.index = NONE;
                first_undefined.get_or_insert(at as u32);
            }
        }
        // What earlier damage hid is no news.
        if module.diagnostics.total() != body.problems_before {
            return;
        }
        if let Some(at) = first_undefined {
            let module = &self.module;
            let instructions = module.instructions[body.first_instruction as usize..].iter();
            let constants = (body.first_value..module.values.len() as u32)
                .map(|id| (module.constant_pieces(id), id));
            let values = constants.chain(module.variables.iter().map(|it| (it.pieces, it.value)));
            let mut users = instructions
                .map(|it| (it.pieces, it.extent))
                .chain(values.map(|(pieces, id)| (pieces, module.values[id as usize].extent)));
            let user = users.find(|(pieces, _)| pieces.indices().contains(&at));
            let extent = user.map_or(module.bitcode, |user| user.1);
            drop(users);
            self.report(
                REFERENCE,
                extent,
                "An operand names a value, block or node that is not defined",
            );
        }
        self.check_constants(body.first_value);
        self.check_nodes(body.first_node);
    }

    #[inline]
    pub fn body_record(&mut self, record: Record) -> Outcome {
        match record.code {
            code::BLOCK_COUNT => return Ok(()),
            code::LOCATION => self.body.last_location = Some(self.debug_location(record)?),
            code::SAME_LOCATION => {}
            _ => return self.add_instruction(record),
        }
        let own = &mut self.module.instructions[self.body.first_instruction as usize..];
        let last = own.last_mut().ok_or("A debug location follows no instruction")?;
        last.location = self.body.last_location.unwrap_or(NONE);
        Ok(())
    }

    #[inline]
    fn add_instruction(&mut self, record: Record) -> Outcome {
        let index = self.module.instructions.len() as u32;
        let read = (!self.body.is_lost).then(|| self.written(|it| it.instruction(record)));
        let (code, (pieces, result)) = match read {
            Some(Ok(read)) => (record.code as u8, read),
            _ => (code::UNREADABLE, (self.raw_instruction(record)?, None)),
        };
        let result = result.filter(|&type_id| self.module.type_kind(type_id) != TypeKind::Void);
        let (extent, attachments) = (record.extent, Run::default());
        let value = result
            .map_or(NONE, |type_id| self.define(ValueKind::Instruction(index), type_id, extent));
        self.module.instructions.push(Instruction {
            code,
            value,
            pieces,
            location: NONE,
            attachments,
            extent,
        });

        match self.module.blocks.last_mut() {
            Some(block) if self.body.has_open_block => block.instructions.end += 1,
            _ => {
                let instructions = Run { start: index, end: index + 1 };
                self.module.blocks.push(BasicBlock {
                    name: Run::default(),
                    slot: NONE,
                    instructions,
                });
            }
        }
        self.body.has_open_block = !code::ends_block(record.code);
        read.transpose().map(drop)
    }

    #[cold]
    fn raw_instruction(&mut self, record: Record) -> Outcome<Run> {
        self.body.is_lost = true;
        let written = self.written(|it| {
            it.word(Words::Instruction, code::UNREADABLE.into());
            it.put(Lead::Space, Part::Number, record.code);
            record
                .rest
                .iter()
                .for_each(|&number| it.put(Lead::Comma, Part::Number, narrow(number)));
            Ok(())
        });
        written.map(|(pieces, ())| pieces)
    }

    pub fn symbol(&mut self, mut record: Record) -> Outcome {
        let id = record.index()?;
        let (name, value) = (self.text(record.rest), self.value_index(id));
        let block = self.body.first_block.saturating_add(id);
        let named = match record.code {
            1 => self.module.values.get_mut(value as usize).map(|value| &mut value.name),
            2 => self.module.blocks.get_mut(block as usize).map(|block| &mut block.name),
            _ => return Err(UNKNOWN_CODE),
        };
        match named {
            Some(named) => *named = name,
            None if self.body.is_lost => {}
            None => return Err("A name is given to a value or block that is not defined"),
        }
        Ok(())
    }
}
