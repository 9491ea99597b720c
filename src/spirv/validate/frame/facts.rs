//! What rules ask most often about each instruction, in one small record.

use std::cell::Cell;

use super::Trust;
use crate::spirv::grammar::{Class, Op};
use crate::spirv::instruction::Marks;
use crate::spirv::{Instruction, Module};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Other,
    /// It has a result type, but that names no type.
    Untyped,
    /// [`Fact::link`] is the index of its type.
    Value,
    /// [`Fact::link`] is its place among the types, from 1.
    Type,
}

/// It repeats what the module knows, since that spares every question its bounds checks.
pub struct Fact<'a> {
    pub index: u32,
    pub(super) words: &'a [u32],
    pub(super) marks: Marks,
    pub(super) link: u32,
    pub(super) opcode: u16,
    pub(super) role: Role,
    pub(super) trust: Cell<Trust>,
}

pub(super) struct Facts<'a> {
    pub instructions: Vec<Fact<'a>>,
    /// The low byte of each opcode, which `memchr` searches far faster than a loop could.
    pub opcode_bytes: Vec<u8>,
    /// By a type's place: the scalar that it is, or is a vector of.
    pub scalars: Vec<Option<Scalar>>,
    /// Whether any float has an encoding operand. Few modules have one to keep from other rules.
    pub has_encoded_floats: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Scalar {
    pub index: u32,
    /// `None` for a `bool`.
    pub width: Option<u32>,
}

impl<'a> Facts<'a> {
    pub fn of(module: &'a Module) -> Self {
        let mut scalars = Vec::with_capacity(64);
        scalars.push(None);
        let mut has_encoded_floats = false;
        let mut instructions = Vec::with_capacity(module.instruction_count() as usize);
        for raw in module.instructions() {
            let (role, link) = match raw.result_type() {
                Some(_) => {
                    type_of(raw, &instructions).map_or((Role::Untyped, 0), |ty| (Role::Value, ty))
                }
                None if is_type(raw) => {
                    scalars.push(scalar_of(raw));
                    has_encoded_floats |= raw.opcode() == Op::TypeFloat && raw.words().len() > 3;
                    (Role::Type, scalars.len() as u32 - 1)
                }
                None => (Role::Other, 0),
            };
            let (opcode, trust) = (raw.opcode().0 as u16, Cell::new(Trust::Sound));
            let Instruction { index, words, marks, .. } = raw;
            instructions.push(Fact { index, words, marks, link, opcode, role, trust });
        }
        let opcode_bytes = instructions.iter().map(|fact| fact.opcode as u8).collect();
        Self { instructions, opcode_bytes, scalars, has_encoded_floats }
    }
}

#[inline]
fn type_of(value: Instruction, earlier: &[Fact]) -> Option<u32> {
    let module = value.module();
    module.definition_index(value.id(1)).filter(|&index| match earlier.get(index as usize) {
        Some(fact) => fact.role == Role::Type,
        None => is_type(module.instruction(index)),
    })
}

fn scalar_of(ty: Instruction) -> Option<Scalar> {
    let scalar = match ty.opcode() {
        Op::TypeVector | Op::TypeVectorIdEXT => ty.module().definition(ty.id(2))?,
        _ => ty,
    };
    let width = match scalar.opcode() {
        Op::TypeBool => None,
        Op::TypeInt | Op::TypeFloat => Some(scalar.word(2)),
        _ => return None,
    };
    Some(Scalar { index: scalar.index(), width })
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
