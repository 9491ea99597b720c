//! What this package's own binaries, tests and benchmarks reach. It is no part of the API.

#[cfg(feature = "cli")]
pub use crate::cli::main as run_command;
pub use crate::sheets::sheets;
#[cfg(feature = "web")]
pub use crate::web::{run_page, run_worker};

pub mod explorer {
    pub use crate::explorer::*;
}

pub mod graph {
    pub use crate::analysis::graph::*;
}

pub mod spirv {
    pub use crate::spirv::{Header, Id, Instruction, Module, grammar};
}
