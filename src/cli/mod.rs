//! The `shaderscope` command. It knows no format, only [`Document`] and the model.

mod arguments;
mod asm;
mod batch;
mod columns;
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
mod validate;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use self::arguments::{Arguments, Command, OutputFormat};
use self::asm::AsmArguments;
use self::batch::Item;
use self::edit::EditArguments;
use self::extract::Extractor;
use self::input::Refused;
use self::output::{Output, remark};
use self::sarif::Subject;
use crate::intake::{self, Entry};
use crate::model::{Diagnostics, counted, printable};
use crate::{Document, analysis};

/// Runs the command with the process's arguments.
pub fn main() -> ExitCode {
    let Arguments { command, format } = Arguments::read();
    let mut session = Session { out: Output::new(format), sarif: None, read: false, faulty: false };
    match session.run_and_finish(command, format) {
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

/// A shader, and where it was found.
struct Opened<'a> {
    /// As it was given.
    file: &'a str,
    entry: &'a Entry,
    /// Both together, for people.
    name: &'a str,
    document: &'a Document,
}

/// A shader that is kept until others have been read too.
struct Held {
    name: String,
    document: Document,
}

impl Held {
    fn read(path: &Path) -> Result<Self, Refused<'_>> {
        let document = Document::open(input::read_shader(path)?).map_err(|why| (path, why))?;
        Ok(Self { name: path.to_string_lossy().into_owned(), document })
    }
}

struct Session {
    out: Output,
    sarif: Option<sarif::Log>,
    /// Whether any input could be read.
    read: bool,
    /// Whether any input had an error.
    faulty: bool,
}

impl Session {
    fn run_and_finish(&mut self, command: Command, format: OutputFormat) -> io::Result<()> {
        if format == OutputFormat::Sarif {
            self.sarif = Some(sarif::Log::begin(&mut self.out)?);
        }
        self.run(command)?;
        if let Some(log) = self.sarif.take() {
            log.end(&mut self.out, self.read)?;
        }
        self.out.flush()
    }

    fn run(&mut self, command: Command) -> io::Result<()> {
        match command {
            Command::Dump { paths } => self.show(paths, dump::write),
            Command::Reflect { paths } => self.show(paths, reflect::write),
            Command::List { paths } => self.show(paths, list::write),
            Command::Dis { paths, lossless } => self.disassemble(paths, lossless),
            Command::Asm(arguments) => self.assemble(&arguments),
            Command::Edit(arguments) => self.edit(&arguments),
            Command::Link { paths, root_signature } => self.link(paths, root_signature.as_deref()),
            Command::Diff { before, after } => self.diff([&before, &after]),
            Command::Extract { paths, output } => {
                let mut extractor = Extractor::new(output);
                self.show(paths, |out, shader| extractor.write(out, shader))
            }
            Command::Validate { paths, options } => {
                let validate = |document: &Document| document.validate(&options.0);
                self.each(paths, validate, |session, shader, verdict| {
                    session.note(&verdict.diagnostics);
                    let Some(log) = &mut session.sarif else {
                        return validate::write(&mut session.out, shader, &verdict);
                    };
                    let Opened { file, entry, document, .. } = *shader;
                    let subject = Subject { file, entry, is_binary: !document.is_assembled() };
                    log.verdict(&mut session.out, &subject, &verdict)
                })
            }
            Command::Completions { shell } => {
                // Gathered first, because the generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(
                    shell,
                    &mut arguments::grammar(),
                    "shaderscope",
                    &mut script,
                );
                self.read = true;
                self.out.write_all(&script)
            }
        }
    }

    /// Writes a view of each shader, and then the problems met while parsing it.
    fn show(
        &mut self,
        paths: Vec<PathBuf>,
        mut write: impl FnMut(&mut Output, &Opened) -> io::Result<()>,
    ) -> io::Result<()> {
        self.each(
            paths,
            |_| (),
            |session, shader, ()| {
                write(&mut session.out, shader)?;
                session.note(shader.document.diagnostics());
                session.out.parse_problems(shader)
            },
        )
    }

    fn disassemble(&mut self, paths: Vec<PathBuf>, lossless: bool) -> io::Result<()> {
        let is_alone = matches!(&paths[..], [only] if !only.is_dir());
        let list = |shader: &Document| {
            shader.parse_fully();
            if lossless { shader.lossless_listing() } else { shader.listing() }
        };
        self.each(paths, list, |session, shader, listing| {
            let Some(listing) = listing else {
                session.out.parse_problems(shader)?;
                return session.out.refusal(shader.file, shader.entry, dis::nothing_to_list());
            };
            session.note(shader.document.diagnostics());
            // A lone listing stays fit for an assembler.
            if !(session.out.is_json() || is_alone && shader.entry.place().is_empty()) {
                session.out.flush()?;
                remark(format_args!("{}:", printable(shader.name)));
            }
            dis::write(&mut session.out, shader, &*listing)?;
            session.out.parse_problems(shader)
        })
    }

    fn assemble(&mut self, arguments: &AsmArguments) -> io::Result<()> {
        let assembled = match arguments.run() {
            Ok(assembled) => assembled,
            Err(refused) => return self.refuse(refused),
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
            Err(refused) => return self.refuse(refused),
        };
        self.read = true;
        if arguments.sign {
            remark("note: signing sets the checksum only; it is no DXIL validation of the code");
        }
        save::save(&arguments.output, &bytes, arguments.inputs(), &mut self.out)
    }

    fn link(&mut self, paths: Vec<PathBuf>, root_signature: Option<&Path>) -> io::Result<()> {
        let mut shaders = Vec::new();
        match root_signature.map(Held::read).transpose() {
            Ok(given) => shaders.extend(given),
            Err(refused) => return self.refuse(refused),
        }
        for input in input::files_and_folders(paths) {
            let entries = input.read().map(|bytes| intake::unpack(bytes, input.origin()));
            for entry in entries.unwrap_or_else(|why| vec![Entry::refusal(why)]) {
                match entry.content.clone().and_then(Document::open) {
                    Ok(document) => shaders.push(Held { name: entry.title(&input.name), document }),
                    Err(why) => return self.out.refusal(&input.name, &entry, *why),
                }
            }
        }
        let named: Vec<_> = shaders.iter().map(|it| (it.name.as_str(), &*it.document)).collect();
        let report = analysis::link(&named, root_signature.map(|_| 0));
        (self.read, self.faulty) = (true, !report.fits());
        link::write(&mut self.out, &shaders, &report)
    }

    fn diff(&mut self, paths: [&Path; 2]) -> io::Result<()> {
        let shaders = match paths.map(Held::read) {
            [Ok(before), Ok(after)] => [before, after],
            [Err(refused), _] | [_, Err(refused)] => return self.refuse(refused),
        };
        let comparison =
            analysis::diff(shaders.each_ref().map(|it| (&*it.document, &it.document.bytes()[..])));
        (self.read, self.faulty) = (true, comparison.change_count() > 0);
        diff::write(&mut self.out, shaders.each_ref(), &comparison)
    }

    fn refuse(&mut self, (file, reason): Refused) -> io::Result<()> {
        self.out.refusal(&file.to_string_lossy(), &Entry::refusal(reason.clone()), *reason)
    }

    /// Does `work` on every shader, on all cores, and lets `handle` write the results in order.
    fn each<T: Send>(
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

    fn note(&mut self, diagnostics: &Diagnostics) {
        self.read = true;
        self.faulty |= diagnostics.has_errors();
    }
}
