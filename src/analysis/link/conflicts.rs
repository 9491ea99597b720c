//! One binding that two stages declare in different ways.

use hashbrown::HashMap;

use super::LinkReport;
use super::stages::Stage;
use crate::model::{Diagnostic, Resource, codes};

codes! {
    KIND = "binding/conflict": "Two stages declare one binding as different kinds of resource.";
    LAYOUT = "binding/layout": "Two stages place a member of one buffer at different offsets.";
}

/// A shader may take only one half of it.
const COMBINED: &str = "combined image sampler";
const HALVES: [&str; 2] = ["sampler", "sampled image"];

/// `ranges` says which root range binds each resource of each stage. Direct3D's stages share a
/// register only through one; Vulkan's always do.
pub fn check(stages: &[Stage], ranges: &[Vec<Option<usize>>], report: &mut LinkReport) {
    let mut first_seen = HashMap::new();
    for (at, stage) in stages.iter().enumerate() {
        for (index, resource) in stage.interface.resources.iter().enumerate() {
            let range = ranges.get(at).and_then(|ranges| *ranges.get(index)?);
            let Some(register) = resource.register.value else { continue };
            if resource.class.is_some() && range.is_none() {
                continue;
            }
            let key = (range, resource.space.value, register);
            let &mut (other_stage, other) = first_seen.entry(key).or_insert((stage, resource));
            // Two of one stage are alternatives, and in one file aliases are meant.
            if other_stage.shader != stage.shader && other_stage.name != stage.name {
                let conflict = kinds(resource, other, other_stage)
                    .or_else(|| layouts((stage, resource), (other_stage, other)));
                conflict.into_iter().for_each(|conflict| report.add(stage.shader, conflict));
            }
        }
    }
}

fn kinds(ours: &Resource, theirs: &Resource, their_stage: &Stage) -> Option<Diagnostic> {
    let [a, b] = [ours, theirs].map(|it| it.kind.value.as_str());
    let is_half = |whole, half| whole == COMBINED && HALVES.contains(&half);
    let are_halves = HALVES.contains(&a) && HALVES.contains(&b);
    // A stripped shader tells its kinds in other words.
    let are_comparable =
        ours.class.is_none() || ours.name.value.is_empty() == theirs.name.value.is_empty();
    let agree = a == b || is_half(a, b) || is_half(b, a) || are_halves;
    let message = format!(
        "`{}` is declared as `{a}`, but the {} has `{}` at the same binding as `{b}`",
        ours.name.value,
        their_stage.title(),
        theirs.name.value
    );
    (are_comparable && !agree).then(|| Diagnostic::error(KIND, ours.span, message))
}

fn layouts(ours: (&Stage, &Resource), theirs: (&Stage, &Resource)) -> Option<Diagnostic> {
    let [our_buffer, their_buffer] = [ours, theirs].map(|(stage, resource)| {
        let name = Some(&resource.name.value).filter(|name| !name.is_empty())?;
        stage.interface.buffers.iter().find(|buffer| buffer.name == *name)
    });
    let offsets: HashMap<_, _> =
        their_buffer?.members.iter().map(|it| (&it.name, it.offset)).collect();
    our_buffer?.members.iter().filter(|it| !it.name.is_empty()).find_map(|member| {
        let offset = offsets.get(&member.name).filter(|&&offset| offset != member.offset)?;
        let message = format!(
            "`{}.{}` is at offset {}, but at {offset} in the {}",
            ours.1.name.value,
            member.name,
            member.offset,
            theirs.0.title()
        );
        Some(Diagnostic::warning(LAYOUT, member.span, message))
    })
}
