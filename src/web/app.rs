//! Takes in files, and keeps the workers in step with the one on screen.

use std::cell::Cell;
use std::rc::Rc;

use bytes::Bytes;
use gloo::events::EventListener;
use gloo::utils::{body, document, window};
use web_sys::HtmlInputElement;
use yew::html::Scope;
use yew::prelude::*;

use super::client::Client;
use super::detail::Tab;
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
use crate::explorer::protocol::{Chosen, HexRow, Load, Request, RuleChoice, Summary};
use crate::intake::{Entry, file_stem};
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
    notice: Option<String>,
    /// How many nested elements a dragged file is over.
    drag_depth: u32,
    picker: NodeRef,
    /// Made once, like the next: a new callback would redraw all that it is passed to.
    on_pick: Callback<()>,
    app: Callback<Message>,
    is_unsaved: Rc<Cell<bool>>,
    _listeners: Vec<EventListener>,
}

pub enum Message {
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
    Checked(Verdict),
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
        let rest = Self { picker, on_pick, app, _listeners: listeners, ..Self::default() };
        Self { given, linked, notice, is_unsaved, ..rest }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let (link, browser) = (context.link(), self.client(Job::Browse));
        match (message, &mut self.file) {
            (Message::Fetched(program), _) => {
                let on_failure = link.callback(|(job, reason)| Message::WorkerFailed(job, reason));
                self.workers = Some(Workers::start(program, on_failure));
                self.open(link);
            }
            (Message::Open(given), _) => {
                self.drag_depth = 0;
                if !given.is_empty() && self.may_leave() {
                    self.notice = self.notice.take().filter(|_| self.workers.is_none());
                    (self.given, self.linked) = (given, None);
                    self.open(link);
                }
            }
            (Message::Choose(chosen, place), _) => self.choose(*chosen, place, link),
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
                    self.validate(link);
                }
            }
            (Message::Checked(verdict), Some(file)) => file.check = Check::Done(verdict.into()),
            (Message::Unapplied(text), Some(file)) => file.unapplied_text = text,
            (Message::SetRules(rules), Some(file)) => {
                file.rules = rules;
                self.validate(link);
            }
            (Message::Edited(bytes), Some(file)) => {
                file.versions.push(files::blob_of(&bytes));
                self.summarise(link);
            }
            (Message::Step(step), Some(file)) => {
                if let Some(browser) = browser.filter(|_| file.versions.step(step)) {
                    browser.load(&Load::Revision, [file.versions.current()]);
                    self.summarise(link);
                }
            }
            (Message::Save, Some(_)) => self.save(),
            (Message::WorkerFailed(job, reason), _) => self.recover(job, &reason, link),
            (Message::Notify(notice), _) => self.notice = notice,
            (Message::Drag(change), _) => {
                self.drag_depth = self.drag_depth.saturating_add_signed(change)
            }
            (_, None) => return false,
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
                    {on_pick} {app} />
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
        let list = self
            .list
            .zip(self.client(Job::List))
            .map(|(key, client)| html! { <List {key} {client} {current} {app} /> });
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

impl App {
    fn may_leave(&self) -> bool {
        let question = "This shader has edits that are not saved. Discard them?";
        !self.is_unsaved.get() || window().confirm_with_message(question).unwrap_or(false)
    }

    fn open(&mut self, link: &Scope<Self>) {
        (self.list, self.file, self.places) = Default::default();
        match &self.given[..] {
            [] => {}
            // Most files are one shader, and need not wait to be searched.
            [Given { name, is_in_folder: false, file }] => {
                let stem = file_stem(name, &Entry::whole(Ok(Bytes::new())));
                let file = OpenFile::new(excerpt(name, 200), stem, file.clone());
                file.place
                    .set(Place { selection: self.linked.map(Into::into), ..Place::default() });
                self.file = Some(file);
                let lister = self.workers.as_mut().and_then(|workers| workers.idle(Job::List));
                lister.inspect(|lister| lister.load(&Load::List(Vec::new()), []));
                self.load(link);
            }
            _ => self.start_list(),
        }
    }

    fn start_list(&mut self) {
        self.file = None;
        let Some(workers) = &mut self.workers else { return };
        // Their answers would be about the file that was on screen.
        [Job::Browse, Job::Validate].into_iter().for_each(|job| drop(workers.idle(job)));
        if let Some(lister) = workers.idle(Job::List) {
            let names = self.given.iter().map(|given| (given.name.clone(), given.is_in_folder));
            lister.load(&Load::List(names.collect()), self.given.iter().map(|given| &given.file));
            self.loads += 1;
            self.list = Some(self.loads);
        }
    }

    fn choose(
        &mut self,
        Chosen { id, name, stem, content, debug_file }: Chosen,
        wanted: Option<Place>,
        link: &Scope<Self>,
    ) {
        let is_open = self.file.as_ref().is_some_and(|file| file.id == Some(id));
        if is_open && wanted.is_none() || !self.may_leave() {
            return;
        }
        self.places.resize_with(self.places.len().max(id as usize + 1), Rc::default);
        let place = &mut self.places[id as usize];
        if let Some(Place { selection, tab }) = wanted {
            // A new cell, since the viewer that is leaving still writes to the old one.
            *place = Rc::new(Cell::new(Place { selection, tab: tab.or(place.get().tab) }));
        }
        let bytes = match (&content, &self.given[..]) {
            (Err(_), [only]) if excerpt(&only.name, 600) == name => only.file.clone(),
            _ => files::blob_of(content.as_deref().unwrap_or_default()),
        };
        self.file = Some(OpenFile {
            id: Some(id),
            place: place.clone(),
            refusal: content.err(),
            debug_file: debug_file.map(|(name, bytes)| (name, files::blob_of(&bytes))),
            ..OpenFile::new(name, stem, bytes)
        });
        self.load(link);
    }

    fn load(&mut self, link: &Scope<Self>) {
        self.loads += 1;
        let browser = self.workers.as_mut().and_then(|workers| workers.idle(Job::Browse));
        if let (Some(browser), Some(file)) = (browser, &self.file) {
            browser.load(&Load::Shader, [file.versions.current()]);
            if let Some((name, debug_file)) = &file.debug_file {
                browser.load(&Load::DebugFile(name.clone()), [debug_file]);
            }
            self.summarise(link);
        }
    }

    fn summarise(&mut self, link: &Scope<Self>) {
        if let Some(browser) = self.client(Job::Browse) {
            let on_summary = link.callback(Message::Summarised);
            browser.ask(Request::Summary, move |summary| on_summary.emit(Box::new(summary)));
            // The first rows make the worker name things, which it can do while the page is laid out.
            browser.ask(Request::HexRows { rows: 0..64, columns: 16 }, |_: Vec<HexRow>| {});
        }
        self.validate(link);
    }

    fn validate(&mut self, link: &Scope<Self>) {
        let checker = self.workers.as_mut().and_then(|workers| workers.idle(Job::Validate));
        let (Some(checker), Some(file)) = (checker, &mut self.file) else { return };
        if let Some(reason) = file.refusal.clone() {
            file.check =
                Check::Done(Verdict { diagnostics: (*reason).into(), ..Verdict::default() }.into());
            return;
        }
        file.check = Check::Running;
        // With few cores, reading and checking a large file would hold up the first screen.
        let has_few_cores = window().navigator().hardware_concurrency() < 4.0;
        let is_large = file.versions.current().size() > 1e6;
        file.is_check_held = has_few_cores && is_large && file.panes_drawn < 2;
        if !file.is_check_held {
            checker.load(&Load::Shader, [file.versions.current()]);
            let on_verdict = link.callback(Message::Checked);
            checker.ask(Request::Validate(file.rules.clone()), move |it| on_verdict.emit(it));
        }
    }

    fn client(&self, job: Job) -> Option<Client> {
        self.workers.as_ref()?.get(job)
    }

    fn save(&mut self) {
        if let (Some(browser), Some(file)) = (self.client(Job::Browse), &mut self.file) {
            let (stem, edited) = (file.stem.clone(), file.versions.state().can_undo);
            browser.ask(Request::Save { edited }, move |(extension, bytes): (String, Bytes)| {
                files::save(&format!("{stem}.{extension}"), &files::blob_of(&bytes));
            });
            file.versions.mark_saved();
        }
    }

    fn recover(&mut self, job: Job, reason: &str, link: &Scope<Self>) {
        self.workers.iter_mut().for_each(|workers| workers.replace(job));
        let outcome = match (job, &mut self.file) {
            (Job::List, _) => {
                self.given.clear();
                self.list.take().map_or("", |_| " The list has been closed.")
            }
            (_, None) => "",
            (Job::Validate, Some(OpenFile { check: Check::Done(_), .. })) => "",
            (Job::Validate, Some(file)) => {
                file.check = Check::Failed;
                " The file was not checked."
            }
            (Job::Browse, Some(file)) if file.retried && file.summary.is_none() => {
                if file.versions.step(-1) {
                    self.load(link);
                    " The last edit stops it, and has been undone."
                } else {
                    (self.file, self.given) = Default::default();
                    " The file could not be opened."
                }
            }
            (Job::Browse, Some(file)) => {
                (file.retried, file.summary, file.panes_drawn) = (true, None, 0);
                // What was on screen may be the cause.
                let tab = file.unapplied_text.as_ref().map(|_| Tab::Edit);
                file.place.set(Place { selection: None, tab });
                self.load(link);
                " Another worker has opened the file again, with any edits."
            }
        };
        self.notice = Some(format!("A worker stopped: {}.{outcome}", excerpt(reason, 300)));
    }
}
