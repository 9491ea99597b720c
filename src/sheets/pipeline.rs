//! Pipeline state: its facts, its bindings and its dependency tables.

use crate::model::{BindingRange, Body, Cell, PipelineState, Section, Table};

pub fn sections(state: &PipelineState) -> Vec<Section> {
    let mut sections = vec![Section::new("Runtime information", Body::Facts(state.facts.clone()))];
    if !state.resources.is_empty() {
        sections.push(Section::new("Bindings", Body::Table(bindings(&state.resources))));
    }
    let matrices = state.matrices.iter();
    sections
        .extend(matrices.map(|matrix| Section::new(&matrix.title, Body::Matrix(matrix.clone()))));
    sections
}

fn bindings(ranges: &[BindingRange]) -> Table {
    let row = |range: &BindingRange| {
        let last = |upper: &u32| match *upper {
            u32::MAX => "unbounded".to_owned(),
            register => register.to_string(),
        };
        let cells = [
            Cell::plain(&range.kind),
            Cell::plain(&range.shape.clone().unwrap_or_default()),
            Cell::plain(&range.space),
            Cell::plain(&range.lower),
            Cell::of(&range.upper, last),
        ];
        (range.span, cells)
    };
    Table::new(
        ["Binding", "Kind", "Space", "First register", "Last register"],
        ranges.iter().map(row),
    )
}
