//! The bindings, and each buffer's members.

use super::layout;
use crate::model::{
    Body, Budget, Buffer, Cell, Interface, KernelArgument, Member, Resource, Section, Span,
    SpecializationConstant, Table, byte_size,
};

pub fn sections(interface: &Interface) -> Vec<Section> {
    let mut sections = Vec::new();
    if !interface.resources.is_empty() {
        let bindings = Section::new("Bindings", Body::Table(bindings(&interface.resources)));
        sections.push(Section { note: interface.resources_note.clone(), ..bindings });
    }
    if !interface.specialization_constants.is_empty() {
        sections.push(Section::new(
            "Specialization constants",
            Body::Table(constants(&interface.specialization_constants)),
        ));
    }
    if !interface.kernel_arguments.is_empty() {
        sections.push(Section::new(
            "Kernel arguments",
            Body::Table(arguments(&interface.kernel_arguments)),
        ));
    }
    let mut budget = Budget::default();
    for buffer in &interface.buffers {
        let Buffer { name, kind, size, .. } = buffer;
        let name = if name.is_empty() { "Unnamed" } else { name };
        let note = Some(match buffer.members.iter().map(|member| member.offset).min() {
            Some(offset) if *kind == "push constant" => {
                format!(
                    "push constants, {} from offset {offset}",
                    byte_size(size.saturating_sub(offset))
                )
            }
            _ => format!("{kind} buffer, {}", byte_size(*size)),
        });
        sections.push(Section {
            note,
            ..Section::new(name, Body::Layout(layout::rows(buffer, &mut budget)))
        });
        if !buffer.members.is_empty() {
            sections.push(Section::new("", Body::Table(members(buffer))));
        }
    }
    sections
}

fn bindings(resources: &[Resource]) -> Table {
    let row = |resource: &Resource| {
        let letter = resource.class.map(char::from).into_iter().collect::<String>();
        let register = |register: &Option<u32>| match register {
            Some(register) => format!("{letter}{register}"),
            None => "unassigned".to_owned(),
        };
        let cells = [
            Cell::plain(&resource.name),
            Cell::plain(&resource.kind),
            Cell::plain(&resource.element.clone().unwrap_or_default()),
            Cell::plain(&resource.space),
            Cell::of(&resource.register, register),
            Cell::of(&resource.count, |count| count.map_or("unbounded".into(), |n| n.to_string())),
        ];
        (resource.span, cells)
    };
    let has_registers = resources.iter().any(|resource| resource.class.is_some());
    let [space, register] = if has_registers { ["Space", "Register"] } else { ["Set", "Binding"] };
    Table::new(["Name", "Kind", "Of", space, register, "Count"], resources.iter().map(row))
}

fn constants(constants: &[SpecializationConstant]) -> Table {
    let row = |it: &SpecializationConstant| {
        (it.span, [&it.name, &it.id.to_string(), &it.type_name, &it.default].map(Cell::text))
    };
    Table::new(["Name", "Id", "Type", "Default"], constants.iter().map(row))
}

fn arguments(arguments: &[KernelArgument]) -> Table {
    let row = |it: &KernelArgument| {
        let numbers = [Some(it.ordinal), it.space, it.register, it.offset, it.size];
        let [ordinal, set, binding, offset, size] =
            numbers.map(|number| number.map(|it| it.to_string()));
        let (kernel, kind) = (Some(it.kernel.clone()), Some(it.kind.to_owned()));
        let texts = [
            kernel,
            ordinal,
            it.name.clone(),
            it.type_name.clone(),
            kind,
            set,
            binding,
            offset,
            size,
        ];
        (it.span, texts.map(|text| Cell::text(text.unwrap_or_default())))
    };
    let columns =
        ["Kernel", "Argument", "Name", "Type", "Passed as", "Set", "Binding", "Offset", "Size"];
    Table::new(columns, arguments.iter().map(row))
}

fn members(buffer: &Buffer) -> Table {
    fn list(members: &[Member], base: u32, indent: &str, rows: &mut Vec<(Span, [Cell; 6])>) {
        for member in members {
            let offset = base.saturating_add(member.offset);
            let texts = [
                format!("{indent}{}", member.name),
                member.type_name.clone(),
                offset.to_string(),
                member.size.to_string(),
                if member.used == Some(false) { "unused" } else { "" }.to_owned(),
                member.default.clone().unwrap_or_default(),
            ];
            rows.push((member.span, texts.map(Cell::text)));
            list(&member.members, offset, &format!("{indent}  "), rows);
        }
    }
    let mut rows = Vec::new();
    list(&buffer.members, 0, "", &mut rows);
    Table::new(["Member", "Type", "Offset", "Size", "Use", "Default"], rows.into_iter())
}
