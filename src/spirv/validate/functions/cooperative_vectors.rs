//! Cooperative vectors on their way to and from memory.

use super::cooperative_matrices::SHARED;
use super::memory_operands::{self, Access};
use super::*;

const VECTOR: Shape = Shape::Typed("a cooperative vector", |ty| ty.op() == Op::TypeVectorIdEXT);
const OFFSET: Shape = INTEGER.bits(32 | 64);
const ARRAY: Shape = Shape::Rule(|pointer| {
    const NUMBERS: Shape = Shape::Typed("an array of numbers or of vectors of them", |ty| {
        ty.is_array() && without_array(ty).width().is_some()
    });
    logical_pointers::accessed(pointer)?;
    pointer.expect(&pointer!(SHARED, NUMBERS))
});
const PRODUCT: Shape =
    Shape::Typed("a cooperative vector of 32-bit integers, or of 16 or 32-bit floats", |ty| {
        let is_float = ty.scalar().is_some_and(|it| it.op() == Op::TypeFloat);
        ty.op() == Op::TypeVectorIdEXT
            && (ty.width() == Some(32) || is_float && ty.width() == Some(16))
    });
const FIXED: Shape = INT32_CONSTANT;

pub(super) fn check(inst: Inst) -> Check {
    let expect_args =
        |shapes: &[Shape]| all(inst.args().zip(shapes).map(|(arg, shape)| arg.expect(shape)));
    match inst.op() {
        Op::CooperativeVectorLoadNV => {
            inst.expect(signature!(ARRAY, OFFSET => VECTOR))?;
            memory_operands::check(inst.arg(2)?, Access::Read, &[inst.arg(0)?.ty()?])
        }
        Op::CooperativeVectorStoreNV => {
            expect_args(&[ARRAY, OFFSET, VECTOR])?;
            memory_operands::check(inst.arg(3)?, Access::Write, &[inst.arg(0)?.ty()?])
        }
        Op::CooperativeVectorReduceSumAccumulateNV => expect_args(&[ARRAY, OFFSET, VECTOR]),
        Op::CooperativeVectorOuterProductAccumulateNV => {
            expect_args(&[ARRAY, OFFSET, VECTOR, VECTOR, INT32, INT32, INT32])?;
            inst.arg(3)?.expect(&const { Shape::components_of(Arg(2)) })
        }
        Op::CooperativeVectorMatrixMulNV => {
            inst.expect(signature!(
                Shape::Any, FIXED, ARRAY, OFFSET, FIXED,
                FIXED, FIXED, FIXED, BOOLEAN_CONSTANT => PRODUCT
            ))?;
            check_product_size(inst.arg(5)?)
        }
        _ => {
            inst.expect(signature!(
                Shape::Any, FIXED, ARRAY, OFFSET, FIXED, ARRAY, OFFSET, FIXED,
                FIXED, FIXED, FIXED, BOOLEAN_CONSTANT => PRODUCT
            ))?;
            check_product_size(inst.arg(8)?)
        }
    }
}

fn check_product_size(rows: Operand) -> Check {
    let inst = rows.inst;
    expect_length(rows, inst.ty()?)?;
    match ComponentType(inst.arg(1)?.integer()? as u32) {
        ComponentType::SignedInt8PackedNV | ComponentType::UnsignedInt8PackedNV => Ok(()),
        _ => expect_length(rows.neighbour(1), inst.arg(0)?.ty()?),
    }
}

fn expect_length(length: Operand, vector: Type) -> Check {
    match (length.integer(), vector.count()) {
        (Ok(found), Some(expected)) if found != u64::from(expected) => {
            fail!(
                length,
                BAD_VALUE,
                "{length} is `{found}`; expected {expected}, the length of `{vector}`"
            )
        }
        _ => Ok(()),
    }
}
