//! The order in which LLVM lists structures, attribute sets and metadata: that of first use.

use crate::dxil::module::{MetaKind, Module, NONE, Part, Run};
use crate::model::Order;

#[derive(Default)]
pub struct Numbering {
    /// The identified structures that are used: those without a name first.
    pub structures: Vec<u32>,
    pub attribute_sets: Vec<u32>,
    pub nodes: Vec<u32>,
    /// By group and by node, the places in the two lists above.
    pub attribute_slots: Vec<u32>,
    pub node_slots: Vec<u32>,
}

impl Numbering {
    pub fn of(module: &Module) -> Self {
        let mut numbering = Self {
            structures: structures(module),
            attribute_slots: vec![NONE; module.attributes.groups.len()],
            node_slots: vec![NONE; module.metadata.nodes.len()],
            ..Self::default()
        };
        let mut stack = Vec::new();
        listed_nodes(module).for_each(|id| numbering.add_node(module, id, &mut stack));
        for function in &module.functions {
            let sets = function.pieces[1]
                .of(&module.pieces)
                .iter()
                .filter(|it| it.part == Part::AttributeSet);
            sets.for_each(|piece| numbering.add_attribute_set(piece.index));
        }
        for function in &module.functions {
            attached(module, function.attachments)
                .for_each(|id| numbering.add_node(module, id, &mut stack));
            for instruction in function.instructions.of(&module.instructions) {
                for piece in instruction.pieces.of(&module.pieces) {
                    match piece.part {
                        Part::Metadata => numbering.add_node(module, piece.index, &mut stack),
                        Part::AttributeSet => numbering.add_attribute_set(piece.index),
                        _ => {}
                    }
                }
                for id in [instruction.location]
                    .into_iter()
                    .chain(attached(module, instruction.attachments))
                {
                    numbering.add_node(module, id, &mut stack);
                }
            }
        }
        numbering
    }

    fn add_attribute_set(&mut self, group: u32) {
        if self.attribute_slots[group as usize] == NONE {
            self.attribute_slots[group as usize] = self.attribute_sets.len() as u32;
            self.attribute_sets.push(group);
        }
    }

    #[inline]
    fn add_node(&mut self, module: &Module, root: u32, stack: &mut Vec<u32>) {
        let mut next = Some(root);
        while let Some(id) = next {
            if let Some(MetaKind::Node { .. }) = module.meta(id)
                && self.node_slots[id as usize] == NONE
            {
                self.node_slots[id as usize] = self.nodes.len() as u32;
                self.nodes.push(id);
                let first = stack.len();
                module.for_each_reference(id, |inner| stack.push(inner));
                stack[first..].reverse();
            }
            next = stack.pop();
        }
    }
}

fn listed_nodes(module: &Module) -> impl Iterator<Item = u32> {
    module
        .metadata
        .lists
        .iter()
        .flat_map(|list| list.nodes.of(&module.numbers))
        .map(|&id| id as u32)
}

fn attached(module: &Module, attachments: Run) -> impl Iterator<Item = u32> {
    attachments.of(&module.numbers).chunks_exact(2).map(|pair| pair[1] as u32)
}

fn structures(module: &Module) -> Vec<u32> {
    let counts = [module.types.len(), module.values.len(), module.metadata.nodes.len()];
    let [types, values, nodes] = counts.map(|count| vec![false; count]);
    let mut search = Search { module, types, values, nodes, stack: Vec::new(), found: Vec::new() };
    for variable in &module.variables {
        search.add_type(module.type_of(variable.value));
        search.add_operands(variable.pieces);
    }
    for function in &module.functions {
        search.add_type(module.type_of(function.value));
        for instruction in function.instructions.of(&module.instructions) {
            search.add_type(module.type_of(instruction.value));
            search.add_operands(instruction.pieces);
            attached(module, instruction.attachments).for_each(|id| search.add(Step::Node(id)));
        }
    }
    listed_nodes(module).for_each(|id| search.add(Step::Node(id)));
    search.found.order_by(|&id| !module.types[id as usize].name.is_empty());
    search.found
}

#[derive(Clone, Copy)]
enum Step {
    Value(u32),
    Node(u32),
}

struct Search<'a> {
    module: &'a Module,
    /// What has been seen.
    types: Vec<bool>,
    values: Vec<bool>,
    nodes: Vec<bool>,
    stack: Vec<Step>,
    found: Vec<u32>,
}

#[inline]
fn is_new(seen: &mut [bool], id: u32) -> bool {
    seen.get_mut(id as usize).is_some_and(|seen| !std::mem::replace(seen, true))
}

impl Search<'_> {
    #[inline]
    fn add_type(&mut self, root: u32) {
        if !is_new(&mut self.types, root) {
            return;
        }
        let mut stack = vec![root];
        while let Some(id) = stack.pop() {
            self.found.extend(self.module.type_kind(id).is_identified().then_some(id));
            stack.extend(
                self.module.inner_types(id).rev().filter(|&it| is_new(&mut self.types, it)),
            );
        }
    }

    fn add_operands(&mut self, pieces: Run) {
        for piece in pieces.of(&self.module.pieces) {
            match piece.part {
                Part::Value | Part::Typed | Part::Callee => self.add(Step::Value(piece.index)),
                Part::Metadata => self.add(Step::Node(piece.index)),
                _ => {}
            }
        }
    }

    #[inline]
    fn add(&mut self, root: Step) {
        let (module, mut next) = (self.module, Some(root));
        while let Some(step) = next {
            match step {
                Step::Value(id)
                    if is_new(&mut self.values, id)
                        && module.values[id as usize].kind.is_constant() =>
                {
                    self.add_type(module.type_of(id));
                    self.stack
                        .extend(module.operands(module.constant_pieces(id)).rev().map(Step::Value));
                }
                Step::Node(id) if is_new(&mut self.nodes, id) => {
                    let first = self.stack.len();
                    if let Some(MetaKind::Value(value)) = module.meta(id) {
                        self.stack.push(Step::Value(value));
                    }
                    module.for_each_reference(id, |inner| self.stack.push(Step::Node(inner)));
                    self.stack[first..].reverse();
                }
                _ => {}
            }
            next = self.stack.pop();
        }
    }
}
