//! Instructions that lead from a pointer to a part of what it points to.

use super::*;
use StorageClass as S;

codes! {
    INDEX = "spirv/access-chain-index": "An index of an access chain or an array length selects nothing that it may.";
    BASE = "spirv/access-chain-base": "An access chain or an array length starts from a pointer that it cannot use.";
}

pub(super) fn check(inst: Inst) -> Check {
    let chain = Chain::of(inst.op()).ok_or(Stop)?;
    let (result, base) = (inst.result_type(), inst.operand_at(chain.base_word()));
    let (ty, pointer) = (inst.ty()?, base.ty()?);
    let start = if chain.is_untyped {
        result.expect(&UNTYPED_POINTER).and(base.expect(&ANY_POINTER))?;
        check_base_type(inst.operand_at(3), base)?
    } else {
        result.expect(&TYPED_POINTER).and(base.expect(&TYPED_POINTER))?;
        part(pointer, 3)?
    };
    let class = pointer.storage_class().ok_or(Stop)?;
    require!(
        ty.storage_class() == Some(class),
        result,
        RESULT_TYPE,
        "{result} is `{ty}`; expected a pointer in `{class}`, like `Base`"
    )?;
    let end = check_indexes(inst, chain, start, class)?;
    require!(
        ty.pointee().is_none_or(|it| it == end),
        result,
        RESULT_TYPE,
        "{result} is `{ty}`; expected `{class} {end}*`, where the indexes lead"
    )?;
    let steps_freely = !chain.has_element || inst.op() == Op::InBoundsPtrAccessChain;
    if steps_freely { Ok(()) } else { check_element(base, start, class) }
}

pub(super) fn indexes(inst: Inst, chain: Chain) -> impl ExactSizeIterator<Item = Operand> {
    (chain.first_index_word()..inst.raw().words().len()).map(move |word| inst.operand_at(word))
}

fn check_indexes<'a>(
    inst: Inst<'a>,
    chain: Chain,
    start: Type<'a>,
    class: StorageClass,
) -> Check<Type<'a>> {
    let (count, limit) =
        (indexes(inst, chain).len(), inst.cx.rules.limit(Limit::AccessChainIndexes));
    require!(
        count <= limit as usize,
        inst,
        COUNT,
        "`{}` has {count} indexes; the limit is {limit}",
        inst.name()
    )?;
    let is_logical = class != S::PhysicalStorageBuffer && logical_pointers::are_checked(inst.cx);
    indexes(inst, chain).try_fold(start, |whole, index| {
        if index.ty()?.op() != Op::TypeInt {
            index.expect(&INTEGER)?;
        }
        match index.definition().ok().and_then(negative_value) {
            Some(value) if is_logical => fail!(
                index,
                INDEX,
                "{index} is `{value}`; a logical pointer cannot take a negative index"
            ),
            _ => step(whole, index),
        }
    })
}

pub(super) fn step<'a>(whole: Type<'a>, index: Operand) -> Check<Type<'a>> {
    if whole.op() != Op::TypeStruct {
        let has_elements = whole.element().is_some()
            || whole.is_cooperative_matrix()
            || whole.op() == Op::TypeNodePayloadArrayAMDX;
        require!(has_elements, index, INDEX, "{index} goes into `{whole}`, which has no parts")?;
        return part(whole, 2);
    }
    let (definition, count) = (index.definition()?, whole.0.args().len() as u64);
    let at = Problem::from(index).see(whole.0, "the structure");
    match definition.integer() {
        Some(member) if member < count => part(whole, 2 + member as usize),
        Some(member) => {
            fail!(at, INDEX, "{index} is `{member}`, but `{whole}` has {count} members")
        }
        None => fail!(
            at,
            INDEX,
            "{index} is {}; expected an `OpConstant` to select a member of `{whole}`",
            definition.kind()
        ),
    }
}

fn check_base_type<'a>(operand: Operand<'a>, base: Operand<'a>) -> Check<Type<'a>> {
    const NO_POINTER: Shape = Shape::Defined("a type that is no pointer", |inst| {
        inst.is_type() && Type(inst).storage_class().is_none()
    });
    operand.expect(&NO_POINTER)?;
    let ty = Type(operand.definition()?);
    let is_block_array = |ty: Type| ty.op() == Op::TypeArray && ty.holds(Holds::BLOCK);
    match base
        .definition()?
        .original()
        .filter(|&it| is_variable(it))
        .and_then(|it| data_type(it).ok())
    {
        Some(data) if data != ty && (is_block_array(ty) || is_block_array(data)) => {
            fail!(
                operand,
                BASE,
                "{operand} is `{ty}`, but `Base` holds `{data}`; an array of blocks cannot be reinterpreted"
            )
        }
        _ => Ok(ty),
    }
}

fn check_element(base: Operand, start: Type, class: StorageClass) -> Check {
    let (inst, element, pointer) = (base.inst, base.neighbour(1), base.ty()?);
    element.expect(&INTEGER)?;
    if is_block(start) {
        expect_value(element, "0, because `Base` points to a block", |value| value == 0)?;
    }
    let is_laid_out =
        matches!(class, S::Uniform | S::StorageBuffer | S::PhysicalStorageBuffer | S::PushConstant)
            || class == S::Workgroup && has(inst, Capability::WorkgroupMemoryExplicitLayoutKHR);
    let lacks_stride = is_laid_out && has(inst, Capability::Shader) && !has_array_stride(pointer);
    let at = Problem::from(base).see(pointer.0, "its type").once_for(pointer.0.index);
    require!(
        !lacks_stride,
        at,
        BASE,
        "{base} is `{pointer}`, a type that needs an `ArrayStride` to step by"
    )?;
    let (capability, vuid) = match class {
        _ if !in_vulkan(inst) || inst.op() != Op::PtrAccessChain => return Ok(()),
        S::PhysicalStorageBuffer => return Ok(()),
        S::Workgroup => (Capability::VariablePointers, "StandaloneSpirv-Base-07651"),
        S::StorageBuffer => {
            (Capability::VariablePointersStorageBuffer, "StandaloneSpirv-Base-07652")
        }
        _ => {
            let at = Problem::from(base).vuid("StandaloneSpirv-Base-07650");
            return fail!(
                at,
                BASE,
                "{base} points into `{class}`; expected `Workgroup`, `StorageBuffer` or `PhysicalStorageBuffer`"
            );
        }
    };
    expect_capability(
        Problem::from(base).vuid(vuid),
        inst,
        &[capability],
        format_args!("`OpPtrAccessChain` in `{class}`"),
    )
}

pub(super) fn check_raw(inst: Inst) -> Check {
    use RawAccessChainOperands as R;
    const PLAIN: Shape = Shape::Typed("anything but an array, matrix or structure", |ty| {
        !matches!(ty.op(), Op::TypeArray | Op::TypeMatrix | Op::TypeStruct)
    });
    const STRIDE: Shape = Shape::Defined("an integer `OpConstant`", |inst| {
        inst.op() == Op::Constant && inst.integer().is_some()
    });
    const BUFFERS: &[StorageClass] = &[S::StorageBuffer, S::PhysicalStorageBuffer, S::Uniform];
    inst.expect(signature!(Shape::Any, STRIDE, INT32, INT32 => pointer!(BUFFERS, PLAIN)))?;
    let operand = inst.arg(4)?;
    let (mask, both) = (
        RawAccessChainOperands(operand.literal()),
        R::RobustnessPerComponentNV | R::RobustnessPerElementNV,
    );
    if mask.contains(R::RobustnessPerElementNV) {
        expect_value(inst.arg(1)?, "more than 0 for `RobustnessPerElementNV`", |stride| {
            stride != 0
        })?;
    }
    let is_physical = inst.ty()?.storage_class() == Some(S::PhysicalStorageBuffer);
    require!(
        !is_physical || !mask.intersects(both),
        operand,
        BAD_VALUE,
        "`{mask}` does not apply to `PhysicalStorageBuffer`"
    )?;
    require!(
        !mask.contains(both),
        operand,
        BAD_VALUE,
        "{operand} is `{mask}`; expected at most one of them"
    )
}

pub(super) fn check_array_length(inst: Inst) -> Check {
    const LENGTH: Shape = Shape::Typed("an unsigned integer of 32 or 64 bits", |ty| {
        ty.is_unsigned() && matches!(ty.width(), Some(32 | 64))
    });
    let is_untyped = inst.op() == Op::UntypedArrayLengthKHR;
    let (first, pointer) = (inst.operand_at(3), inst.operand_at(3 + usize::from(is_untyped)));
    inst.result_type().expect(&LENGTH).and(pointer.expect(if is_untyped {
        &UNTYPED_POINTER
    } else {
        &TYPED_POINTER
    }))?;
    let structure = if is_untyped { named_type(first)? } else { part(pointer.ty()?, 3)? };
    let count = structure.0.args().len();
    let ends_unsized = structure.op() == Op::TypeStruct
        && part(structure, count + 1)?.op() == Op::TypeRuntimeArray;
    require!(
        ends_unsized,
        first,
        BASE,
        "{first} stands for `{structure}`; expected a structure that ends in a runtime array"
    )?;
    let (member, last) = (pointer.neighbour(1), count - 1);
    require!(
        member.literal() as usize == last,
        member,
        INDEX,
        "{member} is `{}`; expected {last}, the last member",
        member.literal()
    )?;
    let is_uniform = pointer.ty()?.storage_class() == Some(S::Uniform)
        && structure.decorations().has(Decoration::Block);
    let at = Problem::from(pointer).vuid("StandaloneSpirv-OpArrayLength-11805");
    require!(
        !is_uniform || !in_vulkan(inst),
        at,
        BASE,
        "{pointer} points to a uniform buffer, whose length cannot be asked"
    )
}

pub(super) fn check_buffer_pointer(inst: Inst) -> Check {
    inst.expect(signature!(=> pointer!(untyped or &[S::StorageBuffer, S::Uniform], Shape::Any)))?;
    let buffer = inst.arg(0)?;
    let variable = buffer.definition()?.origin();
    let is_in_heap = heap_of(variable) == Some(BuiltIn::ResourceHeapEXT);
    require!(
        is_in_heap,
        buffer,
        BASE,
        "{buffer} does not point into an untyped `ResourceHeapEXT` variable"
    )
}
