//! The command, run as a user runs it.

mod names;
mod sarif;

use std::fs;
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::common::fixture_path;
use crate::directx::{VERTEX, fixture};

const BROKEN_SPIRV: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/www/samples/broken.spv");

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Run {
    fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_shaderscope"));
    command.args(arguments).current_dir(fixture_path("directx")).env("NO_COLOR", "1");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn run(arguments: &[&str]) -> Run {
    run_on(arguments, &[])
}

fn run_on(arguments: &[&str], input: &[u8]) -> Run {
    let mut child = command(arguments).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        status: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn dump_reads_standard_input() {
    let run = run_on(&["dump", "--format", "json", "-"], &fixture(VERTEX));
    let [line] = &run.json_lines()[..] else { panic!("{}", run.out) };
    assert_eq!((run.status, &line["file"], &line["format"]), (0, &json!("-"), &json!("dxil")));
    let magic =
        json!({"label": "Magic", "offset": 0, "length": 4, "kind": "field", "value": "DXBC"});
    assert_eq!(line["tree"][0]["children"][0], magic);
}

#[test]
fn a_cut_file_is_shown_and_fails() {
    let run = run_on(&["dump", "-"], &fixture(VERTEX)[..400]);
    assert_eq!(run.status, 1);
    assert!(run.out.contains("ISG1 (Inputs): 3 elements"), "{}", run.out);
    assert!(run.err.contains("error[container/cut]"), "{}", run.err);
}

#[test]
fn reflect_labels_dependencies() {
    let run = run(&["reflect", "views.hs_6_1.dxil"]);
    assert!(run.out.contains("SV_ViewID  → SV_Position.xyzw, DATA7.w, TAIL0.x"), "{}", run.out);
}

#[test]
fn one_bad_file_does_not_stop_the_others() {
    let run = run(&["validate", "--format", "json", "missing", "README.md", VERTEX]);
    let summary =
        |line: &Value| json!([line["file"], line["valid"], line["diagnostics"][0]["code"]]);
    let expected = [
        json!(["missing", false, "file/unreadable"]),
        json!(["README.md", false, "file/text"]),
        json!([VERTEX, true, null]),
    ];
    assert_eq!(run.json_lines().iter().map(summary).collect::<Vec<_>>(), expected);
    assert_eq!(run.status, 1);
}

#[test]
fn bad_usage_and_nothing_readable_exit_with_2() {
    let unknown_env = ["validate", "--target-env", "vulkan9", VERTEX];
    for arguments in [
        &["dump"][..],
        &["dump", "-"],
        &["extract", VERTEX],
        &["dis", "basic.vs_5_0.signatures.dxbc"],
        &unknown_env,
    ] {
        let run = run(arguments);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{arguments:?}");
        assert!(run.err.starts_with("error"), "{}", run.err);
    }
}

#[test]
fn what_was_not_checked_is_not_called_valid() {
    let run = run(&["validate", VERTEX]);
    assert_eq!(run.status, 0);
    assert!(!run.out.contains("valid") && run.out.contains("the rules of DXIL"), "{}", run.out);
}

#[test]
fn a_problem_underlines_its_operand() {
    let run = run(&["validate", "--target-env", "vulkan1.2", BROKEN_SPIRV]);
    let mut lines = run.out.lines().skip_while(|line| !line.contains("OpExtInst %float %1 FMax"));
    let (code, marks) = (lines.next().unwrap(), lines.next().unwrap());
    assert_eq!(&code[marks.find('^').unwrap()..marks.len()], "%int_0");
    assert_eq!(run.status, 1);
}

#[test]
fn dis_gives_the_same_listing_as_text_and_as_json() {
    let (text, json) =
        (run(&["dis", BROKEN_SPIRV]), run(&["dis", "--format", "json", BROKEN_SPIRV]));
    assert!(text.out.trim_end().ends_with("OpFunctionEnd"));
    assert_eq!(json.json_lines()[0]["listing"], text.out);
}

#[test]
fn a_folder_gives_its_shaders_in_order() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("b")).unwrap();
    let files = [("c.txt", b"notes".to_vec()), ("b/any.bin", fixture(VERTEX)), ("a.spv", vec![])];
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let run = run(&["validate", "--format", "json", folder.path().to_str().unwrap()]);
    let verdicts: Vec<_> = run.json_lines().iter().map(|line| line["valid"].clone()).collect();
    assert_eq!((verdicts, run.status), (vec![json!(false), json!(true)], 1));
    assert!(run.err.contains("passed over 1 file"), "{}", run.err);
}

#[test]
fn modules_joined_end_to_end_are_each_found() {
    let module = fs::read(BROKEN_SPIRV).unwrap();
    let entries = |copies| {
        let lines = run_on(&["list", "--format", "json", "-"], &module.repeat(copies)).json_lines();
        lines.iter().map(|line| line["entry"].clone()).collect::<Vec<_>>()
    };
    assert_eq!(entries(1), [Value::Null]);
    assert_eq!(entries(2), [json!("@ 0x0"), json!(format!("@ {:#x}", module.len()))]);
}

#[test]
fn a_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(shaderscope::MAX_SHADER_SIZE + 1).unwrap();
    let run = run(&["dump", file.path().to_str().unwrap()]);
    assert!(run.status == 2 && run.err.contains("256.0 MiB"), "{}", run.err);
}

#[test]
fn a_closed_pipe_is_quiet() {
    let mut child = command(&[&["dump"][..], &[VERTEX; 100]].concat()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 16]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[test]
fn asm_rebuilds_what_dis_prints_and_writes_nothing_after_an_error() {
    let output = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("reassembled.spv");
    let arguments = ["asm", "-", "-o", output.to_str().unwrap()];
    let text = run(&["dis", "--lossless", BROKEN_SPIRV]).out;
    assert_eq!(run_on(&arguments, text.as_bytes()).status, 0);
    assert_eq!(fs::read(&output).unwrap(), fs::read(BROKEN_SPIRV).unwrap());

    let refused = run_on(&arguments, b"OpCapability Shader\nOpMemoryModel Logicl GLSL450");
    assert_eq!(refused.status, 1);
    assert!(
        refused.err.contains("-:2:15") && refused.err.contains("`Logical`?"),
        "{}",
        refused.err
    );
    assert_eq!(fs::read(&output).unwrap(), fs::read(BROKEN_SPIRV).unwrap());
}

#[test]
fn extract_stays_in_its_folder_and_overwrites_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (output, shader) = (folder.path().join("out"), fixture(VERTEX));
    fs::create_dir(&output).unwrap();
    fs::write(output.join("a.dxil"), "mine").unwrap();
    let archive = stress::wrappings::zip(&[("../../a.bin", &shader), ("/etc/a.bin", &shader)]);
    assert_eq!(run_on(&["extract", "-", "-o", output.to_str().unwrap()], &archive).status, 0);

    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    let contents =
        ["a.dxil", "a-2.dxil", "a-3.dxil"].map(|name| fs::read(output.join(name)).unwrap());
    assert!(contents == [b"mine".to_vec(), shader.clone(), shader]);

    let listed = run_on(&["list", "--format", "json", "-"], &archive).json_lines();
    let keys = ["file", "entry", "format", "stage"].map(|key| listed[1][key].clone());
    assert_eq!(keys, [json!("-"), json!("/etc/a.bin"), json!("dxil"), json!("vertex")]);
}

#[test]
fn link_and_diff_answer_with_one_object() {
    let [vertex, good, bad] = ["link.vs_5_0.dxbc", "link.good.ps_5_0.dxbc", "link.bad.ps_5_0.dxbc"];
    assert_eq!(run(&["link", vertex, good]).status, 0);
    let linked = run(&["link", "--format", "json", vertex, bad]);
    let json = &linked.json_lines()[0];
    assert_eq!(
        (linked.status, &json["valid"], &json["diagnostics"][0]["file"]),
        (1, &json!(false), &json!(bad))
    );
    assert_eq!([good, bad].map(|other| run(&["diff", good, other]).status), [0, 1]);
}

#[test]
fn completions_know_the_commands_and_their_options() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let run = run(&["completions", shell]);
        assert_eq!(run.status, 0, "{shell}");
        assert!(run.out.contains("validate") && run.out.contains("target-env"), "{shell}");
    }
}

#[test]
fn help_shows_examples() {
    assert!(run(&["--help"]).out.contains("Examples:\n  shaderscope "));
    assert!(run(&["asm", "--help"]).out.contains("Examples:\n  shaderscope asm "));
}
