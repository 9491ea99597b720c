//! Assembles FXC's listings, hand-written assembly and lossless text.

mod instructions;
mod operands;

use bytes::Bytes;

use super::constants::{Table, parse};
use super::opcodes::{COMMENT, END};
use super::program::{COMMENT_LENGTH, Program};
use super::version::Version;
use crate::model::{
    Assembled, Diagnostic, Diagnostics, Reader, Scanned, Scanner, Severity, Span, Spanned, Tree,
    codes,
};

codes! {
    SYNTAX = "d3d9/assembly": "A line of Direct3D 9 assembly cannot be assembled.";
}

type Word = Spanned<u32>;

struct Assembler {
    version: Version,
    words: Vec<Word>,
    table: Table,
    /// Where among the words the constant table goes, once there is one, and what asked for it.
    table_place: Option<Spanned<usize>>,
    /// What stands in place of the end token. Only the text of a damaged program has it.
    ending: Option<Vec<u8>>,
}

pub fn recognises(text: &str) -> bool {
    let profile = profile(&mut Scanner::new(text, SYNTAX)).value;
    matches!(profile.as_bytes(), [b'v' | b'p', b's', b'_', b'1'..=b'3', ..])
}

/// The first word that is no comment, in lower case and with underscores.
fn profile(s: &mut Scanner) -> Spanned<String> {
    while is_line_over(s) && s.next_line() {}
    let word = s.run(|c| c.is_ascii_alphanumeric() || "_.".contains(c));
    word.map(|word| word.to_ascii_lowercase().replace('.', "_"))
}

fn is_line_over(s: &mut Scanner) -> bool {
    let rest = s.rest();
    rest.is_empty() || rest.starts_with(['\n', ';']) || rest.starts_with("#line")
}

pub fn assemble(text: &str) -> Assembled {
    let mut s = Scanner::new(text, SYNTAX);
    let profile = profile(&mut s);
    let Some(version) = Version::named(&profile.value) else {
        let message = format!("`{:.60}` is no profile from `vs_1_1` to `ps_3_0`", profile.value);
        let diagnostics = Diagnostic::error(SYNTAX, profile.span, message).into();
        return Assembled { diagnostics, ..Assembled::default() };
    };
    let mut table = Table { version: version.0, ..Table::default() };
    (table.target.value, table.creator.value) = (version.to_string(), "Shaderscope".to_owned());
    let words = vec![Spanned::new(version.0, profile.span)];
    let mut assembler = Assembler { version, words, table, table_place: None, ending: None };
    let mut diagnostics = Diagnostics::default();
    let header = &text[..profile.span.offset as usize];
    match parse::fxc_header(header, SYNTAX, &mut assembler.table) {
        Ok(found) => assembler.table_place = found.then_some(Spanned::new(1, profile.span)),
        Err(problem) => diagnostics.push(*problem),
    }
    loop {
        if let Err(problem) = assembler.line(&mut s) {
            diagnostics.push(*problem);
            // All that follows an unclosed comment is meant to be in it.
            if s.rest().starts_with("/*") {
                break;
            }
        }
        if !s.next_line() {
            break;
        }
    }
    assembler.finish(diagnostics)
}

impl Assembler {
    fn line(&mut self, s: &mut Scanner) -> Scanned<()> {
        let start = s.start();
        if is_line_over(s) {
            return Ok(());
        } else if s.eat_word("ctab") {
            self.place_table(s.since(start));
            parse::options(s, &mut self.table)?;
        } else if s.eat_word("const") {
            self.place_table(s.since(start));
            self.table.constants.push(parse::constant(s)?);
        } else if s.eat_word("dword") {
            self.words.extend(numbers(s, u32::MAX)?);
        } else if s.eat_word("ending") {
            let bytes = numbers(s, u8::MAX.into())?.into_iter().map(|byte| byte.value as u8);
            self.ending.get_or_insert_default().extend(bytes);
        } else if !s.eat_word("end") {
            instructions::assemble(s, self.version, &mut self.words)?;
        }
        if is_line_over(s) { Ok(()) } else { Err(s.expected("the end of the line")) }
    }

    fn place_table(&mut self, span: Span) {
        self.table_place.get_or_insert(Spanned::new(self.words.len(), span));
    }

    fn finish(mut self, mut diagnostics: Diagnostics) -> Assembled {
        if let Some(Spanned { value: at, span }) = self.table_place {
            match table_comment(&self.table) {
                Some(words) => {
                    _ = self.words.splice(at..at, words.map(|it| Spanned::new(it, span)))
                }
                None => {
                    let message = "The constant table is larger than a comment can be, 128 KiB";
                    diagnostics.push(Diagnostic::error(SYNTAX, span, message));
                }
            }
        }
        let severity = if self.ending.is_some() { Severity::Warning } else { Severity::Error };
        let mut bytes = Vec::from_iter(self.words.iter().flat_map(|word| word.value.to_le_bytes()));
        bytes.extend(self.ending.unwrap_or_else(|| END.to_le_bytes().into()));
        let origins = Vec::from_iter(self.words.iter().map(|word| word.span));
        if !diagnostics.has_errors() {
            let file = Bytes::from(bytes);
            let mut reader = Reader::new(&file, Span::of(&file), Tree::Skip);
            Program::read(&mut reader);
            for problem in reader.finish().1.listed() {
                let span =
                    origins.get(problem.span.offset as usize / 4).copied().unwrap_or_default();
                let severity = problem.severity.max(severity);
                diagnostics.push(Diagnostic {
                    severity,
                    span,
                    related: Vec::new(),
                    ..problem.clone()
                });
            }
            bytes = file.into();
        }
        Assembled { bytes, diagnostics, origins }
    }
}

fn table_comment(table: &Table) -> Option<impl Iterator<Item = u32> + use<>> {
    let body = table.write();
    let words = Vec::from_iter(body.as_chunks().0.iter().copied().map(u32::from_le_bytes));
    let length = u32::try_from(words.len()).ok().filter(|&length| length <= parse::MOST_WORDS)?;
    Some([length << COMMENT_LENGTH.shift | u32::from(COMMENT)].into_iter().chain(words))
}

fn numbers(s: &mut Scanner, most: u32) -> Scanned<Vec<Word>> {
    let mut numbers = Vec::new();
    while if numbers.is_empty() { !is_line_over(s) } else { s.eat(",") } {
        numbers.push(s.unsigned(most)?);
    }
    Ok(numbers)
}
