//! The choice of rules: an environment, and what the device allows beyond it.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use crate::explorer::protocol::RuleChoice;
use crate::web::app::Message;
use crate::web::view::View;

pub fn environment(view: &View, chosen: &RuleChoice) -> Option<Html> {
    let choices = Some(&view.summary.target_envs).filter(|choices| !choices.is_empty())?;
    let used = view.verdict().and_then(|verdict| verdict.environment.as_ref());
    let inferred =
        choices.iter().find(|(name, _)| Some(name) == used && chosen.target_env.is_none());
    let automatic =
        inferred.map_or("Inferred".to_owned(), |(_, title)| format!("{title} (inferred)"));
    let before = chosen.clone();
    let onchange = view.app.reform(move |event: Event| {
        let name = event.target_unchecked_into::<HtmlSelectElement>().value();
        Message::SetRules(RuleChoice {
            target_env: Some(name).filter(|name| !name.is_empty()),
            ..before.clone()
        })
    });
    let choice = |(name, title): &(String, String)| {
        html! { <option value={name.clone()} selected={chosen.target_env.as_ref() == Some(name)}>{title}</option> }
    };
    Some(html! {
        <label class="rules">
            {"Rules: "}
            <select {onchange}>
                <option value="" selected={chosen.target_env.is_none()}>{automatic}</option>
                {for choices.iter().map(choice)}
            </select>
        </label>
    })
}

pub fn relaxations(view: &View, chosen: &RuleChoice) -> Option<Html> {
    let option = |(flag, help): &(String, String)| {
        let (checked, mut changed) = (chosen.relaxations.contains(flag), chosen.clone());
        changed.relaxations.retain(|other| other != flag);
        changed.relaxations.extend((!checked).then(|| flag.clone()));
        let onchange = view.app.reform(move |_| Message::SetRules(changed.clone()));
        html! { <label title={format!("--{flag}")}><input type="checkbox" {checked} {onchange} />{help}</label> }
    };
    let options = Some(&view.summary.relaxations).filter(|options| !options.is_empty())?;
    Some(html! { <div class="coverage"><h3>{"Options"}</h3>{for options.iter().map(option)}</div> })
}
