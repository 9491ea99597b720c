//! Opens every shader in the inputs, on all cores, and hands them over in a stable order.

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use bytes::Bytes;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::input::Input;
use crate::Document;
use crate::intake::{self, Entry};
use crate::model::Diagnostic;

/// So many are held in memory at once, at the most.
const BATCH_COUNT: usize = 256;
const BATCH_BYTES: u64 = 64 << 20;
/// A quick run shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(300);

static HAS_THREADS: LazyLock<bool> = LazyLock::new(|| {
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().is_ok()
        && rayon::current_num_threads() > 1
});

pub struct Item<T> {
    /// Without its content.
    pub entry: Entry,
    /// The shader and the result of the work on it, or why there is none.
    pub outcome: Result<(Document, T), Box<Diagnostic>>,
}

enum Stage<T> {
    /// It may unpack to far more than its size, so it waits for its turn.
    Archive(Bytes),
    Done(Vec<Item<T>>),
}

/// Does `work` on each shader, and then calls `emit` with it, and with whether more work
/// comes before the next call. Returns how many files had none.
pub fn run<T: Send, E>(
    inputs: &[Input],
    work: impl Fn(&Document) -> T + Sync,
    mut emit: impl FnMut(&Input, Item<T>, bool) -> Result<(), E>,
) -> Result<usize, E> {
    let with_result = |document| {
        let result = work(&document);
        (document, result)
    };
    let open = |entry: &Entry| Item {
        entry: Entry { content: Ok(Bytes::new()), ..entry.clone() },
        outcome: entry.content.clone().and_then(Document::open).map(with_result),
    };
    let read = |input: &Input| match input.read() {
        Ok(file) if intake::is_archive(&file) => Stage::Archive(file),
        Ok(file) if let Some(document) = Document::open_if_alone(&file) => {
            let entry = Entry::whole(Ok(Bytes::new()));
            Stage::Done(vec![Item { entry, outcome: Ok(with_result(document)) }])
        }
        Ok(file) => Stage::Done(map(&intake::unpack(file, input.origin()), open).collect()),
        Err(reason) => Stage::Done(vec![open(&Entry::refusal(reason))]),
    };
    let (mut progress, mut without_shaders) = (Progress::new(inputs.len()), 0);
    // One thread holds one file at a time, so it need not ask for sizes.
    let size = |input: &Input| if inputs.len() > 1 && *HAS_THREADS { input.size() } else { 0 };
    for batch in batches(inputs, size) {
        for (index, (input, stage)) in batch.iter().zip(map(batch, read)).enumerate() {
            let mut emit_all = |progress: &mut Progress, items: Vec<Item<T>>| {
                let is_last = index + 1 == batch.len() || progress.is_slow();
                let last_item = items.len().saturating_sub(1);
                let mut items = items.into_iter().enumerate();
                progress.aside(|| {
                    items.try_for_each(|(at, item)| emit(input, item, is_last && at == last_item))
                })
            };
            match stage {
                Stage::Done(items) if items.is_empty() => without_shaders += 1,
                Stage::Done(items) => emit_all(&mut progress, items)?,
                Stage::Archive(file) => {
                    let entries = intake::unpack(file, input.origin());
                    without_shaders += usize::from(entries.is_empty());
                    progress.total += entries.len();
                    for batch in
                        batches(&entries, |it| it.content.as_ref().map_or(0, |it| it.len() as u64))
                    {
                        emit_all(&mut progress, map(batch, open).collect())?;
                        progress.advance(batch.len());
                    }
                }
            }
        }
        progress.advance(batch.len());
    }
    Ok(without_shaders)
}

/// One item needs no threads, which would cost more than a small shader does. Without them, each
/// item is made when it is wanted, so that it can reuse the memory of the one before.
fn map<'a, A: Sync, B: Send + 'a>(
    items: &'a [A],
    convert: impl Fn(&A) -> B + Sync + Send + 'a,
) -> Box<dyn ExactSizeIterator<Item = B> + 'a> {
    match items {
        [_, _, ..] if *HAS_THREADS => {
            Box::new(items.par_iter().map(convert).collect::<Vec<_>>().into_iter())
        }
        _ => Box::new(items.iter().map(convert)),
    }
}

fn batches<A>(mut items: &[A], size: impl Fn(&A) -> u64) -> impl Iterator<Item = &[A]> {
    std::iter::from_fn(move || {
        let mut bytes = 0;
        let fits = |item: &&A| {
            bytes += size(item);
            bytes <= BATCH_BYTES
        };
        items.split_off(..items.iter().take(BATCH_COUNT).take_while(fits).count().max(1))
    })
}

struct Progress {
    started: Instant,
    done: usize,
    total: usize,
    bar: Option<ProgressBar>,
}

impl Progress {
    fn new(total: usize) -> Self {
        Self { started: Instant::now(), done: 0, total, bar: None }
    }

    fn is_slow(&self) -> bool {
        self.started.elapsed() > PATIENCE
    }

    fn advance(&mut self, count: usize) {
        self.done += count;
        if self.done < self.total && self.is_slow() && io::stderr().is_terminal() {
            let style = ProgressStyle::with_template("{bar:40} {human_pos} of {human_len}");
            let bar = self.bar.get_or_insert_with(|| {
                let bar = ProgressBar::no_length().with_finish(indicatif::ProgressFinish::AndClear);
                bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            });
            bar.set_length(self.total as u64);
            bar.set_position(self.done as u64);
        }
    }

    /// Takes the bar away while `write` runs.
    fn aside<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}
