//! Trunk's last step: ties the files of one build together, and finishes the page's policy.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use lzma_rust2::{LzmaOptions, LzmaWriter};
use sha2::{Digest, Sha256};

const PAGE: &str = "index.html";
const SERVICE_WORKER: &str = "service-worker.js";

pub fn seal(site: &Path) -> Result<()> {
    let mut hash = Sha256::new();
    for name in file_names(site)? {
        hash.update(fs::read(site.join(name))?);
    }
    let build: String = hash.finalize()[..8].iter().map(|byte| format!("{byte:02x}")).collect();

    // Trunk gives a worker the same name in every build, so caches could pair it with another page.
    let worker = format!("worker-{build}");
    let code = site.join(format!("{worker}.bin"));
    fs::rename(site.join("worker.js"), site.join(format!("{worker}.js")))?;
    fs::rename(site.join("worker_bg.wasm"), &code)?;
    if std::env::var("TRUNK_PROFILE").is_ok_and(|profile| profile == "release") {
        fs::write(&code, pack(&fs::read(&code)?)?)?;
    }
    let scripts = script_sources(&fs::read_to_string(site.join(PAGE))?);
    fill(&site.join(PAGE), [("%WORKER%", &worker), ("%INLINE_SCRIPTS%", &scripts)])?;

    let mut files = file_names(site)?;
    files.retain(|name| name != PAGE && name != SERVICE_WORKER);
    fill(&site.join(SERVICE_WORKER), [("%BUILD%", &build), ("%FILES%", &files.join(" "))])
}

/// For `src/web/program.rs` to unpack.
fn pack(code: &[u8]) -> Result<Vec<u8>> {
    // WebAssembly is not aligned, so a byte's position says nothing about it.
    let options = LzmaOptions { lc: 4, pb: 0, nice_len: 273, ..LzmaOptions::with_preset(4) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(code.len() as u64))?;
    writer.write_all(code)?;
    Ok(writer.finish()?)
}

fn file_names(site: &Path) -> Result<Vec<String>> {
    let names = fs::read_dir(site)?.map(|file| Ok(file?.file_name().to_string_lossy().into()));
    let mut names = names.collect::<Result<Vec<String>>>()?;
    names.sort_unstable();
    Ok(names)
}

fn fill(file: &Path, blanks: [(&str, &str); 2]) -> Result<()> {
    let mut text = fs::read_to_string(file).with_context(|| format!("no {}", file.display()))?;
    for (blank, value) in blanks {
        ensure!(text.contains(blank), "{} has no {blank}", file.display());
        text = text.replace(blank, value);
    }
    Ok(fs::write(file, text)?)
}

/// What a Content-Security-Policy must list for the page's inline scripts to run.
fn script_sources(page: &str) -> String {
    // `trunk serve` rewrites its reloading script for each request, so that has no one hash.
    if page.contains("__TRUNK_ADDRESS__") {
        return "'unsafe-inline'".to_owned();
    }
    // Browsers hash the text as parsed, which has no carriage returns.
    let page = page.replace("\r\n", "\n");
    let scripts = page.split("<script").skip(1);
    let scripts =
        scripts.filter_map(|rest| Some(rest.split_once('>')?.1.split_once("</script")?.0));
    let source = |script| format!("'sha256-{}'", BASE64_STANDARD.encode(Sha256::digest(script)));
    scripts.map(source).collect::<Vec<_>>().join(" ")
}

#[test]
fn an_inline_script_is_allowed_by_its_hash() {
    // The example in Content Security Policy Level 2, 4.2.5.
    let page = "<script type=\"module\">alert('Hello, world.');</script>";
    assert_eq!(script_sources(page), "'sha256-qznLcsROx4GACP2dm0UCKCzCG+HiZ1guq6ZZDob/Tng='");
}
