//! The listing, with each token linked to its bytes.

use std::rc::Rc;

use yew::prelude::*;

use crate::explorer::protocol::{CodeLine, Piece, Request};
use crate::model::{Role, Span};
use crate::web::dom::{self, aria};
use crate::web::rows::use_rows;
use crate::web::view::{Origin, View, use_view};
use crate::web::viewport::{use_scroll_to, use_viewport};

const ROW_HEIGHT: u32 = 20;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Whether to set the lines of source among the code.
    pub quoted: bool,
}

#[component]
pub fn Code(&Props { quoted }: &Props) -> Html {
    let view = use_view();
    let quotes = use_state_eq(|| 0);
    use_effect_with(view.revision, {
        let (view, quotes) = (view.clone(), quotes.setter());
        move |_| {
            if quoted {
                view.ask_about_source(Request::QuoteCount, move |count: u32| quotes.set(count));
            }
        }
    });
    let (count, current) = (view.summary.code_lines, view.focus().line);
    let viewport = use_viewport(ROW_HEIGHT);
    // The height changes when the problems open below, which must not hide the chosen line.
    let page = viewport.rows_per_page();
    let row = current.map(|line| line + view.focus().quotes_above.min(*quotes));
    use_scroll_to(&viewport, count + *quotes, row, (view.chosen.serial, page + *quotes));
    let request = if quoted { Request::QuotedLines } else { Request::CodeLines };
    let lines: Vec<(u32, Rc<CodeLine>)> =
        use_rows(&viewport, view.focus().source.is_some().into(), request, None);

    let shown = lines.iter().find(|(index, _)| Some(*index) == row).map(|(_, line)| line.clone());
    let active = shown.as_ref().map(|_| "code-cursor");
    let onkeydown = view.on(move |view, event: KeyboardEvent| {
        if let Some(step) = dom::row_step(&event, page) {
            let line = current
                .map_or(step.saturating_sub(1).max(0) as u32, |at| at.saturating_add_signed(step));
            view.send(Request::SelectLine(line.min(count - 1)), Origin::Elsewhere);
        } else if let (Some(step), Some(line)) = (dom::column_step(&event), &shown) {
            next_token(view, line, step).inspect(|span| view.select(*span));
        } else if event.key() == "Enter" {
            let chosen =
                shown.iter().flat_map(|line| &line.pieces).find(|piece| view.is_within(piece.span));
            chosen.and_then(|piece| piece.link).inspect(|link| view.jump(*link));
        } else {
            return;
        }
        event.prevent_default();
    });
    let lines = lines.iter().map(|(index, line)| code_line(&view, *index, line));
    html! {
        <div class="scroller code" role="listbox" aria-label="Code" aria-activedescendant={active}
            tabindex="0" ref={&viewport.node} {onkeydown}>
            {viewport.frame(lines.collect())}
        </div>
    }
}

fn next_token(view: &View, line: &CodeLine, step: i32) -> Option<Span> {
    let mut spans: Vec<_> =
        line.pieces.iter().map(|piece| piece.span).filter(|s| !s.is_empty()).collect();
    spans.dedup();
    let current = spans.iter().position(|span| view.is_within(*span));
    spans.get(current.map_or(Some(0), |at| at.checked_add_signed(step as isize))?).copied()
}

fn code_line(view: &View, row: u32, line: &Rc<CodeLine>) -> Html {
    let index = line.index;
    if let Some((text, place)) = line.quote.as_ref().zip(line.source) {
        let onclick =
            view.on(move |view, _| view.send(Request::SelectLine(index), Origin::Elsewhere));
        return html! {
            <div key={row} class="line quoted" role="option" aria-selected="false" {onclick}>
                <span class="gutter">{place.line}</span>{text}
            </div>
        };
    }
    let is_current = view.focus().line == Some(index);
    let errors: Vec<_> = view.errors().filter(|error| line.extent.span.covers(*error)).collect();
    let is_related = line.source.is_some() && line.source == view.focus().source;
    let clicked = line.clone();
    let onclick = view.on(move |view, event: MouseEvent| {
        let piece =
            dom::number_at(&event, "data-piece").and_then(|at| clicked.pieces.get(at as usize));
        let follows = event.ctrl_key() || event.meta_key() || event.detail() == 2;
        match piece {
            Some(&Piece { span, link: Some(target), .. }) if follows => {
                view.history.record(
                    Some(if span.is_empty() { clicked.extent } else { span.into() }),
                    target,
                );
                view.select(target);
            }
            Some(piece) if !piece.span.is_empty() => view.select(piece.span),
            _ => view.send(Request::SelectLine(index), Origin::Elsewhere),
        }
    });
    let piece = |(at, piece): (usize, &Piece)| {
        let Some(role) = piece.role else { return html! { {&piece.text} } };
        // An error about the whole instruction marks its opcode.
        let marks = |error: &Span| match *error == line.extent.span {
            true => role == Role::Opcode,
            false => error.overlaps(piece.span),
        };
        let class = classes!(
            role.class(),
            (piece.span != line.extent.span && view.is_within(piece.span)).then_some("chosen"),
            errors.iter().any(marks).then_some("faulty"),
        );
        let follow = piece.link.map(|_| "Double-click for its definition; press U for its uses");
        let title: Vec<_> = piece.hint.as_deref().into_iter().chain(follow).collect();
        html! {
            <span {class} title={(!title.is_empty()).then(|| title.join("\n"))}
                data-piece={(!piece.span.is_empty() || piece.link.is_some()).then(|| at.to_string())}>{&piece.text}</span>
        }
    };
    html! {
        <div key={row} class={classes!("line", is_related.then_some("related"))} role="option" id={is_current.then_some("code-cursor")}
            aria-selected={aria(is_current)} {onclick}>
            {for line.pieces.iter().enumerate().map(piece)}
        </div>
    }
}
