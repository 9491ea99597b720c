//! One stage's outputs against the next one's inputs.

use hashbrown::HashMap;

use super::stages::Stage;
use super::{Board, Column, LinkReport, Pin, Wire};
use crate::model::{
    Code, Diagnostic, Format, Linkage, SignatureElement as Element, Span, codes, components,
};

codes! {
    MISSING = "link/missing": "A stage takes an input that the stage before does not give.";
    REGISTER = "link/register": "An input and its output are in different registers.";
    MASK = "link/mask": "An input takes components that its output does not have.";
    TYPE = "link/type": "An input and its output differ in type or precision.";
    UNWRITTEN = "link/unwritten": "A stage reads components that the stage before declares but never writes.";
}

/// What Direct3D supplies itself when no stage does.
const SUPPLIED: [&str; 15] = [
    "SV_Barycentrics",
    "SV_Coverage",
    "SV_DomainLocation",
    "SV_GSInstanceID",
    "SV_InnerCoverage",
    "SV_IsFrontFace",
    "SV_OutputControlPointID",
    "SV_PrimitiveID",
    "SV_RenderTargetArrayIndex",
    "SV_SampleIndex",
    "SV_ShadingRate",
    "SV_ViewID",
    "SV_ViewportArrayIndex",
    "VFACE",
    "VPOS",
];

/// What an input and an output must share to be a pair.
#[derive(PartialEq, Eq, Hash)]
enum Key {
    Semantic(String, u32),
    BuiltIn(String),
    /// With one of its components.
    Location(Option<u32>, u32),
}

struct Pair<'a> {
    producer: &'a Stage<'a>,
    consumer: &'a Stage<'a>,
    linkage: Linkage,
}

pub fn check(producer: &Stage, consumer: &Stage, report: &mut LinkReport) {
    let pair = Pair { producer, consumer, linkage: consumer.interface.linkage };
    let per_primitive = if producer.is_mesh() { producer.patch_constants } else { &[] };
    let outputs: Vec<_> = producer.outputs.iter().chain(per_primitive).collect();
    pair.wire(["outputs", "inputs"], &outputs, consumer.inputs, report);
    if consumer.is_domain() && !consumer.patch_constants.is_empty() {
        let outputs: Vec<_> = producer.patch_constants.iter().collect();
        pair.wire(["patch constants"; 2], &outputs, consumer.patch_constants, report);
    }
}

impl Pair<'_> {
    fn wire(
        &self,
        [given, taken]: [&str; 2],
        outputs: &[&Element],
        inputs: &[Element],
        report: &mut LinkReport,
    ) {
        // In reverse, so that the first stream, which is the one rasterized by default, wins.
        let by_key: HashMap<Key, usize> = (outputs.iter().enumerate().rev())
            .flat_map(|(index, output)| self.keys(output).into_iter().map(move |key| (key, index)))
            .collect();
        let (mut pins, mut wires) = (Vec::new(), Vec::new());
        for (to, input) in inputs.iter().enumerate() {
            let from = self.keys(input).iter().find_map(|key| by_key.get(key).copied());
            let faults = match from {
                Some(from) => self.mismatches(outputs[from], input),
                None => self.missing(input).into_iter().collect(),
            };
            wires.extend(from.map(|from| Wire { from, to }));
            pins.push(Pin { is_faulty: !faults.is_empty(), ..self.pin(input) });
            for mut fault in faults {
                if self.producer.has_rival {
                    fault.message += &format!(" (in `{}`)", report.names[self.producer.shader]);
                }
                report.add(self.consumer.shader, fault);
            }
        }
        let column = |stage: &Stage, what, pins| Column {
            title: format!("{}, {what}", stage.title().replace('`', "")),
            shader: stage.shader,
            pins,
        };
        let from = column(self.producer, given, outputs.iter().map(|it| self.pin(it)).collect());
        report.boards.push(Board { from, to: column(self.consumer, taken, pins), wires });
    }

    fn keys(&self, element: &Element) -> Vec<Key> {
        match (self.linkage, &element.system_value.value) {
            (Linkage::Semantic, _) => {
                vec![Key::Semantic(element.name.value.to_ascii_uppercase(), element.index.value)]
            }
            (Linkage::Location, Some(built_in)) => vec![Key::BuiltIn(built_in.clone())],
            (Linkage::Location, None) => (0..4)
                .filter(|component| element.mask.value >> component & 1 == 1)
                .map(|component| Key::Location(element.register.value, component))
                .collect(),
        }
    }

    fn is_supplied(&self, input: &Element) -> bool {
        match self.linkage {
            Linkage::Semantic => {
                SUPPLIED.iter().any(|it| it.eq_ignore_ascii_case(&input.name.value))
            }
            Linkage::Location => input.system_value.value.is_some(),
        }
    }

    fn place(&self, element: &Element) -> String {
        let mask = components(element.mask.value);
        match (element.register.value, self.linkage) {
            (Some(register), Linkage::Semantic) => format!("register {register}.{mask}"),
            (Some(location), Linkage::Location) => format!("location {location}.{mask}"),
            (None, _) => mask,
        }
    }

    fn pin(&self, element: &Element) -> Pin {
        let place = match element.register.value {
            None if self.is_supplied(element) => "built-in".to_owned(),
            _ => self.place(element),
        };
        let detail = format!("{}, {place}", type_of(element));
        Pin { label: element.label(self.linkage), detail, is_faulty: false, span: element.span }
    }

    fn missing(&self, input: &Element) -> Option<Diagnostic> {
        let label = input.label(self.linkage);
        let (from, to) = (self.producer.title(), self.consumer.title());
        let message = match self.linkage {
            Linkage::Semantic => {
                format!("The {to} takes `{label}`, which the {from} does not give")
            }
            Linkage::Location => format!(
                "The {to} takes `{label}` at {}, where the {from} gives nothing",
                self.place(input)
            ),
        };
        (!self.is_supplied(input)).then(|| Diagnostic::error(MISSING, input.span, message))
    }

    fn mismatches(&self, output: &Element, input: &Element) -> Vec<Diagnostic> {
        if self.linkage == Linkage::Location && self.is_supplied(input) {
            return Vec::new();
        }
        let label = input.label(self.linkage);
        let (from, to) = (self.producer.title(), self.consumer.title());
        let differs = |code: Code, field: Span, [ours, theirs]: [String; 2]| {
            let message = format!("`{label}` is {ours} in the {to}, but {theirs} in the {from}");
            Diagnostic::error(code, if field.is_empty() { input.span } else { field }, message)
        };
        let places = [input, output].map(|it| format!("at {}", self.place(it)));
        let [wanted, given] = [input, output].map(|it| it.mask.value);
        // Direct3D 9 fills in what is missing, and routes by semantic, as mesh shaders do.
        let is_lenient = self.consumer.format == Format::D3d9;
        let is_routed = is_lenient || self.producer.is_mesh() && self.linkage == Linkage::Semantic;
        let fits = match is_routed {
            true => is_lenient || wanted.count_ones() <= given.count_ones(),
            false => wanted & !given == 0 && wanted.trailing_zeros() == given.trailing_zeros(),
        };
        let mut faults = Vec::new();
        let unwritten = input.used_mask.value & wanted & !output.used_mask.value;
        if !is_routed && input.register.value != output.register.value {
            faults.push(differs(REGISTER, input.register.span, places));
        } else if !fits {
            faults.push(differs(MASK, input.mask.span, places));
        } else if !is_routed && unwritten != 0 {
            let unwritten = components(unwritten);
            let message =
                format!("The {to} reads `{label}.{unwritten}`, which the {from} never writes");
            faults.push(Diagnostic::warning(UNWRITTEN, input.span, message));
        }
        if !is_lenient && type_of(input) != type_of(output) {
            let types = [input, output].map(|it| format!("`{}`", type_of(it)));
            faults.push(differs(TYPE, input.component_type.span, types));
        }
        faults
    }
}

fn type_of(element: &Element) -> &str {
    element.min_precision.value.as_ref().unwrap_or(&element.component_type.value)
}
