//! Finds and reads the files that the arguments name.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::model::Diagnostic;
use crate::{Document, MAX_SHADER_SIZE};

pub struct Input {
    path: PathBuf,
    origin: Origin,
}

enum Origin {
    Argument,
    /// It may well be no shader, and is then passed over.
    Folder,
    Unlistable(io::Error),
}

/// The file at fault, and why.
pub type Refused<'a> = (&'a Path, Box<Diagnostic>);

pub fn read_named(path: &Path) -> Result<bytes::Bytes, Refused<'_>> {
    Input::named(path.to_owned()).read().map(Into::into).map_err(|reason| (path, reason))
}

pub fn files(paths: Vec<PathBuf>) -> impl Iterator<Item = Input> {
    paths.into_iter().map(Input::named)
}

/// Each folder stands for the files under it, in the order of their names.
pub fn files_and_folders(paths: Vec<PathBuf>) -> impl Iterator<Item = Input> {
    paths.into_iter().flat_map(|path| match path != Path::new("-") && path.is_dir() {
        true => under(&path),
        false => vec![Input::named(path)],
    })
}

fn under(folder: &Path) -> Vec<Input> {
    let input = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        // `is_file` follows links, and is false of pipes and devices, which could block.
        Ok(entry) => Some(Input { path: entry.into_path(), origin: Origin::Folder })
            .filter(|input| input.path.is_file()),
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            Some(Input { path, origin: Origin::Unlistable(error.into()) })
        }
    };
    WalkDir::new(folder).sort_by_file_name().into_iter().filter_map(input).collect()
}

impl Input {
    pub fn named(path: PathBuf) -> Self {
        Self { path, origin: Origin::Argument }
    }

    pub fn name(&self) -> String {
        self.path.to_string_lossy().into_owned()
    }

    /// `None` for a file that was found in a folder and is no shader.
    pub fn open(self) -> Result<Option<Document>, Box<Diagnostic>> {
        let is_found = matches!(self.origin, Origin::Folder);
        if is_found && !seems_a_shader(&self.path).map_err(Document::unreadable)? {
            return Ok(None);
        }
        Document::open(self.read()?).map(Some)
    }

    pub fn read(self) -> Result<Vec<u8>, Box<Diagnostic>> {
        match self.origin {
            Origin::Argument if self.path == Path::new("-") => read(io::stdin().lock(), 0),
            Origin::Argument | Origin::Folder => read_file(&self.path),
            Origin::Unlistable(error) => Err(Document::unreadable(error)),
        }
    }
}

fn seems_a_shader(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(Document::SIGNATURE_SIZE).read_to_end(&mut start)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy();
    Ok(Document::is_expected(&extension, &start))
}

fn read_file(path: &Path) -> Result<Vec<u8>, Box<Diagnostic>> {
    if path.is_dir() {
        return Err(Document::unreadable("it is a folder, and only `validate` takes folders"));
    }
    let file = File::open(path).map_err(Document::unreadable)?;
    let size = file.metadata().map_err(Document::unreadable)?.len();
    Document::check_size(size)?;
    read(file, size as usize)
}

fn read(source: impl Read, expected_size: usize) -> Result<Vec<u8>, Box<Diagnostic>> {
    let mut bytes = Vec::with_capacity(expected_size);
    // A pipe's size is not known beforehand. One byte past the limit gets it refused.
    source.take(MAX_SHADER_SIZE + 1).read_to_end(&mut bytes).map_err(Document::unreadable)?;
    Document::check_size(bytes.len() as u64).map(|()| bytes)
}
