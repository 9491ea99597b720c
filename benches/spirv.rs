//! Times reading a SPIR-V module: the one that `SPIRV_MODULE` names, or else a small fixture.

use std::hint::black_box;

use bytes::Bytes;
use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use shaderscope::internal::spirv::Module;
use shaderscope::model::Printer;
use shaderscope::{AssemblyOptions, Document, Rules, assemble};

const FIXTURE: &[u8] = include_bytes!("../tests/fixtures/spirv/listings/blur.frag.spv");
const WINDOW_LINES: usize = 1024;

fn open(file: &Bytes) -> Document {
    Document::open(file.clone()).expect("the input is a shader")
}

/// What the page does before it can draw: the top rows, and the path down to one byte.
fn first_tree(file: &Bytes) {
    let mut rows = open(file).outline();
    black_box(rows.iter().take(50).collect::<Vec<_>>());
    while let Some(row) = rows.get(rows.first_from(file.len() as u32 / 2)) {
        rows = row.children;
    }
}

fn disassemble(file: &Bytes) {
    let (listing, mut printer) = (open(file).listing().expect("a header"), Printer::plain());
    for first in (0..listing.line_count()).step_by(WINDOW_LINES) {
        printer.clear();
        listing.print(first..first + WINDOW_LINES, &mut printer);
        black_box(printer.text());
    }
}

fn sum_ids(module: &Module) -> u64 {
    let mut sum = 0;
    for instruction in module.instructions() {
        instruction.for_each_id(|_, id| sum += u64::from(id.0));
    }
    sum
}

fn spirv(criterion: &mut Criterion) {
    let file = match std::env::var_os("SPIRV_MODULE") {
        Some(path) => std::fs::read(path).expect("SPIRV_MODULE names a file").into(),
        None => Bytes::from_static(FIXTURE),
    };
    let module = Module::parse(file.clone());
    let mut group = criterion.benchmark_group("spirv");
    group.throughput(Throughput::Bytes(file.len() as u64));
    group.bench_function("parse", |bencher| bencher.iter(|| Module::parse(file.clone())));
    group.bench_function("visit ids", |bencher| bencher.iter(|| sum_ids(&module)));
    group.bench_function("first tree", |bencher| bencher.iter(|| first_tree(&file)));
    group.bench_function("disassemble", |bencher| bencher.iter(|| disassemble(&file)));
    group.bench_function("validate", |bencher| {
        bencher.iter(|| open(&file).validate(&Rules::default()))
    });
    let (listing, mut text) = (open(&file).listing().expect("a header"), Printer::plain());
    listing.print(0..listing.line_count(), &mut text);
    group.bench_function("assemble", |bencher| {
        bencher.iter(|| assemble(text.text().as_bytes(), &AssemblyOptions::default()))
    });
    group.finish();
}

criterion_group!(benches, spirv);
criterion_main!(benches);
