//! Stopwatches and Markdown tables for the benchmarks.

use std::ffi::OsStr;
use std::fmt::Display;
use std::hint::black_box;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use wait4::Wait4;

pub const COMMAND: &str = env!("CARGO_BIN_EXE_shaderscope");
/// A process is stopped after this long, so that its time is a lower bound. spirv-val can take minutes.
const LONGEST: Duration = Duration::from_secs(30);
const MOST_RUNS: usize = 15;

#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub peak_bytes: u64,
}

/// The folder of inputs, which is the benchmark's argument.
pub fn folder() -> PathBuf {
    let named = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    named.expect("an argument names a folder of shaders; `cargo xtask bench` fills one").into()
}

/// The quickest run of each. They take turns, so that noise falls on all alike.
pub fn best_of<const N: usize>(patience: Duration, runs: [&dyn Fn() -> Cost; N]) -> [Cost; N] {
    let started = Instant::now();
    let mut best = runs.map(|run| run());
    for _ in (1..MOST_RUNS).take_while(|_| started.elapsed() < patience) {
        for (best, cost) in best.iter_mut().zip(runs.map(|run| run())) {
            if cost.milliseconds < best.milliseconds {
                *best = cost;
            }
        }
    }
    best
}

/// Of CPU time.
pub fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let started = cpu_time::ThreadTime::now();
    black_box(work());
    started.elapsed().as_secs_f64() * 1e3
}

/// CPU time on one thread. Linux counts the parent's peak memory as the child's, so call this
/// before holding anything large.
pub fn process(program: impl AsRef<OsStr>, arguments: &[&dyn AsRef<OsStr>]) -> Cost {
    let mut command = Command::new(program);
    command.args(arguments.iter().map(|argument| argument.as_ref())).env("RAYON_NUM_THREADS", "1");
    // Cargo sets it, and every start would search its folders for each system library.
    command.env_remove("LD_LIBRARY_PATH");
    let started = Instant::now();
    let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn();
    let mut child = child.expect("the program starts");
    let ended = loop {
        std::thread::sleep(started.elapsed() / 8);
        match child.try_wait4().expect("the program runs") {
            Some(ended) => break ended,
            None if started.elapsed() > LONGEST => _ = child.kill(),
            None => {}
        }
    };
    // 1 is a verdict or a difference.
    let is_done = matches!(ended.status.code(), Some(0 | 1)) || started.elapsed() > LONGEST;
    assert!(is_done, "{command:?} failed");
    let milliseconds = (ended.rusage.utime + ended.rusage.stime).as_secs_f64() * 1e3;
    Cost { milliseconds, peak_bytes: ended.rusage.maxrss }
}

/// To about three digits.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 10.0, 1.0].iter().filter(|&&limit| value < limit).count();
    format!("{value:.decimals$}")
}

pub fn print_row<T: Display>(cells: impl IntoIterator<Item = T>) {
    println!("|{}", cells.into_iter().map(|cell| format!(" {cell} |")).collect::<String>());
}

pub fn print_head<'a>(titles: impl IntoIterator<Item = &'a str> + Clone) {
    println!();
    print_row(titles.clone());
    print_row(titles.into_iter().map(|_| "---"));
}
