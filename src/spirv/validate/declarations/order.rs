//! The order of a module's sections, and the outline of its functions and graphs.

use super::queries::*;
use crate::spirv::validate::frame::*;

codes! {
    MISPLACED = "spirv/misplaced": "An instruction stands in a part of the module where it may not.";
    pub INCOMPLETE = "spirv/incomplete-module": "The module lacks an instruction that it must have.";
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Part {
    Capabilities,
    Extensions,
    Imports,
    MemoryModel,
    HandleWidth,
    EntryPoints,
    Modes,
    Sources,
    Names,
    Processes,
    Annotations,
    Globals,
    FunctionDeclarations,
    Functions,
    Graphs,
}

impl Part {
    fn name(self) -> &'static str {
        [
            "capabilities",
            "extensions",
            "imports",
            "memory model",
            "sampler addressing mode",
            "entry points",
            "execution modes",
            "strings and sources",
            "names",
            "processing notes",
            "decorations",
            "types, constants and global variables",
            "function declarations",
            "functions",
            "graphs",
        ][self as usize]
    }

    /// Some instructions fit several parts, so it depends on the `current` one.
    #[rustfmt::skip]
    fn of(inst: Inst, current: Self) -> Self {
        match inst.op() {
            Op::Capability | Op::ConditionalCapabilityINTEL => Self::Capabilities,
            Op::Extension | Op::ConditionalExtensionINTEL => Self::Extensions,
            Op::ExtInstImport => Self::Imports,
            Op::MemoryModel => Self::MemoryModel,
            Op::SamplerImageAddressingModeNV => Self::HandleWidth,
            Op::EntryPoint | Op::ConditionalEntryPointINTEL => Self::EntryPoints,
            Op::ExecutionMode | Op::ExecutionModeId => Self::Modes,
            Op::Source | Op::SourceContinued | Op::SourceExtension | Op::String => Self::Sources,
            Op::Name | Op::MemberName => Self::Names,
            Op::ModuleProcessed => Self::Processes,
            Op::AliasDomainDeclINTEL | Op::AliasScopeDeclINTEL | Op::AliasScopeListDeclINTEL => Self::Annotations,
            Op::Variable | Op::UntypedVariableKHR | Op::Line | Op::NoLine | Op::Undef | Op::PoisonKHR
            | Op::ExtInst | Op::ExtInstWithForwardRefsKHR if current <= Self::Globals => Self::Globals,
            // The specification has it among the constants, and spirv-val in blocks.
            Op::ConstantPipeStorage if current > Self::Globals => Self::Functions,
            Op::ExtInst | Op::ExtInstWithForwardRefsKHR | Op::CompositeExtract if current == Self::Graphs => current,
            Op::Function | Op::FunctionParameter | Op::FunctionEnd if current <= Self::FunctionDeclarations => {
                Self::FunctionDeclarations
            }
            Op::GraphEntryPointARM | Op::GraphARM | Op::GraphInputARM | Op::GraphSetOutputARM
            | Op::GraphEndARM => Self::Graphs,
            Op::TypeForwardPointer | Op::ConstantPipeStorage | Op::ConstantCompositeContinuedINTEL
            | Op::SpecConstantCompositeContinuedINTEL => Self::Globals,
            _ if inst.is_type() || is_constant(inst) => Self::Globals,
            op if op.class() == Class::Annotation => Self::Annotations,
            _ => Self::Functions,
        }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Place {
    Outside,
    Parameters,
    Block,
    BetweenBlocks,
    GraphInputs,
    GraphBody,
    GraphOutputs,
}

struct Walk {
    part: Part,
    place: Place,
    has_memory_model: bool,
    /// Where the function or graph starts. Each gets one error, as do the sections before them.
    unit: u32,
}

pub(super) fn check(cx: &Context) {
    if cx.module.has_unread_words() {
        return;
    }
    let (part, place) = (Part::Capabilities, Place::Outside);
    let mut walk = Walk { part, place, has_memory_model: false, unit: 0 };
    // For each common opcode, a state in which it is known to be right and to change nothing.
    let mut is_idle_in = [u8::MAX; 512];
    for inst in cx.instructions() {
        let (state, known) = (walk.state(), is_idle_in.get_mut(inst.op().0 as usize));
        if known.as_deref() != Some(&state) {
            let is_idle = walk.step(inst).is_ok() && state == walk.state();
            if let Some(known) =
                known.filter(|_| is_idle && is_sound(inst) && walk.part != Part::Graphs)
            {
                *known = state;
            }
        }
    }
    if !walk.has_memory_model {
        report_missing(cx, INCOMPLETE, "The module has no `OpMemoryModel`");
    }
    // What stands in place of the end has had its error.
    let is_intact = || (walk.unit..cx.module.instruction_count()).all(|it| is_sound(cx.inst(it)));
    if walk.place != Place::Outside && is_intact() {
        let end = if walk.place < Place::GraphInputs { Op::FunctionEnd } else { Op::GraphEndARM };
        let start = cx.inst(walk.unit);
        let _: Check = fail!(start, INCOMPLETE, "`{}` has no `{end}`", name(start));
    }
}

impl Walk {
    fn state(&self) -> u8 {
        (self.part as u8) << 4 | self.place as u8
    }

    fn step(&mut self, inst: Inst) -> Check {
        let (before, part) = (self.part, Part::of(inst, self.part));
        let had_memory_model = self.has_memory_model;
        self.has_memory_model |= part >= Part::MemoryModel;
        // Following the stray instruction keeps those after it from being errors too.
        if self.place == Place::Outside || part == Part::Functions && before != Part::Graphs {
            self.part = part;
        }
        match part {
            _ if part < before => {
                self.refuse(inst, format_args!("must come before the {}", before.name()))
            }
            Part::MemoryModel if had_memory_model => {
                self.refuse(inst, format_args!("may be given only once"))
            }
            _ if part > Part::MemoryModel && !had_memory_model => {
                self.refuse(inst, format_args!("must come after an `OpMemoryModel`"))
            }
            Part::FunctionDeclarations | Part::Functions => {
                let outcome = self.step_in_functions(inst);
                outcome.or_else(|rule| self.refuse(inst, format_args!("{rule}")))
            }
            Part::Graphs => {
                let outcome = self.step_in_graphs(inst);
                outcome.or_else(|rule| self.refuse(inst, format_args!("{rule}")))
            }
            _ => Ok(()),
        }
    }

    fn refuse(&self, inst: Inst, rule: std::fmt::Arguments) -> Check {
        let at = Problem::from(inst).once_for(self.unit);
        require!(!is_sound(inst), at, MISPLACED, "`{}` {rule}", inst.op())
    }

    fn step_in_functions(&mut self, inst: Inst) -> Result<(), &'static str> {
        use Place::*;
        let (op, before) = (inst.op(), self.place);
        self.place = match op {
            Op::Function => Parameters,
            Op::FunctionEnd => Outside,
            Op::Label => Block,
            _ if before == Block && inst.ends_block() => BetweenBlocks,
            _ => before,
        };
        let outcome = match (op, before) {
            (Op::Line | Op::NoLine, _) | (Op::Function, Outside) => Ok(()),
            // Each set has its own rules.
            _ if op.is_extended() => Ok(()),
            (Op::Function, _) => Err("starts before the last function's `OpFunctionEnd`"),
            (Op::FunctionParameter | Op::Label | Op::FunctionEnd, Outside) => {
                Err("must stand in a function")
            }
            (Op::FunctionParameter, Parameters) => Ok(()),
            (Op::FunctionParameter, _) => Err("must come before the function's first block"),
            (Op::Label | Op::FunctionEnd, Block) => {
                Err("follows a block that does not end in a branch, a return or the like")
            }
            (Op::FunctionEnd, Parameters) if self.part == Part::Functions => {
                Err("ends a function without a body, which must come before all that have one")
            }
            (Op::Label | Op::FunctionEnd, _) => Ok(()),
            (_, Block) => Ok(()),
            _ => Err("must stand in a block, between an `OpLabel` and its branch or return"),
        };
        if op == Op::Function && before == Outside {
            self.unit = inst.index;
        }
        outcome
    }

    fn step_in_graphs(&mut self, inst: Inst) -> Result<(), &'static str> {
        use Place::*;
        let before = self.place;
        let (is_allowed, after, rule) = match inst.op() {
            _ if before != Outside && before < GraphInputs => {
                return Err("must come after the function's `OpFunctionEnd`");
            }
            Op::GraphEntryPointARM => (before == Outside, before, "must stand outside graphs"),
            Op::GraphARM => {
                self.unit = inst.index;
                (before == Outside, GraphInputs, "starts before the last graph's `OpGraphEndARM`")
            }
            Op::GraphInputARM => (before == GraphInputs, before, "must come first in a graph"),
            Op::GraphSetOutputARM => (before != Outside, GraphOutputs, "must stand in a graph"),
            Op::GraphEndARM => (before == GraphOutputs, Outside, "must follow a graph's outputs"),
            Op::ExtInst if inst.ext_set().is_some_and(ExtSet::is_non_semantic) => return Ok(()),
            _ => (
                matches!(before, GraphInputs | GraphBody),
                GraphBody,
                "must stand in a graph, before its outputs",
            ),
        };
        self.place = after;
        if is_allowed { Ok(()) } else { Err(rule) }
    }
}
