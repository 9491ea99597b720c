//! The comments at the head of the listing: signatures, buffers and bindings.

use crate::model::{Interface, Member, Resource, SignatureElement, Span, components, printable};

#[derive(Default)]
struct Comments(Vec<(String, Span)>);

pub fn comments(interface: &Interface) -> Vec<(String, Span)> {
    let mut comments = Comments::default();
    let patch = match interface.stage.as_deref() {
        Some("mesh") => "Primitive output signature:",
        _ => "Patch constant signature:",
    };
    comments.signature("Input signature:", &interface.inputs);
    comments.signature("Output signature:", &interface.outputs);
    comments.signature(patch, &interface.patch_constants);
    if !interface.buffers.is_empty() {
        comments.plain(&["", "Buffer Definitions:"]);
    }
    for buffer in &interface.buffers {
        comments.plain(&[""]);
        comments.add(
            &format!("{} buffer {}, {} bytes", buffer.kind, buffer.name, buffer.size),
            buffer.span,
        );
        comments.members(&buffer.members, 0, 0);
    }
    if !interface.resources.is_empty() {
        let row = |[name, kind, register, count]: [&str; 4]| {
            format!("{name:30} {kind:36} {register:>14} {count:>9}")
        };
        let (titles, rule) = (row(["Name", "Type", "HLSL Bind", "Count"]), "-".repeat(92));
        comments.plain(&["", "Resource Bindings:", "", &titles, &rule]);
        for resource in &interface.resources {
            let element =
                resource.element.as_ref().map(|it| format!("<{}>", it.value)).unwrap_or_default();
            let count =
                resource.count.value.map_or("unbounded".to_owned(), |count| count.to_string());
            let kind = resource.kind.value.clone() + &element;
            comments.add(
                &row([&resource.name.value, &kind, &register(resource), &count]),
                resource.span,
            );
        }
    }
    if !comments.0.is_empty() {
        comments.plain(&[""]);
    }
    comments.0
}

/// Such as `t3,space1`.
pub fn register(resource: &Resource) -> String {
    let (Some(class), Some(register)) = (resource.class, resource.register.value) else {
        return "unassigned".to_owned();
    };
    match resource.space.value {
        0 => format!("{}{register}", char::from(class)),
        space => format!("{}{register},space{space}", char::from(class)),
    }
}

impl Comments {
    fn add(&mut self, text: &str, span: Span) {
        // A name must not end the comment.
        self.0.push((["; ", &printable(text)].concat().trim_end().to_owned(), span));
    }

    fn plain(&mut self, lines: &[&str]) {
        lines.iter().for_each(|line| self.add(line, Span::default()));
    }

    fn signature(&mut self, title: &str, elements: &[SignatureElement]) {
        if elements.is_empty() {
            return;
        }
        let titles = "Name                 Index   Mask Register   Format   Used SysValue";
        let rule = "-------------------- ----- ------ -------- -------- ------ --------";
        self.plain(&["", title, "", titles, rule]);
        for it in elements {
            let (name, index, format) = (&it.name.value, it.index.value, &it.component_type.value);
            let (mask, used) = (components(it.mask.value), components(it.used_mask.value));
            let register = it.register.value.map_or("N/A".to_owned(), |it| it.to_string());
            let system = it.system_value.value.as_deref().unwrap_or_default();
            self.add(
                &format!(
                    "{name:20} {index:5} {mask:>6} {register:>8} {format:>8} {used:>6} {system}"
                ),
                it.span,
            );
        }
    }

    fn members(&mut self, members: &[Member], base: u32, depth: usize) {
        let indent = "    ".repeat(depth);
        self.plain(&[&(indent.clone() + "{")]);
        for member in members {
            let offset = base.saturating_add(member.offset);
            let declaration = [&indent, "    ", &member.type_name, " ", &member.name, ";"].concat();
            let padding = " ".repeat(50_usize.saturating_sub(declaration.len()));
            self.add(
                &format!("{declaration}{padding} ; Offset: {offset:4} Size: {:4}", member.size),
                member.span,
            );
            if !member.members.is_empty() {
                self.members(&member.members, offset, depth + 1);
            }
        }
        self.plain(&[&(indent + "}")]);
    }
}
