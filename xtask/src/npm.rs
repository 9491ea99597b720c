//! Packs the library as an npm package, in `target/npm/`.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::process::{cargo, output, run};
use crate::tools::{TARGET, Tools};

const FOLDER: &str = "target/npm";
const COPIED: [(&str, &str); 5] = [
    ("xtask/npm/index.js", "index.js"),
    ("xtask/npm/types.d.ts", "types.d.ts"),
    ("docs/library.md", "README.md"),
    ("LICENSE-APACHE", "LICENSE-APACHE"),
    ("LICENSE-MIT", "LICENSE-MIT"),
];

pub fn pack(npm: &Path, is_optimised: bool) -> Result<()> {
    let tools = Tools::install()?;
    run(cargo()
        .args(["build", "--locked", "--bin", "npm", "--target", TARGET])
        .args(["--no-default-features", "--features", "web"])
        .args(is_optimised.then_some("--release")))?;
    let metadata = output(cargo().args(["metadata", "--no-deps", "--format-version", "1"]))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let built = Path::new(metadata["target_directory"].as_str().context("no target folder")?);
    let built = built.join(TARGET).join(if is_optimised { "release" } else { "debug" });

    if Path::new(FOLDER).exists() {
        fs::remove_dir_all(FOLDER)?;
    }
    let package = Path::new(FOLDER).join("package");
    run(tools
        .command("wasm-bindgen")?
        .args(["--target", "web", "--no-typescript", "--remove-name-section"])
        .args(["--out-name", "bindings", "--out-dir"])
        .args([&package, &built.join("npm.wasm")]))?;
    for (from, to) in COPIED {
        fs::copy(from, package.join(to)).with_context(|| format!("cannot copy {from}"))?;
    }
    fs::write(package.join("package.json"), format!("{:#}\n", manifest(&metadata)?))?;
    run(Command::new(npm).args(["pack", "--silent", "./package"]).current_dir(FOLDER))
}

fn manifest(metadata: &Value) -> Result<Value> {
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let library = packages.find(|it| it["name"] == "shaderscope").context("no library")?;
    Ok(json!({
        "name": library["name"],
        "version": library["version"],
        "description": library["description"],
        "license": library["license"],
        "keywords": library["keywords"],
        "type": "module",
        "types": "./types.d.ts",
        // TypeScript takes the first match, and serde_json sorts keys: hence the list.
        "exports": { ".": [{ "types": "./types.d.ts" }, "./index.js"] },
        "engines": { "node": ">=20.16" },
    }))
}
