//! The root component: takes in files and messages, and draws the screen that they call for.

mod loading;

use std::cell::Cell;
use std::rc::Rc;

use bytes::Bytes;
use gloo::events::EventListener;
use gloo::utils::{body, document, window};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::files::{self, Given};
use super::list::List;
use super::open_file::{Check, OpenFile, Place};
use super::program::Program;
use super::samples::Link;
use super::top_bar::TopBar;
use super::viewer::Viewer;
use super::welcome::Welcome;
use super::workers::{Job, Workers};
use super::{dom, installed, status};
use crate::explorer::excerpt;
use crate::explorer::protocol::{Chosen, RuleChoice, Summary};
use crate::model::{Span, Verdict};

#[derive(Default)]
pub struct App {
    workers: Option<Workers>,
    /// What was last dropped or chosen.
    given: Vec<Given>,
    /// What the page's address selects in the sample that it names.
    linked: Option<Span>,
    /// Tells the list of these files from earlier ones; `None` while they need no list.
    list: Option<u32>,
    /// By the ids of the list.
    places: Vec<Rc<Cell<Place>>>,
    file: Option<OpenFile>,
    loads: u32,
    /// That of the file on screen, which is loaded again if its worker stops.
    first_load: u32,
    notice: Option<String>,
    /// How many nested elements a dragged file is over.
    drag_depth: u32,
    picker: NodeRef,
    /// Made once, like the next: a new callback would redraw all that it is passed to.
    on_pick: Callback<()>,
    app: Callback<Message>,
    /// These two send [`Message::About`].
    about_file: Callback<Message>,
    about_list: Callback<Message>,
    is_unsaved: Rc<Cell<bool>>,
    _listeners: Vec<EventListener>,
}

pub enum Message {
    /// About the file or list that came with this load. Yew holds messages while it is busy, so
    /// another may have taken its place.
    About(u32, Box<Message>),
    Fetched(Program),
    Open(Vec<Given>),
    /// With the place to go to, if it is not where the user last was.
    Choose(Box<Chosen>, Option<Place>),
    /// The list stays empty.
    GiveUp(Option<String>),
    Summarised(Box<Summary>),
    PaneDrawn,
    SetRules(RuleChoice),
    Unapplied(Option<AttrValue>),
    /// With [`OpenFile::checks`] when it was asked for.
    Checked(u32, Verdict),
    Edited(Bytes),
    /// -1 undoes, and 1 redoes.
    Step(isize),
    Save,
    WorkerFailed(Job, String),
    Notify(Option<String>),
    Drag(i32),
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let (link, is_unsaved) = (context.link(), Rc::<Cell<bool>>::default());
        link.send_future(async {
            let failure = "The page's worker could not be downloaded. Reload to try again.";
            let program = Program::fetch().await;
            // Not sooner: in a private window, two downloads of one large file can fail each other.
            installed::keep_for_offline_use();
            program.map_or_else(|_| Message::Notify(Some(failure.into())), Message::Fetched)
        });
        let mut listeners =
            files::listen(link.callback(Message::Open), link.callback(Message::Drag));
        let would_lose_edits = is_unsaved.clone();
        listeners.push(dom::listen(&window(), "beforeunload", move |event: &Event| {
            would_lose_edits.get().then(|| event.prevent_default());
        }));
        let (app, picker) = (link.callback(std::convert::identity), NodeRef::default());
        installed::open_launched_files(app.clone());
        let input = picker.clone();
        let on_pick = Callback::from(move |()| dom::click(&input));
        let Link { given, selection: linked, complaint: notice } =
            Link::parse(&window().location().search().unwrap_or_default());
        Self {
            given,
            linked,
            notice,
            is_unsaved,
            picker,
            on_pick,
            app,
            _listeners: listeners,
            ..Self::default()
        }
    }

    fn update(&mut self, _: &Context<Self>, message: Message) -> bool {
        let message = match message {
            Message::About(load, it) if load == self.first_load || Some(load) == self.list => *it,
            other => other,
        };
        match (message, &mut self.file) {
            (Message::Fetched(program), _) => {
                let on_failure =
                    self.app.reform(|(job, reason)| Message::WorkerFailed(job, reason));
                self.workers = Some(Workers::start(program, on_failure));
                self.open();
            }
            (Message::Open(given), _) => {
                self.drag_depth = 0;
                if !given.is_empty() && self.may_leave() {
                    self.notice = self.notice.take().filter(|_| self.workers.is_none());
                    (self.given, self.linked) = (given, None);
                    self.open();
                }
            }
            (Message::Choose(chosen, place), _) => self.choose(*chosen, place),
            (Message::GiveUp(notice), _) => {
                self.workers.iter_mut().for_each(|workers| workers.replace(Job::List));
                (self.given, self.list, self.notice) = (Vec::new(), None, notice);
            }
            (Message::Summarised(summary), Some(file)) => {
                if summary.may_hold_shaders && file.id.is_none() && file.revision == 0 {
                    self.start_list();
                } else {
                    (file.summary, file.revision) = (Some(summary.into()), file.revision + 1);
                }
            }
            (Message::PaneDrawn, Some(file)) => {
                file.panes_drawn += 1;
                if file.is_check_held {
                    self.validate();
                }
            }
            (Message::Checked(check, verdict), Some(file)) if check == file.checks => {
                file.check = Check::Done(verdict.into());
            }
            (Message::Unapplied(text), Some(file)) => file.unapplied_text = text,
            (Message::SetRules(rules), Some(file)) => {
                file.rules = rules;
                self.validate();
            }
            (Message::Edited(bytes), Some(file)) => {
                file.versions.push(files::blob_of(&bytes));
                self.summarise();
            }
            (Message::Step(step), Some(_)) => self.step(step),
            (Message::Save, Some(_)) => self.save(),
            (Message::WorkerFailed(job, reason), _) => self.recover(job, &reason),
            (Message::Notify(notice), _) => self.notice = notice,
            (Message::Drag(change), _) => {
                self.drag_depth = self.drag_depth.saturating_add_signed(change)
            }
            (Message::About(..) | Message::Checked(..), _) | (_, None) => return false,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let (link, Self { app, on_pick, .. }) = (context.link(), self);
        let on_picked = link.callback(|event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let given = files::listed(input.files());
            // So that choosing the same file again, after a rebuild, is a change too.
            input.set_value("");
            Message::Open(given)
        });
        let viewer = self.file.as_ref().and_then(|file| {
            let (summary, client) = (file.summary.clone()?, self.client(Job::Browse)?);
            Some(html! {
                <Viewer key={self.loads} name={&file.name} {summary} {client} revision={file.revision}
                    check={file.check.clone()} rules={file.rules.clone()} place={file.place.clone()}
                    edits={file.versions.state()} unapplied_text={&file.unapplied_text}
                    {on_pick} app={&self.about_file} />
            })
        });
        let loading = match (&self.file, &self.given[..]) {
            (Some(file), _) => Some(file.name.clone()),
            (None, []) => None,
            (None, [only]) => Some(excerpt(&only.name, 200).into()),
            (None, _) => Some("the files".into()),
        };
        let welcome = || {
            html! {
                <>
                    <TopBar {on_pick} {app} />
                    <Welcome {loading} {on_pick} on_open={link.callback(Message::Open)} />
                    <footer class="status">{status::privacy()}</footer>
                </>
            }
        };
        let current = self.file.as_ref().and_then(|file| file.id);
        let list = self.list.zip(self.client(Job::List)).map(
            |(key, client)| html! { <List {key} {client} {current} app={&self.about_list} /> },
        );
        html! {
            <>
                <>{viewer.unwrap_or_else(welcome)}</>
                <>{list}</>
                <input type="file" hidden=true multiple=true ref={&self.picker} onchange={on_picked} />
                if let Some(notice) = &self.notice {
                    <div class="notice" role="alert">
                        <span>{notice}</span>
                        <button onclick={link.callback(|_| Message::Notify(None))}>{"Dismiss"}</button>
                    </div>
                }
                if self.drag_depth > 0 {
                    <div class="drop-veil">{"Drop to open"}</div>
                }
            </>
        }
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        let state = match &self.file {
            None if self.given.is_empty() => "empty",
            None | Some(OpenFile { panes_drawn: ..2, .. }) => "loading",
            Some(OpenFile { check: Check::Running, .. }) => "checking",
            Some(_) => "ready",
        };
        dom::set_attribute(&body(), "data-state", state);
        let name = self.file.as_ref().map(|file| format!("{} · ", file.name));
        document().set_title(&(name.unwrap_or_default() + "Shaderscope"));
        self.is_unsaved.set(
            self.file.as_ref().is_some_and(|file| {
                file.unapplied_text.is_some() || file.versions.state().is_unsaved
            }),
        );
    }
}
