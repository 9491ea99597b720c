//! Assembles FXC's listing, or our lossless one, to the body of a SHDR or SHEX part.

mod instructions;
mod operands;
mod unround;
mod values;

use super::Program;
use super::controls::{CONSTANTS_CLASS, DATA_CLASS, MESSAGE_CLASS, MESSAGES};
use super::opcodes::CUSTOM_DATA;
use super::print::{CONSTANTS, RAW_WORDS};
use super::version::Version;
use super::words::Words;
use crate::model::{Assembled, Diagnostics, Scanned, Scanner, Span, codes, is_word};

codes! {
    SYNTAX = "sm4/syntax": "A line of shader model 4 or 5 assembly cannot be understood.";
}

/// States a length other than the true one.
pub(super) const LENGTH_DIRECTIVE: &str = ".length";

struct Assembler<'a> {
    text: Scanner<'a>,
    version: Version,
    /// Each with where it was written.
    words: Vec<(u32, Span)>,
    stated_length: Option<u32>,
    suggests: bool,
}

fn scanner(text: &str) -> Scanner<'_> {
    Scanner::new(text, SYNTAX)
}

/// Moves past empty lines and FXC's `#line` notes. Tells whether any text is left.
fn next_statement(text: &mut Scanner) -> bool {
    while (text.is_at_line_end() || text.eat("#line")) && text.next_line() {}
    !text.ahead().is_empty()
}

/// The version, and the text from it on. FXC lists a level 9 shader's Direct3D 9 code first.
fn find_version(text: &str) -> Option<(Version, Scanner<'_>)> {
    let mut cursor = scanner(text);
    next_statement(&mut cursor);
    let heading = &text[..cursor.position() as usize];
    let has_older_code = heading.contains("// Level9 shader") || heading.contains("// XNA ");
    while next_statement(&mut cursor) {
        let start = cursor;
        if let Some(version) = Version::named(cursor.take_while(is_word)) {
            return Some((version, start));
        }
        has_older_code.then(|| cursor.skip_line())?;
    }
    None
}

pub fn recognises(text: &str) -> bool {
    find_version(text).is_some()
}

/// The part's body, and the tags that it may have, the usual one first. `original` is the code that
/// it replaces.
pub fn assemble(text: &str, original: Option<&Program>) -> (Assembled, [&'static [u8; 4]; 2]) {
    let original = original.filter(|_| unround::is_rounded(text));
    let (version, text) = find_version(text).unwrap_or((Version::default(), scanner(text)));
    let (mut assembler, mut diagnostics) = (Assembler::new(text, version), Diagnostics::default());
    let (start, _) = (assembler.text.position(), assembler.text.take_while(is_word));
    assembler.words.extend([(version.0, assembler.text.since(start)), (0, Span::default())]);
    let mut result = assembler.line_end();
    loop {
        if let Err(problem) = result {
            diagnostics.push(*problem);
            assembler.text.skip_line();
            assembler.suggests = diagnostics.listed().len() < Diagnostics::LIMIT;
        }
        if !next_statement(&mut assembler.text) {
            break;
        }
        result = assembler.statement();
    }
    assembler.words[1].0 = assembler.stated_length.unwrap_or(assembler.words.len() as u32);
    let mut bytes = assembler.bytes();
    if let Some(original) = original {
        unround::unround(&mut bytes, version, original);
    }
    let origins = assembler.words.into_iter().map(|(_, origin)| origin).collect();
    let tags = if version.is_extended() { [b"SHEX", b"SHDR"] } else { [b"SHDR", b"SHEX"] };
    (Assembled { bytes, diagnostics, origins }, tags)
}

/// Whether one line of text gives exactly `words`.
pub(super) fn reassembles(line: &str, version: Version, words: Words) -> bool {
    let mut assembler = Assembler::new(scanner(line), version);
    assembler.suggests = false;
    assembler.statement().is_ok()
        && assembler.words.iter().map(|(word, _)| *word).eq(words.chunks(1).map(Words::first))
}

impl<'a> Assembler<'a> {
    fn new(text: Scanner<'a>, version: Version) -> Self {
        Self { text, version, words: Vec::new(), stated_length: None, suggests: true }
    }

    fn bytes(&self) -> Vec<u8> {
        self.words.iter().flat_map(|(word, _)| word.to_le_bytes()).collect()
    }

    fn statement(&mut self) -> Scanned<()> {
        let start = self.text.start();
        if self.text.eat(RAW_WORDS) {
            self.raw_words()?;
        } else if self.text.eat(LENGTH_DIRECTIVE) {
            self.stated_length = Some(values::dword(&mut self.text)?);
        } else if self.text.eat(CONSTANTS) {
            self.custom_data(start, CONSTANTS_CLASS, Self::constants)?;
        } else if let Some((id, _)) = MESSAGES.into_iter().find(|(_, name)| self.text.eat(name)) {
            self.custom_data(start, MESSAGE_CLASS, |it| it.message(id))?;
        } else if Version::named({ self.text }.take_while(is_word)).is_some() {
            self.text.take_while(is_word);
            return Err(self
                .text
                .error_since(start, "A second program starts here, but a text holds one"));
        } else {
            self.instruction()?;
        }
        self.line_end()
    }

    fn raw_words(&mut self) -> Scanned<()> {
        while !self.text.is_at_line_end() {
            self.word(values::dword)?;
        }
        Ok(())
    }

    fn line_end(&mut self) -> Scanned<()> {
        if self.text.is_at_line_end() { Ok(()) } else { Err(self.text.expected("the line's end")) }
    }

    /// Writes the word that `read` gives.
    fn word(&mut self, read: impl FnOnce(&mut Scanner<'a>) -> Scanned<u32>) -> Scanned<()> {
        let (start, word) = (self.text.start(), read(&mut self.text)?);
        self.words.push((word, self.text.since(start)));
        Ok(())
    }

    /// Items between brackets, with commas. Gives their number.
    fn list(
        &mut self,
        open: &str,
        close: &str,
        item: impl Fn(&mut Self) -> Scanned<()>,
    ) -> Scanned<u32> {
        self.text.expect(open)?;
        let mut count = 0;
        while !self.text.eat(close) {
            if count > 0 && !self.text.eat(",") {
                return Err(self.text.expected(&format!("`,` or `{close}`")));
            }
            item(self)?;
            count += 1;
        }
        Ok(count)
    }

    fn custom_data(
        &mut self,
        start: u32,
        class: u32,
        body: impl FnOnce(&mut Self) -> Scanned<()>,
    ) -> Scanned<()> {
        let (first, span) = (self.words.len(), self.text.since(start));
        self.words.extend([(CUSTOM_DATA | class << DATA_CLASS.shift, span), (0, span)]);
        body(self)?;
        self.words[first + 1].0 = (self.words.len() - first) as u32;
        Ok(())
    }

    fn constants(&mut self) -> Scanned<()> {
        let row = |it: &mut Self| {
            next_statement(&mut it.text);
            let start = it.text.position();
            match it.list("{", "}", |it| it.word(|text| values::literal(text, b'x')))? {
                4 => _ = next_statement(&mut it.text),
                count => {
                    return Err(it
                        .text
                        .error_since(start, format!("A row has 4 values, not {count}")));
                }
            }
            Ok(())
        };
        self.list("{", "}", row).map(drop).inspect_err(|_| self.skip_rows())
    }

    /// After an error in one row, the others must not be taken for instructions.
    fn skip_rows(&mut self) {
        loop {
            self.text.skip_line();
            let mut next = self.text;
            if !(next_statement(&mut next) && next.ahead().starts_with(['{', '}'])) {
                return;
            }
            self.text = next;
        }
    }

    fn message(&mut self, id: u32) -> Scanned<()> {
        const PRINTF_FORMAT: u32 = 1;
        let (start, text) = (self.text.start(), values::string(&mut self.text)?);
        let (first, span, mut count) = (self.words.len(), self.text.since(start), 0);
        while self.text.eat(",") {
            self.operand(b'x', 0)?;
            count += 1;
        }
        let header =
            [id, PRINTF_FORMAT, text.len() as u32, count, (self.words.len() - first) as u32];
        self.words.splice(first..first, header.map(|word| (word, span)));
        let mut bytes = text.into_bytes();
        bytes.resize((bytes.len() + 1).next_multiple_of(4), 0);
        self.words.extend(bytes.as_chunks().0.iter().map(|word| (u32::from_le_bytes(*word), span)));
        Ok(())
    }
}
