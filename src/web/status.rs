//! The status bar: where the selection is, and what its bytes read as.

use yew::prelude::*;

use super::view::use_view;
use crate::explorer::protocol::Selection;
use crate::model::counted;

#[component]
pub fn StatusBar() -> Html {
    let view = use_view();
    let focus = view.focus();
    let go_back = |_| drop(gloo::utils::history().back());
    // The line keeps its room while it is empty, so that a selection moves no pane.
    let explanation = match (view.selection(), focus.labels.last()) {
        (Some(_), Some(label)) => html! { <><b>{label}</b>{" "}{&focus.explanation}</> },
        _ => {
            html! { <span class="hint">{"Select a row, a cell or a byte to learn what it is"}</span> }
        }
    };
    html! {
        <footer>
            <p class="explanation" aria-live="polite" aria-atomic="true">{explanation}</p>
            <div class="status">
                if view.history.can_go_back() {
                    <button class="link" title="Back (Alt+Left)" onclick={go_back}>{"← Back"}</button>
                }
                if let Some(selection) = view.selection() {
                    <span class="path">{focus.labels.join(" › ")}</span>
                    <code>{extent(selection)}</code>
                    <code class="readings">{focus.readings.join(" · ")}</code>
                    if let Some(target) = focus.link {
                        <button class="link" title="Follow (Enter)" onclick={view.on(|view, _| view.follow_link())}>
                            {format!("Go to 0x{:X} →", target.offset)}
                        </button>
                    }
                }
                {privacy()}
            </div>
        </footer>
    }
}

pub fn privacy() -> Html {
    html! { <span class="privacy">{"Files never leave this browser"}</span> }
}

fn extent(Selection { span, bits }: Selection) -> String {
    let size = match bits {
        None => counted(span.length, "byte"),
        Some(bits) if bits.length == 1 => format!("bit {}", bits.offset),
        Some(bits) => format!("{} from bit {}", counted(bits.length, "bit"), bits.offset),
    };
    format!("0x{:X} · {size}", span.offset)
}
