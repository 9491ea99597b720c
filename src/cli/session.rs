//! What the commands share: the output, the way through many shaders, and the exit status.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::arguments::OutputFormat;
use super::batch::{self, Item};
use super::input::{self, Refused};
use super::output::{Output, remark};
use super::sarif::{self, Subject};
use crate::Document;
use crate::intake::Entry;
use crate::model::{Diagnostics, counted};

/// A shader, and where it was found.
pub struct Opened<'a> {
    /// As it was given.
    pub file: &'a str,
    pub entry: &'a Entry,
    /// Both together, for people.
    pub name: &'a str,
    pub document: &'a Document,
}

/// A shader that is kept until others have been read too.
pub struct Held {
    pub name: String,
    pub document: Document,
}

impl Held {
    pub fn read(path: &Path) -> Result<Self, Refused<'_>> {
        let document = Document::open(input::read_shader(path)?).map_err(|why| (path, why))?;
        Ok(Self { name: path.to_string_lossy().into_owned(), document })
    }
}

pub struct Session {
    pub out: Output,
    pub sarif: Option<sarif::Log>,
    /// Whether any input could be read.
    pub read: bool,
    /// Whether any input had an error.
    pub faulty: bool,
}

impl Session {
    pub fn new(out: Output) -> Self {
        Self { out, sarif: None, read: false, faulty: false }
    }

    /// Runs `command` between what `format` needs before and after.
    pub fn run(
        &mut self,
        format: OutputFormat,
        command: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        if format == OutputFormat::Sarif {
            self.sarif = Some(sarif::Log::begin(&mut self.out)?);
        }
        command(self)?;
        if let Some(log) = self.sarif.take() {
            log.end(&mut self.out, self.read)?;
        }
        self.out.flush()
    }

    /// Writes a view of each shader, and then its `problems`.
    pub fn show(
        &mut self,
        paths: Vec<PathBuf>,
        problems: fn(&Document) -> &Diagnostics,
        mut write: impl FnMut(&mut Output, &Opened) -> io::Result<()>,
    ) -> io::Result<()> {
        // Finding them may take a parse, which is better done on all cores.
        let find = |document: &Document| _ = problems(document);
        self.each(paths, find, |session, shader, ()| {
            write(&mut session.out, shader)?;
            session.note(problems(shader.document));
            session.out.parse_problems(shader, problems(shader.document))
        })
    }

    pub fn refuse(&mut self, (file, reason): Refused) -> io::Result<()> {
        self.out.refusal(&file.to_string_lossy(), &Entry::refusal(reason.clone()), *reason)
    }

    /// Does `work` on every shader, on all cores, and lets `handle` write the results in order.
    pub fn each<T: Send>(
        &mut self,
        paths: Vec<PathBuf>,
        work: impl Fn(&Document) -> T + Sync,
        mut handle: impl FnMut(&mut Self, &Opened, T) -> io::Result<()>,
    ) -> io::Result<()> {
        let inputs = input::files_and_folders(paths);
        let without_shaders =
            batch::run(&inputs, work, |input, Item { entry, outcome }, is_last_at_hand| {
                let (file, entry) = (&input.name, &entry);
                match outcome {
                    Ok((document, result)) => {
                        handle(
                            self,
                            &Opened { file, entry, name: &entry.title(file), document: &document },
                            result,
                        )?;
                    }
                    Err(reason) => {
                        self.faulty = true;
                        match &mut self.sarif {
                            Some(log) => {
                                let subject = Subject { file, entry, is_binary: false };
                                log.result(&mut self.out, &subject, &reason)?;
                            }
                            None => self.out.refusal(file, entry, *reason)?,
                        }
                    }
                }
                // So that a slow or fatal batch cannot hold back the answers before it.
                if is_last_at_hand { self.out.flush() } else { Ok(()) }
            })?;
        self.out.flush()?;
        if without_shaders == inputs.len() {
            remark(format_args!("error: found no shader among {}", counted(inputs.len(), "file")));
        } else if without_shaders > 0 {
            remark(format_args!(
                "note: passed over {} without a shader",
                counted(without_shaders, "file")
            ));
        }
        Ok(())
    }

    pub fn note(&mut self, diagnostics: &Diagnostics) {
        self.read = true;
        self.faulty |= diagnostics.has_errors();
    }
}
