//! Fills a folder with the shaders that the benchmarks read.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::programs::{self, Writer};
use crate::process::output;

const SHARED: &str = "../shared";
const SIZES: [(&str, usize); 3] = [("small", 10_000), ("medium", 100_000), ("large", 1_000_000)];

pub struct Inputs<'a> {
    folder: &'a Path,
    seed: u32,
    rng: Rng,
}

fn shaderscope(verb: &str) -> Command {
    let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into());
    let mut command = Command::new(Path::new(&target).join("release/shaderscope"));
    command.arg(verb);
    command
}

fn corpus_files(extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(format!("{SHARED}/corpus")).sort_by_file_name();
    let paths = entries.into_iter().flatten().map(|entry| entry.into_path());
    paths.filter(|path| path.extension().is_some_and(|it| it == extension)).collect()
}

impl<'a> Inputs<'a> {
    pub fn new(folder: &'a Path, seed: u32) -> Self {
        Self { folder, seed, rng: Rng::with_seed(seed.into()) }
    }

    pub fn write_all(mut self) -> Result<()> {
        ensure!(Path::new(SHARED).is_dir(), "the benchmarks need the corpus and tools in {SHARED}");
        for shape in ["functions", "deep"] {
            ["0.1", "1", "10", "50"].into_iter().try_for_each(|size| self.spirv(shape, size))?;
        }
        self.assembled("dxbc", programs::shader_model_5)?;
        self.assembled("d3d9", programs::shader_model_3)?;
        self.assembled("rts0", programs::root_signature)?;
        self.dxil()?;
        self.spirv_corpus()?;
        fs::create_dir(self.folder.join("dxbc"))?;
        for (number, file) in corpus_files("dxbc").into_iter().enumerate() {
            fs::copy(file, self.folder.join(format!("dxbc/{number}.dxbc")))?;
        }
        Ok(())
    }

    fn spirv(&self, shape: &str, size: &str) -> Result<()> {
        let name = format!("{shape}-{size}.spv");
        let file = self.folder.join(&name);
        let mut generator = Command::new(format!("{SHARED}/tools/make-large-spirv"));
        generator.args(["--seed", &self.seed.to_string(), "--shape", shape, "--size", size]);
        output(generator.arg("--out").arg(&file))?;
        output(shaderscope("dis").arg(&file).stdout(File::create(file.with_extension("spvasm"))?))?;

        const CONSTANT: [u8; 4] = [43, 0, 4, 0];
        let mut other = fs::read(&file)?;
        let words = other.as_chunks_mut().0;
        let constant = words.iter().position(|&word| word == CONSTANT).context("no constant")?;
        words[constant + 3][0] ^= 1;
        Ok(fs::write(self.folder.join(format!("other-{name}")), other)?)
    }

    fn assembled(&mut self, extension: &str, write: Writer) -> Result<()> {
        for (name, size) in SIZES {
            let text = write(&mut self.rng, size);
            let other = text.replacen("0.25", "0.5", 1).replacen("(b0)", "(b1)", 1);
            for (prefix, text) in [("", text), ("other-", other)] {
                let [file, source] = ["", "asm"]
                    .map(|end| self.folder.join(format!("{prefix}{name}.{extension}{end}")));
                fs::write(&source, text)?;
                output(shaderscope("asm").arg(source).arg("-o").arg(file))?;
            }
        }
        Ok(())
    }

    /// There is no assembler for it, so these are real shaders.
    fn dxil(&mut self) -> Result<()> {
        let corpus = corpus_files("dxil");
        for name in ["small.dxil", "other-small.dxil"] {
            fs::copy(self.rng.choice(&corpus).context("no DXIL")?, self.folder.join(name))?;
        }
        for (name, fixture) in [("large", "pbr.ps_6_6.debug"), ("other-large", "pbr.ps_6_6")] {
            let fixture = format!("{SHARED}/fixtures/dxil/{fixture}.dxil");
            fs::copy(fixture, self.folder.join(format!("{name}.dxil")))?;
        }
        Ok(())
    }

    /// Every module as a binary, in a folder named after its target environment.
    fn spirv_corpus(&self) -> Result<()> {
        let corpus = Path::new(SHARED).join("corpus/spirv");
        let verdicts = fs::read_to_string(corpus.join("VERDICTS.tsv"))?;
        for (number, line) in verdicts.lines().skip(1).enumerate() {
            let [file, env, verdict, ..] = line.split('\t').collect::<Vec<_>>()[..] else {
                continue;
            };
            let (source, folder) = (corpus.join(file), self.folder.join("spirv").join(env));
            let module = folder.join(format!("{number}.spv"));
            fs::create_dir_all(folder)?;
            if file.ends_with(".spv") {
                fs::copy(source, module)?;
            } else if verdict != "does-not-assemble" {
                output(
                    shaderscope("asm").arg(source).args(["--target-env", env, "-o"]).arg(module),
                )?;
            }
        }
        Ok(())
    }
}
