//! `extract`: a file for each shader, only in the output folder, and never over another.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::output::Output;
use super::{Opened, Session};
use crate::Document;
use crate::intake::file_stem;
use crate::model::printable;

struct Extractor {
    folder: PathBuf,
    /// How often each name has been tried.
    tried: HashMap<String, u32>,
}

#[derive(Serialize)]
struct Json<'a> {
    written: &'a str,
}

pub fn run(session: &mut Session, paths: Vec<PathBuf>, folder: PathBuf) -> io::Result<()> {
    let mut extractor = Extractor { folder, tried: HashMap::new() };
    session.show(paths, Document::opening_diagnostics, |out, shader| extractor.write(out, shader))
}

impl Extractor {
    fn write(&mut self, out: &mut Output, shader: &Opened) -> io::Result<()> {
        let (path, mut file) = self
            .create(&file_stem(shader.file, shader.entry), shader.document.format().extension())?;
        if let Err(error) = file.write_all(shader.document.bytes()) {
            return fs::remove_file(path).and(Err(error));
        }
        let written = path.to_string_lossy();
        match out.is_json() {
            true => {
                out.json(shader, Json { written: &written }, shader.document.opening_diagnostics())
            }
            false => writeln!(out, "{}  from {}", printable(&written), printable(shader.name)),
        }
    }

    fn create(&mut self, stem: &str, extension: &str) -> io::Result<(PathBuf, File)> {
        fs::create_dir_all(&self.folder)?;
        let tried = self.tried.entry(format!("{stem}.{extension}")).or_default();
        loop {
            *tried += 1;
            let suffix = if *tried == 1 { String::new() } else { format!("-{tried}") };
            let path = Path::join(&self.folder, format!("{stem}{suffix}.{extension}"));
            match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return Ok((path, created?)),
            }
        }
    }
}
