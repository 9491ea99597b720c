//! Constants and specialization constants.

use super::shaped_types::{MOST_DIMENSIONS, tensor_extents};
use super::*;

#[rustfmt::skip]
const COMPOSITE: Shape = Shape::Typed("a composite", |ty| {
    ty.element().is_some() || ty.is_cooperative_matrix() || ty.op() == Op::TypeStruct
        || ty.op() == Op::TypeTensorARM && ty.0.args().len() == 3
});

pub(super) fn check(inst: Inst) -> Check {
    const SAMPLER: Shape = Shape::Typed("a sampler", |ty| ty.op() == Op::TypeSampler);
    const NULLABLE: Shape =
        Shape::Typed("a type that has a null value", |ty| !ty.holds(Holds::NO_NULL));
    const DESCRIPTOR: Shape =
        Shape::Defined("a descriptor type", |inst| Type(inst).is_descriptor());
    // Where a constituent disagrees with the result type, either may be the mistake.
    let doubt_type = |_: &Stop| inst.distrust(Trust::Unusable);
    match inst.op() {
        Op::ConstantTrue | Op::ConstantFalse | Op::SpecConstantTrue | Op::SpecConstantFalse => {
            inst.result_type().expect(&BOOLEAN)
        }
        Op::ConstantComposite | Op::SpecConstantComposite => {
            check_composite(inst).inspect_err(doubt_type)
        }
        Op::ConstantCompositeReplicateEXT | Op::SpecConstantCompositeReplicateEXT => {
            check_replicated(inst).inspect_err(doubt_type)
        }
        Op::ConstantSampler => inst.result_type().expect(&SAMPLER),
        Op::ConstantNull => inst.result_type().expect(&NULLABLE),
        Op::SpecConstant => inst.expect(signature!(=> NUMBER.scalar())),
        Op::SpecConstantOp => check_operation(inst.operand_at(3)),
        Op::ConstantSizeOfEXT => inst.expect(signature!(DESCRIPTOR => INTEGER.bits(32 | 64))),
        Op::ConstantFunctionPointerINTEL => check_function_pointer(inst),
        Op::ConstantDataKHR | Op::SpecConstantDataKHR => check_data(inst),
        _ => Ok(()),
    }?;
    small_types::check_made_value(inst)
}

fn check_composite(inst: Inst) -> Check {
    inst.result_type().expect(&COMPOSITE)?;
    let (ty, found) = (inst.ty()?, inst.args().len() as u64);
    let expected = match ty.op() {
        Op::TypeStruct => Some(ty.0.args().len() as u64),
        Op::TypeTensorARM => tensor_extents(ty).next().flatten(),
        Op::TypeArray if ty.0.operand_at(3).ty()?.width() != Some(32) => None,
        _ if ty.is_cooperative_matrix() => Some(1),
        _ => ty.count().map(u64::from),
    };
    let expected = expected.unwrap_or(found);
    require!(
        found == expected,
        inst.result_type(),
        COUNT,
        "`{}` has {found} constituents, but `{ty}` needs {expected}",
        inst.name()
    )?;
    inst.args().try_for_each(|constituent| {
        check_constituent(constituent)?;
        match ty.op() {
            Op::TypeRuntimeArray => Ok(()),
            Op::TypeStruct => {
                expect_type(constituent, part(ty, constituent.word - 1)?, "the type of that member")
            }
            Op::TypeTensorARM => check_slice(constituent, ty),
            _ => expect_type(constituent, part(ty, 2)?, "the element of the result type"),
        }
    })
}

fn check_constituent(constituent: Operand) -> Check {
    const FIXED: Shape = Shape::Defined("a constant that is no specialization constant", |inst| {
        !inst.is_spec_constant()
    });
    if !matches!(constituent.definition()?.op(), Op::Undef | Op::PoisonKHR) {
        constituent.expect(&A_CONSTANT)?;
    }
    if constituent.inst.is_spec_constant() { Ok(()) } else { constituent.expect(&FIXED) }
}

fn check_slice(constituent: Operand, tensor: Type) -> Check {
    let (element, found) = (part(tensor, 2)?, constituent.ty()?);
    let rank_of = |ty: Type| ty.0.arg(1).and_then(Operand::integer).ok();
    let rank = match rank_of(tensor) {
        None => return Ok(()),
        Some(1) => return expect_type(constituent, element, "the element of the result type"),
        Some(rank) => rank,
    };
    let mut extents =
        tensor_extents(tensor).skip(1).zip(tensor_extents(found)).take(MOST_DIMENSIONS);
    let is_slice = found.op() == Op::TypeTensorARM
        && found.0.args().len() == 3
        && part(found, 2)? == element
        && rank_of(found).is_none_or(|found| found == rank - 1)
        && extents
            .all(|(outer, inner)| outer.zip(inner).is_none_or(|(outer, inner)| outer == inner));
    require!(
        is_slice,
        constituent,
        OPERAND_TYPE,
        "{constituent} is `{found}`; expected a tensor like the result, without its first dimension"
    )
}

fn check_replicated(inst: Inst) -> Check {
    inst.result_type().expect(&COMPOSITE)?;
    let (ty, value) = (inst.ty()?, inst.arg(0)?);
    check_constituent(value)?;
    match ty.op() {
        Op::TypeRuntimeArray => Ok(()),
        Op::TypeStruct if ty.is(Holds::ONE_MEMBER_TYPE) => {
            expect_type(value, part(ty, 2)?, "the type of each member")
        }
        Op::TypeStruct => require!(
            ty.0.args().len() == 0,
            inst.result_type(),
            RESULT_TYPE,
            "The members of `{ty}` differ in type, so one value cannot fill them"
        ),
        _ => expect_type(value, part(ty, 2)?, "the element of the result type"),
    }
}

#[rustfmt::skip]
fn check_operation(operation: Operand) -> Check {
    let (inst, op) = (operation.inst, Op(operation.literal()));
    let converts_unsigned = inst.cx.module.header().version >= Version::new(1, 4)
        || inst.cx.declared.has_extension(Extension::SPV_AMD_gpu_shader_int16);
    let capability = match op {
        Op::CooperativeMatrixLengthNV | Op::CooperativeMatrixLengthKHR => {
            return cooperative_matrices::check_length(op, operation.neighbour(1));
        }
        Op::QuantizeToF16 => Capability::Shader,
        Op::UConvert if !converts_unsigned => Capability::Kernel,
        Op::ConvertFToS | Op::ConvertSToF | Op::ConvertFToU | Op::ConvertUToF | Op::ConvertPtrToU
        | Op::ConvertUToPtr | Op::GenericCastToPtr | Op::PtrCastToGeneric | Op::Bitcast
        | Op::FNegate | Op::FAdd | Op::FSub | Op::FMul | Op::FDiv | Op::FRem | Op::FMod => Capability::Kernel,
        _ if Chain::of(op).is_some() => Capability::Kernel,
        _ => return Ok(()),
    };
    expect_capability(operation.into(), inst, &[capability], format_args!("`{op}` in a specialization constant"))
}

fn check_function_pointer(inst: Inst) -> Check {
    inst.expect(signature!(FUNCTION => ANY_POINTER))?;
    let (pointer, function) = (inst.ty()?, inst.arg(0)?);
    let function_type = calls::type_of(function)?;
    let at = Problem::from(inst.result_type()).see(function_type.0, "the function's type");
    require!(
        pointer.pointee().is_none_or(|it| it == function_type),
        at,
        RESULT_TYPE,
        "The result type is `{pointer}`; expected a pointer to the type of {function}"
    )
}

fn check_data(inst: Inst) -> Check {
    const INTEGERS: Shape = Shape::Typed("an array of integers", |ty| {
        ty.op() == Op::TypeArray && without_array(ty).op() == Op::TypeInt
    });
    inst.result_type().expect(&INTEGERS)?;
    let (ty, found) = (inst.ty()?, inst.args().len() as u64);
    require!(
        !ty.decorations().has(Decoration::ArrayStride),
        inst.result_type(),
        RESULT_TYPE,
        "The data is packed, so `{ty}` cannot have an `ArrayStride`"
    )?;
    let bytes = u64::from(without_array(ty).width().unwrap_or(0) / 8);
    let expected = ty.count().map_or(found, |count| (u64::from(count) * bytes).div_ceil(4)).max(1);
    require!(
        found == expected,
        inst,
        COUNT,
        "`{}` has {found} words of data, but `{ty}` needs {expected}",
        inst.name()
    )
}
