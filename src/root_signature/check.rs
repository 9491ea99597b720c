//! The rules by which Direct3D 12 refuses a root signature.

use std::collections::BTreeMap;

use super::schema::{Form, Key, OPEN, PARAMETERS, STAGES, STATIC_SAMPLER};
use super::{BUDGET, Record, RootSignature};
use crate::model::{Diagnostic, Order, RegisterClass, codes};

codes! {
    VALUE = "root-signature/illegal-value": "A field of a root signature has an unknown or illegal value.";
    FLAGS = "root-signature/illegal-flags": "Flags of a root signature are unknown, or do not go together.";
    MIXED = "root-signature/mixed-table": "A descriptor table holds both samplers and views.";
    RANGE = "root-signature/range-overflow": "A range is empty, runs past the last register, or follows an unbounded one.";
    OVERLAP = "root-signature/overlap": "Two parts of a root signature bind one register for one stage.";
    COST = "root-signature/too-costly": "The parameters take more than 64 DWORDs.";
}

const DESCRIPTORS_VOLATILE: u32 = 1;
const DATA_STATIC: u32 = 8;
const DATA_FLAGS: u32 = 0xE;
const KEEPS_BOUNDS_CHECKS: u32 = 1 << 16;
const FIRST_RESERVED_SPACE: u32 = 0xFFFF_FFF0;

type Report<'a> = &'a mut dyn FnMut(Diagnostic);

impl RootSignature {
    pub(super) fn check(&self, report: Report) {
        let form = Key::RootFlags.attribute().form;
        if !form.knows(self.flags.value) {
            let message =
                format!("The flags `{}` include unknown ones", form.spell(self.flags.value));
            report(Diagnostic::error(FLAGS, self.flags.span, message));
        }
        for record in self.records() {
            let is_unknown = record.code.value as usize >= PARAMETERS.len();
            check_type(record, is_unknown, "parameter", report);
            check_values(record, report);
            check_table(&record.ranges, report);
        }
        self.check_overlaps(report);
        let mut total = 0;
        let first_over = self.parameters.iter().find(|parameter| {
            total += u64::from(parameter.cost());
            total > BUDGET
        });
        if let Some(parameter) = first_over.filter(|_| !self.is_local()) {
            let message = format!(
                "The parameters take {} DWORDs, but a device takes only {BUDGET}",
                self.cost()
            );
            // Microsoft's compilers and serializer pass it.
            report(Diagnostic::warning(COST, parameter.span, message));
        }
    }

    /// Sweeps each space's ranges in order, keeping the one that reaches furthest for each visibility.
    fn check_overlaps(&self, report: Report) {
        let mut spaces = BTreeMap::<_, Vec<_>>::new();
        for record in self.records() {
            let visibility = record[Key::Visibility].value as usize;
            for binding in record.bindings().iter().filter(|it| it[Key::Count].value != 0) {
                if let Some(range) = binding.range().filter(|_| visibility < STAGES.len()) {
                    let bindings = spaces.entry((range.class, range.space.value)).or_default();
                    bindings.push((range.first.value, range.last(), visibility, binding));
                }
            }
        }
        for mut bindings in spaces.into_values() {
            bindings.order_by(|&(first, ..)| first);
            let mut furthest: [Option<(u32, &Record)>; STAGES.len()] = Default::default();
            for (first, last, visibility, binding) in bindings {
                let rivals =
                    (0..STAGES.len()).filter(|&at| at == visibility || at * visibility == 0);
                if let Some((_, other)) =
                    rivals.filter_map(|at| furthest[at]).find(|it| it.0 >= first)
                {
                    let (own, others) = (binding.registers(), other.registers());
                    let message = format!("`{own}` overlaps `{others}`, and a stage sees both");
                    let problem = Diagnostic::error(OVERLAP, binding.place(Key::Register), message);
                    report(problem.related(other.place(Key::Register), "the other one"));
                }
                if furthest[visibility].is_none_or(|(end, _)| end < last) {
                    furthest[visibility] = Some((last, binding));
                }
            }
        }
    }
}

fn check_type(record: &Record, is_unknown: bool, what: &str, report: Report) {
    if is_unknown {
        let message = format!("`{}` is no known type of {what}", record.code.value);
        report(Diagnostic::error(VALUE, record.code.span, message));
    }
}

fn check_values(record: &Record, report: Report) {
    let apart = (*record.clause != STATIC_SAMPLER).then_some(Key::Visibility);
    for key in record.clause.stored.iter().copied().chain(apart) {
        let (attribute, value) = (key.attribute(), record[key].value);
        let is_flags = matches!(attribute.form, Form::Flags(_));
        // Only a comparison filter reads its function, and then it needs one.
        let compares = record[Key::Filter].value >> 7 == 1;
        let fault = match key {
            Key::Comparison if !compares => None,
            _ if !attribute.form.knows(value) => Some("is not known"),
            Key::Comparison if value == 0 => Some("does not suit a comparison filter"),
            Key::Space if value >= FIRST_RESERVED_SPACE => Some("is reserved for the system"),
            Key::Anisotropy if value > 16 => Some("is over 16"),
            Key::Bias if !(-16.0..=15.99).contains(&f32::from_bits(value)) => {
                Some("is outside -16 to 15.99")
            }
            Key::DescriptorFlags | Key::RangeFlags => flag_conflict(value, record.clause.class),
            _ => None,
        };
        if let Some(fault) = fault {
            let message = format!("`{}={}` {fault}", attribute.name, attribute.form.spell(value));
            report(Diagnostic::error(
                if is_flags { FLAGS } else { VALUE },
                record.place(key),
                message,
            ));
        }
    }
}

fn flag_conflict(flags: u32, class: Option<RegisterClass>) -> Option<&'static str> {
    let is_volatile = flags & DESCRIPTORS_VOLATILE != 0;
    match (flags & DATA_FLAGS).count_ones() {
        1.. if class == Some(RegisterClass::Sampler) => {
            Some("speaks of data, which a sampler lacks")
        }
        2.. => Some("has more than one of the `DATA_` flags"),
        _ if is_volatile && flags & DATA_STATIC != 0 => {
            Some("promises static data behind volatile descriptors")
        }
        _ if is_volatile && flags & KEEPS_BOUNDS_CHECKS != 0 => {
            Some("calls the descriptors both volatile and static")
        }
        _ => None,
    }
}

fn check_table(ranges: &[Record], report: Report) {
    const END: u64 = 1 << 32;
    let holds_samplers = |range: &Record| Some(range.clause.class? == RegisterClass::Sampler);
    let mut known = ranges.iter().filter_map(|range| Some((range, holds_samplers(range)?)));
    if let Some((first, kind)) = known.next()
        && let Some((odd, _)) = known.find(|(_, other)| *other != kind)
    {
        let message = "Samplers and views cannot share a table, as they lie in different heaps";
        report(Diagnostic::error(MIXED, odd.span, message).related(first.span, "its first range"));
    }
    let mut next = 0;
    for range in ranges {
        check_type(range, range.clause.class.is_none(), "range", report);
        check_values(range, report);
        let [count, first, offset] =
            [Key::Count, Key::Register, Key::Offset].map(|key| range[key].value);
        let start = if offset == OPEN { next } else { offset.into() };
        next = if count == OPEN { END } else { start + u64::from(count) };
        let (key, fault) = match count {
            0 => (Key::Count, "has no descriptors"),
            _ if start >= END => (Key::Offset, "follows an unbounded range, so it needs an offset"),
            OPEN => continue,
            _ if u64::from(first) + u64::from(count) > END => {
                (Key::Count, "runs past the last register")
            }
            _ if next > END => (Key::Count, "runs past the largest offset"),
            _ => continue,
        };
        report(Diagnostic::error(
            RANGE,
            range.place(key),
            format!("The range `{}` {fault}", range.registers()),
        ));
    }
}
