//! Rules about the operands and results of the instructions that compute.

mod arithmetic;
mod atomics;
mod barriers;
mod bitwise;
mod common;
mod composites;
mod conversions;
mod cooperative_arrays;
mod cooperative_matrices;
mod dot_products;
mod encoded_floats;
mod groups;
mod hit_objects;
mod image;
mod logical;
mod matrices;
mod mesh;
mod pipes;
mod pointer_casts;
mod ray_queries;
mod ray_tracing;
mod repacking;
mod semantics;
mod stage_bound;
mod tensors;

use super::frame::*;
use crate::model::Code;

pub(super) const CODES: &[&[Code]] = &[common::CODES, image::CODES, mesh::CODES, semantics::CODES];

/// The rules for an instruction, given its operation. It passes those of other families.
type Family = fn(Inst, Op) -> Check;

/// The grammar's classes do not sort the instructions of extensions, so each family sees them.
const EXTENDED_FAMILIES: &[Family] = &[
    repacking::check,
    arithmetic::check,
    atomics::check,
    barriers::check,
    composites::check,
    conversions::check,
    cooperative_arrays::check,
    cooperative_matrices::check,
    dot_products::check,
    groups::check,
    hit_objects::check,
    image::check,
    mesh::check,
    ray_queries::check,
    ray_tracing::check,
    tensors::check,
];

const FIRST_EXTENDED_OPCODE: u32 = 4096;

pub(super) fn check(inst: Inst) -> Check {
    let op = match inst.op() {
        Op::SpecConstantOp => Op(inst.raw().word(3)),
        op => op,
    };
    let family: Family = match op.class() {
        _ if op.0 >= FIRST_EXTENDED_OPCODE => {
            |inst, op| EXTENDED_FAMILIES.iter().try_for_each(|family| family(inst, op))
        }
        Class::Arithmetic => arithmetic::check,
        Class::Atomic => atomics::check,
        Class::Barrier => barriers::check,
        Class::Bit => bitwise::check,
        Class::Composite => composites::check,
        Class::Conversion => conversions::check,
        Class::Derivative | Class::Primitive => stage_bound::check,
        Class::Group | Class::NonUniform => groups::check,
        Class::Image | Class::TypeDeclaration => image::check,
        Class::Memory if op == Op::ImageTexelPointer => image::check,
        Class::Pipe => pipes::check,
        Class::RelationalAndLogical => logical::check,
        _ => return Ok(()),
    };
    family(inst, op)?;
    if inst.cx.has_encoded_floats() { encoded_floats::check(inst) } else { Ok(()) }
}

pub(super) fn check_module(cx: &Context) {
    image::check_module(cx);
    mesh::check_module(cx);
}
