//! The members of buffers, from LLVM's types and DXIL's annotations of them.

use hashbrown::HashMap;

use super::item::{Item, name};
use crate::dxil::module::{Module, NONE, TypeKind};
use crate::model::{Budget, Member, Members, Repeat};

/// Types may contain themselves. Past this, structures show no members.
const DEEPEST: u32 = 32;

const MATRIX: u32 = 2;
const OFFSET: u32 = 3;
const NAME: u32 = 6;
const COMPONENT: u32 = 7;
const USED: u32 = 9;
const VECTOR_SIZE: u32 = 13;

#[derive(Clone, Copy, PartialEq)]
pub enum Packing {
    /// In rows of 16 bytes, at the annotated offsets.
    Rows,
    /// Each member aligned to its scalars.
    Natural,
}

pub struct Layouts<'a> {
    module: &'a Module,
    /// By structure: its size, then a node for each member.
    annotations: HashMap<u32, u32>,
    has_native_16_bits: bool,
    records_use: bool,
    pub budget: Budget,
}

/// A structure's name without what the compiler put before it.
pub fn bare_name(bytes: &[u8]) -> String {
    let prefixes = ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."];
    let full = name(bytes);
    prefixes
        .iter()
        .fold(&*full, |rest, prefix| rest.strip_prefix(prefix).unwrap_or(rest))
        .to_owned()
}

fn align(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}

fn end(members: &[Member]) -> u32 {
    members.iter().map(|it| it.offset.saturating_add(it.size)).max().unwrap_or(0)
}

impl<'a> Layouts<'a> {
    pub fn new(module: &'a Module) -> Self {
        let structures =
            Item::list(module, "dx.typeAnnotations").find(|it| it.at(0).number() == Some(0));
        let mut items = structures.into_iter().flat_map(Item::items).skip(1);
        let pairs =
            std::iter::from_fn(|| Some((module.type_of(items.next()?.value()?), items.next()?.id)));
        let validator = Item::first(module, "dx.valver");
        Self {
            module,
            annotations: pairs.collect(),
            has_native_16_bits: memchr::memmem::find(
                module.data_layout.0.of(&module.text),
                b"f16:16",
            )
            .is_some(),
            records_use: [0, 1].map(|at| validator.at(at).number()) >= [Some(1), Some(5)],
            budget: Budget::default(),
        }
    }

    pub fn annotation(&self, structure: u32) -> Item<'a> {
        Item { module: self.module, id: self.annotations.get(&structure).copied().unwrap_or(NONE) }
    }

    /// A constant buffer's members, and where the last ends.
    pub fn variables(&mut self, structure: u32) -> (Members, u32) {
        let (mut members, _) = self.members(structure, Packing::Rows, 0);
        let fields = self.annotation(structure).items().skip(1);
        // The use of a lone member is not recorded.
        if self.records_use && members.len() > 1 {
            members
                .iter_mut()
                .zip(fields)
                .for_each(|(member, field)| member.used = Some(field.tagged(USED).is_set()));
        }
        let end = end(&members);
        (members.into(), end)
    }

    /// With their alignment.
    fn members(&mut self, structure: u32, packing: Packing, depth: u32) -> (Vec<Member>, u32) {
        let (annotation, types) = (self.annotation(structure), self.module.members(structure));
        if !annotation.at(1).exists() || depth >= DEEPEST {
            return (Vec::new(), 1);
        }
        let (mut members, mut next, mut strictest) = (Vec::new(), 0, 1);
        for (&type_id, field) in types.iter().zip(annotation.items().skip(1)) {
            if !self.budget.spend() {
                break;
            }
            let (mut member, alignment) =
                self.aligned_member(type_id as u32, field, packing, depth + 1);
            if packing == Packing::Natural {
                member.offset = align(next, alignment);
                (next, strictest) =
                    (member.offset.saturating_add(member.size), strictest.max(alignment));
            }
            // Resources inside a structure take none of a constant buffer.
            members.extend((depth == 0 || member.size > 0).then_some(member));
        }
        (members, strictest)
    }

    /// A scalar's name and size.
    fn scalar(&self, component: Option<u32>, kind: TypeKind) -> Option<(String, u32)> {
        let component = component.filter(|&it| it != 0).or(match kind {
            TypeKind::Integer(1) => Some(1),
            TypeKind::Integer(16) => Some(2),
            TypeKind::Integer(64) => Some(6),
            TypeKind::Integer(_) => Some(4),
            TypeKind::Half => Some(8),
            TypeKind::Float => Some(9),
            TypeKind::Double => Some(10),
            _ => None,
        })?;
        let (range, plain) = match component {
            11..=16 => (["unorm ", "snorm "][component as usize % 2], 8 + (component - 11) / 2),
            _ => ("", component),
        };
        let short =
            |native, minimum| if self.has_native_16_bits { (native, 2) } else { (minimum, 4) };
        let (name, size) = match plain {
            1 => ("bool", 4),
            2 => short("int16_t", "min16int"),
            3 => short("uint16_t", "min16uint"),
            4 => ("int", 4),
            5 => ("uint", 4),
            6 => ("int64_t", 8),
            7 => ("uint64_t", 8),
            8 => short("half", "min16float"),
            9 => ("float", 4),
            10 => ("double", 8),
            17 => ("int8_t4_packed", 4),
            18 => ("uint8_t4_packed", 4),
            _ => return Some((format!("type {component}"), 4)),
        };
        Some(([range, name].concat(), size))
    }

    /// Such as `unorm float4`.
    pub fn texel_name(&self, component: u32, texel: u32) -> String {
        let kind = self.module.type_kind(texel);
        let scalar = self.scalar(Some(component), kind).unwrap_or_default().0;
        match kind {
            TypeKind::Vector { length, .. } | TypeKind::Array { length, .. } => {
                format!("{scalar}{length}")
            }
            _ => scalar,
        }
    }

    pub fn member(&mut self, type_id: u32, field: Item, packing: Packing) -> Member {
        self.aligned_member(type_id, field, packing, 0).0
    }

    fn aligned_member(
        &mut self,
        type_id: u32,
        field: Item,
        packing: Packing,
        depth: u32,
    ) -> (Member, u32) {
        let shape = Shape::of(self.module, type_id, field);
        let mut member = Member {
            name: field.tagged(NAME).text(),
            offset: field.tagged(OFFSET).number().unwrap_or(0),
            span: field.span(),
            ..Member::default()
        };
        let base = self.module.type_kind(shape.base);
        let is_structure = matches!(base, TypeKind::Structure { .. }) && shape.vectors.is_none();
        let scalar = self.scalar(field.tagged(COMPONENT).number(), base).filter(|_| !is_structure);
        let alignment = match scalar {
            Some((scalar, size)) => {
                member.type_name = [shape.prefix, &scalar, &shape.suffix].concat();
                member.unit_size = size.saturating_mul(shape.width);
                size
            }
            None => {
                let (members, alignment) = self.members(shape.base, packing, depth.max(1));
                member.type_name = bare_name(self.module.declared_name(shape.base));
                member.unit_size = align(end(&members), alignment);
                member.members = members.into();
                alignment
            }
        };
        let mut size = member.unit_size;
        let mut repeat = |count: u32| {
            let stride = if packing == Packing::Rows { align(size, 16) } else { size };
            size = count
                .checked_sub(1)
                .map_or(0, |more| stride.saturating_mul(more).saturating_add(size));
            Repeat { count: Some(count), stride }
        };
        member.vectors = shape.vectors.map(&mut repeat);
        member.arrays = shape.lengths.iter().rev().copied().map(repeat).collect();
        member.arrays.reverse();
        member.size = size;
        member.type_name.extend(shape.lengths.iter().map(|length| format!("[{length}]")));
        [&member.name, &member.type_name].into_iter().for_each(|text| self.budget.spend_text(text));
        (member, alignment)
    }
}

/// A type as HLSL sees it. Its vectors and matrices may have been lowered to arrays.
struct Shape {
    /// Of its own arrays, outermost first.
    lengths: Vec<u32>,
    base: u32,
    /// The scalars in one vector, and for a matrix how many vectors it is stored as.
    width: u32,
    vectors: Option<u32>,
    prefix: &'static str,
    suffix: String,
}

impl Shape {
    fn of(module: &Module, type_id: u32, field: Item) -> Self {
        let mut shape = Self {
            lengths: Vec::new(),
            base: type_id,
            width: 1,
            vectors: None,
            prefix: "",
            suffix: String::new(),
        };
        let mut ends_in_vector = false;
        while let kind
        @ (TypeKind::Array { length, element } | TypeKind::Vector { length, element }) =
            module.type_kind(shape.base)
            && shape.lengths.len() < DEEPEST as usize
        {
            shape.lengths.push(crate::dxil::bitstream::narrow(length));
            (shape.base, ends_in_vector) = (element, matches!(kind, TypeKind::Vector { .. }));
        }
        let matrix = field.tagged(MATRIX);
        if let [Some(rows), Some(columns), order] = [0, 1, 2].map(|at| matrix.at(at).number()) {
            let (prefix, vectors, width) =
                if order == Some(1) { ("row_major ", rows, columns) } else { ("", columns, rows) };
            (shape.prefix, shape.vectors, shape.width) = (prefix, Some(vectors), width);
            shape.suffix = format!("{rows}x{columns}");
            // Unless it is still a structure, it is an array of vectors or one flat array.
            if !module.type_kind(shape.base).is_identified() {
                let inner = shape.lengths.pop().unwrap_or(1);
                shape
                    .lengths
                    .pop_if(|outer| outer.saturating_mul(inner) == rows.saturating_mul(columns));
            }
        } else if ends_in_vector || field.tagged(VECTOR_SIZE).is_set() {
            shape.width = shape.lengths.pop().unwrap_or(1);
            shape.suffix = shape.width.to_string();
        }
        shape
    }
}
