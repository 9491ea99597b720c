//! The list of shaders, which fills in while its worker finds and checks them.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::app::Message;
use super::client::Client;
use super::dom::{self, aria};
use super::files;
use super::open_file::Place;
use super::report::ReportView;
use super::rows::use_rows_from;
use super::viewport::{use_scroll_to, use_viewport};
use crate::explorer::protocol::{
    Arrangement, Chosen, Column, ListFormat, ListRequest, ListRow, Progress, Question, Report,
    Request,
};
use crate::model::{byte_size, counted, grouped};

const ROW_HEIGHT: u32 = 22;
const COLUMNS: [(Column, &str); 5] = [
    (Column::Name, "Name"),
    (Column::Format, "Format"),
    (Column::Stage, "Stage"),
    (Column::Size, "Size"),
    (Column::Problems, "Problems"),
];

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub client: Client,
    /// The shader on screen.
    pub current: Option<u32>,
    pub app: Callback<Message>,
}

impl Props {
    fn ask<T: borsh::BorshDeserialize>(
        &self,
        request: ListRequest,
        receive: impl FnOnce(T) + 'static,
    ) {
        self.client.ask(Request::List(request), receive);
    }

    fn choose(&self, id: u32, place: Option<Place>) {
        let app = self.app.clone();
        self.ask(ListRequest::Choose(id), move |chosen: Option<Chosen>| {
            chosen.into_iter().for_each(|chosen| app.emit(Message::Choose(chosen.into(), place)));
        });
    }
}

#[component]
pub fn List(props: &Props) -> Html {
    let (progress, cancelled, folded) =
        (use_state(|| None::<Progress>), use_state(|| false), use_state(|| false));
    let arrangement = use_state(Arrangement::default);
    let ticked = use_state(Vec::new);
    // The inner `None` stands for one that is being worked out.
    let report = use_state(|| None::<Option<Rc<Report>>>);
    let is_stepping = use_mut_ref(|| false);
    let state = progress.unwrap_or_default();
    let is_finished = progress.is_some() && state.files_left == 0 && state.checked == state.found;

    let (stepper, stepped) = (props.clone(), progress.setter());
    use_effect_with((state.revision, *cancelled || is_finished), move |&(_, is_idle)| {
        if !is_idle && !is_stepping.replace(true) {
            stepper.ask(ListRequest::Step, move |progress| {
                is_stepping.replace(false);
                stepped.set(Some(progress));
            });
        }
    });
    let opener = props.clone();
    use_effect_with(
        (state.found > 0, state.found == 0 && is_finished),
        move |&(has_first, is_empty)| {
            if has_first {
                opener.choose(0, None);
            } else if is_empty {
                opener
                    .app
                    .emit(Message::GiveUp(Some("No shader was found in those files.".into())));
            }
        },
    );
    let arrange = Callback::from({
        let (props, arrangement, progress) =
            (props.clone(), arrangement.setter(), progress.setter());
        move |wanted: Arrangement| {
            let progress = progress.clone();
            props.ask(ListRequest::Arrange(wanted.clone()), move |arranged| {
                progress.set(Some(arranged))
            });
            arrangement.set(wanted);
        }
    });
    let cancel = {
        let (cancelled, app) = (cancelled.clone(), props.app.clone());
        move |_| {
            if state.found == 0 {
                app.emit(Message::GiveUp(None))
            } else {
                cancelled.set(!*cancelled)
            }
        }
    };
    if state.found == 1 && state.files_left == 0 {
        return Html::default();
    }

    let changing = |change: fn(&mut Arrangement, HtmlInputElement)| {
        let arrangement = (*arrangement).clone();
        arrange.reform(move |event: InputEvent| {
            let mut changed = arrangement.clone();
            change(&mut changed, event.target_unchecked_into());
            changed
        })
    };
    let export = |format, name: &'static str| {
        let props = props.clone();
        move |_| {
            props.ask(ListRequest::Export(format), move |text: String| {
                files::save(name, &files::blob(&text.into()))
            })
        }
    };
    let heading = |(column, title): (Column, &str)| {
        let is_sorted = arrangement.sort == Some(column);
        // The most problems and the largest come first.
        let descending = if is_sorted {
            !arrangement.descending
        } else {
            matches!(column, Column::Size | Column::Problems)
        };
        let wanted = Arrangement { sort: Some(column), descending, ..(*arrangement).clone() };
        let arrow = is_sorted.then_some(if arrangement.descending { " ↓" } else { " ↑" });
        html! { <button class="quiet" onclick={arrange.reform(move |_| wanted.clone())}>{title}{arrow}</button> }
    };
    let question = |question| {
        let (props, ticked, report) = (props.clone(), ticked.clone(), report.setter());
        move |_| {
            let report = report.clone();
            report.set(Some(None));
            props.ask(ListRequest::Ask(question, (*ticked).clone()), move |answer: Report| {
                report.set(Some(Some(answer.into())));
            });
        }
    };
    let (shower, closer) = (props.clone(), report.setter());
    let fold = {
        let folded = folded.clone();
        move |_| folded.set(!*folded)
    };
    html! {
        <section class="list" aria-label="Shaders" style={format!("--rows:{}", state.found)}>
            <div class="pane-title">
                <button class="fold" aria-expanded={aria(!*folded)} onclick={fold}><span class="twisty" />{headline(state)}</button>
                // The headline's width keeps changing, and must not move the buttons.
                <span class="fill" />
                if !is_finished {
                    <progress aria-label="Checked" max={state.found.max(1).to_string()}
                        value={(progress.is_some() && state.files_left == 0).then(|| state.checked.to_string())} />
                    <button class="link" onclick={cancel}>{if *cancelled { "Resume" } else { "Cancel" }}</button>
                }
                <button class="button" title="Check that the ticked shaders fit together"
                    onclick={question(Question::Link)}>{"Link"}</button>
                <button class="button" title="Show what differs between two ticked shaders"
                    onclick={question(Question::Diff)}>{"Compare"}</button>
                <input type="search" class="filter" placeholder="Filter" aria-label="Filter the shaders"
                    oninput={changing(|it, input| it.filter = input.value())} />
                <label><input type="checkbox" oninput={changing(|it, input| it.only_invalid = input.checked())} />{"Only invalid"}</label>
                <button class="quiet" onclick={export(ListFormat::Csv, "shaders.csv")}>{"Export CSV"}</button>
                <button class="quiet" onclick={export(ListFormat::Json, "shaders.json")}>{"Export JSON"}</button>
            </div>
            if !*folded {
                <div class="list-row heading">{for COLUMNS.map(heading)}</div>
                <Rows list={props.clone()} {state} {ticked} />
            }
            if let Some(report) = (*report).clone() {
                <ReportView {report} on_show={move |(id, place)| shower.choose(id, Some(place))}
                    on_close={move |()| closer.set(None)} />
            }
        </section>
    }
}

fn headline(Progress { found, invalid, shown, checked, .. }: Progress) -> String {
    let parts = [
        (shown < found).then(|| format!("{} of ", grouped(shown.into()))),
        Some(counted(found, "shader")),
        (invalid > 0).then(|| format!(", {} invalid", grouped(invalid.into()))),
        (checked < found).then(|| format!(", {} not checked", grouped((found - checked).into()))),
    ];
    parts.into_iter().flatten().collect()
}

#[derive(Properties, PartialEq)]
struct RowsProps {
    list: Props,
    state: Progress,
    ticked: UseStateHandle<Vec<u32>>,
}

#[component]
fn Rows(RowsProps { list, state, ticked }: &RowsProps) -> Html {
    let viewport = use_viewport(ROW_HEIGHT);
    let cursor = use_state(|| 0_u32);
    use_scroll_to(&viewport, state.shown, Some(*cursor), (*cursor, 0));
    let request = |rows| Request::List(ListRequest::Rows(rows));
    let rows: Vec<(u32, Rc<ListRow>)> =
        use_rows_from(list.client.clone(), &viewport, (state.revision, 0), request, None);
    let choose = Callback::from({
        let (list, cursor) = (list.clone(), cursor.setter());
        move |index: u32| {
            let chooser = list.clone();
            cursor.set(index);
            list.ask(ListRequest::Rows(index..index + 1), move |rows: Vec<ListRow>| {
                rows.iter().for_each(|row| chooser.choose(row.id, None));
            });
        }
    });
    let tick = Callback::from({
        let ticked = ticked.clone();
        move |id: u32| {
            let others: Vec<_> = ticked.iter().copied().filter(|&other| other != id).collect();
            ticked.set(if others.len() < ticked.len() {
                others
            } else {
                [others, vec![id]].concat()
            });
        }
    });
    let onkeydown = {
        let (tick, current) = (tick.clone(), list.current);
        let (choose, page, last) =
            (choose.clone(), viewport.rows_per_page(), state.shown.saturating_sub(1));
        move |event: KeyboardEvent| {
            if let Some(id) = current.filter(|_| event.key() == " ") {
                event.prevent_default();
                tick.emit(id);
            } else if let Some(step) =
                dom::row_step(&event, page).or((event.key() == "Enter").then_some(0))
            {
                event.prevent_default();
                choose.emit(cursor.saturating_add_signed(step).min(last));
            }
        }
    };
    let row = |&(index, ref row): &(u32, Rc<ListRow>)| {
        let problems = match (row.errors, row.problems) {
            (Some(errors @ 1..), _) => counted(errors, "error"),
            (_, Some(others @ 1..)) => counted(others, "remark"),
            (_, Some(0)) => "none".to_owned(),
            (_, None) => "…".to_owned(),
        };
        let id = row.id;
        let on_tick = tick.reform(move |event: MouseEvent| {
            event.stop_propagation();
            id
        });
        html! {
            <div key={index} class="list-row" role="option" aria-checked={aria(ticked.contains(&id))} aria-selected={aria(list.current == Some(row.id))}
                onclick={choose.reform(move |_| index)}>
                <span title={row.name.clone()}>
                    <span class="tick" title="Tick, to link or compare (Space)" onclick={on_tick} />
                    {&row.name}
                    if let Some(first) = &row.duplicate_of {
                        <i title={format!("The same bytes as {first}")}>{"duplicate"}</i>
                    }
                </span>
                <span>{&row.format}</span>
                <span>{&row.stage}</span>
                <code>{byte_size(row.size)}</code>
                <span class={(row.errors > Some(0)).then_some("bad")}>{problems}</span>
            </div>
        }
    };
    html! {
        <div class="scroller" role="listbox" aria-label="Shaders" tabindex="0" ref={&viewport.node} {onkeydown}>
            {viewport.frame(rows.iter().map(row).collect())}
        </div>
    }
}
