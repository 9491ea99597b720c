//! Validates assembly text in which each expected error is marked where it lies.
//!
//! `«code: word»` marks a word on which an error with that code (without `spirv/`) must start. An
//! error about a whole instruction starts on its opcode.
//!
//! ```ignore
//! check("vulkan1.2", &format!("{HEAD} %x = OpFAdd %float %f «operand-type: %i» {TAIL}"));
//! check("vulkan1.0 --scalar-block-layout", text_without_marks);
//! ```
//!
//! With `SPIRV_TOOLS_PREFIX` set, each verdict is confirmed with the `spirv-val` installed there.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use shaderscope::model::{Diagnostic, Severity, Verdict};
use shaderscope::*;

/// Asserts that the marked errors are all the errors, and gives them in order.
/// `arguments` is an environment, and then any of `validate`'s options.
#[track_caller]
pub fn check(arguments: &str, marked: &str) -> Vec<Diagnostic> {
    let (text, expected) = unmark(marked);
    let rules = rules(arguments);
    let options = AssemblyOptions { target_env: rules.target_env, ..AssemblyOptions::default() };
    let assembled = assemble(text.as_bytes(), &options);
    assert!(!assembled.diagnostics.has_errors(), "{:#?}", assembled.diagnostics.listed());
    let verdict = Document::open(assembled.bytes.clone()).unwrap().validate(&rules);

    let mut errors = verdict.diagnostics.listed().to_vec();
    errors.retain(|found| found.severity == Severity::Error);
    let start = |error: &Diagnostic| {
        assembled.origins.get(error.span.offset as usize / 4).map_or(0, |at| at.offset)
    };
    let shown = |mut places: Vec<(usize, String)>| {
        places.sort();
        let rest_of_line = |at: usize| text[at..].lines().next().unwrap_or_default();
        places
            .iter()
            .map(|(at, code)| format!("{code} at {at}: {:.50}", rest_of_line(*at)))
            .collect::<Vec<_>>()
    };
    let found =
        errors.iter().map(|error| (start(error) as usize, error.code.to_string())).collect();
    let messages: Vec<_> = errors.iter().map(|error| &error.message).collect();
    assert_eq!(shown(found), shown(expected), "{messages:#?}");

    let arguments: Vec<_> = ["--target-env"].into_iter().chain(arguments.split(' ')).collect();
    confirm(&assembled.bytes, &arguments, errors.is_empty());
    errors
}

/// The verdict with no environment chosen, marks aside.
pub fn inferred(marked: &str) -> Verdict {
    Document::open(unmark(marked).0).unwrap().validate(&Rules::default())
}

/// The text without its marks, and each mark's offset in it and code.
fn unmark(marked: &str) -> (String, Vec<(usize, String)>) {
    let mut pieces = marked.split('«');
    let (mut text, mut marks) = (pieces.next().unwrap_or_default().to_owned(), Vec::new());
    for piece in pieces {
        let (code, rest) = piece.split_once(": ").expect("a mark is «code: word»");
        marks.push((text.len(), format!("spirv/{code}")));
        text += rest;
        text.retain(|c| c != '»');
    }
    (text, marks)
}

fn rules(arguments: &str) -> Rules {
    let mut words = arguments.split(' ').map(|word| word.trim_start_matches("--"));
    let mut rules =
        Rules::new(Some(words.next().and_then(TargetEnv::from_name).expect("an environment")));
    while let Some(flag) = words.next() {
        if let Some(relaxation) = Relaxation::from_flag(flag) {
            rules.allow(relaxation);
            continue;
        }
        let numbers: Vec<u32> =
            words.next().unwrap().split(':').map(|it| it.parse().unwrap()).collect();
        match (Limit::from_flag(flag), Descriptor::from_flag(flag), &numbers[..]) {
            (Some(limit), _, &[most]) => rules.set_limit(limit, most),
            (_, Some(kind), &[size, alignment]) => {
                rules.set_descriptor_layout(kind, DescriptorLayout { size, alignment })
            }
            _ => panic!("no option `{flag}`"),
        }
    }
    rules
}

#[track_caller]
pub fn confirm(module: &[u8], arguments: &[&str], is_valid: bool) {
    let Some(prefix) = std::env::var_os("SPIRV_TOOLS_PREFIX") else { return };
    // spirv-val's help has the first spelling, and its parser the second.
    let arguments = arguments.iter().map(|word| word.replace("struct-depth", "struct_depth"));
    let mut reference = Command::new(Path::new(&prefix).join("bin/spirv-val"))
        .args(arguments)
        .arg("-")
        .stdin(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    reference.stdin.take().unwrap().write_all(module).unwrap();
    let output = reference.wait_with_output().unwrap();
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.success(), is_valid, "spirv-val disagrees: {complaint}");
}

#[test]
fn an_error_in_text_has_its_line_and_column() {
    let marked = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n\
        %v = OpTypeVector «id-undefined: %nothing» 4";
    check("spv1.3", marked);
    let verdict = inferred(marked);
    let quote = verdict.diagnostics.listed()[0].assembly.as_ref().unwrap();
    assert_eq!((quote.line, quote.column, &*quote.excerpt[1]), (4, 19, "%nothing"));
}
