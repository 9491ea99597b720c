//! Values as bytes, for messages and history entries. Borsh's code is a third the size of Serde's.

use borsh::{BorshDeserialize, BorshSerialize};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

pub fn encode(value: &impl BorshSerialize) -> Uint8Array {
    Uint8Array::from(&borsh::to_vec(value).ok().unwrap_throw()[..])
}

pub fn decode<T: BorshDeserialize>(encoded: &JsValue) -> Option<T> {
    borsh::from_slice(&encoded.dyn_ref::<Uint8Array>()?.to_vec()).ok()
}
