//! The screen of an open file.

use std::cell::Cell;
use std::rc::Rc;

use yew::prelude::*;

use super::app::Message;
use super::client::Client;
use super::detail::Detail;
use super::dom::use_shortcut;
use super::file_map::FileMap;
use super::hex::Hex;
use super::history::Trail;
use super::open_file::{Check, EditState, Place};
use super::panes::Panes;
use super::search::SearchBox;
use super::status::StatusBar;
use super::top_bar::TopBar;
use super::tree::Tree;
use super::view::{Chosen, View};
use crate::explorer::protocol::{Focus, Request, RuleChoice, Summary};
use crate::model::{Severity, Span, Tone, byte_size, counted};

#[derive(Properties, PartialEq)]
pub struct Props {
    pub name: AttrValue,
    pub summary: Rc<Summary>,
    pub client: Client,
    pub check: Check,
    pub rules: RuleChoice,
    pub on_pick: Callback<()>,
    pub revision: u32,
    pub edits: EditState,
    pub unapplied_text: Option<AttrValue>,
    pub place: Rc<Cell<Place>>,
    pub app: Callback<Message>,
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
        revision: props.revision,
        app: props.app.clone(),
        rescued_text: props.unapplied_text.clone(),
        check: props.check.clone(),
        chosen: Chosen::clone(&chosen),
        choose: chosen.dispatcher(),
        history: *use_memo((), |()| Trail::new()),
    };
    let returning = view.clone();
    use_memo((), |()| {
        view.history.on_return(move |to| returning.select(to.unwrap_or(Span::default().into())))
    });
    let place = props.place.clone();
    use_memo((), |()| place.get().selection.inspect(|selection| view.select(*selection)).is_some());
    view.focus()
        .selection
        .inspect(|&it| place.update(|place| Place { selection: Some(it), ..place }));
    let first_revision = *use_memo((), |()| props.revision);
    use_memo(props.revision, |&revision| {
        (revision != first_revision).then(|| view.send(Request::Refocus, view.chosen.origin));
    });

    let on_drawn = &*use_memo((), |()| props.app.reform(|()| Message::PaneDrawn));
    let [undo, redo, save] = [|| Message::Step(-1), || Message::Step(1), || Message::Save]
        .map(|message: fn() -> Message| props.app.reform(move |()| message()));
    use_shortcut("Ctrl+z", undo.clone());
    use_shortcut("Ctrl+Z", redo.clone());
    use_shortcut("Ctrl+y", redo.clone());
    use_shortcut("Ctrl+s", save.clone());
    let EditState { can_undo, can_redo, is_unsaved } = props.edits;
    html! {
        <ContextProvider<View> context={view.clone()}>
            <TopBar on_pick={&props.on_pick} app={&props.app}>
                <h2 class="file-name" title={&props.name}>{&props.name}</h2>
                <div class="badges">{badges(&view)}</div>
                <SearchBox />
                if can_undo || can_redo {
                    <button class="button" title="Undo (Ctrl+Z)" disabled={!can_undo} onclick={undo.reform(drop)}>{"Undo"}</button>
                    <button class="button" title="Redo (Ctrl+Y)" disabled={!can_redo} onclick={redo.reform(drop)}>{"Redo"}</button>
                }
                <button class={classes!("button", is_unsaved.then_some("unsaved"))} title="Save this shader (Ctrl+S)"
                    onclick={save.reform(drop)}>{"Save…"}</button>
            </TopBar>
            <FileMap />
            <Panes>
                <Tree {on_drawn} />
                <Detail rules={props.rules.clone()} {place} />
                <Hex {on_drawn} />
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
