//! Times every feature through the library, the command and the page, on inputs from one seed.

mod inputs;
mod programs;

use std::process::Command;

use anyhow::{Context, Result};

use self::inputs::Inputs;
use crate::process::{cargo, run};
use crate::site;

pub fn run_all(seed: Option<&str>) -> Result<()> {
    let seed = seed.map_or(Ok(fastrand::u32(..)), str::parse).context("a seed is a number")?;
    let npm = site::find_npm()?;
    // Everything is built first, so that nothing is timed while a compiler runs.
    run(cargo().args(["build", "--release", "--locked"]))?;
    run(cargo().args(["bench", "--no-run", "--locked"]))?;
    site::build()?;
    run(Command::new(&npm).args(["ci", "--no-audit", "--no-fund"]).current_dir("tests/browser"))?;

    let folder = tempfile::tempdir()?;
    Inputs::new(folder.path(), seed).write_all()?;
    println!("\nSeed {seed}");
    for bench in ["peers", "features"] {
        run(cargo().args(["bench", "--quiet", "--bench", bench, "--"]).arg(folder.path()))?;
    }
    let mut page = Command::new(&npm);
    run(page
        .args(["run", "--silent", "bench", "--"])
        .arg(folder.path())
        .current_dir("tests/browser"))
}
