//! The source text that a shader carries, and which code came from which line.

use std::collections::HashMap;
use std::ops::Range;

use super::Span;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SourceFile {
    pub name: String,
    /// Empty if debug information only names the file.
    pub text: String,
    /// The bytes that hold it.
    pub span: Span,
}

impl SourceFile {
    pub fn new(name: &str, text: &[u8], span: Span) -> Self {
        Self { name: name.to_owned(), text: super::decode_text(text).into_owned(), span }
    }
}

/// One file may be spelt `./a/b.h` in a location and `.\a\b.h` beside its text.
pub fn normalized_path(path: &str) -> String {
    path.split(['/', '\\']).filter(|step| !matches!(*step, "" | ".")).collect::<Vec<_>>().join("/")
}

/// Neighbouring lines of the listing that were compiled from one line of source.
#[derive(Clone, Debug, PartialEq)]
pub struct SourceRun {
    pub listing_lines: Range<u32>,
    /// An index into [`Sources::files`].
    pub file: u32,
    /// From 1.
    pub line: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sources {
    /// The main file first.
    pub files: Vec<SourceFile>,
    /// In the listing's order.
    pub runs: Vec<SourceRun>,
}

impl Sources {
    /// Notes where one line of the listing came from. Lines must come in order.
    pub fn add(&mut self, listing_line: u32, file: u32, line: u32) {
        match self.runs.last_mut() {
            Some(run)
                if (run.listing_lines.end, run.file, run.line) == (listing_line, file, line) =>
            {
                run.listing_lines.end += 1;
            }
            _ => self.runs.push(SourceRun {
                listing_lines: listing_line..listing_line + 1,
                file,
                line,
            }),
        }
    }

    /// Puts `files`, whose text was kept apart from the code, first and in place of their namesakes.
    pub fn with_texts(mut self, mut files: Vec<SourceFile>) -> Self {
        let known: HashMap<_, _> =
            files.iter().map(|it| normalized_path(&it.name)).zip(0..).collect();
        let mut place = |file: SourceFile| {
            known.get(&normalized_path(&file.name)).copied().unwrap_or_else(|| {
                files.push(file);
                files.len() as u32 - 1
            })
        };
        let places: Vec<u32> = self.files.into_iter().map(&mut place).collect();
        self.runs.iter_mut().for_each(|run| run.file = places[run.file as usize]);
        Self { files, runs: self.runs }
    }

    pub fn run_at(&self, listing_line: u32) -> Option<&SourceRun> {
        let index = self.runs.partition_point(|run| run.listing_lines.end <= listing_line);
        self.runs.get(index).filter(|run| run.listing_lines.contains(&listing_line))
    }
}
