//! The whole file as one strip, a segment for each top row of the tree.

use yew::prelude::*;

use super::dom::{self, colour_class};
use super::view::{View, use_view};
use crate::explorer::protocol::Segment;
use crate::model::{Span, byte_size};

#[component]
pub fn FileMap() -> Html {
    let view = use_view();
    let map = use_node_ref();
    let onkeydown = dom::walk_with_keys(&map, "button", ["ArrowLeft", "ArrowRight"]);
    let segments = view.summary.map.iter().enumerate();
    let is_crowded = view.summary.map.len() > 24;
    let class = classes!("file-map", is_crowded.then_some("crowded"));
    html! {
        <nav {class} aria-label="File map" ref={map} {onkeydown}>
            {for segments.map(|(index, shown)| segment(&view, shown, index == 0, !is_crowded))}
        </nav>
    }
}

fn segment(view: &View, segment: &Segment, takes_tab: bool, has_label: bool) -> Html {
    let span = segment.span;
    let per_mille = |bytes: u32| u64::from(bytes) * 1000 / u64::from(span.length.max(1));
    let place = |mark: Span| {
        let mark = mark.within(span);
        (per_mille(mark.offset - span.offset), per_mille(mark.length))
    };
    let mark = |class: &'static str, (at, size)| {
        html! { <i {class} style={format!("--at:{at};--size:{size}")} /> }
    };
    let selected = view.selection().map(|selection| selection.span).filter(|s| s.overlaps(span));
    let errors = view.errors().filter(|error| span.contains(error.offset));
    let mut errors: Vec<_> = errors.map(|error| (place(error).0 / 4 * 4, 0)).collect();
    errors.dedup();
    html! {
        <button class={colour_class(segment.colour)} style={format!("flex-grow:{}", span.length)}
            title={format!("{}: {} at 0x{:X}", segment.label, byte_size(span.length), span.offset)}
            tabindex={if takes_tab { "0" } else { "-1" }} onclick={view.on(move |view, _| view.select(span))}>
            if has_label {
                <span>{&segment.label}</span>
            }
            {for errors.into_iter().map(|error| mark("error-mark", error))}
            {selected.map(|selected| mark("selection-mark", place(selected)))}
        </button>
    }
}
