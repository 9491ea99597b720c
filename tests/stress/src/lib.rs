//! Hostile inputs and what must hold for them. The tests, the fuzzer and the wasm run share it.

pub mod bitcode;
pub mod build;
pub mod damage;
pub mod extremes;
pub mod targets;
pub mod views;
pub mod wrappings;
