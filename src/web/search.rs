//! The search box and its list of hits, which fills in as the worker looks.

use std::cell::RefCell;
use std::rc::Rc;

use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::client::Client;
use super::dom::{self, aria, use_shortcut};
use super::view::use_view;
use crate::explorer::protocol::{Found, Hit, HitSource, MOST_HITS, Request};
use crate::model::counted;

#[derive(Default)]
struct Results {
    /// Counts queries, so that steps of an earlier one are dropped.
    query: u32,
    hits: Vec<Hit>,
    searching: bool,
    current: Option<usize>,
    shown: bool,
}

#[derive(Clone)]
struct Searcher {
    client: Client,
    results: Rc<RefCell<Results>>,
    redraw: UseForceUpdateHandle,
}

impl Searcher {
    fn change(&self, change: impl FnOnce(&mut Results)) {
        change(&mut self.results.borrow_mut());
        self.redraw.force_update();
    }

    fn start(&self, request: Request, shown: bool) {
        let query = self.results.borrow().query + 1;
        self.change(|results| {
            *results = Results { query, searching: true, shown, ..Results::default() }
        });
        self.step(query, request);
    }

    fn step(&self, query: u32, request: Request) {
        let searcher = self.clone();
        self.client.ask(request, move |Found { hits, more }| {
            if searcher.results.borrow().query != query {
                return;
            }
            if more {
                searcher.step(query, Request::SearchMore);
            }
            if !more || !hits.is_empty() {
                searcher.change(|results| {
                    results.hits.extend(hits);
                    results.searching = more;
                });
            }
        });
    }
}

#[component]
pub fn SearchBox() -> Html {
    let view = use_view();
    let results = use_mut_ref(Results::default);
    let searcher = Searcher { client: view.client.clone(), results, redraw: use_force_update() };
    let (field, list) = (use_node_ref(), use_node_ref());
    let focused = field.clone();
    use_shortcut(
        "/",
        Callback::from(move |()| {
            focused.cast::<HtmlInputElement>().inspect(HtmlInputElement::select);
            dom::focus(&focused);
        }),
    );

    let (focused, finder) = (field.clone(), searcher.clone());
    use_shortcut(
        "u",
        Callback::from(move |()| {
            focused.cast::<HtmlInputElement>().inspect(|field| field.set_value(""));
            dom::focus(&focused);
            finder.start(Request::FindUses, true);
        }),
    );

    let choose = view.on({
        let searcher = searcher.clone();
        move |view, index: usize| {
            let (hit, is_first) = {
                let results = searcher.results.borrow();
                (results.hits.get(index).cloned(), results.current.is_none())
            };
            let Some(Hit { selection, .. }) = hit else { return };
            // Back returns to where the search began, not through every hit.
            if is_first {
                view.jump(selection)
            } else {
                view.select(selection)
            }
            searcher.change(|results| results.current = Some(index));
        }
    });
    let onkeydown = {
        let (searcher, choose) = (searcher.clone(), choose.clone());
        move |event: KeyboardEvent| {
            let (current, count) = {
                let results = searcher.results.borrow();
                (results.current, results.hits.len().max(1))
            };
            let step = match event.key().as_str() {
                "Escape" => return drop(event.target_unchecked_into::<HtmlInputElement>().blur()),
                "ArrowUp" => count - 1,
                "Enter" if event.shift_key() => count - 1,
                "ArrowDown" | "Enter" => 1,
                _ => return,
            };
            event.prevent_default();
            choose.emit(current.map_or(0, |current| (current + step) % count));
        }
    };
    let on = |handle: fn(&Searcher, HtmlInputElement)| {
        let searcher = searcher.clone();
        Callback::from(move |event: Event| handle(&searcher, event.target_unchecked_into()))
    };
    let oninput = on(|searcher, field| {
        searcher.start(Request::Search(field.value()), !field.value().trim().is_empty())
    })
    .reform(Event::from);
    let onfocus =
        on(|searcher, field| searcher.change(|results| results.shown |= !field.value().is_empty()));
    let onblur = on(|searcher, _| searcher.change(|results| results.shown = false));

    let results = searcher.results.borrow();
    use_effect_with(results.current, {
        let list = list.clone();
        move |_| list.cast::<Element>().iter().for_each(keep_current_in_view)
    });
    let hit = |(index, hit): (usize, &Hit)| {
        let is_current = results.current == Some(index);
        html! {
            <div role="option" id={is_current.then_some("current-hit")} aria-selected={aria(is_current)}
                onclick={choose.reform(move |_| index)}>
                <code>{&hit.text}</code>
                <span>{format!("{} · 0x{:X}", source(hit.source), hit.selection.span.offset)}</span>
            </div>
        }
    };
    html! {
        <div class="search" role="search">
            <input ref={field} type="search" role="combobox" placeholder="Search names, ids, text, bytes   /"
                aria-label="Search" aria-expanded={aria(results.shown)} aria-controls="hits"
                aria-activedescendant={results.current.filter(|_| results.shown).map(|_| "current-hit")}
                spellcheck="false" autocomplete="off" {oninput} {onkeydown}
                onfocus={onfocus.reform(Event::from)} onblur={onblur.reform(Event::from)} />
            if results.shown {
                // The field keeps the keyboard while a hit is clicked.
                <div class="hits" onmousedown={|event: MouseEvent| event.prevent_default()}>
                    <div id="hits" role="listbox" aria-label="Matches" ref={list}>
                        {for results.hits.iter().enumerate().map(hit)}
                    </div>
                    <p role="status">{progress(&results)}</p>
                </div>
            }
        </div>
    }
}

fn keep_current_in_view(list: &Element) {
    if let Ok(Some(current)) = list.query_selector("#current-hit") {
        let (item, frame) = (current.get_bounding_client_rect(), list.get_bounding_client_rect());
        let overhang =
            (item.bottom() - frame.bottom()).max(0.0) + (item.top() - frame.top()).min(0.0);
        list.scroll_by_with_x_and_y(0.0, overhang);
    }
}

fn source(source: HitSource) -> &'static str {
    match source {
        HitSource::Offset => "offset",
        HitSource::Bytes => "bytes",
        HitSource::Structure => "structure",
        HitSource::Code => "code",
    }
}

fn progress(results: &Results) -> String {
    match results.hits.len() {
        _ if results.searching => "Searching…".to_owned(),
        0 => "Nothing found".to_owned(),
        MOST_HITS.. => format!("The first {MOST_HITS} results"),
        count => counted(count, "result"),
    }
}
