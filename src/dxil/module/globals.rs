//! The module's own records: its target, global variables, aliases and functions.

use super::Lead::{Comma, Space};
use super::read::{Outcome, Parser, Record};
use super::{FUNCTION_SLOT, Function, NONE, Part, Run, TypeKind, ValueKind, Variable, Words};

impl Parser<'_> {
    pub fn global(&mut self, mut record: Record) -> Outcome {
        match record.code {
            1 => self.has_relative_ids = record.number()? > 0,
            2 => self.module.triple = (self.text(record.rest), record.extent),
            3 => self.module.data_layout = (self.text(record.rest), record.extent),
            5 => {
                let name = self.text(record.rest);
                self.module.sections.push(name);
            }
            7..=9 => {
                self.check_order()?;
                // Defined first, so that later values keep their numbers if this one is damaged.
                let value = self.define(ValueKind::Global, NONE, record.extent);
                self.module.values[value as usize].type_id = if record.code == 8 {
                    self.function(value, record)?
                } else {
                    let (pieces, type_id) = self.written(|it| it.variable(record))?;
                    self.module.variables.push(Variable { value, pieces });
                    type_id
                };
            }
            _ => {}
        }
        Ok(())
    }

    /// Functions number their values after the module's, so those must all be known by then.
    pub fn check_order(&self) -> Outcome {
        match self.global_counts.is_some() && self.body.function.is_none() {
            true => Err("The module defines something after its first function's body"),
            false => Ok(()),
        }
    }

    fn variable(&mut self, mut record: Record) -> Outcome<u32> {
        let stated = self.type_operand(&mut record)?;
        if record.code == 9 {
            let (target, linkage) = (record.index()?, record.index()?);
            self.linkage(linkage, record.optional(), record.optional());
            self.word(Words::Global, 2);
            self.put(Space, Part::Typed, target);
            return Ok(stated);
        }
        let (flags, initializer, linkage) = (record.index()?, record.index()?, record.index()?);
        let [alignment, section, visibility, thread_local, unnamed, initialized, dll] =
            record.optionals();
        let (target, space) = match self.module.type_kind(stated) {
            _ if flags & 2 != 0 => (stated, flags >> 2),
            TypeKind::Pointer { target, space } => (target, space),
            _ => return Err("A global variable's type is not a pointer"),
        };
        self.word(Words::External, (initializer == 0 && linkage == 0).into());
        self.linkage(linkage, visibility, dll);
        self.word(Words::ThreadLocal, thread_local);
        self.word(Words::UnnamedAddress, unnamed);
        self.put_nonzero(Space, Part::AddressSpace, space);
        self.word(Words::ExternallyInitialized, initialized);
        self.word(Words::Global, flags & 1);
        self.put(Space, Part::Type, target);
        if initializer != 0 {
            self.put(Space, Part::Value, initializer - 1);
        }
        self.put_nonzero(Comma, Part::Section, section);
        self.put_nonzero(Comma, Part::Alignment, alignment);
        Ok(self.find_type(TypeKind::Pointer { target, space }))
    }

    fn linkage(&mut self, linkage: u32, visibility: u32, dll: u32) {
        self.word(Words::Linkage, linkage);
        self.word(Words::Visibility, visibility);
        self.word(Words::DllStorage, dll);
    }

    fn function(&mut self, value: u32, mut record: Record) -> Outcome<u32> {
        let [stated, convention, is_declaration, linkage, attributes, alignment] =
            record.optionals();
        let [section, visibility, _collector, unnamed, _prologue, dll] = record.optionals();
        let signature = self.module.type_kind(stated).element().unwrap_or(stated);
        let result = self.module.members(signature).first().map_or(NONE, |&it| it as u32);
        let (before, ()) = self.written(|it| {
            it.linkage(linkage, visibility, dll);
            it.put_nonzero(Space, Part::CallingConvention, convention);
            it.put_attributes(attributes, 0);
            it.put(Space, Part::Type, result);
            Ok(())
        })?;
        let start = self.module.pieces.len();
        self.word(Words::UnnamedAddress, unnamed);
        self.put_attributes(attributes, FUNCTION_SLOT);
        self.put_nonzero(Space, Part::Section, section);
        self.put_nonzero(Space, Part::Alignment, alignment);
        let pieces = [before, Run::since(start, &self.module.pieces)];
        let is_definition = is_declaration == 0;
        // Kept even if damaged, so that later bodies go to their own functions.
        let function =
            Function { value, signature, attributes, is_definition, pieces, ..Function::default() };
        self.module.functions.push(function);
        match self.module.type_kind(signature) {
            TypeKind::Function { .. } => {
                Ok(self.find_type(TypeKind::Pointer { target: signature, space: 0 }))
            }
            _ => Err("A function's type is not a function type"),
        }
    }

    #[inline]
    pub fn put_attributes(&mut self, list: u32, slot: u32) {
        if let Some(group) = self.module.attributes.group(list, slot) {
            let part = if slot == FUNCTION_SLOT { Part::AttributeSet } else { Part::Attributes };
            self.put(Space, part, group);
        }
    }

    pub fn number_globals(&mut self) {
        let module = &mut self.module;
        let functions = module.functions.iter().map(|function| function.value);
        let mut slots = 0..;
        for id in module.variables.iter().map(|variable| variable.value).chain(functions) {
            let value = &mut module.values[id as usize];
            if value.name.is_empty() {
                value.slot = slots.next().unwrap_or(NONE);
            }
        }
    }
}
