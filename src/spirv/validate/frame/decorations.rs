//! Every decoration, by what it is on. Groups are spread over their targets.

use super::{Context, Inst, Operand, Trust, Type};
use crate::model::{Diagnostic, Order, codes};
use crate::spirv::grammar::{Decoration, Op, OperandKind};
use crate::spirv::{Id, IdMap, Instruction, Section};

codes! {
    TOO_MANY = "spirv/decoration-limit": "Decoration groups apply more decorations than can be checked.";
}

/// One decoration on one id or member.
#[derive(Clone, Copy)]
pub struct Decorated<'a> {
    pub kind: Decoration,
    pub target: Id,
    pub member: Option<u32>,
    /// The `OpDecorate` or the like. For a group's decoration, the one on the group.
    pub inst: Inst<'a>,
}

impl<'a> Decorated<'a> {
    /// The word that says which decoration it is.
    pub fn operand(self) -> Operand<'a> {
        self.inst.operand_at(kind_word(self.inst.op()))
    }

    /// From 0.
    pub fn parameter(self, n: usize) -> Operand<'a> {
        self.inst.operand_at(self.operand().word + 1 + n)
    }

    /// The word of its first parameter.
    pub fn value(self) -> u32 {
        self.parameter(0).literal()
    }

    /// Whether no error has been found in its instruction.
    pub fn is_sound(self) -> bool {
        self.inst.trust() == Trust::Sound
    }
}

/// Some decorations, sorted by target, member, kind and place in the file.
#[derive(Clone, Copy)]
pub struct Decorations<'a> {
    cx: &'a Context<'a>,
    rows: &'a [Row],
    /// Of these rows, and maybe of others.
    kinds: Kinds,
}

/// A bit for each kind, which the rare ones share. Most questions get a "no" from it.
type Kinds = u64;

fn bit(kind: Decoration) -> Kinds {
    1 << kind.0.min(63)
}

impl<'a> Decorations<'a> {
    /// The first of a kind. Only for the decorations of one id or one member.
    #[inline]
    pub fn get(self, kind: Decoration) -> Option<Decorated<'a>> {
        if self.kinds & bit(kind) == 0 { None } else { self.search(kind) }
    }

    fn search(self, kind: Decoration) -> Option<Decorated<'a>> {
        let rows = &self.rows[self.rows.partition_point(|row| row.kind < kind)..];
        Self { rows, ..self }.next().filter(|found| found.kind == kind)
    }

    /// Whichever ids and members they are on.
    pub fn of_kind(self, kind: Decoration) -> impl Iterator<Item = Decorated<'a>> {
        let rows = if self.kinds & bit(kind) == 0 { &[] } else { self.rows };
        Self { rows, ..self }.filter(move |it| it.kind == kind)
    }

    #[inline]
    pub fn has(self, kind: Decoration) -> bool {
        self.get(kind).is_some()
    }

    /// The first parameter of [`Self::get`].
    pub fn value(self, kind: Decoration) -> Option<u32> {
        self.get(kind).map(Decorated::value)
    }
}

impl<'a> Iterator for Decorations<'a> {
    type Item = Decorated<'a>;

    fn next(&mut self) -> Option<Decorated<'a>> {
        let &Row { target, slot, kind, index } = self.rows.split_off_first()?;
        Some(Decorated { kind, target, member: slot.checked_sub(1), inst: self.cx.inst(index) })
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Row {
    target: Id,
    /// 0 for the id itself, or 1 more than a member's number.
    slot: u32,
    kind: Decoration,
    index: u32,
}

pub(super) struct DecorationIndex {
    rows: Vec<Row>,
    kinds: Kinds,
    /// For each id, its place in `targets`, whose first has no decoration.
    places: IdMap<u32>,
    targets: Vec<Target>,
}

/// The rows of an id itself, and those of its members.
#[derive(Clone, Copy, Default)]
struct Target {
    bounds: [u32; 3],
    kinds: [Kinds; 2],
}

fn kind_word(op: Op) -> usize {
    if matches!(op, Op::Decorate | Op::DecorateId | Op::DecorateString) { 2 } else { 3 }
}

fn takes_string(decoration: u32) -> bool {
    let parameters = Decoration(decoration).entry().map_or(&[][..], |entry| entry.operands());
    parameters.first().is_some_and(|first| first.kind == OperandKind::LiteralString)
}

fn in_slot(rows: &[Row], target: Id, slot: u32) -> &[Row] {
    let rest = &rows[rows.partition_point(|row| (row.target, row.slot) < (target, slot))..];
    &rest[..rest.partition_point(|row| (row.target, row.slot) == (target, slot))]
}

impl DecorationIndex {
    #[inline(never)]
    fn of(cx: &Context) -> Self {
        let regions = cx.module.regions().iter().filter(|it| it.section == Section::Annotations);
        let mut rows = Vec::with_capacity(regions.map(|it| it.instructions.len()).sum());
        let mut group_uses = Vec::new();
        for raw in cx.module.section(Section::Annotations) {
            let word = kind_word(raw.opcode());
            match raw.opcode() {
                Op::GroupDecorate | Op::GroupMemberDecorate => group_uses.push(raw),
                Op::DecorationGroup | Op::Nop => {}
                Op::DecorateString | Op::MemberDecorateString if !takes_string(raw.word(word)) => {}
                op if op.entry().is_some() => rows.push(Row {
                    target: raw.id(1),
                    slot: if word == 2 { 0 } else { raw.word(2).saturating_add(1) },
                    kind: Decoration(raw.word(word)),
                    index: raw.index(),
                }),
                _ => {}
            }
        }
        rows.order();
        if !group_uses.is_empty() {
            let spread = spread_groups(cx, &rows, &group_uses);
            rows.extend(spread);
            rows.order();
        }
        let (mut places, mut targets) =
            (cx.module.id_map(), Vec::with_capacity(rows.len().min(64) + 1));
        targets.push(Target::default());
        let (mut start, mut all_kinds) = (0, 0);
        for rows in rows.chunk_by(|a, b| a.target == b.target) {
            let mut target =
                Target { bounds: [start, start, start + rows.len() as u32], kinds: [0; 2] };
            for row in rows {
                target.bounds[1] += u32::from(row.slot == 0);
                target.kinds[usize::from(row.slot != 0)] |= bit(row.kind);
                all_kinds |= bit(row.kind);
            }
            places.set(rows[0].target, targets.len() as u32);
            targets.push(target);
            start = target.bounds[2];
        }
        Self { rows, kinds: all_kinds, places, targets }
    }
}

/// Decorations times targets can be the square of the file's size, so there is a limit.
fn spread_groups(cx: &Context, direct: &[Row], uses: &[Instruction]) -> Vec<Row> {
    const MOST: usize = 1 << 21;
    let mut rows = Vec::new();
    for raw in uses.iter().filter(|raw| !raw.is_malformed()) {
        let group = in_slot(direct, raw.id(1), 0);
        let step = if raw.opcode() == Op::GroupDecorate { 1 } else { 2 };
        for target in raw.words()[2..].chunks(step) {
            if rows.len() + group.len() > MOST {
                let message = format!("Groups apply more than `{MOST}` decorations");
                let problem = Diagnostic::error(TOO_MANY, raw.span(), message);
                cx.report(problem.at_instruction(raw.index()));
                return rows;
            }
            let slot = target.get(1).map_or(0, |member| member.saturating_add(1));
            rows.extend(group.iter().map(|&row| Row { target: Id(target[0]), slot, ..row }));
        }
    }
    rows
}

impl Context<'_> {
    #[inline(always)]
    fn decoration_index(&self) -> &DecorationIndex {
        self.analyses.decorations.get_or_init(|| DecorationIndex::of(self))
    }

    #[inline(always)]
    fn decorations_on(&self, id: Id, on_members: bool) -> Decorations<'_> {
        let (index, side) = (self.decoration_index(), usize::from(on_members));
        let Target { bounds, kinds } = &index.targets[index.places.get(id) as usize];
        let rows = &index.rows[bounds[side] as usize..bounds[side + 1] as usize];
        Decorations { cx: self, rows, kinds: kinds[side] }
    }

    /// Those on `id` itself, without its members'.
    pub fn decorations_of(&self, id: Id) -> Decorations<'_> {
        self.decorations_on(id, false)
    }

    pub fn all_decorations(&self) -> Decorations<'_> {
        let DecorationIndex { rows, kinds, .. } = self.decoration_index();
        Decorations { cx: self, rows, kinds: *kinds }
    }
}

impl<'a> Inst<'a> {
    /// Those on its result.
    #[inline]
    pub fn decorations(self) -> Decorations<'a> {
        self.cx.decorations_on(self.raw().result().unwrap_or_default(), false)
    }
}

impl<'a> Type<'a> {
    /// Those on the type itself, without its members'.
    pub fn decorations(self) -> Decorations<'a> {
        self.0.decorations()
    }

    pub fn member_decorations(self, member: u32) -> Decorations<'a> {
        let all = self.all_member_decorations();
        Decorations { rows: in_slot(all.rows, self.0.raw().id(1), member.saturating_add(1)), ..all }
    }

    /// Those of all members, to iterate over.
    pub fn all_member_decorations(self) -> Decorations<'a> {
        self.0.cx.decorations_on(self.0.raw().id(1), true)
    }
}
