//! Holds offsets and strides to one set of rules.

use super::super::queries::*;
use super::super::resources::MISSING;
use super::LAYOUT;
use super::measure::*;
use crate::model::{Code, Order};
use crate::spirv::validate::frame::*;

use Decoration as D;

/// An error that is not reported yet, since a feature may make it legal.
pub(super) struct Fault<'a> {
    pub at: Problem<'a>,
    pub code: Code,
    pub message: String,
}

/// How a type occurs in memory.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    /// Bit `n` is set if it starts `n` bytes past a multiple of 16. Empty if it does not occur.
    starts: u16,
    /// The widest stride of its matrices by column, and by row.
    strides: [Option<u32>; 2],
}

struct Checker<'a> {
    measures: Measures<'a>,
    doubts: &'a Doubts,
    occurrences: TypeTable<Occurrences>,
    faults: Vec<Fault<'a>>,
}

/// One at most for each type. A type comes after its parts, so going backwards visits each once,
/// when all its occurrences are known.
pub(super) fn faults<'a>(
    cx: &'a Context,
    packing: Packing,
    roots: &[Type],
    doubts: &'a Doubts,
) -> Vec<Fault<'a>> {
    let (measures, occurrences) = (Measures::of(cx, packing), TypeTable::new(cx));
    let mut checker = Checker { measures, doubts, occurrences, faults: Vec::new() };
    roots.iter().for_each(|&root| checker.occurs(root, 1, Matrices::default()));
    for (_, ty) in cx.type_declarations().rev().filter(|&(it, ty)| it == ty.0 && is_sound(it)) {
        let occurrences = checker.occurrences.get(ty);
        let _ = match ty.op() {
            _ if occurrences.starts == 0 => continue,
            Op::TypeStruct => checker.check_structure(ty, occurrences.starts),
            Op::TypeArray | Op::TypeRuntimeArray => checker.check_array(ty, occurrences),
            _ => continue,
        };
    }
    checker.faults
}

impl<'a> Checker<'a> {
    fn occurs(&mut self, ty: Type, starts: u16, matrices: Matrices) {
        let known = self.occurrences.get_mut(ty);
        known.starts |= starts;
        let widest = &mut known.strides[usize::from(matrices.is_row_major)];
        *widest = Some(matrices.stride).max(*widest);
    }

    fn refuse(&mut self, at: Problem<'a>, message: String) -> Check {
        self.faults.push(Fault { at, code: LAYOUT, message });
        Err(Stop)
    }

    fn lacks(&mut self, at: Operand<'a>, member: Option<u32>, any: &[D]) -> Check {
        any.iter().try_for_each(|&kind| self.doubts.rule_out(kind))?;
        let message =
            format!("{} is in a buffer, so it needs {}", subject(at.inst, member), any_of(any));
        self.faults.push(Fault { at: at.into(), code: MISSING, message });
        Err(Stop)
    }

    fn check_structure(&mut self, structure: Type<'a>, starts: u16) -> Check {
        let (mut placed, mut outcome) = (Vec::with_capacity(member_count(structure.0)), Ok(()));
        for (member, ty) in (0..).zip(structure.members()) {
            let decorations = structure.member_decorations(member);
            outcome =
                outcome.and_then(|()| self.check_decorated(structure, member, ty, decorations));
            if let Some(offset) = offset_decoration(decorations).and_then(bytes) {
                self.occurs(ty, starts.rotate_left(offset), Matrices::of(decorations));
                placed.push((offset, member));
            }
        }
        outcome?;
        placed.order();
        let mut free = 0;
        for (place, &(offset, member)) in placed.iter().enumerate() {
            let is_last = place + 1 == member_count(structure.0);
            free = self.check_member(structure, member, Slot { offset, free, starts, is_last })?;
        }
        Ok(())
    }

    fn check_decorated(
        &mut self,
        structure: Type<'a>,
        member: u32,
        ty: Type,
        decorations: Decorations,
    ) -> Check {
        let needed: &[D] = match self.measures.matrix_in(ty) {
            _ if offset_decoration(decorations).is_none() => &[D::Offset],
            None => return Ok(()),
            _ if !decorations.has(D::RowMajor) && !decorations.has(D::ColMajor) => {
                &[D::RowMajor, D::ColMajor]
            }
            _ if Matrices::of(decorations).stride == 0 => &[D::MatrixStride],
            _ => return Ok(()),
        };
        self.lacks(member_operand(structure.0, member), Some(member), needed)
    }

    /// Where the next member may start.
    fn check_member(&mut self, structure: Type<'a>, member: u32, slot: Slot) -> Check<u32> {
        let (operand, decorations) =
            (member_operand(structure.0, member), structure.member_decorations(member));
        let ty = Type(operand.inst.cx.lookup(operand.id()).ok_or(Stop)?);
        let (Slot { offset, free, .. }, matrices) = (slot, Matrices::of(decorations));
        let (size, alignment) =
            (self.measures.size(ty, matrices), self.measures.alignment(ty, matrices));
        let packing = self.measures.packing;
        let straddles = |start: u32| start != 0 && start.saturating_add(size) > 16;
        let starts = set_bits(slot.starts.rotate_left(offset).into()).map(u32::trailing_zeros);

        let mut at = Problem::from(operand)
            .see(offset_decoration(decorations).ok_or(Stop)?.inst, "its offset");
        let rule = if ty.op() == Op::TypeRuntimeArray && !slot.is_last {
            at = at.vuid("StandaloneSpirv-OpTypeRuntimeArray-04680");
            "a runtime array must have the highest offset".to_owned()
        } else if offset % alignment != 0 {
            at = at.vuid_in_vulkan(alignment_vuid(ty));
            format!("expected a multiple of `{alignment}`")
        } else if offset < free {
            format!("the member before it takes the bytes up to `{free}`")
        } else if packing.is_relaxed && ty.is_vector() && starts.into_iter().any(straddles) {
            "a vector must not straddle a 16-byte boundary".to_owned()
        } else {
            if let Some(matrix) = self.measures.matrix_in(ty) {
                self.check_matrix(matrix, matrices, decorations)?;
            }
            let end = offset.wrapping_add(size);
            let is_rounded =
                !packing.is_scalar && matches!(ty.op(), Op::TypeArray | Op::TypeStruct);
            return Ok(if is_rounded {
                end.checked_next_multiple_of(alignment).unwrap_or(0)
            } else {
                end
            });
        };
        let subject = subject(structure.0, Some(member));
        self.refuse(at, format!("{subject}, a `{ty}`, is at offset `{offset}`; {rule}")).map(|()| 0)
    }

    fn check_matrix(&mut self, matrix: Type<'a>, matrices: Matrices, member: Decorations) -> Check {
        let decorated = member.get(D::MatrixStride).ok_or(Stop)?;
        let least = line_size(matrix, matrices.is_row_major);
        self.check_stride(matrix, decorated, least, self.measures.alignment(matrix, matrices))
    }

    fn check_stride(
        &mut self,
        ty: Type<'a>,
        decorated: Decorated,
        least: u32,
        alignment: u32,
    ) -> Check {
        let (stride, least) = (bytes(decorated).ok_or(Stop)?, least.max(1));
        if stride >= least && stride % alignment == 0 {
            return Ok(());
        }
        self.refuse(
            Problem::from(ty.0).see(decorated.inst, "its stride"),
            format!("`{ty}` has the stride `{stride}`; expected a multiple of `{alignment}`, at least `{least}`"),
        )
    }

    fn check_array(
        &mut self,
        array: Type<'a>,
        Occurrences { starts, strides }: Occurrences,
    ) -> Check {
        let (element, decorated) = (array.element().ok_or(Stop)?, stride_decoration(array));
        let stride = decorated.map_or(Some(0), bytes).ok_or(Stop)?;
        let steps = 0..array.count().unwrap_or(1).clamp(1, 16);
        let starts = steps.fold(0, |all, step| all | starts.rotate_left(step.wrapping_mul(stride)));
        for (stride, is_row_major) in strides.into_iter().zip([false, true]) {
            let Some(stride) = stride else { continue };
            let matrices = Matrices { stride, is_row_major };
            let (least, alignment) =
                (self.measures.size(element, matrices), self.measures.alignment(array, matrices));
            let outcome = match decorated {
                Some(decorated) => self.check_stride(array, decorated, least, alignment),
                None => self.lacks(array.0.operand_at(0), None, &[D::ArrayStride]),
            };
            // After a wrong stride, only the first element's place is certain.
            self.occurs(element, if outcome.is_ok() { starts } else { 1 }, matrices);
            outcome?;
        }
        Ok(())
    }
}

/// Empty for all but descriptors.
fn alignment_vuid(member: Type) -> &'static str {
    match member.op() {
        Op::TypeSampler => "RuntimeSpirv-samplerDescriptorAlignment-11476",
        Op::TypeImage => "RuntimeSpirv-imageDescriptorAlignment-11477",
        Op::TypeBufferEXT => "RuntimeSpirv-bufferDescriptorAlignment-11478",
        Op::TypeAccelerationStructureKHR => "RuntimeSpirv-bufferDescriptorAlignment-11479",
        Op::TypeTensorARM => "RuntimeSpirv-tensorDescriptorAlignment-11480",
        _ => "",
    }
}

/// A member's place in its structure.
#[derive(Clone, Copy)]
struct Slot {
    offset: u32,
    /// Where the member before it ends.
    free: u32,
    /// Of the structure.
    starts: u16,
    is_last: bool,
}
