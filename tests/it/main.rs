//! Every integration test, in one binary, because linking is slow.

mod analysis;
mod command;
mod common;
mod directx;
mod docs;
mod explorer;
mod glossary;
mod graph;
mod hostile;
mod intake;
mod layers;
mod spirv;
mod validate;
