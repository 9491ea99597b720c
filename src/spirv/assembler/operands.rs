//! Encodes the operands of one instruction, each as its place in the grammar asks.

use super::ids::Meaning;
use super::literals::{self, Refusal, WORD};
use super::tokens::{Token, string_end};
use super::{Assembler, LITERAL, NAME, OPCODES, SYNTAX, Statement, names_of};
use crate::model::{Read, Stopped, suggestion};
use crate::spirv::grammar::{Category, Entry, ExtSet, Op, OperandKind};
use crate::spirv::places::{Places, is_specializable};
use crate::spirv::{Id, NumberKind, NumberType};

impl<'a> Assembler<'a> {
    pub(super) fn operands(&mut self, statement: Statement<'a>) -> Read<()> {
        let Statement { opcode, name, mut result, .. } = statement;
        let mut places = Places::of(opcode);
        loop {
            let kind = places.peek().map(|place| place.kind);
            if let Some(result) = result.take_if(|_| kind == Some(OperandKind::IdResult)) {
                places.take();
                self.id(result)?;
                continue;
            }
            if self.at_end_of_statement() {
                return self.check_complete(&mut places, name);
            }
            let kind = kind.or(places.open_ids.map(|_| OperandKind::IdRef));
            let takes_names = kind.is_some_and(|kind| kind.category() != Category::Id);
            let next = self.tokens.next;
            let Some(kind) = kind else {
                // spirv-as takes a raw word here as the start of another instruction.
                if next.starts_line || next.text.starts_with('!') {
                    return Ok(());
                }
                return self.fail(SYNTAX, next, || {
                    format!("{name} takes no more operands, but {next} follows")
                });
            };
            if !takes_names && self.at_misspelt_opcode() {
                return self.check_complete(&mut places, name);
            }
            places.take();
            let token = self.tokens.take();
            if token.text.starts_with('!') {
                self.free_operand(token)?;
                result.map_or(Ok(()), |result| self.id(result))?;
                return self.more_free_operands();
            }
            self.operand(statement, &mut places, kind, token)?;
        }
    }

    #[inline]
    fn check_complete(&mut self, places: &mut Places, name: Token) -> Read<()> {
        let Some(missing) = places.missing() else { return Ok(()) };
        let next = self.tokens.next;
        if missing.kind == OperandKind::LiteralSpecConstantOpInteger
            && next.is_opcode()
            && !next.starts_line
        {
            self.tokens.take();
            let bare = &next.text[2..];
            return self.fail(NAME, next, || {
                format!("An operation has no `Op` here; did you mean `{bare}`?")
            });
        }
        self.fail(SYNTAX, name, || format!("{name} lacks its operand `{}`", missing.name()))
    }

    #[inline]
    fn operand(
        &mut self,
        statement: Statement,
        places: &mut Places,
        kind: OperandKind,
        token: Token<'a>,
    ) -> Read<()> {
        let word = match (kind, kind.category()) {
            (_, Category::Id) => return self.id(token),
            (OperandKind::LiteralString, _) => {
                let text = self.string(token)?;
                let imports = statement.opcode == Op::ExtInstImport && !self.lossless;
                return if imports { self.check_import(token, &text) } else { Ok(()) };
            }
            (OperandKind::LiteralFloat, _) => return self.number(token, NumberType::FLOAT),
            (OperandKind::LiteralContextDependentNumber, _) => {
                let of_type = self.literal_type(statement)?;
                return self.number(token, of_type);
            }
            (OperandKind::LiteralExtInstInteger, _) => {
                let (set, number) = self.extended_instruction(token)?;
                places.enter_extended(statement.opcode, Some(set), number);
                number
            }
            (OperandKind::LiteralSpecConstantOpInteger, _) => self.operation(token)?,
            (_, Category::Literal) => return self.number(token, WORD),
            (_, Category::ValueEnum) => self.named(kind.enumerants(), kind.name(), token)?,
            (_, Category::BitEnum) => {
                let (mut mask, mut offset) = (0, token.offset);
                for text in token.text.split('|') {
                    mask |= self.named(
                        kind.enumerants(),
                        kind.name(),
                        Token { text, offset, ..token },
                    )?;
                    offset += text.len() as u32 + 1;
                }
                mask
            }
        };
        places.follow(kind, word);
        self.push(word, token);
        Ok(())
    }

    /// From a raw word on, the grammar has no say.
    pub(super) fn free_operands(&mut self, first: Token<'a>) -> Read<()> {
        self.free_operand(first)?;
        self.more_free_operands()
    }

    fn more_free_operands(&mut self) -> Read<()> {
        while !self.at_end_of_statement() {
            let token = self.tokens.take();
            self.free_operand(token)?;
        }
        Ok(())
    }

    pub(super) fn free_operand(&mut self, token: Token<'a>) -> Read<()> {
        match token.text.as_bytes()[0] {
            b'%' => self.id(token),
            b'"' => self.string(token).map(drop),
            b'!' => self
                .number(Token { text: &token.text[1..], offset: token.offset + 1, ..token }, WORD),
            _ => self.number(token, literals::evident_type(token.text)),
        }
    }

    #[inline]
    fn id(&mut self, token: Token<'a>) -> Read<()> {
        match token.text.strip_prefix('%').and_then(|name| self.ids.number(name)) {
            Some(id) => self.push(id.0, token),
            None => self.fail(SYNTAX, token, || {
                format!("{token} is no id; expected `%` and then letters, digits or `_`")
            })?,
        }
        Ok(())
    }

    fn named(&mut self, entries: &'static [Entry], what: &str, token: Token) -> Read<u32> {
        let by_name = entries.iter().find(|entry| entry.name() == token.text);
        let by_alias = || entries.iter().find(|entry| entry.aliases().any(|it| it == token.text));
        match by_name.or_else(by_alias) {
            Some(entry) => Ok(entry.value),
            None => self.fail(NAME, token, || {
                let hint = suggestion(token.text, entries.iter().flat_map(names_of));
                format!("{token} is no known `{what}`{hint}")
            }),
        }
    }

    fn operation(&mut self, token: Token) -> Read<u32> {
        let allowed = |entry: &&Entry| is_specializable(Op(entry.value));
        match OPCODES.get(&*format!("Op{}", token.text)).copied().filter(allowed) {
            Some(entry) => Ok(entry.value),
            None => self.fail(NAME, token, || {
                let names = Op::entries().iter().filter(allowed).map(|entry| &entry.name()[2..]);
                format!("{token} is no operation on constants{}", suggestion(token.text, names))
            }),
        }
    }

    fn check_import(&mut self, token: Token, name: &[u8]) -> Read<()> {
        if ExtSet::from_import(name).is_some() {
            return Ok(());
        }
        self.fail(NAME, token, || {
            let sets = (0..).map_while(ExtSet::from_index).map(ExtSet::import_name);
            let hint = suggestion(&String::from_utf8_lossy(name), sets);
            format!("{token} is no known extended instruction set{hint}")
        })
    }

    /// Reports the id in word `word`, unless its own definition has been.
    fn unfit<T>(&mut self, word: usize, meaning: Meaning, expected: &str) -> Read<T> {
        if meaning == Meaning::Broken {
            return Err(Stopped);
        }
        let token = self.tokens.at(self.origins[word]);
        self.fail(SYNTAX, token, || format!("{token} must be {expected} defined before here"))
    }

    fn extended_instruction(&mut self, token: Token) -> Read<(ExtSet, u32)> {
        let last = self.words.len() - 1;
        let set = match self.ids.meanings.get(Id(self.words[last])) {
            Meaning::Import(set) => set,
            other => return self.unfit(last, other, "an `OpExtInstImport`"),
        };
        let number = match token.text.parse() {
            Ok(number) if set.is_non_semantic() => number,
            _ => self.named(set.instructions(), set.import_name().trim_end_matches('.'), token)?,
        };
        Ok((set, number))
    }

    fn literal_type(&mut self, Statement { opcode, start, .. }: Statement) -> Read<NumberType> {
        let first = Id(self.words[start + 1]);
        let (ty, expected) = match (opcode, self.ids.meanings.get(first)) {
            (Op::Switch, Meaning::Value(ty)) => (ty, "an integer"),
            (Op::Switch, other) => return self.unfit(start + 1, other, "an integer"),
            _ => (first, "an integer or floating-point type"),
        };
        let fits =
            |ty: &NumberType| opcode != Op::Switch || !matches!(ty.kind, NumberKind::Float(_));
        match self.ids.number_types.get(&ty).copied().filter(fits) {
            Some(of_type) => Ok(of_type),
            None => self.unfit(start + 1, self.ids.meanings.get(ty), expected),
        }
    }

    #[inline]
    fn number(&mut self, token: Token, of_type: NumberType) -> Read<()> {
        let bits = literals::parse(token.text, of_type).or_else(|refusal| {
            self.fail(LITERAL, token, || {
                let kind = match of_type.kind {
                    NumberKind::Unsigned => "unsigned integer",
                    NumberKind::Signed => "signed integer",
                    NumberKind::Float(_) => "float",
                };
                let verb = match refusal {
                    Refusal::NoNumber => "is no",
                    Refusal::OutOfRange => "does not fit a",
                    Refusal::Unsupported => "cannot be encoded: there are no literals for a",
                };
                format!("{token} {verb} {}-bit {kind}", of_type.width)
            })
        })?;
        (0..of_type.words()).for_each(|word| self.push((bits >> (32 * word)) as u32, token));
        Ok(())
    }

    fn string(&mut self, token: Token) -> Read<Vec<u8>> {
        let quoted = token.text.as_bytes();
        match (quoted[0], string_end(quoted, 1)) {
            (b'"', Some(end)) if end == quoted.len() => {}
            (b'"', _) => {
                return self.fail(LITERAL, token, || {
                    format!("The string {token} is not closed where it ends")
                });
            }
            _ => {
                return self.fail(LITERAL, token, || {
                    format!("{token} is no string; expected text between `\"`")
                });
            }
        }
        let mut text = Vec::with_capacity(quoted.len());
        let mut rest = &quoted[1..quoted.len() - 1];
        while let Some(at) = memchr::memchr2(b'\\', b'\r', rest) {
            text.extend(&rest[..at]);
            let dropped =
                rest[at] == b'\\' || self.saved_with_crlf && rest[at..].starts_with(b"\r\n");
            let kept = at + usize::from(dropped);
            text.push(rest[kept]);
            rest = &rest[kept + 1..];
        }
        text.extend(rest);
        let (words, last) = text.as_chunks();
        words.iter().for_each(|word| self.push(u32::from_le_bytes(*word), token));
        self.push(last.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte)), token);
        Ok(text)
    }
}
