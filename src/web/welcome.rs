//! The first screen: where to drop a file, and samples for those who have none at hand.

use yew::prelude::*;

use super::files::Given;
use super::samples::{SAMPLES, Sample};

#[derive(Properties, PartialEq)]
pub struct Props {
    /// The name of the file being read.
    pub loading: Option<AttrValue>,
    pub on_pick: Callback<()>,
    pub on_open: Callback<Vec<Given>>,
}

#[component]
pub fn Welcome(props: &Props) -> Html {
    if let Some(name) = &props.loading {
        return html! { <main class="loading" role="status">{"Reading "}{name}{"…"}</main> };
    }
    let sample = |sample: &'static Sample| {
        let onclick = props.on_open.reform(|_| sample.given());
        html! {
            <button class={classes!("sample", sample.colour)} {onclick}>
                <strong>{sample.title}</strong>
                <span>{sample.pitch}</span>
                <code>{sample.name}</code>
            </button>
        }
    };
    html! {
        <main class="welcome">
            <div class="drop-zone">
                <h2>{"Drop a shader, see every byte"}</h2>
                <p>{"DXBC, DXIL, Direct3D 9, root signatures and SPIR-V. Drop or paste shaders, headers, archives or a whole folder anywhere on this page. They are read here, and never uploaded."}</p>
                <button class="button primary" onclick={props.on_pick.reform(|_| ())}>{"Choose a file…"}</button>
            </div>
            <h3>{"Or try a sample"}</h3>
            <div class="samples">{for SAMPLES.iter().map(sample)}</div>
        </main>
    }
}
