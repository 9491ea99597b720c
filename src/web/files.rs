//! The ways in which files reach the page and leave it: dropping, pasting, choosing and saving.

use gloo::events::EventListener;
use gloo::utils::{document, window};
use js_sys::{Array, Function, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, ClipboardEvent, DataTransfer, DragEvent, File, FileList, FileSystemDirectoryEntry,
    FileSystemEntry, FileSystemFileEntry, HtmlInputElement, Url,
};
use yew::prelude::*;

use super::dom;

#[derive(Clone, PartialEq)]
pub struct Given {
    /// With its folders, if it was in one.
    pub name: String,
    pub is_in_folder: bool,
    pub file: Blob,
}

impl Given {
    pub fn new(name: impl Into<String>, file: Blob) -> Self {
        Self { name: name.into(), is_in_folder: false, file }
    }
}

pub fn blob(part: &JsValue) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(part)).unwrap_throw()
}

pub fn blob_of(bytes: &[u8]) -> Blob {
    blob(&Uint8Array::from(bytes))
}

pub fn listed(files: Option<FileList>) -> Vec<Given> {
    let given = |file: File| {
        let path = js_sys::Reflect::get(&file, &"webkitRelativePath".into()).ok();
        match path.and_then(|path| path.as_string()).filter(|path| !path.is_empty()) {
            Some(name) => Given { name, is_in_folder: true, file: file.into() },
            None => Given::new(file.name(), file.into()),
        }
    };
    files
        .iter()
        .flat_map(|files| (0..files.length()).filter_map(|at| files.get(at)))
        .map(given)
        .collect()
}

/// `on_drag` counts the elements that a dragged file enters and leaves.
pub fn listen(on_files: Callback<Vec<Given>>, on_drag: Callback<i32>) -> Vec<EventListener> {
    let on_file_drag = |name, handle: Box<dyn Fn(DataTransfer)>| {
        dom::listen(&window(), name, move |event: &DragEvent| {
            if let Some(data) =
                event.data_transfer().filter(|it| it.types().includes(&"Files".into(), 0))
            {
                event.prevent_default();
                handle(data);
            }
        })
    };
    let (entered, on_paste) = (on_drag.clone(), on_files.clone());
    vec![
        on_file_drag("dragenter", Box::new(move |_| entered.emit(1))),
        on_file_drag("dragleave", Box::new(move |_| on_drag.emit(-1))),
        on_file_drag("dragover", Box::new(drop)),
        on_file_drag("drop", Box::new(move |data| dropped(&data, on_files.clone()))),
        dom::listen(&window(), "paste", move |event: &ClipboardEvent| {
            let Some(data) =
                event.clipboard_data().filter(|_| dom::closest(event, "input, textarea").is_none())
            else {
                return;
            };
            let text = data.get_data("text").ok().filter(|text| !text.trim().is_empty());
            let files = Some(listed(data.files())).filter(|files| !files.is_empty());
            let text = text.map(|text| vec![Given::new("Pasted text", blob(&text.into()))]);
            files.or(text).into_iter().for_each(|files| on_paste.emit(files));
        }),
    ]
}

fn dropped(data: &DataTransfer, on_files: Callback<Vec<Given>>) {
    let items = data.items();
    let entries = (0..items.length()).filter_map(|at| items.get(at)?.webkit_get_as_entry().ok()?);
    let entries: Vec<_> = entries.collect();
    if !entries.iter().any(FileSystemEntry::is_directory) {
        return on_files.emit(listed(data.files()));
    }
    spawn_local(async move { on_files.emit(walk(entries).await) });
}

/// Awaits a call that takes its two outcomes as callbacks.
async fn settled(call: impl Fn(&Function, &Function)) -> Result<JsValue, JsValue> {
    JsFuture::from(Promise::new(&mut |resolve, reject| call(&resolve, &reject))).await
}

async fn walk(mut entries: Vec<FileSystemEntry>) -> Vec<Given> {
    let mut found = Vec::new();
    while let Some(entry) = entries.pop() {
        if entry.is_directory() {
            let reader = entry.unchecked_ref::<FileSystemDirectoryEntry>().create_reader();
            // It gives them a batch at a time, and then an empty one.
            while let Ok(batch) = settled(|ok, failed| {
                drop(reader.read_entries_with_callback_and_callback(ok, failed))
            })
            .await
                && Array::from(&batch).length() > 0
            {
                entries.extend(Array::from(&batch).iter().map(JsCast::unchecked_into));
            }
            continue;
        }
        let file = settled(|ok, failed| {
            entry.unchecked_ref::<FileSystemFileEntry>().file_with_callback_and_callback(ok, failed)
        });
        let name = entry.full_path().trim_start_matches('/').to_owned();
        if let Ok(file) = file.await {
            found.push(Given {
                is_in_folder: name.contains('/'),
                name,
                file: file.unchecked_into(),
            });
        }
    }
    found.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    found
}

/// Opens the browser's chooser, for one file or for a folder.
pub fn choose(folder: bool, on_files: impl FnOnce(Vec<Given>) + 'static) {
    let input: HtmlInputElement =
        document().create_element("input").unwrap_throw().unchecked_into();
    input.set_type("file");
    input.set_webkitdirectory(folder);
    let chosen = input.clone();
    EventListener::once(&input, "change", move |_| on_files(listed(chosen.files()))).forget();
    input.click();
}

pub fn choose_bytes(on_bytes: impl FnOnce(bytes::Bytes) + 'static) {
    choose(false, |files| {
        spawn_local(async move {
            if let Some(given) = files.first()
                && let Ok(buffer) = JsFuture::from(given.file.array_buffer()).await
            {
                on_bytes(Uint8Array::new(&buffer).to_vec().into());
            }
        });
    });
}

/// Hands a file to the browser's downloads.
pub fn save(name: &str, content: &Blob) {
    const TIME_TO_START: u32 = 60_000;
    let link = document().create_element("a").unwrap_throw();
    let url = Url::create_object_url_with_blob(content).unwrap_throw();
    dom::set_attribute(&link, "href", &url);
    dom::set_attribute(&link, "download", name);
    link.unchecked_ref::<web_sys::HtmlElement>().click();
    gloo::timers::callback::Timeout::new(TIME_TO_START, move || drop(Url::revoke_object_url(&url)))
        .forget();
}
