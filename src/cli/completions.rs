//! `completions`: a script for a shell.

use std::io::{self, Write};

use super::{Session, arguments};

pub fn run(session: &mut Session, shell: clap_complete::Shell) -> io::Result<()> {
    // Gathered first, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::grammar(), "shaderscope", &mut script);
    session.read = true;
    session.out.write_all(&script)
}
