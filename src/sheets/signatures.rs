//! Each signature as a table, and as a drawing of its registers.

use std::collections::BTreeMap;

use crate::model::{
    Body, Cell, Interface, PackedElement, PackedRegister, Section, SignatureElement, Table,
    components,
};

pub fn sections(interface: &Interface) -> Vec<Section> {
    let (third, third_use) = match interface.stage.as_deref() {
        Some("mesh") => ("Per-primitive outputs", "Written"),
        Some("domain") => ("Patch constants", "Read"),
        _ => ("Patch constants", "Written"),
    };
    let signatures = [
        ("Inputs", "Read", "v", &interface.inputs),
        ("Outputs", "Written", "o", &interface.outputs),
        (third, third_use, "p", &interface.patch_constants),
    ];
    let mut sections = Vec::new();
    for (title, usage, prefix, elements) in signatures {
        if !elements.is_empty() {
            sections.push(Section::new(title, Body::Table(table(elements, usage))));
        }
        let registers = packing(elements, prefix);
        if !registers.is_empty() {
            sections.push(Section::new("Register packing", Body::Packing(registers)));
        }
    }
    sections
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

fn packing(elements: &[SignatureElement], prefix: &str) -> Vec<PackedRegister> {
    let mut registers = BTreeMap::<_, Vec<_>>::new();
    for element in elements {
        if let Some(register) = element.register.value {
            registers.entry((element.stream.value, register)).or_default().push(PackedElement {
                name: element.semantic(),
                mask: element.mask.value,
                used_mask: element.used_mask.value,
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
