//! Assembly text with errors, presented as a shader whose bytes and listing are the text itself.

use std::ops::Range;
use std::sync::Arc;

use crate::model::{
    Badge, Children, Diagnostics, Format, Interface, Kind, Listing, Node, Overview, Printer, Role,
    Shader, Span, TextLines, Tone, Verdict,
};

#[derive(Clone)]
pub struct Unassembled {
    format: Format,
    lines: Arc<TextLines<String>>,
    diagnostics: Diagnostics,
}

impl Unassembled {
    pub fn new(format: Format, text: String, diagnostics: Diagnostics) -> Self {
        Self { format, lines: Arc::new(TextLines::new(text)), diagnostics }
    }

    pub fn validate(&self) -> Verdict {
        Verdict {
            diagnostics: self.diagnostics.clone(),
            environment: None,
            checked: vec!["assembly syntax".into()],
            unchecked: vec!["everything else, until the text assembles".into()],
        }
    }

    fn line_span(&self, line: usize) -> Span {
        let Range { start, end } = self.lines.range(line).unwrap_or_default();
        Span::between(start as u32, end as u32)
    }
}

impl Shader for Unassembled {
    fn format(&self) -> Format {
        self.format
    }

    fn diagnostics(&self) -> &Diagnostics {
        &self.diagnostics
    }

    fn outline(&self) -> Children {
        vec![Node::sized(Kind::Opaque, "Assembly text", self.span())].into()
    }

    fn overview(&self) -> Overview {
        Overview {
            title: "Assembly text that does not assemble".to_owned(),
            badges: vec![Badge::new("Assembly text", Tone::Plain)],
            groups: Vec::new(),
        }
    }

    fn interface(&self) -> Interface {
        Interface::default()
    }

    fn listing(&self) -> Option<Box<dyn Listing>> {
        Some(Box::new(self.clone()))
    }
}

impl Listing for Unassembled {
    fn line_count(&self) -> usize {
        self.lines.count()
    }

    fn span(&self) -> Span {
        Span::of(self.lines.text().as_bytes())
    }

    fn line_at(&self, offset: u32) -> Option<usize> {
        Some(self.lines.line_at(offset))
    }

    fn print(&self, lines: Range<usize>, printer: &mut Printer) {
        for span in (lines.start..lines.end.min(self.line_count())).map(|line| self.line_span(line))
        {
            let mut offset = span.offset;
            for piece in self.lines.text()[span.range()].split_inclusive(char::is_whitespace) {
                let word = piece.trim_end();
                if !word.is_empty() {
                    printer.word(Role::Keyword, Span::new(offset, word.len() as u32), word);
                }
                printer.push(&piece[word.len()..]);
                offset += piece.len() as u32;
            }
            printer.end_line(span);
        }
    }
}
