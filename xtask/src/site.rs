//! Builds, serves and tests the page.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};

use crate::process::run;
use crate::tools::Tools;

pub fn serve(options: &[String]) -> Result<()> {
    run(trunk("serve")?.args(options))
}

pub fn build() -> Result<()> {
    run(&mut trunk("build")?)
}

pub fn find_npm() -> Result<PathBuf> {
    which::which("npm").context(
        "this needs Node.js 20.16 or later with npm; the browser tests also need a Chromium, on \
         PATH or named by the CHROMIUM variable",
    )
}

pub fn test_in_browser(npm: &Path) -> Result<()> {
    for arguments in [&["ci", "--no-audit", "--no-fund"][..], &["test"]] {
        run(Command::new(npm).args(arguments).current_dir("tests/browser"))?;
    }
    Ok(())
}

fn trunk(verb: &str) -> Result<Command> {
    let tools = Tools::install()?;
    let mut trunk = tools.command("trunk")?;
    trunk.args([verb, "--offline", "--locked"]);
    // Trunk's own release mode insists on wasm-opt. Cargo's profile alone does not.
    if tools.has_wasm_opt() {
        trunk.arg("--release");
    } else {
        eprintln!("Note: with Binaryen's wasm-opt on PATH, the page would be smaller.");
        trunk.args(["--cargo-profile", "release"]);
    }
    Ok(trunk)
}
