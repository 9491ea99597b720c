//! Outputs wired to inputs, root parameters to resources, and what does not fit.

use yew::prelude::*;

use super::Show;
use crate::analysis::{Board, Column, Finding, LinkReport, Pin, Wire};
use crate::explorer::excerpt;
use crate::model::{Span, counted};
use crate::web::detail::emphasised;
use crate::web::open_file::Place;

/// A signature has at most 128 elements. The findings still name faults past this.
const MOST_PINS: usize = 160;
const MOST_BOARDS: usize = 24;

pub fn view(report: &LinkReport, show: &Show) -> Html {
    let finding = |Finding { shader, diagnostic }: &Finding| {
        html! {
            <div class={classes!("problem", diagnostic.severity.name())}>
                <button data-finding={diagnostic.code.to_string()} onclick={opener(show, *shader, diagnostic.span)}>
                    <span class="severity" role="img" aria-label={diagnostic.severity.name()} />
                    <span class="message">{emphasised(&diagnostic.message)}</span>
                    <code class="place">{excerpt(&report.names[*shader], 60)}</code>
                </button>
            </div>
        }
    };
    let boards = report.boards.iter().filter(|it| !it.to.pins.is_empty());
    let undrawn = boards.clone().count().saturating_sub(MOST_BOARDS);
    html! {
        <>
            <div>{for report.findings.listed().iter().map(finding)}</div>
            if report.findings.omitted() > 0 {
                <p class="caption">{counted(report.findings.omitted(), "more problem")}{" not listed"}</p>
            }
            <div class="boards">{for boards.take(MOST_BOARDS).map(|it| board(report, it, show))}</div>
            if undrawn > 0 {
                <p class="caption">{counted(undrawn, "more pair")}{" checked but not drawn"}</p>
            }
        </>
    }
}

fn opener(show: &Show, shader: usize, span: Span) -> Callback<MouseEvent> {
    show.reform(move |_| (shader, Place { selection: Some(span.into()), tab: None }))
}

fn board(report: &LinkReport, Board { from, to, wires }: &Board, show: &Show) -> Html {
    let column = |Column { title, shader, pins }: &Column| {
        let pin = |Pin { label, detail, is_faulty, span }: &Pin| {
            html! {
                <button class={classes!("pin", is_faulty.then_some("faulty"))} onclick={opener(show, *shader, *span)}>
                    <b>{excerpt(label, 80)}</b><span>{excerpt(detail, 80)}</span>
                </button>
            }
        };
        html! {
            <div>
                <h3>{excerpt(title, 80)}<small>{excerpt(&report.names[*shader], 80)}</small></h3>
                <div>{for pins.iter().take(MOST_PINS).map(pin)}</div>
                if pins.len() > MOST_PINS {
                    <p class="caption">{format!("and {} more", pins.len() - MOST_PINS)}</p>
                }
            </div>
        }
    };
    // A row is two units high, and the drawing is stretched to fit.
    let wire = |wire: &Wire| {
        let [start, end] = [wire.from, wire.to].map(|row| row * 2 + 1);
        let class = to.pins[wire.to].is_faulty.then_some("faulty");
        html! { <path {class} d={format!("M0 {start}C1 {start} 1 {end} 2 {end}")} /> }
    };
    let rows = from.pins.len().max(to.pins.len()).min(MOST_PINS);
    html! {
        <div class="board" style={format!("--pins:{rows}")}>
            {column(from)}
            <svg viewBox={format!("0 0 2 {}", rows * 2)} preserveAspectRatio="none" aria-hidden="true">
                {for wires.iter().filter(|it| it.from.max(it.to) < rows).map(wire)}
            </svg>
            {column(to)}
        </div>
    }
}
