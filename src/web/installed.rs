//! The page as an installed app: it works offline, and the desktop hands it files.

use gloo::utils::window;
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::File;
use yew::Callback;

use super::app::Message;
use super::files::Given;

// Each of the two getters gives nothing in a browser, or on an origin, that lacks the feature.
#[wasm_bindgen]
extern "C" {
    type Host;
    #[wasm_bindgen(method, getter = serviceWorker)]
    fn service_workers(this: &Host) -> Option<ServiceWorkers>;
    #[wasm_bindgen(method, getter = launchQueue)]
    fn launch_queue(this: &Host) -> Option<LaunchQueue>;

    type ServiceWorkers;
    #[wasm_bindgen(method)]
    fn register(this: &ServiceWorkers, script: &str) -> Promise;

    type LaunchQueue;
    #[wasm_bindgen(method, js_name = setConsumer)]
    fn set_consumer(this: &LaunchQueue, consumer: &JsValue);

    type Launch;
    #[wasm_bindgen(method, getter)]
    fn files(this: &Launch) -> Array;

    type FileHandle;
    #[wasm_bindgen(method, js_name = getFile)]
    fn file(this: &FileHandle) -> Promise;
}

pub fn keep_for_offline_use() {
    if let Some(workers) = window().navigator().unchecked_ref::<Host>().service_workers() {
        let registered = JsFuture::from(workers.register("service-worker.js"));
        // A browser that stores nothing refuses, and the page still works online.
        spawn_local(async { drop(registered.await) });
    }
}

pub fn open_launched_files(app: Callback<Message>) {
    let Some(queue) = window().unchecked_ref::<Host>().launch_queue() else { return };
    let consume = move |launch: Launch| {
        let files = launch
            .files()
            .iter()
            .map(|it| it.unchecked_into::<FileHandle>().file())
            .collect::<Array>();
        let app = app.clone();
        spawn_local(async move {
            app.emit(match JsFuture::from(Promise::all(&files)).await {
                Ok(files) => {
                    let files = Array::from(&files).into_iter().map(File::unchecked_from_js);
                    Message::Open(files.map(|file| Given::new(file.name(), file.into())).collect())
                }
                Err(_) => Message::Notify(Some("A file has moved, or may not be read.".into())),
            });
        });
    };
    queue.set_consumer(&Closure::<dyn Fn(Launch)>::new(consume).into_js_value());
}
