//! The sizes and alignments of types in a buffer. Arithmetic wraps, as offsets do on a device.

use super::super::memory_model::handle_width;
use crate::spirv::validate::frame::*;
use crate::spirv::validate::{Descriptor, DescriptorLayout};

use Decoration as D;

#[derive(Clone, Copy)]
pub(super) struct Packing {
    pub is_scalar: bool,
    /// A vector that is a member aligns only to its component.
    pub is_relaxed: bool,
    /// Arrays, matrices and structures align to 16 bytes, as in `std140`.
    pub is_padded: bool,
}

/// How a member says that the matrices in it are stored.
#[derive(Clone, Copy, Default)]
pub(super) struct Matrices {
    pub stride: u32,
    pub is_row_major: bool,
}

impl Matrices {
    pub fn of(member: Decorations) -> Self {
        Self {
            stride: member.value(D::MatrixStride).unwrap_or(0),
            is_row_major: member.has(D::RowMajor),
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Measure {
    /// Without the last matrix, if `ends_in_matrix`.
    size: u32,
    ends_in_matrix: bool,
    /// With its matrices by column, and by row.
    alignment: [u32; 2],
    /// The index of the matrix type that it is, or is an array of.
    matrix: Option<u32>,
}

pub(super) struct Measures<'a> {
    cx: &'a Context<'a>,
    pub packing: Packing,
    table: TypeTable<Measure>,
}

impl<'a> Measures<'a> {
    pub fn of(cx: &'a Context, packing: Packing) -> Self {
        let handle = handle_width(cx).filter(|_| cx.declared.has(Capability::BindlessTextureNV));
        Self {
            cx,
            packing,
            table: TypeTable::of(cx, |table, ty| measure(table, ty, packing, handle)),
        }
    }

    pub fn size(&self, ty: Type, matrices: Matrices) -> u32 {
        size(&self.table, ty, matrices)
    }

    /// As a member.
    pub fn alignment(&self, ty: Type, matrices: Matrices) -> u32 {
        member_alignment(&self.table, ty, matrices, self.packing)
    }

    pub fn matrix_in(&self, ty: Type) -> Option<Type<'a>> {
        self.table.get(ty).matrix.map(|index| Type(self.cx.inst(index)))
    }
}

pub(super) fn stride_decoration(array: Type) -> Option<Decorated> {
    array.decorations().get(D::ArrayStride).or(array.decorations().get(D::ArrayStrideIdEXT))
}

pub(super) fn offset_decoration(member: Decorations) -> Option<Decorated> {
    member.get(D::Offset).or(member.get(D::OffsetIdEXT))
}

/// An offset or a stride, if it is known yet.
pub(super) fn bytes(decorated: Decorated) -> Option<u32> {
    let value = match decorated.kind {
        D::OffsetIdEXT | D::ArrayStrideIdEXT => constant(decorated.parameter(0))?,
        D::MatrixStride => return Some(decorated.value()),
        _ => decorated.value(),
    };
    Some(value).filter(|&value| value != u32::MAX)
}

fn constant(operand: Operand) -> Option<u32> {
    let definition = operand.definition().ok()?;
    match definition.op() {
        Op::ConstantSizeOfEXT => {
            Some(descriptor(definition.operand_at(3).definition().ok()?)?.size)
        }
        _ => definition.integer().map(|value| value as u32),
    }
}

fn descriptor(ty: Inst) -> Option<DescriptorLayout> {
    ty.cx.rules.descriptor_layout(match ty.op() {
        Op::TypeBufferEXT | Op::TypeAccelerationStructureKHR => Descriptor::Buffer,
        Op::TypeImage => Descriptor::Image,
        Op::TypeSampler => Descriptor::Sampler,
        Op::TypeTensorARM => Descriptor::Tensor,
        _ => return None,
    })
}

/// The bytes of one column, or of one row.
pub(super) fn line_size(matrix: Type, is_row_major: bool) -> u32 {
    let column = matrix.element().unwrap_or(matrix);
    let count = if is_row_major { matrix.count() } else { column.count() };
    count.unwrap_or(0).wrapping_mul(column.width().unwrap_or(0) / 8)
}

fn size(table: &TypeTable<Measure>, ty: Type, Matrices { stride, is_row_major }: Matrices) -> u32 {
    let measure = table.get(ty);
    let Some(index) = measure.matrix.filter(|_| measure.ends_in_matrix) else {
        return measure.size;
    };
    let matrix = Type(ty.0.cx.inst(index));
    let rows = matrix.element().and_then(Type::count).unwrap_or(1);
    measure.size.wrapping_add(match is_row_major {
        true => rows.wrapping_sub(1).wrapping_mul(stride).wrapping_add(line_size(matrix, true)),
        false => matrix.count().unwrap_or(0).wrapping_mul(stride),
    })
}

fn member_alignment(
    table: &TypeTable<Measure>,
    ty: Type,
    matrices: Matrices,
    packing: Packing,
) -> u32 {
    let aligned_as = ty.scalar().filter(|_| packing.is_relaxed).unwrap_or(ty);
    table.get(aligned_as).alignment[usize::from(matrices.is_row_major)].max(1)
}

fn measure(
    table: &TypeTable<Measure>,
    ty: Type,
    packing: Packing,
    handle_bits: Option<u32>,
) -> Measure {
    let plain = |size, alignment| Measure { size, alignment: [alignment; 2], ..Measure::default() };
    let pad = |it: u32| {
        if packing.is_padded { it.checked_next_multiple_of(16).unwrap_or(it) } else { it }
    };
    let vector = |scalar: u32, count: Option<u32>| match count {
        _ if packing.is_scalar => scalar,
        Some(count @ 0..=2) => scalar * count,
        Some(_) => scalar * 4,
        None => scalar,
    };
    if ty.storage_class().is_some() {
        return plain(8, 8);
    }
    let (element, scalar) = (ty.element(), ty.width().unwrap_or(0) / 8);
    let part = element.map(|it| table.get(it)).unwrap_or_default();
    match ty.op() {
        Op::TypeInt | Op::TypeFloat => plain(scalar, scalar),
        Op::TypeVector | Op::TypeVectorIdEXT => {
            plain(scalar.wrapping_mul(ty.count().unwrap_or(0)), vector(scalar, ty.count()))
        }
        Op::TypeMatrix => {
            let row = vector(element.and_then(Type::width).unwrap_or(0) / 8, ty.count());
            let alignment = [part.alignment[0], row].map(pad);
            Measure { size: 0, ends_in_matrix: true, alignment, matrix: Some(ty.0.index) }
        }
        Op::TypeArray | Op::TypeRuntimeArray => {
            let (alignment, count) = (part.alignment.map(pad), constant(ty.0.operand_at(3)));
            let Some(count) = count else {
                return Measure { size: 0, ends_in_matrix: false, alignment, ..part };
            };
            let stride = stride_decoration(ty).and_then(bytes).unwrap_or(0);
            let size = count.wrapping_sub(1).wrapping_mul(stride).wrapping_add(part.size);
            Measure { size, alignment, ..part }
        }
        Op::TypeStruct => {
            let (mut alignment, mut last_offset, mut end) = (1, 0, 0);
            for (member, part) in (0..).zip(ty.members()) {
                let decorations = ty.member_decorations(member);
                let matrices = Matrices::of(decorations);
                alignment = pad(alignment.max(member_alignment(table, part, matrices, packing)));
                match offset_decoration(decorations).and_then(bytes) {
                    Some(offset) if offset < last_offset => {}
                    Some(offset) => {
                        (last_offset, end) =
                            (offset, offset.wrapping_add(size(table, part, matrices)))
                    }
                    None => (last_offset, end) = (u32::MAX, 0),
                }
            }
            plain(end, alignment)
        }
        op => match (handle_bits, descriptor(ty.0)) {
            (Some(bits), _)
                if matches!(op, Op::TypeImage | Op::TypeSampler | Op::TypeSampledImage) =>
            {
                plain(bits / 8, bits / 8)
            }
            (_, Some(layout)) => plain(layout.size, layout.alignment),
            _ => plain(0, 1),
        },
    }
}
