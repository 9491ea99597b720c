//! Measures every view of the extremes at a count of 10,000 and of 100,000: `scale [NAME...]`.

use std::env;

use cpu_time::ThreadTime;
use peak_alloc::PeakAlloc;
use shaderscope::Document;
use stress::extremes;
use stress::views::VIEWS;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const MEGABYTE: f64 = 1e6;

/// What `work` gives, and the seconds and megabytes that it takes.
fn measure<T>(work: impl FnOnce() -> T) -> (T, [f64; 2]) {
    MEMORY.reset_peak_usage();
    let (before, start) = (MEMORY.current_usage(), ThreadTime::now());
    let result = work();
    (result, [start.elapsed().as_secs_f64(), (MEMORY.peak_usage() - before) as f64 / MEGABYTE])
}

fn main() {
    let wanted: Vec<_> = env::args().skip(1).collect();
    println!(
        "{:58} {:>7} {:11} {:>14} {:>14} {:>14}",
        "extreme", "MB", "view", "seconds", "memory, MB", "output, MB"
    );
    for (name, make) in extremes::all().filter(|it| wanted.is_empty() || wanted.contains(&it.0)) {
        let [small, large] = [10_000, 100_000].map(|count| {
            let file = make(count);
            let (shaders, cost) = measure(|| extremes::open(&file));
            (shaders, [cost[0], cost[1], 0.0], file.len())
        });
        let size = large.0.first().map_or(large.2, |it| it.bytes().len()) as f64 / MEGABYTE;
        let report = |view: &str, small: [f64; 3], large: [f64; 3]| {
            let cells = [0, 1, 2]
                .map(|at| format!("{:8.2} {:4.0}x", large[at], large[at] / small[at].max(1e-6)));
            println!("{name:58} {size:7.2} {:11} {}", view.replace(' ', "-"), cells.join(" "));
        };
        report("open", small.1, large.1);
        for (title, view) in VIEWS {
            let [small, large] = [&small.0, &large.0].map(|shaders| {
                // Opened anew, so that no view gains by another's work.
                let fresh = |it: &Document| view(&Document::open(it.bytes().clone()).unwrap());
                let (made, [time, memory]) = measure(|| shaders.iter().map(fresh).sum::<usize>());
                [time, memory, made as f64 / MEGABYTE]
            });
            report(title, small, large);
        }
    }
}
