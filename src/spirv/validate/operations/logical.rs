//! Comparisons, Boolean logic and selection.

use super::common::*;

#[rustfmt::skip]
pub(super) fn check(inst: Inst, op: Op) -> Check {
    inst.expect(match op {
        Op::Any | Op::All => signature!(BOOLS.vector() => ONE_BOOL),
        Op::LogicalEqual | Op::LogicalNotEqual | Op::LogicalOr | Op::LogicalAnd | Op::LogicalNot => {
            signature!(ALL_AS_RESULT => BOOLS)
        }
        Op::IEqual | Op::INotEqual | Op::UGreaterThan | Op::UGreaterThanEqual | Op::ULessThan
        | Op::ULessThanEqual | Op::SGreaterThan | Op::SGreaterThanEqual | Op::SLessThan
        | Op::SLessThanEqual => signature!(INT.count_of(ResultType), INT.sized_as(Arg(0)) => BOOLS),
        Op::Select => return check_selection(inst),
        _ if tests_floats(op) => signature!(FLOAT.count_of(ResultType), Shape::SameAs(Arg(0)) => BOOLS),
        _ => return Ok(()),
    })
}

pub(super) fn tests_floats(op: Op) -> bool {
    (Op::IsNan..=Op::Unordered).contains(&op)
        || (Op::FOrdEqual..=Op::FUnordGreaterThanEqual).contains(&op)
}

fn check_selection(inst: Inst) -> Check {
    inst.expect(signature!(BOOLS, AS_RESULT, AS_RESULT => Shape::Rule(check_selectable)))?;
    let (condition, result) = (inst.arg(0)?, inst.ty()?);
    let found = condition.ty()?;
    match result.is_vector() {
        true if found.is_vector() || !is_since(inst, 4) => {
            agree!(found.count() == result.count(), condition, "a Boolean for each of `{result}`")
        }
        _ => condition.expect(&ONE_BOOL),
    }
}

fn check_selectable(result: Operand) -> Check {
    let (inst, ty) = (result.inst, result.ty()?);
    match ty.op() {
        Op::TypePointer | Op::TypeUntypedPointerKHR => match inst.cx.declared.addressing {
            Some(AddressingModel::Logical) => {
                result.needs(Capability::VariablePointersStorageBuffer, ty)
            }
            _ => Ok(()),
        },
        Op::TypeImage | Op::TypeSampledImage | Op::TypeSampler => {
            result.needs(Capability::BindlessTextureNV, ty)
        }
        Op::TypeArray | Op::TypeMatrix | Op::TypeStruct => {
            want!(is_since(inst, 4), result, "a scalar, a vector or a pointer before SPIR-V 1.4")
        }
        _ => want!(ty.is_scalar() || ty.is_vector(), result, "a scalar, a composite or a pointer"),
    }
}
