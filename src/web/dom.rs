//! The few DOM calls that Yew does not make.

use gloo::events::{EventListener, EventListenerOptions};
use wasm_bindgen::prelude::*;
use web_sys::{Element, EventTarget, HtmlElement, ResizeObserver};
use yew::prelude::*;

/// A listener that may cancel its event.
pub fn listen<E: JsCast>(
    target: &EventTarget,
    name: &'static str,
    handle: impl Fn(&E) + 'static,
) -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(target, name, options, move |event| {
        handle(event.unchecked_ref())
    })
}

/// Reports each change of an element's size, until it is dropped.
pub struct ResizeListener {
    observer: ResizeObserver,
    _handler: Closure<dyn Fn()>,
}

impl ResizeListener {
    pub fn new(element: &Element, handle: impl Fn(&Element) + 'static) -> Option<Self> {
        let target = element.clone();
        let handler = Closure::<dyn Fn()>::new(move || handle(&target));
        let observer = ResizeObserver::new(handler.as_ref().unchecked_ref()).ok()?;
        observer.observe(element);
        Some(Self { observer, _handler: handler })
    }
}

impl Drop for ResizeListener {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Runs `action` when `key` is pressed. `Ctrl+` before it stands for Command too.
#[hook]
pub fn use_shortcut(key: &'static str, action: Callback<()>) {
    use_effect_with(action, move |action| {
        let action = action.clone();
        let listener = listen(&gloo::utils::window(), "keydown", move |event: &KeyboardEvent| {
            let is_command = event.ctrl_key() || event.meta_key();
            let pressed = format!("{}{}", if is_command { "Ctrl+" } else { "" }, event.key());
            // A field has its own letters and its own undo.
            let is_typed = closest(event, "input, select, textarea").is_some() && key != "Ctrl+s";
            if pressed == key && !event.alt_key() && !event.default_prevented() && !is_typed {
                event.prevent_default();
                action.emit(());
            }
        });
        move || drop(listener)
    });
}

/// The event's target or its nearest ancestor that matches `selector`.
pub fn closest(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_ref::<Element>()?.closest(selector).ok()?
}

/// The number in attribute `name` of the event's target or its nearest ancestor that has it.
pub fn number_at(event: &Event, name: &str) -> Option<u32> {
    closest(event, &format!("[{name}]"))?.get_attribute(name)?.parse().ok()
}

pub fn set_attribute(element: &Element, name: &str, value: &str) {
    // Fails only for an illegal name.
    let _ = element.set_attribute(name, value);
}

pub fn click(node: &NodeRef) {
    node.cast::<HtmlElement>().inspect(HtmlElement::click);
}

pub fn focus(node: &NodeRef) {
    node.cast::<HtmlElement>().map(|element| element.focus());
}

/// Moves the keyboard focus `step` places among the elements in `container` that match
/// `selector`, and returns the one that has it then.
fn step_focus(container: &Element, selector: &str, step: i32) -> Option<HtmlElement> {
    let items = container.query_selector_all(selector).ok()?;
    let active = gloo::utils::document().active_element();
    let holds_focus =
        |at: &u32| items.get(*at).is_some_and(|item| item.contains(active.as_deref()));
    let next =
        (0..items.length()).find(holds_focus).map_or(Some(0), |at| at.checked_add_signed(step));
    let item: HtmlElement = items.get(next?)?.dyn_into().ok()?;
    item.focus().ok()?;
    Some(item)
}

/// Lets `keys` (back, forward) walk the elements that match `selector`, choosing each in turn.
pub fn walk_with_keys(
    container: &NodeRef,
    selector: &'static str,
    keys: [&'static str; 2],
) -> Callback<KeyboardEvent> {
    let container = container.clone();
    Callback::from(move |event: KeyboardEvent| {
        let step = keys.iter().position(|key| *key == event.key()).map(|at| [-1, 1][at]);
        if let (Some(step), Some(container)) = (step, container.cast::<Element>()) {
            event.prevent_default();
            step_focus(&container, selector, step).inspect(HtmlElement::click);
        }
    })
}

/// How many rows a key moves, in a list that shows `page` of them.
pub fn row_step(event: &KeyboardEvent, page: u32) -> Option<i32> {
    let page = page.cast_signed();
    Some(match event.key().as_str() {
        _ if event.alt_key() => return None,
        "ArrowUp" => -1,
        "ArrowDown" => 1,
        "PageUp" => -page,
        "PageDown" => page,
        "Home" => i32::MIN,
        "End" => i32::MAX,
        _ => return None,
    })
}

/// `ArrowLeft` as -1 and `ArrowRight` as 1. With Alt they are the browser's Back and Forward.
pub fn column_step(event: &KeyboardEvent) -> Option<i32> {
    match event.key().as_str() {
        _ if event.alt_key() => None,
        "ArrowLeft" => Some(-1),
        "ArrowRight" => Some(1),
        _ => None,
    }
}

/// The value of an ARIA state.
pub fn aria(state: bool) -> &'static str {
    if state { "true" } else { "false" }
}

/// The class that sets `--colour`.
pub fn colour_class(colour: u8) -> &'static str {
    ["c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7"][usize::from(colour % 8)]
}
