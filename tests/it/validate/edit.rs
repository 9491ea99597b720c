//! Edits a fixture word by word, and holds the validator to the errors expected.
//!
//! With `SPIRV_TOOLS_PREFIX` set, each verdict is confirmed with the `spirv-val` installed there.

use std::path::Path;

use shaderscope::internal::spirv::{Header, Instruction, Module};
use shaderscope::model::{Diagnostic, Span, Verdict};
use shaderscope::{Document, Rules, TargetEnv};

/// Stands for a word number where an error covers its whole instruction.
pub const WHOLE: usize = 0;

/// An error's code without `spirv/`, its instruction, and the number of its first word.
pub type Error<'a> = (&'a str, &'a str, usize);

#[derive(Clone)]
pub struct Line {
    /// The opcode's or extended instruction's name, and the result's name in the listing.
    /// Either one selects the first line that has it.
    pub names: [String; 2],
    pub words: Vec<u32>,
    result: u32,
}

#[derive(Clone)]
pub struct Edit {
    pub header: [u32; Header::WORDS],
    pub lines: Vec<Line>,
    env: TargetEnv,
}

pub fn fixture(name: &str, env: &str) -> Edit {
    Edit::of(&format!("tests/fixtures/spirv/{name}.spv"), env)
}

impl Edit {
    pub fn of(path: &str, env: &str) -> Self {
        let file = std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap();
        let module = Module::parse(file.into());
        let line = |instruction: Instruction| {
            let entry = instruction.ext_entry().or(instruction.opcode().entry()).unwrap();
            let result = instruction.result().unwrap_or_default();
            let names = [entry.name().to_owned(), module.name_of(result).to_string()];
            Line { names, words: instruction.words().to_vec(), result: result.0 }
        };
        Self {
            header: *module.words().first_chunk().unwrap(),
            lines: module.instructions().map(line).collect(),
            env: TargetEnv::from_name(env).unwrap(),
        }
    }

    fn find(&self, name: &str) -> usize {
        let has_name = |line: &Line| line.names.iter().any(|own| own == name);
        self.lines.iter().position(has_name).unwrap_or_else(|| panic!("no `{name}` in the fixture"))
    }

    pub fn words(mut self, line: &str, change: impl FnOnce(&mut Vec<u32>)) -> Self {
        let index = self.find(line);
        change(&mut self.lines[index].words);
        self
    }

    /// Replaces a word, or adds one at the end.
    pub fn literal(self, line: &str, word: usize, value: u32) -> Self {
        self.words(line, |words| {
            words.resize(words.len().max(word + 1), 0);
            words[word] = value;
        })
    }

    /// Makes a word name the result of another line.
    pub fn id(self, line: &str, word: usize, definition: &str) -> Self {
        let id = self.lines[self.find(definition)].result;
        self.literal(line, word, id)
    }

    /// Replaces the string that ends a line.
    pub fn text(self, line: &str, word: usize, text: &str) -> Self {
        let mut bytes = text.as_bytes().to_vec();
        bytes.resize(text.len() / 4 * 4 + 4, 0);
        let packed = bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes);
        self.words(line, |words| drop(words.splice(word.., packed)))
    }

    pub fn remove(mut self, line: &str) -> Self {
        self.lines.remove(self.find(line));
        self
    }

    pub fn move_before(mut self, line: &str, other: &str) -> Self {
        let moved = self.lines.remove(self.find(line));
        self.lines.insert(self.find(other), moved);
        self
    }

    /// Adds a line with a result, whose words are made from a fresh id.
    pub fn define(mut self, name: &str, before: &str, words: impl FnOnce(u32) -> Vec<u32>) -> Self {
        let result = self.header[3];
        self.header[3] += 1;
        let line = Line { names: [name.into(), name.into()], words: words(result), result };
        self.lines.insert(self.find(before), line);
        self
    }

    pub fn version(mut self, minor: u32) -> Self {
        self.header[1] = 0x10000 | minor << 8;
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut words = self.header.to_vec();
        for line in &self.lines {
            words.push((line.words.len() as u32) << 16 | line.words[0] & 0xFFFF);
            words.extend(&line.words[1..]);
        }
        words.into_iter().flat_map(u32::to_le_bytes).collect()
    }

    pub fn verdict(&self, target_env: Option<TargetEnv>) -> Verdict {
        Document::open(self.bytes()).unwrap().validate(&Rules::new(target_env))
    }

    pub fn errors(&self) -> Vec<Diagnostic> {
        self.verdict(Some(self.env)).diagnostics.listed().to_vec()
    }

    #[track_caller]
    pub fn is_accepted(&self) {
        self.has(&[]);
    }

    /// Asserts that these are all the errors, in file order, and gives them.
    #[track_caller]
    pub fn has(&self, expected: &[Error]) -> Vec<Diagnostic> {
        let found = self.errors();
        let places: Vec<_> =
            found.iter().map(|it| (it.code.to_string(), it.instruction, it.span)).collect();
        let expected: Vec<_> = expected.iter().map(|&error| self.place_of(error)).collect();
        assert_eq!(places, expected, "{found:#?}");
        self.confirm(found.is_empty());
        found
    }

    /// Asserts the only error, and gives its message.
    #[track_caller]
    pub fn has_only(&self, code: &str, line: &str, word: usize) -> String {
        self.has(&[(code, line, word)]).remove(0).message
    }

    fn place_of(&self, (code, line, word): Error) -> (String, Option<u32>, Span) {
        let index = self.find(line);
        let before: usize = self.lines[..index].iter().map(|line| line.words.len()).sum();
        let is_string = matches!(line, "OpExtension" | "OpExtInstImport");
        let length =
            if word == WHOLE || is_string { self.lines[index].words.len() - word } else { 1 };
        let span = Span::new(4 * (Header::WORDS + before + word) as u32, 4 * length as u32);
        (format!("spirv/{code}"), Some(index as u32), span)
    }

    #[track_caller]
    pub fn confirm(&self, is_valid: bool) {
        super::text::confirm(&self.bytes(), &["--target-env", self.env.name()], is_valid);
    }
}

/// Calls `check` for every extended instruction, with the name of its result and its word count.
pub fn for_each_extended(valid: &Edit, mut check: impl FnMut(&str, &str, usize)) {
    for Line { names: [name, result], words, .. } in &valid.lines {
        if !name.starts_with("Op") {
            check(name, result, words.len());
        }
    }
}
