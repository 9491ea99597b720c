//! OpenCL.std.

use crate::spirv::validate::frame::*;

codes! {
    ADDRESSING = "spirv/needs-physical-addressing": "An instruction takes a `size_t`, which only physical addressing has.";
    COMPONENT_COUNT = "spirv/component-count": "A stated number of components is not that of the type.";
}

const SIZES: &[u8] = &[1, 2, 3, 4, 8, 16];
const VECTOR_SIZES: &[u8] = &[2, 3, 4, 8, 16];
const SHUFFLE_SIZES: &[u8] = &[2, 4, 8, 16];
const GEOMETRIC_SIZES: &[u8] = &[1, 2, 3, 4];

const FLOATS: Shape = FLOAT.counts(SIZES);
const INTS: Shape = INT.counts(SIZES);
const NUMBERS: Shape = NUMBER.counts(SIZES);
const EXPONENTS: Shape = INT.bits(32).count_of(ResultType);
const SHUFFLED: Shape = Shape::components_of(ResultType).counts(SHUFFLE_SIZES);
const MASK: Shape = INT.sized_as(ResultType);
const HALF: Shape = FLOAT.bits(16).scalar();
const SIZE_T: Shape = Shape::Rule(check_size);
const N: Shape = Shape::Rule(check_component_count);
const CHARS: Shape = Shape::Typed("8-bit integers", |ty| {
    let char = if ty.op() == Op::TypeArray { ty.element() } else { Some(ty) };
    char.is_some_and(|char| char.op() == Op::TypeInt && char.width() == Some(8))
});

const READABLE: &[StorageClass] = &[
    StorageClass::UniformConstant,
    StorageClass::Generic,
    StorageClass::CrossWorkgroup,
    StorageClass::Workgroup,
    StorageClass::Function,
];
const WRITABLE: &[StorageClass] = READABLE.split_at(1).1;

#[rustfmt::skip]
pub(super) fn check(inst: Inst) -> Check {
    use OpenCl as C;
    inst.expect(match C(inst.ext_number()) {
        C::fract | C::modf | C::sincos => signature!(AS_RESULT, pointer!(untyped or WRITABLE, AS_RESULT) => FLOATS),
        C::frexp | C::lgamma_r => signature!(AS_RESULT, pointer!(untyped or WRITABLE, EXPONENTS) => FLOATS),
        C::remquo => signature!(AS_RESULT, AS_RESULT, pointer!(untyped or WRITABLE, EXPONENTS) => FLOATS),
        C::ldexp | C::pown | C::rootn => signature!(AS_RESULT, EXPONENTS => FLOATS),
        C::ilogb => signature!(FLOAT.count_of(ResultType) => INTS.bits(32)),
        C::nan => signature!(MASK => FLOATS),

        C::cross => signature!(ALL_AS_RESULT => FLOAT.counts(&[3, 4])),
        C::normalize | C::fast_normalize => signature!(AS_RESULT => FLOAT.counts(GEOMETRIC_SIZES)),
        C::length | C::fast_length | C::distance | C::fast_distance => signature!(
            Shape::components_of(ResultType).counts(GEOMETRIC_SIZES), Shape::SameAs(Arg(0))
            => FLOAT.scalar()
        ),

        C::s_mad24 | C::u_mad24 | C::s_mul24 | C::u_mul24 => signature!(ALL_AS_RESULT => INTS.bits(32)),
        C::s_upsample | C::u_upsample => signature!(
            NUMBER.half_the_bits_of(ResultType).count_of(ResultType), Shape::SameAs(Arg(0))
            => INTS.bits(16 | 32 | 64)
        ),

        C::bitselect => signature!(ALL_AS_RESULT => NUMBERS),
        C::select => signature!(AS_RESULT, AS_RESULT, MASK => NUMBERS),
        C::shuffle => signature!(SHUFFLED, MASK => NUMBER.counts(SHUFFLE_SIZES)),
        C::shuffle2 => signature!(SHUFFLED, Shape::SameAs(Arg(0)), MASK => NUMBER.counts(SHUFFLE_SIZES)),

        C::vloadn => signature!(
            SIZE_T, pointer!(READABLE, Shape::components_of(ResultType).scalar()), N
            => NUMBER.counts(VECTOR_SIZES)
        ),
        C::vstoren => signature!(
            NUMBER.counts(VECTOR_SIZES), SIZE_T, pointer!(WRITABLE, Shape::components_of(Arg(0)).scalar())
            => VOID
        ),
        C::vload_half => signature!(SIZE_T, pointer!(untyped or READABLE, HALF) => FLOAT.scalar()),
        C::vload_halfn | C::vloada_halfn => {
            signature!(SIZE_T, pointer!(untyped or READABLE, HALF), N => FLOAT.counts(VECTOR_SIZES))
        }
        C::vstore_half | C::vstore_half_r => {
            signature!(FLOAT.bits(32 | 64).scalar(), SIZE_T, pointer!(untyped or WRITABLE, HALF) => VOID)
        }
        C::vstore_halfn | C::vstore_halfn_r | C::vstorea_halfn | C::vstorea_halfn_r => {
            signature!(FLOAT.bits(32 | 64).counts(VECTOR_SIZES), SIZE_T, pointer!(untyped or WRITABLE, HALF) => VOID)
        }
        C::prefetch => signature!(pointer!(&[StorageClass::CrossWorkgroup], NUMBERS), SIZE_T => VOID),

        C::printf if has_formats_anywhere(inst.cx) => signature!(pointer!(untyped or READABLE, CHARS) => INT32),
        C::printf => signature!(pointer!(untyped or &[StorageClass::UniformConstant], CHARS) => INT32),

        // What remains works component by component, on one type. The set numbers the float
        // functions first.
        function if function <= C::sign => signature!(ALL_AS_RESULT => FLOATS),
        _ => signature!(ALL_AS_RESULT => INTS),
    })
}

fn has_formats_anywhere(cx: &Context) -> bool {
    cx.declared.has_extension(Extension::SPV_EXT_relaxed_printf_string_address_space)
}

fn check_size(size: Operand) -> Check {
    match size.inst.cx.declared.addressing.ok_or(Stop)? {
        AddressingModel::Physical32 => size.expect(&INT32),
        AddressingModel::Physical64 => size.expect(const { &INT32.bits(64) }),
        model => fail!(
            Problem::from(size).once_for(model.0),
            ADDRESSING,
            "{size} is a `size_t`, which `{model}` addressing does not have"
        ),
    }
}

fn check_component_count(n: Operand) -> Check {
    let (stated, ty) = (n.literal(), n.inst.ty()?);
    let count = ty.count().ok_or(Stop)?;
    require!(
        stated == count,
        n,
        COMPONENT_COUNT,
        "{n} is `{stated}`; expected `{count}`, to match the result type, `{ty}`"
    )
}
