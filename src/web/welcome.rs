//! The first screen: where to drop a file, and samples for those who have none at hand.

use yew::prelude::*;

use super::files::{Given, blob_of};

struct Sample {
    name: &'static str,
    title: &'static str,
    pitch: &'static str,
    colour: &'static str,
    /// Built in, so that a sample opens without the network too.
    bytes: &'static [u8],
}

const SAMPLES: &[Sample] = &[
    Sample {
        name: "hull.dxil",
        title: "A DXIL hull shader",
        pitch: "Three signatures, and tables of which inputs affect which outputs.",
        colour: "c4",
        bytes: include_bytes!("../../www/samples/hull.dxil"),
    },
    Sample {
        name: "pixel.dxbc",
        title: "An FXC pixel shader",
        pitch: "A Direct3D 11 container: its parts, its checksum and its packed registers.",
        colour: "c2",
        bytes: include_bytes!("../../www/samples/pixel.dxbc"),
    },
    Sample {
        name: "broken.spv",
        title: "A broken SPIR-V module",
        pitch: "Several mistakes at once, each on the bytes of the operand at fault.",
        colour: "c5",
        bytes: include_bytes!("../../www/samples/broken.spv"),
    },
];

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
        let onclick =
            props.on_open.reform(|_| vec![Given::new(sample.name, blob_of(sample.bytes))]);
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
