//! The worker's side of the protocol. A `Blob` replaces the open file; anything else is a
//! [`Request`], and gets exactly one reply.

use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

use crate::Document;
use crate::explorer::Explorer;
use crate::explorer::protocol::Request;

pub fn run_worker() {
    // A panic becomes an error event with its message, and the page starts another worker.
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
    let mut explorer = None;
    let on_message = move |event: MessageEvent| match event.data().dyn_into::<Blob>() {
        Ok(file) => {
            // Freed first, so that two large files never share the memory.
            explorer = None;
            explorer = Some(open(&file));
        }
        Err(request) => answer(explorer.as_mut(), request).unwrap_throw(),
    };
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(on_message).into_js_value();
    scope().set_onmessage(Some(on_message.unchecked_ref()));
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn open(file: &Blob) -> Explorer {
    if let Err(refusal) = Document::check_size(file.size() as u64) {
        return Explorer::refused(refusal);
    }
    match FileReaderSync::new().and_then(|reader| reader.read_as_array_buffer(file)) {
        Ok(buffer) => Explorer::open(Uint8Array::new(&buffer).to_vec()),
        Err(_) => {
            Explorer::refused(Document::unreadable("it is a folder, or it has moved or changed"))
        }
    }
}

fn answer(explorer: Option<&mut Explorer>, request: JsValue) -> Result<(), JsValue> {
    let request: Request = serde_wasm_bindgen::from_value(request)?;
    let reply = explorer.map(|explorer| explorer.answer(request));
    scope().post_message(&serde_wasm_bindgen::to_value(&reply)?)
}
