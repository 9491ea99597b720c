//! Times listing a DXIL shader: the one that `DXIL_SHADER` names, or else a small fixture.

use std::hint::black_box;

use bytes::Bytes;
use criterion::{Criterion, criterion_group, criterion_main};
use shaderscope::Document;
use shaderscope::model::Printer;

const FIXTURE: &[u8] = include_bytes!("../tests/fixtures/directx/basic.vs_6_0.dxil");

fn dxil(criterion: &mut Criterion) {
    let named = std::env::var_os("DXIL_SHADER").map(|path| std::fs::read(path).expect("a file"));
    let file = named.map_or(Bytes::from_static(FIXTURE), Bytes::from);
    let disassemble = || {
        let document = Document::open(file.clone()).expect("the input is a shader");
        let (listing, mut printer) = (document.listing().expect("bitcode"), Printer::plain());
        listing.print(0..listing.line_count(), &mut printer);
        black_box(printer)
    };
    criterion.bench_function("dxil/disassemble", |bencher| bencher.iter(disassemble));
}

criterion_group!(benches, dxil);
criterion_main!(benches);
