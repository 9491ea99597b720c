//! What a module declares about itself before its types and code.

use crate::model::Order;
use crate::spirv::grammar::{
    AddressingModel, Capability, ExecutionModel, Extension, Op, OperandKind,
};
use crate::spirv::{Id, Instruction, Module, Section};

/// The order of the fields is the order of [`Preamble::entry_points`].
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct EntryPoint<'a> {
    pub function: Id,
    pub model: ExecutionModel,
    pub name: &'a [u8],
    /// Of its `OpEntryPoint`.
    pub index: u32,
}

pub struct Preamble<'a> {
    /// One bit for each, by number.
    capabilities: Vec<u64>,
    extensions: [bool; Extension::COUNT],
    /// `None` without a readable `OpMemoryModel`.
    pub addressing: Option<AddressingModel>,
    entry_points: Vec<EntryPoint<'a>>,
    /// Each import's index and the number that ends its name, if it has one.
    revisions: Vec<(u32, u32)>,
}

impl<'a> Preamble<'a> {
    pub fn of(module: &'a Module) -> Self {
        let mut declared = Self {
            capabilities: vec![
                0;
                OperandKind::Capability
                    .enumerants()
                    .last()
                    .map_or(0, |it| it.value as usize / 64 + 1)
            ],
            extensions: [false; _],
            addressing: None,
            entry_points: Vec::new(),
            revisions: Vec::new(),
        };
        module.section(Section::Mode).for_each(|instruction| declared.add(instruction));
        declared.entry_points.order();
        declared
    }

    fn add(&mut self, instruction: Instruction<'a>) {
        let op = instruction.opcode();
        let has_condition = matches!(
            op,
            Op::ConditionalCapabilityINTEL
                | Op::ConditionalExtensionINTEL
                | Op::ConditionalEntryPointINTEL
        );
        let first = 1 + usize::from(has_condition);
        let value = instruction.word(first);
        match op {
            Op::Capability | Op::ConditionalCapabilityINTEL => self.enable(Capability(value)),
            Op::Extension | Op::ConditionalExtensionINTEL => {
                if let Some(extension) = Extension::from_name(instruction.string_bytes(first)) {
                    self.extensions[extension.index()] = true;
                }
            }
            Op::ExtInstImport => {
                self.revisions.extend(revision(instruction).map(|it| (instruction.index(), it)));
            }
            Op::MemoryModel => self.addressing = Some(AddressingModel(value)),
            Op::EntryPoint | Op::ConditionalEntryPointINTEL => self.entry_points.push(EntryPoint {
                function: instruction.id(first + 1),
                model: ExecutionModel(value),
                name: instruction.string_bytes(first + 2),
                index: instruction.index(),
            }),
            _ => {}
        }
    }

    /// Recursion is as deep as the grammar's chains of implied capabilities.
    fn enable(&mut self, capability: Capability) {
        let Some(entry) = capability.entry().filter(|_| !self.has(capability)) else { return };
        self.capabilities[capability.0 as usize / 64] |= 1 << (capability.0 % 64);
        entry.capabilities().iter().for_each(|&implied| self.enable(implied));
    }

    /// Whether it is declared, or implied by one that is.
    #[inline]
    pub fn has(&self, Capability(number): Capability) -> bool {
        self.capabilities
            .get(number as usize / 64)
            .is_some_and(|bits| bits >> (number % 64) & 1 != 0)
    }

    #[inline]
    pub fn has_extension(&self, extension: Extension) -> bool {
        self.extensions[extension.index()]
    }

    /// Sorted by function, then model, then name.
    pub fn entry_points(&self) -> &[EntryPoint<'a>] {
        &self.entry_points
    }

    pub fn entry_points_of(&self, function: Id) -> &[EntryPoint<'a>] {
        let all = self.entry_points();
        let rest = &all[all.partition_point(|entry| entry.function < function)..];
        &rest[..rest.partition_point(|entry| entry.function == function)]
    }

    /// The `100` of `NonSemantic.Shader.DebugInfo.100`, by the index of the `OpExtInstImport`.
    pub fn revision(&self, import: u32) -> Option<u32> {
        let place = self.revisions.binary_search_by_key(&import, |&(index, _)| index).ok()?;
        Some(self.revisions[place].1)
    }
}

fn revision(import: Instruction) -> Option<u32> {
    import.string(2).strip_prefix(import.ext_set()?.import_name())?.parse().ok()
}
