//! The project's chores: `cargo xtask <chore>`.

mod grammar;

use std::path::Path;

use anyhow::{Result, bail};

const USAGE: &str = "Usage: cargo xtask <chore>";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    std::env::set_current_dir(project_root())?;
    match arguments.first().map(String::as_str) {
        Some("grammar") => grammar::generate(arguments.get(1).map(Path::new))?,
        Some("help" | "--help" | "-h") => println!("{USAGE}"),
        _ => bail!("{USAGE}"),
    }
    Ok(())
}

fn project_root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
