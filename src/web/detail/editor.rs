//! The listing as text that can be changed. It is assembled as it is typed.

use gloo::timers::callback::Timeout;
use web_sys::{Element, HtmlTextAreaElement};
use yew::prelude::*;

use super::problems::emphasised;
use crate::explorer::protocol::{Change, Changed, EditableText, Request};
use crate::model::{Diagnostic, Severity};
use crate::web::app::Message;
use crate::web::view::{View, use_view};

const ROW_HEIGHT: u32 = 20;
const TYPING_PAUSE: u32 = 200;
const MOST_MARKS: usize = 100;

/// A line, from 1, and what is wrong on it.
type Mark = (u32, String);

#[derive(Default)]
struct Typing {
    timer: Option<Timeout>,
    /// Revisions on their way that came from this text, and so need not replace it.
    own_revisions: u32,
    rescued: Option<AttrValue>,
    /// Counts changes, to tell whether an answer is about the latest.
    changes: u32,
}

#[component]
pub fn Editor() -> Html {
    let view = use_view();
    let (area, frame) = (use_node_ref(), use_node_ref());
    let line_count = use_state_eq(|| Ok::<usize, String>(0));
    let (syntax, checks) = (use_state(Vec::<Mark>::new), use_state(Vec::<Mark>::new));
    let typing = use_mut_ref(|| Typing { rescued: view.rescued_text.clone(), ..Typing::default() });

    use_effect_with(view.revision, {
        let (view, area, typing) = (view.clone(), area.clone(), typing.clone());
        let (line_count, syntax) = (line_count.setter(), syntax.setter());
        move |_| {
            let Typing { own_revisions, rescued, .. } = &mut *typing.borrow_mut();
            if *own_revisions > 0 {
                return *own_revisions -= 1;
            }
            let (rescued, app) = (rescued.take(), view.app.clone());
            view.client.ask(Request::EditableText, move |text: EditableText| {
                let text = rescued.as_ref().map_or(text, |rescued| Ok(rescued.to_string()));
                area.cast::<HtmlTextAreaElement>()
                    .inspect(|area| area.set_value(text.as_deref().unwrap_or_default()));
                line_count.set(text.map(|text| text.split('\n').count()));
                // It is not assembled unasked, since that may be what stopped the worker.
                let kept = (1, "Your text is kept, and is assembled when you type".to_owned());
                syntax.set(rescued.iter().map(|_| kept.clone()).collect());
                app.emit(Message::Unapplied(rescued));
            });
        }
    });
    use_effect_with((view.check.clone(), (*line_count).clone()), {
        let (view, checks) = (view.clone(), checks.setter());
        move |_| place_errors(&view, checks)
    });
    use_effect_with((view.chosen.serial, *line_count == Ok(0)), {
        let (view, frame) = (view.clone(), frame.clone());
        move |_| reveal_selection(&view, frame)
    });

    let oninput = view.on({
        let (line_count, syntax) = (line_count.setter(), syntax.setter());
        move |view, event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlTextAreaElement>().value();
            line_count.set(Ok(text.split('\n').count()));
            view.app.emit(Message::Unapplied(Some(text.clone().into())));
            typing.borrow_mut().changes += 1;
            let change = typing.borrow().changes;
            let (view, syntax, shared) = (view.clone(), syntax.clone(), typing.clone());
            let assemble = move || {
                let app = view.app.clone();
                view.client.ask(
                    Request::Change(Change::Assemble(text)),
                    move |changed: Changed| {
                        let errors =
                            changed.as_ref().err().map_or(&[][..], |errors| errors.listed());
                        syntax.set(errors.iter().take(MOST_MARKS).map(syntax_mark).collect());
                        if changed.is_ok() && shared.borrow().changes == change {
                            app.emit(Message::Unapplied(None));
                        }
                        if let Ok(Some(bytes)) = changed {
                            shared.borrow_mut().own_revisions += 1;
                            app.emit(Message::Edited(bytes));
                        }
                    },
                );
            };
            typing.borrow_mut().timer = Some(Timeout::new(TYPING_PAUSE, assemble));
        }
    });
    let numbers = use_memo((*line_count).clone().unwrap_or(0), |&count| {
        AttrValue::from((1..=count).map(|line| format!("{line}\n")).collect::<String>())
    });
    let count = match &*line_count {
        Ok(count) => *count,
        Err(reason) => return html! { <p class="sheet caption">{emphasised(reason)}</p> },
    };
    let mut marks: Vec<_> = if syntax.is_empty() { checks.iter() } else { syntax.iter() }.collect();
    marks.dedup_by_key(|(line, _)| *line);
    let mark = |(line, message): &Mark| {
        html! {
            <div class="mark" data-line={line.to_string()} style={format!("top:{}px", (line - 1) * ROW_HEIGHT)}>
                <span title={message.clone()}>{emphasised(message)}</span>
            </div>
        }
    };
    html! {
        <>
            <div class="editor" ref={frame}>
                <div style={format!("height:{}px", (count as u32 + 2) * ROW_HEIGHT)}>
                    <pre aria-hidden="true">{&*numbers}</pre>
                    <textarea ref={area} aria-label="Listing" wrap="off" spellcheck="false" autocomplete="off" {oninput} />
                    <div>{for marks.into_iter().map(mark)}</div>
                </div>
            </div>
            if let Some((line, message)) = syntax.first() {
                <p class="unapplied" role="alert">{"Not applied. Line "}{line}{": "}{emphasised(message)}</p>
            }
        </>
    }
}

fn syntax_mark(error: &Diagnostic) -> Mark {
    (error.assembly.as_ref().map_or(1, |quote| quote.line), error.message.clone())
}

fn place_errors(view: &View, marks: UseStateSetter<Vec<Mark>>) {
    let errors = view.problems().iter().filter(|problem| problem.severity == Severity::Error);
    let (offsets, messages): (_, Vec<_>) =
        errors.take(MOST_MARKS).map(|it| (it.span.offset, it.message.clone())).unzip();
    view.client.ask(Request::TextLines(offsets), move |lines: Vec<Option<u32>>| {
        marks.set(
            lines
                .into_iter()
                .zip(messages)
                .filter_map(|(line, message)| Some((line?, message)))
                .collect(),
        );
    });
}

fn reveal_selection(view: &View, frame: NodeRef) {
    let Some(selection) = view.selection() else { return };
    view.client.ask(
        Request::TextLines(vec![selection.span.offset]),
        move |lines: Vec<Option<u32>>| {
            if let (Some(frame), [Some(line)]) = (frame.cast::<Element>(), &lines[..]) {
                frame.set_scroll_top((line * ROW_HEIGHT).cast_signed() - frame.client_height() / 3);
            }
        },
    );
}
