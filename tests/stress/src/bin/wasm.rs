//! The damage and the extremes for Node, where `usize` has 32 bits and the stack a megabyte.

use stress::extremes;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = console)]
    fn error(message: &str);
}

fn main() {
    std::panic::set_hook(Box::new(|panic| error(&panic.to_string())));
}

#[wasm_bindgen]
pub fn damage(shader: &[u8], seed: u32, cases: u32) -> u32 {
    stress::damage::run(shader, seed.into(), cases)
}

#[wasm_bindgen]
pub fn extreme_names() -> Vec<String> {
    extremes::all().map(|(name, _)| name).collect()
}

#[wasm_bindgen]
pub fn extreme(name: &str, count: u32) {
    extremes::open(&extremes::named(name)(count)).iter().for_each(stress::views::every_view);
}
