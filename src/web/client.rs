//! The page's handle on a worker.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use borsh::BorshDeserialize;
use gloo::events::EventListener;
use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, ErrorEvent, MessageEvent, Worker};
use yew::Callback;

use super::program::Program;
use super::{lifeline, wire};
use crate::explorer::protocol::{Load, Request};

type Receiver = Box<dyn FnOnce(JsValue)>;

struct Inbox {
    waiting: RefCell<VecDeque<Receiver>>,
    /// `None` once the worker has stopped.
    on_failure: RefCell<Option<Callback<String>>>,
}

impl Inbox {
    fn receive(self: &Rc<Self>, message: JsValue) {
        if message.is_string() {
            let inbox = self.clone();
            return lifeline::watch(&message, move || inbox.fail("the browser ended it".into()));
        }
        let receiver = self.waiting.borrow_mut().pop_front();
        if let Some(receive) = receiver {
            receive(message);
        }
    }

    fn fail(&self, reason: String) {
        if let Some(on_failure) = self.on_failure.take() {
            on_failure.emit(reason);
        }
    }
}

/// One worker. Replies come in the order of the requests.
#[derive(Clone)]
pub struct Client(Rc<Connection>);

struct Connection {
    worker: Worker,
    inbox: Rc<Inbox>,
    _listeners: [EventListener; 2],
}

impl Client {
    /// `on_failure` gets the reason if the worker stops working.
    pub fn start(program: &Program, on_failure: Callback<String>) -> Result<Self, JsValue> {
        let worker = program.start()?;
        let inbox =
            Rc::new(Inbox { waiting: RefCell::default(), on_failure: Some(on_failure).into() });
        let (replied, failed) = (inbox.clone(), inbox.clone());
        let replies = EventListener::new(&worker, "message", move |event| {
            replied.receive(event.unchecked_ref::<MessageEvent>().data());
        });
        let failures = EventListener::new(&worker, "error", move |event| {
            failed.fail(event.dyn_ref().map(ErrorEvent::message).unwrap_or_default());
        });
        Ok(Self(Rc::new(Connection { worker, inbox, _listeners: [replies, failures] })))
    }

    /// Hands over the files themselves, so that the page never reads or copies them.
    pub fn load<'a>(&self, load: &Load, files: impl IntoIterator<Item = &'a Blob>) {
        let mut message = Array::of1(&wire::encode(load));
        message.extend(files);
        self.0.worker.post_message(&message).unwrap_throw();
    }

    pub fn ask<T: BorshDeserialize>(&self, request: Request, receive: impl FnOnce(T) + 'static) {
        let decode = |reply: JsValue| receive(wire::decode(&reply).unwrap_throw());
        self.send(&request, Box::new(decode));
    }

    fn send(&self, request: &Request, receive: Receiver) {
        self.0.inbox.waiting.borrow_mut().push_back(receive);
        self.0.worker.post_message(&wire::encode(request)).unwrap_throw();
    }

    pub fn is_busy(&self) -> bool {
        !self.0.inbox.waiting.borrow().is_empty()
    }

    pub fn has_stopped(&self) -> bool {
        self.0.inbox.on_failure.borrow().is_none()
    }

    /// Ends the worker now, whatever it is doing and whoever else holds it.
    pub fn stop(&self) {
        self.0.worker.terminate();
        drop((self.0.inbox.on_failure.take(), self.0.inbox.waiting.take()));
    }
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
