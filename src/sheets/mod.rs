//! Lays out an overview and an interface as [`Sheet`]s.

mod layout;
mod pipeline;
mod resources;
mod signatures;

use crate::model::{Body, Interface, Overview, Section, Sheet};

/// The sheets that have something to show, the overview first.
pub fn sheets(overview: &Overview, interface: &Interface) -> Vec<Sheet> {
    let facts = overview.groups.iter().filter(|group| !group.facts.is_empty());
    let facts = facts.map(|group| Section::new(&group.title, Body::Facts(group.facts.clone())));
    [
        ("Overview", facts.collect()),
        ("Signatures", signatures::sections(interface)),
        ("Resources", resources::sections(interface)),
        ("Pipeline state", interface.pipeline_state.iter().flat_map(pipeline::sections).collect()),
    ]
    .into_iter()
    .filter(|(_, sections): &(_, Vec<_>)| !sections.is_empty())
    .map(|(title, sections)| Sheet { title: title.to_owned(), sections })
    .chain(interface.extra_sheets.iter().cloned())
    .collect()
}
