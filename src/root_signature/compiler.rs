//! Compiles the HLSL string to the body of an `RTS0` part.

use super::definition::Definition;
use super::read::TOO_MANY;
use super::schema::{Clause, Form, Key, PARAMETERS, RANGES, STATIC_SAMPLER, TABLE, Version};
use super::text::TITLE;
use super::{MOST_RECORDS, Record, RootSignature};
use crate::model::{
    Assembled, Diagnostic, Diagnostics, Scanned, Scanner, Severity, Span, Spanned, codes,
    suggestion,
};

codes! {
    pub(super) SYNTAX = "root-signature/syntax": "A root signature's string cannot be compiled.";
}

const FLAGS: &str = "RootFlags";

fn elements() -> impl Iterator<Item = &'static str> {
    PARAMETERS.iter().map(|clause| clause.name).chain([STATIC_SAMPLER.name, FLAGS])
}

fn scanner(text: &str) -> Scanner<'_> {
    let mut s = Scanner::new(text, SYNTAX);
    s.crosses_lines = true;
    s
}

/// Forgives a slip of the pen in the first word.
pub(super) fn starts_like_one(string: &str) -> bool {
    let mut s = scanner(string);
    let word = s.word().value;
    s.eat("(") && !suggestion(word, elements()).is_empty()
}

/// Whether the text is one string or macro, and nothing else.
pub fn recognises(text: &str) -> bool {
    let mut s = scanner(text);
    if !s.rest().starts_with(['#', '"']) {
        return starts_like_one(text);
    }
    match Definition::read(&mut s, text) {
        Ok(Definition { string, .. }) => {
            s.crosses_lines = true;
            s.rest().is_empty() && (string.trim().is_empty() || starts_like_one(&string))
        }
        Err(_) => text.split('"').nth(1).is_some_and(starts_like_one),
    }
}

/// Whether the text is HLSL source with a root signature among its macros.
pub fn is_defined_in(text: &str) -> bool {
    Definition::all_in(text).next().is_some()
}

fn definition(text: &str) -> Scanned<Definition> {
    let (mut s, mut macros) = (scanner(text), Definition::all_in(text));
    match (macros.next(), macros.next()) {
        (_, Some((span, _))) => {
            Err(s.error(span, "The text defines a second root signature; keep one"))
        }
        (Some((_, only)), None) => Ok(only),
        _ if s.rest().starts_with(['#', '"']) => Definition::read(&mut s, text),
        _ => Ok(Definition::bare(text)),
    }
}

/// Without a `version`, lossless text has its own, and any other is 1.1.
pub fn compile(text: &str, version: Option<Version>) -> Assembled {
    let definition = match definition(text) {
        Ok(definition) => definition,
        Err(problem) => {
            return Assembled { diagnostics: (*problem).into(), ..Assembled::default() };
        }
    };
    let titled = text.strip_prefix(TITLE).and_then(|rest| Version::from_name(rest.get(..3)?));
    let version = version.or(titled).unwrap_or_default();
    let mut compiler = Compiler { s: scanner(&definition.string), version, records: 0 };
    let (mut signature, mut diagnostics) = (RootSignature::default(), Diagnostics::default());
    signature.version.value = version;
    compiler.elements(&mut signature, |problem| diagnostics.push(definition.relocate(problem)));
    if !diagnostics.has_errors() {
        signature.check(&mut |mut problem| {
            // Lossless text stands for bytes that exist.
            if titled.is_some() {
                problem.severity = Severity::Warning;
            }
            diagnostics.push(definition.relocate(problem));
        });
    }
    let (bytes, origins) = signature.write();
    let origins = origins.into_iter().map(|span| definition.locate(span)).collect();
    Assembled { bytes, diagnostics, origins }
}

struct Compiler<'a> {
    s: Scanner<'a>,
    version: Version,
    records: u32,
}

impl Compiler<'_> {
    fn elements(&mut self, signature: &mut RootSignature, mut report: impl FnMut(Diagnostic)) {
        while !self.s.rest().is_empty() {
            let start = self.s;
            let Err(problem) = self.element(signature) else { continue };
            report(*problem);
            if self.records > MOST_RECORDS || self.s.rest().starts_with("/*") {
                return;
            }
            self.s = start;
            self.skip_element();
        }
    }

    /// Moves past the next comma that is in no brackets.
    fn skip_element(&mut self) {
        let (start, mut depth) = (self.s.start() as usize, 0_i32);
        let rest = self.s.rest();
        let end = rest.bytes().position(|byte| {
            depth += i32::from(byte == b'(') - i32::from(byte == b')');
            byte == b',' && depth <= 0
        });
        self.s.seek(start + end.map_or(rest.len(), |end| end + 1));
    }

    fn element(&mut self, signature: &mut RootSignature) -> Scanned<()> {
        let word = self.s.name("a parameter, a static sampler or `RootFlags`")?;
        if word.value.eq_ignore_ascii_case(FLAGS) {
            if !signature.flags.span.is_empty() {
                return Err(self.s.error(word.span, "`RootFlags` is given twice"));
            }
            self.s.expect("(")?;
            signature.flags = self.value(Key::RootFlags)?;
            self.s.expect(")")?;
        } else if word.value.eq_ignore_ascii_case(STATIC_SAMPLER.name) {
            signature.samplers.push(self.record(&STATIC_SAMPLER, word.map(|_| 0))?);
        } else {
            let (clause, code) = find(&PARAMETERS, word)
                .ok_or_else(|| self.unknown(word, "an element of a root signature", elements()))?;
            signature.parameters.push(self.record(clause, code)?);
        }
        if self.s.rest().is_empty() { Ok(()) } else { self.s.expect(",") }
    }

    fn unknown<'n>(
        &self,
        word: Spanned<&str>,
        what: &str,
        names: impl Iterator<Item = &'n str>,
    ) -> Box<Diagnostic> {
        let hint = suggestion(word.value, names);
        self.s.error(word.span, format!("`{:.60}` is not {what}{hint}", word.value))
    }

    /// What follows a clause's name.
    fn record(&mut self, clause: &'static Clause, code: Spanned<u32>) -> Scanned<Record> {
        self.records += 1;
        if self.records > MOST_RECORDS {
            let message = format!("There are over {MOST_RECORDS} parameters, ranges and samplers");
            return Err(Diagnostic::error(TOO_MANY, code.span, message).into());
        }
        let mut record = Record::new(clause, code, Span::default());
        self.s.expect("(")?;
        let mut is_closed = self.s.eat(")");
        while !is_closed {
            self.argument(&mut record)?;
            is_closed = self.s.eat(")");
            if !is_closed && !self.s.eat(",") {
                return Err(self.s.expected("`,` or `)`"));
            }
        }
        record.span = self.s.since(code.span.offset);
        for (key, what) in [(Key::Register, "a register"), (Key::Constants, "`num32BitConstants`")]
        {
            if clause.stored.contains(&key) && record[key].span.is_empty() {
                return Err(self.s.error(record.span, format!("`{}` needs {what}", clause.name)));
            }
        }
        Ok(record)
    }

    fn argument(&mut self, record: &mut Record) -> Scanned<()> {
        let (clause, word) = (record.clause, self.s.name("an argument")?);
        let visibility = (!RANGES.contains(clause)).then_some(Key::Visibility);
        let keys = || clause.stored.iter().copied().chain(visibility);
        let (key, value) = if self.s.eat("=") {
            let key = keys().find(|key| key.attribute().name.eq_ignore_ascii_case(word.value));
            let names = keys().map(|key| key.attribute().name);
            let key = key.ok_or_else(|| {
                self.unknown(word, &format!("an argument of `{}`", clause.name), names)
            })?;
            if key.attribute().since > self.version {
                let (since, version) = (key.attribute().since.name(), self.version.name());
                let message =
                    format!("These flags need root signature {since}, but this is {version}");
                return Err(self.s.error(word.span, message));
            }
            (key, self.value(key)?)
        } else if *clause == TABLE {
            let names = RANGES.iter().map(|range| range.name);
            let (range, code) =
                find(&RANGES, word).ok_or_else(|| self.unknown(word, "a kind of range", names))?;
            return self.record(range, code).map(|range| record.ranges.push(range));
        } else {
            let letter = clause.class.map_or('?', char::from);
            let number =
                word.value.to_ascii_lowercase().strip_prefix(letter).and_then(|it| it.parse().ok());
            let number = number
                .ok_or_else(|| self.s.mismatch(word, &format!("a register such as `{letter}0`")))?;
            (Key::Register, Spanned::new(number, word.span))
        };
        if !std::mem::replace(&mut record.values[key as usize], value).span.is_empty() {
            let label = key.attribute().label.to_lowercase();
            return Err(self
                .s
                .error(word.span, format!("`{}` has its {label} twice", clause.name)));
        }
        Ok(())
    }

    fn value(&mut self, key: Key) -> Scanned<Spanned<u32>> {
        let (form, start) = (key.attribute().form, self.s.start());
        let mut value = self.term(form)?;
        while matches!(form, Form::Flags(_)) && self.s.eat("|") {
            value |= self.term(form)?;
        }
        Ok(Spanned::new(value, self.s.since(start)))
    }

    fn term(&mut self, form: Form) -> Scanned<u32> {
        self.s.eat("+");
        match form {
            Form::Float => return Ok(self.s.float()?.value),
            Form::Number => return Ok(self.s.unsigned(u32::MAX)?.value),
            _ if self.s.rest().starts_with(char::is_numeric) => return self.term(Form::Number),
            _ => {}
        }
        let (word, names) = (self.s.name("a value")?, form.names());
        let found = names.iter().find(|(_, name)| name.eq_ignore_ascii_case(word.value));
        let listed = names.iter().map(|(_, name)| name.as_str());
        found
            .map(|&(value, _)| value)
            .ok_or_else(|| self.unknown(word, "a value that can stand here", listed))
    }
}

/// The clause that `word` names, and its type field.
fn find(
    clauses: &'static [Clause],
    word: Spanned<&str>,
) -> Option<(&'static Clause, Spanned<u32>)> {
    let at = clauses.iter().position(|clause| clause.name.eq_ignore_ascii_case(word.value))?;
    Some((&clauses[at], word.map(|_| at as u32)))
}
