//! Variables: their storage classes, their types and their initializers.

use super::types::RUNTIME_ARRAY_VUID;
use super::*;
use StorageClass as S;

codes! {
    DATA = "spirv/variable-type": "A variable's storage class cannot hold its type.";
    INITIALIZER = "spirv/initializer": "A variable has an initializer that its storage class does not allow.";
    DECORATION = "spirv/variable-decoration": "A variable lacks a decoration that its storage class needs, or has one that it forbids.";
}

pub(super) fn check(inst: Inst) -> Check {
    let is_untyped = inst.op() == Op::UntypedVariableKHR;
    inst.result_type().expect(if is_untyped { &UNTYPED_POINTER } else { &TYPED_POINTER })?;
    // Either the operand or the result type may be the mistake.
    let class = check_class(inst.operand_at(3)).inspect_err(|_| inst.distrust(Trust::Unusable))?;
    let data = match inst.arg(1) {
        _ if !is_untyped => part(inst.ty()?, 3)?,
        Ok(operand) => named_type(operand)?,
        Err(_) => {
            return check_without_data(inst, class)
                .and_then(|()| check_decorations(inst, class, None));
        }
    };
    let initializer = inst.arg(1 + usize::from(is_untyped));
    let initializer = initializer.map_or(Ok(()), |it| check_initializer(it, class, data));
    check_data(inst, class, data).and(initializer)?;
    small_types::check_variable(inst, class, data)?;
    check_decorations(inst, class, Some(data))
}

fn check_class(operand: Operand) -> Check<StorageClass> {
    let (inst, class) = (operand.inst, StorageClass(operand.literal()));
    let (ty, is_local) = (inst.ty()?, inst.cx.module.function_containing(inst.index).is_some());
    require!(
        ty.storage_class() == Some(class),
        operand,
        STORAGE_CLASS,
        "{operand} is `{class}`, but the result type is `{ty}`"
    )?;
    let complaint = match class {
        S::Function if !is_local => "which is only for a variable in a function",
        S::Function => return Ok(class),
        _ if is_local => "but a variable in a function has to be `Function`",
        S::Generic | S::PhysicalStorageBuffer => "which is only for pointers",
        _ => return storage_classes::check_exists(operand).map(|()| class),
    };
    let at = Problem::from(operand).once_for(ty.0.index);
    fail!(at, STORAGE_CLASS, "{operand} is `{class}`, {complaint}")
}

fn check_without_data(inst: Inst, class: StorageClass) -> Check {
    let at = match class {
        S::Function | S::Private | S::Workgroup => Problem::from(inst),
        _ if !in_vulkan(inst) => return Ok(()),
        S::UniformConstant if heap_of(inst).is_some() => return Ok(()),
        S::UniformConstant => {
            Problem::from(inst).vuid("StandaloneSpirv-OpUntypedVariableKHR-11347")
        }
        _ => Problem::from(inst).vuid("StandaloneSpirv-OpUntypedVariableKHR-11167"),
    };
    fail!(at, DATA, "An untyped variable in `{class}` needs a `Data Type`")
}

fn check_initializer(operand: Operand, class: StorageClass, data: Type) -> Check {
    const FIXED: Shape = Shape::Defined("a constant or a global variable", |inst| {
        is_constant(inst) || is_variable(inst) && inst.raw().word(3) != S::Function.0
    });
    operand.expect(&FIXED)?;
    expect_type(operand, data, "which the variable holds")?;
    let (at, is_vulkan) = (Problem::from(operand), in_vulkan(operand.inst));
    match class {
        S::Output | S::Private | S::Function => Ok(()),
        S::Workgroup if is_vulkan => require!(
            operand.definition()?.op() == Op::ConstantNull,
            at.vuid("StandaloneSpirv-OpVariable-04734"),
            INITIALIZER,
            "{operand} has to be an `OpConstantNull` in `Workgroup`"
        ),
        _ => {
            let is_given = matches!(
                class,
                S::Input
                    | S::TaskPayloadWorkgroupEXT
                    | S::HitObjectAttributeNV
                    | S::HitObjectAttributeEXT
            );
            let at = at.vuid_in_vulkan("StandaloneSpirv-OpVariable-04651");
            require!(
                !is_vulkan && !is_given,
                at,
                INITIALIZER,
                "A variable in `{class}` cannot have an initializer"
            )
        }
    }
}

/// A VUID or nothing, and what is wrong.
type Complaint = (&'static str, &'static str);

fn check_data(inst: Inst, class: StorageClass, data: Type) -> Check {
    let complaint = against_contents(inst, class, data)
        .or_else(|| against_pointers(inst, class, data))
        .or_else(|| against_tiles(inst, class, data))
        .or_else(|| in_vulkan(inst).then(|| against_vulkan(inst, class, data))?);
    let Some((vuid, complaint)) = complaint else { return Ok(()) };
    let (at, name) = (
        Problem::from(inst).see(data.0, "its type").once_for(inst.ty()?.0.index),
        inst.cx.module.name_of(inst.raw().id(2)),
    );
    // Its uses were written for another type or another storage class.
    inst.distrust(Trust::Unusable);

    fail!(
        at.vuid_in_vulkan(vuid),
        DATA,
        "The `{class}` variable `{name}` holds `{data}`; {complaint}"
    )
}

fn is_private(class: StorageClass) -> bool {
    matches!(class, S::Function | S::Private)
}

fn against_contents(inst: Inst, class: StorageClass, data: Type) -> Option<Complaint> {
    Some(match class {
        S::Function | S::Private => return None,
        _ if data.reaches(Holds::COOPERATIVE_MATRIX) => {
            ("", "a cooperative matrix can only be in `Function` or `Private`")
        }
        S::Input | S::Output => {
            let is_plain =
                data.holds(Holds::PLAIN_BOOL) && !inst.decorations().has(Decoration::BuiltIn);
            is_plain.then_some((
                "StandaloneSpirv-Input-07290",
                "only a built-in can be a `bool` there",
            ))?
        }
        S::Workgroup | S::CrossWorkgroup | S::UniformConstant => return None,
        _ if data.holds(Holds::BOOL) && !storage_classes::is_payload(class) => {
            ("", "a `bool` has no layout that the host could see")
        }
        _ => return None,
    })
}

fn against_pointers(inst: Inst, class: StorageClass, data: Type) -> Option<Complaint> {
    let complaint = match () {
        () if !data.holds(Holds::LOGICAL_POINTER) || !logical_pointers::are_checked(inst.cx) => {
            return None;
        }
        () if data.holds(Holds::FIXED_POINTER) => {
            "only pointers into `StorageBuffer` or `Workgroup` can be stored"
        }
        () if data.holds(Holds::WORKGROUP_POINTER) && !has(inst, Capability::VariablePointers) => {
            "storing that pointer needs `OpCapability VariablePointers`"
        }
        () if !has(inst, Capability::VariablePointersStorageBuffer) => {
            "storing that pointer needs `OpCapability VariablePointersStorageBuffer`"
        }
        () if !is_private(class) => "a logical pointer can only be in `Function` or `Private`",
        () => return None,
    };
    Some(("", complaint))
}

fn against_tiles(inst: Inst, class: StorageClass, data: Type) -> Option<Complaint> {
    const DEEPEST_ARRAY: usize = 256;
    let image = |ty: Type| {
        (ty.op() == Op::TypeImage).then(|| (Dim(ty.0.raw().word(3)), ty.0.raw().word(7)))
    };
    match (class, image(data)) {
        _ if inst.op() != Op::Variable => None,
        (S::TileAttachmentQCOM, Some((Dim(1), 1 | 2))) => None,
        (S::TileAttachmentQCOM, Some((Dim(1), _))) => Some((
            "StandaloneSpirv-OpTypeImage-10694",
            "expected an image whose `Sampled` is 1 or 2",
        )),
        (S::TileAttachmentQCOM, Some(_)) => {
            Some(("StandaloneSpirv-OpTypeImage-10693", "expected a `2D` image"))
        }
        (S::TileImageEXT, _) => {
            let elements = std::iter::successors(Some(data), |ty| {
                ty.element().filter(|_| ty.op() == Op::TypeArray)
            });
            let is_tile = image(elements.take(DEEPEST_ARRAY).last()?)
                .is_some_and(|(dim, _)| dim == Dim::TileImageDataEXT);
            (!is_tile).then_some(("", "expected a `TileImageDataEXT` image, or an array of them"))
        }
        _ => None,
    }
}

fn against_vulkan(inst: Inst, class: StorageClass, data: Type) -> Option<Complaint> {
    let element = without_array(data).op();
    let is_resource = matches!(
        element,
        Op::TypeImage
            | Op::TypeSampler
            | Op::TypeSampledImage
            | Op::TypeTensorARM
            | Op::TypeAccelerationStructureKHR
    );
    let is_buffer = matches!(class, S::Uniform | S::StorageBuffer);
    let is_unsized = data.op() == Op::TypeRuntimeArray;
    let ends_unsized = data.op() == Op::TypeStruct
        && part(data, data.0.raw().words().len() - 1)
            .is_ok_and(|last| last.op() == Op::TypeRuntimeArray);
    Some(match class {
        S::PushConstant if data.op() != Op::TypeStruct => {
            ("StandaloneSpirv-PushConstant-06808", "expected a structure")
        }
        S::UniformConstant if !is_resource => (
            "StandaloneSpirv-UniformConstant-04655",
            "expected an image, sampler, tensor or acceleration structure, or an array of them",
        ),
        _ if is_buffer && element != Op::TypeStruct => {
            ("StandaloneSpirv-Uniform-06807", "expected a structure, or an array of them")
        }
        _ if is_unsized && !is_buffer && class != S::UniformConstant => {
            (RUNTIME_ARRAY_VUID, "only descriptors can form a runtime array")
        }
        _ if is_unsized && !has(inst, Capability::RuntimeDescriptorArray) => (
            RUNTIME_ARRAY_VUID,
            "a runtime array of descriptors needs `OpCapability RuntimeDescriptorArray`",
        ),
        _ if ends_unsized && !is_buffer => {
            (RUNTIME_ARRAY_VUID, "only a buffer can end in a runtime array")
        }
        S::StorageBuffer if ends_unsized && !data.decorations().has(Decoration::Block) => {
            (RUNTIME_ARRAY_VUID, "to end in a runtime array it needs `Block`")
        }
        _ => return against_long_vectors(inst, class, data),
    })
}

fn against_long_vectors(inst: Inst, class: StorageClass, data: Type) -> Option<Complaint> {
    let is_laid_out =
        matches!(class, S::StorageBuffer | S::Uniform | S::PushConstant | S::ShaderRecordBufferKHR)
            || class == S::Workgroup && is_block(data);
    let (kind, complaint) = match class {
        S::Function | S::Private => return None,
        _ if !has(inst, Capability::LongVectorEXT) => {
            (Holds::VECTOR_ID, ("", "a cooperative vector can only be in `Function` or `Private`"))
        }
        _ if is_laid_out => (
            Holds::SPECIALIZED_VECTOR,
            (
                "StandaloneSpirv-Function-12294",
                "a vector there needs a length that cannot be specialized",
            ),
        ),
        S::Workgroup => return None,
        _ => (
            Holds::LONG_VECTOR,
            ("StandaloneSpirv-Type-12297", "a vector there has at most 4 components"),
        ),
    };
    data.reaches(kind).then_some(complaint)
}

fn check_decorations(inst: Inst, class: StorageClass, data: Option<Type>) -> Check {
    let own = inst.decorations();
    let is_invariant =
        || own.has(Decoration::Invariant) || data.is_some_and(|it| it.is(Holds::INVARIANT));
    let (vuid, complaint) = match class {
        S::Input | S::Output => return Ok(()),
        _ if in_vulkan(inst) && is_invariant() => {
            ("StandaloneSpirv-Invariant-04677", "cannot be `Invariant`, nor can its members")
        }
        S::TileAttachmentQCOM
            if !own.has(Decoration::DescriptorSet) || !own.has(Decoration::Binding) =>
        {
            ("StandaloneSpirv-TileAttachmentQCOM-10695", "needs `DescriptorSet` and `Binding`")
        }
        S::TileAttachmentQCOM if own.has(Decoration::Component) => {
            ("StandaloneSpirv-TileAttachmentQCOM-10696", "cannot have a `Component`")
        }
        _ => return Ok(()),
    };
    let name = inst.cx.module.name_of(inst.raw().id(2));
    fail!(
        Problem::from(inst).vuid_in_vulkan(vuid),
        DECORATION,
        "The `{class}` variable `{name}` {complaint}"
    )
}

/// For the image of an `OpImageQuery` instruction.
pub(super) fn check_queried_image(image: Operand) -> Check {
    let load = image.definition()?;
    if load.op() != Op::Load {
        return Ok(());
    }
    let variable = load.arg(0)?.definition()?;
    let is_tile =
        variable.op() == Op::Variable && variable.raw().word(3) == S::TileAttachmentQCOM.0;
    let at = Problem::from(image).vuid_in_vulkan("StandaloneSpirv-TileAttachmentQCOM-10697");
    require!(
        !is_tile,
        at,
        STORAGE_CLASS,
        "{image} is in `TileAttachmentQCOM`, so it cannot be queried"
    )
}
