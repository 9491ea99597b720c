//! Takes in a file, and keeps the two workers running: one for browsing, and one for validation,
//! which therefore never blocks browsing.

use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{body, document, window};
use wasm_bindgen::JsCast;
use web_sys::{DragEvent, File, HtmlInputElement};
use yew::html::Scope;
use yew::prelude::*;

use super::client::{Client, Program};
use super::top_bar::TopBar;
use super::viewer::Viewer;
use super::welcome::Welcome;
use super::{dom, status};
use crate::explorer::excerpt;
use crate::explorer::protocol::{Request, Summary};
use crate::model::Verdict;

#[derive(Default)]
pub struct App {
    program: Option<Program>,
    /// By [`Job`].
    workers: [Option<Client>; 2],
    shader: Option<Shader>,
    files_opened: u32,
    notice: Option<String>,
    /// How many nested elements a dragged file is over.
    drag_depth: u32,
    picker: NodeRef,
    _listeners: Vec<EventListener>,
}

struct Shader {
    file: File,
    name: AttrValue,
    summary: Option<Rc<Summary>>,
    panes_drawn: u8,
    target_env: Option<String>,
    check: Check,
    /// A file that stops its worker twice is not tried again.
    retried: bool,
}

/// How far validation has come.
#[derive(Clone)]
pub enum Check {
    Running,
    Done(Rc<Verdict>),
    Failed,
}

impl PartialEq for Check {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Done(ours), Self::Done(theirs)) => Rc::ptr_eq(ours, theirs),
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}

#[derive(Clone, Copy)]
pub enum Job {
    Browse,
    Validate,
}

pub enum Message {
    Fetched(Program),
    Open(Option<File>),
    Summarised(Summary),
    PaneDrawn,
    SetTargetEnv(Option<String>),
    Checked(Verdict),
    WorkerFailed(Job, String),
    Notify(Option<String>),
    Drag(i32),
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        context.link().send_future(async {
            let failure = "The page's worker could not be downloaded. Reload to try again.";
            let program = Program::fetch().await;
            program.map_or_else(|_| Message::Notify(Some(failure.into())), Message::Fetched)
        });
        Self { _listeners: drop_listeners(context.link()), ..Self::default() }
    }

    fn update(&mut self, context: &Context<Self>, message: Message) -> bool {
        let link = context.link();
        match (message, &mut self.shader) {
            (Message::Fetched(program), _) => {
                self.program = Some(program);
                self.idle_worker(Job::Browse, link);
                self.idle_worker(Job::Validate, link);
                self.load(link);
            }
            (Message::Open(file), _) => {
                self.drag_depth = 0;
                if let Some(file) = file {
                    self.notice = self.notice.take().filter(|_| self.program.is_none());
                    self.shader = Some(Shader::new(file));
                    self.load(link);
                }
            }
            (Message::Summarised(summary), Some(shader)) => shader.summary = Some(summary.into()),
            (Message::PaneDrawn, Some(shader)) => shader.panes_drawn += 1,
            (Message::Checked(verdict), Some(shader)) => shader.check = Check::Done(verdict.into()),
            (Message::SetTargetEnv(target_env), Some(shader)) => {
                shader.target_env = target_env;
                self.validate(link);
            }
            (Message::WorkerFailed(job, reason), _) => self.recover(job, &reason, link),
            (Message::Notify(notice), _) => self.notice = notice,
            (Message::Drag(change), _) => {
                self.drag_depth = self.drag_depth.saturating_add_signed(change);
            }
            (_, None) => return false,
        }
        true
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let link = context.link();
        let picker = self.picker.clone();
        let on_pick = Callback::from(move |()| dom::click(&picker));
        let on_picked = link.callback(|event: Event| {
            let input: HtmlInputElement = event.target_unchecked_into();
            let file = input.files().and_then(|files| files.get(0));
            // So that choosing the same file again, after a rebuild, is a change too.
            input.set_value("");
            Message::Open(file)
        });
        let viewer = self.shader.as_ref().and_then(|shader| {
            let (summary, client) = (shader.summary.clone()?, self.workers[0].clone()?);
            Some(html! {
                <Viewer key={self.files_opened} name={&shader.name} {summary} {client}
                    check={shader.check.clone()} target_env={shader.target_env.clone()}
                    on_pick={&on_pick} on_drawn={link.callback(|()| Message::PaneDrawn)}
                    on_target_env={link.callback(Message::SetTargetEnv)} />
            })
        });
        let loading = self.shader.as_ref().map(|shader| shader.name.clone());
        let welcome = || {
            html! {
                <>
                    <TopBar on_pick={&on_pick} />
                    <Welcome {loading} on_pick={&on_pick} on_open={link.callback(Message::Open)} />
                    <footer class="status">{status::privacy()}</footer>
                </>
            }
        };
        html! {
            <>
                {viewer.unwrap_or_else(welcome)}
                <input type="file" hidden=true ref={&self.picker} onchange={on_picked} />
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
        let state = match &self.shader {
            None => "empty",
            Some(Shader { panes_drawn: ..2, .. }) => "loading",
            Some(Shader { check: Check::Running, .. }) => "checking",
            Some(_) => "ready",
        };
        dom::set_attribute(&body(), "data-state", state);
        let name = self.shader.as_ref().map(|shader| format!("{} · ", shader.name));
        document().set_title(&(name.unwrap_or_default() + "Shaderscope"));
    }
}

impl Shader {
    fn new(file: File) -> Self {
        Self {
            name: excerpt(&file.name(), 200).into(),
            file,
            summary: None,
            panes_drawn: 0,
            target_env: None,
            check: Check::Running,
            retried: false,
        }
    }
}

impl App {
    /// A worker still busy with an earlier question is replaced, so the newest question wins.
    fn idle_worker(&mut self, job: Job, link: &Scope<Self>) -> Option<Client> {
        let slot = &mut self.workers[job as usize];
        if let Some(busy) = slot.take_if(|worker| worker.is_busy()) {
            busy.stop();
        }
        if slot.is_none() {
            let on_failure = link.callback(move |reason| Message::WorkerFailed(job, reason));
            *slot = Client::start(self.program.as_ref()?, on_failure).ok();
        }
        slot.clone()
    }

    fn load(&mut self, link: &Scope<Self>) {
        self.files_opened += 1;
        if let (Some(worker), Some(shader)) = (self.idle_worker(Job::Browse, link), &self.shader) {
            let on_summary = link.callback(Message::Summarised);
            worker.open(&shader.file);
            worker.ask(Request::Summary, move |summary| on_summary.emit(summary));
            self.validate(link);
        }
    }

    fn validate(&mut self, link: &Scope<Self>) {
        let worker = self.idle_worker(Job::Validate, link);
        if let (Some(worker), Some(shader)) = (worker, &mut self.shader) {
            let (target_env, on_verdict) =
                (shader.target_env.clone(), link.callback(Message::Checked));
            shader.check = Check::Running;
            worker.open(&shader.file);
            worker.ask(Request::Validate { target_env }, move |verdict| on_verdict.emit(verdict));
        }
    }

    fn recover(&mut self, job: Job, reason: &str, link: &Scope<Self>) {
        if let Some(failed) = self.workers[job as usize].take() {
            failed.stop();
        }
        let outcome = match (job, self.shader.take()) {
            (_, None) => "",
            (Job::Validate, Some(shader)) => {
                self.shader = Some(Shader { check: Check::Failed, ..shader });
                " The file was not checked."
            }
            (Job::Browse, Some(Shader { retried: true, .. })) => " The file could not be opened.",
            (Job::Browse, Some(Shader { file, target_env, .. })) => {
                self.shader = Some(Shader { retried: true, target_env, ..Shader::new(file) });
                self.load(link);
                " Another worker has opened the file again."
            }
        };
        self.notice = Some(format!("A worker stopped: {}.{outcome}", excerpt(reason, 300)));
    }
}

fn drop_listeners(link: &Scope<App>) -> Vec<EventListener> {
    let listen = |name: &'static str, message: fn(&DragEvent) -> Option<Message>| {
        let link = link.clone();
        dom::listen(&window(), name, move |event: &Event| {
            let event: &DragEvent = event.unchecked_ref();
            if event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0)) {
                event.prevent_default();
                link.send_message_batch(message(event).into_iter().collect::<Vec<_>>());
            }
        })
    };
    vec![
        listen("dragenter", |_| Some(Message::Drag(1))),
        listen("dragleave", |_| Some(Message::Drag(-1))),
        listen("dragover", |_| None),
        listen("drop", |event| Some(Message::Open(event.data_transfer()?.files()?.get(0)))),
    ]
}
