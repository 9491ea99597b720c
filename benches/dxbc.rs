//! Times FXC's shaders beside `d3dasm`: the `.dxbc` files under `DXBC_FOLDER`, or else the fixtures.

use std::fmt::Write;
use std::hint::black_box;

use bytes::Bytes;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use shaderscope::Document;
use shaderscope::model::Printer;
use walkdir::WalkDir;

fn documents(files: &[Bytes]) -> impl Iterator<Item = Document> {
    files.iter().filter_map(|file| Document::open(file.clone()).ok())
}

fn disassemble(files: &[Bytes]) {
    let mut printer = Printer::plain();
    for listing in documents(files).filter_map(|document| document.listing()) {
        printer.clear();
        listing.print(0..listing.line_count(), &mut printer);
        black_box(printer.text());
    }
}

fn disassemble_with_peer(files: &[Bytes]) {
    let mut text = String::new();
    for shader in files.iter().flat_map(|file| d3dasm::parse(file)) {
        text.clear();
        write!(text, "{shader}").expect("a string takes any text");
        black_box(&text);
    }
}

fn dxbc(criterion: &mut Criterion) {
    let folder = std::env::var_os("DXBC_FOLDER").unwrap_or("tests/fixtures/directx".into());
    let files: Vec<Bytes> = WalkDir::new(folder)
        .into_iter()
        .map(|entry| entry.expect("DXBC_FOLDER names a folder").into_path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "dxbc"))
        .map(|path| std::fs::read(path).expect("a readable file").into())
        .collect();
    let mut group = criterion.benchmark_group("dxbc");
    group.throughput(Throughput::Bytes(files.iter().map(|file| file.len() as u64).sum()));
    group.bench_function("parse", |bencher| {
        bencher.iter(|| documents(&files).map(black_box).count())
    });
    group.bench_function("disassemble", |bencher| bencher.iter(|| disassemble(&files)));
    group.bench_function("d3dasm", |bencher| bencher.iter(|| disassemble_with_peer(&files)));
    group.finish();
}

criterion_group!(benches, dxbc);
criterion_main!(benches);
