//! A table of bits drawn as squares, labelled with semantics.

use std::rc::Rc;

use web_sys::Element;
use yew::prelude::*;

use crate::explorer::protocol::{Selection, Summary};
use crate::model::{Bits, Body, Lane, Matrix};
use crate::web::dom::{self, aria};
use crate::web::view::{View, use_view};

/// The side of a square in pixels, as in the style sheet.
const SQUARE: usize = 20;
/// Direct3D has 32 registers of four components; only a damaged table has more.
const MOST_LANES: usize = 128;

#[derive(Clone, Copy, Properties, PartialEq)]
pub struct Props {
    pub sheet: usize,
    pub section: usize,
}

/// One of a summary's matrices. Compared by identity, since a summary never changes.
#[derive(Clone)]
struct Shared(Rc<Summary>, Props);

impl Shared {
    fn get(&self) -> Option<&Matrix> {
        match &self.0.sheets.get(self.1.sheet)?.sections.get(self.1.section)?.body {
            Body::Matrix(matrix) => Some(matrix),
            _ => None,
        }
    }
}

impl PartialEq for Shared {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0) && self.1 == other.1
    }
}

/// A row, and a square in it or else all of it.
type Place = (usize, Option<usize>);

#[component]
pub fn MatrixView(props: &Props) -> Html {
    let view = use_view();
    let shared = Shared(view.summary.clone(), *props);
    let Some(matrix) = shared.get() else { return Html::default() };
    let (height, width) = (matrix.rows.len().min(MOST_LANES), matrix.columns.len().min(MOST_LANES));
    let chosen = chosen_place(&view, matrix);

    let select = view.on({
        let shared = shared.clone();
        move |view, place| {
            shared.get().into_iter().for_each(|matrix| view.select(selection(matrix, place)))
        }
    });
    let onclick = {
        let select = select.clone();
        move |event: MouseEvent| {
            let column = dom::number_at(&event, "data-column").map(|column| column as usize);
            let column =
                column.or(dom::closest(&event, ".squares").map(|row| column_under(&event, &row)));
            let column = column.map(|column| column.min(width.saturating_sub(1)));
            dom::number_at(&event, "data-row").inspect(|row| select.emit((*row as usize, column)));
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let (down, right) = (dom::row_step(&event, 4), dom::column_step(&event));
        if down.or(right).is_some() {
            event.prevent_default();
            event.stop_propagation();
            let moved = |from: usize, step: Option<i32>, count: usize| {
                from.saturating_add_signed(step.unwrap_or(0) as isize).min(count.saturating_sub(1))
            };
            select.emit(chosen.map_or((0, Some(0)), |(row, column)| {
                (moved(row, down, height), Some(column.map_or(0, |at| moved(at, right, width))))
            }));
        }
    };
    let row = |row: usize| {
        let chosen = chosen.filter(|(chosen, _)| *chosen == row).map(|(_, column)| column);
        html! { <Row matrix={shared.clone()} {row} {chosen} /> }
    };
    html! {
        <>
            <p class="caption" role="status">{caption(matrix, chosen)}</p>
            <div class="matrix" role="group" aria-label={matrix.title.clone()} tabindex="0"
                style={format!("--columns:{width}")} {onclick} {onkeydown}>
                {column_heads(&matrix.columns[..width])}
                {for (0..height).map(row)}
            </div>
            if (height, width) != (matrix.rows.len(), matrix.columns.len()) {
                <p class="caption">{format!("The first {height} × {width} squares; the tree has the rest.")}</p>
            }
        </>
    }
}

fn column_under(event: &MouseEvent, squares: &Element) -> usize {
    (f64::from(event.client_x()) - squares.get_bounding_client_rect().left()) as usize / SQUARE
}

fn selection(matrix: &Matrix, (row, column): Place) -> Selection {
    let row = matrix.row_span(row);
    column.map_or(row.into(), |column| {
        let (span, bits) = Bits::place(row.offset, column as u64, 1);
        Selection { span, bits: Some(bits) }
    })
}

fn chosen_place(view: &View, matrix: &Matrix) -> Option<Place> {
    let row = (0..matrix.rows.len()).find(|row| view.is_within(matrix.row_span(*row)))?;
    let bits = view.selection()?.bit_range();
    let column = (bits.start - u64::from(matrix.row_span(row).offset) * 8) as usize;
    Some((row, Some(column).filter(|at| bits.end - bits.start == 1 && *at < matrix.columns.len())))
}

fn caption(matrix: &Matrix, chosen: Option<Place>) -> Html {
    let Some((row, column)) = chosen else {
        return html! { "Each square is one bit: does its row affect its column? Select one to see it." };
    };
    let (verb, affected) = match (column, matrix.affected_by(row)) {
        (Some(at), _) if matrix.is_set(row, at) => (" affects ", matrix.columns[at].to_string()),
        (Some(at), _) => (" does not affect ", matrix.columns[at].to_string()),
        (None, affected) if affected.is_empty() => (" affects nothing", affected),
        (None, affected) => (" affects ", affected),
    };
    html! { <><b>{matrix.rows[row].to_string()}</b>{verb}<b>{affected}</b></> }
}

/// A register's free components go with the element before them.
fn same_element(lane: &Lane, next: &Lane) -> bool {
    lane.register == next.register && (lane.semantic == next.semantic || next.semantic.is_empty())
}

fn column_heads(columns: &[Lane]) -> Html {
    let element = |lanes: &[Lane]| {
        const LETTER: usize = 7;
        let (Lane { register, semantic, .. }, width) = (&lanes[0], lanes.len() * SQUARE);
        let class = (semantic.len() * LETTER > width + LETTER).then_some("upright");
        html! {
            <span {class} style={format!("width:{width}px")} title={format!("{register} {semantic}")}>{semantic}</span>
        }
    };
    html! {
        <>
            <div class="heads">{for columns.chunk_by(same_element).map(element)}</div>
            <div class="letters">{for columns.iter().map(|lane| html! { <code>{&lane.component}</code> })}</div>
        </>
    }
}

#[derive(Properties, PartialEq)]
struct RowProps {
    matrix: Shared,
    row: usize,
    /// Whether the selection is in this row, and if so in which square.
    chosen: Option<Option<usize>>,
}

/// Only the set squares are elements, and a row is redrawn only when the selection meets it.
#[component]
fn Row(&RowProps { ref matrix, row, chosen }: &RowProps) -> Html {
    let Some(matrix) = matrix.get() else { return Html::default() };
    let lane = &matrix.rows[row];
    let starts = row == 0 || !same_element(&matrix.rows[row - 1], lane);
    let square = |column: usize| {
        let (is_set, is_chosen) = (matrix.is_set(row, column), chosen == Some(Some(column)));
        (is_set || is_chosen).then(|| html! {
            <i class={is_set.then_some("set")} data-column={column.to_string()} aria-current={aria(is_chosen)}
                style={format!("--column:{column}")} title={format!("{lane} → {}", matrix.columns[column])} />
        })
    };
    html! {
        <div class={classes!("matrix-row", starts.then_some("starts"), chosen.map(|_| "chosen"))}
            data-row={row.to_string()}>
            <span class="lane" title={lane.to_string()}>
                if starts {
                    <code>{&lane.register}</code>
                    <span>{&lane.semantic}</span>
                }
                <code class="letter">{&lane.component}</code>
            </span>
            <span class="squares">{for (0..matrix.columns.len().min(MOST_LANES)).filter_map(square)}</span>
        </div>
    }
}
