//! Whether shaders fit together: each stage with the next, and all with their root signature.

mod conflicts;
mod coverage;
mod stages;
mod wiring;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::Serialize;

use self::stages::Stage;
use crate::model::{
    Code, Diagnostic, Interface, Order, Problems, Severity, Shader, Span, codes, counted,
};

/// Every pair is checked, so more would be slow, and is no pipeline.
pub const MOST_STAGES: usize = 64;

codes! {
    TOO_MANY = "link/too-many": "More stages were given than one check takes.";
    DAMAGED = "link/damaged": "A shader is damaged, so what it declares cannot be trusted.";
    NO_ROOT_SIGNATURE = "link/no-root-signature": "The file given as the root signature holds none.";
    SIGNATURES_DIFFER = "link/root-signatures-differ": "Stages embed different root signatures.";
}

pub(crate) fn codes() -> impl Iterator<Item = &'static Code> {
    [CODES, stages::CODES, wiring::CODES, conflicts::CODES, coverage::CODES].into_iter().flatten()
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct LinkReport {
    /// The shaders' names, which findings and pins refer to by index.
    pub names: Vec<String>,
    pub boards: Vec<Board>,
    pub findings: Problems<Finding>,
    pub unchecked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Finding {
    pub shader: usize,
    pub diagnostic: Diagnostic,
}

/// Two columns wired together: outputs and inputs, or root parameters and resources.
#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Board {
    pub from: Column,
    pub to: Column,
    pub wires: Vec<Wire>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Column {
    pub title: String,
    pub shader: usize,
    pub pins: Vec<Pin>,
}

#[derive(Clone, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Pin {
    pub label: String,
    pub detail: String,
    pub is_faulty: bool,
    #[serde(flatten)]
    pub span: Span,
}

/// Joins two pins, by their index.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, BorshSerialize, BorshDeserialize)]
pub struct Wire {
    pub from: usize,
    pub to: usize,
}

impl LinkReport {
    fn add(&mut self, shader: usize, diagnostic: Diagnostic) {
        self.findings.push_with(diagnostic.severity, || Finding { shader, diagnostic });
    }

    /// Whether something was checked, and no error found.
    pub fn fits(&self) -> bool {
        !self.findings.has_errors() && !self.boards.is_empty()
    }

    /// The verdict in a few words. It claims no more than was checked.
    pub fn summary(&self) -> String {
        match (
            self.findings.count(Severity::Error),
            self.boards.is_empty(),
            self.unchecked.is_empty(),
        ) {
            (0, true, _) => {
                "Nothing to check: no stage here feeds another, and there is no root signature"
                    .to_owned()
            }
            (0, _, true) => "They fit together".to_owned(),
            (0, _, false) => "No mismatch in what was checked".to_owned(),
            (errors, ..) => format!("They do not fit together: {}", counted(errors, "error")),
        }
    }
}

/// Checks named shaders against each other, and against the root signature of the one at index
/// `root_signature`. Without that, the first root signature among them is taken.
///
/// ```
/// use shaderscope::{Document, analysis::link};
///
/// let vertex = Document::open("vs_3_0\ndcl_position o0").unwrap();
/// let pixel = Document::open("ps_3_0\ndcl_texcoord v0").unwrap();
/// let report = link(&[("vertex", &*vertex), ("pixel", &*pixel)], None);
/// assert!(report.findings.listed()[0].diagnostic.message.contains("TEXCOORD0"));
/// ```
pub fn link(shaders: &[(&str, &dyn Shader)], root_signature: Option<usize>) -> LinkReport {
    let names = shaders.iter().map(|(name, _)| (*name).to_owned()).collect();
    let mut report = LinkReport { names, ..LinkReport::default() };
    let taken = shaders.iter().take(MOST_STAGES + 1);
    let interfaces: Vec<Interface> = taken.map(|(_, shader)| shader.interface()).collect();
    let mut stages = Vec::new();
    for (index, ((_, shader), interface)) in shaders.iter().zip(&interfaces).enumerate() {
        if shader.diagnostics().has_errors() {
            let message = "This shader is damaged, so `validate` it first";
            report.add(index, Diagnostic::error(DAMAGED, Span::default(), message));
        } else if Some(index) != root_signature {
            stages.extend(Stage::all(index, shader.format(), interface));
            if interface.is_cut_short {
                let name = &report.names[index];
                report.unchecked.push(format!("what {name} has too much of to list"));
            }
        }
    }
    if stages.len().max(shaders.len()) > MOST_STAGES {
        let message = format!("At most {MOST_STAGES} stages are checked at once");
        report.add(0, Diagnostic::error(TOO_MANY, Span::default(), message));
        return report;
    }
    stages::mark_rivals(&mut stages);
    for (producer, consumer) in stages::pairs(&stages, &mut report) {
        wiring::check(producer, consumer, &mut report);
    }
    let parameters = cover(&stages, &interfaces, root_signature, &mut report);
    conflicts::check(&stages, &parameters, &mut report);
    report
}

/// Says, for each stage and each of its resources, which range binds it.
fn cover(
    stages: &[Stage],
    interfaces: &[Interface],
    given: Option<usize>,
    report: &mut LinkReport,
) -> Vec<Vec<Option<usize>>> {
    let global = |index: usize| {
        let signature = interfaces.get(index)?.root_signature.as_ref();
        signature.filter(|it| !it.is_local).map(|signature| (index, signature))
    };
    // One in a file of its own was surely meant to be used.
    let mut candidates: Vec<_> = (0..interfaces.len()).filter_map(global).collect();
    candidates.order_by(|&(index, _)| interfaces[index].stage.is_some());
    let Some((owner, signature)) = given.map_or(candidates.first().copied(), global) else {
        if let Some(given) = given {
            let message = "This file holds no global root signature";
            report.add(given, Diagnostic::error(NO_ROOT_SIGNATURE, Span::default(), message));
        }
        return Vec::new();
    };
    for (index, other) in candidates.into_iter().filter(|(_, it)| it.text != signature.text) {
        let message =
            format!("The root signature in here is not that of `{}`", report.names[owner]);
        let overridden = given.is_some() || interfaces[owner].stage.is_none();
        let severity = if overridden { Severity::Warning } else { Severity::Error };
        report.add(index, Diagnostic::new(severity, SIGNATURES_DIFFER, other.span, message));
    }
    stages.iter().map(|stage| coverage::check(signature, owner, stage, report)).collect()
}

/// The gaps that a shader's own root signature leaves; `None` if there is nothing to check.
pub(crate) fn uncovered(interface: &Interface) -> Option<Vec<Diagnostic>> {
    let signature = interface.root_signature.as_ref().filter(|it| !it.is_local)?;
    let stage = interface.stage.as_deref().filter(|it| coverage::applies_to(it))?;
    let ranges = Some(coverage::Ranges::of(signature, stage)).filter(|it| !it.are_too_many())?;
    let gaps = interface.resources.iter().filter_map(|it| ranges.bind(it).1);
    (!interface.is_cut_short).then(|| gaps.collect())
}
