//! `edit`: a container with parts removed, replaced or added.

use std::io;
use std::path::PathBuf;

use clap::Args;

use super::input::{Refused, read_named, read_shader};
use super::output::remark;
use super::{Session, save};
use crate::{Edit, Tag};

#[derive(Args)]
pub struct EditArguments {
    file: PathBuf,
    /// Remove every part with this tag, before any is set
    #[arg(long, value_name = "TAG")]
    remove: Vec<Tag>,
    /// Replace a part's body with a file's bytes, or add the part
    #[arg(long, value_name = "TAG=FILE", value_parser = assignment)]
    set: Vec<(Tag, PathBuf)>,
    /// Give an unsigned container a checksum; a signed one always gets a new one
    #[arg(long)]
    sign: bool,
    /// The file to write, or `-`
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
}

fn assignment(text: &str) -> Result<(Tag, PathBuf), &'static str> {
    let (tag, file) = text.split_once('=').ok_or("expected a tag, `=` and a file")?;
    Ok((tag.parse()?, file.into()))
}

pub fn run(session: &mut Session, arguments: &EditArguments) -> io::Result<()> {
    let bytes = match arguments.apply() {
        Ok(bytes) => bytes,
        Err(refused) => return session.refuse(refused),
    };
    session.read = true;
    if arguments.sign {
        remark("note: signing sets the checksum only; it is no DXIL validation of the code");
    }
    save::save(&arguments.output, &bytes, arguments.inputs(), &mut session.out)
}

impl EditArguments {
    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.file].into_iter().chain(self.set.iter().map(|(_, file)| file))
    }

    fn apply(&self) -> Result<Vec<u8>, Refused<'_>> {
        let mut edits: Vec<_> = self.remove.iter().copied().map(Edit::Remove).collect();
        for (tag, file) in &self.set {
            edits.push(Edit::Set(*tag, read_named(file)?));
        }
        edits.extend(self.sign.then_some(Edit::Sign));
        crate::edit(&read_shader(&self.file)?, &edits).map_err(|reason| (&*self.file, reason))
    }
}
