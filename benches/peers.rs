//! Times Shaderscope beside other tools, on the folder that `cargo xtask bench` fills.

mod common;

use std::ffi::OsStr;
use std::fmt::Write;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytes::Bytes;
use shaderscope::Document;
use shaderscope::intake::{Origin, unpack};
use shaderscope::model::Printer;
use walkdir::WalkDir;

use self::common::*;

const PATIENCE: Duration = Duration::from_secs(3);

fn main() {
    let folder = folder();
    print_head([
        "Work",
        "Peer",
        "Ours, ms",
        "Peer's, ms",
        "Ratio",
        "Memory, by file size",
        "Peer's",
    ]);
    for size in [1, 10, 50] {
        for shape in ["functions", "deep"] {
            large_module(&folder.join(format!("{shape}-{size}.spv")), size);
        }
    }
    spirv_corpus(&folder.join("spirv"));
    dxbc_corpus(&folder.join("dxbc"));
    if let Some(programs) = std::env::var_os("SCAN_FOLDER") {
        scan(programs.as_ref());
    }
}

fn report(work: &str, peer: &str, costs: [Cost; 2], size: Option<u64>) {
    let [ours, theirs] = costs.map(|cost| cost.milliseconds);
    let memory = costs.map(|cost| size.map(|size| figure(cost.peak_bytes as f64 / size as f64)));
    let names = [work, peer].map(String::from).into_iter();
    print_row(
        names
            .chain([ours, theirs, theirs / ours].map(figure))
            .chain(memory.map(Option::unwrap_or_default)),
    );
}

/// Our `verb` beside one of Khronos' tools, which takes the same arguments.
fn beside(verb: &str, tool: &str, arguments: &[&dyn AsRef<OsStr>]) -> [Cost; 2] {
    let tools = std::env::var_os("SPIRV_TOOLS_PREFIX").map(|it| PathBuf::from(it).join("bin"));
    let ours = [&[&verb as &dyn AsRef<OsStr>], arguments].concat();
    let tool = tools.unwrap_or_default().join(tool);
    best_of(PATIENCE, [&|| process(COMMAND, &ours), &|| process(&tool, arguments)])
}

fn large_module(file: &Path, megabytes: u32) {
    let name = file.file_stem().unwrap_or_default().display();
    let size = (megabytes >= 10).then(|| file.metadata().expect("the module is there").len());
    let validation = beside("validate", "spirv-val", &[&"--target-env", &"vulkan1.1", &file]);
    report(&format!("`validate`, {name}"), "spirv-val", validation, size);
    report(&format!("`dis`, {name}"), "spirv-dis", beside("dis", "spirv-dis", &[&file]), size);
    if megabytes == 10 {
        let (text, output) = (file.with_extension("spvasm"), file.with_extension("out"));
        let assembly = beside("asm", "spirv-as", &[&text, &"-o", &output]);
        report(&format!("`asm`, {name}"), "spirv-as", assembly, None);
    }
}

/// It has a folder for each target environment.
fn spirv_corpus(corpus: &Path) {
    for env in ["spv1.6", "vulkan1.3"] {
        let work =
            format!("`validate`, the corpus's {} modules as {env}", files_under(corpus).len());
        report(
            &work,
            "spirv-val",
            beside("validate", "spirv-val", &[&"--target-env", &env, &corpus]),
            None,
        );
    }
    let mut totals = [Cost { milliseconds: 0.0, peak_bytes: 0 }; 2];
    for folder in corpus.read_dir().expect("the corpus is there").flatten() {
        let arguments: [&dyn AsRef<OsStr>; 3] =
            [&"--target-env", &folder.file_name(), &folder.path()];
        for (total, cost) in totals.iter_mut().zip(beside("validate", "spirv-val", &arguments)) {
            total.milliseconds += cost.milliseconds;
        }
    }
    report("`validate`, the same, a process for each environment", "spirv-val", totals, None);
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path()).collect()
}

fn read(path: &PathBuf) -> Bytes {
    std::fs::read(path).expect("a readable file").into()
}

fn in_process(ours: impl Fn(), theirs: impl Fn()) -> [Cost; 2] {
    let cost = |work: &dyn Fn()| Cost { milliseconds: milliseconds(work), peak_bytes: 0 };
    best_of(PATIENCE, [&|| cost(&ours), &|| cost(&theirs)])
}

fn dxbc_corpus(corpus: &Path) {
    let files: Vec<_> = files_under(corpus).iter().map(read).collect();
    let ours = || {
        let mut printer = Printer::plain();
        let documents = files.iter().filter_map(|file| Document::open(file.clone()).ok());
        for listing in documents.filter_map(|document| document.listing()) {
            printer.clear();
            listing.print(0..listing.line_count(), &mut printer);
            black_box(printer.text());
        }
    };
    let theirs = || {
        let mut text = String::new();
        for shader in files.iter().flat_map(|file| d3dasm::parse(file)) {
            text.clear();
            write!(text, "{shader}").expect("a string takes any text");
            black_box(&text);
        }
    };
    let work = format!("Parse and list, the corpus's {} DXBC files", files.len());
    report(&work, "d3dasm", in_process(ours, theirs), None);
}

fn scan(folder: &Path) {
    let files = files_under(folder);
    let search = || files.iter().for_each(|it| drop(black_box(unpack(read(it), Origin::Met("")))));
    let only_read = || files.iter().for_each(|it| drop(black_box(read(it))));
    report("Read and search for shaders", "only reading", in_process(search, only_read), None);
}
