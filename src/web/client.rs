//! The page's handle on a worker.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Array, Promise, WebAssembly};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, ErrorEvent, MessageEvent, Response, Url, Worker};
use yew::Callback;

use crate::explorer::protocol::{Load, Request};

/// The worker's code, fetched and compiled once, so that starting a worker needs no network.
#[derive(Clone)]
pub struct Program {
    script_url: String,
    module: JsValue,
}

impl Program {
    pub async fn fetch() -> Result<Self, JsValue> {
        const START: &str = ";onmessage = ({ data }) => wasm_bindgen.initSync({ module: data });";
        let window = gloo::utils::window();
        let name = gloo::utils::document_element().get_attribute("data-worker").unwrap_or_default();
        let [script, wasm] =
            [".js", "_bg.wasm"].map(|end| window.fetch_with_str(&(name.clone() + end)));
        let parts = Array::of2(&body(script).await?, &START.into());
        let script_url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence(&parts)?)?;
        let module = JsFuture::from(WebAssembly::compile(&body(wasm).await?)).await?;
        Ok(Self { script_url, module })
    }
}

async fn body(request: Promise) -> Result<JsValue, JsValue> {
    let response: Response = JsFuture::from(request).await?.dyn_into()?;
    if !response.ok() {
        return Err(js_sys::Error::new(&format!("status {}", response.status())).into());
    }
    JsFuture::from(response.array_buffer()?).await
}

type Waiting = Rc<RefCell<VecDeque<Box<dyn FnOnce(JsValue)>>>>;

/// One worker. Replies come in the order of the requests.
#[derive(Clone)]
pub struct Client(Rc<Connection>);

struct Connection {
    worker: Worker,
    waiting: Waiting,
    _listeners: [EventListener; 2],
}

impl Client {
    /// `on_failure` gets the reason if the worker stops working.
    pub fn start(program: &Program, on_failure: Callback<String>) -> Result<Self, JsValue> {
        let worker = Worker::new(&program.script_url)?;
        worker.post_message(&program.module)?;
        let waiting = Waiting::default();
        let queue = waiting.clone();
        let replies = EventListener::new(&worker, "message", move |event| {
            let receiver = queue.borrow_mut().pop_front();
            if let Some(receive) = receiver {
                receive(event.unchecked_ref::<MessageEvent>().data());
            }
        });
        let failures = EventListener::new(&worker, "error", move |event| {
            on_failure.emit(event.dyn_ref().map(ErrorEvent::message).unwrap_or_default());
        });
        Ok(Self(Rc::new(Connection { worker, waiting, _listeners: [replies, failures] })))
    }

    /// Hands over the files themselves, so that the page never reads or copies them.
    pub fn load<'a>(&self, load: &Load, files: impl IntoIterator<Item = &'a Blob>) {
        let mut message = Array::of1(&serde_wasm_bindgen::to_value(load).unwrap_throw());
        message.extend(files);
        self.0.worker.post_message(&message).unwrap_throw();
    }

    pub fn ask<T: DeserializeOwned>(&self, request: Request, receive: impl FnOnce(T) + 'static) {
        let decode = |reply| receive(serde_wasm_bindgen::from_value(reply).unwrap_throw());
        self.send(&request, Box::new(decode));
    }

    fn send(&self, request: &Request, receive: Box<dyn FnOnce(JsValue)>) {
        self.0.waiting.borrow_mut().push_back(receive);
        let request = serde_wasm_bindgen::to_value(request).unwrap_throw();
        self.0.worker.post_message(&request).unwrap_throw();
    }

    pub fn is_busy(&self) -> bool {
        !self.0.waiting.borrow().is_empty()
    }

    /// Ends the worker now, whatever it is doing and whoever else holds it.
    pub fn stop(&self) {
        self.0.worker.terminate();
        let abandoned = self.0.waiting.take();
        drop(abandoned);
    }
}

impl PartialEq for Client {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}
