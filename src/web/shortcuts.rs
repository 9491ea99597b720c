//! The list of keyboard shortcuts, and the button that shows it.

use yew::prelude::*;

use super::dom::{self, use_shortcut};

/// Keys, apart by a comma, and what they do.
const SHORTCUTS: &[(&str, &str)] = &[
    ("O", "Open a file"),
    ("/", "Search; Enter and Shift+Enter walk the results"),
    ("U", "List the uses of the selected id or value"),
    ("G", "Go to an offset"),
    ("C,Shift+C", "Copy the selection as hex, or as a C array"),
    ("F2", "Overwrite bytes; Esc stops"),
    ("Ctrl+Z,Ctrl+Y,Ctrl+S", "Undo, redo, save"),
    ("Tab", "Next pane or control"),
    ("Arrows,Page Up,Page Down", "Move within a pane; with Shift, extend a range of bytes"),
    ("Home,End", "Go to the start or the end of a pane"),
    ("Enter", "Follow an offset or id, or open a row"),
    ("+,-,0", "In the graph: zoom in, zoom out, fit"),
    ("Alt+Left", "Back"),
    ("?", "Show or hide this list"),
];

#[component]
pub fn Shortcuts() -> Html {
    let button = use_node_ref();
    let clicked = button.clone();
    use_shortcut("?", Callback::from(move |()| dom::click(&clicked)));
    let row = |&(keys, action): &(&'static str, &'static str)| {
        html! { <><dt>{for keys.split(',').map(|key| html! { <kbd>{key}</kbd> })}</dt><dd>{action}</dd></> }
    };
    html! {
        <>
            <button class="button square" ref={button} popovertarget="shortcuts"
                aria-label="Keyboard shortcuts" title="Keyboard shortcuts (?)">{"?"}</button>
            <dialog id="shortcuts" popover="auto" aria-label="Keyboard shortcuts" tabindex="0">
                <h2>{"Keyboard shortcuts"}</h2>
                <dl>{for SHORTCUTS.iter().map(row)}</dl>
            </dialog>
        </>
    }
}
