//! The bindings, and each buffer's members.

use hashbrown::HashMap;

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
    let descriptors = interface.resources.iter().filter(|it| it.class.is_none());
    let bound: HashMap<_, _> = descriptors.map(|it| (it.span.offset, it)).collect();
    for buffer in &interface.buffers {
        let title =
            match bound.get(&buffer.span.offset).map(|it| (it.space.value, it.register.value)) {
                _ if !buffer.name.is_empty() => buffer.name.clone(),
                Some((set, Some(binding))) => format!("Set {set}, binding {binding}"),
                _ => "Unnamed".to_owned(),
            };
        let drawing = Section::new(title, Body::Layout(layout::rows(buffer, &mut budget)));
        sections.push(Section { note: Some(kind_and_size(buffer)), ..drawing });
        if !buffer.members.is_empty() {
            sections.push(Section::new("", Body::Table(members(buffer))));
        }
    }
    sections
}

fn kind_and_size(Buffer { kind, size, members, .. }: &Buffer) -> String {
    let open_array =
        members.last().and_then(|it| it.arrays.first().filter(|it| it.count.is_none()));
    match (members.iter().map(|member| member.offset).min(), open_array) {
        (Some(offset), _) if *kind == "push constant" => {
            let size = byte_size(size.saturating_sub(offset));
            format!("push constants, {size} from offset {offset}")
        }
        (_, Some(array)) => {
            let fixed = if *size > 0 { byte_size(*size) + " and then " } else { String::new() };
            format!("{kind} buffer, {fixed}{} for each element", byte_size(array.stride))
        }
        _ => format!("{kind} buffer, {}", byte_size(*size)),
    }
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
            Cell::plain(&resource.space),
            Cell::of(&resource.register, register),
            Cell::of(&resource.count, |count| count.map_or("unbounded".into(), |n| n.to_string())),
            Cell::plain(&resource.kind),
            Cell::plain(&resource.element.clone().unwrap_or_default()),
        ];
        (resource.span, cells)
    };
    let has_registers = resources.iter().any(|resource| resource.class.is_some());
    let [space, register] = if has_registers { ["Space", "Register"] } else { ["Set", "Binding"] };
    Table::new(["Name", space, register, "Count", "Kind", "Of"], resources.iter().map(row))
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
        for (index, member) in members.iter().enumerate() {
            let offset = base.saturating_add(member.offset);
            let texts = [
                format!("{indent}{}", layout::name(member, index)),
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
