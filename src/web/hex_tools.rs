//! The title of the bytes pane: go to an offset, and copy the selection.

use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::dom::{self, use_shortcut};
use super::view::{View, use_view};
use crate::explorer::protocol::{ExportStyle, Request, parse_offset};
use crate::model::{Span, byte_size, counted};

/// As text, a selection grows sixfold, and the clipboard is filled on the main thread.
const LARGEST_COPY: u32 = 4 << 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The hex view, which gets the keyboard after a jump.
    pub grid: NodeRef,
    pub overwriting: bool,
    pub on_overwriting: Callback<bool>,
}

#[component]
pub fn HexTools(props: &Props) -> Html {
    let view = use_view();
    let message = use_state(|| None::<String>);
    let say = Callback::from({
        let message = message.setter();
        move |text| message.set(Some(text))
    });
    use_effect_with((*message).clone(), {
        let message = message.setter();
        move |_| {
            let timer = Timeout::new(3000, move || message.set(None));
            move || drop(timer)
        }
    });

    let field = use_node_ref();
    use_shortcut(
        "g",
        Callback::from({
            let field = field.clone();
            move |()| dom::focus(&field)
        }),
    );
    let (grid, complain) = (props.grid.clone(), say.clone());
    let onkeydown = view.on(move |view, event: KeyboardEvent| {
        let input: HtmlInputElement = event.target_unchecked_into();
        let file = Span::new(0, view.summary.size);
        match (event.key().as_str(), parse_offset(&input.value())) {
            ("Enter", Some(offset)) if file.contains(offset) => view.jump(Span::new(offset, 1)),
            ("Enter", Some(_)) => {
                return complain.emit(format!("The file ends at 0x{:X}", file.length));
            }
            ("Enter", None) => return complain.emit("Type 0x1A0 or 416".to_owned()),
            ("Escape", _) => {}
            _ => return,
        }
        input.set_value("");
        dom::focus(&grid);
    });

    let copy_as = |style| {
        let say = say.clone();
        view.on(move |view, ()| copy(view, style, say.clone()))
    };
    let (as_hex, as_array) = (copy_as(ExportStyle::Hex), copy_as(ExportStyle::CArray));
    use_shortcut("c", as_hex.clone());
    use_shortcut("C", as_array.clone());
    let (grid, overwriting) = (props.grid.clone(), props.overwriting);
    let switch = props.on_overwriting.reform(move |()| {
        dom::focus(&grid);
        !overwriting
    });
    use_shortcut("F2", switch.clone());
    let disabled = view.selection().is_none();
    html! {
        <div class="pane-title">
            <span class="fill" role="status">{message.as_deref().unwrap_or(if overwriting { "Type hex digits" } else { "Bytes" })}</span>
            <input class="offset-field" ref={field} placeholder="Go to offset" aria-label="Go to offset"
                title="Go to offset (G)" spellcheck="false" {onkeydown} />
            <button class="quiet" title="Overwrite bytes by typing (F2)" aria-pressed={dom::aria(overwriting)}
                onclick={switch.reform(drop)}>{"Overwrite"}</button>
            <button class="quiet" title="Copy the selection as hex (C)" {disabled}
                onclick={as_hex.reform(|_| ())}>{"Copy hex"}</button>
            <button class="quiet" aria-label="Copy C array" title="Copy the selection as a C array (Shift+C)" {disabled}
                onclick={as_array.reform(|_| ())}>{"C array"}</button>
        </div>
    }
}

fn copy(view: &View, style: ExportStyle, say: Callback<String>) {
    let Some(span) = view.selection().map(|selection| selection.span) else { return };
    if span.length > LARGEST_COPY {
        return say.emit(format!("Select at most {} to copy", byte_size(LARGEST_COPY)));
    }
    if !gloo::utils::window().is_secure_context() {
        return say.emit("Copying needs HTTPS or localhost".to_owned());
    }
    view.client.ask(Request::Export(span, style), move |text: String| {
        let written = gloo::utils::window().navigator().clipboard().write_text(&text);
        wasm_bindgen_futures::spawn_local(async move {
            say.emit(match JsFuture::from(written).await {
                Ok(_) => format!("Copied {}", counted(span.length, "byte")),
                Err(_) => "The browser refused to copy".to_owned(),
            });
        });
    });
}
