//! Tells the page of a worker that ends without an error, as one that the browser kills does.
//! The worker holds a lock for life, and the page waits for it.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Scope;
    #[wasm_bindgen(method, getter)]
    fn navigator(this: &Scope) -> Navigator;

    type Navigator;
    /// There are none on an insecure origin.
    #[wasm_bindgen(method, getter)]
    fn locks(this: &Navigator) -> Option<Locks>;

    type Locks;
    #[wasm_bindgen(method)]
    fn request(this: &Locks, name: &JsValue, on_granted: &JsValue);
}

fn request(name: &JsValue, on_granted: JsValue) {
    let locks = js_sys::global().unchecked_into::<Scope>().navigator().locks();
    locks.inspect(|locks| locks.request(name, &on_granted));
}

/// For the worker. Once it has the lock, `announce` gets its name, which is a string.
pub fn hold(announce: impl FnOnce(&JsValue) + 'static) {
    let name = JsValue::from(format!("shaderscope {}", js_sys::Math::random().to_bits()));
    let announced = name.clone();
    let keep = move || {
        announce(&announced);
        Promise::new(&mut |_, _| {})
    };
    request(&name, Closure::once_into_js(keep));
}

/// For the page.
pub fn watch(name: &JsValue, on_end: impl FnOnce() + 'static) {
    request(name, Closure::once_into_js(on_end));
}
