//! Small questions that several families here ask.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::model::Diagnostic;
use crate::spirv::Name;
use crate::spirv::validate::frame::*;

pub(super) fn is_sound(inst: Inst) -> bool {
    inst.trust() == Trust::Sound
}

/// Of a variable.
pub(super) fn storage(variable: Inst) -> StorageClass {
    StorageClass(variable.raw().word(3))
}

/// The global variables that have no error.
pub(super) fn variables<'a>(cx: &'a Context) -> impl Iterator<Item = Inst<'a>> {
    cx.global_variables().filter(|&inst| is_sound(inst))
}

/// A structure's member, as an operand of its declaration.
pub(super) fn member_operand(structure: Inst, member: u32) -> Operand {
    structure.operand_at((member as usize).saturating_add(2))
}

/// An operand that names a structure, followed by the number of one of its members.
pub(super) fn expect_member(structure: Operand, code: crate::model::Code) -> Check {
    let (definition, number) = (structure.definition()?, structure.neighbour(1));
    let (is_structure, kind) = (definition.op() == Op::TypeStruct, definition.kind());
    let at = Problem::from(structure).once_for(definition.index);
    require!(is_structure, at, code, "{structure} is {kind}; expected a structure")?;
    let (count, member) = (member_count(definition), number.literal());
    let at = Problem::from(number).see(definition, "the structure").once_for(definition.index);
    require!(
        (member as usize) < count,
        at,
        code,
        "{number} is `{member}`, but `{}` has `{count}` members, numbered from 0",
        name(definition)
    )
}

/// Whether the id or any of its members has the decoration.
pub(super) fn has_anywhere(inst: Inst, kind: Decoration) -> bool {
    inst.decorations().has(kind)
        || Type(inst).all_member_decorations().of_kind(kind).next().is_some()
}

/// For each type, whether it or a structure directly nested in it, at any depth, has `kind`.
pub(super) fn nests_decoration(cx: &Context, kind: Decoration) -> TypeTable<bool> {
    let mut table = TypeTable::new(cx);
    if cx.all_decorations().of_kind(kind).next().is_some() {
        for ty in cx.with_opcode(Op::TypeStruct).filter_map(Inst::as_type) {
            *table.get_mut(ty) = ty.decorations().has(kind) || ty.members().any(|it| table.get(it));
        }
    }
    table
}

/// For each type, the index of what it is a sized array of, at any depth, or else its own.
pub(super) fn innermost_types(cx: &Context) -> TypeTable<u32> {
    TypeTable::of(cx, |table, ty| match ty.element() {
        Some(element) if ty.op() == Op::TypeArray => table.get(element),
        _ => ty.0.index,
    })
}

pub(super) fn name(inst: Inst<'_>) -> Name<'_> {
    inst.cx.module.name_of(inst.raw().result().unwrap_or_default())
}

/// ``"`%uv`"`` or ``"member 2 of `%Camera`"``.
pub(super) fn subject(target: Inst, member: Option<u32>) -> impl Display {
    fmt::from_fn(move |f| match member {
        Some(member) => write!(f, "member {member} of `{}`", name(target)),
        None => write!(f, "`{}`", name(target)),
    })
}

/// Where a decoration's target is declared.
#[inline]
pub(super) fn declaration<'a>(target: Inst<'a>, decorated: Decorated) -> Problem<'a> {
    let at = decorated.member.map_or(target.operand_at(0), |member| member_operand(target, member));
    Problem::from(at).see(decorated.inst, "the decoration")
}

/// ``"`A`, `B` or `C`"``.
pub(super) fn any_of<T: Display>(items: &[T]) -> impl Display {
    fmt::from_fn(move |f| {
        items.iter().enumerate().try_for_each(|(place, item)| match place {
            0 => write!(f, "`{item}`"),
            _ if place + 1 == items.len() => write!(f, " or `{item}`"),
            _ => write!(f, ", `{item}`"),
        })
    })
}

/// For something that the module lacks, and that unreadable words could not be hiding.
pub(super) fn report_missing(cx: &Context, code: crate::model::Code, message: &str) {
    if !cx.module.has_unread_words() {
        cx.report(Diagnostic::error(code, crate::spirv::Header::MAGIC_SPAN, message));
    }
}

/// For a breach of the specification that spirv-val lets pass: the verdict stays the same.
pub(super) fn warn(at: Operand, code: crate::model::Code, message: String) {
    let warning = Diagnostic::warning(code, at.inst.raw().word_span(at.word), message);
    at.inst.cx.report(warning.at_instruction(at.inst.index).in_place(at.inst.name()));
}

/// Decorations that have an error. Where one of their kind seems to be missing, they are the cause.
pub(super) struct Doubts {
    kinds: BTreeSet<Decoration>,
    is_general: bool,
}

impl Doubts {
    pub fn of(cx: &Context) -> Self {
        let kinds = cx.all_decorations().filter(|it| !it.is_sound()).map(|it| it.kind).collect();
        let is_broken = |op| cx.with_opcode(op).any(|it| !is_sound(it));
        let is_unread = |it: Inst| it.raw().is_malformed() && it.op().class() == Class::Annotation;
        let is_general = cx.module.has_unread_words()
            || cx.module.diagnostics().has_errors() && cx.instructions().any(is_unread)
            || is_broken(Op::GroupDecorate)
            || is_broken(Op::GroupMemberDecorate);
        Self { kinds, is_general }
    }

    /// Ends a check that is about to report `kind` as missing, if it may only be broken.
    pub fn rule_out(&self, kind: Decoration) -> Check {
        if self.is_general || self.kinds.contains(&kind) { Err(Stop) } else { Ok(()) }
    }
}
