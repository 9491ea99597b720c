//! Logical pointers that are chosen at run time, and what they may point to.
//!
//! Facts flow from each pointer to those derived from it. A fact only grows, and has few values,
//! so each edge is followed a few times at most.

use super::edges::{Edges, NONE};
use super::*;
use StorageClass as S;

codes! {
    VARIABLE_POINTER = "spirv/variable-pointer": "A pointer that is chosen at run time points to something that it may not.";
}

#[derive(Clone, Copy, PartialEq)]
struct Facts {
    is_variable: bool,
    /// It may point to all of an array of blocks.
    is_block_array: bool,
    /// The index of the variable that it points into, [`SEVERAL`] or [`NONE`].
    buffer: u32,
    /// The index of an access chain on its way that reaches a matrix, or [`NONE`].
    matrix_chain: u32,
}

const SEVERAL: u32 = NONE - 1;

impl Facts {
    const NOTHING: Self =
        Self { is_variable: false, is_block_array: false, buffer: NONE, matrix_chain: NONE };

    fn of(inst: Inst) -> Self {
        let chain = Chain::of(inst.op());
        let is_buffer =
            is_variable(inst) && matches!(S(inst.raw().word(3)), S::StorageBuffer | S::Workgroup);
        let is_chosen = matches!(
            inst.op(),
            Op::Load | Op::Select | Op::Phi | Op::FunctionCall | Op::ConstantNull
        );
        let meets_matrix = chain.is_some_and(|chain| meets_matrix(inst, chain).unwrap_or(false));
        Self {
            is_variable: is_chosen || chain.is_some_and(|chain| chain.has_element),
            is_block_array: is_variable(inst) && data_type(inst).is_ok_and(is_block_array),
            buffer: if is_buffer { inst.index } else { NONE },
            matrix_chain: if meets_matrix { inst.index } else { NONE },
        }
    }

    fn with(self, source: Self, derived: Inst) -> Self {
        let is_indexed = Chain::of(derived.op()).is_some();
        Self {
            is_variable: self.is_variable || source.is_variable && !is_variable(derived),
            is_block_array: self.is_block_array || source.is_block_array && !is_indexed,
            buffer: match (self.buffer, source.buffer) {
                (known, NONE) | (NONE, known) => known,
                (known, other) if known == other => known,
                _ => SEVERAL,
            },
            matrix_chain: if self.matrix_chain == NONE {
                source.matrix_chain
            } else {
                self.matrix_chain
            },
        }
    }
}

fn is_block_array(ty: Type) -> bool {
    ty.is_array() && is_block(without_array(ty))
}

fn meets_matrix(inst: Inst, chain: Chain) -> Check<bool> {
    let first = inst.operand_at(3);
    let mut ty = if chain.is_untyped { Type(first.definition()?) } else { part(first.ty()?, 3)? };
    for index in access_chains::indexes(inst, chain) {
        if ty.op() == Op::TypeMatrix {
            break;
        }
        ty = access_chains::step(ty, index)?;
    }
    Ok(ty.op() == Op::TypeMatrix)
}

fn is_pointer(inst: Inst) -> bool {
    inst.trust() == Trust::Sound && inst.ty().is_ok_and(logical_pointers::is_logical)
}

pub(super) fn check(cx: &Context) {
    // Without the capability, each variable pointer has had its error.
    if !logical_pointers::are_checked(cx)
        || !cx.declared.has(Capability::VariablePointersStorageBuffer)
    {
        return;
    }
    // Pointers go by their place in this list.
    let pointers: Vec<u32> =
        cx.instructions().filter(|&it| is_pointer(it)).map(|it| it.index).collect();
    let place_of = |index| pointers.binary_search(&index).ok();
    let pairs = derivations(cx, &place_of);
    let edges = Edges::from_pairs(pointers.len() as u32, pairs.iter().copied());
    let mut facts: Vec<Facts> = pointers.iter().map(|&index| Facts::of(cx.inst(index))).collect();
    let mut pending: Vec<u32> = edges.nodes().rev().collect();
    while let Some(source) = pending.pop() {
        for &derived in edges.from(source) {
            let before = facts[derived as usize];
            facts[derived as usize] =
                before.with(facts[source as usize], cx.inst(pointers[derived as usize]));
            if facts[derived as usize] != before {
                pending.push(derived);
            }
        }
    }
    let facts_of = |inst: Inst| place_of(inst.index).map_or(Facts::NOTHING, |place| facts[place]);
    for inst in cx.instructions().filter(|inst| inst.trust() == Trust::Sound) {
        let _ = check_access(inst, &facts_of).and_then(|()| check_target(inst, facts_of(inst)));
    }
}

/// A variable that holds pointers derives from all that is stored in it, and a function from all
/// that it returns.
fn derivations(cx: &Context, place_of: &dyn Fn(u32) -> Option<usize>) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    let mut function = None;
    let parameters: Vec<u32> = cx
        .instructions()
        .filter(|it| it.op() == Op::FunctionParameter)
        .map(|it| it.index)
        .collect();
    for inst in cx.instructions() {
        let mut link = |word: usize, derived: Option<Inst>| {
            let source = cx.module.definition_index(inst.raw().id(word)).and_then(place_of);
            let derived = derived.and_then(|it| place_of(it.index));
            pairs.extend(source.zip(derived).map(|(from, to)| (from as u32, to as u32)));
        };
        let named = |word| cx.lookup(inst.raw().id(word));
        match inst.op() {
            Op::Function => function = Some(inst),
            Op::ReturnValue => link(1, function),
            Op::Store => link(2, named(1).map(Inst::origin).filter(|&it| is_variable(it))),
            Op::FunctionCall => {
                link(3, Some(inst));
                let first = parameters
                    .partition_point(|&index| named(3).is_none_or(|callee| index < callee.index));
                for (word, &parameter) in (4..inst.raw().words().len()).zip(&parameters[first..]) {
                    link(word, Some(cx.inst(parameter)));
                }
            }
            _ if is_pointer(inst) => inst.raw().for_each_id(|word, _| link(word, Some(inst))),
            _ => {}
        }
    }
    pairs
}

fn check_access(inst: Inst, facts_of: &dyn Fn(Inst) -> Facts) -> Check {
    let (pointer, moved) = match inst.op() {
        Op::ArrayLength => (inst.operand_at(3), None),
        Op::UntypedArrayLengthKHR => (inst.operand_at(4), None),
        Op::Load => (inst.operand_at(3), Some(inst.ty()?)),
        Op::Store => (inst.operand_at(1), Some(inst.operand_at(2).ty()?)),
        _ => return Ok(()),
    };
    if !facts_of(pointer.definition()?).is_variable {
        return Ok(());
    }
    match moved {
        None => fail!(
            pointer,
            VARIABLE_POINTER,
            "{pointer} is chosen at run time, so it has no array length"
        ),
        Some(ty) if ty.holds(Holds::MATRIX) && pointer.ty()?.pointee().is_none() => {
            fail!(
                pointer,
                VARIABLE_POINTER,
                "{pointer} is chosen at run time, so it cannot point to `{ty}`, which holds a matrix"
            )
        }
        Some(_) => Ok(()),
    }
}

fn check_target(inst: Inst, facts: Facts) -> Check {
    if !facts.is_variable || inst.op() == Op::Function {
        return Ok(());
    }
    let (cx, pointee) = (inst.cx, inst.ty()?.pointee());
    let name = cx.module.name_of(inst.raw().id(2));
    let is_choice = matches!(inst.op(), Op::Select | Op::Phi);
    if is_choice && facts.buffer == SEVERAL {
        let what = format_args!("Choosing between pointers into different variables");
        expect_capability(inst.into(), inst, &[Capability::VariablePointers], what)?;
    }
    let is_floats = |ty: Type| ty.scalar().is_some_and(|it| it.op() == Op::TypeFloat);
    let (at, target) = match pointee {
        _ if pointee.map_or(facts.is_block_array, is_block_array) => {
            (Problem::from(inst), "an array of blocks")
        }
        Some(ty) if ty.holds(Holds::MATRIX) => {
            (Problem::from(inst).once_for(ty.0.index), "something that holds a matrix")
        }
        _ if facts.matrix_chain != NONE && pointee.is_none_or(is_floats) => {
            let at = Problem::from(cx.inst(facts.matrix_chain)).once_for(facts.matrix_chain);
            (at.see(inst, "the variable pointer"), "a part of a matrix")
        }
        _ => return Ok(()),
    };
    fail!(at, VARIABLE_POINTER, "`{name}` is chosen at run time, so it cannot point to {target}")
}
