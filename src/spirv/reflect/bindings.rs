//! Descriptors and push constants.

use super::lengths::length;
use super::{decorated_number, layouts, name};
use crate::model::{Budget, Buffer, Interface, Order, Resource, Span, Spanned};
use crate::spirv::validate::frame::*;

pub(super) fn add(cx: &Context, interface: &mut Interface) {
    let mut budget = Budget::default();
    for variable in cx.globals().filter(|it| is_variable(*it)) {
        add_variable(variable, interface, &mut budget);
    }
    let pointers = cx.globals().filter_map(Inst::as_type);
    let pointers =
        pointers.filter(|it| it.storage_class() == Some(StorageClass::PhysicalStorageBuffer));
    let pointees =
        pointers.filter_map(Type::pointee).filter(|it| it.decorations().has(Decoration::Block));
    for ty in pointees {
        if !budget.spend() {
            break;
        }
        interface.buffers.push(buffer(
            name(ty.0).value,
            "referenced",
            ty,
            ty.0.raw().span(),
            &mut budget,
        ));
    }
    budget.account(interface);
    interface.resources.order_by(|resource| (resource.space.value, resource.register.value));
}

fn add_variable(variable: Inst, interface: &mut Interface, budget: &mut Budget) -> Option<()> {
    let (raw, decorations) = (variable.raw(), variable.decorations());
    let untyped_data = || variable.cx.lookup(raw.id(4))?.as_type();
    let (mut ty, mut count) = (variable.ty().ok()?.pointee().or_else(untyped_data)?, Some(1_u32));
    let count_span = if ty.is_array() { ty.0.raw().span() } else { Span::default() };
    for _ in 0..16 {
        let Some(element) = ty.element().filter(|_| ty.is_array()) else { break };
        (count, ty) =
            (count.zip(length(ty)).map(|(outer, inner)| outer.saturating_mul(inner)), element);
    }
    let (kind, buffer_kind) = kinds(StorageClass(raw.word(3)), ty)?;
    budget.spend().then_some(())?;
    let name = Some(name(variable)).filter(|it| !it.value.is_empty()).unwrap_or_else(|| name(ty.0));
    if let Some(kind) = buffer_kind.filter(|_| ty.op() == Op::TypeStruct) {
        interface.buffers.push(buffer(name.value.clone(), kind, ty, raw.span(), budget));
    }
    let binding = decorated_number(decorations, Decoration::Binding);
    let element = Spanned::new(layouts::type_name(ty), ty.0.raw().span());
    [&name.value, &element.value].into_iter().for_each(|text| budget.spend_text(text));
    interface.resources.push(Resource {
        kind: Spanned::new(kind?.to_owned(), raw.word_span(3)),
        element: Some(element).filter(|it| !it.value.starts_with("OpType") && it.value != "struct"),
        class: None,
        space: decorated_number(decorations, Decoration::DescriptorSet).unwrap_or_default(),
        register: binding.map(|binding| binding.map(Some)).unwrap_or_default(),
        count: Spanned::new(count, count_span),
        span: raw.span(),
        name,
    });
    Some(())
}

fn buffer(name: String, kind: &'static str, ty: Type, span: Span, budget: &mut Budget) -> Buffer {
    budget.spend_text(&name);
    let members = layouts::members(ty, 0, budget);
    Buffer { name, kind, size: layouts::size(&members), members, span }
}

/// Its kind of descriptor, in Vulkan's terms, and its kind of buffer. `None` if it has neither.
fn kinds(storage: StorageClass, ty: Type) -> Option<(Option<&'static str>, Option<&'static str>)> {
    let is_storage =
        storage == StorageClass::StorageBuffer || ty.decorations().has(Decoration::BufferBlock);
    Some(match storage {
        StorageClass::Uniform | StorageClass::StorageBuffer if is_storage => {
            (Some("storage buffer"), Some("storage"))
        }
        StorageClass::Uniform => (Some("uniform buffer"), Some("uniform")),
        StorageClass::PushConstant => (None, Some("push constant")),
        StorageClass::ShaderRecordBufferKHR => (None, Some("shader record")),
        StorageClass::AtomicCounter => (Some("atomic counter"), None),
        StorageClass::UniformConstant | StorageClass::TileAttachmentQCOM => {
            (Some(opaque_kind(ty)?), None)
        }
        _ => return None,
    })
}

fn opaque_kind(ty: Type) -> Option<&'static str> {
    Some(match (ty.op(), ty.image().map(|image| (image.dim, image.sampled))) {
        (Op::TypeSampler, _) => "sampler",
        (Op::TypeAccelerationStructureKHR, _) => "acceleration structure",
        (Op::TypeTensorARM, _) => "tensor",
        (_, Some((Dim::SubpassData, _))) => "input attachment",
        (_, Some((Dim::Buffer, 2))) => "storage texel buffer",
        (_, Some((Dim::Buffer, _))) => "uniform texel buffer",
        (Op::TypeSampledImage, _) => "combined image sampler",
        (_, Some((_, 2))) => "storage image",
        (_, Some(_)) => "sampled image",
        _ => return None,
    })
}
