//! What one run of the validator knows, and what it has found.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeSet;
use std::ops::Range;

use super::calls::{CallGraph, Limited};
use super::facts::Facts;
use super::{Check, Inst, Preamble};
use crate::model::{Diagnostic, Diagnostics};
use crate::spirv::grammar::Op;
use crate::spirv::validate::extended::SourceLines;
use crate::spirv::validate::{Rules, TargetEnv};
use crate::spirv::{Id, Module};

/// How far other rules may rely on an instruction. Reporting an error lowers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Trust {
    Sound,
    /// An operand is wrong, but the result still has the type that it states.
    TypeOnly,
    Unusable,
}

pub struct Context<'a> {
    pub module: &'a Module,
    pub rules: &'a Rules,
    pub env: TargetEnv,
    pub declared: Preamble<'a>,
    pub analyses: Analyses,
    pub(super) facts: Facts<'a>,
    pub(super) limited: RefCell<Vec<Limited>>,
    /// Those of [`Problem::once_for`](super::Problem::once_for) so far, each with its code.
    pub(super) causes: RefCell<BTreeSet<(u32, &'static str)>>,
    pub(super) diagnostics: RefCell<Diagnostics>,
}

/// Facts about the whole module, each worked out when a rule first asks.
#[derive(Default)]
pub struct Analyses {
    pub(super) globals: OnceCell<Vec<u32>>,
    pub(super) global_variables: OnceCell<Vec<u32>>,
    pub(super) type_declarations: OnceCell<Vec<[u32; 2]>>,
    pub(super) call_graph: OnceCell<CallGraph>,
    pub(super) matches: super::likeness::Matches,
    pub(super) origins: OnceCell<super::pointers::Origins>,
    /// The index after which the workgroup size of every entry point is defined.
    pub workgroup_sizes_known_from: OnceCell<u32>,
    pub(super) contents: OnceCell<super::contents::Contents>,
    pub(super) decorations: OnceCell<super::decorations::DecorationIndex>,
    pub(super) modes: OnceCell<super::modes::ModeIndex>,
    /// By the index of a structure's declaration.
    pub has_equal_members: RefCell<std::collections::BTreeMap<u32, bool>>,
    pub source_lines: OnceCell<SourceLines>,
}

impl<'a> Context<'a> {
    pub fn new(
        module: &'a Module,
        rules: &'a Rules,
        env: TargetEnv,
        declared: Preamble<'a>,
    ) -> Self {
        Self {
            module,
            rules,
            env,
            declared,
            analyses: Analyses::default(),
            facts: Facts::of(module),
            limited: RefCell::default(),
            causes: RefCell::default(),
            diagnostics: RefCell::new(module.diagnostics().clone()),
        }
    }

    #[inline]
    pub fn inst(&self, index: u32) -> Inst<'_> {
        Inst { cx: self, fact: &self.facts.instructions[index as usize] }
    }

    /// All of them, sound or not.
    pub fn instructions(&self) -> impl Iterator<Item = Inst<'_>> {
        self.facts.instructions.iter().map(|fact| Inst { cx: self, fact })
    }

    pub fn instructions_in(&self, indices: Range<u32>) -> impl Iterator<Item = Inst<'_>> {
        let facts = &self.facts.instructions[indices.start as usize..indices.end as usize];
        facts.iter().map(|fact| Inst { cx: self, fact })
    }

    /// Those that have `op`, sound or not. Finding them costs next to nothing.
    pub fn with_opcode(&self, op: Op) -> impl Iterator<Item = Inst<'_>> {
        let candidates = memchr::memchr_iter(op.0 as u8, &self.facts.opcode_bytes);
        candidates.map(|index| self.inst(index as u32)).filter(move |inst| inst.op() == op)
    }

    pub fn has_encoded_floats(&self) -> bool {
        self.facts.has_encoded_floats
    }

    pub fn has_opcode(&self, op: Op) -> bool {
        self.with_opcode(op).next().is_some()
    }

    /// The definition of `id`, sound or not. Rules ask an [`Operand`](super::Operand) instead.
    #[inline(always)]
    pub fn lookup(&self, id: Id) -> Option<Inst<'_>> {
        let index = self.module.definitions.get(id).wrapping_sub(1);
        self.facts.instructions.get(index as usize).map(|fact| Inst { cx: self, fact })
    }

    /// In file order, so an earlier instruction has had its errors by the time a later one asks.
    pub fn for_each_sound_instruction(&self, rule: impl Fn(Inst) -> Check) {
        for inst in self.instructions() {
            if inst.is_type() {
                self.inherit_faults(inst);
            }
            if inst.trust() == Trust::Sound {
                let _ = rule(inst);
            }
        }
    }

    /// A type is only as good as its parts, which spares rules from looking inside.
    fn inherit_faults(&self, ty: Inst) {
        ty.raw().for_each_id(|_, id| {
            if self.lookup(id).is_none_or(|part| part.trust() != Trust::Sound) {
                ty.distrust(Trust::Unusable);
            }
        });
    }

    /// For a problem that lies in no instruction. The others use [`fail!`](super::fail).
    pub fn report(&self, diagnostic: Diagnostic) {
        self.diagnostics.borrow_mut().push(diagnostic);
    }

    pub fn into_diagnostics(self) -> Diagnostics {
        self.diagnostics.into_inner()
    }
}
