//! The variables that an entry point lists.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use hashbrown::HashSet;

use super::queries::*;
use super::resources::{LINKAGE, MISSING};
use crate::spirv::validate::frame::*;

use Decoration as D;
use StorageClass as S;

codes! {
    pub INTERFACE = "spirv/interface": "An entry point's interface has a variable that it cannot have, alone or beside another.";
}

/// The ids that an `OpEntryPoint` lists.
pub(super) fn interface(entry: Inst<'_>) -> impl Iterator<Item = Operand<'_>> {
    let name = if entry.op() == Op::EntryPoint { 3 } else { 4 };
    let first = name + entry.raw().string_bytes(name).len() / 4 + 1;
    (first..entry.raw().words().len()).map(move |word| entry.operand_at(word))
}

/// Storage classes of which an entry point lists one variable at most.
const SINGLE_IN_VULKAN: &[(S, &str)] = &[
    (S::PushConstant, "StandaloneSpirv-OpVariable-06673"),
    (S::IncomingRayPayloadKHR, "StandaloneSpirv-IncomingRayPayloadKHR-04700"),
    (S::HitAttributeKHR, "StandaloneSpirv-HitAttributeKHR-04702"),
    (S::IncomingCallableDataKHR, "StandaloneSpirv-IncomingCallableDataKHR-04706"),
];

struct Facts<'a> {
    doubts: &'a Doubts,
    blocks: OnceCell<TypeTable<bool>>,
    /// The built-ins among each structure's members, by the index of its declaration.
    builtins: BTreeMap<u32, Vec<BuiltIn>>,
}

#[derive(PartialEq, Eq, Hash)]
enum Seen {
    Variable(u32),
    Class(S),
    BuiltIn(S, BuiltIn),
    BuiltInBlock(S),
}

/// What one entry point has listed so far.
struct Listing<'a> {
    facts: &'a Facts<'a>,
    entry: &'a EntryPoint<'a>,
    inst: Inst<'a>,
    seen: HashSet<Seen>,
    /// In `Workgroup`: all variables, those that are blocks, and those that are aliased.
    shared: [u32; 3],
}

pub(super) fn check(cx: &Context, doubts: &Doubts) {
    let mut facts = Facts { doubts, blocks: OnceCell::new(), builtins: BTreeMap::new() };
    for it in cx.all_decorations().of_kind(D::BuiltIn).filter(|it| it.member.is_some()) {
        if let Some(structure) = cx.lookup(it.target) {
            facts.builtins.entry(structure.index).or_default().push(BuiltIn(it.value()));
        }
    }
    for entry in cx.declared.entry_points() {
        let inst = cx.inst(entry.index);
        if inst.raw().is_malformed() {
            continue;
        }
        let mut listing = Listing {
            facts: &facts,
            entry,
            inst,
            seen: HashSet::with_capacity(inst.raw().words().len()),
            shared: [0; 3],
        };
        interface(inst).for_each(|operand| _ = listing.add(operand));
        let _ = listing.finish();
    }
}

impl Listing<'_> {
    fn add(&mut self, operand: Operand) -> Check {
        let (cx, variable, shown) = (self.inst.cx, operand.definition()?, self.entry.shown_name());
        let at = Problem::from(variable)
            .see_span(self.inst.raw().word_span(operand.word), "listed here");
        require!(
            is_variable(variable),
            at,
            INTERFACE,
            "`{shown}` lists {}; expected a variable",
            variable.kind()
        )?;
        let (class, is_new) = (storage(variable), self.seen.insert(Seen::Variable(variable.index)));
        let is_further = !self.seen.insert(Seen::Class(class));
        let lists_all = cx.module.header().version >= Version::new(1, 4);
        let rule = match class {
            S::Input | S::Output if !lists_all => None,
            _ if !lists_all => Some("before SPIR-V 1.4 only inputs and outputs are listed"),
            S::Function => Some("only global variables are listed"),
            _ if !is_new => Some("it is listed already"),
            S::TaskPayloadWorkgroupEXT if is_further => Some("there can be only one payload"),
            _ => None,
        };
        if let Some(rule) = rule {
            let at = if lists_all { at } else { at.once_for(self.inst.index) };
            return fail!(
                at,
                INTERFACE,
                "`{shown}` lists `{}` in `{class}`, but {rule}",
                name(variable)
            );
        }
        let has_banks =
            class == S::PushConstant && cx.declared.has(Capability::PushConstantBanksNV);
        if let Some((_, vuid)) = SINGLE_IN_VULKAN.iter().find(|it| it.0 == class) {
            let holds = !is_further || has_banks || !cx.is_vulkan();
            let at = Problem::from(operand).vuid(vuid);
            require!(
                holds,
                at,
                INTERFACE,
                "`{shown}` lists `{}`, a second `{class}`",
                name(variable)
            )?;
        }
        let data = data_type(variable)?;
        if class == S::Workgroup {
            self.add_shared(variable, data)?;
        }
        self.add_builtins(variable, data)?;
        if cx.is_vulkan() { self.check_interpolation(variable, data) } else { Ok(()) }
    }

    fn add_shared(&mut self, variable: Inst, data: Type) -> Check {
        let is_block =
            self.facts.blocks.get_or_init(|| nests_decoration(variable.cx, D::Block)).get(data);
        let is_aliased = data.op() == Op::TypeStruct && variable.decorations().has(D::Aliased);
        for (count, counts) in self.shared.iter_mut().zip([true, is_block, is_aliased]) {
            *count += u32::from(counts);
        }
        let needs_block =
            variable.op() != Op::Variable && variable.cx.declared.has(Capability::Shader);
        require!(
            is_block || !needs_block,
            variable,
            MISSING,
            "`{}` is untyped and in `Workgroup`, so `{data}` needs `Block`",
            name(variable)
        )
    }

    fn add_builtins(&mut self, variable: Inst, data: Type) -> Check {
        let (cx, class) = (variable.cx, storage(variable));
        let own = variable.decorations().value(D::BuiltIn).map(BuiltIn);
        let is_structure = data.op() == Op::TypeStruct;
        let builtins = match is_structure {
            true => self.facts.builtins.get(&data.0.index).map_or(&[][..], Vec::as_slice),
            false => own.as_slice(),
        };
        let Some(first) = builtins.first() else { return Ok(()) };
        let is_passed = matches!(class, S::Input | S::Output);
        for &builtin in builtins.iter().filter(|_| is_passed && cx.is_vulkan()) {
            let vuid = match class {
                S::Input => "StandaloneSpirv-OpEntryPoint-09658",
                _ => "StandaloneSpirv-OpEntryPoint-09659",
            };
            require!(
                self.seen.insert(Seen::BuiltIn(class, builtin)),
                Problem::from(variable).see(self.inst, "the entry point").vuid(vuid),
                INTERFACE,
                "`{}` has `{builtin}` twice in `{class}`",
                self.entry.shown_name()
            )?;
        }
        let placement = [D::Location, D::Component].map(|kind| variable.decorations().get(kind));
        if let Some(placed) = placement[0].or(placement[1]).filter(|_| cx.is_vulkan()) {
            let at = declaration(variable, placed).vuid("StandaloneSpirv-Location-04915");
            return fail!(
                at,
                INTERFACE,
                "`{}` is `{first}`, so it cannot have a `{}`",
                name(variable),
                placed.kind
            );
        }
        if is_structure && !data.decorations().has(D::Block) {
            self.facts.doubts.rule_out(D::Block)?;
            let at = Problem::from(data.0).vuid_in_vulkan("StandaloneSpirv-Location-04919");
            return fail!(at, MISSING, "`{data}` has built-in members, so it needs `Block`");
        }
        require!(
            !(is_structure && is_passed) || self.seen.insert(Seen::BuiltInBlock(class)),
            Problem::from(self.function()?).see(variable, "the second block"),
            INTERFACE,
            "`{}` has two blocks of built-ins in `{class}`",
            self.entry.shown_name()
        )
    }

    fn check_interpolation(&self, variable: Inst, data: Type) -> Check {
        let (model, class, decorations) =
            (self.entry.model, storage(variable), variable.decorations());
        let vuid = match (model, class) {
            (ExecutionModel::Vertex, S::Input) => "StandaloneSpirv-Flat-06202",
            (ExecutionModel::Fragment, S::Output) => "StandaloneSpirv-Flat-06201",
            (ExecutionModel::Fragment, S::Input) if !decorations.has(D::Flat) => {
                let is_integer = data.scalar().is_some_and(|it| it.op() == Op::TypeInt);
                self.facts.doubts.rule_out(D::Flat)?;
                return require!(
                    !(is_integer || data.is_scalar() && data.width() == Some(64)),
                    Problem::from(variable).vuid("StandaloneSpirv-Flat-04744"),
                    MISSING,
                    "The fragment input `{}` is `{data}`, which cannot be interpolated, so it needs `Flat`",
                    name(variable)
                );
            }
            _ => return Ok(()),
        };
        let kinds = [D::Flat, D::NoPerspective, D::Centroid, D::Sample];
        let Some(found) = kinds.iter().find_map(|&kind| decorations.get(kind)) else {
            return Ok(());
        };
        let (at, name) = (declaration(variable, found).vuid(vuid), name(variable));
        fail!(
            at,
            INTERFACE,
            "`{name}` is `{}`, but a `{model}` `{class}` is not interpolated",
            found.kind
        )
    }

    fn function(&self) -> Check<Inst<'_>> {
        self.inst.cx.lookup(self.entry.function).filter(|it| it.op() == Op::Function).ok_or(Stop)
    }

    fn finish(&self) -> Check {
        let (function, shown) = (self.function()?, self.entry.shown_name());
        if let Some(linkage) = function.decorations().get(D::LinkageAttributes) {
            let at = declaration(function, linkage).once_for(function.index);
            return fail!(at, LINKAGE, "`{shown}` is an entry point, so it cannot be linked");
        }
        let has = |capability| function.cx.declared.has(capability);
        let rule = match self.shared {
            [_, 0, _] => return Ok(()),
            _ if !has(Capability::WorkgroupMemoryExplicitLayoutKHR) => {
                "that needs the capability `WorkgroupMemoryExplicitLayoutKHR`"
            }
            _ if has(Capability::UntypedPointersKHR) => return Ok(()),
            [all, blocks, _] if all != blocks => {
                "then all its `Workgroup` variables must be blocks"
            }
            [_, blocks, aliased] if blocks > 1 && blocks != aliased => {
                "several must each be `Aliased`"
            }
            _ => return Ok(()),
        };
        let at = Problem::from(function).see(self.inst, "the entry point");
        fail!(at, INTERFACE, "`{shown}` has a block in `Workgroup`, but {rule}")
    }
}
