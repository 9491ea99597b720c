//! Loads, stores and copies.

use super::memory_operands::{self, Access};
use super::*;
use StorageClass as S;

codes! {
    READ_ONLY = "spirv/read-only": "A store goes to memory that a shader can only read.";
    UNMOVABLE = "spirv/unmovable-type": "A value of this type cannot be loaded, stored or copied like this.";
}

static READS_OUTPUT: EntryLimit = EntryLimit {
    allows: |_, entry| entry.model != ExecutionModel::MeshEXT,
    needs: "a stage that can read its outputs",
};

static WRITES_HIT_ATTRIBUTE: EntryLimit = EntryLimit {
    allows: |_, entry| {
        !matches!(entry.model, ExecutionModel::AnyHitKHR | ExecutionModel::ClosestHitKHR)
    },
    needs: "an intersection shader to write to `HitAttributeKHR`",
};

pub(super) fn check_load(inst: Inst) -> Check {
    let (result, operand) = (inst.result_type(), inst.operand_at(3));
    let (pointer, ty) = (logical_pointers::accessed(operand)?, inst.ty()?);
    if let Some(pointee) = pointer.pointee() {
        expect_type(result, pointee, "which `Pointer` points to")?;
    }
    if inst.op() == Op::PredicatedLoadINTEL {
        inst.expect(signature!(Shape::Any, BOOLEAN, AS_RESULT => NUMBER))?;
        return memory_operands::check(inst.operand_at(6), Access::Read, &[pointer]);
    }
    memory_operands::check(inst.operand_at(4), Access::Read, &[pointer])?;
    if ty.reaches(Holds::RUNTIME_ARRAY | Holds::LIMITED_USE) {
        let is_unsized = ty.holds(Holds::RUNTIME_ARRAY) && !is_before_legalization(inst);
        require!(
            !is_unsized,
            result,
            UNMOVABLE,
            "`{ty}` has no fixed size, so it cannot be loaded"
        )?;
        let is_numeric = ty.is_scalar() || matches!(ty.op(), Op::TypeVector | Op::TypeMatrix);
        if small_types::is_limited(ty) && !is_numeric {
            return small_types::forbid(result, "Loading all of", ty);
        }
    }
    if has(inst, Capability::MeshShadingEXT) && pointer.storage_class() == Some(S::Output) {
        inst.limit_entry_points_citing(&READS_OUTPUT, "StandaloneSpirv-MeshEXT-07107");
    }
    if has(inst, Capability::DescriptorHeapEXT) && in_vulkan(inst) {
        check_heap(operand, ty)
    } else {
        Ok(())
    }
}

fn is_before_legalization(inst: Inst) -> bool {
    inst.cx.rules.allows(Relaxation::BeforeHlslLegalization)
}

fn check_heap(pointer: Operand, loaded: Type) -> Check {
    let (expected, vuid) = match loaded.op() {
        Op::TypeSampler => (BuiltIn::SamplerHeapEXT, "StandaloneSpirv-Result-11336"),
        Op::TypeImage => (BuiltIn::ResourceHeapEXT, "StandaloneSpirv-Result-11337"),
        Op::TypeAccelerationStructureKHR => {
            (BuiltIn::ResourceHeapEXT, "StandaloneSpirv-Result-11339")
        }
        _ => return Ok(()),
    };
    let variable = pointer.definition()?.origin();
    let is_bound = [Decoration::DescriptorSet, Decoration::Binding]
        .iter()
        .any(|&it| variable.decorations().has(it));
    let found = heap_of(variable);
    let is_fine =
        is_bound || found.map_or(variable.op() != Op::BufferPointerEXT, |it| it == expected);
    let at = Problem::from(pointer).see(variable, "where it points").vuid(vuid);
    require!(
        is_fine,
        at,
        UNMOVABLE,
        "{pointer} does not point into `{expected}`, where an `{loaded}` has to come from"
    )
}

pub(super) fn check_store(inst: Inst) -> Check {
    let (operand, object) = (inst.operand_at(1), inst.operand_at(2));
    let (pointer, ty) = (logical_pointers::accessed(operand)?, object.ty()?);
    let is_predicated = inst.op() == Op::PredicatedStoreINTEL;
    match is_predicated {
        true => object.expect(&NUMBER).and(inst.operand_at(3).expect(&BOOLEAN))?,
        false => check_writable(operand, pointer)?,
    }
    require!(
        ty.op() != Op::TypeVoid,
        object,
        OPERAND_TYPE,
        "{object} is `void`; expected a value"
    )?;
    if let Some(pointee) = pointer.pointee().filter(|&pointee| pointee != ty)
        && !(inst.cx.rules.allows(Relaxation::StructStore)
            && pointee.matches(ty, Likeness::Offsets))
    {
        return expect_type(object, pointee, "which `Pointer` points to");
    }
    memory_operands::check(
        inst.operand_at(3 + usize::from(is_predicated)),
        Access::Write,
        &[pointer],
    )?;
    let is_handle = ty.reaches(Holds::IMAGE_OR_SAMPLER | Holds::ACCELERATION_STRUCTURE);
    require!(
        !is_handle || !in_vulkan(inst) || is_before_legalization(inst),
        Problem::from(object).vuid("StandaloneSpirv-OpTypeImage-06924"),
        UNMOVABLE,
        "{object} is `{ty}`, but images, samplers and acceleration structures cannot be stored"
    )
}

fn check_writable(operand: Operand, pointer: Type) -> Check {
    match pointer.storage_class().ok_or(Stop)? {
        class @ (S::UniformConstant | S::Input | S::PushConstant | S::ShaderRecordBufferKHR) => {
            fail!(operand, READ_ONLY, "{operand} points into `{class}`, which is read-only")
        }
        S::HitAttributeKHR => {
            operand.inst.limit_entry_points_citing(
                &WRITES_HIT_ATTRIBUTE,
                "StandaloneSpirv-HitAttributeKHR-04703",
            );
            Ok(())
        }
        S::Uniform if in_vulkan(operand.inst) => {
            let variable = operand.definition()?.origin();
            let data = data_type(variable).ok().filter(|_| variable.op() == Op::Variable);
            let is_uniform =
                data.is_some_and(|it| without_array(it).decorations().has(Decoration::Block));
            let at = Problem::from(operand)
                .see(variable, "the buffer")
                .vuid("StandaloneSpirv-Uniform-06925");
            require!(
                !is_uniform,
                at.once_for(variable.index),
                READ_ONLY,
                "{operand} points into a uniform buffer, which is read-only"
            )
        }
        _ => Ok(()),
    }
}

pub(super) fn check_copy(inst: Inst) -> Check {
    let (target, source) = (inst.operand_at(1), inst.operand_at(2));
    target.expect(&ANY_POINTER).and(source.expect(&ANY_POINTER))?;
    let pointers = [target.ty()?, source.ty()?];
    let [into, from] = pointers.map(|it| it.storage_class().unwrap_or(S::Generic));
    let is_sized = inst.op() == Op::CopyMemorySized;
    if is_sized {
        let size = inst.operand_at(3);
        size.expect(&INTEGER)?;
        if is_constant(size.definition()?) {
            types::check_length(size)?;
        }
        small_types::check_copy_size(size, into, from)?;
    } else {
        let [written, read] = pointers.map(Type::pointee);
        let is_typed = written.or(read).is_some_and(|it| it.op() != Op::TypeVoid);
        let agree = written.zip(read).is_none_or(|(written, read)| written == read);
        let [written, read] = pointers;
        require!(
            is_typed && agree,
            source,
            OPERAND_TYPE,
            "{source} is `{read}` and `Target` is `{written}`; expected pointers to one type that is not `void`"
        )?;
    }
    memory_operands::check_pair(inst.operand_at(3 + usize::from(is_sized)), &pointers)?;
    match small_types::behind_pointers(into, pointers[0]) {
        (_, copied) if small_types::is_limited(copied) => {
            small_types::forbid(target, "Copying", copied)
        }
        _ => Ok(()),
    }
}
