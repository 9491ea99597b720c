//! Compares what two shaders declare, item by item.

use hashbrown::HashMap;

use super::{Change, ChangeGroup, Excerpt};
use crate::model::{
    Buffer, Interface, Linkage, Member, Repeat, Resource, Shader, SignatureElement, Span,
    byte_size, components, path_end,
};

/// Something with a name, which is compared with the other shader's of that name.
type Item = (String, Excerpt);

fn item(subject: impl Into<String>, text: impl Into<String>, span: Span) -> Item {
    (subject.into(), Excerpt { text: text.into(), span })
}

/// Items that are on both sides cancel out. The rest pair up by name, in their order.
fn compare(title: &str, [before, after]: [Vec<Item>; 2]) -> ChangeGroup {
    let [before, after] = [without(&before, &after), without(&after, &before)];
    let mut changes: Vec<_> = (before.iter())
        .map(|(subject, it)| Change {
            subject: subject.clone(),
            before: Some(it.clone()),
            after: None,
        })
        .collect();
    let mut waiting: HashMap<&str, Vec<usize>> = HashMap::new();
    for (index, (subject, _)) in before.iter().enumerate().rev() {
        waiting.entry(subject).or_default().push(index);
    }
    for (subject, excerpt) in after {
        let after = Some(excerpt.clone());
        match waiting.get_mut(subject.as_str()).and_then(Vec::pop) {
            Some(index) => changes[index].after = after,
            None => changes.push(Change { subject: subject.clone(), before: None, after }),
        }
    }
    ChangeGroup::new(title, changes.into_iter(), |change| change)
}

fn without<'a>(items: &'a [Item], others: &[Item]) -> Vec<&'a Item> {
    let mut counts: HashMap<_, u32> = HashMap::new();
    others.iter().for_each(|(name, it)| *counts.entry((name, &it.text)).or_default() += 1);
    let is_unmatched = |(name, it): &&'a Item| match counts.get_mut(&(name, &it.text)) {
        Some(count @ 1..) => {
            *count -= 1;
            false
        }
        _ => true,
    };
    items.iter().filter(is_unmatched).collect()
}

pub fn facts(shaders: [&dyn Shader; 2]) -> ChangeGroup {
    let items = |shader: &dyn Shader| {
        let groups = shader.overview().groups.into_iter().filter(|group| !group.is_derived);
        groups.flat_map(|it| it.facts).map(|it| item(it.label, it.value, it.span)).collect()
    };
    compare("Summary", shaders.map(items))
}

/// `None` for a format without parts.
pub fn parts(files: [(&dyn Shader, &[u8]); 2], by_content: bool) -> Option<ChangeGroup> {
    let mut contents = HashMap::new();
    let items = files.map(|(shader, bytes)| {
        let parts = shader.parts().into_iter().map(|part| {
            let count = contents.len() + 1;
            let content = by_content.then(|| bytes.get(part.span.range()));
            let version = *contents.entry((part.value.clone(), content)).or_insert(count);
            item(part.value, version.to_string(), part.span)
        });
        parts.collect::<Vec<_>>()
    });
    let has_parts = items.iter().any(|items| !items.is_empty());
    let mut group = compare("Parts", items);
    for Change { before, after, .. } in &mut group.changes {
        let remark = if before.is_some() { " with other contents" } else { "" };
        before.iter_mut().for_each(|it| it.text = byte_size(it.span.length));
        after.iter_mut().for_each(|it| it.text = byte_size(it.span.length) + remark);
    }
    has_parts.then_some(group)
}

pub fn interfaces(interfaces: [&Interface; 2], are_alike: bool) -> Vec<ChangeGroup> {
    let signatures = |it: &Interface| {
        let lists =
            [("input", &it.inputs), ("output", &it.outputs), ("patch", &it.patch_constants)];
        lists.into_iter().flat_map(|(side, list)| signature(side, list, it, are_alike)).collect()
    };
    let resources = |it: &Interface| {
        let root = it.root_signature.iter().filter(|_| are_alike);
        let root = root.map(|it| item("Root signature", &it.text, it.span));
        it.resources.iter().map(|it| resource(it, are_alike)).chain(root).collect()
    };
    let layouts = |it: &Interface| it.buffers.iter().flat_map(|it| layout(it, are_alike)).collect();
    vec![
        compare("Signatures", interfaces.map(signatures)),
        compare("Resources", interfaces.map(resources)),
        compare("Layouts", interfaces.map(layouts)),
    ]
}

/// Semantics and locations have nothing in common but their order, and system values not that.
fn signature(side: &str, list: &[SignatureElement], of: &Interface, are_alike: bool) -> Vec<Item> {
    let is_own = |it: &&SignatureElement| {
        let name = it.name.value.to_ascii_uppercase();
        name == "SV_TARGET" || it.system_value.value.is_none() && !name.starts_with("SV_")
    };
    let by_order = |(index, it): (usize, &SignatureElement)| {
        let text = format!("{} × {}", it.component_type.value, it.mask.value.count_ones());
        item(format!("{side} {index}"), text, it.span)
    };
    let by_name = |it: &SignatureElement| {
        let words = [
            it.min_precision.value.clone().or_else(|| Some(it.component_type.value.clone())),
            it.register
                .value
                .map(|register| format!("at {register}.{}", components(it.mask.value))),
            it.system_value.value.clone(),
            (it.stream.value > 0).then(|| format!("stream {}", it.stream.value)),
        ];
        let text = words.into_iter().flatten().collect::<Vec<_>>().join(", ");
        let mut label = it.label(of.linkage);
        if of.linkage == Linkage::Semantic {
            label.make_ascii_uppercase();
        }
        item(format!("{side} {label}"), text, it.span)
    };
    match are_alike {
        true => list.iter().map(by_name).collect(),
        false => list.iter().filter(is_own).enumerate().map(by_order).collect(),
    }
}

fn resource(resource: &Resource, are_alike: bool) -> Item {
    let Resource { name, kind, element, class, space, register, count, span } = resource;
    let count = count.value.map_or("unbounded".to_owned(), |count| format!("count {count}"));
    if !are_alike {
        return item(&name.value, count, *span);
    }
    let element = element.iter().map(|it| format!("<{}>", it.value)).collect::<String>();
    let place = match (class, register.value) {
        (Some(class), Some(at)) => format!("{}{at}, space {}", char::from(*class), space.value),
        (None, Some(at)) => format!("set {}, binding {at}", space.value),
        (_, None) => "unassigned".to_owned(),
    };
    item(&name.value, format!("{}{element}, {place}, {count}", kind.value), *span)
}

fn layout(buffer: &Buffer, are_alike: bool) -> Vec<Item> {
    // Formats wrap a buffer's one structure in different ways.
    let members = match &buffer.members[..] {
        [only] if !are_alike && !only.members.is_empty() => &only.members,
        _ => &buffer.members,
    };
    let mut items = Vec::new();
    flatten(&buffer.name, 0, members, are_alike, &mut items);
    items
}

fn flatten(path: &str, base: u32, members: &[Member], with_types: bool, items: &mut Vec<Item>) {
    let path = path_end(path);
    for (index, member) in members.iter().enumerate() {
        let path = match member.name.as_str() {
            "" => format!("{path}.{index}"),
            name => format!("{path}.{name}"),
        };
        let offset = base.saturating_add(member.offset);
        let mut text = format!("offset {offset}");
        for Repeat { count, stride } in member.arrays.iter().chain(&member.vectors) {
            let count = count.map_or("any number".to_owned(), |count| count.to_string());
            text += &format!(", {count} at a stride of {stride}");
        }
        if with_types {
            text = format!("{}, {text}", member.type_name);
        } else if member.members.is_empty() {
            text += &format!(", of {}", byte_size(member.unit_size));
        }
        items.push(item(&path, text, member.span));
        flatten(&path, offset, &member.members, with_types, items);
    }
}
