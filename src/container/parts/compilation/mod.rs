//! The sources and arguments that DXC keeps, so that a shader can be compiled again.

mod packed;
mod pdbi;
mod srci;

use bytes::Bytes;

pub(super) use self::packed::CODES;
use super::{Contents, Context};
use crate::model::{Diagnostics, Fact, Read, Reader, SourceFile, Spanned};

/// More of either are in the tree only.
const MOST_FILES: usize = 1 << 16;
const MOST_ARGUMENTS: usize = 1024;

pub enum Compilation {
    Srci(srci::Srci),
    Pdbi(pdbi::Pdbi),
}

pub fn read_srci(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    let mut srci = srci::Srci::default();
    let result = srci.read(r);
    contents.compilation.get_or_insert(Compilation::Srci(srci));
    result
}

pub fn read_pdbi(r: &mut Reader, _: Context, contents: &mut Contents) -> Read<()> {
    pdbi::Pdbi::read(r).map(|pdbi| _ = contents.compilation.get_or_insert(Compilation::Pdbi(pdbi)))
}

impl Compilation {
    fn main_file(&self, file: &Bytes) -> Option<Spanned<String>> {
        match self {
            Self::Srci(srci) => srci.names.first().cloned(),
            Self::Pdbi(pdbi) => pdbi.main_file(file),
        }
    }

    pub fn facts(&self, file: &Bytes) -> Vec<Fact> {
        let arguments = match self {
            Self::Srci(srci) => srci.arguments.clone(),
            Self::Pdbi(pdbi) => pdbi.arguments(file),
        };
        let facts = [("Main file", self.main_file(file)), ("Arguments", arguments)].into_iter();
        facts.filter_map(|(label, it)| it.map(|it| Fact::new(label, it.value, it.span))).collect()
    }

    pub fn has_source(&self, file: &Bytes) -> bool {
        self.main_file(file).is_some()
    }

    pub fn files(&self, file: &Bytes) -> Vec<SourceFile> {
        match self {
            Self::Srci(srci) => srci.files(file).0,
            Self::Pdbi(pdbi) => pdbi.files(file),
        }
    }

    /// The problems of what is compressed, which opening leaves alone.
    pub fn check(&self, file: &Bytes) -> Diagnostics {
        match self {
            Self::Srci(srci) => srci.files(file).1.in_place("SRCI"),
            Self::Pdbi(pdbi) => pdbi.problems(file).in_place("PDBI"),
        }
    }
}

/// Pairs of an option and its value, either of which may be empty.
fn command_line<T: AsRef<str>>(pairs: &[[T; 2]]) -> String {
    let words = pairs.iter().flat_map(|[name, value]| {
        let (name, value) = (name.as_ref(), value.as_ref());
        let quoted = if value.contains(' ') { format!("\"{value}\"") } else { value.to_owned() };
        [(!name.is_empty()).then(|| format!("-{name}")), (!value.is_empty()).then_some(quoted)]
    });
    words.flatten().collect::<Vec<_>>().join(" ")
}
