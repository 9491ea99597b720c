//! Finds and reads the files that the arguments name.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bytes::Bytes;
use walkdir::WalkDir;

use crate::Document;
use crate::intake::{self, MAX_FILE_SIZE, Origin};
use crate::model::{Diagnostic, counted};

pub struct Input {
    path: PathBuf,
    /// As it was given.
    pub name: String,
    is_in_folder: bool,
    /// Why a folder could not be listed.
    unlistable: Option<String>,
}

/// The file at fault, and why.
pub type Refused<'a> = (&'a Path, Box<Diagnostic>);

pub fn read_named(path: &Path) -> Result<Bytes, Refused<'_>> {
    Input::new(path.to_owned(), false).read().map_err(|reason| (path, reason))
}

/// The one shader that a file is or holds.
pub fn read_shader(path: &Path) -> Result<Bytes, Refused<'_>> {
    match <[_; 1]>::try_from(intake::unpack(read_named(path)?, Origin::Chosen)) {
        Ok([entry]) => entry.content,
        Err(entries) => {
            let count = counted(entries.len(), "shader");
            Err(Document::unreadable(format_args!(
                "it holds {count}, so `extract` the one that you mean"
            )))
        }
    }
    .map_err(|reason| (path, reason))
}

/// Each folder stands for the files under it, in the order of their names.
pub fn files_and_folders(paths: Vec<PathBuf>) -> Vec<Input> {
    let expand = |input: Input| match input.metadata().is_some_and(|it| it.is_dir()) {
        true => under(&input.path),
        false => vec![input],
    };
    paths.into_iter().map(|path| Input::new(path, false)).flat_map(expand).collect()
}

fn under(folder: &Path) -> Vec<Input> {
    let input = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        // `is_file` follows links, and is false of pipes and devices, which could block.
        Ok(entry) => (entry.file_type().is_file() || entry.path().is_file())
            .then(|| Input::new(entry.into_path(), true)),
        Err(error) => {
            let input = Input::new(error.path().unwrap_or(folder).to_owned(), true);
            Some(Input { unlistable: Some(io::Error::from(error).to_string()), ..input })
        }
    };
    let mut inputs: Vec<_> = WalkDir::new(folder).into_iter().filter_map(input).collect();
    inputs.sort_unstable_by(|a, b| a.name.cmp(&b.name));
    inputs
}

impl Input {
    fn new(path: PathBuf, is_in_folder: bool) -> Self {
        Self { name: path.to_string_lossy().into_owned(), path, is_in_folder, unlistable: None }
    }

    /// `None` for standard input, and for a path that leads nowhere.
    fn metadata(&self) -> Option<Metadata> {
        self.path.metadata().ok().filter(|_| self.path != Path::new("-"))
    }

    pub fn origin(&self) -> Origin<'_> {
        if self.is_in_folder { Origin::Met(&self.name) } else { Origin::Chosen }
    }

    /// 0 if it is not known.
    pub fn size(&self) -> u64 {
        self.metadata().map_or(0, |it| it.len())
    }

    pub fn read(&self) -> Result<Bytes, Box<Diagnostic>> {
        if let Some(cause) = &self.unlistable {
            return Err(Document::unreadable(cause));
        }
        if self.path == Path::new("-") {
            return read(io::stdin().lock(), || 0);
        }
        let file = File::open(&self.path).map_err(Document::unreadable)?;
        read(&file, || file.metadata().map_or(0, |it| it.len()))
    }
}

/// `size` is asked only of a source that proves large. It gives 0 for a pipe.
fn read(mut source: impl Read, size: impl FnOnce() -> u64) -> Result<Bytes, Box<Diagnostic>> {
    const SMALL: usize = 1 << 15;
    let mut bytes = Vec::with_capacity(SMALL);
    source.by_ref().take(SMALL as u64).read_to_end(&mut bytes).map_err(Document::unreadable)?;
    if bytes.len() < SMALL {
        bytes.shrink_to_fit();
        return Ok(bytes.into());
    }
    let size = size();
    intake::check_size(size)?;
    Document::recognises(&bytes).then(|| Document::check_size(size)).transpose()?;
    intake::read_at_most(source, size, MAX_FILE_SIZE, &mut bytes).map_err(Document::unreadable)?;
    intake::check_size(bytes.len() as u64).map(|()| bytes.into())
}
