//! The middle pane: a tab for each sheet, the code and the problems.

mod code;
mod layout;
mod matrix;
mod problems;
mod sheet;
mod source;

use yew::prelude::*;

use super::dom::{self, aria};
use super::view::use_view;
use crate::model::grouped;
use code::Code;
use problems::Problems;
use sheet::SheetView;
use source::Source;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Sheet(usize),
    Code,
    Source,
    Problems,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub target_env: Option<String>,
    pub on_target_env: Callback<Option<String>>,
}

#[component]
pub fn Detail(props: &Props) -> Html {
    let view = use_view();
    let (sheets, has_code) = (&view.summary.sheets, view.summary.code_lines > 0);
    let current = use_state_eq(|| if sheets.is_empty() { Tab::Problems } else { Tab::Sheet(0) });
    let total = view.verdict().map(|verdict| verdict.diagnostics.total());

    let tab = |tab: Tab, title: &str, count: Option<u32>| {
        let (is_current, current) = (*current == tab, current.setter());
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
        let current = current.clone();
        let on_instruction = move |()| {
            if has_code && *current != Tab::Source {
                current.set(Tab::Code);
            }
        };
        html! {
            <Problems {docked} {on_instruction} target_env={props.target_env.clone()}
                on_target_env={&props.on_target_env} />
        }
    };
    // The list stays while a change of rules empties it, since the choice of rules is in its title.
    let has_dock = total.is_some_and(|total| total > 0) || props.target_env.is_some();
    let tabs = use_node_ref();
    let onkeydown = dom::walk_with_keys(&tabs, "[role=tab]", ["ArrowLeft", "ArrowRight"]);
    html! {
        <section class="pane detail" aria-label="Detail">
            <div class="pane-title tabs" role="tablist" ref={tabs} {onkeydown}>
                {for sheets.iter().enumerate().map(|(index, sheet)| tab(Tab::Sheet(index), &sheet.title, None))}
                {has_code.then(|| tab(Tab::Code, "Code", None))}
                {view.summary.has_source.then(|| tab(Tab::Source, "Source", None))}
                {tab(Tab::Problems, "Problems", total)}
            </div>
            <div class="tab-panel" role="tabpanel" aria-label="Detail">
                {match *current {
                    Tab::Sheet(index) => html! { <SheetView key={index} {index} /> },
                    Tab::Code => html! { <Code /> },
                    Tab::Source => html! { <><Source />{has_code.then(|| html! { <Code /> })}</> },
                    Tab::Problems => Html::default(),
                }}
                if *current == Tab::Problems || has_dock {
                    {problems(*current != Tab::Problems)}
                }
            </div>
        </section>
    }
}
