//! What can be done to a container and to its selected part.

use bytes::Bytes;
use yew::prelude::*;

use super::app::Message;
use super::files;
use super::view::{View, use_view};
use crate::explorer::protocol::{Change, Request};

const SIGNING: &str = "Signing sets the checksum only. It is no DXIL validation of the code.";

#[component]
pub fn PartActions() -> Html {
    let view = use_view();
    if !view.summary.has_parts {
        return Html::default();
    }
    let action = |title: &str, act: fn(&View)| html! { <button class="link" onclick={view.on(move |view, _| act(view))}>{title}</button> };
    html! {
        <div class="part-actions" role="toolbar" aria-label="Parts">
            if let Some(tag) = &view.focus().part {
                <div>
                    <code class="fill">{tag}</code>
                    {action("Save part", save)}
                    {action("Replace…", |view| with_file(view, Change::ReplacePart))}
                    {action("Remove", |view| view.change(Change::RemovePart))}
                </div>
            }
            <div>
                <span class="fill">{"Container"}</span>
                {action("Add part…", add)}
                {action("Sign", |view| {
                    view.change(Change::Sign);
                    view.app.emit(Message::Notify(Some(SIGNING.into())));
                })}
            </div>
        </div>
    }
}

fn save(view: &View) {
    let tag = view
        .focus()
        .part
        .clone()
        .unwrap_or_default()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    view.client.ask(Request::PartBody, move |body: Bytes| {
        files::save(&format!("{tag}.bin"), &files::blob_of(&body))
    });
}

fn add(view: &View) {
    let question =
        "The new part's tag, of four characters. A part that has it already is replaced.";
    if let Ok(Some(tag)) = gloo::utils::window().prompt_with_message_and_default(question, "PRIV") {
        with_file(view, |body| Change::SetPart(tag, body));
    }
}

fn with_file(view: &View, change: impl FnOnce(Bytes) -> Change + 'static) {
    let view = view.clone();
    files::choose_bytes(move |body| view.change(change(body)));
}
