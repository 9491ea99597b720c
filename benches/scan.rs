//! Times looking for shaders in the files of the folder `SCAN_FOLDER`, beside only reading them.

use std::path::PathBuf;

use criterion::{Criterion, criterion_group, criterion_main};
use shaderscope::intake::{Origin, unpack};

fn scan(criterion: &mut Criterion) {
    let folder = std::env::var_os("SCAN_FOLDER").unwrap_or_else(|| "tests/fixtures".into());
    let entries = walkdir::WalkDir::new(folder).into_iter().flatten();
    let files: Vec<PathBuf> =
        entries.filter(|it| it.file_type().is_file()).map(|it| it.into_path()).collect();
    let read = || files.iter().map(|path| std::fs::read(path).expect("a readable file"));
    let mut group = criterion.benchmark_group("scan");
    group.sample_size(10);
    group.bench_function("read", |bencher| bencher.iter(|| read().count()));
    group.bench_function("read and search", |bencher| {
        bencher
            .iter(|| read().map(|bytes| unpack(bytes.into(), Origin::Met("")).len()).sum::<usize>())
    });
    group.finish();
}

criterion_group!(benches, scan);
criterion_main!(benches);
