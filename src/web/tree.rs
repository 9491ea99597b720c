//! The structure pane.

use std::rc::Rc;

use yew::prelude::*;

use super::dom::{self, aria, colour_class};
use super::parts::PartActions;
use super::rows::use_rows;
use super::view::{View, use_view};
use super::viewport::{use_scroll_to, use_viewport};
use crate::explorer::protocol::{Move, Request, TreeRow};
use crate::model::Kind;

const ROW_HEIGHT: u32 = 22;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_drawn: Callback<()>,
}

#[component]
pub fn Tree(props: &Props) -> Html {
    let view = use_view();
    let focus = view.focus();
    let viewport = use_viewport(ROW_HEIGHT);
    use_scroll_to(&viewport, focus.tree_rows, focus.row, (view.chosen.serial, 0));
    let rows = use_rows(&viewport, focus.tree_revision, Request::TreeRows, Some(&props.on_drawn));

    let page = viewport.rows_per_page();
    let onkeydown = view.on(move |view, event: KeyboardEvent| {
        match (dom::row_step(&event, page), dom::column_step(&event), event.key().as_str()) {
            (Some(distance), ..) => view.apply(Move::Step(distance)),
            (_, Some(1), _) => view.apply(Move::Inward),
            (_, Some(_), _) => view.apply(Move::Outward),
            (.., "Enter") if view.focus().link.is_some() => view.follow_link(),
            (.., "Enter" | " ") => view.apply(Move::Toggle(view.focus().path.clone())),
            _ => return,
        }
        event.prevent_default();
    });
    let is_selected = |row: &TreeRow| row.path == focus.path;
    let active =
        rows.iter().any(|(_, row): &(u32, Rc<TreeRow>)| is_selected(row)).then_some("tree-cursor");
    let rows = rows.iter().map(|(index, row)| tree_row(&view, *index, row, is_selected(row)));
    html! {
        <section class="pane structure" aria-label="Structure">
            <div class="pane-title">{"Structure"}</div>
            <div class="scroller" role="tree" aria-label="Structure" aria-activedescendant={active}
                tabindex="0" ref={&viewport.node} {onkeydown}>
                {viewport.frame(rows.collect())}
            </div>
            <PartActions />
        </section>
    }
}

fn tree_row(view: &View, index: u32, row: &Rc<TreeRow>, selected: bool) -> Html {
    let clicked = row.clone();
    let onclick = view.on(move |view, event: MouseEvent| click(view, &clicked, selected, &event));
    let errors = view.errors().filter(|error| row.span.covers(*error)).count();
    let class = classes!(
        "row",
        colour_class(row.colour),
        matches!(row.kind, Kind::Padding | Kind::Unknown).then_some("unused"),
    );
    let value = classes!("value", row.link.map(|_| "link"), (errors > 0).then_some("bad"));
    let depth = row.path.len();
    html! {
        <div key={index} {class} role="treeitem" id={selected.then_some("tree-cursor")} {onclick}
            aria-level={depth.to_string()} aria-setsize={row.siblings.to_string()}
            aria-posinset={row.path.last().map(|index| (index + 1).to_string())}
            aria-expanded={row.expanded.map(aria)} aria-selected={aria(selected)}
            data-offset={row.span.offset.to_string()} data-length={row.span.length.to_string()}
            style={format!("--depth:{}", depth - 1)}>
            <span class="twisty" />
            if depth == 1 {
                <span class="swatch" />
            }
            <span class="label" title={row.label.clone()}>
                {&row.label}
                if !row.note.is_empty() {
                    <span class="note">{" "}{&row.note}</span>
                }
            </span>
            if errors > 0 && row.expanded.is_some() {
                <span class="value bad" title="Errors within">{errors}</span>
            } else {
                <span class={value} title={row.value.clone()}>{&row.value}</span>
            }
        </div>
    }
}

fn click(view: &View, row: &TreeRow, was_selected: bool, event: &MouseEvent) {
    let toggle = || view.apply(Move::Toggle(row.path.clone()));
    if row.expanded.is_some() && dom::closest(event, ".twisty").is_some() {
        return toggle();
    }
    if let Some(target) = row.link.filter(|_| dom::closest(event, ".link").is_some()) {
        view.history.record(Some(row.span.into()), target.into());
        return view.select(target);
    }
    // The second click of a double click would undo the first.
    if event.detail() < 2 {
        view.apply(Move::SelectRow(row.path.clone()));
        if row.expanded.is_some_and(|open| !open || was_selected) {
            toggle();
        }
    }
}
