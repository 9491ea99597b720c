//! Every decoration, by what it is on. Groups are spread over their targets.

use super::{Context, Inst, Operand, Trust, Type};
use crate::model::{Diagnostic, codes};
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
}

impl<'a> Decorations<'a> {
    /// The first of a kind. Only for the decorations of one id or one member.
    pub fn get(self, kind: Decoration) -> Option<Decorated<'a>> {
        let rows = &self.rows[self.rows.partition_point(|row| row.kind < kind)..];
        Self { rows, ..self }.next().filter(|found| found.kind == kind)
    }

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
    /// For each id, 1 more than its place in `starts`; 0 if it has no decoration.
    places: IdMap<u32>,
    /// Where the rows of each decorated id start, and then where the last one's end.
    starts: Vec<u32>,
}

fn kind_word(op: Op) -> usize {
    if matches!(op, Op::Decorate | Op::DecorateId | Op::DecorateString) { 2 } else { 3 }
}

fn takes_string(decoration: u32) -> bool {
    let parameters = Decoration(decoration).entry().map_or(&[][..], |entry| entry.operands());
    parameters.first().is_some_and(|first| first.kind == OperandKind::LiteralString)
}

fn slots(rows: &[Row], target: Id, first: u32, last: u32) -> &[Row] {
    let rest = &rows[rows.partition_point(|row| (row.target, row.slot) < (target, first))..];
    &rest[..rest.partition_point(|row| (row.target, row.slot) <= (target, last))]
}

impl DecorationIndex {
    fn of(cx: &Context) -> Self {
        let (mut rows, mut group_uses) = (Vec::new(), Vec::new());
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
        rows.sort_unstable();
        if !group_uses.is_empty() {
            let spread = spread_groups(cx, &rows, &group_uses);
            rows.extend(spread);
            rows.sort_unstable();
        }
        let (mut places, mut starts) = (cx.module.id_map(), vec![0]);
        for own in rows.chunk_by(|a, b| a.target == b.target) {
            places.set(own[0].target, starts.len() as u32);
            starts.push(starts[starts.len() - 1] + own.len() as u32);
        }
        Self { rows, places, starts }
    }
}

/// Decorations times targets can be the square of the file's size, so there is a limit.
fn spread_groups(cx: &Context, direct: &[Row], uses: &[Instruction]) -> Vec<Row> {
    const MOST: usize = 1 << 21;
    let mut rows = Vec::new();
    for raw in uses.iter().filter(|raw| !raw.is_malformed()) {
        let group = slots(direct, raw.id(1), 0, 0);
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
    fn decoration_index(&self) -> &DecorationIndex {
        self.analyses.decorations.get_or_init(|| DecorationIndex::of(self))
    }

    #[inline]
    fn decoration_slots(&self, id: Id, first: u32, last: u32) -> Decorations<'_> {
        let index = self.decoration_index();
        let rows = match index.places.get(id) as usize {
            0 => &[],
            place => slots(
                &index.rows[index.starts[place - 1] as usize..index.starts[place] as usize],
                id,
                first,
                last,
            ),
        };
        Decorations { cx: self, rows }
    }

    /// Those on `id` itself, without its members'.
    pub fn decorations_of(&self, id: Id) -> Decorations<'_> {
        self.decoration_slots(id, 0, 0)
    }

    pub fn all_decorations(&self) -> Decorations<'_> {
        Decorations { cx: self, rows: &self.decoration_index().rows }
    }
}

impl<'a> Inst<'a> {
    /// Those on its result.
    pub fn decorations(self) -> Decorations<'a> {
        self.cx.decorations_of(self.raw().result().unwrap_or_default())
    }
}

impl<'a> Type<'a> {
    /// Those on the type itself, without its members'.
    pub fn decorations(self) -> Decorations<'a> {
        self.0.decorations()
    }

    pub fn member_decorations(self, member: u32) -> Decorations<'a> {
        let slot = member.saturating_add(1);
        self.0.cx.decoration_slots(self.0.raw().id(1), slot, slot)
    }

    /// Those of all members, to iterate over.
    pub fn all_member_decorations(self) -> Decorations<'a> {
        self.0.cx.decoration_slots(self.0.raw().id(1), 1, u32::MAX)
    }
}
