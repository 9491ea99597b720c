//! The type table.

use super::read::{Outcome, Parser, REFERENCE, Record, UNKNOWN_CODE};
use super::{Module, NONE, Run};
use crate::dxil::bitstream::Extent;

pub struct Type {
    pub kind: TypeKind,
    /// A structure's members, or a function's result and parameters, in `numbers`.
    members: Run,
    pub name: Run,
    pub extent: Extent,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum TypeKind {
    Void,
    Half,
    Float,
    Double,
    Label,
    Metadata,
    Integer(u32),
    Pointer {
        target: u32,
        space: u32,
    },
    Array {
        length: u64,
        element: u32,
    },
    Vector {
        length: u64,
        element: u32,
    },
    /// An identified structure is written by its name, so it may contain itself.
    Structure {
        packed: bool,
        identified: bool,
    },
    Opaque,
    Function {
        variadic: bool,
    },
    /// With its record's code.
    Unreadable(u32),
}

impl TypeKind {
    pub fn is_identified(self) -> bool {
        matches!(self, Self::Opaque | Self::Structure { identified: true, .. })
    }

    /// What a pointer, array or vector is of.
    pub fn element(self) -> Option<u32> {
        match self {
            Self::Pointer { target: element, .. }
            | Self::Array { element, .. }
            | Self::Vector { element, .. } => Some(element),
            _ => None,
        }
    }
}

impl Module {
    #[inline]
    pub fn type_kind(&self, id: u32) -> TypeKind {
        self.types.get(id as usize).map_or(TypeKind::Unreadable(NONE), |it| it.kind)
    }

    /// Empty unless it is a structure that has a name.
    pub fn declared_name(&self, id: u32) -> &[u8] {
        self.types.get(id as usize).map_or(&[], |it| it.name.of(&self.text))
    }

    /// Each fits an index.
    #[inline]
    pub fn members(&self, id: u32) -> &[u64] {
        self.types.get(id as usize).map_or(&[], |it| it.members.of(&self.numbers))
    }

    pub fn inner_types(&self, id: u32) -> impl DoubleEndedIterator<Item = u32> {
        self.type_kind(id).element().into_iter().chain(self.members(id).iter().map(|&it| it as u32))
    }

    /// Whether it is a float, or a vector of them.
    #[inline]
    pub fn is_float(&self, id: u32) -> bool {
        let scalar = match self.type_kind(id) {
            TypeKind::Vector { element, .. } => self.type_kind(element),
            scalar => scalar,
        };
        matches!(scalar, TypeKind::Half | TypeKind::Float | TypeKind::Double)
    }
}

impl Parser<'_> {
    pub fn type_record(&mut self, mut record: Record) -> Outcome {
        match record.code {
            1 => return Ok(()),
            19 => {
                self.pending_name = self.text(record.rest);
                return Ok(());
            }
            _ => {}
        }
        let read = type_kind(&mut record);
        let kind = read.unwrap_or(TypeKind::Unreadable(record.code));
        let has_members = matches!(kind, TypeKind::Structure { .. } | TypeKind::Function { .. });
        self.add_type(kind, if has_members { record.rest } else { &[] }, record.extent);
        read.map(drop)
    }

    fn add_type(&mut self, kind: TypeKind, members: &[u64], extent: Extent) -> u32 {
        let members = members.iter().map(|&member| member.min(NONE.into()));
        let members = Run::append(&mut self.module.numbers, members);
        let name = if kind.is_identified() {
            std::mem::take(&mut self.pending_name)
        } else {
            Run::default()
        };
        let id = self.module.types.len() as u32;
        self.module.types.push(Type { kind, members, name, extent });
        self.known_types.entry(kind).or_insert(id);
        id
    }

    /// The type of a result that its instruction only implies.
    pub fn find_type(&mut self, kind: TypeKind) -> u32 {
        let known = self.known_types.get(&kind).copied();
        known.unwrap_or_else(|| self.add_type(kind, &[], Extent::default()))
    }

    /// The literal structure that `cmpxchg` gives.
    pub fn exchange_type(&mut self, value: u32) -> u32 {
        let flag = self.find_type(TypeKind::Integer(1));
        let kind = TypeKind::Structure { packed: false, identified: false };
        self.add_type(kind, &[value.into(), flag.into()], Extent::default())
    }

    pub fn type_operand(&self, record: &mut Record) -> Outcome<u32> {
        let id = record.index()?;
        (id < self.module.types.len() as u32)
            .then_some(id)
            .ok_or("A record names a type that is not defined")
    }

    /// Only an identified structure may be used before it is defined, which rules out other cycles.
    pub fn check_types(&mut self) {
        for id in 0..self.module.types.len() as u32 {
            let module = &self.module;
            if module.inner_types(id).any(|it| it >= id && !module.type_kind(it).is_identified()) {
                let cause = "A type is made of itself, or of one that is not defined before it";
                self.report(REFERENCE, module.types[id as usize].extent, cause);
            }
        }
    }
}

fn type_kind(record: &mut Record) -> Outcome<TypeKind> {
    Ok(match record.code {
        2 => TypeKind::Void,
        3 => TypeKind::Float,
        4 => TypeKind::Double,
        5 => TypeKind::Label,
        6 => TypeKind::Opaque,
        7 => TypeKind::Integer(record.index()?),
        8 => TypeKind::Pointer { target: record.index()?, space: record.optional() },
        10 => TypeKind::Half,
        11 => TypeKind::Array { length: record.number()?, element: record.index()? },
        12 => TypeKind::Vector { length: record.number()?, element: record.index()? },
        16 => TypeKind::Metadata,
        18 | 20 => {
            TypeKind::Structure { packed: record.number()? != 0, identified: record.code == 20 }
        }
        21 if record.rest.len() < 2 => return Err("A function type has no result"),
        21 => TypeKind::Function { variadic: record.number()? != 0 },
        _ => return Err(UNKNOWN_CODE),
    })
}
