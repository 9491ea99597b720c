//! Declarations of scalars, vectors, matrices, arrays, structures, pointers and function types.

use super::*;

codes! {
    DUPLICATE = "spirv/duplicate-type": "A type that is no aggregate or pointer is declared twice.";
    pub COMPOSITION = "spirv/type-composition": "An array or a structure holds something that it may not.";
}

const STORABLE: Shape =
    Shape::Defined("any type but `void`", |inst| inst.is_type() && inst.op() != Op::TypeVoid);
pub(super) const SCALAR_TYPE: Shape =
    Shape::Defined("a scalar type", |inst| Type(inst).is_scalar());
pub(super) const RUNTIME_ARRAY_VUID: &str = "StandaloneSpirv-OpTypeRuntimeArray-04680";

pub(super) fn check(inst: Inst) -> Check {
    let first = inst.operand_at(2);
    match inst.op() {
        Op::TypeInt => check_int(first),
        Op::TypeFloat => check_float(first),
        Op::TypeVector => check_component(first).and(check_vector_length(first.neighbour(1))),
        Op::TypeMatrix => check_matrix(first),
        Op::TypeArray => check_element(first).and(check_length(first.neighbour(1))),
        Op::TypeRuntimeArray => check_element(first),
        Op::TypeStruct => check_structure(Type(inst)),
        Op::TypePointer => {
            first.neighbour(1).expect(&A_TYPE).and(storage_classes::check_exists(first))
        }
        Op::TypeUntypedPointerKHR if in_vulkan(inst) => storage_classes::check_untyped(first),
        Op::TypeBufferEXT => {
            let class = StorageClass(first.literal());
            let is_buffer = matches!(class, StorageClass::Uniform | StorageClass::StorageBuffer);
            require!(
                is_buffer,
                first,
                STORAGE_CLASS,
                "{first} is `{class}`; expected `Uniform` or `StorageBuffer`"
            )
        }
        Op::TypeFunction => check_function_type(first),
        _ => shaped_types::check(inst),
    }
}

#[rustfmt::skip]
pub(super) fn check_uniqueness(cx: &Context) {
    if cx.with_opcode(Op::Extension).any(|it| it.raw().string_bytes(1) == b"SPV_VALIDATOR_ignore_type_decl_unique") {
        return;
    }
    let mut first_of = hashbrown::HashMap::with_capacity(28);
    for (inst, _) in cx.type_declarations().filter(|(inst, _)| inst.trust() == Trust::Sound) {
        if inst.op() == Op::TypeForwardPointer {
            let first = *first_of.entry((inst.op().0, &inst.raw().words()[1..])).or_insert(inst);
            let at = Problem::from(inst).see(first, "first announced here");
            let _: Check = require!(first == inst, at, DUPLICATE, "The pointer is already announced");
        }
        let may_repeat = matches!(
            inst.op(),
            Op::TypeArray | Op::TypeRuntimeArray | Op::TypeNodePayloadArrayAMDX | Op::TypeStruct
            | Op::TypePointer | Op::TypeUntypedPointerKHR
        );
        if may_repeat || !inst.is_type() {
            continue;
        }
        let first = *first_of.entry((inst.op().0, &inst.raw().words()[2..])).or_insert(inst);
        let (at, ty) = (Problem::from(inst).see(first, "first declared here"), Type(inst));
        let _: Check = require!(first == inst, at, DUPLICATE, "The type `{ty}` is already declared");
    }
}

#[rustfmt::skip]
const STORES_16_BITS: [Capability; 5] = [
    Capability::StorageBuffer16BitAccess, Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16, Capability::StorageInputOutput16,
    Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR,
];

fn check_int(width: Operand) -> Check {
    use Capability as C;
    let (inst, bits, sign) = (width.inst, width.literal(), width.neighbour(1));
    require!(bits != 0, width, BAD_VALUE, "{width} is `0`; expected at least 1")?;
    let enablers: &[Capability] = match bits {
        32 => &[],
        16 if STORES_16_BITS.iter().any(|&it| has(inst, it)) => &[],
        4 => &[C::Int4TypeINTEL, C::ArbitraryPrecisionIntegersINTEL],
        8 => &[
            C::Int8,
            C::StorageBuffer8BitAccess,
            C::StoragePushConstant8,
            C::WorkgroupMemoryExplicitLayout8BitAccessKHR,
        ],
        16 => &[C::Int16],
        64 => &[C::Int64],
        _ => &[C::ArbitraryPrecisionIntegersINTEL],
    };
    if !enablers.is_empty() {
        return expect_capability(
            width.into(),
            inst,
            enablers,
            format_args!("An integer of {bits} bits"),
        );
    }
    let (most, expected) = if has(inst, C::Kernel) { (0, "0 in a kernel") } else { (1, "0 or 1") };
    // The reference validator holds only 32-bit integers to this.
    let is_fine = sign.literal() <= most || bits != 32;
    require!(is_fine, sign, BAD_VALUE, "{sign} is `{}`; expected {expected}", sign.literal())
}

fn check_float(width: Operand) -> Check {
    use {Capability as C, FPEncoding as E};
    let (inst, bits, encoding) = (width.inst, width.literal(), Type(width.inst).encoding());
    let declared = &inst.cx.declared;
    let has_halves = || {
        STORES_16_BITS.iter().any(|&it| declared.has(it))
            || declared.has_extension(Extension::SPV_AMD_gpu_shader_half_float)
            || declared.has_extension(Extension::SPV_AMD_gpu_shader_half_float_fetch)
    };
    // An encoding brings its own capability.
    let needs = |enablers| {
        expect_capability(width.into(), inst, enablers, format_args!("A float of {bits} bits"))
    };
    match (bits, encoding) {
        (16, None) if !has_halves() => needs(&[C::Float16, C::Float16Buffer]),
        (64, None) => needs(&[C::Float64]),
        (16 | 32, None)
        | (4, Some(E::Float4E2M1EXT))
        | (6, Some(E::Float6E2M3EXT | E::Float6E3M2EXT))
        | (
            8,
            Some(E::Float8E4M3EXT | E::Float8E5M2EXT | E::Float8UnsignedE8M0EXT | E::MXInt8EXT),
        )
        | (16, Some(E::BFloat16KHR)) => Ok(()),
        (_, Some(encoding)) => {
            fail!(width, BAD_VALUE, "{width} is `{bits}`, which is not the width of `{encoding}`")
        }
        (_, None) => {
            fail!(
                width,
                BAD_VALUE,
                "{width} is `{bits}`; expected 16, 32 or 64, or else an encoding"
            )
        }
    }
}

fn check_component(component: Operand) -> Check {
    let is_gathered = has(component.inst, Capability::MaskedGatherScatterINTEL)
        && component.definition()?.op() == Op::TypePointer;
    if is_gathered { Ok(()) } else { component.expect(&SCALAR_TYPE) }
}

fn check_vector_length(length: Operand) -> Check {
    let (inst, count) = (length.inst, length.literal());
    let at = Problem::from(length).vuid_in_vulkan("StandaloneSpirv-None-12295");
    match count {
        2..=4 => Ok(()),
        1.. if has(inst, Capability::LongVectorEXT) => Ok(()),
        8 | 16 => expect_capability(
            at,
            inst,
            &[Capability::Vector16],
            format_args!("A vector of {count} components"),
        ),
        _ => fail!(at, BAD_VALUE, "{length} is `{count}`; expected 2, 3 or 4"),
    }
}

fn check_matrix(column: Operand) -> Check {
    const COLUMN: Shape = Shape::Defined("a vector of floats", |inst| {
        inst.op() == Op::TypeVector
            && Type(inst).scalar().is_some_and(|it| it.op() == Op::TypeFloat)
    });
    let (count, columns) = (column.neighbour(1), column.neighbour(1).literal());
    column.expect(&COLUMN).and(require!(
        (2..=4).contains(&columns),
        count,
        BAD_VALUE,
        "{count} is `{columns}`; expected 2, 3 or 4"
    ))
}

fn check_element(operand: Operand) -> Check {
    operand.expect(&STORABLE)?;
    let (array, element) = (Type(operand.inst), Type(operand.definition()?));
    let is_strided =
        has(array.0, Capability::Shader) && is_block(element) && has_array_stride(array);
    require!(
        !is_strided,
        operand,
        COMPOSITION,
        "{operand} is the block `{element}`, so the array cannot have an `ArrayStride`"
    )?;
    let is_unsized = in_vulkan(array.0) && element.op() == Op::TypeRuntimeArray;
    require!(
        !is_unsized,
        Problem::from(operand).vuid(RUNTIME_ARRAY_VUID),
        COMPOSITION,
        "{operand} is `{element}`; expected a type with a size"
    )
}

pub(super) fn check_length(length: Operand) -> Check {
    length.expect(&INTEGER_CONSTANT)?;
    match negative_value(length.definition()?) {
        Some(value) => fail!(length, BAD_VALUE, "{length} is `{value}`; expected at least 1"),
        None => expect_value(length, "at least 1", |value| value != 0),
    }
}

fn check_structure(structure: Type) -> Check {
    all(structure.0.args().map(|member| check_member(structure, member)))?;
    if !structure.is(Holds::BUILT_IN_MEMBERS) {
        return Ok(());
    }
    let is_plain = |&(place, _): &(u32, Operand)| !structure.has_built_in_at(place);
    let Some((place, member)) = (0..).zip(structure.0.args()).find(is_plain) else { return Ok(()) };
    fail!(
        member,
        COMPOSITION,
        "Member {place} of `{structure}` is no built-in, but another member is; expected all or none"
    )
}

fn check_member(structure: Type, operand: Operand) -> Check {
    operand.expect(&STORABLE)?;
    let (inst, member, place) = (structure.0, Type(operand.definition()?), operand.word - 2);
    let at = Problem::from(operand).once_for(inst.index);
    let is_banned = |kind| in_vulkan(inst) && member.reaches(kind);
    let (at, complaint) = match member.op() {
        _ if member.is(Holds::BUILT_IN_MEMBERS) => {
            (at, "but a structure of built-ins cannot be nested")
        }
        _ if member.holds(Holds::BLOCK) && is_block(structure) => {
            (at, "but a block cannot hold another")
        }
        Op::TypeRuntimeArray if in_vulkan(inst) && !operand.is_last() => {
            (at.vuid(RUNTIME_ARRAY_VUID), "but only the last member can be a runtime array")
        }
        Op::TypeRuntimeArray if in_vulkan(inst) && !is_block(structure) => {
            (at.vuid(RUNTIME_ARRAY_VUID), "so the structure needs `Block` or `BufferBlock`")
        }
        _ if is_banned(Holds::UNSTORABLE_OPAQUE)
            && !inst.cx.rules.allows(Relaxation::BeforeHlslLegalization) =>
        {
            let vuid = match has(inst, Capability::DescriptorHeapEXT) {
                true => "StandaloneSpirv-DescriptorHeapEXT-11482",
                false => "StandaloneSpirv-None-04667",
            };
            (at.vuid(vuid), "but a structure cannot hold this opaque type")
        }
        _ => return Ok(()),
    };
    fail!(at, COMPOSITION, "Member {place} of `{structure}` is `{member}`, {complaint}")
}

fn check_function_type(result: Operand) -> Check {
    let inst = result.inst;
    result.expect(&A_TYPE).and(all(inst.args().skip(1).map(|it| it.expect(&STORABLE))))?;
    let (count, limit) = (inst.args().len() - 1, inst.cx.rules.limit(Limit::FunctionArgs));
    require!(
        count <= limit as usize,
        inst,
        COUNT,
        "The function type has {count} parameters; the limit is {limit}"
    )
}

pub(super) fn check_forward_pointer(inst: Inst) -> Check {
    const TO_STRUCTURE: Shape = Shape::Defined("a pointer to a structure", |inst| {
        Type(inst).pointee().is_some_and(|pointee| pointee.op() == Op::TypeStruct)
    });
    let (pointer, operand) = (inst.operand_at(1), inst.operand_at(2));
    pointer.expect(&TO_STRUCTURE)?;
    let (ty, class) = (Type(pointer.definition()?), StorageClass(operand.literal()));
    let at = Problem::from(operand).see(ty.0, "the pointer");
    require!(
        ty.storage_class() == Some(class),
        at,
        STORAGE_CLASS,
        "{operand} is `{class}`, but the pointer is `{ty}`"
    )?;
    require!(
        !in_vulkan(inst) || class == StorageClass::PhysicalStorageBuffer,
        at.vuid("StandaloneSpirv-OpTypeForwardPointer-04711"),
        STORAGE_CLASS,
        "{operand} is `{class}`; expected `PhysicalStorageBuffer`"
    )
}
