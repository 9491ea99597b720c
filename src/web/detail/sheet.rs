//! Draws a [`Sheet`](crate::model::Sheet): facts, tables and register grids, all selectable.

use yew::prelude::*;

use super::layout::layout;
use super::matrix::MatrixView;
use super::problems::headline;
use crate::model::{
    Body, COMPONENTS, Cell, Fact, PackedElement, PackedRegister, Row, Section, Span, Table,
    components,
};
use crate::web::dom::{self, aria};
use crate::web::view::{View, use_view};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub index: usize,
}

#[component]
pub fn SheetView(&Props { index }: &Props) -> Html {
    let view = use_view();
    let sheet = use_node_ref();
    let walk = [
        dom::walk_with_keys(&sheet, ".pick", ["ArrowLeft", "ArrowRight"]),
        dom::walk_with_keys(&sheet, ".pick-row", ["ArrowUp", "ArrowDown"]),
    ];
    let onkeydown =
        move |event: KeyboardEvent| walk.iter().for_each(|walk| walk.emit(event.clone()));
    // One listener for the whole sheet, which may have thousands of cells.
    let onclick = view.on(|view, event: MouseEvent| {
        if let (Some(offset), Some(length)) =
            (dom::number_at(&event, "data-at"), dom::number_at(&event, "data-size"))
        {
            view.select(Span::new(offset, length));
        }
    });
    let section = |(at, Section { title, note, body }): (usize, &Section)| {
        let body = match body {
            Body::Facts(facts) => {
                let runs = facts.chunk_by(|a, b| a.label == b.label);
                let facts = runs.flat_map(|run| run.iter().enumerate());
                html! { <div class="facts">{for facts.map(|(at, it)| fact(&view, it, at > 0))}</div> }
            }
            Body::Table(shown) => table(&view, shown),
            Body::Packing(registers) => packing(&view, registers),
            Body::Layout(rows) => layout(&view, rows),
            Body::Text(lines) => {
                let line = |line: &Cell| {
                    pick(&view, "div", classes!("pick-row"), line.span, html! { {&line.text} })
                };
                html! { <div class="source-text">{for lines.iter().map(line)}</div> }
            }
            Body::Matrix(_) => html! { <MatrixView sheet={index} section={at} /> },
        };
        html! {
            <section class={title.is_empty().then_some("continues")}>
                if !title.is_empty() {
                    <h3>{title}</h3>
                }
                if let Some(note) = note {
                    <p class="caption">{note}</p>
                }
                {body}
            </section>
        }
    };
    html! {
        <div class="sheet" ref={sheet} tabindex="0" {onclick} {onkeydown}>
            if index == 0 {
                <h2>{&view.summary.title}</h2>
                <p class="verdict">{headline(&view)}</p>
            }
            {for view.summary.sheets.get(index).iter().flat_map(|sheet| &sheet.sections).enumerate().map(section)}
        </div>
    }
}

/// An element that selects `span` when it is clicked; a plain one if no bytes stand behind it.
pub fn pick(view: &View, tag: &'static str, class: Classes, span: Span, content: Html) -> Html {
    if span.is_empty() {
        return html! { <@{tag} class={class.contains("slot").then_some(class)}>{content}</@> };
    }
    html! {
        <@{tag} {class} tabindex="-1" aria-current={aria(view.is_within(span))}
            data-at={span.offset.to_string()} data-size={span.length.to_string()}>{content}</@>
    }
}

/// A label that repeats the one above is kept for screen readers only.
fn fact(view: &View, fact: &Fact, is_again: bool) -> Html {
    let class = is_again.then_some("again");
    let content = html! { <><span {class}>{&fact.label}</span><span>{&fact.value}</span></> };
    pick(view, "div", classes!("pick-row"), fact.span, content)
}

fn table(view: &View, table: &Table) -> Html {
    let row = |row: &Row| {
        // A name is stored apart from its record, yet belongs to the row.
        let named = row.cells.iter().any(|cell| view.is_within(cell.span));
        let cells = row
            .cells
            .iter()
            .map(|cell| pick(view, "td", classes!("pick"), cell.span, html! { {&cell.text} }));
        pick(
            view,
            "tr",
            classes!("pick-row", named.then_some("related")),
            row.span,
            cells.collect(),
        )
    };
    html! {
        <table>
            <thead><tr>{for table.columns.iter().map(|column| html! { <th>{column}</th> })}</tr></thead>
            <tbody>{for table.rows.iter().map(row)}</tbody>
        </table>
    }
}

fn packing(view: &View, registers: &[PackedRegister]) -> Html {
    let mut count = 0;
    let mut element = |element: &PackedElement| {
        count += 1;
        let mask = element.mask & 0xF;
        let columns = mask.trailing_zeros().min(3)
            ..(8 - mask.leading_zeros()).max(mask.trailing_zeros().min(3) + 1);
        let lanes = columns.clone().map(
            |bit| html! { <i class={(element.used_mask >> bit & 1 == 1).then_some("used")} /> },
        );
        let title = format!("{}.{}", element.name, components(mask));
        let content = html! { <><span {title}>{&element.name}</span><span class="lanes">{for lanes}</span></> };
        let class = classes!("pick", "slot", dom::colour_class(1 + (count % 7) as u8));
        html! {
            <div style={format!("grid-column:{}/{}", columns.start + 2, columns.end + 2)}>
                {pick(view, "div", class, element.span, content)}
            </div>
        }
    };
    let register = |register: &PackedRegister| {
        html! { <div class="register"><code>{&register.name}</code>{for register.elements.iter().map(&mut element)}</div> }
    };
    html! {
        <div class="packing">
            <div class="register ruler"><code />{for COMPONENTS.map(|letter| html! { <code>{letter}</code> })}</div>
            {for registers.iter().map(register)}
        </div>
    }
}
