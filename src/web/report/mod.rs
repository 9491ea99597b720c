//! The answer to a question about several shaders, under the list.

mod changes;
mod wiring;

use std::rc::Rc;

use yew::prelude::*;

use super::open_file::Place;
use crate::explorer::excerpt;
use crate::explorer::protocol::{Answer, Report};

/// Opens the shader at an index of the report, at a place.
type Show = Callback<(usize, Place)>;

#[derive(Properties)]
pub struct Props {
    /// `None` while it is worked out.
    pub report: Option<Rc<Report>>,
    /// Takes a shader's id in the list.
    pub on_show: Callback<(u32, Place)>,
    pub on_close: Callback<()>,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.report.as_ref().map(Rc::as_ptr) == other.report.as_ref().map(Rc::as_ptr)
    }
}

#[component]
pub fn ReportView(Props { report, on_show, on_close }: &Props) -> Html {
    let (summary, is_bad, unchecked, body) = match report {
        None => ("Working…".to_owned(), false, &[][..], Html::default()),
        Some(report) => {
            let ids = report.ids.clone();
            let show: Show = on_show.reform(move |(index, place): (usize, _)| (ids[index], place));
            match &report.answer {
                Answer::Link(it) => {
                    (it.summary(), !it.fits(), &it.unchecked[..], wiring::view(it, &show))
                }
                Answer::Diff(names, it) => {
                    (it.summary(), false, &it.unchecked[..], changes::view(names, it, &show))
                }
                Answer::Refused(why) => (why.clone(), true, &[][..], Html::default()),
            }
        }
    };
    html! {
        <section class="report" aria-label="Report">
            <div class="pane-title">
                <h2 role="status" class={is_bad.then_some("bad")}>{summary}</h2>
                <span class="fill" />
                <button class="quiet" onclick={on_close.reform(drop)}>{"Close"}</button>
            </div>
            <div class="report-body" tabindex="0">
                {body}
                <div>{for unchecked.iter().map(|it| html! { <p class="caption">{"Not checked: "}{excerpt(it, 300)}</p> })}</div>
            </div>
        </section>
    }
}
