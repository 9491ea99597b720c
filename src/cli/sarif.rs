//! `validate --format sarif`: one SARIF 2.1.0 log, written as the results come.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{MAIN_SEPARATOR, Path};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::output::Output;
use crate::intake::Entry;
use crate::model::{Diagnostic, Span, Verdict, counted};

const SCHEMA: &str =
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
const NOT_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

pub struct Log {
    codes: BTreeSet<String>,
    /// What the results do not cover.
    notifications: Vec<Value>,
}

/// The shader that some problems are in.
pub struct Subject<'a> {
    pub file: &'a str,
    pub entry: &'a Entry,
    /// Whether offsets count the bytes that were given, and not those assembled from them.
    pub is_binary: bool,
}

impl Log {
    pub fn begin(out: &mut Output) -> io::Result<Self> {
        write!(out, r#"{{"$schema":"{SCHEMA}","version":"2.1.0","runs":[{{"results":["#)?;
        Ok(Self { codes: BTreeSet::new(), notifications: Vec::new() })
    }

    pub fn verdict(&mut self, out: &mut Output, of: &Subject, verdict: &Verdict) -> io::Result<()> {
        let mut notify = |text: String| {
            let (message, locations) = (message(&text), [of.location(None)]);
            let note = json!({ "level": "note", "message": message, "locations": locations });
            self.notifications.push(note);
        };
        if !verdict.unchecked.is_empty() {
            notify(format!("Not checked: {}", verdict.unchecked.join("; ")));
        }
        if let omitted @ 1.. = verdict.diagnostics.omitted() {
            notify(format!("Not listed: {}", counted(omitted, "more problem")));
        }
        verdict.diagnostics.listed().iter().try_for_each(|problem| self.result(out, of, problem))
    }

    pub fn result(&mut self, out: &mut Output, of: &Subject, found: &Diagnostic) -> io::Result<()> {
        writeln!(out, "{}", if self.codes.is_empty() { "" } else { "," })?;
        self.codes.insert(found.code.to_string());
        let region = match &found.assembly {
            Some(quote) if of.entry.place().is_empty() => {
                Some(json!({ "startLine": quote.line, "startColumn": quote.column }))
            }
            _ => of.region(found.span),
        };
        let related = found.related.iter().enumerate().map(|(id, related)| {
            let mut location = of.location(of.region(related.span));
            (location["id"], location["message"]) = (id.into(), message(&related.message));
            location
        });
        // Viewers show no more of a location than its file and line.
        let places = [Some(of.entry.place()).filter(|it| !it.is_empty()), found.place.clone()];
        let places: String = places.into_iter().flatten().map(|place| place + ": ").collect();
        out.json_value(json!({
            "ruleId": found.code,
            "level": found.severity,
            "message": message(&(places + &found.message)),
            "locations": [of.location(region)],
            "relatedLocations": related.collect::<Vec<_>>(),
            "properties": {
                "offset": found.span.offset,
                "length": found.span.length,
                "instruction": found.instruction,
            },
        }))
    }

    pub fn end(self, out: &mut Output, read_anything: bool) -> io::Result<()> {
        let rules = crate::diagnostic_codes().filter(|code| self.codes.contains(code.name));
        let rules = rules
            .map(|code| json!({ "id": code.name, "shortDescription": { "text": code.meaning } }));
        write!(out, "\n],\"columnKind\":\"unicodeCodePoints\",\"tool\":")?;
        out.json_value(json!({ "driver": {
            "name": "Shaderscope",
            "version": env!("CARGO_PKG_VERSION"),
            "rules": rules.collect::<Vec<_>>(),
        }}))?;
        write!(out, ",\"invocations\":")?;
        out.json_value(json!([{
            "executionSuccessful": read_anything,
            "toolExecutionNotifications": self.notifications,
        }]))?;
        writeln!(out, "}}]}}")
    }
}

impl Subject<'_> {
    /// `None` unless the bytes stand in the file as they are.
    fn region(&self, span: Span) -> Option<Value> {
        let offset = u64::from(self.entry.offset.unwrap_or(0)) + u64::from(span.offset);
        (self.is_binary && self.entry.path.is_empty() && span != Span::default())
            .then(|| json!({ "byteOffset": offset, "byteLength": span.length }))
    }

    fn location(&self, region: Option<Value>) -> Value {
        let mut physical = json!({ "artifactLocation": { "uri": uri(self.file) } });
        if let Some(region) = region {
            physical["region"] = region;
        }
        json!({ "physicalLocation": physical })
    }
}

fn uri(file: &str) -> String {
    let path = file.replace(MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(path.trim_start_matches("./"), NOT_IN_PATH).to_string();
    match Path::new(file).is_absolute() {
        true => format!("file:///{}", encoded.trim_start_matches('/').replace("%3A", ":")),
        false => encoded,
    }
}

/// In SARIF, braces make placeholders and `[text](target)` a link; a shader's names make neither.
fn message(text: &str) -> Value {
    let mut text = text.replace('{', "{{").replace('}', "}}");
    if text.contains("](") {
        text = text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    }
    json!({ "text": text })
}

#[test]
fn a_name_makes_no_link_or_placeholder() {
    assert_eq!(message("`[a](b)` {0}")["text"], r"`\[a\](b)` {{0}}");
    assert_eq!(message("`lights[4]`")["text"], "`lights[4]`");
}
