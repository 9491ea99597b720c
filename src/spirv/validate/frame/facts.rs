//! What rules ask most often about each instruction, in one small record.

use std::cell::Cell;

use super::Trust;
use crate::spirv::grammar::{Class, Op};
use crate::spirv::{Instruction, Module};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Other,
    /// It has a result type, but that names no type.
    Untyped,
    /// [`Facts::link`] is its type.
    Value,
    Type,
    /// A scalar or a vector type. [`Facts::link`] is its scalar.
    Numbers,
}

pub(super) struct Facts {
    /// The index of an instruction, as its role says.
    pub link: u32,
    pub opcode: u16,
    pub role: Role,
    pub trust: Cell<Trust>,
}

impl Facts {
    pub fn of_all(module: &Module) -> Vec<Self> {
        let mut all = Vec::with_capacity(module.instruction_count() as usize);
        module.instructions().for_each(|raw| all.push(Self::of(raw, &all)));
        all
    }

    #[inline]
    fn of(raw: Instruction, earlier: &[Self]) -> Self {
        let part = |word, test: fn(Instruction) -> bool| {
            raw.module().definition(raw.id(word)).filter(|&it| test(it)).map(Instruction::index)
        };
        let earlier_type = |id| {
            let is_type = |facts: &Self| matches!(facts.role, Role::Type | Role::Numbers);
            raw.module()
                .definition_index(id)
                .filter(|&at| earlier.get(at as usize).is_some_and(is_type))
        };
        let (role, link) = match raw.opcode() {
            _ if let Some(ty) = raw.result_type().and_then(earlier_type) => (Role::Value, ty),
            _ if raw.result_type().is_some() => {
                part(1, is_type).map_or((Role::Untyped, 0), |ty| (Role::Value, ty))
            }
            _ if !is_type(raw) => (Role::Other, 0),
            _ if is_scalar(raw) => (Role::Numbers, raw.index()),
            Op::TypeVector | Op::TypeVectorIdEXT => {
                part(2, is_scalar).map_or((Role::Type, 0), |scalar| (Role::Numbers, scalar))
            }
            _ => (Role::Type, 0),
        };
        Self { link, opcode: raw.opcode().0 as u16, role, trust: Cell::new(Trust::Sound) }
    }
}

fn is_scalar(raw: Instruction) -> bool {
    matches!(raw.opcode(), Op::TypeBool | Op::TypeInt | Op::TypeFloat)
}

#[inline]
fn is_type(raw: Instruction) -> bool {
    let op = raw.opcode();
    // The grammar files some vendors' types under other classes.
    let is_named_so = || op.entry().is_some_and(|entry| entry.name().starts_with("OpType"));
    raw.result_word() == Some(1)
        && op != Op::Label
        && (op.class() == Class::TypeDeclaration || is_named_so())
}
