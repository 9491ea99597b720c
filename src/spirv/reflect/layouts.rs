//! The members of blocks, at the offsets and strides that their decorations give.

use super::lengths::{length, length_text};
use super::{decorated_number, member_name, name};
use crate::model::{Budget, Member, Members, Repeat};
use crate::spirv::validate::frame::*;

const DEEPEST: u32 = 16;
const POINTER_SIZE: u32 = 8;

pub(super) fn members(structure: Type, depth: u32, budget: &mut Budget) -> Members {
    let describe = |(index, ty)| {
        (depth < DEEPEST && budget.spend()).then_some(())?;
        let member = member(structure, index, ty, depth, budget);
        [&member.name, &member.type_name].into_iter().for_each(|text| budget.spend_text(text));
        Some(member)
    };
    (0..).zip(structure.members()).map_while(describe).collect()
}

/// Up to the end of the member that ends last.
pub(super) fn size(members: &[Member]) -> u32 {
    members.iter().map(|member| member.offset.saturating_add(member.size)).max().unwrap_or(0)
}

fn member(structure: Type, index: u32, whole: Type, depth: u32, budget: &mut Budget) -> Member {
    let decorations = structure.member_decorations(index);
    let (mut ty, mut arrays, mut lengths) = (whole, Vec::new(), String::new());
    while let Some(element) =
        ty.element().filter(|_| ty.is_array() && arrays.len() < DEEPEST as usize)
    {
        let stride = ty.decorations().value(Decoration::ArrayStride).unwrap_or(0);
        arrays.push(Repeat { count: length(ty), stride });
        lengths += &format!("[{}]", length_text(ty));
        ty = element;
    }
    let members = members(ty, depth + 1, budget);
    let bytes = |ty: Type, count: u32| count.saturating_mul(ty.width().unwrap_or(32) / 8);
    let (vectors, unit_size) = match (ty.op(), ty.element()) {
        (Op::TypeMatrix, Some(column)) => {
            let (columns, rows) = (ty.count().unwrap_or(0), column.count().unwrap_or(0));
            let (count, each) = if decorations.has(Decoration::RowMajor) {
                (rows, columns)
            } else {
                (columns, rows)
            };
            let stride = decorations.value(Decoration::MatrixStride).unwrap_or(bytes(column, each));
            (Some(Repeat { count: Some(count), stride }), bytes(column, each))
        }
        (Op::TypeStruct, _) => (None, size(&members)),
        _ if ty.storage_class().is_some() => (None, POINTER_SIZE),
        _ => (None, bytes(ty, ty.count().unwrap_or(0))),
    };
    let outermost = arrays.first().or(vectors.as_ref());
    let offset = decorated_number(decorations, Decoration::Offset);
    let row_major =
        if vectors.is_some() && decorations.has(Decoration::RowMajor) { "row_major " } else { "" };
    Member {
        name: member_name(structure, index).value,
        offset: offset.map_or(0, |offset| offset.value),
        size: outermost
            .map_or(unit_size, |repeat| repeat.count.unwrap_or(0).saturating_mul(repeat.stride)),
        type_name: format!("{row_major}{}{lengths}", type_name(ty)),
        span: offset.map_or(structure.0.raw().word_span(2 + index as usize), |offset| offset.span),
        arrays,
        vectors,
        unit_size,
        members,
        ..Member::default()
    }
}

pub(super) fn type_name(ty: Type) -> String {
    match (ty.op(), ty.pointee()) {
        (Op::TypeStruct, _) => {
            Some(name(ty.0).value).filter(|it| !it.is_empty()).unwrap_or("struct".into())
        }
        (_, Some(pointee)) if pointee.op() == Op::TypeStruct => format!("{}*", type_name(pointee)),
        _ => ty.to_string(),
    }
}
