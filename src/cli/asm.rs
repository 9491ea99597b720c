//! `asm`: text to a binary.

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::target_envs;
use super::input::{Refused, read_named, read_shader};
use super::{Session, save};
use crate::model::Assembled;
use crate::{AssemblyOptions, RootSignatureVersion, TargetEnv};

#[derive(Args)]
pub struct AsmArguments {
    text: PathBuf,
    /// The file to write, or `-`
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Sets the SPIR-V version [default: the text's `; Version:` comment, or the latest]
    #[arg(long, value_name = "ENV", value_parser = target_envs())]
    target_env: Option<TargetEnv>,
    /// Let each SPIR-V id that is written as a number keep that number
    #[arg(long)]
    preserve_numeric_ids: bool,
    /// 1.0, 1.1 or 1.2 [default: that of lossless text, or 1.1]
    #[arg(long, value_name = "VERSION", value_parser = root_signature_version)]
    root_signature_version: Option<RootSignatureVersion>,
    /// The container whose code or root signature the text replaces
    #[arg(long, value_name = "CONTAINER")]
    into: Option<PathBuf>,
}

fn root_signature_version(name: &str) -> Result<RootSignatureVersion, &'static str> {
    RootSignatureVersion::from_name(name).ok_or("the versions are 1.0, 1.1 and 1.2")
}

pub fn run(session: &mut Session, arguments: &AsmArguments) -> io::Result<()> {
    let assembled = match arguments.assemble() {
        Ok(assembled) => assembled,
        Err(refused) => return session.refuse(refused),
    };
    session.note(&assembled.diagnostics);
    let (name, output) = (arguments.text.to_string_lossy(), &arguments.output);
    session.out.text_problems(&name, &assembled.diagnostics, output != Path::new("-"))?;
    if assembled.diagnostics.has_errors() {
        return Ok(());
    }
    save::save(output, &assembled.bytes, arguments.inputs(), &mut session.out)
}

impl AsmArguments {
    fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.text].into_iter().chain(&self.into)
    }

    fn assemble(&self) -> Result<Assembled, Refused<'_>> {
        let options = AssemblyOptions {
            target_env: self.target_env,
            preserve_numeric_ids: self.preserve_numeric_ids,
            root_signature_version: self.root_signature_version,
            into: self.into.as_deref().map(read_shader).transpose()?,
        };
        Ok(crate::assemble(&read_named(&self.text)?, &options))
    }
}
