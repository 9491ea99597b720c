//! Questions about the control-flow graph. Functions and blocks go by their places.

use borsh::{BorshDeserialize, BorshSerialize};

pub use crate::analysis::graph::Rect;

#[derive(Clone, Debug, BorshSerialize, BorshDeserialize)]
pub enum GraphRequest {
    /// The names of the first functions.
    Functions,
    /// Gives an `Option<GraphSummary>`: if it `follows`, of the function that holds the selection.
    Show {
        function: u32,
        follows: bool,
    },
    /// The SVG markup of what shows in `area`.
    Window {
        function: u32,
        area: Rect,
        has_text: bool,
    },
    /// All of it, as the text of an SVG file.
    File {
        function: u32,
    },
    Select {
        function: u32,
        block: u32,
    },
}

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct GraphSummary {
    pub function: u32,
    pub name: String,
    /// Why it is not drawn.
    pub refusal: Option<String>,
    pub blocks: u32,
    pub loops: u32,
    pub bounds: Rect,
    pub entry: Rect,
    /// The block in which the selection starts.
    pub selected: Option<(u32, Rect)>,
}
