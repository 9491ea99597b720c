//! Control-flow graphs: each format's blocks and branches, and how they are drawn.

mod drawing;
mod formats;
