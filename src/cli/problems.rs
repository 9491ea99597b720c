//! Problems as text: the message, and the offending code or bytes underlined.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::excerpt::Excerpt;
use crate::Document;
use crate::model::{
    Diagnostic, Diagnostics, Listing, Quote, Related, Severity, SourceLine, Span, counted,
    printable,
};

/// One block of text for each listed problem, and a last for those that were only counted.
pub fn render(
    file: &str,
    shader: Option<&Document>,
    diagnostics: &Diagnostics,
    coloured: bool,
) -> impl Iterator<Item = String> {
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    let listing = shader.filter(|_| diagnostics.total() > 0).and_then(|shader| shader.listing());
    let omitted = (diagnostics.omitted() > 0)
        .then(|| format!("note: {} not listed", counted(diagnostics.omitted(), "more problem")));
    let listed = diagnostics.listed().iter();
    listed
        .map(move |diagnostic| {
            renderer.render(&groups(file, shader, listing.as_deref(), diagnostic))
        })
        .chain(omitted)
}

fn groups(
    file: &str,
    shader: Option<&Document>,
    listing: Option<&dyn Listing>,
    diagnostic: &Diagnostic,
) -> Vec<Group<'static>> {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let snippet = |span: Span, kind: AnnotationKind| {
        let excerpt = listing.and_then(|listing| Excerpt::of_code(listing, span));
        let Excerpt { text, marked } =
            excerpt.or_else(|| Excerpt::of_bytes(shader?.bytes(), span))?;
        // A line under all of a related line would say nothing.
        let says_more = kind == AnnotationKind::Primary || marked.len() < text.len();
        let snippet = Snippet::source(text).line_numbering(false).fold(false);
        Some(snippet.annotations(says_more.then(|| kind.span(marked))))
    };
    let safe = |text: String| printable(&text).into_owned();
    let title = level.primary_title(safe(diagnostic.message.clone())).id(diagnostic.code.clone());
    let (code, origin) = match &diagnostic.assembly {
        Some(Quote { line, column, excerpt: [before, marked, after] }) => {
            let Excerpt { text, marked } = Excerpt::join(before.trim_start(), marked, after);
            let code = Snippet::source(text).line_start(*line as usize);
            (
                Some(code.annotation(AnnotationKind::Primary.span(marked))),
                format!("{file}:{line}:{column}"),
            )
        }
        None => {
            let origin = format!("{file} at {:#x}", diagnostic.span.offset);
            (snippet(diagnostic.span, AnnotationKind::Primary), origin)
        }
    };
    let place = diagnostic.place.iter().map(|place| format!(", in {place}")).collect::<String>();
    let source = diagnostic.source.as_ref().map(|SourceLine { file, line, text }| {
        format!("from {file}:{line}")
            + &text.iter().map(|text| format!(": {text}")).collect::<String>()
    });
    let notes = [origin + &place].into_iter().chain(source);
    let primary =
        title.elements(code).elements(notes.map(|note| Level::NOTE.no_name().message(safe(note))));
    let related = diagnostic.related.iter().map(|Related { message, span }| {
        let title = Level::NOTE.secondary_title(safe(format!("{message}, at {:#x}", span.offset)));
        title.elements(snippet(*span, AnnotationKind::Context))
    });
    [primary].into_iter().chain(related).collect()
}
