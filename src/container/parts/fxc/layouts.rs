//! RDEF's buffers in the model's terms. The file gives offsets, and the packing rules give sizes.

use super::definitions::{self, BufferKind, Definitions, Variable, scalar_text};
use super::heap::Name;
use super::types::{Base, Class, Type};
use crate::model::{Budget, Buffer, Member, Members, Repeat, Span};

/// The text of a default value stops after this many scalars.
const MOST_VALUES: usize = 256;

struct Packer<'a> {
    file: &'a [u8],
    all: &'a Definitions,
    budget: &'a mut Budget,
    /// What elements and vectors start at a multiple of.
    alignment: u32,
}

pub fn buffers(file: &[u8], all: &Definitions, budget: &mut Budget) -> Vec<Buffer> {
    // The offsets of interfaces count slots, so they have no layout.
    let laid_out = all.buffers.iter().filter(|buffer| buffer.kind != BufferKind::INTERFACES);
    laid_out.map_while(|it| budget.spend().then(|| buffer(file, all, it, budget))).collect()
}

fn buffer(
    file: &[u8],
    all: &Definitions,
    buffer: &definitions::Buffer,
    budget: &mut Budget,
) -> Buffer {
    let (kind, alignment) = match buffer.kind {
        BufferKind::ELEMENT => ("structured", 4),
        BufferKind::TEXTURE => ("texture", 16),
        _ => ("constant", 16),
    };
    let name = buffer.name.text(file).into_owned();
    budget.spend_text(&name);
    let mut packer = Packer { file, all, budget, alignment };
    let members =
        all.variables[buffer.variables.clone()].iter().map_while(|it| packer.variable(it));
    Buffer { name, kind, size: buffer.size, members: members.collect(), span: buffer.span }
}

fn extent(repeat: Repeat, unit: u32) -> u32 {
    (repeat.count.unwrap_or(1).saturating_sub(1)).saturating_mul(repeat.stride).saturating_add(unit)
}

impl Packer<'_> {
    fn variable(&mut self, variable: &Variable) -> Option<Member> {
        let mut member =
            self.member(variable.name, variable.kind, variable.offset, variable.span)?;
        if variable.kind.is_none() {
            member.unit_size = variable.size;
        }
        if let Some(kind) = variable.kind.filter(|_| !variable.default.is_empty()) {
            let mut values = Vec::new();
            self.values(&self.all.types.list[kind], &member, variable, 0, &mut values);
            member.default = Some(match values.as_slice() {
                [only] => only.clone(),
                _ if values.len() < MOST_VALUES => format!("{{{}}}", values.join(", ")),
                _ => format!("{{{}, …}}", values.join(", ")),
            });
        }
        Some(Member { size: variable.size, used: Some(variable.is_used), ..member })
    }

    fn repeat(&self, count: u16, size: u32) -> Repeat {
        let stride = size.checked_next_multiple_of(self.alignment).unwrap_or(size);
        Repeat { count: Some(count.into()), stride }
    }

    fn member(
        &mut self,
        name: Name,
        kind: Option<usize>,
        offset: u32,
        span: Span,
    ) -> Option<Member> {
        self.budget.spend().then_some(())?;
        let (name, types) = (name.text(self.file).into_owned(), &self.all.types);
        self.budget.spend_text(&name);
        let Some(kind) = kind.map(|kind| &types.list[kind]) else {
            return Some(Member {
                name,
                offset,
                span,
                type_name: "?".to_owned(),
                ..Member::default()
            });
        };
        let fields = types.fields[kind.members.clone()].iter();
        let members: Members =
            fields.map_while(|it| self.member(it.name, it.kind, it.offset, it.span)).collect();
        let shape = kind.shape;
        let bytes =
            |scalars: u16| u32::from(scalars) * if shape.base == Base::DOUBLE { 8 } else { 4 };
        let (unit_size, vectors) = match shape.class {
            Class::SCALAR | Class::VECTOR => (bytes(shape.columns), None),
            Class::ROW_MAJOR => (bytes(shape.columns), Some(shape.rows)),
            Class::COLUMN_MAJOR => (bytes(shape.rows), Some(shape.columns)),
            _ => (
                members.iter().map(|it| it.offset.saturating_add(it.size)).max().unwrap_or(0),
                None,
            ),
        };
        let vectors = vectors.map(|count| self.repeat(count, unit_size));
        let mut size = vectors.map_or(unit_size, |vectors| extent(vectors, unit_size));
        let mut type_name = match kind.name.text(self.file) {
            name if shape.class == Class::STRUCT && !name.is_empty() => name.into_owned(),
            name => shape.text(&name),
        };
        self.budget.spend_text(&type_name);
        let arrays = Vec::from_iter((kind.elements > 0).then(|| self.repeat(kind.elements, size)));
        if let [array] = *arrays {
            size = extent(array, size);
            type_name += &format!("[{}]", kind.elements);
        }
        Some(Member {
            name,
            offset,
            size,
            type_name,
            arrays,
            vectors,
            unit_size,
            members,
            span,
            ..Member::default()
        })
    }

    /// The scalars of a default value, in the order of their bytes.
    fn values(
        &mut self,
        kind: &Type,
        member: &Member,
        of: &Variable,
        start: u64,
        values: &mut Vec<String>,
    ) {
        let (types, shape) = (&self.all.types, kind.shape);
        let words = &self.all.defaults[of.default.clone()];
        let word = |offset: u64| Some(words.get(usize::try_from(offset / 4).ok()?)?.value);
        let stride = |repeat: Option<&Repeat>| repeat.map_or(0, |it| u64::from(it.stride));
        let width = if shape.base == Base::DOUBLE { 8 } else { 4 };
        for element in 0..u64::from(kind.elements.max(1)) {
            if values.len() >= MOST_VALUES || !self.budget.spend() {
                return;
            }
            let start = start + element * stride(member.arrays.first());
            for (field, inner) in
                types.fields[kind.members.clone()].iter().zip(member.members.iter())
            {
                if let Some(kind) =
                    field.kind.filter(|_| values.len() < MOST_VALUES && self.budget.spend())
                {
                    self.values(
                        &types.list[kind],
                        inner,
                        of,
                        start + u64::from(inner.offset),
                        values,
                    );
                }
            }
            // A matrix is given vector by vector, as it is stored.
            let (count, vectors) = (u64::from(member.unit_size) / width, member.vectors.as_ref());
            let vector_count = vectors.and_then(|it| it.count).unwrap_or(1);
            let scalars = if shape.class.0 <= Class::COLUMN_MAJOR.0 {
                count * u64::from(vector_count)
            } else {
                0
            };
            let texts = (0..scalars).map_while(|index| {
                let at = start + index / count * stride(vectors) + index % count * width;
                Some(match shape.base {
                    Base::DOUBLE => format!(
                        "{:?}",
                        f64::from_bits(u64::from(word(at + 4)?) << 32 | u64::from(word(at)?))
                    ),
                    base => scalar_text(base, word(at)?),
                })
            });
            values
                .extend(texts.take(MOST_VALUES - values.len()).take_while(|_| self.budget.spend()));
        }
    }
}
