//! Many shaders at once: finds them in files and checks them, a step at a time, and keeps the list.

use std::collections::VecDeque;
use std::ops::Range;

use bytes::Bytes;
use hashbrown::HashMap;

use super::protocol::{
    Arrangement, Chosen, Column, ListFormat, ListRequest, ListRow, Progress, Question, Reply,
    Report,
};
use super::{excerpt, questions};
use crate::intake::{self, Entry, MAX_FILE_SIZE, MAX_SHADERS, Origin};
use crate::model::{Diagnostic, Order, Severity, byte_size, grouped};
use crate::{Document, Rules};

/// A step ends after this many bytes, of which each file or shader counts at least the second.
const STEP_BYTES: usize = 1 << 20;
const LEAST_BYTES: usize = 1 << 13;

pub type Content = Result<Bytes, Box<Diagnostic>>;

/// A file that is read when its turn comes.
pub struct Pending {
    pub name: String,
    pub is_in_folder: bool,
    pub read: Box<dyn FnOnce() -> Content>,
}

struct Item {
    row: ListRow,
    stem: String,
    content: Content,
    debug_hash: Option<[u8; 16]>,
}

#[derive(Default)]
pub struct Collection {
    files: VecDeque<Pending>,
    items: Vec<Item>,
    /// How many items, from the first, have been checked.
    checked: usize,
    held: u64,
    first_with_content: HashMap<Bytes, u32>,
    /// The first item with source text, for each debug hash.
    sources: HashMap<[u8; 16], u32>,
    arrangement: Arrangement,
    /// The items that pass the filter, sorted.
    order: Vec<u32>,
    revision: u32,
}

impl Collection {
    pub fn new(files: impl IntoIterator<Item = Pending>) -> Self {
        Self { files: files.into_iter().collect(), ..Self::default() }
    }

    pub fn answer(&mut self, request: ListRequest) -> Reply {
        match request {
            ListRequest::Step => {
                self.step();
                Reply::Progress(self.arrange())
            }
            ListRequest::Arrange(arrangement) => {
                self.arrangement = arrangement;
                Reply::Progress(self.arrange())
            }
            ListRequest::Rows(rows) => Reply::ListRows(self.rows(rows).cloned().collect()),
            ListRequest::Choose(id) => Reply::Chosen(self.choose(id).map(Box::new)),
            ListRequest::Ask(question, ids) => Reply::Report(self.report(question, ids).into()),
            ListRequest::Export(format) => Reply::Text(self.export(format).unwrap_or_default()),
        }
    }

    /// Finds before it checks, so that the whole list can be browsed early.
    fn step(&mut self) {
        let (mut spent, was_finding) = (0, !self.files.is_empty());
        while spent < STEP_BYTES {
            spent += LEAST_BYTES.max(match self.files.pop_front() {
                Some(file) => self.unpack(file),
                None if was_finding || self.checked == self.items.len() => return,
                None => self.check_next(),
            });
        }
    }

    fn unpack(&mut self, Pending { name, is_in_folder, read }: Pending) -> usize {
        let file = read();
        let size = file.as_ref().map_or(0, Bytes::len);
        let origin = if is_in_folder { Origin::Met(&name) } else { Origin::Chosen };
        for mut entry in
            file.map_or_else(|why| vec![Entry::refusal(why)], |file| intake::unpack(file, origin))
        {
            self.held += entry.content.as_ref().map_or(0, Bytes::len) as u64;
            let is_full = self.items.len() >= MAX_SHADERS || self.held > MAX_FILE_SIZE;
            if is_full {
                let (count, size) = (grouped(MAX_SHADERS as u64), byte_size(MAX_FILE_SIZE as u32));
                let message = format!(
                    "This and all after it are past the limit of {count} shaders or {size}"
                );
                entry.content = Err(intake::past_limit(message));
                self.files.clear();
            }
            self.add(&name, entry);
            if is_full {
                break;
            }
        }
        size
    }

    fn add(&mut self, file: &str, entry: Entry) {
        let (id, title) = (self.items.len() as u32, entry.title(file));
        let bytes = entry.content.as_ref().ok();
        let first = bytes.map(|bytes| *self.first_with_content.entry(bytes.clone()).or_insert(id));
        let row = ListRow {
            id,
            name: excerpt(&title, 600),
            size: bytes.map_or(0, |bytes| bytes.len() as u32),
            duplicate_of: first
                .filter(|&first| first != id)
                .map(|first| self.items[first as usize].row.name.clone()),
            ..ListRow::default()
        };
        self.items.push(Item {
            row,
            stem: intake::file_stem(file, &entry),
            content: entry.content,
            debug_hash: None,
        });
    }

    fn check_next(&mut self) -> usize {
        let Item { row, content, debug_hash, .. } = &mut self.items[self.checked];
        self.checked += 1;
        let Ok(document) = content.clone().and_then(Document::open) else {
            (row.errors, row.problems) = (Some(1), Some(1));
            return 0;
        };
        let problems = document.validate(&Rules::default()).diagnostics;
        (row.errors, row.problems) =
            (Some(problems.count(Severity::Error)), Some(problems.total()));
        (row.format, row.stage) =
            (document.format().title().to_owned(), document.stage().unwrap_or_default());
        *debug_hash = document.debug_hash();
        if let Some(hash) = debug_hash.filter(|_| document.has_source()) {
            self.sources.entry(hash).or_insert(row.id);
        }
        row.size as usize
    }

    fn arrange(&mut self) -> Progress {
        let Arrangement { sort, descending, filter, only_invalid } = &self.arrangement;
        let (filter, rows) = (filter.to_lowercase(), self.items.iter().map(|item| &item.row));
        let has_word = |row: &ListRow, word: &str| {
            [&row.name, &row.format, &row.stage]
                .iter()
                .any(|text| text.to_lowercase().contains(word))
        };
        let is_invalid = |row: &&ListRow| row.errors > Some(0);
        let mut shown: Vec<_> = rows
            .clone()
            .filter(|row| {
                (!only_invalid || is_invalid(row))
                    && filter.split_whitespace().all(|word| has_word(row, word))
            })
            .collect();
        let compare = |a: &&ListRow, b: &&ListRow| {
            let order = match sort {
                None => a.id.cmp(&b.id),
                Some(Column::Name) => a.name.cmp(&b.name),
                Some(Column::Format) => a.format.cmp(&b.format),
                Some(Column::Stage) => a.stage.cmp(&b.stage),
                Some(Column::Size) => a.size.cmp(&b.size),
                Some(Column::Problems) => (a.errors, a.problems).cmp(&(b.errors, b.problems)),
            };
            if *descending { order.reverse() } else { order }
        };
        // This runs after every step, and they are in the order of finding already.
        if sort.is_some() || *descending {
            shown.order_with(compare);
        }
        self.order = shown.iter().map(|row| row.id).collect();
        self.revision += 1;
        Progress {
            files_left: self.files.len() as u32,
            found: self.items.len() as u32,
            checked: self.checked as u32,
            invalid: rows.filter(is_invalid).count() as u32,
            shown: self.order.len() as u32,
            revision: self.revision,
        }
    }

    fn rows(&self, rows: Range<u32>) -> impl Iterator<Item = &ListRow> {
        let ids = self.order.iter().skip(rows.start as usize).take(rows.len());
        ids.map(|&id| &self.items[id as usize].row)
    }

    fn choose(&self, id: u32) -> Option<Chosen> {
        let item = self.items.get(id as usize)?;
        let partner =
            item.debug_hash.and_then(|hash| self.sources.get(&hash)).filter(|&&other| other != id);
        let partner = partner.map(|&other| &self.items[other as usize]);
        Some(Chosen {
            id,
            name: item.row.name.clone(),
            stem: item.stem.clone(),
            content: item.content.clone(),
            debug_file: partner
                .and_then(|it| Some((it.row.name.clone(), it.content.clone().ok()?))),
        })
    }

    fn report(&self, question: Question, ticked: Vec<u32>) -> Report {
        let ids = if ticked.is_empty() { self.order.clone() } else { ticked };
        let items = ids.iter().filter_map(|&id| self.items.get(id as usize));
        let shaders: Vec<_> = items.map(|it| (it.row.name.as_str(), &it.content)).collect();
        Report { answer: questions::answer(question, &shaders), ids }
    }

    /// The rows that pass the filter, in their order.
    fn export(&self, format: ListFormat) -> Option<String> {
        let rows = self.rows(0..u32::MAX);
        if format == ListFormat::Json {
            return serde_json::to_string_pretty(&rows.collect::<Vec<_>>()).ok();
        }
        // The byte-order mark tells spreadsheets that it is UTF-8.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        table
            .write_record(["name", "format", "stage", "size", "errors", "problems", "duplicate_of"])
            .ok()?;
        for row in rows {
            let number = |number: Option<u32>| number.map(|it| it.to_string()).unwrap_or_default();
            let [size, errors, problems] = [Some(row.size), row.errors, row.problems].map(number);
            let [name, first] = [Some(&row.name), row.duplicate_of.as_ref()]
                .map(|it| as_text(it.map_or("", |it| it)));
            table
                .write_record([&name, &row.format, &row.stage, &size, &errors, &problems, &first])
                .ok()?;
        }
        String::from_utf8(table.into_inner().ok()?).ok()
    }
}

/// Keeps a spreadsheet from running a name as a formula. Some split cells at semicolons too.
fn as_text(name: &str) -> String {
    let guard = |cell: &str| {
        let is_formula = cell.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']);
        format!("{}{cell}", if is_formula { "'" } else { "" })
    };
    name.split_inclusive(';').map(guard).collect()
}
