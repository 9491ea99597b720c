//! Embedded source text, by window, and the way between its lines and the listing's.

use std::ops::Range;

use super::excerpt;
use super::protocol::{SourceName, SourcePlace, SourceRow};
use crate::model::{SourceRun, Sources, TextLines};

/// The chooser lists no more.
const MOST_FILES: usize = 1000;

pub struct SourceView {
    names: Vec<String>,
    texts: Vec<TextLines<String>>,
    map: Sources,
    /// Indices into the runs, by file and line.
    by_line: Vec<u32>,
}

impl SourceView {
    pub fn new(mut map: Sources) -> Self {
        let files = std::mem::take(&mut map.files).into_iter().take(MOST_FILES);
        let (names, texts) =
            files.map(|file| (excerpt(&file.name, 200), TextLines::new(file.text))).unzip();
        let mut by_line: Vec<u32> = (0..map.runs.len() as u32).collect();
        by_line.sort_by_key(|&run| place(&map.runs[run as usize]));
        Self { names, texts, map, by_line }
    }

    pub fn names(&self) -> Vec<SourceName> {
        let named = |(name, text): (&String, &TextLines<String>)| {
            let lines = if text.text().is_empty() { 0 } else { text.count() as u32 };
            SourceName { name: name.clone(), lines }
        };
        self.names.iter().zip(&self.texts).map(named).collect()
    }

    pub fn rows(&self, file: u32, rows: Range<u32>) -> Vec<SourceRow> {
        let row = |index: u32| {
            let text = self.texts.get(file as usize)?;
            let line = &text.text()[text.range(index as usize)?];
            let line = line[..line.floor_char_boundary(2000)].replace('\t', "    ");
            let runs = self.runs_of(SourcePlace { file, line: index + 1 });
            let code_lines = runs.map(|run| run.listing_lines.len() as u32).sum();
            Some(SourceRow { text: excerpt(&line, 1000), code_lines })
        };
        rows.map_while(row).collect()
    }

    fn runs_of(&self, wanted: SourcePlace) -> impl Iterator<Item = &SourceRun> + Clone {
        let run = |&index: &u32| &self.map.runs[index as usize];
        let first = self.by_line.partition_point(|index| place(run(index)) < wanted);
        self.by_line[first..].iter().map(run).take_while(move |run| place(run) == wanted)
    }

    pub fn place_of(&self, listing_line: u32) -> Option<SourcePlace> {
        self.map.run_at(listing_line).map(place)
    }

    /// The first line of the next stretch of code from `place`, going round after the last.
    pub fn next_code(&self, place: SourcePlace, after: Option<u32>) -> Option<u32> {
        let mut starts = self.runs_of(place).map(|run| run.listing_lines.start);
        let after = after.filter(|&line| self.place_of(line) == Some(place));
        starts.clone().find(|&start| Some(start) > after).or(starts.next())
    }
}

fn place(run: &SourceRun) -> SourcePlace {
    SourcePlace { file: run.file, line: run.line }
}
