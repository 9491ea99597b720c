//! Two shaders' differences, side by side.

use yew::prelude::*;

use super::Show;
use crate::analysis::{Change, ChangeGroup, Comparison, Excerpt};
use crate::explorer::excerpt;
use crate::model::counted;
use crate::web::detail::Tab;
use crate::web::open_file::Place;

pub fn view(names: &[String; 2], comparison: &Comparison, show: &Show) -> Html {
    let group = |ChangeGroup { title, changes, omitted }: &ChangeGroup| {
        let tab = (title == ChangeGroup::CODE).then_some(Tab::Code);
        let side = |side: usize, shown: &Option<Excerpt>| match shown {
            None => html! { <td /> },
            Some(Excerpt { text, span }) => {
                let place = Place { selection: Some((*span).into()), tab };
                html! {
                    <td class={["removed", "added"][side]}>
                        <button onclick={show.reform(move |_| (side, place))}>{excerpt(text, 400)}</button>
                    </td>
                }
            }
        };
        let row = |Change { subject, before, after }: &Change| {
            html! { <tr class="change"><td>{excerpt(subject, 120)}</td>{side(0, before)}{side(1, after)}</tr> }
        };
        let count = match changes.len() as u32 + omitted {
            0 => "the same".to_owned(),
            all if *omitted > 0 => {
                format!("the first {} of {}", changes.len(), counted(all, "change"))
            }
            all => counted(all, "change"),
        };
        html! {
            <tbody>
                <tr><th colspan="3">{title}<small>{count}</small></th></tr>
                {for changes.iter().map(row)}
            </tbody>
        }
    };
    html! {
        <table class="changes">
            <thead><tr><td />{for names.iter().map(|name| html! { <th>{name}</th> })}</tr></thead>
            {for comparison.groups.iter().map(group)}
        </table>
    }
}
