//! The variables that each entry point's call tree uses.

use super::interfaces::interface;
use super::queries::*;
use super::uses::Uses;
use crate::model::Order;
use crate::spirv::validate::frame::*;

use StorageClass as S;

codes! {
    UNLISTED = "spirv/interface-incomplete": "An entry point uses a variable that it does not list.";
}

/// Each batch may walk the whole module again, so the steps are bounded: this many, and some more
/// for each instruction.
const STEPS: u64 = 1 << 20;
const STEPS_PER_INSTRUCTION: u64 = 8;

/// Says what it left unchecked, if anything.
pub(super) fn check(cx: &Context, uses: &Uses) -> Option<&'static str> {
    let is_readable = |entry: &&EntryPoint| !cx.inst(entry.index).raw().is_malformed();
    let entries: Vec<_> = cx.declared.entry_points().iter().filter(is_readable).collect();
    let mut walk = Walk {
        uses,
        marks: vec![Mark::default(); uses.nodes.len()],
        order: Vec::with_capacity(uses.nodes.len()),
    };
    let most_steps = STEPS + STEPS_PER_INSTRUCTION * u64::from(cx.module.instruction_count());
    let mut steps = 0;
    for batch in entries.chunks(u64::BITS as usize) {
        if steps > most_steps {
            return Some("the variables that later entry points use, as too many share their code");
        }
        walk.spread(cx, batch);
        steps += walk.order.iter().map(|&node| 1 + uses.edges(node).len() as u64).sum::<u64>();
        walk.check(cx, batch);
    }
    None
}

/// One bit for each entry point of a batch.
#[derive(Clone, Copy, Default)]
struct Mark {
    used_by: u64,
    listed_by: u64,
    is_pending: bool,
}

/// Follows 64 entry points at once, since many may share one large call tree.
struct Walk<'a> {
    uses: &'a Uses<'a>,
    marks: Vec<Mark>,
    /// The nodes that the batch reaches, each after those that it uses.
    order: Vec<usize>,
}

impl Walk<'_> {
    fn spread(&mut self, cx: &Context, batch: &[&EntryPoint]) {
        for (bit, entry) in batch.iter().enumerate() {
            if let Some(root) = cx.function_named(entry.function) {
                self.marks[root].used_by |= 1 << bit;
                self.discover(root);
            }
        }
        let mut pending = self.order.clone();
        while let Some(node) = pending.pop() {
            self.marks[node].is_pending = false;
            let used_by = self.marks[node].used_by;
            for edge in self.uses.edges(node) {
                let mark = &mut self.marks[edge.to as usize];
                let grows = used_by & !mark.used_by != 0;
                mark.used_by |= used_by;
                // Only recursion brings a node back.
                if grows && !std::mem::replace(&mut mark.is_pending, true) {
                    pending.push(edge.to as usize);
                }
            }
        }
        for (bit, entry) in batch.iter().enumerate() {
            let inst = cx.inst(entry.index);
            let listed = interface(inst).filter_map(|it| self.uses.place(cx.lookup(it.id())?));
            for node in listed {
                let mark = &mut self.marks[node];
                mark.listed_by |= mark.used_by & 1 << bit;
            }
        }
    }

    fn discover(&mut self, root: usize) {
        let mut path = Vec::with_capacity(8);
        let mut next = Some(root);
        loop {
            let is_new = |&node: &usize| !std::mem::replace(&mut self.marks[node].is_pending, true);
            path.extend(next.filter(is_new).map(|node| (node, self.uses.edges(node).iter())));
            let Some((node, edges)) = path.last_mut() else { return };
            next = edges.next().map(|edge| edge.to as usize);
            if next.is_none() {
                self.order.push(*node);
                path.pop();
            }
        }
    }

    fn check(&mut self, cx: &Context, batch: &[&EntryPoint]) {
        let lists_all = cx.module.header().version >= Version::new(1, 4);
        let has_one_bank = cx.is_vulkan() && !cx.declared.has(Capability::PushConstantBanksNV);
        let first = |entries: u64| batch.get(entries.trailing_zeros() as usize);
        // A wrong id in a list may stand for the variable that seems to be left out.
        let has_sound_list = |bit: &usize| is_sound_list(cx.inst(batch[*bit].index));
        let sound = (0..batch.len()).filter(has_sound_list).fold(0, |set, bit| set | 1 << bit);
        let mut have_push_constants = 0;
        self.order.order();
        for node in self.order.drain(..) {
            let Mark { used_by, listed_by, .. } = std::mem::take(&mut self.marks[node]);
            let variable = cx.inst(self.uses.nodes[node].index);
            if !is_variable(variable) || storage(variable) == S::Function {
                continue;
            }
            let class = storage(variable);
            if class == S::PushConstant && has_one_bank && is_sound(variable) {
                if let Some(entry) = first(used_by & have_push_constants) {
                    let vuid = "StandaloneSpirv-OpEntryPoint-06674";
                    let at = at_entry(variable, entry).vuid(vuid);
                    let (entry, name) = (entry.shown_name(), name(variable));
                    let code = super::interfaces::INTERFACE;
                    let _: Check = fail!(at, code, "`{entry}` uses `{name}`, a second `{class}`");
                }
                have_push_constants |= used_by;
            }
            let must_be_listed = lists_all || matches!(class, S::Input | S::Output);
            if let Some(entry) = first(used_by & !listed_by & sound).filter(|_| must_be_listed) {
                let _: Check = fail!(
                    at_entry(variable, entry).once_for(variable.index),
                    UNLISTED,
                    "The entry point `{}` uses `{}`, but does not list it",
                    entry.shown_name(),
                    name(variable)
                );
            }
        }
    }
}

fn is_sound_list(entry: Inst) -> bool {
    interface(entry).all(|it| entry.cx.lookup(it.id()).is_some_and(is_variable))
}

fn at_entry<'a>(variable: Inst<'a>, entry: &EntryPoint) -> Problem<'a> {
    Problem::from(variable).see(variable.cx.inst(entry.index), "the entry point")
}
