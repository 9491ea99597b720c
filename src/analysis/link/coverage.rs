//! Each resource against the root parameter that binds it.

use super::stages::Stage;
use super::{Board, Column, LinkReport, Pin, Wire};
use crate::model::{
    Diagnostic, Format, RegisterClass, Resource, RootParameter, RootParameterKind, RootRange,
    RootSignature, codes,
};

codes! {
    ABSENT = "binding/absent": "No root parameter binds a resource's register.";
    SPACE = "binding/wrong-space": "A resource's register is bound, but in another space.";
    TOO_SHORT = "binding/range-too-short": "No one range binds all of an array of resources.";
    VISIBILITY = "binding/visibility": "The parameter that binds a resource is for another stage.";
    DENIED = "binding/denied": "A root flag keeps a stage from the resources that it uses.";
    NEEDS_TABLE = "binding/needs-table": "A texture or typed buffer is bound by a root descriptor.";
}

/// Each resource is tried against each range, so a damaged file must not have too many.
const MOST_RANGES: usize = 4096;

/// A library's functions may add local root signatures, which only a state object tells.
pub fn applies_to(stage: &str) -> bool {
    stage != "library"
}

/// A root signature's ranges, as one stage meets them.
pub struct Ranges<'a> {
    signature: &'a RootSignature,
    stage: &'a str,
    /// Each with its parameter, and the index of that.
    all: Vec<(&'a RootRange, &'a RootParameter, usize)>,
}

impl<'a> Ranges<'a> {
    pub fn of(signature: &'a RootSignature, stage: &'a str) -> Self {
        let parameters = signature.parameters.iter().chain(&signature.static_samplers).enumerate();
        let all = parameters
            .flat_map(|(index, it)| it.ranges.iter().map(move |range| (range, it, index)))
            .collect();
        Self { signature, stage, all }
    }

    pub fn are_too_many(&self) -> bool {
        self.all.len() > MOST_RANGES
    }

    /// The range that binds `resource` or comes nearest to it, and what is amiss.
    pub fn bind(&self, resource: &Resource) -> (Option<usize>, Option<Diagnostic>) {
        let (Some(class), Some(first)) = (resource.class, resource.register.value) else {
            return (None, None);
        };
        // Of an unbounded array, only the first must be there.
        let last = first.saturating_add(resource.count.value.unwrap_or(1).saturating_sub(1));
        let space = resource.space.value;
        let meets = |range: &RootRange| range.first.value <= last && first <= range.last();
        let holds = |range: &RootRange| range.first.value <= first && last <= range.last();
        let sees = |it: &RootParameter| it.visibility.value.is_none_or(|only| only == self.stage);
        let nearest = (self.all.iter().enumerate().rev())
            .filter(|(_, (range, ..))| range.class == class && meets(range))
            .max_by_key(|(_, (range, it, _))| (range.space.value == space, sees(it), holds(range)));
        let registers = registers(class, first, last, space);
        let subject = match resource.name.value.as_str() {
            "" => format!("The resource at {registers}"),
            name => format!("`{name}` at {registers}"),
        };
        let gap = |code, why: String| {
            Some(Diagnostic::error(code, resource.span, format!("{subject} {why}")))
        };
        let Some((index, &(range, parameter, _))) = nearest else {
            return (None, gap(ABSENT, "is not in the root signature".to_owned()));
        };
        let (name, stage) = (self.name(index), self.stage);
        let is_denied = self.signature.denied_stages.value.contains(&stage)
            && parameter.kind != RootParameterKind::StaticSampler;
        let gap = if range.space.value != space {
            gap(
                SPACE,
                format!("is not bound: {name} has that register in space {}", range.space.value),
            )
        } else if let Some(only) = parameter.visibility.value.filter(|_| !sees(parameter)) {
            gap(
                VISIBILITY,
                format!("is bound by {name} for the {only} stage, not the {stage} stage"),
            )
        } else if !holds(range) {
            gap(TOO_SHORT, format!("is only partly bound: {name} has {}", registers_of(range)))
        } else if is_denied {
            gap(DENIED, format!("is bound by {name}, but a root flag denies the {stage} stage"))
        } else if parameter.kind == RootParameterKind::Descriptor && is_typed(resource) {
            gap(NEEDS_TABLE, format!("is typed and needs a table, but {name} is a root descriptor"))
        } else {
            None
        };
        (Some(index), gap)
    }

    fn name(&self, range: usize) -> String {
        let index = self.all[range].2;
        match index.checked_sub(self.signature.parameters.len()) {
            Some(sampler) => format!("static sampler {sampler}"),
            None => format!("parameter {index}"),
        }
    }

    fn pin(&self, index: usize) -> Pin {
        let (range, parameter, _) = self.all[index];
        let kind = match parameter.kind {
            RootParameterKind::Table => "table, ",
            RootParameterKind::Constants(_) => "constants, ",
            RootParameterKind::Descriptor => "descriptor, ",
            RootParameterKind::StaticSampler | RootParameterKind::Unknown => "",
        };
        let only = parameter.visibility.value.map(|it| format!(", {it} only")).unwrap_or_default();
        let detail = format!("{kind}{}{only}", registers_of(range));
        Pin { label: self.name(index), detail, is_faulty: false, span: range.span }
    }
}

/// Says which range binds each of the stage's resources.
pub fn check(
    signature: &RootSignature,
    owner: usize,
    stage: &Stage,
    report: &mut LinkReport,
) -> Vec<Option<usize>> {
    let ranges = Ranges::of(signature, stage.name);
    let is_for_direct3d_12 = matches!(stage.format, Format::Dxbc | Format::Dxil);
    if !is_for_direct3d_12 || !applies_to(stage.name) || ranges.are_too_many() {
        let name = &report.names[stage.shader];
        report.unchecked.push(format!("the root signature against {name}"));
        return Vec::new();
    }
    let (mut pins, mut wires, mut bound) = (Vec::new(), Vec::new(), Vec::new());
    for (to, resource) in stage.interface.resources.iter().enumerate() {
        let (from, gap) = ranges.bind(resource);
        wires.extend(from.map(|from| Wire { from, to }));
        bound.push(from.filter(|_| gap.is_none()));
        let detail = match (resource.class, resource.register.value) {
            (Some(class), Some(first)) => {
                let more = resource.count.value.map_or(u32::MAX, |count| count.saturating_sub(1));
                registers(class, first, first.saturating_add(more), resource.space.value)
            }
            _ => "unassigned".to_owned(),
        };
        pins.push(Pin {
            label: resource.name.value.clone(),
            detail: format!("{}, {detail}", resource.kind.value),
            is_faulty: gap.is_some(),
            span: resource.span,
        });
        gap.into_iter().for_each(|gap| report.add(stage.shader, gap));
    }
    let parameters = (0..ranges.all.len()).map(|index| ranges.pin(index)).collect();
    report.boards.push(Board {
        from: Column { title: "root signature".to_owned(), shader: owner, pins: parameters },
        to: Column {
            title: format!("{} shader, resources", stage.name),
            shader: stage.shader,
            pins,
        },
        wires,
    });
    bound
}

fn is_typed(resource: &Resource) -> bool {
    let kind = resource.kind.value.trim_start_matches("RW").trim_start_matches("RasterizerOrdered");
    ["Texture", "Buffer", "FeedbackTexture", "typed"].iter().any(|it| kind.starts_with(it))
        && !kind.starts_with("TextureBuffer")
}

fn registers_of(range: &RootRange) -> String {
    registers(range.class, range.first.value, range.last(), range.space.value)
}

fn registers(class: RegisterClass, first: u32, last: u32, space: u32) -> String {
    let letter = char::from(class);
    let rest = match last {
        _ if last == first => String::new(),
        u32::MAX => " onwards".to_owned(),
        _ => format!(" to {letter}{last}"),
    };
    let space = if space == 0 { String::new() } else { format!(" of space {space}") };
    format!("{letter}{first}{rest}{space}")
}
