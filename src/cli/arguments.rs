//! The command line's grammar and help.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand, ValueEnum};

use super::asm::AsmArguments;
use super::edit::EditArguments;
use super::rules::RuleOptions;
use crate::TargetEnv;

const AFTER_HELP: &str = "\
A PATH is a shader, a folder, an archive, a header, a hex dump or any file with shaders
inside. Formats are recognised by content. `-` is standard input.
Exit status: 0 fine, 1 errors or differences found, 2 bad usage or nothing readable.";

/// Explains every byte of a compiled shader.
#[derive(Parser)]
#[command(name = "shaderscope", version, after_help = AFTER_HELP)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How to print the answer
    #[arg(long, global = true, value_enum, default_value_t = OutputFormat::Text)]
    pub format: OutputFormat,
}

pub fn grammar() -> clap::Command {
    super::examples::add_to(Arguments::command())
}

impl Arguments {
    /// The process's own. Ends the process if they are wrong, or ask for help.
    pub fn read() -> Self {
        // The examples are added only for help, which comes as an error.
        let matches = Self::command().try_get_matches().unwrap_or_else(|_| grammar().get_matches());
        let arguments = Self::from_arg_matches(&matches);
        let arguments = arguments.unwrap_or_else(|error| error.exit());
        let is_validating = matches!(arguments.command, Command::Validate { .. });
        if arguments.format == OutputFormat::Sarif && !is_validating {
            grammar().error(ErrorKind::ArgumentConflict, "only `validate` prints SARIF").exit();
        }
        arguments
    }
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print the tree of fields that covers every byte
    Dump {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print the stage, signatures and pipeline state
    Reflect {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print the code in the reference tool's syntax
    Dis {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print text that `asm` turns into the same bytes
        #[arg(long)]
        lossless: bool,
    },
    /// Assemble text into a binary
    Asm(AsmArguments),
    /// Write a DirectX container with parts removed, replaced or added
    Edit(EditArguments),
    /// Print a line for each shader
    List {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Save each shader as a file of its own
    Extract {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The folder to write to; nothing in it is overwritten
        #[arg(short, long, value_name = "DIR")]
        output: PathBuf,
    },
    /// Check that stages fit each other, and that a root signature covers them
    Link {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// A file with the root signature, to use instead of an embedded one
        #[arg(long, value_name = "FILE")]
        root_signature: Option<PathBuf>,
    },
    /// Print what changed between two shaders
    Diff { before: PathBuf, after: PathBuf },
    /// Report every problem
    Validate {
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        options: Box<RuleOptions>,
    },
    /// Print a script that completes this command in a shell
    Completions { shell: clap_complete::Shell },
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum OutputFormat {
    /// For people
    Text,
    /// One object per shader per line
    Json,
    /// One SARIF 2.1.0 log, for code scanning (`validate` only)
    Sarif,
}

pub fn target_envs() -> impl TypedValueParser<Value = TargetEnv> {
    PossibleValuesParser::new(TargetEnv::ALL.iter().map(|env| env.name()))
        .try_map(|name| TargetEnv::from_name(&name).ok_or("no such environment"))
}
