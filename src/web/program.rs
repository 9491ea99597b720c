//! The worker's code, fetched and compiled once, so that starting a worker needs no network.

use std::io::Read;

use js_sys::{Array, Promise, Uint8Array, WebAssembly};
use lzma_rust2::LzmaReader;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, Response, Url, Worker};

/// Few enough that the page answers the user meanwhile.
const BYTES_PER_TASK: usize = 1 << 18;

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
        let [script, code] =
            [".js", ".bin"].map(|end| window.fetch_with_str(&(name.clone() + end)));
        let parts = Array::of2(&body(script).await?, &START.into());
        let script_url = Url::create_object_url_with_blob(&Blob::new_with_str_sequence(&parts)?)?;
        let code = Uint8Array::new(&body(code).await?);
        // Only a release is packed, since that would slow every other build.
        let is_packed = code.subarray(0, 4).to_vec() != b"\0asm";
        let code = if is_packed { unpack(&code.to_vec()).await? } else { code.into() };
        let module = JsFuture::from(WebAssembly::compile(&code)).await?;
        Ok(Self { script_url, module })
    }

    pub fn start(&self) -> Result<Worker, JsValue> {
        let worker = Worker::new(&self.script_url)?;
        worker.post_message(&self.module)?;
        Ok(worker)
    }
}

async fn body(request: Promise) -> Result<JsValue, JsValue> {
    let response: Response = JsFuture::from(request).await?.dyn_into()?;
    if !response.ok() {
        return Err(response.into());
    }
    JsFuture::from(response.array_buffer()?).await
}

/// LZMA saves a quarter over gzip, which is all that GitHub Pages offers.
async fn unpack(packed: &[u8]) -> Result<JsValue, JsValue> {
    let damaged = |_| JsValue::NULL;
    let mut reader = LzmaReader::new_mem_limit(packed, u32::MAX, None).map_err(damaged)?;
    let (pieces, mut piece) = (Array::new(), vec![0; BYTES_PER_TASK]);
    while let length @ 1.. = reader.read(&mut piece).map_err(damaged)? {
        pieces.push(&Uint8Array::from(&piece[..length]));
        // Ends the task. A timer would too, but a hidden tab's are slowed.
        JsFuture::from(Blob::new()?.array_buffer()).await?;
    }
    JsFuture::from(Blob::new_with_u8_array_sequence(&pieces)?.array_buffer()).await
}
