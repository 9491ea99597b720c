//! Times each feature on each shader of a folder, through the command and through the library.
//!
//! `KIND-SIZE.spv` and `small`, `medium` and `large` of one extension are one kind of shader at
//! several sizes. `other-NAME` is what `NAME` is compared with.

mod common;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytes::Bytes;
use peak_alloc::PeakAlloc;
use shaderscope::intake::{Origin, unpack};
use shaderscope::internal::explorer::Explorer;
use shaderscope::internal::explorer::protocol::{GraphRequest, Move, Reply, Request};
use shaderscope::model::Printer;
use shaderscope::{AssemblyOptions, Document, Rules, analysis, assemble};

use self::common::*;

#[global_allocator]
static HEAP: PeakAlloc = PeakAlloc;

const PATIENCE: Duration = Duration::from_millis(500);
/// Below these, a growth would be noise.
const LEAST: Cost = Cost { milliseconds: 0.05, peak_bytes: 1 << 16 };

struct Sample {
    path: PathBuf,
    name: String,
    size: u64,
}

impl Sample {
    fn kind(&self) -> &str {
        let extension = self.name.rsplit('.').next().unwrap_or_default();
        self.name.split_once('-').map_or(extension, |(kind, _)| kind)
    }

    fn other(&self) -> Option<PathBuf> {
        Some(self.path.with_file_name(format!("other-{}", self.name))).filter(|it| it.exists())
    }

    fn text(&self) -> Option<PathBuf> {
        Some(self.path.with_file_name(format!("{}asm", self.name))).filter(|it| it.exists())
    }
}

fn samples(folder: &Path) -> Vec<Sample> {
    let sample = |entry: std::fs::DirEntry| {
        let (name, metadata) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
        let is_companion =
            name.starts_with("other-") || name.ends_with("asm") || name.ends_with(".out");
        (metadata.is_file() && !is_companion).then(|| Sample {
            path: entry.path(),
            name,
            size: metadata.len(),
        })
    };
    let mut all: Vec<_> =
        folder.read_dir().expect("a folder").flatten().filter_map(sample).collect();
    all.sort_by(|a, b| (a.kind(), a.size).cmp(&(b.kind(), b.size)));
    all
}

fn main() {
    let samples = samples(&folder());
    print_table("Command, ms", &samples, COMMANDS, through_command);
    print_table("Library, ms", &samples, FEATURES.map(|feature| feature.0), through_library);
}

/// With the worst growth of each feature, scaled to ten times the input.
fn print_table<const N: usize>(
    title: &str,
    samples: &[Sample],
    features: [&str; N],
    measure: fn(&Sample) -> [Option<Cost>; N],
) {
    print_head([title, "KB"].into_iter().chain(features));
    let (mut growths, mut previous) = ([[0.0_f64; N]; 2], None::<(&Sample, [Option<Cost>; N])>);
    for sample in samples {
        let costs = measure(sample);
        let times = costs.map(|cost| cost.map_or("–".to_owned(), |it| figure(it.milliseconds)));
        print_row([sample.name.clone(), (sample.size / 1000).to_string()].into_iter().chain(times));
        let smaller = previous.replace((sample, costs));
        let smaller =
            smaller.filter(|(it, _)| it.kind() == sample.kind() && it.size * 4 < sample.size);
        let Some((smaller, before)) = smaller else { continue };
        let decades = (sample.size as f64 / smaller.size as f64).log10();
        for (feature, pair) in before.into_iter().zip(costs).enumerate() {
            let (Some(before), Some(after)) = pair else { continue };
            let time = after.milliseconds / before.milliseconds.max(LEAST.milliseconds);
            let memory = after.peak_bytes as f64 / before.peak_bytes.max(LEAST.peak_bytes) as f64;
            for (worst, growth) in growths.iter_mut().zip([time, memory]) {
                worst[feature] = worst[feature].max(growth.powf(1.0 / decades));
            }
        }
    }
    for (what, worst) in ["time", "memory"].into_iter().zip(growths) {
        let start = [format!("Most {what} for ten times the input"), String::new()];
        print_row(start.into_iter().chain(worst.map(|growth| format!("{growth:.1}x"))));
    }
}

const COMMANDS: [&str; 7] = ["list", "dump", "dis", "validate", "reflect", "asm", "diff"];

fn through_command(sample: &Sample) -> [Option<Cost>; 7] {
    COMMANDS.map(|verb| {
        let (path, output) = (&sample.path, sample.path.with_extension("out"));
        let [cost] = match verb {
            "asm" => {
                let text = sample.text()?;
                best_of(PATIENCE, [&|| process(COMMAND, &[&verb, &text, &"-o", &output])])
            }
            "diff" => {
                let other = sample.other()?;
                best_of(PATIENCE, [&|| process(COMMAND, &[&verb, path, &other])])
            }
            _ => best_of(PATIENCE, [&|| process(COMMAND, &[&verb, path])]),
        };
        Some(cost)
    })
}

struct Loaded {
    file: Bytes,
    other: Option<Bytes>,
    text: Option<Bytes>,
    /// The file, after as many bytes that are no shader.
    embedded: Bytes,
}

/// Each starts from the file's bytes, and gives `None` if it does not apply.
type Feature = (&'static str, fn(&Loaded) -> Option<()>);

const FEATURES: [Feature; 10] = [
    ("open", |it| keep(open(&it.file))),
    ("tree", |it| {
        let middle = Move::SelectField(it.file.len() as u32 / 2);
        ask(it, [Request::Summary, Request::Move(middle), Request::TreeRows(0..50)])
    }),
    ("listing", list),
    ("validate", |it| keep(open(&it.file).validate(&Rules::default()))),
    ("reflect", |it| keep(open(&it.file).interface())),
    ("search", search),
    ("graph", |it| {
        open(&it.file).control_flow()?;
        ask(it, [Request::Graph(GraphRequest::Show { function: 0, follows: false })])
    }),
    ("assemble", |it| keep(assemble(it.text.as_ref()?, &AssemblyOptions::default()))),
    ("diff", |it| {
        let pair = [open(&it.file), open(it.other.as_ref()?)];
        keep(analysis::diff(pair.each_ref().map(|it| (&**it, &it.bytes()[..]))))
    }),
    ("scan", |it| keep(unpack(it.embedded.clone(), Origin::Chosen))),
];

fn keep<T>(result: T) -> Option<()> {
    black_box(result);
    Some(())
}

fn open(file: &Bytes) -> Document {
    Document::open(file.clone()).expect("the input is a shader")
}

fn ask<const N: usize>(loaded: &Loaded, requests: [Request; N]) -> Option<()> {
    let mut explorer = Explorer::open(loaded.file.clone());
    keep(requests.map(|request| explorer.answer(request)))
}

fn list(loaded: &Loaded) -> Option<()> {
    const WINDOW: usize = 1024;
    let (listing, mut printer) = (open(&loaded.file).listing()?, Printer::plain());
    for first in (0..listing.line_count()).step_by(WINDOW) {
        printer.clear();
        listing.print(first..first + WINDOW, &mut printer);
        black_box(printer.text());
    }
    Some(())
}

fn search(loaded: &Loaded) -> Option<()> {
    let mut explorer = Explorer::open(loaded.file.clone());
    let mut request = Request::Search("nowhere to be found".to_owned());
    while matches!(explorer.answer(request), Reply::Found(found) if found.more) {
        request = Request::SearchMore;
    }
    Some(())
}

fn through_library(sample: &Sample) -> [Option<Cost>; 10] {
    let read = |path: &Path| Bytes::from(std::fs::read(path).expect("a readable file"));
    let (file, [other, text]) =
        (read(&sample.path), [sample.other(), sample.text()].map(|it| it.as_deref().map(read)));
    let embedded =
        (0..file.len()).map(|at| ((at * 151) ^ (at >> 8)) as u8).chain(file.clone()).collect();
    let loaded = Loaded { file, other, text, embedded };
    FEATURES.map(|(_, feature)| {
        feature(&loaded)?;
        let run = || {
            HEAP.reset_peak_usage();
            let (before, milliseconds) = (HEAP.current_usage(), milliseconds(|| feature(&loaded)));
            Cost { milliseconds, peak_bytes: (HEAP.peak_usage() - before) as u64 }
        };
        let [cost] = best_of(PATIENCE, [&run]);
        Some(cost)
    })
}
