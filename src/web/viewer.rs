//! The screen of an open file.

use std::rc::Rc;

use yew::prelude::*;

use super::app::Check;
use super::client::Client;
use super::detail::Detail;
use super::file_map::FileMap;
use super::hex::Hex;
use super::history::Trail;
use super::panes::Panes;
use super::search::SearchBox;
use super::status::StatusBar;
use super::top_bar::TopBar;
use super::tree::Tree;
use super::view::{Chosen, View};
use crate::explorer::protocol::{Focus, Summary};
use crate::model::{Severity, Span, Tone, byte_size, counted};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: AttrValue,
    pub summary: Rc<Summary>,
    pub client: Client,
    pub check: Check,
    pub target_env: Option<String>,
    pub on_pick: Callback<()>,
    /// Called by the tree and by the hex view, when each first shows its rows.
    pub on_drawn: Callback<()>,
    pub on_target_env: Callback<Option<String>>,
}

#[component]
pub fn Viewer(props: &Props) -> Html {
    let chosen = use_reducer(|| Chosen {
        focus: Focus { tree_rows: props.summary.tree_rows, ..Focus::default() }.into(),
        ..Chosen::default()
    });
    let view = View {
        client: props.client.clone(),
        summary: props.summary.clone(),
        check: props.check.clone(),
        chosen: Chosen::clone(&chosen),
        choose: chosen.dispatcher(),
        history: *use_memo((), |()| Trail::new()),
    };
    let returning = view.clone();
    use_memo((), |()| {
        view.history.on_return(move |to| returning.select(to.unwrap_or(Span::default().into())))
    });
    html! {
        <ContextProvider<View> context={view.clone()}>
            <TopBar on_pick={&props.on_pick}>
                <h2 class="file-name" title={&props.name}>{&props.name}</h2>
                <div class="badges">{badges(&view)}</div>
                <SearchBox />
            </TopBar>
            <FileMap />
            <Panes>
                <Tree on_drawn={&props.on_drawn} />
                <Detail target_env={props.target_env.clone()} on_target_env={&props.on_target_env} />
                <Hex on_drawn={&props.on_drawn} />
            </Panes>
            <StatusBar />
        </ContextProvider<View>>
    }
}

fn badges(view: &View) -> Html {
    let badge = |text: &str, tone| {
        let (class, mark) = match tone {
            Tone::Plain => ("badge", ""),
            Tone::Good => ("badge good", "✓ "),
            Tone::Bad => ("badge bad", ""),
        };
        html! { <span {class}>{mark}{text}</span> }
    };
    let with_tone = |plain: bool| {
        let badges = view.summary.badges.iter().filter(move |b| (b.tone == Tone::Plain) == plain);
        badges.map(|given| badge(&given.text, given.tone))
    };
    let errors = view.verdict().map_or(0, |verdict| verdict.diagnostics.count(Severity::Error));
    html! {
        <>
            {for with_tone(true)}
            if view.summary.size > 0 {
                {badge(&byte_size(view.summary.size), Tone::Plain)}
            }
            {for with_tone(false)}
            if view.check == Check::Running {
                <span class="badge busy">{"Checking…"}</span>
            } else if errors > 0 {
                {badge(&counted(errors, "error"), Tone::Bad)}
            }
        </>
    }
}
