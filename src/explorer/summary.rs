//! What the page needs to draw a file for the first time.

use super::protocol::{Segment, Summary};
use super::{Explorer, colour, excerpt};
use crate::model::{Badge, Body, Children, Fact, FactGroup, Section, Sheet, Span, Tone, grouped};
use crate::sheets::sheets;

const MOST_SEGMENTS: usize = 96;
/// The tree has the rest.
const MOST_ROWS: usize = 400;
const MOST_SECTIONS: usize = 100;
const MOST_TEXT_BYTES: usize = 500;

pub fn summarise(explorer: &Explorer, outline: &Children, code_lines: u32) -> Summary {
    let is_alone = explorer.document.as_ref().is_ok_and(|it| it.is_known_to_be_alone());
    let summary = Summary {
        size: Span::of(&explorer.bytes).length,
        map: file_map(outline),
        tree_rows: outline.len() as u32,
        code_lines,
        may_hold_shaders: !is_alone && !crate::intake::is_one_shader(&explorer.bytes),
        ..Summary::default()
    };
    let Ok(document) = &explorer.document else { return summary };
    let mut overview = document.overview();
    if let Some((name, _)) = &explorer.debug_file {
        let found = Fact::new("Debug file", format!("{name} (its hash matches)"), Span::default());
        overview.groups.push(FactGroup::new("Opened beside it", vec![found]));
    }
    let mut sheets = sheets(&overview, &document.interface());
    for Sheet { sections, .. } in &mut sheets {
        if sections.len() > MOST_SECTIONS {
            let title = format!(
                "And {} more, which the tree shows",
                grouped((sections.len() - MOST_SECTIONS) as u64)
            );
            sections.splice(MOST_SECTIONS.., [Section::new(title, Body::Facts(Vec::new()))]);
        }
        sections.iter_mut().for_each(fit);
    }
    overview.badges.extend(document.is_assembled().then(|| Badge::new("Assembled", Tone::Plain)));
    overview.badges.iter_mut().for_each(|badge| shorten(&mut badge.text));
    let relaxations = if document.target_envs().is_empty() { &[] } else { crate::Relaxation::ALL };
    let target_envs = document.target_envs().iter();
    Summary {
        recognised: true,
        has_graph: explorer.flow().is_some(),
        has_source: document.has_source() || explorer.debug_file.is_some(),
        has_parts: document.has_parts(),
        has_editable_text: document.has_editable_text(),
        title: excerpt(&overview.title, MOST_TEXT_BYTES),
        badges: overview.badges,
        sheets,
        target_envs: target_envs.map(|env| (env.name().to_owned(), env.to_string())).collect(),
        relaxations: relaxations
            .iter()
            .map(|it| (it.flag().to_owned(), it.help().to_owned()))
            .collect(),
        ..summary
    }
}

/// A segment for each top row. Past the first few of very many, one for each run of them.
fn file_map(outline: &Children) -> Vec<Segment> {
    const SINGLE: usize = 8;
    let count = outline.len();
    let run = count.saturating_sub(SINGLE).div_ceil(MOST_SEGMENTS - SINGLE).max(1);
    let singles = (0..count.min(SINGLE)).map(|first| (first, first));
    let runs = (SINGLE..count).step_by(run).map(|first| (first, count.min(first + run) - 1));
    let segment = |(first, last): (usize, usize)| {
        let (node, last_node) = (outline.get(first)?, outline.get(last)?);
        let mut label = excerpt(&node.label, 60);
        if last > first {
            label += &format!(" and {} more", grouped((last - first) as u64));
        }
        Some(Segment { label, span: node.span.join(last_node.span), colour: colour(first) })
    };
    singles.chain(runs).filter_map(segment).collect()
}

fn shorten(text: &mut String) {
    *text = excerpt(text, MOST_TEXT_BYTES);
}

fn fit(section: &mut Section) {
    fn cut<T>(rows: &mut Vec<T>, title: &mut String) {
        if rows.len() > MOST_ROWS {
            *title += &format!(" (the first {MOST_ROWS} of {})", grouped(rows.len() as u64));
            rows.truncate(MOST_ROWS);
        }
    }
    shorten(&mut section.title);
    section.note.iter_mut().for_each(shorten);
    match &mut section.body {
        Body::Text(lines) => {
            cut(lines, &mut section.title);
            lines.iter_mut().for_each(|line| shorten(&mut line.text));
        }
        Body::Layout(rows) => {
            cut(rows, &mut section.title);
            let cells = rows.iter_mut().flat_map(|row| &mut row.cells);
            cells.flat_map(|cell| [&mut cell.label, &mut cell.type_name]).for_each(shorten);
        }
        Body::Facts(facts) => {
            cut(facts, &mut section.title);
            facts.iter_mut().flat_map(|fact| [&mut fact.label, &mut fact.value]).for_each(shorten);
        }
        Body::Table(table) => {
            cut(&mut table.rows, &mut section.title);
            let cells = table.rows.iter_mut().flat_map(|row| &mut row.cells);
            cells.for_each(|cell| shorten(&mut cell.text));
        }
        Body::Packing(registers) => {
            cut(registers, &mut section.title);
            for register in registers {
                register.elements.truncate(8);
                register.elements.iter_mut().for_each(|element| shorten(&mut element.name));
            }
        }
        Body::Matrix(matrix) => {
            let lanes = matrix.rows.iter_mut().chain(&mut matrix.columns);
            lanes.for_each(|lane| shorten(&mut lane.semantic));
        }
    }
}
