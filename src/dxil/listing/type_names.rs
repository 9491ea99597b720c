//! Each type's spelling, made once from those of the types before it.

use std::ops::Range;

use crate::dxil::module::{Module, TypeKind};
use crate::dxil::spelling::{identifier, number};

/// Types can double in length at each level. One that is longer than this goes by its number.
const LONGEST: usize = 4096;
/// All spellings together may take this many bytes, and one more for each bit of the module.
const ROOM: usize = 1 << 20;

pub struct TypeNames {
    text: String,
    ranges: Vec<Range<usize>>,
}

impl TypeNames {
    /// Structures without a name are numbered by their place in `listed`.
    pub fn of(module: &Module, listed: &[u32]) -> Self {
        let mut names = Self { text: String::new(), ranges: vec![0..0; module.types.len()] };
        let identified = |id: &u32| module.type_kind(*id).is_identified();
        let all = 0..module.types.len() as u32;
        let mut spelling = String::new();
        for (slot, id) in (0..).zip(listed.iter().copied().chain(all.clone().filter(identified))) {
            if names.ranges[id as usize].is_empty() {
                spelling.replace_range(.., "%");
                identifier(&mut spelling, module.declared_name(id), slot);
                names.set(id, &spelling);
            }
        }
        let room = ROOM + module.bitcode.length() as usize;
        for id in all.filter(|id| !identified(id)) {
            let limit = if names.text.len() < room { LONGEST } else { 0 };
            spelling.clear();
            names.describe(module, id, &mut spelling, limit);
            if spelling.len() > limit {
                spelling = format!("<type {id}>");
            }
            names.set(id, &spelling);
        }
        names
    }

    fn set(&mut self, id: u32, spelling: &str) {
        self.ranges[id as usize] = self.text.len()..self.text.len() + spelling.len();
        self.text += spelling;
    }

    #[inline]
    pub fn get(&self, id: u32) -> &str {
        match self.ranges.get(id as usize) {
            Some(range) if !range.is_empty() => &self.text[range.clone()],
            _ => "<undefined type>",
        }
    }

    /// Writes what a type is made of, and may stop once `text` is longer than `limit`.
    pub fn describe(&self, module: &Module, id: u32, text: &mut String, limit: usize) {
        let add = |text: &mut String, before: &str, id: u32| {
            if text.len() <= limit {
                *text += before;
                let name = self.get(id);
                // Names are ASCII.
                *text +=
                    &name[..name.len().min(limit.saturating_sub(text.len()).saturating_add(1))];
            }
        };
        let list = |text: &mut String, ids: &[u64]| {
            for (index, &id) in ids.iter().enumerate() {
                add(text, if index == 0 { "" } else { ", " }, id as u32);
            }
        };
        match (module.type_kind(id), module.members(id)) {
            (TypeKind::Void, _) => *text += "void",
            (TypeKind::Half, _) => *text += "half",
            (TypeKind::Float, _) => *text += "float",
            (TypeKind::Double, _) => *text += "double",
            (TypeKind::Label, _) => *text += "label",
            (TypeKind::Metadata, _) => *text += "metadata",
            (TypeKind::Opaque, _) => *text += "opaque",
            (TypeKind::Unreadable(code), _) => *text += &format!("<type record {code}>"),
            (TypeKind::Integer(width), _) => {
                text.push('i');
                number(text, width);
            }
            (TypeKind::Pointer { target, space }, _) => {
                add(text, "", target);
                if space != 0 {
                    *text += &format!(" addrspace({space})");
                }
                text.push('*');
            }
            (
                kind @ (TypeKind::Array { length, element } | TypeKind::Vector { length, element }),
                _,
            ) => {
                let [open, close] = brackets(kind);
                *text += open;
                number(text, length);
                add(text, " x ", element);
                *text += close;
            }
            (TypeKind::Structure { packed, .. }, []) => *text += if packed { "<{}>" } else { "{}" },
            (kind @ TypeKind::Structure { .. }, members) => {
                let [open, close] = brackets(kind);
                *text += open;
                list(text, members);
                *text += close;
            }
            (TypeKind::Function { variadic }, members) => {
                list(text, &members[..1]);
                *text += " (";
                list(text, &members[1..]);
                *text += closing(variadic, members.len() > 1);
            }
        }
    }
}

/// Those around the elements of a type, and of its constants.
pub fn brackets(kind: TypeKind) -> [&'static str; 2] {
    match kind {
        TypeKind::Vector { .. } => ["<", ">"],
        TypeKind::Structure { packed: true, .. } => ["<{ ", " }>"],
        TypeKind::Structure { .. } => ["{ ", " }"],
        _ => ["[", "]"],
    }
}

/// The end of a list of parameters.
pub fn closing(variadic: bool, has_parameters: bool) -> &'static str {
    match (variadic, has_parameters) {
        (false, _) => ")",
        (true, false) => "...)",
        (true, true) => ", ...)",
    }
}
