//! Each signature as a table, and as a drawing of its registers.

use std::collections::BTreeMap;

use crate::model::{
    Body, Cell, EntryInterface, Interface, Linkage, PackedElement, PackedRegister, Section,
    SignatureElement, Table, components,
};

pub fn sections(interface: &Interface) -> Vec<Section> {
    let Interface { stage, linkage, inputs, outputs, patch_constants, entry_points, .. } =
        interface;
    if entry_points.len() < 2 {
        return of_stage(
            stage.as_deref().unwrap_or_default(),
            "",
            *linkage,
            [inputs, outputs, patch_constants],
        );
    }
    let of_entry = |entry: &EntryInterface| {
        let owner = format!(" of {} ({})", entry.name, entry.stage);
        of_stage(
            &entry.stage,
            &owner,
            *linkage,
            [&entry.inputs, &entry.outputs, &entry.patch_constants],
        )
    };
    entry_points.iter().flat_map(of_entry).collect()
}

fn of_stage(
    stage: &str,
    owner: &str,
    linkage: Linkage,
    signatures: [&Vec<SignatureElement>; 3],
) -> Vec<Section> {
    let (third, third_use) = match stage {
        "mesh" => ("Per-primitive outputs", "Written"),
        "domain" => ("Patch constants", "Read"),
        _ => ("Patch constants", "Written"),
    };
    let kinds = [("Inputs", "Read", "v"), ("Outputs", "Written", "o"), (third, third_use, "p")];
    let mut sections = Vec::new();
    for ((title, usage, prefix), elements) in
        kinds.into_iter().zip(signatures).filter(|(_, it)| !it.is_empty())
    {
        let (table, packing_title, registers) = match linkage {
            Linkage::Semantic => {
                (table(elements, usage), "Register packing", packing(elements, prefix, linkage))
            }
            Linkage::Location => {
                (location_table(elements), "Location packing", packing(elements, "", linkage))
            }
        };
        sections.push(Section::new(format!("{title}{owner}"), Body::Table(table)));
        if !registers.is_empty() {
            let note = (linkage == Linkage::Semantic)
                .then(|| "A bar marks each component that the shader uses.".to_owned());
            sections
                .push(Section { note, ..Section::new(packing_title, Body::Packing(registers)) });
        }
    }
    sections
}

fn location_table(elements: &[SignatureElement]) -> Table {
    let streams = has_streams(elements);
    let row = |element: &SignatureElement| {
        let cells = [
            Cell::of(&element.name, |_| element.label(Linkage::Location)),
            Cell::optional(&element.stream.map(|stream| streams.then_some(stream))),
            Cell::optional(&element.register),
            Cell::of(&element.mask, |mask| components(*mask)),
            Cell::plain(&element.component_type),
            Cell::optional(&element.system_value),
        ];
        (element.span, cells)
    };
    Table::new(
        ["Name", "Stream", "Location", "Components", "Type", "Built-in"],
        elements.iter().map(row),
    )
}

fn has_streams(elements: &[SignatureElement]) -> bool {
    elements.iter().any(|element| element.stream.value != 0)
}

fn table(elements: &[SignatureElement], usage: &str) -> Table {
    let streams = has_streams(elements);
    let letters = |mask: &u8| if mask & 0xF == 0 { "–".to_owned() } else { components(*mask) };
    let row = |element: &SignatureElement| {
        let cells = [
            Cell::plain(&element.name),
            Cell::plain(&element.index),
            Cell::optional(&element.stream.map(|stream| streams.then_some(stream))),
            Cell::of(&element.register, |register| {
                register.map_or("–".into(), |n| n.to_string())
            }),
            Cell::of(&element.mask, letters),
            Cell::of(&element.used_mask, letters),
            Cell::plain(&element.component_type),
            Cell::optional(&element.min_precision),
            Cell::optional(&element.system_value),
        ];
        (element.span, cells)
    };
    Table::new(
        ["Name", "Index", "Stream", "Register", "Mask", usage, "Type", "Precision", "System value"],
        elements.iter().map(row),
    )
}

fn packing(elements: &[SignatureElement], prefix: &str, linkage: Linkage) -> Vec<PackedRegister> {
    let mut registers = BTreeMap::<_, Vec<_>>::new();
    for element in elements {
        if let Some(register) = element.register.value {
            registers.entry((element.stream.value, register)).or_default().push(PackedElement {
                name: element.label(linkage),
                mask: element.mask.value,
                used_mask: if linkage == Linkage::Semantic { element.used_mask.value } else { 0 },
                span: element.span,
            });
        }
    }
    let streams = has_streams(elements);
    let named = |((stream, register), elements)| {
        let stream = if streams { format!("m{stream} ") } else { String::new() };
        PackedRegister { name: format!("{stream}{prefix}{register}"), elements }
    };
    registers.into_iter().map(named).collect()
}
