//! The `shaderscope` command. It knows no format, only [`Document`](crate::Document) and the model.

mod arguments;
mod asm;
mod batch;
mod columns;
mod completions;
mod diff;
mod dis;
mod dump;
mod edit;
mod examples;
mod excerpt;
mod extract;
mod input;
mod link;
mod list;
mod output;
mod problems;
mod reflect;
mod rules;
mod sarif;
mod save;
mod session;
mod validate;

use std::io;
use std::process::ExitCode;

use self::arguments::{Arguments, Command};
use self::output::{Output, remark};
use self::session::{Held, Opened, Session};

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, format } = Arguments::read();
    let mut session = Session::new(Output::new(format));
    match session.run(format, |session| dispatch(session, command)) {
        Ok(()) if !session.read => ExitCode::from(2),
        Ok(()) => ExitCode::from(u8::from(session.faulty)),
        // The reader has seen enough, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::from(u8::from(session.faulty))
        }
        Err(error) => {
            remark(format_args!("error: cannot write the output: {error}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(session: &mut Session, command: Command) -> io::Result<()> {
    match command {
        Command::Dump { paths } => dump::run(session, paths),
        Command::Reflect { paths } => reflect::run(session, paths),
        Command::List { paths } => list::run(session, paths),
        Command::Dis { paths, lossless } => dis::run(session, paths, lossless),
        Command::Asm(arguments) => asm::run(session, &arguments),
        Command::Edit(arguments) => edit::run(session, &arguments),
        Command::Link { paths, root_signature } => {
            link::run(session, paths, root_signature.as_deref())
        }
        Command::Diff { before, after } => diff::run(session, [&before, &after]),
        Command::Extract { paths, output } => extract::run(session, paths, output),
        Command::Validate { paths, options } => validate::run(session, paths, &options.0),
        Command::Completions { shell } => completions::run(session, shell),
    }
}
