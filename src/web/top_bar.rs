//! The bar across the top: the product's name, whatever is open, and the two global controls.

use gloo::utils::{document_element, window};
use yew::prelude::*;

use super::app::Message;
use super::dom::{self, use_shortcut};
use super::files;
use super::shortcuts::Shortcuts;

const THEME_KEY: &str = "shaderscope.theme";

#[derive(Properties, PartialEq)]
pub struct Props {
    pub on_pick: Callback<()>,
    pub app: Callback<Message>,
    #[prop_or_default]
    pub children: Html,
}

#[component]
pub fn TopBar(props: &Props) -> Html {
    use_shortcut("o", props.on_pick.clone());
    use_memo((), |()| restore_theme());
    let app = props.app.clone();
    let choose_folder = move |_| {
        let app = app.clone();
        files::choose(true, move |given| app.emit(Message::Open(given)));
    };
    html! {
        <header class="top-bar">
            <h1>{"Shaderscope"}</h1>
            {props.children.clone()}
            <div class="top-actions">
                <button class="button" title="Open a file (O)" onclick={props.on_pick.reform(|_| ())}>
                    {"Open…"}
                </button>
                <button class="button" title="Open every shader in a folder" onclick={choose_folder}>{"Folder…"}</button>
                <Shortcuts />
                <button class="button square theme" aria-label="Switch between light and dark"
                    title="Switch between light and dark" onclick={|_| switch_theme()} />
            </div>
        </header>
    }
}

/// `None` where the browser forbids storage; the choice then lasts until a reload.
fn storage() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}

fn restore_theme() {
    if let Some(theme) = storage().and_then(|storage| storage.get_item(THEME_KEY).ok()?) {
        dom::set_attribute(&document_element(), "data-theme", &theme);
    }
}

fn switch_theme() {
    let root = document_element();
    let system = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
    let system_is_dark = system.is_some_and(|query| query.matches());
    let is_dark = root.get_attribute("data-theme").map_or(system_is_dark, |theme| theme == "dark");
    let theme = if is_dark { "light" } else { "dark" };
    dom::set_attribute(&root, "data-theme", theme);
    storage().map(|storage| storage.set_item(THEME_KEY, theme));
}
