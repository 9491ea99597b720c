//! The middle pane: a tab for each sheet, the code and the problems.

mod code;
mod editor;
mod graph;
mod layout;
mod matrix;
mod problems;
mod rules;
mod sheet;
mod source;

use std::cell::Cell;
use std::rc::Rc;

use yew::prelude::*;

use super::dom::{self, aria};
use super::open_file::Place;
use super::view::use_view;
use crate::explorer::protocol::RuleChoice;
use crate::model::grouped;
use code::Code;
use editor::Editor;
use graph::Graph;
use problems::Problems;
pub use problems::emphasised;
use sheet::SheetView;
use source::Source;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Sheet(usize),
    Code,
    Graph,
    Source,
    Edit,
    Problems,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub place: Rc<Cell<Place>>,
    pub rules: RuleChoice,
}

#[component]
pub fn Detail(props: &Props) -> Html {
    let view = use_view();
    let (sheets, has_code) = (&view.summary.sheets, view.summary.code_lines > 0);
    let current = use_state_eq(|| props.place.get().tab.unwrap_or(Tab::Sheet(0)));
    props.place.update(|place| Place { tab: Some(*current), ..place });
    // An edit can take a tab away.
    let shown = match *current {
        Tab::Sheet(index) if index >= sheets.len() => Tab::Problems,
        Tab::Code if !has_code => Tab::Problems,
        Tab::Graph if !view.summary.has_graph => Tab::Problems,
        Tab::Source if !view.summary.has_source => Tab::Problems,
        tab => tab,
    };
    // Once opened it stays, so that text that does not assemble yet is not lost.
    let has_editor = use_mut_ref(|| false);
    *has_editor.borrow_mut() |= shown == Tab::Edit;
    let total = view.verdict().map(|verdict| verdict.diagnostics.total());

    let tab = |tab: Tab, title: &str, count: Option<u32>| {
        let (is_current, current) = (shown == tab, current.setter());
        html! {
            <button role="tab" aria-selected={aria(is_current)} tabindex={if is_current { "0" } else { "-1" }}
                onclick={move |_| current.set(tab)}>
                {title}
                if let Some(count) = count {
                    <span class="count">{" "}{grouped(count.into())}</span>
                }
            </button>
        }
    };
    let problems = |docked: bool| {
        // A problem in the code is best seen beside its line.
        let current = current.setter();
        let on_instruction = move |()| {
            if has_code && !matches!(shown, Tab::Graph | Tab::Source | Tab::Edit) {
                current.set(Tab::Code);
            }
        };
        html! {
            <Problems {docked} {on_instruction} rules={props.rules.clone()} />
        }
    };
    // The list stays while a change of rules empties it, since the choice of rules is in its title.
    let has_dock = total.is_some_and(|total| total > 0) || props.rules != RuleChoice::default();
    let tabs = use_node_ref();
    let onkeydown = dom::walk_with_keys(&tabs, "[role=tab]", ["ArrowLeft", "ArrowRight"]);
    html! {
        <section class="pane detail" aria-label="Detail">
            <div class="pane-title tabs" role="tablist" ref={tabs} {onkeydown}>
                {for sheets.iter().enumerate().map(|(index, sheet)| tab(Tab::Sheet(index), &sheet.title, None))}
                {has_code.then(|| tab(Tab::Code, "Code", None))}
                {view.summary.has_graph.then(|| tab(Tab::Graph, "Graph", None))}
                {view.summary.has_source.then(|| tab(Tab::Source, "Source", None))}
                {view.summary.has_editable_text.then(|| tab(Tab::Edit, "Edit", None))}
                {tab(Tab::Problems, "Problems", total)}
            </div>
            <div class="tab-panel" role="tabpanel" aria-label="Detail">
                {match shown {
                    Tab::Sheet(index) => html! { <SheetView key={index} {index} /> },
                    Tab::Code => html! { <Code quoted={view.summary.has_source} /> },
                    Tab::Graph => html! { <Graph /> },
                    Tab::Source => html! { <><Source />{has_code.then(|| html! { <Code quoted=false /> })}</> },
                    Tab::Edit | Tab::Problems => Html::default(),
                }}
                if *has_editor.borrow() {
                    <div class="kept" hidden={shown != Tab::Edit}><Editor /></div>
                }
                if shown == Tab::Problems || has_dock {
                    {problems(shown != Tab::Problems)}
                }
            </div>
        </section>
    }
}
