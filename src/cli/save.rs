//! Writes an output file whole or not at all.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// `-` is standard output.
pub fn save<'a>(
    path: &Path,
    bytes: &[u8],
    mut inputs: impl Iterator<Item = &'a PathBuf>,
    stdout: &mut impl Write,
) -> io::Result<()> {
    if path == Path::new("-") {
        return stdout.write_all(bytes);
    }
    if let Ok(target) = path.canonicalize()
        && inputs.any(|input| input.canonicalize().is_ok_and(|it| it == target))
    {
        return Err(io::Error::other("it would replace an input; choose another name"));
    }
    // A device or a pipe cannot be replaced, and is not left half-written in any case.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return std::fs::write(path, bytes);
    }
    let mut file = atomic_write_file::AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}
