//! The `shaderscope` command. It knows no format, only [`Document`] and the model.

mod arguments;
mod asm;
mod dis;
mod dump;
mod edit;
mod excerpt;
mod input;
mod output;
mod problems;
mod reflect;
mod rules;
mod save;
mod validate;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use self::arguments::{Arguments, Command};
use self::asm::AsmArguments;
use self::edit::EditArguments;
use self::input::Input;
use self::output::{Output, remark};
use crate::Document;
use crate::model::{Diagnostics, counted};

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, format } = Arguments::parse();
    let mut session = Session { out: Output::new(format), read: false, faulty: false };
    match session.run(command).and_then(|()| session.out.flush()) {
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

/// A shader, and the name that it was asked for by.
struct Opened<'a> {
    name: &'a str,
    document: &'a Document,
}

struct Session {
    out: Output,
    /// Whether any input could be read.
    read: bool,
    /// Whether any input had an error.
    faulty: bool,
}

impl Session {
    fn run(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Dump { files } => self.show(input::files(files), dump::write),
            Command::Reflect { files } => self.show(input::files(files), reflect::write),
            Command::Dis { file, lossless } => self.disassemble(Input::named(file), lossless),
            Command::Asm(arguments) => self.assemble(&arguments),
            Command::Edit(arguments) => self.edit(&arguments),
            Command::Validate { paths, options } => {
                self.each(input::files_and_folders(paths), |session, shader| {
                    let verdict = shader.document.validate(&options.0);
                    session.note(&verdict.diagnostics);
                    validate::write(&mut session.out, shader, &verdict)
                })
            }
        }
    }

    /// Writes a view of each shader, and then the problems met while parsing it.
    fn show(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        write: fn(&mut Output, &Opened) -> io::Result<()>,
    ) -> io::Result<()> {
        self.each(inputs, |session, shader| {
            session.note(shader.document.diagnostics());
            write(&mut session.out, shader)?;
            session.out.parse_problems(shader)
        })
    }

    fn disassemble(&mut self, input: Input, lossless: bool) -> io::Result<()> {
        self.each([input].into_iter(), |session, shader| {
            let document = shader.document;
            let listing = if lossless { document.lossless_listing() } else { document.listing() };
            let Some(listing) = listing else {
                session.out.parse_problems(shader)?;
                return session.out.refusal(shader.name, dis::nothing_to_list());
            };
            session.note(shader.document.diagnostics());
            dis::write(&mut session.out, shader, &*listing)?;
            session.out.parse_problems(shader)
        })
    }

    fn assemble(&mut self, arguments: &AsmArguments) -> io::Result<()> {
        let assembled = match arguments.run() {
            Ok(assembled) => assembled,
            Err((file, reason)) => return self.out.refusal(&file.to_string_lossy(), *reason),
        };
        self.note(&assembled.diagnostics);
        let (name, output) = (arguments.text.to_string_lossy(), &arguments.output);
        self.out.text_problems(&name, &assembled.diagnostics, output != Path::new("-"))?;
        if assembled.diagnostics.has_errors() {
            return Ok(());
        }
        save::save(output, &assembled.bytes, arguments.inputs(), &mut self.out)
    }

    fn edit(&mut self, arguments: &EditArguments) -> io::Result<()> {
        let bytes = match arguments.run() {
            Ok(bytes) => bytes,
            Err((file, reason)) => return self.out.refusal(&file.to_string_lossy(), *reason),
        };
        self.read = true;
        if arguments.sign {
            remark("note: signing sets the checksum only; it is no DXIL validation of the code");
        }
        save::save(&arguments.output, &bytes, arguments.inputs(), &mut self.out)
    }

    fn each(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        mut handle: impl FnMut(&mut Self, &Opened) -> io::Result<()>,
    ) -> io::Result<()> {
        let (mut seen, mut skipped) = (0_u64, 0);
        for input in inputs {
            seen += 1;
            let name = input.name();
            match input.open() {
                Ok(Some(document)) => handle(self, &Opened { name: &name, document: &document })?,
                Ok(None) => skipped += 1,
                Err(reason) => {
                    self.faulty = true;
                    self.out.refusal(&name, *reason)?;
                }
            }
            // So that a slow or fatal file cannot hold back the answers before it.
            self.out.flush()?;
        }
        if skipped == seen {
            remark(format_args!("error: found no shader among {}", counted(seen, "file")));
        } else if skipped > 0 {
            remark(format_args!(
                "note: passed over {} in no known format",
                counted(skipped, "file")
            ));
        }
        Ok(())
    }

    fn note(&mut self, diagnostics: &Diagnostics) {
        self.read = true;
        self.faulty |= diagnostics.has_errors();
    }
}
