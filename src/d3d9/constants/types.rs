//! The types of constants: their names, and how they fill registers.

use std::fmt::Write;

use super::RegisterSet;
use crate::model::{Span, enumeration};

/// How deep structures may nest.
pub const DEEPEST: u32 = 32;

enumeration! {
    pub struct Class(u16) {
        SCALAR = 0: "scalar",
        VECTOR = 1: "vector",
        ROWS = 2: "row-major matrix",
        COLUMNS = 3: "column-major matrix",
        OBJECT = 4: "object",
        STRUCT = 5: "struct",
    }
}

enumeration! {
    pub struct Base(u16) {
        0: "void",
        BOOL = 1: "bool",
        2: "int",
        3: "float",
        4: "string",
        5: "texture",
        6: "Texture1D",
        7: "Texture2D",
        8: "Texture3D",
        9: "TextureCube",
        10: "sampler",
        11: "sampler1D",
        12: "sampler2D",
        13: "sampler3D",
        14: "samplerCUBE",
        15: "PixelShader",
        LAST = 16: "VertexShader",
    }
}

#[derive(Default)]
pub struct Type {
    pub class: Class,
    pub base: Base,
    pub rows: u16,
    pub columns: u16,
    pub elements: u16,
    pub members: Vec<(String, Type)>,
    /// Whether it has a record of its own, though another type has the same one. Objects always do.
    pub is_distinct: bool,
    pub span: Span,
}

impl Type {
    /// The type that is spelt `name`, which is not a structure.
    pub fn named(name: &str, is_row_major: bool) -> Option<Self> {
        (1..=Base::LAST.0).map(Base).find_map(|base| {
            let size = name.strip_prefix(base.name()?)?.as_bytes();
            let (class, rows, columns) = match (base.0, size) {
                (..=3, []) => (Class::SCALAR, b'1', b'1'),
                (..=3, &[columns @ b'1'..=b'4']) => (Class::VECTOR, b'1', columns),
                (..=3, &[rows @ b'1'..=b'4', b'x', columns @ b'1'..=b'4']) => {
                    (if is_row_major { Class::ROWS } else { Class::COLUMNS }, rows, columns)
                }
                // A texture has the width of its texels.
                (5..=9, []) => (Class::OBJECT, b'1', b'4'),
                (_, []) => (Class::OBJECT, b'1', b'1'),
                _ => return None,
            };
            let [rows, columns] = [rows, columns].map(|digit| u16::from(digit - b'0'));
            Some(Self { class, base, rows, columns, elements: 1, ..Self::default() })
        })
    }

    pub fn structure(members: Vec<(String, Self)>) -> Self {
        let columns = Self::scalars_in(&members);
        Self { class: Class::STRUCT, rows: 1, columns, elements: 1, members, ..Self::default() }
    }

    fn scalars_in(members: &[(String, Self)]) -> u16 {
        let scalars = |it: &Self| it.rows.wrapping_mul(it.columns).wrapping_mul(it.elements);
        members.iter().fold(0, |sum, (_, member)| sum.wrapping_add(scalars(member)))
    }

    /// Itself and the types in it.
    pub fn visit(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.members.iter_mut().for_each(|(_, member)| member.visit(visit));
    }

    pub fn is_struct(&self) -> bool {
        self.class == Class::STRUCT
    }

    /// Without its array length or `row_major`.
    pub fn name(&self) -> String {
        let Self { base, rows, columns, .. } = self;
        match self.class {
            Class::STRUCT => "struct".to_owned(),
            _ if base.name().is_none() => format!("type{base}"),
            Class::VECTOR => format!("{base}{columns}"),
            Class::ROWS | Class::COLUMNS => format!("{base}{rows}x{columns}"),
            _ => base.to_string(),
        }
    }

    pub fn qualified_name(&self) -> String {
        format!("{}{}", if self.class == Class::ROWS { "row_major " } else { "" }, self.name())
    }

    pub fn array_suffix(&self) -> String {
        if self.elements > 1 { format!("[{}]", self.elements) } else { String::new() }
    }

    /// Whether its declaration leaves nothing out.
    pub fn is_exact(&self) -> bool {
        let form = |it: &Self| (it.class, it.base, it.rows, it.columns);
        let spelt = match self.is_struct() {
            true => Some((Class::STRUCT, Base(0), 1, Self::scalars_in(&self.members))),
            false => Self::named(&self.name(), self.class == Class::ROWS).as_ref().map(form),
        };
        spelt == Some(form(self))
            && self.elements > 0
            && self.is_struct() != self.members.is_empty()
            && self.members.iter().all(|(name, it)| super::text::is_plain(name) && it.is_exact())
    }

    /// Rows and columns, as far as registers can hold them.
    fn grid(&self) -> [u32; 2] {
        [self.rows, self.columns]
            .map(|size| if self.class == Class::OBJECT { 1 } else { size.clamp(1, 4).into() })
    }

    /// Of one element: how many vectors it is stored as, and the scalars in each.
    pub fn vectors(&self) -> (u32, u32) {
        let [rows, columns] = self.grid();
        if self.class == Class::COLUMNS { (columns, rows) } else { (rows, columns) }
    }

    pub fn element_registers(&self, set: RegisterSet) -> u32 {
        let (vectors, scalars) = self.vectors();
        match self.members.as_slice() {
            [] if set == RegisterSet::BOOLEAN => vectors * scalars,
            [] => vectors,
            members => members.iter().fold(0, |sum, (_, it)| sum.saturating_add(it.registers(set))),
        }
    }

    /// Never 0.
    pub fn registers(&self, set: RegisterSet) -> u32 {
        self.element_registers(set).saturating_mul(self.elements.max(1).into())
    }

    /// Where each scalar lies, in words, in the order of an initializer. It takes time in
    /// proportion to [`Self::registers`], which the caller bounds.
    pub fn places(&self, set: RegisterSet) -> Vec<u32> {
        let mut places = Vec::new();
        self.place(set, &mut 0, &mut places);
        places
    }

    fn place(&self, set: RegisterSet, next: &mut u32, places: &mut Vec<u32>) {
        let ([rows, columns], (vectors, scalars)) = (self.grid(), self.vectors());
        let stride = if set == RegisterSet::BOOLEAN { scalars } else { 4 };
        for _ in 0..self.elements.max(1) {
            self.members.iter().for_each(|(_, member)| member.place(set, next, places));
            if self.members.is_empty() {
                places.extend((0..rows * columns).map(|at| match (at / columns, at % columns) {
                    (row, column) if self.class == Class::COLUMNS => *next + column * stride + row,
                    (row, column) => *next + row * stride + column,
                }));
                *next += vectors * stride;
            }
        }
    }

    pub fn extend_path(&self, set: RegisterSet, register: u32, path: &mut String) {
        let each = self.element_registers(set);
        if self.elements > 1 {
            _ = write!(path, "[{}]", register / each);
        }
        let mut within = register % each;
        for (name, member) in &self.members {
            match within.checked_sub(member.registers(set)) {
                Some(beyond) => within = beyond,
                None => {
                    path.extend([".", name]);
                    return member.extend_path(set, within, path);
                }
            }
        }
        _ = match self.class {
            _ if each == 1 => Ok(()),
            _ if set == RegisterSet::BOOLEAN => write!(path, ", component {within}"),
            Class::COLUMNS => write!(path, ", column {within}"),
            _ => write!(path, ", row {within}"),
        };
    }
}
