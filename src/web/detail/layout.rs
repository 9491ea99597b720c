//! A buffer drawn as rows of 16 bytes.

use yew::prelude::*;

use super::sheet::pick;
use crate::model::{LayoutCell, LayoutRow, counted};
use crate::web::dom::colour_class;
use crate::web::view::View;

pub fn layout(view: &View, rows: &[LayoutRow]) -> Html {
    let cell = |cell: &LayoutCell| {
        let LayoutCell { bytes, label, type_name, unused, .. } = cell;
        let class = classes!(
            "pick",
            "slot",
            colour_class(1 + (cell.member % 7) as u8),
            unused.then_some("unused")
        );
        let title = format!("{type_name} {label}{}", if *unused { " (unused)" } else { "" });
        html! {
            <div style={format!("grid-column:{}/{}", bytes.start + 2, bytes.end + 2)} {title}>
                {pick(view, "div", class, cell.span, html! { <span>{label}</span> })}
            </div>
        }
    };
    let row = |row: &LayoutRow| {
        let title = (row.repeats > 1).then(|| counted(row.repeats, "row"));
        html! {
            <div class={classes!("register", (row.repeats > 1).then_some("repeats"))} {title}>
                <code>{row.offset}</code>
                {for row.cells.iter().map(cell)}
            </div>
        }
    };
    html! {
        <div class="layout">
            <div class="register ruler"><code />{for [0, 4, 8, 12].map(|at| html! { <code>{"+"}{at}</code> })}</div>
            {for rows.iter().map(row)}
        </div>
    }
}
