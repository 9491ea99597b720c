//! Jumps as entries in the browser's history, so that its Back and Forward work on them.

use borsh::{BorshDeserialize, BorshSerialize};
use gloo::events::EventListener;
use gloo::utils::{history, window};
use wasm_bindgen::JsValue;
use web_sys::PopStateEvent;

use super::{dom, wire};
use crate::explorer::protocol::Selection;

/// The jumps within one opened file.
#[derive(Clone, Copy)]
pub struct Trail {
    /// Tells this file's entries from those of files opened earlier.
    id: f64,
}

#[derive(BorshSerialize, BorshDeserialize)]
struct Entry {
    trail: f64,
    jumps: u32,
    selection: Option<Selection>,
}

impl Trail {
    pub fn new() -> Self {
        Self { id: js_sys::Math::random() }
    }

    fn entry(self, state: JsValue) -> Option<Entry> {
        wire::decode(&state).filter(|entry: &Entry| entry.trail == self.id)
    }

    fn jumps(self) -> u32 {
        history().state().ok().and_then(|state| self.entry(state)).map_or(0, |entry| entry.jumps)
    }

    pub fn can_go_back(self) -> bool {
        self.jumps() > 0
    }

    pub fn record(self, from: Option<Selection>, to: Selection) {
        let jumps = self.jumps();
        let state = |jumps, selection| wire::encode(&Entry { trail: self.id, jumps, selection });
        // Browsers refuse these calls when they come too fast; the jump still happens.
        let _ = history().replace_state(&state(jumps, from), "");
        let _ = history().push_state(&state(jumps + 1, Some(to)), "");
    }

    pub fn on_return(self, select: impl Fn(Option<Selection>) + 'static) -> EventListener {
        dom::listen(&window(), "popstate", move |event: &PopStateEvent| {
            self.entry(event.state()).inspect(|entry| select(entry.selection));
        })
    }
}
