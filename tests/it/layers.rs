//! The layers of `docs/architecture.md`: who may name whom, and that the core does no I/O.

use std::fs;
use std::path::Path;
use std::process::Command;

use proc_macro2::{TokenStream, TokenTree};
use walkdir::WalkDir;

const FORMATS: &str = "container d3d9 dxil root_signature sm4 spirv";

/// The modules that each may name besides itself and `model`. `api` is what `lib.rs` exports.
const LAYERS: &[(&str, &str)] = &[
    ("model", ""),
    ("d3d9 dxil root_signature sm4 spirv", ""),
    ("analysis", ""),
    ("document sheets", "analysis"),
    ("container", "d3d9 dxil root_signature sm4"),
    ("assembly document refusal", FORMATS),
    ("assembly document refusal intake", "api assembly container document intake refusal"),
    ("explorer cli web", "analysis api document intake sheets"),
    ("web", "explorer"),
    ("internal", "analysis cli explorer sheets spirv web"),
];
const FRONT_ENDS: &str = "cli web";
const OUTSIDE_WORLD: &str = "std::env std::fs std::net std::process std::thread";
const FRONT_END_CRATES: &str = "clap gloo js_sys rayon wasm_bindgen web_sys yew";

fn has(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// The first two segments of every path. `depth` is how many `super`s lead to the crate's root.
fn paths(code: TokenStream, depth: usize, found: &mut Vec<(String, String)>) {
    let tokens: Vec<_> = code.into_iter().collect();
    let is = |at: Option<usize>, text: &str| {
        let token = at.and_then(|at| tokens.get(at));
        token.is_some_and(|it| !matches!(it, TokenTree::Group(_)) && it.to_string() == text)
    };
    let mut supers = 0;
    for (at, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Group(group) => {
                paths(group.stream(), depth + usize::from(is(at.checked_sub(2), "mod")), found);
            }
            TokenTree::Ident(name) if is(Some(at + 1), ":") && is(Some(at + 2), ":") => {
                supers = if name == "super" { supers + 1 } else { 0 };
                let first = if supers == depth { "crate".to_owned() } else { name.to_string() };
                let seconds = tokens.get(at + 3).map(heads).unwrap_or_default();
                found.extend(seconds.into_iter().map(|second| (first.clone(), second)));
            }
            TokenTree::Ident(_) => supers = 0,
            TokenTree::Punct(mark) if mark.as_char() != ':' => supers = 0,
            _ => {}
        }
    }
}

/// `a` of `a`, and `a` and `c` of `{a::b, c}`.
fn heads(token: &TokenTree) -> Vec<String> {
    let TokenTree::Group(group) = token else { return vec![token.to_string()] };
    let items: Vec<_> = group.stream().into_iter().collect();
    items.split(|it| it.to_string() == ",").filter_map(<[_]>::first).flat_map(heads).collect()
}

fn violations(layer: &str, depth: usize, code: &str) -> Vec<String> {
    let rows = || LAYERS.iter().filter(|(layers, _)| has(layers, layer));
    assert!(rows().next().is_some(), "give `{layer}` a place in LAYERS");
    let is_allowed = |first: &str, second: &str| {
        if first != "crate" {
            let is_outside = has(OUTSIDE_WORLD, &format!("{first}::{second}"));
            return has(FRONT_ENDS, layer) || !(is_outside || has(FRONT_END_CRATES, first));
        }
        let is_module = LAYERS.iter().any(|(layers, _)| has(layers, second));
        let named = if is_module { second } else { "api" };
        let is_for_all = has("model MAX_SHADER_SIZE", second);
        is_for_all || named == layer || rows().any(|(_, allowed)| has(allowed, named))
    };
    let mut found = Vec::new();
    paths(code.parse().unwrap(), depth, &mut found);
    found.retain(|(first, second)| !is_allowed(first, second));
    found.into_iter().map(|(first, second)| format!("{first}::{second}")).collect()
}

#[test]
fn every_module_keeps_to_its_layer() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for file in WalkDir::new(&source).into_iter().map(|entry| entry.unwrap().into_path()) {
        let module = file.strip_prefix(&source).unwrap().with_extension("");
        let names: Vec<_> = module.iter().filter(|name| *name != "mod").collect();
        if file.extension().is_some_and(|it| it == "rs") && names[0] != "lib" && names[0] != "bin" {
            let (layer, code) = (names[0].to_str().unwrap(), fs::read_to_string(&file).unwrap());
            let paths = violations(layer, names.len(), &code).into_iter();
            found.extend(paths.map(|path| format!("{} names {path}", module.display())));
        }
    }
    assert!(found.is_empty(), "{found:#?}");
}

#[test]
fn a_violation_is_seen_however_it_is_spelt() {
    for (code, path) in [
        ("use crate::{model::Span, spirv::Id};", "crate::spirv"),
        ("fn f() { super::super::dxil::read() }", "crate::dxil"),
        ("use crate::Document;", "crate::Document"),
        ("use std::{fmt, fs::File};", "std::fs"),
        ("use yew::Html;", "yew::Html"),
    ] {
        assert_eq!(violations("sheets", 2, code), [path]);
    }
    assert!(violations("sheets", 2, "// crate::spirv\nuse super::layout;").is_empty());
}

#[test]
fn the_library_alone_needs_no_front_end_crate() {
    let arguments = "tree --offline --no-default-features --edges normal --prefix none";
    let tree = Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let crates = String::from_utf8(tree.stdout).unwrap().replace('-', "_");
    let crates: Vec<_> = crates.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"serde"), "{}", String::from_utf8_lossy(&tree.stderr));
    assert_eq!(crates.into_iter().find(|name| has(FRONT_END_CRATES, name)), None);
}
