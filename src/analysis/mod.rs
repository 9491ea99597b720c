//! Questions about one shader or several. Nothing here knows a format, only the model.

mod diff;
pub(crate) mod graph;
mod link;

pub use diff::{Change, ChangeGroup, Comparison, Excerpt, diff};
pub use link::{Board, Column, Finding, LinkReport, MOST_STAGES, Pin, Wire, link};
pub(crate) use link::{codes, uncovered};
