//! Puts entry points in pipeline order, and says which feeds which.

use super::LinkReport;
use crate::model::{Diagnostic, Format, Interface, Order, SignatureElement, Span, codes};

codes! {
    MIXED = "link/mixed-formats": "Two stages are in formats that no pipeline takes together.";
}

/// Each step's names in Direct3D and in Vulkan.
const ORDER: [&[&str]; 5] = [
    &["vertex"],
    &["hull", "tessellation control"],
    &["domain", "tessellation evaluation"],
    &["geometry", "mesh"],
    &["pixel", "fragment"],
];
const HULL: usize = 1;
const DOMAIN: usize = 2;

pub struct Stage<'a> {
    pub shader: usize,
    pub format: Format,
    pub name: &'a str,
    /// Named only where the shader has several.
    entry: Option<&'a str>,
    /// Whether another shader has this stage too, so that a message must say which it means.
    pub has_rival: bool,
    pub interface: &'a Interface,
    pub inputs: &'a [SignatureElement],
    pub outputs: &'a [SignatureElement],
    pub patch_constants: &'a [SignatureElement],
}

impl<'a> Stage<'a> {
    pub fn all(shader: usize, format: Format, interface: &'a Interface) -> Vec<Self> {
        let stage = |name, entry, [inputs, outputs, patch_constants]: [&'a Vec<_>; 3]| Self {
            shader,
            format,
            name,
            entry,
            has_rival: false,
            interface,
            inputs,
            outputs,
            patch_constants,
        };
        let Interface { inputs, outputs, patch_constants, entry_points, .. } = interface;
        if entry_points.len() < 2 {
            let only = |name| stage(name, None, [inputs, outputs, patch_constants]);
            return interface.stage.as_deref().map(only).into_iter().collect();
        }
        let each = entry_points.iter();
        each.map(|it| {
            stage(&it.stage, Some(&it.name), [&it.inputs, &it.outputs, &it.patch_constants])
        })
        .collect()
    }

    fn step(&self) -> Option<usize> {
        ORDER.iter().position(|names| names.contains(&self.name))
    }

    pub fn is_mesh(&self) -> bool {
        self.name == "mesh"
    }

    pub fn is_domain(&self) -> bool {
        self.step() == Some(DOMAIN)
    }

    pub fn title(&self) -> String {
        let entry = self.entry.map(|entry| format!(" `{entry}`")).unwrap_or_default();
        format!("{} shader{entry}", self.name)
    }
}

pub fn mark_rivals(stages: &mut [Stage]) {
    let all: Vec<_> = stages.iter().map(|stage| (stage.step(), stage.shader)).collect();
    for stage in stages {
        stage.has_rival = all.iter().any(|it| it.0 == stage.step() && it.1 != stage.shader);
    }
}

/// Pairs each stage with those of the nearest step before it, in pipeline order.
pub fn pairs<'a>(
    stages: &'a [Stage<'a>],
    report: &mut LinkReport,
) -> Vec<(&'a Stage<'a>, &'a Stage<'a>)> {
    let mut pairs = Vec::new();
    for consumer in stages {
        let earlier = |stage: &&Stage| stage.step().is_some() && stage.step() < consumer.step();
        let nearest = stages.iter().filter(earlier).filter_map(Stage::step).max();
        for producer in stages.iter().filter(earlier).filter(|it| it.step() == nearest) {
            let (from, to) = (producer.title(), consumer.title());
            if producer.format != consumer.format {
                let [theirs, ours] = [producer, consumer].map(|stage| stage.format.title());
                let message = format!("The {to} is {ours}, but the {from} before it is {theirs}");
                report.add(consumer.shader, Diagnostic::error(MIXED, Span::default(), message));
            } else if (nearest == Some(HULL)) != consumer.is_domain() {
                report
                    .unchecked
                    .push(format!("the {from} and the {to}: a stage between is missing"));
            } else {
                pairs.push((producer, consumer));
            }
        }
    }
    pairs.order_by(|(_, consumer)| consumer.step());
    pairs
}
