//! The records of `dx.resources`.

use super::item::Item;
use super::layout::{Layouts, Packing, bare_name};
use crate::dxil::module::{Module, NONE};
use crate::model::{BindingRange, Buffer, Interface, RegisterClass, Resource, Spanned};

const SHADER_RESOURCE: u32 = 0;
const UNORDERED_ACCESS: u32 = 1;
const CONSTANT_BUFFER: u32 = 2;
const SAMPLER: u32 = 3;

const STRUCTURED: u32 = 12;
const TEXTURE_BUFFER: u32 = 15;

/// From 1.
const SHAPES: &str = "Texture1D Texture2D Texture2DMS Texture3D TextureCube Texture1DArray Texture2DArray \
    Texture2DMSArray TextureCubeArray Buffer ByteAddressBuffer StructuredBuffer cbuffer SamplerState tbuffer \
    RaytracingAccelerationStructure FeedbackTexture2D FeedbackTexture2DArray";

#[derive(Clone, Copy)]
pub struct Binding<'a> {
    /// As DXIL numbers them.
    pub class: u32,
    record: Item<'a>,
}

/// In the order of DXC's listing.
pub fn bindings(module: &Module) -> impl Iterator<Item = Binding<'_>> {
    let lists = Item::first(module, "dx.resources");
    [CONSTANT_BUFFER, SAMPLER, SHADER_RESOURCE, UNORDERED_ACCESS]
        .into_iter()
        .flat_map(move |class| {
            lists.at(class as usize).items().map(move |record| Binding { class, record })
        })
        .filter(|binding| binding.record.exists())
}

impl Binding<'_> {
    pub fn id(self) -> u32 {
        self.record.at(0).number().unwrap_or(NONE)
    }

    /// A value whose type points to the resource's.
    pub fn symbol(self) -> Option<u32> {
        self.record.at(1).value()
    }

    fn shape(self) -> Option<u32> {
        self.record.at(6).number().filter(|_| self.class <= UNORDERED_ACCESS)
    }

    fn tags(&self) -> Item<'_> {
        self.record.at([8, 10, 7, 7][self.class as usize])
    }

    /// Its type, without the pointer and any arrays around it.
    fn type_id(self) -> u32 {
        let module = self.record.module;
        let outer = module.type_of(self.symbol().unwrap_or(NONE));
        std::iter::successors(Some(outer), |&id| module.type_kind(id).element())
            .take(32)
            .last()
            .unwrap_or(NONE)
    }

    fn kind(self) -> String {
        let record = self.record;
        let shape = self.shape().unwrap_or(0);
        let name = SHAPES.split(' ').nth(shape.wrapping_sub(1) as usize);
        let name = name.map_or_else(|| format!("shape {shape}"), str::to_owned);
        let declared = record.module.declared_name(self.type_id());
        let declared_as = |word: &str| bare_name(declared).starts_with(word);
        match self.class {
            CONSTANT_BUFFER if self.tags().tagged(0).is_set() => "tbuffer".to_owned(),
            CONSTANT_BUFFER => "cbuffer".to_owned(),
            SAMPLER if record.at(6).number() == Some(1) => "SamplerComparisonState".to_owned(),
            SAMPLER => "SamplerState".to_owned(),
            SHADER_RESOURCE => name,
            _ if shape > STRUCTURED => name,
            _ if record.at(9).is_set() => format!("RasterizerOrdered{name}"),
            _ if declared_as("AppendStructuredBuffer<") => format!("Append{name}"),
            _ if declared_as("ConsumeStructuredBuffer<") => format!("Consume{name}"),
            _ => format!("RW{name}"),
        }
    }

    /// Without what it holds.
    pub fn resource(self) -> Resource {
        use RegisterClass::{ConstantBuffer, Sampler, ShaderResource, UnorderedAccess};
        let record = self.record;
        let bounded = |at| record.spanned(record.at(at).number().filter(|&it| it != u32::MAX));
        Resource {
            name: record.at(2).spanned(record.at(2).text()),
            kind: record.spanned(self.kind()),
            element: None,
            class: Some(
                [ShaderResource, UnorderedAccess, ConstantBuffer, Sampler][self.class as usize],
            ),
            space: bounded(3).map(|space| space.unwrap_or(0)),
            register: bounded(4),
            count: bounded(5),
            span: record.span(),
        }
    }

    /// Says what `resource` holds, and gives its layout if it is a buffer that has one.
    pub fn describe_contents(
        self,
        layouts: &mut Layouts,
        resource: &mut Resource,
    ) -> Option<Buffer> {
        let (record, type_id) = (self.record, self.type_id());
        let element = record.module.members(type_id).first().map_or(NONE, |&it| it as u32);
        let (kind, size, members) = match (self.class, self.shape()) {
            (CONSTANT_BUFFER, _) | (_, Some(TEXTURE_BUFFER)) => {
                let (members, end) = layouts.variables(type_id);
                let size =
                    record.at(6).number().filter(|_| self.class == CONSTANT_BUFFER).unwrap_or(end);
                let kind = if resource.kind.value == "cbuffer" { "constant" } else { "texture" };
                (kind, size.checked_next_multiple_of(16).unwrap_or(size), members)
            }
            (_, Some(STRUCTURED)) => {
                let annotation = layouts.annotation(type_id).at(1);
                let mut member = layouts.member(element, annotation, Packing::Natural);
                resource.element = Some(record.spanned(member.type_name.clone()))
                    .filter(|it| !it.value.is_empty());
                let stride = self.tags().tagged(1).number().unwrap_or(member.size);
                (member.name, member.offset, member.span) =
                    ("$Element".to_owned(), 0, record.span());
                let is_structure = !member.members.is_empty() && member.arrays.is_empty();
                ("structured", stride, if is_structure { member.members } else { [member].into() })
            }
            (_, Some(_)) => {
                let component = self.tags().tagged(0).number()?;
                resource.element =
                    Some(self.tags().spanned(layouts.texel_name(component, element)));
                return None;
            }
            _ => return None,
        };
        Some(Buffer { name: resource.name.value.clone(), kind, size, members, span: record.span() })
    }
}

/// Falls back on the pipeline state's bindings, and says why resources have no names.
pub fn explain_missing_names(interface: &mut Interface, has_reflection_part: bool) {
    let ranges = interface.pipeline_state.iter().flat_map(|state| &state.resources);
    let source = match interface.resources.is_empty() {
        true => {
            interface.resources.extend(ranges.map(from_range));
            "the pipeline state (PSV0)"
        }
        false => "the program's own metadata",
    };
    if !interface.resources.is_empty()
        && interface.resources.iter().all(|it| it.name.value.is_empty())
    {
        let cause =
            if has_reflection_part { "gives none that can be read" } else { "has been stripped" };
        interface.resources_note = Some(format!(
            "These bindings come from {source}. Names and buffer layouts are kept in the reflection part (STAT), which {cause}."
        ));
    }
}

fn from_range(range: &BindingRange) -> Resource {
    use RegisterClass::{ConstantBuffer, Sampler, ShaderResource, UnorderedAccess};
    let classes = [
        ("CBV", ConstantBuffer),
        ("SRV", ShaderResource),
        ("UAV", UnorderedAccess),
        ("sampler", Sampler),
    ];
    let count = |upper: u32| upper.checked_add(1)?.checked_sub(range.lower.value);
    Resource {
        name: Spanned::default(),
        kind: range.kind.clone(),
        element: range.shape.clone(),
        class: classes.into_iter().find(|(word, _)| range.kind.value.contains(word)).map(|it| it.1),
        space: range.space,
        register: range.lower.map(Some),
        count: range.upper.map(count),
        span: range.span,
    }
}
