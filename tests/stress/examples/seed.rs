//! Writes each fuzz target's seeds: `seed CORPUS FOLDER...`.

use std::path::PathBuf;
use std::{env, fs, io};

use shaderscope::Document;
use stress::targets::TARGETS;

fn main() -> io::Result<()> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let corpus = arguments.next().expect("the folder to write to, then folders of shaders");
    for (number, entry) in arguments.flat_map(walkdir::WalkDir::new).enumerate() {
        let Ok(Ok(shader)) = fs::read(entry?.path()).map(Document::open) else { continue };
        for target in TARGETS {
            let folder = corpus.join(target.name);
            fs::create_dir_all(&folder)?;
            for (index, seed) in (target.seeds)(&shader).into_iter().enumerate() {
                fs::write(folder.join(format!("seed-{number}-{index}")), seed)?;
            }
        }
    }
    Ok(())
}
