//! The embedded source, above the code that was compiled from it.

use std::rc::Rc;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::explorer::protocol::{Request, SourceName, SourcePlace, SourceRow};
use crate::model::counted;
use crate::web::dom::{self, aria};
use crate::web::rows::use_rows;
use crate::web::view::{Origin, use_view};
use crate::web::viewport::{use_scroll_to, use_viewport};

const ROW_HEIGHT: u32 = 20;

#[component]
pub fn Source() -> Html {
    let view = use_view();
    let files = use_state(Vec::<SourceName>::new);
    use_effect_with(view.revision, {
        let (view, files) = (view.clone(), files.setter());
        move |_| view.ask_about_source(Request::SourceFiles, move |names| files.set(names))
    });
    // It follows the selection, but can also rest on a line that has no code.
    let cursor = use_state_eq(|| SourcePlace { file: 0, line: 0 });
    use_effect_with((view.focus().source, view.chosen.serial), {
        let cursor = cursor.setter();
        move |(place, _)| place.iter().for_each(|place| cursor.set(*place))
    });
    let SourcePlace { file, line } = *cursor;
    let count = files.get(file as usize).map_or(0, |file| file.lines);
    let viewport = use_viewport(ROW_HEIGHT);
    use_scroll_to(&viewport, count, Some(line.saturating_sub(1)), (file, line));
    let request = move |rows| Request::SourceRows { file, rows };
    let rows: Vec<(u32, Rc<SourceRow>)> = use_rows(&viewport, file, request, None);

    let choose = view.on({
        let cursor = cursor.setter();
        move |view, line: u32| {
            cursor.set(SourcePlace { file, line });
            view.send(Request::SelectSource(SourcePlace { file, line }), Origin::Elsewhere);
        }
    });
    let onkeydown = {
        let (choose, page) = (choose.clone(), viewport.rows_per_page());
        move |event: KeyboardEvent| {
            if let Some(step) =
                dom::row_step(&event, page).or((event.key() == "Enter").then_some(0))
            {
                event.prevent_default();
                choose.emit(line.saturating_add_signed(step).min(count).max(1));
            }
        }
    };
    let onchange = move |event: Event| {
        let file = event.target_unchecked_into::<HtmlSelectElement>().selected_index();
        cursor.set(SourcePlace { file: file.max(0) as u32, line: 0 });
    };
    let row = |(index, row): &(u32, Rc<SourceRow>)| {
        let (number, has_code) = (index + 1, row.code_lines > 0);
        let title = has_code.then(|| {
            format!("{} of code; click again for the next", counted(row.code_lines, "line"))
        });
        html! {
            <div key={number} class={classes!("line", has_code.then_some("has-code"))} role="option" {title}
                aria-selected={aria(number == line)} onclick={choose.reform(move |_| number)}>
                <span class="gutter">{number}</span>{&row.text}
            </div>
        }
    };
    let option = |(index, source): (u32, &SourceName)| html! { <option selected={index == file}>{&source.name}</option> };
    html! {
        <>
            <div class="pane-title">
                <select class="fill" aria-label="Source file" {onchange}>{for (0..).zip(&*files).map(option)}</select>
                if count == 0 && !files.is_empty() {
                    <span class="caption">{"Its text is not embedded"}</span>
                }
            </div>
            <div class="scroller source" role="listbox" aria-label="Source" tabindex="0" ref={&viewport.node} {onkeydown}>
                {viewport.frame(rows.iter().map(row).collect())}
            </div>
        </>
    }
}
