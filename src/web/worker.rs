//! The worker's side of the protocol. A message is a [`Request`], which gets exactly one reply,
//! or an array of a [`Load`] and the files that it is about. The worker also sends the name of
//! its [`lifeline`].

use bytes::Bytes;
use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use super::{lifeline, wire};
use crate::explorer::protocol::{Load, Request, RuleChoice};
use crate::explorer::{Collection, Explorer, Pending};
use crate::model::Diagnostic;
use crate::{Document, Rules, intake};

const REHEARSED_BYTES: usize = 2 << 20;

#[derive(Default)]
struct Worker {
    explorer: Option<Explorer>,
    collection: Collection,
}

pub fn run_worker() {
    // A panic becomes an error event with its message, and the page starts another worker.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    lifeline::hold(|name| scope().post_message(name).unwrap_throw());
    let mut worker = Worker::default();
    let on_message = move |event: MessageEvent| match event.data().dyn_into::<Array>() {
        Ok(load) => worker.load(&load),
        Err(request) => worker.answer(request).unwrap_throw(),
    };
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(on_message).into_js_value();
    scope().set_onmessage(Some(on_message.unchecked_ref()));
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

type SizeCheck = fn(u64) -> Result<(), Box<Diagnostic>>;

fn read(file: &Blob, check_size: SizeCheck) -> Result<Bytes, Box<Diagnostic>> {
    check_size(file.size() as u64)?;
    let buffer = FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file));
    let buffer = buffer.map_err(|_| Document::unreadable("it has moved or changed"))?;
    Ok(Uint8Array::new(&buffer).to_vec().into())
}

fn rehearse(shader: Bytes) {
    // Code is optimised only after it has run for a while, and never during one long call.
    for _ in 0..REHEARSED_BYTES / shader.len().max(1) {
        drop(Document::open(shader.clone()).map(|shader| shader.validate(&Rules::default())));
    }
    let mut explorer = Explorer::open(shader);
    let first_requests = [
        Request::Summary,
        Request::TreeRows(0..40),
        Request::HexRows { rows: 0..200, columns: 16 },
        Request::CodeLines(0..200),
        Request::Validate(RuleChoice::default()),
    ];
    for request in first_requests {
        wire::encode(&explorer.answer(request));
    }
}

impl Worker {
    fn load(&mut self, message: &Array) {
        let files = message.iter().skip(1).map(JsCast::unchecked_into::<Blob>);
        let first = || read(message.get(1).unchecked_ref(), Document::check_size);
        match (wire::decode(&message.get(0)).unwrap_throw(), &mut self.explorer) {
            (Load::List(names), _) => {
                let pending = |((name, is_in_folder), file)| Pending {
                    name,
                    is_in_folder,
                    read: Box::new(move || read(&file, intake::check_size)),
                };
                self.collection = Collection::new(names.into_iter().zip(files).map(pending));
            }
            (Load::Rehearsal, _) => {
                let shaders = files.filter_map(|file| read(&file, Document::check_size).ok());
                shaders.for_each(rehearse);
            }
            (Load::Revision, Some(explorer)) => explorer.revise(first().unwrap_or_default()),
            (Load::DebugFile(name), Some(explorer)) => {
                explorer.borrow_source(name, first().unwrap_or_default())
            }
            _ => {
                // Freed first, so that two large files never share the memory.
                self.explorer = None;
                self.explorer = Some(first().map_or_else(Explorer::refused, Explorer::open));
            }
        }
    }

    fn answer(&mut self, request: JsValue) -> Result<(), JsValue> {
        let reply = match wire::decode(&request).unwrap_throw() {
            Request::List(request) => self.collection.answer(request),
            request => self.explorer.as_mut().unwrap_throw().answer(request),
        };
        // Without its first byte, which says what kind of reply it is.
        let reply = wire::encode(&reply);
        let body = reply.subarray(1, reply.length());
        scope().post_message_with_transfer(&body, &Array::of1(&body.buffer()))
    }
}
