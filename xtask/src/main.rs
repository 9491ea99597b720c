//! The project's chores: `cargo xtask <chore>`.

mod bench;
mod grammar;
mod npm;
mod process;
mod seal;
mod site;
mod stress;
mod tools;

use std::path::Path;

use anyhow::{Context, Result, bail};

use self::process::{cargo, run};
use self::tools::Tools;

const USAGE: &str = "\
Usage: cargo xtask <chore>

  serve [OPTION...]  Build the page and serve it; options such as --port go to Trunk
  dist               Write the static site to dist/
  npm [--debug]      Pack the library for JavaScript, in target/npm/
  test               Run every test, those in the browser included
  stress             Run the damage tests and the extremes as wasm, in Node
  bench [SEED]       Time every feature through the library, the command and the page
  tools              Install the page's build tools, and print the folder to put on PATH
  seal               Finish a build of the site; Trunk runs this
  grammar [FOLDER]   Generate SPIR-V's tables from Khronos' grammar";

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    std::env::set_current_dir(project_root())?;
    match arguments.first().map(String::as_str) {
        Some("serve") => site::serve(&arguments[1..])?,
        Some("dist") => site::build()?,
        Some("npm") => npm::pack(&site::find_npm()?, arguments[1..] != ["--debug"])?,
        Some("test") => test()?,
        Some("stress") => stress::test_as_wasm()?,
        Some("bench") => bench::run_all(arguments.get(1).map(String::as_str))?,
        Some("tools") => println!("{}", Tools::install()?.folder().display()),
        Some("seal") => {
            let site = std::env::var_os("TRUNK_STAGING_DIR").context("only Trunk runs `seal`")?;
            seal::seal(Path::new(&site))?;
        }
        Some("grammar") => grammar::generate(arguments.get(1).map(Path::new))?,
        Some("help" | "--help" | "-h") => println!("{USAGE}"),
        _ => bail!("{USAGE}"),
    }
    Ok(())
}

fn test() -> Result<()> {
    // Asked for first, so that its absence is not news after minutes of building.
    let npm = site::find_npm()?;
    run(cargo().args(["test", "--workspace", "--locked"]))?;
    stress::test_as_wasm()?;
    site::build()?;
    npm::pack(&npm, true)?;
    site::test_in_browser(&npm)
}

fn project_root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}
