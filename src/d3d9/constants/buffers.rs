//! The table in the terms that every format shares: each register set is a buffer.

use super::types::Type;
use super::{Constant, RegisterSet, Table};
use crate::model::{Buffer, Member, RegisterClass, Repeat, Resource, Spanned};

impl Table {
    fn in_set(&self, set: RegisterSet) -> Vec<&Constant> {
        self.by_register().filter(|constant| constant.set == set).collect()
    }

    pub fn samplers(&self) -> Vec<Resource> {
        let resource = |constant: &Constant| Resource {
            name: constant.name.clone(),
            kind: Spanned::new(constant.shape.name(), constant.shape.span),
            class: Some(RegisterClass::Sampler),
            register: constant.first.map(|first| Some(first.into())),
            count: constant.count.map(|count| Some(count.into())),
            span: constant.span,
            ..Resource::default()
        };
        self.in_set(RegisterSet::SAMPLER).into_iter().map(resource).collect()
    }

    pub fn buffers(&self) -> Vec<Buffer> {
        let buffer = |(set, name): (RegisterSet, &str)| {
            let (constants, bytes) = (self.in_set(set), set.width() * 4);
            let end = |it: &&Constant| u32::from(it.first.value) + u32::from(it.count.value);
            let size = constants.iter().map(end).max()? * bytes;
            let members = constants.into_iter().map(|it| Member {
                offset: u32::from(it.first.value) * bytes,
                default: it.default_text(),
                span: it.span,
                ..member(&it.name.value, &it.shape, set, it.count.value.into())
            });
            let (name, members) = (name.to_owned(), members.collect());
            Some(Buffer { name, kind: "constant", size, members, span: self.span })
        };
        let sets = [
            (RegisterSet::FLOAT, "Float registers"),
            (RegisterSet::INTEGER, "Integer registers"),
            (RegisterSet::BOOLEAN, "Boolean registers"),
        ];
        sets.into_iter().filter_map(buffer).collect()
    }
}

/// As much of a variable as lies in its first `registers`: FXC gives the rest to others.
fn member(name: &str, shape: &Type, set: RegisterSet, registers: u32) -> Member {
    let (bytes, each) = (set.width() * 4, shape.element_registers(set));
    let (in_element, mut next) = (each.min(registers), 0_u32);
    let members = shape.members.iter().map_while(|(name, inner)| {
        let (start, left) = (next, in_element.checked_sub(next).filter(|&left| left > 0)?);
        next = next.saturating_add(inner.registers(set));
        Some(Member { offset: start * bytes, ..member(name, inner, set, left.min(next - start)) })
    });
    let repeat =
        |count: u32, registers: u32| Repeat { count: Some(count), stride: registers * bytes };
    let is_packed = set == RegisterSet::BOOLEAN || shape.is_struct();
    Member {
        name: name.to_owned(),
        size: registers * bytes,
        type_name: shape.qualified_name() + &shape.array_suffix(),
        arrays: Vec::from_iter(
            (shape.elements > 1).then(|| repeat(registers.div_ceil(each), in_element)),
        ),
        vectors: (!is_packed && each > 1).then(|| repeat(in_element, 1)),
        unit_size: if is_packed { in_element * bytes } else { shape.vectors().1 * 4 },
        members: members.collect(),
        span: shape.span,
        ..Member::default()
    }
}
