//! Problems as text: the message, and the offending code or bytes underlined.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::Opened;
use super::excerpt::Excerpt;
use crate::model::{Diagnostic, Diagnostics, Listing, Severity, Span, counted, printable};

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
    let located = |group: Group<'static>, span: Span, place: Option<&str>, kind: AnnotationKind| {
        let place = place.map(|place| format!(", in {place}")).unwrap_or_default();
        let origin = format!("{} at {:#x}{place}", shader.name, span.offset);
        let group = group.element(Origin::path(printable(&origin).into_owned()));
        let excerpt = listing.and_then(|listing| Excerpt::of_code(listing, span));
        let excerpt = excerpt.or_else(|| Excerpt::of_bytes(shader.document.bytes(), span));
        group.elements(excerpt.map(|Excerpt { text, marked }| {
            Snippet::source(text).line_numbering(false).annotation(kind.span(marked))
        }))
    };
    let title = level.primary_title(printable(&diagnostic.message).into_owned());
    let title = Group::with_title(title.id(diagnostic.code.clone()));
    let place = diagnostic.place.as_deref();
    let mut groups = vec![located(title, diagnostic.span, place, AnnotationKind::Primary)];
    for related in &diagnostic.related {
        let title = Level::NOTE.secondary_title(printable(&related.message).into_owned());
        groups.push(located(Group::with_title(title), related.span, None, AnnotationKind::Context));
    }
    groups
}
