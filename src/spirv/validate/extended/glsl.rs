//! GLSL.std.450.

use crate::spirv::validate::Relaxation;
use crate::spirv::validate::frame::*;

codes! {
    RESERVED = "spirv/reserved-instruction": "An extended instruction is reserved, and may not be used.";
}

const ALL_INTS: Shape = Shape::Each(&[INT.sized_as(ResultType)]);
const VEC2: Shape = FLOAT.bits(32).counts(&[2]);
const VEC4: Shape = FLOAT.bits(32).counts(&[4]);
const IVEC2: Shape = INT.bits(32).counts(&[2]);
const DOUBLE: Shape = FLOAT.bits(64).scalar();
const SQUARE_MATRIX: Shape = Shape::Typed("a square matrix", |ty| {
    ty.op() == Op::TypeMatrix && ty.element().is_some_and(|column| column.count() == ty.count())
});
const INTERPOLANT: Shape = pointer!(&[StorageClass::Input], AS_RESULT);

#[rustfmt::skip]
pub(super) fn check(inst: Inst) -> Check {
    use Glsl as G;
    inst.expect(match G(inst.ext_number()) {
        G::Round | G::RoundEven | G::Trunc | G::FAbs | G::FSign | G::Floor | G::Ceil | G::Fract
        | G::Sqrt | G::InverseSqrt | G::FMin | G::FMax | G::FClamp | G::NMin | G::NMax | G::NClamp
        | G::FMix | G::Step | G::SmoothStep | G::Fma | G::Normalize | G::FaceForward
        | G::Reflect => signature!(ALL_AS_RESULT => FLOAT),

        G::Radians | G::Degrees | G::Sin | G::Cos | G::Tan | G::Asin | G::Acos | G::Atan | G::Sinh
        | G::Cosh | G::Tanh | G::Asinh | G::Acosh | G::Atanh | G::Atan2 | G::Pow | G::Exp | G::Log
        | G::Exp2 | G::Log2 => signature!(ALL_AS_RESULT => FLOAT.bits(16 | 32)),

        G::SAbs | G::SSign | G::UMin | G::SMin | G::UMax | G::SMax | G::UClamp | G::SClamp
        | G::FindILsb => signature!(ALL_INTS => INT),
        G::FindSMsb | G::FindUMsb => signature!(ALL_INTS => INT.bits(32)),

        G::Determinant => signature!(Shape::Rule(check_determinant) => Shape::Any),
        G::MatrixInverse => signature!(AS_RESULT => SQUARE_MATRIX),

        G::Modf => signature!(AS_RESULT, pointer!(&[], AS_RESULT) => FLOAT),
        G::Frexp if has_short_exponents(inst.cx) => {
            signature!(AS_RESULT, pointer!(&[], INT.bits(16 | 32).count_of(ResultType)) => FLOAT)
        }
        G::Frexp => signature!(AS_RESULT, pointer!(&[], INT.bits(32).count_of(ResultType)) => FLOAT),
        G::Ldexp => signature!(AS_RESULT, INT.count_of(ResultType) => FLOAT),
        G::ModfStruct => return check_split(inst, &FRACTION_AND_WHOLE),
        G::FrexpStruct => return check_split(inst, &SIGNIFICAND_AND_EXPONENT),

        G::PackSnorm4x8 | G::PackUnorm4x8 => signature!(VEC4 => INT32),
        G::PackSnorm2x16 | G::PackUnorm2x16 | G::PackHalf2x16 => signature!(VEC2 => INT32),
        G::PackDouble2x32 => signature!(IVEC2 => DOUBLE),
        G::UnpackSnorm4x8 | G::UnpackUnorm4x8 => signature!(INT32 => VEC4),
        G::UnpackSnorm2x16 | G::UnpackUnorm2x16 | G::UnpackHalf2x16 => signature!(INT32 => VEC2),
        G::UnpackDouble2x32 => signature!(DOUBLE => IVEC2),

        G::Length | G::Distance => signature!(
            Shape::components_of(ResultType), Shape::components_of(ResultType).count_of(Arg(0))
            => FLOAT.scalar()
        ),
        G::Cross => signature!(ALL_AS_RESULT => FLOAT.counts(&[3])),
        G::Refract => signature!(AS_RESULT, AS_RESULT, FLOAT.scalar() => FLOAT),

        G::InterpolateAtCentroid | G::InterpolateAtSample | G::InterpolateAtOffset => {
            return check_interpolation(inst);
        }
        _ => return fail!(inst.operand_at(4), RESERVED, "`{}` is reserved", inst.name()),
    })
}

fn check_determinant(matrix: Operand) -> Check {
    matrix.expect(&SQUARE_MATRIX)?;
    let (ty, result) = (matrix.ty()?, matrix.inst.ty()?);
    let component = ty.element().and_then(Type::element).ok_or(Stop)?;
    let at = matrix.inst.result_type();
    require!(
        result == component,
        at,
        RESULT_TYPE,
        "{at} is `{result}`; expected `{component}`, the component of `{ty}`"
    )
}

fn has_short_exponents(cx: &Context) -> bool {
    cx.declared.has_extension(Extension::SPV_AMD_gpu_shader_int16)
}

const FRACTION_AND_WHOLE: Shape =
    Shape::Typed("a structure of two floats or float vectors of one type", |ty| {
        float_and_other(ty).is_some_and(|(fraction, whole)| fraction == whole)
    });

const SIGNIFICAND_AND_EXPONENT: Shape =
    Shape::Typed("a structure of a float or float vector and as many 32-bit integers", |ty| {
        float_and_other(ty).is_some_and(|(significand, exponent)| {
            let width = exponent.width();
            exponent.scalar().is_some_and(|scalar| scalar.op() == Op::TypeInt)
                && exponent.count() == significand.count()
                && (width == Some(32) || width == Some(16) && has_short_exponents(ty.0.cx))
        })
    });

fn float_and_other(structure: Type) -> Option<(Type, Type)> {
    let mut members = structure.members();
    let (first, second) = (members.next()?, members.next()?);
    (first.scalar()?.op() == Op::TypeFloat && members.next().is_none()).then_some((first, second))
}

/// An instruction that splits `x` into the two members of its result.
fn check_split(inst: Inst, result: &Shape) -> Check {
    inst.result_type().expect(result)?;
    let (x, first) = (inst.arg(0)?, inst.ty()?.members().next().ok_or(Stop)?);
    let found = x.ty()?;
    require!(
        found == first,
        x,
        OPERAND_TYPE,
        "{x} is `{found}`; expected `{first}`, the result's first member"
    )
}

fn check_interpolation(inst: Inst) -> Check {
    inst.limit_entry_points(&FRAGMENT_ONLY);
    let declared = &inst.cx.declared;
    let [value, offset] = match declared.has_extension(Extension::SPV_AMD_gpu_shader_half_float) {
        true => const { &[FLOAT.bits(16 | 32), VEC2.bits(16 | 32)] },
        false => const { &[FLOAT.bits(32), VEC2] },
    };
    let interpolant =
        inst.result_type().expect(value).and_then(|()| check_interpolant(inst.arg(0)?));
    let position = match Glsl(inst.ext_number()) {
        Glsl::InterpolateAtSample => inst.arg(1)?.expect(&INT32),
        Glsl::InterpolateAtOffset => inst.arg(1)?.expect(offset),
        _ => Ok(()),
    };
    interpolant.and(position).and(inst.needs(Capability::InterpolationFunction))
}

/// HLSL compilers pass the loaded value, and put its pointer back when they legalize.
fn check_interpolant(operand: Operand) -> Check {
    let is_early = operand.inst.cx.rules.allows(Relaxation::BeforeHlslLegalization);
    match operand.definition() {
        Ok(load) if is_early && load.op() == Op::Load => {
            let pointer = load.arg(0)?.ty()?;
            require!(
                pointer.storage_class() == Some(StorageClass::Input)
                    && pointer.pointee() == Some(operand.inst.ty()?),
                operand,
                OPERAND_TYPE,
                "{operand} is loaded from `{pointer}`; expected an `Input` of the result type"
            )
        }
        _ => operand.expect(&INTERPOLANT),
    }
}
