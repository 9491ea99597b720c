//! What FXC's parts say, as an interface and a verdict.

use super::Fxc;
use super::classes::Classes;
use super::definitions::{Binding, BindingKind};
use super::layouts::buffers;
use super::library::{Function, Parameter};
use super::statistics::INSTRUCTIONS;
use crate::model::{
    Body, Budget, Cell, Interface, RegisterClass, Resource, Section, Sheet, Table, Verdict,
};
use crate::sm4::{DIMENSION_KINDS, element_name};

pub fn check(fxc: &Fxc, verdict: &mut Verdict) {
    for code in fxc.with_functions().filter_map(|fxc| fxc.code.as_ref()) {
        code.check(&mut verdict.diagnostics);
    }
}

impl Fxc {
    fn with_functions(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(self.functions.iter().map(|function| &function.contents.fxc))
    }
}

pub fn describe(file: &[u8], fxc: &Fxc, mut budget: Budget, interface: &mut Interface) {
    // A library's functions each repeat what they use.
    let mut seen = (hashbrown::HashSet::new(), hashbrown::HashSet::new());
    for (position, fxc) in fxc.with_functions().enumerate() {
        let (resources, laid_out) = match (&fxc.definitions, &fxc.code) {
            (Some(all), _) => {
                let kept = all.bindings.iter().map(|it| resource(file, it)).take_while(|it| {
                    budget.spend_text(&it.name.value);
                    budget.spend()
                });
                (kept.collect(), buffers(file, all, &mut budget))
            }
            (None, Some(code)) => {
                let note = "The shader has no readable RDEF part, so these come from the code's \
                            declarations, without names.";
                interface.resources_note = Some(note.to_owned());
                (code.bindings(), Vec::new())
            }
            (None, None) => continue,
        };
        interface.resources.extend(resources.into_iter().filter(|it| {
            position == 0 || seen.0.insert((it.name.value.clone(), it.class, it.register.value))
        }));
        let mut is_new = |name: &str| position == 0 || seen.1.insert(name.to_owned());
        interface.buffers.extend(laid_out.into_iter().filter(|it| is_new(&it.name)));
    }
    if let Some(code) = &fxc.code {
        interface.workgroup_size = code.workgroup_size();
    }
    let statistics = fxc.statistics.iter().map(|it| it.facts()).filter(|facts| !facts.is_empty());
    let sheets = [
        ("Functions", function_sections(file, &fxc.functions, &mut budget)),
        (
            "Interfaces",
            fxc.classes.iter().flat_map(|it| class_sections(file, it, &mut budget)).collect(),
        ),
        (
            "Statistics",
            statistics.map(|it| Section::new("Counted by the compiler", Body::Facts(it))).collect(),
        ),
    ];
    budget.account(interface);
    let filled = sheets.into_iter().filter(|(_, sections)| !sections.is_empty());
    interface
        .extra_sheets
        .extend(filled.map(|(title, sections)| Sheet { title: title.to_owned(), sections }));
}

impl Binding {
    pub fn class(&self) -> RegisterClass {
        match self.kind.value {
            BindingKind::CONSTANTS => RegisterClass::ConstantBuffer,
            BindingKind::SAMPLER => RegisterClass::Sampler,
            BindingKind::TEXTURE_BUFFER
            | BindingKind::TEXTURE
            | BindingKind::STRUCTURED
            | BindingKind::RAW => RegisterClass::ShaderResource,
            _ => RegisterClass::UnorderedAccess,
        }
    }
}

fn resource(file: &[u8], binding: &Binding) -> Resource {
    /// The code numbers dimensions in another order.
    const IN_CODE: [usize; 12] = [0, 1, 2, 7, 3, 8, 4, 9, 5, 6, 10, 11];
    let shape = DIMENSION_KINDS[*IN_CODE.get(binding.dimension.0 as usize).unwrap_or(&0)];
    let kind = binding.kind.map(|kind| match kind {
        BindingKind::CONSTANTS => "cbuffer".to_owned(),
        BindingKind::TEXTURE_BUFFER => "tbuffer".to_owned(),
        BindingKind::SAMPLER if binding.compares() => "SamplerComparisonState".to_owned(),
        BindingKind::SAMPLER => "SamplerState".to_owned(),
        BindingKind::TEXTURE => shape.to_owned(),
        BindingKind::TYPED_UAV => format!("RW{shape}"),
        BindingKind::STRUCTURED => "StructuredBuffer".to_owned(),
        BindingKind::STRUCTURED_UAV | BindingKind::COUNTED => "RWStructuredBuffer".to_owned(),
        BindingKind::RAW => "ByteAddressBuffer".to_owned(),
        BindingKind::RAW_UAV => "RWByteAddressBuffer".to_owned(),
        BindingKind::APPEND => "AppendStructuredBuffer".to_owned(),
        BindingKind::CONSUME => "ConsumeStructuredBuffer".to_owned(),
        unknown => unknown.to_string(),
    });
    let element = element_name(binding.return_type.value.0);
    Resource {
        name: binding.name.get(file).map(Into::into),
        kind,
        element: element.map(|name| binding.return_type.map(|_| [name, binding.width()].concat())),
        class: Some(binding.class()),
        space: binding.range.map(|(space, _)| space).unwrap_or_default(),
        register: binding.register,
        count: binding.count.map(|count| (count != 0 && count != u32::MAX).then_some(count)),
        span: binding.span,
    }
}

fn function_sections(file: &[u8], functions: &[Function], budget: &mut Budget) -> Vec<Section> {
    let section = |function: &Function| {
        let fxc = &function.contents.fxc;
        let row = |(index, it): (usize, &Parameter)| {
            let place =
                |side: usize, letter| it.places[side].map(|(at, _)| format!("{letter}{at}"));
            let texts = [
                if index == 0 { "(result)".to_owned() } else { it.name.text(file).into_owned() },
                [it.direction(), &it.shape.text("")].concat(),
                it.semantic.text(file).into_owned(),
                place(0, 'v').unwrap_or_default(),
                place(1, 'o').unwrap_or_default(),
            ];
            (it.span, texts.map(Cell::text))
        };
        let rows = fxc.parameters.iter().enumerate().map(row).take_while(|(_, cells)| {
            cells.iter().for_each(|cell| budget.spend_text(&cell.text));
            budget.spend()
        });
        let table = Table::new(["Parameter", "Type", "Semantic", "In", "Out"], rows);
        let name = fxc.parameters.first().map_or("Unnamed".into(), |it| it.name.text(file));
        let count = fxc.statistics.as_ref().map(|it| it.values[INSTRUCTIONS]);
        let note = count.map(|count| crate::model::counted(count, "instruction"));
        Section { note, ..Section::new(name, Body::Table(table)) }
    };
    functions.iter().map(section).collect()
}

fn class_sections(file: &[u8], all: &Classes, budget: &mut Budget) -> Vec<Section> {
    let class_name = |id: u32| {
        all.classes.get(id as usize).map_or(id.to_string(), |it| it.name.text(file).into())
    };
    let slots = all.slots.iter().take(Classes::MOST_ROWS).map(|slots| {
        let [classes, tables] = all.candidates(slots);
        let pairs = classes
            .iter()
            .zip(tables)
            .map(|(&class, table)| format!("{} (ft{table})", class_name(class)));
        (slots.span, [slots.title(), pairs.collect::<Vec<_>>().join(", ")].map(Cell::text))
    });
    let slots = slots.take_while(|(_, [_, classes])| {
        budget.spend_text(&classes.text);
        budget.spend()
    });
    let classes =
        all.classes.iter().take(Classes::MOST_ROWS).zip(0..).map(|(class, id): (_, u32)| {
            let [stride, textures, samplers] = class.needs.map(Cell::text);
            (
                class.span,
                [Cell::text(id), Cell::text(class.name.text(file)), stride, textures, samplers],
            )
        });
    let instances = all.instances.iter().take(Classes::MOST_ROWS).map(|it| {
        let [buffer, offset, texture, sampler] = it.place_texts();
        let texts = [it.title(file), class_name(it.class.into()), buffer, offset, texture, sampler];
        (it.span, texts.map(Cell::text))
    });
    let tables = [
        ("Slots", Table::new(["Slots", "Classes"], slots)),
        ("Classes", Table::new(["ID", "Name", "Vectors", "Textures", "Samplers"], classes)),
        (
            "Instances",
            Table::new(["Name", "Class", "Buffer", "Vector", "Texture", "Sampler"], instances),
        ),
    ];
    let filled = tables.into_iter().filter(|(_, table)| !table.rows.is_empty());
    filled.map(|(title, table)| Section::new(title, Body::Table(table))).collect()
}
