//! The bit tables that say which outputs depend on which inputs, and on the view ID.

use super::elements::Element;
use super::runtime::RuntimeInfo;
use super::words;
use crate::container::parts::Direction::{self, Input, Output, Patch};
use crate::container::profile::Stage;
use crate::model::{COMPONENTS, Children, Lane, Matrix, Node, PipelineState, Read, Reader, Span};

/// One table: a row for each component of `from`, and a bit for each component of `to`.
pub struct Dependencies {
    /// `None` for the view ID, which has a single row.
    from: Option<Side>,
    to: Side,
    stage: Stage,
    /// The whole rows that are there.
    span: Span,
}

#[derive(Clone, Copy)]
struct Side {
    direction: Direction,
    stream: u8,
    vectors: u32,
}

pub fn read(
    r: &mut Reader,
    info: &RuntimeInfo,
    elements: &[Vec<Element>; 3],
    tables: &mut Vec<Dependencies>,
) -> Read<()> {
    let stage = info.stage.unwrap_or_default().value;
    for (from, to) in present_tables(info, stage) {
        let (rows, stride) = (from.map_or(1, |from| from.vectors * 4), to.row_size());
        let span = Span::new(r.position(), rows.min(r.remaining().length / stride) * stride);
        let (table, file) = (Dependencies { from, to, stage, span }, r.file());
        let result = r.take(&table.label(), (rows * stride).into());
        if !span.is_empty() {
            r.attach(|| table.node(table.matrix(file, elements)));
            tables.push(table);
        }
        result?;
    }
    Ok(())
}

/// In file order. A table is left out if either side has no registers.
fn present_tables(info: &RuntimeInfo, stage: Stage) -> impl Iterator<Item = (Option<Side>, Side)> {
    let side = |direction, stream| Side {
        direction,
        stream,
        vectors: info.vectors(direction, stream).value.into(),
    };
    let (inputs, patch) = (side(Input, 0), side(Patch, 0));
    let streams = if stage == Stage::GEOMETRY { 4 } else { 1 };
    let outputs = (0..streams).map(|stream| side(Output, stream));
    let mut tables = Vec::new();
    if info.uses_view_id {
        tables.extend(outputs.clone().map(|outputs| (None, outputs)));
        tables.extend(matches!(stage, Stage::HULL | Stage::MESH).then_some((None, patch)));
    }
    if stage != Stage::MESH {
        tables.extend(outputs.map(|outputs| (Some(inputs), outputs)));
    }
    tables.extend((stage == Stage::HULL).then_some((Some(inputs), patch)));
    tables.extend((stage == Stage::DOMAIN).then_some((Some(patch), side(Output, 0))));
    tables.into_iter().filter(|(from, to)| to.vectors > 0 && from.is_none_or(|it| it.vectors > 0))
}

impl Dependencies {
    /// Where the table's raw words belong.
    pub fn slot<'a>(&self, state: &'a mut PipelineState) -> &'a mut Vec<u32> {
        let stream = usize::from(self.to.stream);
        match (self.from.map(|from| from.direction), self.to.direction) {
            (None, Patch) => &mut state.view_id_patch,
            (None, _) => &mut state.view_id_outputs[stream],
            (Some(Patch), _) => &mut state.patch_to_output,
            (Some(_), Patch) => &mut state.input_to_patch,
            (Some(_), _) => &mut state.input_to_output[stream],
        }
    }

    pub fn matrix(&self, file: &[u8], elements: &[Vec<Element>; 3]) -> Matrix {
        let view_id = || vec![Lane { semantic: "SV_ViewID".to_owned(), ..Lane::default() }];
        let mut rows = self.from.map_or_else(view_id, |from| from.lanes(elements));
        rows.truncate((self.span.length / self.to.row_size()) as usize);
        let (to, stream) = (self.noun(self.to), self.stream_suffix());
        let title = match self.from {
            Some(from) => format!("Which {}s affect which {to}s{stream}", self.noun(from)),
            None => format!("Which {to}s depend on the view ID{stream}"),
        };
        let (columns, words) = (self.to.lanes(elements), words(file, self.span));
        Matrix { title, rows, columns, offset: self.span.offset, words }
    }

    fn node(&self, mut matrix: Matrix) -> Node {
        let size = format!("{} × {}", matrix.rows.len(), matrix.columns.len());
        // Registers are shorter than semantics, and a row of the tree is narrow.
        matrix.columns.iter_mut().for_each(|lane| lane.semantic.clear());
        let rows = Children::indexed(matrix.rows.len(), move |row| {
            let affected = Some(matrix.affected_by(row)).filter(|text| !text.is_empty());
            let value = affected.map_or("none".into(), Into::into);
            Node::field(matrix.rows[row].to_string(), matrix.row_span(row), value)
        });
        Node { value: size.into(), ..Node::group(self.label(), self.span, rows) }
    }

    fn label(&self) -> String {
        let from = match self.from.map(|from| from.direction) {
            None => "View ID",
            Some(Patch) => "Patch constant",
            Some(_) => "Input",
        };
        format!("{from} → {} map{}", self.noun(self.to), self.stream_suffix())
    }

    fn noun(&self, side: Side) -> &'static str {
        side.direction.noun(Some(self.stage))
    }

    fn stream_suffix(&self) -> String {
        match self.stage {
            Stage::GEOMETRY => format!(", stream {}", self.to.stream),
            _ => String::new(),
        }
    }
}

impl Side {
    /// A bit for each component, filled up to whole words.
    fn row_size(self) -> u32 {
        self.vectors.div_ceil(8) * 4
    }

    fn lanes(self, elements: &[Vec<Element>; 3]) -> Vec<Lane> {
        let prefix = ["v", "o", "p"][self.direction as usize];
        let lane = |at: u32| Lane {
            register: format!("{prefix}{}", at / 4),
            semantic: String::new(),
            component: COMPONENTS[at as usize % 4].into(),
        };
        let mut lanes: Vec<Lane> = (0..self.vectors * 4).map(lane).collect();
        let elements = elements[self.direction as usize].iter();
        for element in elements.filter(|element| element.stream == self.stream) {
            for row in 0..element.rows {
                let register = element.register(row).map_or(usize::MAX, |it| it as usize);
                let components = lanes.chunks_mut(4).nth(register).into_iter().flatten();
                for (bit, lane) in components.enumerate() {
                    if element.mask >> bit & 1 == 1 && lane.semantic.is_empty() {
                        lane.semantic = element.semantic(row);
                    }
                }
            }
        }
        lanes
    }
}
