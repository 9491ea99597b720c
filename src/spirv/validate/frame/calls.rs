//! Which entry points reach which functions.

use super::preamble::EntryPoint;
use super::{Context, Inst, Problem, fail};
use crate::model::{codes, printable};
use crate::spirv::Id;
use crate::spirv::grammar::{ExecutionModel, Op};

codes! {
    ENTRY_POINT = "spirv/wrong-entry-point": "An instruction is reached from an entry point whose stage or modes do not allow it.";
}

/// What an instruction asks of every entry point that reaches it. Declare it as a `static`.
pub struct EntryLimit {
    pub allows: fn(&Context, &EntryPoint) -> bool,
    /// Follows "needs": "a fragment shader".
    pub needs: &'static str,
}

pub static FRAGMENT_ONLY: EntryLimit = EntryLimit {
    allows: |_, entry| entry.model == ExecutionModel::Fragment,
    needs: "a fragment shader",
};

/// A limit, its VUID or nothing, and the instructions that have it.
pub(super) struct Limited(&'static EntryLimit, &'static str, Vec<u32>);

/// Functions go by their place in [`Module::functions`](crate::spirv::Module::functions).
pub struct CallGraph {
    calls: Vec<Call>,
    /// Where each function's calls start, then where the last one's end.
    starts: Vec<u32>,
}

pub struct Call {
    /// Of the `OpFunctionCall`.
    pub index: u32,
    pub callee: u32,
}

impl CallGraph {
    fn of(cx: &Context) -> Self {
        let starts = Vec::with_capacity(cx.module.functions().len() + 1);
        let mut graph = Self { calls: Vec::new(), starts };
        graph.starts.push(0);
        let mut calls = cx.with_opcode(Op::FunctionCall).peekable();
        for function in cx.module.functions() {
            while let Some(call) = calls.next_if(|call| call.index < function.instructions.end) {
                if call.index >= function.instructions.start
                    && let Some(callee) = cx.function_named(call.raw().id(3))
                {
                    graph.calls.push(Call { index: call.index, callee: callee as u32 });
                }
            }
            graph.starts.push(graph.calls.len() as u32);
        }
        graph
    }

    pub fn calls_from(&self, function: usize) -> &[Call] {
        &self.calls[self.starts[function] as usize..self.starts[function + 1] as usize]
    }
}

impl Inst<'_> {
    /// Holds every entry point that reaches this instruction to `limit`, once all rules have run.
    pub fn limit_entry_points(self, limit: &'static EntryLimit) {
        self.limit_entry_points_citing(limit, "");
    }

    /// The same, for a limit that has a VUID.
    pub fn limit_entry_points_citing(self, limit: &'static EntryLimit, vuid: &'static str) {
        let mut limited = self.cx.limited.borrow_mut();
        match limited.iter_mut().find(|known| std::ptr::eq(known.0, limit)) {
            Some(Limited(.., instructions)) => instructions.push(self.index),
            None => limited.push(Limited(limit, vuid, vec![self.index])),
        }
    }
}

impl<'a> Context<'a> {
    pub fn call_graph(&self) -> &CallGraph {
        self.analyses.call_graph.get_or_init(|| CallGraph::of(self))
    }

    /// The place of the function whose result is `id`.
    pub fn function_named(&self, id: Id) -> Option<usize> {
        let function = self.lookup(id).filter(|inst| inst.op() == Op::Function)?;
        self.module.function_containing(function.index)
    }

    /// One walk of the call graph for each kind of limit, however many entry points there are.
    pub fn check_entry_limits(&self) {
        for Limited(limit, vuid, instructions) in self.limited.take() {
            let entries = self.declared.entry_points().iter();
            let mut entries = entries.filter(|it| !(limit.allows)(self, it)).peekable();
            if entries.peek().is_none() {
                continue;
            }
            let offenders = self.first_to_reach(&mut entries);
            for inst in instructions.into_iter().map(|index| self.inst(index)) {
                let function = self.module.function_containing(inst.index);
                let Some(entry) = function.and_then(|function| offenders[function]) else {
                    continue;
                };
                let at = Problem::from(inst).see(self.inst(entry.index), "the entry point");
                let _: super::Check = fail!(
                    at.vuid_in_vulkan(vuid),
                    ENTRY_POINT,
                    "`{}` needs {}, but is reached from the `{}` entry point `{}`",
                    inst.name(),
                    limit.needs,
                    entry.model,
                    entry.shown_name(),
                );
            }
        }
    }

    /// For each function, the first of `entries` that reaches it.
    pub fn first_to_reach<'e>(
        &self,
        entries: &mut dyn Iterator<Item = &'e EntryPoint<'a>>,
    ) -> Vec<Option<&'e EntryPoint<'a>>> {
        let mut reached = vec![None; self.module.functions().len()];
        let mut pending = Vec::new();
        for entry in entries {
            pending.extend(self.function_named(entry.function));
            while let Some(function) = pending.pop() {
                if reached[function].is_none() {
                    reached[function] = Some(entry);
                    let calls = self.call_graph().calls_from(function);
                    pending.extend(calls.iter().map(|call| call.callee as usize));
                }
            }
        }
        reached
    }
}

impl EntryPoint<'_> {
    pub fn shown_name(&self) -> impl std::fmt::Display {
        const LONGEST: usize = 256;
        let name = &self.name[..self.name.len().min(LONGEST)];
        std::fmt::from_fn(|f| f.write_str(&printable(&String::from_utf8_lossy(name))))
    }
}
