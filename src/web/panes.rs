//! Three panes side by side, with a draggable edge between each two.

use web_sys::Element;
use yew::prelude::*;

use super::dom;

const NARROWEST: i32 = 160;
const KEY_STEP: i32 = 24;

#[derive(Properties, PartialEq)]
pub struct Props {
    pub children: Children,
}

#[component]
pub fn Panes(props: &Props) -> Html {
    let mut panes = props.children.iter();
    html! {
        <main class="panes">
            {panes.next()}
            <Edge side={Side::Left} />
            {panes.next()}
            <Edge side={Side::Right} />
            {panes.next()}
        </main>
    }
}

/// Which outer pane an edge sizes.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

#[derive(Properties, PartialEq)]
struct EdgeProps {
    side: Side,
}

#[component]
fn Edge(&EdgeProps { side }: &EdgeProps) -> Html {
    let percent = use_state(|| if side == Side::Left { 22 } else { 63 });
    // The widths are set on the root, where they outlive the open file.
    let move_to = Callback::from({
        let percent = percent.setter();
        move |x: i32| {
            let body = gloo::utils::body();
            let total = body.client_width().max(1);
            let (variable, width) = match side {
                Side::Left => ("--tree-width", x),
                Side::Right => ("--bytes-width", total - x),
            };
            let width = width.min(total - 2 * NARROWEST).max(NARROWEST);
            let _ = body.style().set_property(variable, &format!("{width}px"));
            percent.set(x.clamp(0, total) * 100 / total);
        }
    });
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        let _ = event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id());
    };
    let onpointermove = {
        let move_to = move_to.clone();
        move |event: PointerEvent| {
            if event.target_unchecked_into::<Element>().has_pointer_capture(event.pointer_id()) {
                move_to.emit(event.client_x());
            }
        }
    };
    let onkeydown = move |event: KeyboardEvent| {
        let x = event.target_unchecked_into::<Element>().get_bounding_client_rect().x();
        dom::column_step(&event).inspect(|step| move_to.emit(x as i32 + step * KEY_STEP));
    };
    let label = if side == Side::Left { "Resize the structure" } else { "Resize the bytes" };
    html! {
        <div class="edge" role="separator" aria-orientation="vertical" aria-label={label} tabindex="0"
            aria-valuenow={percent.to_string()} {onpointerdown} {onpointermove} {onkeydown} />
    }
}
