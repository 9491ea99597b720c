//! Finds or installs what builds the page. Everything comes through rustup and Cargo, so a
//! registry mirror is enough, and goes into a per-user cache, so the user's own tools stay.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::process::{cargo, output, run};

pub const TARGET: &str = "wasm32-unknown-unknown";
const TRUNK_VERSION: &str = "0.21.14";
/// Older ones reject instructions that Rust emits.
const OLDEST_WASM_OPT: u32 = 121;

pub struct Tools {
    cache: PathBuf,
}

impl Tools {
    pub fn install() -> Result<Self> {
        let cache = dirs::cache_dir().context("this user has no cache folder")?;
        let tools = Self { cache: cache.join("shaderscope") };
        install_target()?;
        // Trunk runs offline, and hands that on to Cargo.
        run(cargo().args(["fetch", "--locked"]))?;
        let bindgen = locked_version("wasm-bindgen")?;
        tools.ensure("wasm-bindgen", "wasm-bindgen-cli", &bindgen, |found| found == bindgen)?;
        tools
            .ensure("trunk", "trunk", TRUNK_VERSION, |found| is_compatible(found, TRUNK_VERSION))?;
        Ok(tools)
    }

    /// Where the tools are that were not on `PATH` already.
    pub fn folder(&self) -> PathBuf {
        self.cache.join("bin")
    }

    /// A command for `program` that, like the programs it starts, looks in the cache first.
    pub fn command(&self, program: &str) -> Result<Command> {
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path =
            env::join_paths([self.folder()].into_iter().chain(env::split_paths(&inherited)))?;
        let found = which::which_in(program, Some(&path), ".");
        let mut command = Command::new(found.with_context(|| format!("cannot find {program}"))?);
        command.env("PATH", path);
        Ok(command)
    }

    pub fn has_wasm_opt(&self) -> bool {
        let version = self.version("wasm-opt").and_then(|version| version.parse::<u32>().ok());
        version.is_some_and(|version| version >= OLDEST_WASM_OPT)
    }

    fn version(&self, program: &str) -> Option<String> {
        let banner = output(self.command(program).ok()?.arg("--version")).ok()?;
        let is_number = |word: &&str| word.starts_with(|c: char| c.is_ascii_digit());
        banner.split_whitespace().find(is_number).map(str::to_owned)
    }

    fn ensure(
        &self,
        program: &str,
        package: &str,
        version: &str,
        fits: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let is_there = || self.version(program).is_some_and(|found| fits(&found));
        if is_there() {
            return Ok(());
        }
        eprintln!("Building {package} {version}. This takes a few minutes, once.");
        // Unoptimised, they build four times as fast, and still take only seconds to run.
        run(cargo()
            .args(["install", package, "--version", version, "--bin", program])
            .args(["--locked", "--debug", "--force", "--root"])
            .arg(&self.cache)
            .env("CARGO_PROFILE_DEV_DEBUG", "false"))?;
        ensure!(is_there(), "{program} was installed, but does not run");
        Ok(())
    }
}

fn install_target() -> Result<()> {
    let arguments = ["--print", "target-libdir", "--target", TARGET];
    if Path::new(&output(Command::new("rustc").args(arguments))?).exists() {
        return Ok(());
    }
    run(Command::new("rustup").args(["target", "add", TARGET]))
        .with_context(|| format!("install Rust's {TARGET} target, and try again"))
}

fn locked_version(package: &str) -> Result<String> {
    let id = output(cargo().args(["pkgid", package]))?;
    let (_, version) = id.rsplit_once('@').with_context(|| format!("no version in `{id}`"))?;
    Ok(version.to_owned())
}

/// The same release, or a later patch of it.
fn is_compatible(found: &str, wanted: &str) -> bool {
    fn split(version: &str) -> Option<(&str, u32)> {
        let (release, patch) = version.rsplit_once('.')?;
        Some((release, patch.parse().ok()?))
    }
    split(found)
        .zip(split(wanted))
        .is_some_and(|(found, wanted)| found.0 == wanted.0 && found.1 >= wanted.1)
}

#[test]
fn only_later_patches_are_compatible() {
    for (found, fits) in
        [("0.21.14", true), ("0.21.100", true), ("0.21.9", false), ("0.22.14", false)]
    {
        assert_eq!(is_compatible(found, "0.21.14"), fits, "{found}");
    }
}
