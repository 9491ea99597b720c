//! `validate --format sarif`. The keys and their meanings are those of SARIF 2.1.0.

use std::fs;

use serde_json::{Value, json};

use super::{BROKEN_SPIRV, command, run};

/// The exit status and the log's one run.
fn validate(files: &[(&str, &[u8])]) -> (i32, Value) {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
    let mut command = command(&["validate", "--format", "sarif", "."]);
    let output = command.current_dir(&folder).output().unwrap();
    let log: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((&log["version"], log["runs"].as_array().unwrap().len()), (&json!("2.1.0"), 1));
    (output.status.code().unwrap(), log["runs"][0].clone())
}

fn place(result: &Value) -> &Value {
    &result["locations"][0]["physicalLocation"]
}

#[test]
fn one_log_has_every_problem_at_its_place_in_the_file() {
    let broken = fs::read(BROKEN_SPIRV).unwrap();
    let embedded = [&[0xEE; 64][..], &broken].concat();
    let (status, log) = validate(&[("a #1.spv", &broken), ("b.pak", &embedded)]);
    let problems = run(&["validate", "--format", "json", BROKEN_SPIRV]).json_lines();
    let problems = problems[0]["diagnostics"].as_array().unwrap();
    let (results, rules) = (log["results"].as_array().unwrap(), &log["tool"]["driver"]["rules"]);
    assert_eq!((status, results.len()), (1, problems.len() * 2));
    let expected = [("a%20%231.spv", 0), ("b.pak", 64)]
        .into_iter()
        .flat_map(|file| problems.iter().map(move |problem| (file, problem)));
    for (result, ((uri, start), problem)) in results.iter().zip(expected) {
        let offset = problem["offset"].as_u64().unwrap() + start;
        let region = json!({ "byteOffset": offset, "byteLength": problem["length"] });
        assert_eq!(place(result), &json!({ "artifactLocation": { "uri": uri }, "region": region }));
        assert_eq!((&result["ruleId"], &result["level"]), (&problem["code"], &problem["severity"]));
        assert!(rules.as_array().unwrap().iter().any(|rule| rule["id"] == result["ruleId"]));
    }
}

#[test]
fn text_has_lines_and_a_decoded_shader_has_no_region() {
    let broken = fs::read(BROKEN_SPIRV).unwrap();
    let bytes: Vec<_> = broken.iter().map(|byte| format!("{byte:#04x}")).collect();
    let header = format!("const unsigned char g_main[] = {{ {} }};", bytes.join(", "));
    let dump: String = broken.iter().map(|byte| format!("{byte:02x} ")).collect();
    let (_, log) = validate(&[
        ("a.spvasm", b"OpCapability Shader\n  OpNonsense\n"),
        ("b.h", header.as_bytes()),
        ("c.spv", dump.as_bytes()),
    ]);
    let [text, decoded @ ..] = &log["results"].as_array().unwrap()[..] else { panic!("{log}") };
    assert_eq!(place(text)["region"], json!({ "startLine": 2, "startColumn": 3 }));
    assert!(decoded[0]["message"]["text"].as_str().unwrap().starts_with("g_main: "));
    assert_eq!(place(decoded.last().unwrap())["artifactLocation"]["uri"], "c.spv");
    decoded.iter().for_each(|result| assert_eq!(place(result).get("region"), None));
}

#[test]
fn a_file_that_is_no_shader_is_a_result_of_a_failed_run() {
    let (status, log) = validate(&[("empty.spv", b"")]);
    assert_eq!((status, &log["results"][0]["level"]), (2, &json!("error")));
    assert_eq!(log["invocations"][0]["executionSuccessful"], false);
}

#[test]
fn other_commands_refuse_the_format() {
    let run = run(&["dump", "--format", "sarif", BROKEN_SPIRV]);
    assert_eq!((run.status, run.out.as_str()), (2, ""));
    assert!(run.err.contains("only `validate`"), "{}", run.err);
}
