//! Embedded source text, by window, and the way between its lines and the listing's.

use std::ops::Range;

use super::excerpt;
use super::protocol::{CodeLine, SourceName, SourcePlace, SourceRow};
use crate::model::{Order, SourceRun, Sources, TextLines};

/// The chooser lists no more.
const MOST_FILES: usize = 1000;

pub struct SourceView {
    /// Each file's own name, and its folder.
    names: Vec<[String; 2]>,
    texts: Vec<TextLines<String>>,
    map: Sources,
    /// Indices into the runs, by file and line.
    by_line: Vec<u32>,
    /// The lines of the listing that get their source above them.
    quoted: Vec<u32>,
}

impl SourceView {
    pub fn new(mut map: Sources) -> Self {
        let files = std::mem::take(&mut map.files).into_iter().take(MOST_FILES);
        let (names, texts) =
            files.map(|file| (title(&file.name), TextLines::new(file.text))).unzip();
        let mut by_line: Vec<u32> = (0..map.runs.len() as u32).collect();
        by_line.order_by(|&run| place(&map.runs[run as usize]));
        let mut this = Self { names, texts, map, by_line, quoted: Vec::new() };
        let stretches = this.map.runs.chunk_by(|a, b| place(a) == place(b)).map(|runs| &runs[0]);
        let with_text =
            stretches.filter(|run| this.line(place(run)).is_some_and(|it| !it.is_empty()));
        this.quoted = with_text.map(|run| run.listing_lines.start).collect();
        this
    }

    fn line(&self, SourcePlace { file, line }: SourcePlace) -> Option<&str> {
        let text = self.texts.get(file as usize)?;
        Some(&text.text()[text.range(line.checked_sub(1)? as usize)?])
    }

    fn shown_line(&self, place: SourcePlace) -> Option<String> {
        let line = self.line(place)?;
        Some(excerpt(&line[..line.floor_char_boundary(2000)].replace('\t', "    "), 1000))
    }

    /// With the file's name, unless that is the main one.
    fn quote(&self, place: SourcePlace) -> Option<String> {
        let (text, [name, _]) = (self.shown_line(place)?, self.names.get(place.file as usize)?);
        let text = text.trim_start();
        Some(if place.file == 0 { text.to_owned() } else { format!("{name}: {text}") })
    }

    pub fn quotes_above(&self, listing_line: u32) -> u32 {
        self.quoted.partition_point(|&start| start <= listing_line) as u32
    }

    /// The `rows` of a listing whose lines `print` gives, with the source among them.
    pub fn quoted(
        &self,
        rows: Range<u32>,
        print: impl FnOnce(Range<u32>) -> Vec<CodeLine>,
    ) -> Vec<CodeLine> {
        // A quote's row is its line plus the number of quotes before it.
        let row_of = |quote: &u32| quote + self.quoted.element_offset(quote).unwrap_or(0) as u32;
        let mut next = self.quoted.partition_point(|quote| row_of(quote) < rows.start);
        let mut window = Vec::new();
        for line in print(rows.start - next as u32..rows.end.saturating_sub(next as u32)) {
            if self.quoted.get(next) == Some(&line.index) {
                next += 1;
                let quote = line.source.and_then(|place| self.quote(place));
                window.push(CodeLine { quote, pieces: Vec::new(), ..line });
            }
            window.push(line);
        }
        window.truncate(rows.len());
        window
    }

    pub fn names(&self) -> Vec<SourceName> {
        let named = |([name, folder], text): (&[String; 2], &TextLines<String>)| {
            let lines = if text.text().is_empty() { 0 } else { text.count() as u32 };
            let name =
                if folder.is_empty() { name.clone() } else { format!("{name}, in {folder}") };
            SourceName { name, lines }
        };
        self.names.iter().zip(&self.texts).map(named).collect()
    }

    pub fn rows(&self, file: u32, rows: Range<u32>) -> Vec<SourceRow> {
        let row = |index: u32| {
            let place = SourcePlace { file, line: index + 1 };
            let code_lines = self.runs_of(place).map(|run| run.listing_lines.len() as u32).sum();
            Some(SourceRow { text: self.shown_line(place)?, code_lines })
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

/// The name comes first, because a long path is cut at its end.
fn title(path: &str) -> [String; 2] {
    let (folder, name) = path.rsplit_once(['/', '\\']).unwrap_or(("", path));
    [name, if folder == "." { "" } else { folder }].map(|it| excerpt(it, 200))
}

fn place(run: &SourceRun) -> SourcePlace {
    SourcePlace { file: run.file, line: run.line }
}
