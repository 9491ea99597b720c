//! What a file holds: one shader, or shaders in text, in archives or among other bytes.

mod archives;
mod arrays;
mod encoded;
mod naming;
mod scan;

use std::io::{self, Read};

use bytes::Bytes;

pub use self::naming::file_stem;
use crate::assembly::{self, Language};
use crate::container::pdb::{self, PdbFile};
use crate::model::{Diagnostic, Span, byte_size, codes, grouped};
use crate::{Document, container};

/// The size of the largest file that is searched, and of all that its archives unpack to.
pub const MAX_FILE_SIZE: u64 = 1 << 30;
pub const MAX_SHADERS: usize = 100_000;
const DEEPEST_ARCHIVE: u32 = 4;

codes! {
    LIMIT = "file/limit": "A file or archive is too large, holds too many shaders, or nests archives too deep.";
    ARCHIVE = "file/damaged-archive": "An archive, or an entry of it, cannot be unpacked.";
}

/// A shader in a file, or the reason why some of the file gives none.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The archive entries and the array that lead to it. Empty for the file itself.
    pub path: Vec<String>,
    /// Where it starts in the last of those, if it lies among other bytes.
    pub offset: Option<u32>,
    /// For [`Document::open`].
    pub content: Result<Bytes, Box<Diagnostic>>,
}

impl Entry {
    /// Such as `assets/lit.h › g_main @ 0x20`; empty for the file itself.
    pub fn place(&self) -> String {
        let offset = self.offset.map(|offset| format!("@ {offset:#x}"));
        let path = Some(self.path.join(" › ")).filter(|path| !path.is_empty());
        [path, offset].into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    /// The file's name, and then the place.
    pub fn title(&self, file: &str) -> String {
        match (&self.path[..], self.offset) {
            ([], None) => file.to_owned(),
            ([], Some(_)) => format!("{file} {}", self.place()),
            _ => format!("{file} › {}", self.place()),
        }
    }

    /// The entry of a file as a whole.
    pub fn whole(content: Result<Bytes, Box<Diagnostic>>) -> Self {
        Self { path: Vec::new(), offset: None, content }
    }

    pub fn refusal(reason: Box<Diagnostic>) -> Self {
        Self::whole(Err(reason))
    }
}

/// Whether a file must give an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin<'a> {
    /// If it holds no shader, it gives one entry that says why.
    Chosen,
    /// Met in a folder or an archive under this name. If it holds no shader it gives no entry,
    /// unless its extension says that it should.
    Met(&'a str),
}

impl Origin<'_> {
    fn expects_shader(self) -> bool {
        let Self::Met(name) = self else { return true };
        let extension = name.rsplit_once('.').unwrap_or_default().1;
        let known = ["cso", "d3d9", "dxbc", "dxil", "rts0", "spv", "spvasm"];
        known.iter().any(|known| extension.eq_ignore_ascii_case(known))
    }
}

/// The shaders in `file`, in the order in which it holds them, repeats included.
///
/// ```
/// use shaderscope::intake::{Origin, unpack};
///
/// let header = "const unsigned char lit[] = { 0, 2, 255, 255, 255, 255, 0, 0 };";
/// let found = unpack(header.into(), Origin::Chosen);
/// assert_eq!(found[0].place(), "lit");
/// assert!(shaderscope::Document::open(found[0].content.clone().unwrap()).is_ok());
/// ```
pub fn unpack(file: Bytes, origin: Origin) -> Vec<Entry> {
    let mut intake =
        Intake { entries: Vec::new(), path: Vec::new(), depth: 0, room: MAX_FILE_SIZE };
    match check_size(file.len() as u64) {
        Ok(()) => _ = intake.file(file, origin),
        Err(reason) => return vec![Entry::refusal(reason)],
    }
    intake.entries
}

/// Whether `file` is one shader and no more, so that there is nothing to unpack.
pub(crate) fn is_one_shader(file: &[u8]) -> bool {
    if !Document::recognises(file) {
        return assembly::is_text(file) && is_assembly(&assembly::decode(file));
    }
    // Measuring a large module takes far longer than seeing that no other signature follows.
    if scan::next_signature(file, 1).is_none() {
        return true;
    }
    let mut found = scan::shaders(file);
    match found.next() {
        Some(first) if first.start == 0 => found.next().is_none(),
        Some(_) => !container::is_effect(file),
        None => true,
    }
}

fn is_foreign_pdb(file: &Bytes) -> bool {
    pdb::recognises(file) && PdbFile::parse(file.clone()).is_foreign()
}

fn is_assembly(text: &str) -> bool {
    Language::of(text).is_some()
}

/// Whether [`unpack`] may need much more memory than `file` takes.
pub fn is_archive(file: &[u8]) -> bool {
    archives::Kind::of(file).is_some()
}

/// Lets a front end refuse a file before reading it.
pub(crate) fn check_size(size: u64) -> Result<(), Box<Diagnostic>> {
    match size {
        ..=MAX_FILE_SIZE => Ok(()),
        _ => Err(past_limit(format!("The file is larger than the limit, {}", most_bytes()))),
    }
}

/// Appends all of `source` to `bytes`, or else more than `most` bytes. `expected` may be wrong.
pub(crate) fn read_at_most(
    mut source: impl Read,
    expected: u64,
    most: u64,
    bytes: &mut Vec<u8>,
) -> io::Result<()> {
    // Left to itself the buffer would double past the limit, which memory may not allow.
    while let Some(room @ 1..) = (most + 1).checked_sub(bytes.len() as u64) {
        let step = (expected + 1).max(bytes.len() as u64).max(1 << 12).min(room);
        bytes.reserve_exact(step as usize + 32);
        if (source.by_ref().take(step).read_to_end(bytes)? as u64) < step {
            break;
        }
    }
    Ok(())
}

pub(crate) fn past_limit(message: String) -> Box<Diagnostic> {
    Diagnostic::error(LIMIT, Span::default(), message).into()
}

fn most_bytes() -> String {
    byte_size(MAX_FILE_SIZE as u32)
}

struct Intake {
    entries: Vec<Entry>,
    path: Vec<String>,
    /// How many archives are open.
    depth: u32,
    /// How many bytes may still be unpacked.
    room: u64,
}

/// A limit was reached and reported, so no more of the file is looked at.
struct Exhausted;

type Step = Result<(), Exhausted>;

impl Intake {
    fn add(&mut self, offset: Option<u32>, content: Result<Bytes, Box<Diagnostic>>) -> Step {
        if self.entries.len() >= MAX_SHADERS {
            let most = grouped(MAX_SHADERS as u64);
            return Err(
                self.exhaust(format!("The file holds more than the limit of {most} shaders"))
            );
        }
        self.entries.push(Entry { path: self.path.clone(), offset, content });
        Ok(())
    }

    fn exhaust(&mut self, message: String) -> Exhausted {
        self.entries.push(Entry::refusal(past_limit(message)));
        Exhausted
    }

    fn within(&mut self, name: &str, read: impl FnOnce(&mut Self) -> Step) -> Step {
        const LONGEST_NAME: usize = 512;
        self.path.push(name[..name.floor_char_boundary(LONGEST_NAME)].to_owned());
        let outcome = read(self);
        self.path.pop();
        outcome
    }

    fn file(&mut self, file: Bytes, origin: Origin) -> Step {
        let before = self.entries.len();
        if Document::recognises(&file) || !assembly::is_text(&file) {
            self.binary(&file, origin)?;
        } else {
            let text = assembly::decode(&file);
            // A listing that lies beside its shader is not a second shader.
            if origin.expects_shader() && is_assembly(&text) {
                return self.add(None, Ok(file.clone()));
            }
            self.text(&text)?;
            if self.entries.len() == before {
                self.scan(&file)?;
            }
        }
        if self.entries.len() > before || !origin.expects_shader() {
            return Ok(());
        }
        match archives::Kind::of(&file) {
            Some(kind) => self.add(None, Err(kind.without_shaders())),
            None => self.add(None, Document::open(file.clone()).map(|_| file)),
        }
    }

    fn binary(&mut self, bytes: &Bytes, origin: Origin) -> Step {
        match archives::Kind::of(bytes) {
            Some(kind) => self.archive(kind, bytes, origin),
            // Build folders are full of other programs' PDBs.
            None if !origin.expects_shader() && is_foreign_pdb(bytes) => self.scan(bytes),
            None if Document::recognises(bytes) && is_one_shader(bytes) => {
                self.add(None, Ok(bytes.clone()))
            }
            None => self.scan(bytes),
        }
    }

    fn scan(&mut self, bytes: &Bytes) -> Step {
        scan::shaders(bytes).try_for_each(|found| {
            // A small shader is copied, so that it does not keep a large file in memory.
            let is_small = found.len() < bytes.len() / 4;
            let (offset, shader) = (found.start as u32, bytes.slice(found));
            self.add(Some(offset), Ok(if is_small { shader.to_vec().into() } else { shader }))
        })
    }

    fn text(&mut self, text: &str) -> Step {
        let before = self.entries.len();
        for arrays::Array { name, bytes } in arrays::find(text) {
            self.within(&name, |intake| intake.binary(&bytes.into(), Origin::Met("")))?;
        }
        for find in [encoded::hex_blocks, encoded::base64_blocks] {
            if self.entries.len() > before {
                break;
            }
            for encoded::Block { line, bytes } in find(text) {
                self.within(&format!("line {line}"), |intake| {
                    intake.binary(&bytes.into(), Origin::Met(""))
                })?;
            }
        }
        Ok(())
    }
}
