//! Assembly text to a module, in spirv-as's syntax. Every instruction with an error is reported.

mod ids;
pub(super) mod literals;
mod operands;
mod tokens;

use std::sync::LazyLock;

use hashbrown::HashMap;

use self::ids::{Ids, Meaning};
use self::tokens::{Lexer, Token, Tokens};
use super::grammar::{Entry, ExtSet, Op, Version};
use super::lossless::Preamble;
use super::module::MAGIC;
use super::validate::TargetEnv;
use super::{Header, Id, NumberType};
use crate::model::{
    Assembled, Code, Diagnostic, Diagnostics, Read, Severity, Span, Stopped, codes, counted,
    suggestion,
};

codes! {
    SYNTAX = "spirv/text-syntax": "Assembly text has a word that does not belong there, or lacks one.";
    NAME = "spirv/text-unknown-name": "Assembly text names no known opcode, enumerant, extended instruction or set.";
    LITERAL = "spirv/text-literal": "A number or string is malformed, or does not fit its type.";
    REDEFINED = "spirv/text-redefined": "Assembly text defines a type, value or import twice.";
}

static OPCODES: LazyLock<HashMap<&str, &Entry>> = LazyLock::new(|| {
    let spellings = |entry: &'static Entry| names_of(entry).map(move |name| (name, entry));
    Op::entries().iter().flat_map(spellings).collect()
});

fn names_of(entry: &'static Entry) -> impl Iterator<Item = &'static str> {
    std::iter::once(entry.name()).chain(entry.aliases())
}

/// Whether `text` starts like SPIR-V assembly, if perhaps with a slip of the pen.
pub fn recognises(text: &str) -> bool {
    let mut words = Lexer::new(text).pieces().filter(|piece| !piece.text.starts_with(';'));
    let Some(first) = words.next() else { return text.starts_with("; SPIR-V") };
    let is_opcode = |word: Token| OPCODES.contains_key(word.text);
    let is_result =
        first.text.starts_with('%') && words.next().is_some_and(|next| next.text == "=");
    first.is_opcode()
        || is_result
        || first.text.starts_with("!0x")
        || text.starts_with("; SPIR-V")
        || first.text.starts_with(char::is_alphabetic) && words.take(8).any(is_opcode)
}

pub fn assemble(
    text: &str,
    target_env: Option<TargetEnv>,
    preserve_numeric_ids: bool,
) -> Assembled {
    let preamble = Preamble::read(text);
    let mut assembler = Assembler {
        tokens: Tokens::new(text),
        ids: Ids::new(text),
        words: vec![0; Header::WORDS],
        origins: vec![Span::default(); Header::WORDS],
        diagnostics: Diagnostics::default(),
        version: target_env.map(TargetEnv::newest_spirv),
        lossless: preamble.lossless,
        saved_with_crlf: text.split('\n').next().is_some_and(|line| line.ends_with('\r')),
    };
    if preserve_numeric_ids || preamble.lossless {
        assembler.ids.preserve(text, preamble.lossless);
    }
    while !assembler.tokens.next.text.is_empty() {
        assembler.statement();
    }
    let Assembler { mut words, origins, diagnostics, version, ids, .. } = assembler;
    let Header { generator, schema, big_endian, .. } = preamble.header;
    let version = version.unwrap_or(preamble.header.version);
    let bound = preamble.bound(ids.bound);
    words[..Header::WORDS].copy_from_slice(&[MAGIC, version.0, generator, bound, schema]);
    let in_order = if big_endian { u32::to_be } else { u32::to_le };
    words.iter_mut().for_each(|word| *word = in_order(*word));
    let bytes = [bytemuck::cast_slice(&words), &preamble.trailing_bytes[..]].concat();
    Assembled { bytes, diagnostics, origins }
}

struct Assembler<'a> {
    tokens: Tokens<'a>,
    ids: Ids<'a>,
    words: Vec<u32>,
    origins: Vec<Span>,
    diagnostics: Diagnostics,
    /// That of the target environment.
    version: Option<Version>,
    lossless: bool,
    /// Line ends in strings then count as the plain ones that they were before saving.
    saved_with_crlf: bool,
}

/// The instruction being assembled.
#[derive(Clone, Copy)]
struct Statement<'a> {
    opcode: Op,
    name: Token<'a>,
    result: Option<Token<'a>>,
    /// The index of its first word.
    start: usize,
}

impl<'a> Assembler<'a> {
    #[cold]
    fn fail<T>(&mut self, code: Code, at: Token, message: impl FnOnce() -> String) -> Read<T> {
        self.diagnostics
            .push_with(Severity::Error, || Diagnostic::error(code, at.span(), message()));
        Err(Stopped)
    }

    #[inline]
    fn push(&mut self, word: u32, origin: Token) {
        self.words.push(word);
        self.origins.push(origin.span());
    }

    /// Line ends mean nothing, so an instruction runs up to the start of the next.
    #[inline]
    fn at_end_of_statement(&self) -> bool {
        let next = self.tokens.next;
        next.is_opcode()
            || next.text.is_empty()
            || self.tokens.second.text == "="
            || self.lossless && next.starts_line && next.text.starts_with('!')
    }

    fn statement(&mut self) {
        let result =
            (self.tokens.second.text == "=").then(|| [(); 2].map(|()| self.tokens.take())[0]);
        // The next instruction is not to be taken for a missing opcode.
        let is_missing =
            result.is_some() && !self.tokens.next.is_opcode() && self.at_end_of_statement();
        let outcome = match result {
            Some(result) if is_missing => {
                self.fail(SYNTAX, result, || format!("Expected an opcode after {result} and `=`"))
            }
            _ => self.instruction(result),
        };
        if outcome.is_err() {
            let name = result.and_then(|result| result.text.strip_prefix('%'));
            if let Some(id) = name.and_then(|name| self.ids.number(name)) {
                self.ids.meanings.set(id, Meaning::Broken);
            }
            while !self.at_end_of_statement() && !self.tokens.next.starts_line {
                self.tokens.take();
            }
            // Later lines are more of its operands, unless they start with a name.
            while !self.at_end_of_statement() && !self.at_misspelt_opcode() {
                self.tokens.take();
            }
        }
    }

    fn at_misspelt_opcode(&self) -> bool {
        let next = self.tokens.next;
        next.starts_line && next.text.starts_with(char::is_alphabetic)
    }

    fn instruction(&mut self, result: Option<Token<'a>>) -> Read<()> {
        let (name, start) = (self.tokens.take(), self.words.len());
        let Some(entry) = OPCODES.get(name.text) else {
            return match (name.text, result) {
                ("OpUnknown", None) => self.unknown_instruction(name),
                (raw, None) if raw.starts_with('!') => self.free_operands(name),
                (id, None) if id.starts_with('%') => {
                    self.fail(SYNTAX, name, || format!("Expected `=` after the result {name}"))
                }
                _ => self.fail(NAME, name, || {
                    let spelt =
                        format!("{}{}", if has_prefix(name.text) { "" } else { "Op" }, name.text);
                    let names = Op::entries().iter().flat_map(names_of);
                    format!("{name} is no opcode{}", suggestion(&spelt, names))
                }),
            };
        };
        let statement = Statement { opcode: Op(entry.value), name, result, start };
        self.check_opcode(statement, entry)?;
        self.push(0, name);
        self.operands(statement)?;
        let Ok(count) = u16::try_from(self.words.len() - start) else {
            let words = counted(self.words.len() - start, "word");
            return self.fail(SYNTAX, name, || format!("{name} has {words}; the most is 65,535"));
        };
        self.words[start] = u32::from(count) << 16 | entry.value;
        self.define(statement)
    }

    fn check_opcode(&mut self, statement: Statement, entry: &Entry) -> Read<()> {
        let name = statement.name;
        match (statement.result, entry.shape.result_word()) {
            (Some(result), 0) => {
                return self
                    .fail(SYNTAX, result, || format!("{name} has no result to call {result}"));
            }
            (None, 1..) => {
                return self.fail(SYNTAX, name, || {
                    format!("{name} needs a result: `%name = {}`", name.text)
                });
            }
            _ => {}
        }
        let optional = !entry.capabilities().is_empty() || !entry.extensions().is_empty();
        match (self.version, entry.first_version()) {
            (Some(version), Some(first)) if version < first && !optional => {
                self.fail(NAME, name, || {
                    format!(
                        "{name} needs SPIR-V `{first}`, but the target environment has `{version}`"
                    )
                })
            }
            _ => Ok(()),
        }
    }

    /// `OpUnknown(opcode, word count) operands`.
    fn unknown_instruction(&mut self, name: Token<'a>) -> Read<()> {
        let [open, opcode, comma, count, close] = [(); 5].map(|()| self.tokens.take());
        let half = NumberType { width: 16, ..literals::WORD };
        let numbers = [opcode, count].map(|number| literals::parse(number.text, half));
        let (["(", ",", ")"], [Ok(opcode), Ok(count @ 1..)]) =
            ([open.text, comma.text, close.text], numbers)
        else {
            return self.fail(SYNTAX, name, || "Expected `OpUnknown(opcode, word count)`".into());
        };
        let start = self.words.len();
        self.push((count << 16 | opcode) as u32, name);
        for given in 1..count {
            if self.at_end_of_statement() {
                let (given, count) = (counted(given - 1, "operand"), count - 1);
                return self.fail(SYNTAX, name, || {
                    format!("{name} has {given}; its word count needs {count}")
                });
            }
            let operand = self.tokens.take();
            self.free_operand(operand)?;
        }
        self.define(Statement { opcode: Op(opcode as u32), name, result: None, start })
    }

    /// Remembers what a finished instruction defines.
    fn define(&mut self, Statement { opcode, result, start, .. }: Statement) -> Read<()> {
        let words = &self.words[start..];
        let Some(entry) = opcode.entry() else { return Ok(()) };
        let (id, meaning) = match (entry.shape.result_word(), words) {
            (2, &[_, ty, id, ..]) => (id, Meaning::Value(Id(ty))),
            (1, &[_, id, ref name @ ..]) if opcode == Op::ExtInstImport => {
                let bytes = name.iter().flat_map(|word| word.to_le_bytes());
                let name: Vec<u8> = bytes.take_while(|&byte| byte != 0).collect();
                match ExtSet::from_import(&name) {
                    Some(set) => (id, Meaning::Import(set)),
                    None => (id, Meaning::Other),
                }
            }
            (1, &[_, id, ..]) if entry.name().starts_with("OpType") => (id, Meaning::Type),
            _ => return Ok(()),
        };
        let before = self.ids.meanings.get(Id(id));
        if before == Meaning::Undefined {
            self.ids.meanings.set(Id(id), meaning);
            self.ids
                .number_types
                .extend(NumberType::declared_by(opcode, words).map(|ty| (Id(id), ty)));
        }
        match result
            .filter(|_| !matches!(before, Meaning::Undefined | Meaning::Broken) && !self.lossless)
        {
            Some(result) => self.fail(REDEFINED, result, || format!("{result} is defined twice")),
            None => Ok(()),
        }
    }
}

fn has_prefix(name: &str) -> bool {
    name.get(..2).is_some_and(|prefix| prefix.eq_ignore_ascii_case("op"))
}
