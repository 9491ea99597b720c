//! Problems as text: the message, and the offending code or bytes underlined.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::Opened;
use super::excerpt::Excerpt;
use crate::model::{Diagnostic, Diagnostics, Listing, Related, Severity, Span, counted, printable};

/// One block of text for each listed problem, and a last for those that were only counted.
pub fn render(
    shader: &Opened,
    diagnostics: &Diagnostics,
    coloured: bool,
) -> impl Iterator<Item = String> {
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    let listing = (diagnostics.total() > 0).then(|| shader.document.listing()).flatten();
    let omitted = (diagnostics.omitted() > 0)
        .then(|| format!("note: {} not listed", counted(diagnostics.omitted(), "more problem")));
    let listed = diagnostics.listed().iter();
    listed
        .map(move |diagnostic| renderer.render(&groups(shader, listing.as_deref(), diagnostic)))
        .chain(omitted)
}

fn groups(
    shader: &Opened,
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
            excerpt.or_else(|| Excerpt::of_bytes(shader.document.bytes(), span))?;
        Some(Snippet::source(text).line_numbering(false).annotation(kind.span(marked)))
    };
    let safe = |text: String| printable(&text).into_owned();
    let place = diagnostic.place.iter().map(|place| format!(", in {place}")).collect::<String>();
    let origin = safe(format!("{} at {:#x}{place}", shader.name, diagnostic.span.offset));
    let title = level.primary_title(safe(diagnostic.message.clone())).id(diagnostic.code.clone());
    let primary = title
        .elements(snippet(diagnostic.span, AnnotationKind::Primary))
        .element(Level::NOTE.no_name().message(origin));
    let related = diagnostic.related.iter().map(|Related { message, span }| {
        let title = Level::NOTE.secondary_title(safe(format!("{message}, at {:#x}", span.offset)));
        title.elements(snippet(*span, AnnotationKind::Context))
    });
    [primary].into_iter().chain(related).collect()
}
