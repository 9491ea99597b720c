//! What a module takes, gives and binds. It reads types and decorations through the validator's frame.

mod bindings;
mod kernels;
mod layouts;
mod lengths;
mod varyings;

use super::declarations::Stage;
use super::validate::frame::*;
use super::validate::{Rules, TargetEnv};
use super::{Module, Section, hints};
use crate::model::{
    Budget, EntryInterface, Interface, Linkage, Order, Spanned, SpecializationConstant,
};

/// Of each kind of thing, far more than any device takes. The tree has them all.
const MOST_ITEMS: usize = 1 << 16;
const LONGEST_NAME: usize = 1024;

pub(super) fn interface(whole: &Module) -> Interface {
    // Code is nearly all of a large module, and has nothing to add.
    let code = whole
        .functions()
        .first()
        .map_or(whole.span().end(), |first| whole.span_of(first.instructions.clone()).offset);
    let (module, rules) = (Module::parse(whole.bytes.slice(..code as usize)), Rules::default());
    let cx = Context::new(&module, &rules, TargetEnv::ALL[0], Preamble::of(&module));

    let mut budget = Budget::default();
    let entries = module.declared(Section::Mode, Op::EntryPoint).take(MOST_ITEMS);
    let entry_points: Vec<_> =
        entries.map(|entry| entry_point(cx.inst(entry.index()), &mut budget)).collect();
    let first = entry_points.first().cloned().unwrap_or_default();
    let names = |op| module.declared(Section::Mode, op).take(MOST_ITEMS);
    let mut interface = Interface {
        stage: whole.stage().map(|stage| stage.0.to_owned()),
        linkage: Linkage::Location,
        inputs: first.inputs,
        outputs: first.outputs,
        patch_constants: first.patch_constants,
        entry_points,
        workgroup_size: module.workgroup_size(),
        specialization_constants: cx
            .globals()
            .filter_map(specialization_constant)
            .take(MOST_ITEMS)
            .collect(),
        capabilities: names(Op::Capability).map(|it| Capability(it.word(1)).to_string()).collect(),
        extensions: names(Op::Extension).map(|it| hints::excerpt(it, 1)).collect(),
        kernel_arguments: kernels::arguments(&cx, &mut budget),
        ..Interface::default()
    };
    budget.account(&mut interface);
    bindings::add(&cx, &mut interface);
    interface
}

fn entry_point(entry: Inst, budget: &mut Budget) -> EntryInterface {
    let (raw, model) = (entry.raw(), ExecutionModel(entry.raw().word(1)));
    let mut described = EntryInterface {
        name: text(raw, 3).value,
        stage: Stage::of(model).map_or_else(|| model.to_string(), |stage| stage.0.to_owned()),
        span: raw.span(),
        ..EntryInterface::default()
    };
    raw.for_each_id(|_, id| {
        if let Some(variable) = entry.cx.lookup(id).filter(|it| is_variable(*it)) {
            varyings::add(variable, model, &mut described, budget);
        }
    });
    for elements in [&mut described.inputs, &mut described.outputs, &mut described.patch_constants]
    {
        elements
            .order_by(|element| (element.register.value.unwrap_or(u32::MAX), element.mask.value));
    }
    described
}

fn specialization_constant(constant: Inst) -> Option<SpecializationConstant> {
    let id = constant.decorations().get(Decoration::SpecId)?;
    Some(SpecializationConstant {
        name: name(constant).value,
        id: id.value(),
        type_name: constant.ty().ok()?.to_string(),
        default: hints::scalar_value(constant.raw())?,
        span: constant.raw().span(),
    })
}

/// The string that starts at `word`.
fn text(holder: super::Instruction, word: usize) -> Spanned<String> {
    let start = holder.string_start(word, LONGEST_NAME / 4);
    Spanned::new(start.into_owned(), holder.words_span(word..holder.words().len()))
}

/// Its debug name; empty if it has none.
fn name(inst: Inst) -> Spanned<String> {
    let named = inst.raw().result().and_then(|id| inst.cx.module.debug_name(id));
    named.map(|named| text(named, 2)).unwrap_or_default()
}

fn member_name(structure: Type, member: u32) -> Spanned<String> {
    let named = structure.0.cx.module.member_name(structure.0.raw().id(1), member);
    named.map(|named| text(named, 3)).unwrap_or_default()
}

fn decorated_number(decorations: Decorations, kind: Decoration) -> Option<Spanned<u32>> {
    let found = decorations.get(kind)?;
    Some(Spanned::new(found.value(), found.inst.raw().word_span(found.parameter(0).word)))
}
