//! Standard output and error: buffering, colour, and the frame of a JSON line.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::arguments::OutputFormat;
use super::{Opened, problems};
use crate::intake::Entry;
use crate::model::{Diagnostic, Diagnostics, Format, printable, steers_display};

pub const STRONG: Style = Style::new().bold();
pub const QUIET: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const BAD: Style = AnsiColor::BrightRed.on_default().bold();
pub const ADDED: Style = AnsiColor::Green.on_default();
pub const REMOVED: Style = AnsiColor::Red.on_default();

pub struct Output {
    sink: BufWriter<Box<dyn Write>>,
    format: OutputFormat,
    coloured: bool,
    wrote_heading: bool,
}

/// What every JSON line holds, around a command's own keys.
#[derive(Serialize)]
struct JsonLine<'a, T> {
    file: &'a str,
    /// Where in the file the shader was found.
    #[serde(skip_serializing_if = "String::is_empty")]
    entry: String,
    format: Option<Format>,
    #[serde(flatten)]
    body: T,
    diagnostics: &'a [Diagnostic],
    omitted: u32,
}

impl Output {
    pub fn new(format: OutputFormat) -> Self {
        let stdout = io::stdout().lock();
        let coloured = AutoStream::choice(&stdout) != ColorChoice::Never;
        // Writing no colour is much faster than having it stripped.
        let sink: Box<dyn Write> =
            if coloured { Box::new(AutoStream::auto(stdout)) } else { Box::new(stdout) };
        let sink = BufWriter::with_capacity(1 << 15, sink);
        Self { sink, format, coloured, wrote_heading: false }
    }

    pub fn is_json(&self) -> bool {
        self.format == OutputFormat::Json
    }

    pub fn is_coloured(&self) -> bool {
        self.coloured
    }

    /// `style`, or none if the output takes no colour.
    pub fn style(&self, style: Style) -> Style {
        if self.coloured { style } else { Style::new() }
    }

    #[inline]
    pub fn styled(&mut self, style: Style, pieces: &[&[u8]]) -> io::Result<()> {
        if self.coloured {
            style.write_to(self)?;
        }
        pieces.iter().try_for_each(|piece| self.write_all(piece))?;
        if self.coloured { style.write_reset_to(self) } else { Ok(()) }
    }

    /// Names the shader that the following lines are about.
    pub fn heading(&mut self, shader: &Opened, title: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.wrote_heading, true) {
            writeln!(self)?;
        }
        let strong = self.style(STRONG);
        writeln!(self, "{strong}{}{strong:#}: {}", printable(shader.name), printable(title))
    }

    pub fn json(
        &mut self,
        shader: &Opened,
        body: impl Serialize,
        diagnostics: &Diagnostics,
    ) -> io::Result<()> {
        self.json_line(JsonLine {
            file: shader.file,
            entry: shader.entry.place(),
            format: Some(shader.document.format()),
            body,
            diagnostics: diagnostics.listed(),
            omitted: diagnostics.omitted(),
        })
    }

    pub fn json_line(&mut self, line: impl Serialize) -> io::Result<()> {
        self.json_value(line)?;
        writeln!(self)
    }

    pub fn json_value(&mut self, value: impl Serialize) -> io::Result<()> {
        Ok(value.serialize(&mut serde_json::Serializer::with_formatter(&mut self.sink, Inert))?)
    }

    /// Says why there is no answer for a file.
    pub fn refusal(&mut self, file: &str, entry: &Entry, reason: Diagnostic) -> io::Result<()> {
        self.flush()?;
        remark(format_args!(
            "{BAD}error[{}]{BAD:#}: {}: {}",
            reason.code,
            printable(&entry.title(file)),
            printable(&reason.message)
        ));
        if !self.is_json() {
            return Ok(());
        }
        let body = serde_json::json!({ "valid": false });
        self.json_line(JsonLine {
            file,
            entry: entry.place(),
            format: None,
            body,
            diagnostics: &[reason],
            omitted: 0,
        })
    }

    /// Puts the problems of parsing on standard error, unless a JSON line has them.
    pub fn parse_problems(&mut self, shader: &Opened, found: &Diagnostics) -> io::Result<()> {
        if !self.is_json() && found.total() > 0 {
            self.flush()?;
            let Opened { name, document, .. } = shader;
            problems::render(name, Some(document), found, true).for_each(remark);
        }
        Ok(())
    }

    /// An assembler's problems. They go to standard error unless JSON is wanted and has room.
    pub fn text_problems(
        &mut self,
        file: &str,
        found: &Diagnostics,
        has_room: bool,
    ) -> io::Result<()> {
        if self.is_json() && has_room {
            let body = serde_json::json!({ "assembled": !found.has_errors() });
            let (diagnostics, omitted) = (found.listed(), found.omitted());
            return self.json_line(JsonLine {
                file,
                entry: String::new(),
                format: None,
                body,
                diagnostics,
                omitted,
            });
        }
        problems::render(file, None, found, true).for_each(remark);
        Ok(())
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.sink.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}

/// A line on standard error. If that is closed, there is nobody left to tell.
pub fn remark(line: impl Display) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Serializes as a string, without ever holding all of it.
pub struct Streamed<F>(pub F);

impl<F: Fn(&mut fmt::Formatter) -> fmt::Result> Serialize for Streamed<F> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&fmt::from_fn(&self.0))
    }
}

/// Compact JSON that also escapes what JSON allows raw but a terminal obeys.
struct Inert;

impl serde_json::ser::Formatter for Inert {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if fragment.bytes().all(|byte| byte < 0x7F) {
            return writer.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| match steers_display(c) {
            true => write!(writer, "\\u{:04x}", u32::from(c)),
            false => write!(writer, "{c}"),
        })
    }
}
