//! Runs the damage and the extremes as wasm, in Node.

use std::process::Command;

use anyhow::Result;

use crate::process::{cargo, run};
use crate::tools::{TARGET, Tools};

pub fn test_as_wasm() -> Result<()> {
    let tools = Tools::install()?;
    run(cargo()
        .args(["build", "--locked", "--package", "stress", "--bin", "wasm", "--features", "wasm"])
        .args(["--target", TARGET, "--profile", "stress", "--target-dir", "target"]))?;
    run(tools
        .command("wasm-bindgen")?
        .args(["--target", "nodejs", "--no-typescript", "--out-dir", "target/stress-wasm"])
        .arg(format!("target/{TARGET}/stress/wasm.wasm")))?;
    run(Command::new("node").args([
        "--test",
        "--test-reporter",
        "spec",
        "tests/stress/wasm.test.mjs",
    ]))
}
