//! The control-flow graph. The worker lays it out, and draws the part that is near the screen.

mod camera;
mod canvas;

use std::rc::Rc;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::explorer::protocol::{GraphRequest, GraphSummary, Request};
use crate::model::counted;
use crate::web::files;
use crate::web::view::{View, use_view};
use canvas::Canvas;

#[component]
pub fn Graph() -> Html {
    let view = use_view();
    let names = use_state(Vec::<String>::new);
    use_effect_with(view.revision, {
        let (client, names) = (view.client.clone(), names.setter());
        move |_| client.ask(Request::Graph(GraphRequest::Functions), move |all| names.set(all))
    });
    // With the revision that it is of.
    let shown = use_state(|| None::<(Rc<GraphSummary>, u32)>);
    let show = view.on({
        let shown = shown.setter();
        move |view, (function, follows)| {
            let (shown, revision) = (shown.clone(), view.revision);
            let request = Request::Graph(GraphRequest::Show { function, follows });
            view.client.ask(request, move |summary: Option<GraphSummary>| {
                shown.set(summary.map(|summary| (summary.into(), revision)));
            });
        }
    });
    let function = shown.as_ref().map_or(0, |(summary, _)| summary.function);
    use_effect_with((view.revision, view.chosen.serial), {
        let show = show.clone();
        move |_| show.emit((function, true))
    });
    let chooser = use_node_ref();
    let place = (function as usize).min(names.len());
    use_effect({
        // Once the user has chosen, the `selected` attribute no longer counts.
        let chooser = chooser.clone();
        move || {
            chooser.cast::<HtmlSelectElement>().inspect(|it| it.set_selected_index(place as i32));
        }
    });
    let Some((summary, revision)) = (*shown).clone() else {
        return html! { <p class="graph-note" role="status">{"Laying out the graph…"}</p> };
    };

    let listed = names.len();
    let onchange = show.reform(move |event: Event| {
        let chosen = event.target_unchecked_into::<HtmlSelectElement>().selected_index() as usize;
        (if chosen < listed { chosen as u32 } else { function }, false)
    });
    let unlisted = (place == listed).then_some(&summary.name);
    let onclick = view.on({
        let summary = summary.clone();
        move |view, _| save(view, &summary)
    });
    html! {
        <>
            <div class="pane-title graph-title">
                <select aria-label="Function" ref={chooser} {onchange}>
                    {for names.iter().chain(unlisted).map(|name| html! { <option>{name}</option> })}
                </select>
                if summary.refusal.is_none() {
                    <span class="caption fill">
                        {counted(summary.blocks, "block")}
                        {(summary.loops > 0).then(|| format!(", {}", counted(summary.loops, "loop")))}
                    </span>
                    <button class="quiet" {onclick}>{"Save SVG"}</button>
                }
            </div>
            if let Some(refusal) = &summary.refusal {
                <p class="graph-note" role="status">{refusal}{" The Code tab lists all of it."}</p>
            } else {
                <Canvas summary={summary.clone()} {revision} />
            }
        </>
    }
}

fn save(view: &View, summary: &GraphSummary) {
    let words = summary.name.split(|letter: char| !letter.is_ascii_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).chain(["graph.svg"]).collect();
    let name = words.join("_");
    let request = Request::Graph(GraphRequest::File { function: summary.function });
    view.client.ask(request, move |text: String| files::save(&name, &files::blob(&text.into())));
}
