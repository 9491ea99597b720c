//! The page and its worker. The page only draws: the worker owns the file, and
//! [`explorer`](crate::explorer) answers for it.

mod app;
mod client;
mod detail;
mod dom;
mod file_map;
mod files;
mod hex;
mod hex_row;
mod hex_tools;
mod history;
mod installed;
mod lifeline;
mod list;
mod open_file;
mod panes;
mod parts;
mod program;
mod report;
mod rows;
mod samples;
mod search;
mod shortcuts;
mod status;
mod top_bar;
mod tree;
mod view;
mod viewer;
mod viewport;
mod welcome;
mod wire;
mod worker;
mod workers;

pub use worker::run_worker;

pub fn run_page() {
    yew::Renderer::<app::App>::new().render();
}
