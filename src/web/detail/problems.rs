//! The problems found, and which rules were applied.

use yew::prelude::*;

use super::rules;
use crate::explorer::excerpt;
use crate::explorer::protocol::RuleChoice;
use crate::model::{Diagnostic, Related, Verdict, counted, grouped};
use crate::web::dom::{self, aria};
use crate::web::open_file::Check;
use crate::web::view::{View, use_view};

/// Drawn at a time, which keeps a flood of problems from stalling the page.
const BATCH: usize = 100;

#[derive(Properties, PartialEq)]
pub struct Props {
    /// Whether it stands below another tab, rather than filling the pane.
    pub docked: bool,
    pub rules: RuleChoice,
    /// Called when a problem of an instruction is chosen.
    pub on_instruction: Callback<()>,
}

#[component]
pub fn Problems(props: &Props) -> Html {
    let view = use_view();
    let shown = use_state(|| BATCH);
    let list = use_node_ref();
    let onkeydown = dom::walk_with_keys(&list, "[data-problem]", ["ArrowUp", "ArrowDown"]);
    let problems = view.problems();
    let total = view.verdict().map_or(0, |verdict| verdict.diagnostics.total());
    let show_more = {
        let shown = shown.clone();
        move |_| shown.set(*shown + BATCH)
    };
    let item = |(index, found)| problem(&view, found, index == 0, &props.on_instruction);
    html! {
        <div class={classes!("problems", props.docked.then_some("docked"))}>
            <div class="pane-title">
                <span class="fill" role="status">{headline(&view)}</span>
                {rules::environment(&view, &props.rules)}
            </div>
            <div class="problem-list">
                <div ref={list} {onkeydown}>{for problems.iter().take(*shown).enumerate().map(item)}</div>
                if problems.len() > *shown {
                    <button class="link more" onclick={show_more}>{"Show more"}</button>
                } else if total as usize > problems.len() {
                    <p class="more">{format!("and {} more", grouped(u64::from(total) - problems.len() as u64))}</p>
                }
                if !props.docked {
                    {rules::relaxations(&view, &props.rules)}
                }
                {view.verdict().filter(|_| !props.docked).map(coverage)}
            </div>
        </div>
    }
}

/// The verdict in a few words. "Valid" is kept for a file on which every rule was checked.
pub fn headline(view: &View) -> String {
    match &view.check {
        Check::Running => "Checking…".to_owned(),
        Check::Failed => "Not checked: the worker stopped".to_owned(),
        Check::Done(_) if !view.summary.recognised => {
            "This file cannot be read as a shader".to_owned()
        }
        Check::Done(verdict) => match verdict.diagnostics.total() {
            0 if verdict.unchecked.is_empty() => "Valid: no problems found".to_owned(),
            0 => "No problems found by the rules that were checked".to_owned(),
            total => counted(total, "problem"),
        },
    }
}

fn problem(
    view: &View,
    problem: &Diagnostic,
    takes_tab: bool,
    on_instruction: &Callback<()>,
) -> Html {
    let (span, in_code, on_instruction) =
        (problem.span, problem.instruction.is_some(), on_instruction.clone());
    let onclick = view.on(move |view, _| {
        view.select(span);
        if in_code {
            on_instruction.emit(());
        }
    });
    let related = |related: &Related| {
        let target = related.span;
        let onclick = view.on(move |view, _| view.jump(target));
        html! { <button class="link" {onclick}>{emphasised(&related.message)}</button> }
    };
    let is_chosen = view.selection().is_some_and(|selection| selection.span == span);
    let place = match (&problem.source, &problem.assembly, &problem.place) {
        (_, Some(quote), _) => format!("line {}:{}", quote.line, quote.column),
        (Some(source), ..) => format!("{}:{}", excerpt(&source.file, 80), source.line),
        (.., Some(place)) => excerpt(place, 80),
        _ => format!("0x{:X}", span.offset),
    };
    let source =
        problem.source.as_ref().and_then(|source| Some((source.line, source.text.as_ref()?)));
    html! {
        <div class={classes!("problem", problem.severity.name(), is_chosen.then_some("chosen"))}>
            <button data-problem={problem.code.to_string()} aria-current={aria(is_chosen)}
                tabindex={if takes_tab || is_chosen { "0" } else { "-1" }} {onclick}>
                <span class="severity" role="img" aria-label={problem.severity.name()} />
                <span class="message">{emphasised(&problem.message)}</span>
                <code class="place">{place}</code>
            </button>
            if let Some((line, text)) = source {
                <code class="quote"><span>{line}</span>{excerpt(text, 200)}</code>
            }
            <p><span>{problem.code.to_string()}</span>{for problem.related.iter().take(8).map(related)}</p>
        </div>
    }
}

/// What a message has between backticks stands out.
pub fn emphasised(message: &str) -> Html {
    let piece = |(index, text): (usize, &str)| match index % 2 {
        0 => html! { {text} },
        _ => html! { <b>{text}</b> },
    };
    excerpt(message, 1000).split('`').enumerate().map(piece).collect()
}

fn coverage(verdict: &Verdict) -> Html {
    let list =
        |title: &str, rules: &[std::borrow::Cow<str>]| {
            (!rules.is_empty()).then(|| html! {
            <section>
                <h3>{title}</h3>
                <ul>{for rules.iter().map(|rule| html! { <li>{excerpt(rule, 1000)}</li> })}</ul>
            </section>
        })
        };
    html! {
        <div class="coverage">
            {list("Checked", &verdict.checked)}
            {list("Not checked", &verdict.unchecked)}
        </div>
    }
}
