//! Keeps `docs/diagnostics.md` in step with the code. `UPDATE_DOCS=1 cargo test` rewrites it.

use std::fs;

const INTRODUCTION: &str = "\
# Diagnostics

Every problem has one of these codes. A code is never renamed or reused, so scripts can match on it.
`UPDATE_DOCS=1 cargo test` writes this page from the source.

| Code | Meaning |
| --- | --- |
";

fn sorted_codes() -> Vec<(&'static str, &'static str)> {
    let mut codes: Vec<_> =
        shaderscope::diagnostic_codes().map(|it| (it.name, it.meaning)).collect();
    codes.sort_unstable();
    codes
}

#[test]
fn no_code_is_declared_twice() {
    sorted_codes().windows(2).for_each(|pair| assert_ne!(pair[0].0, pair[1].0));
}

#[test]
fn the_list_of_diagnostics_is_current() {
    let rows =
        sorted_codes().into_iter().map(|(name, meaning)| format!("| `{name}` | {meaning} |\n"));
    let page = INTRODUCTION.to_owned() + &rows.collect::<String>();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/diagnostics.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, &page).unwrap();
    }
    assert!(fs::read_to_string(path).unwrap() == page, "run `UPDATE_DOCS=1 cargo test`");
}
