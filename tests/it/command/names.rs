//! Whatever a shader calls things, its names stay text: in every format, through every command.

use std::path::{Path, PathBuf};

use shaderscope::Document;
use shaderscope::model::{self, Children, Kind, Span};
use stress::bitcode::{Dxil, text};
use stress::{extremes, views, wrappings};

use super::*;

/// Its start is hostile too, as most names have room for no more.
const NAME: &str = "\x1b<\u{202e}\x1b[2J<img>&\u{9b}\x07\r\u{200f}\u{61c}\u{2066}\u{2028}/../\\x";

/// Unicode's `Cc`, `Bidi_Control`, `Zl` and `Zp`, but for tabs and line feeds.
fn steers(letter: char) -> bool {
    matches!(u32::from(letter), 0..=8 | 0xB..=0x1F | 0x7F..=0x9F | 0x61C | 0x200E | 0x200F)
        || matches!(u32::from(letter), 0x2028..=0x202E | 0x2066..=0x2069)
}

/// Those that stand in `file` as bytes, but for the names of SPIR-V's instruction sets.
fn strings(nodes: &Children, file: &[u8]) -> Vec<Span> {
    let spans = nodes.iter().flat_map(|node| match &node.value {
        model::Value::Text(text) if node.kind == Kind::Text => {
            let is_plain = file[node.span.range()].starts_with(text.as_bytes());
            Vec::from_iter((is_plain && !text.starts_with("NonSemantic")).then_some(node.span))
        }
        _ => strings(&node.children, file),
    });
    spans.collect()
}

/// Each string of the shader becomes as much of [`NAME`] as fits.
fn renamed(mut bytes: Vec<u8>) -> Vec<u8> {
    for span in strings(&Document::open(bytes.clone()).unwrap().outline(), &bytes) {
        let string = bytes[span.range()].iter_mut().take_while(|byte| **byte != 0);
        string.zip(NAME.bytes().cycle()).for_each(|(old, new)| *old = new);
    }
    bytes
}

/// The strings of bitcode are not in bytes, so this one is written with them.
fn dxil() -> Vec<u8> {
    let mut module = Dxil {
        attribute_group: [text(&[3, 1, 0, 3], NAME), vec![0]].concat(),
        symbols: vec![text(&[1, 0], NAME)],
        body: vec![vec![34, 1, 0, 0], vec![11, 0]],
        local_symbols: vec![text(&[2, 0], NAME)],
        ..Dxil::default()
    };
    let name = module.string(NAME);
    let names = module.tuple(&[name, name]);
    for list in ["llvm.ident", "dx.entryPoints", "dx.source.args", "dx.source.contents", NAME] {
        module.list(list, &[names]);
    }
    module.file()
}

fn shaders() -> Vec<Vec<u8>> {
    let directx = [
        "lights.vs_3_0.d3d9",
        "basic.vs_4_0_level_9_1.dxbc",
        "classes.ps_5_0.dxbc",
        "layout.ps_5_0.dxbc",
        "library.lib_5_0.dxbc",
        "link.bad.ps_5_0.dxbc",
        "link.vs_5_0.dxbc",
        "messages.cs_5_0.dxbc",
        "views.hs_6_1.dxil",
        "libraries/graph.lib_6_8.dxil",
        "debug/basic.ps_5_0.debug.dxbc",
        "debug/basic.slim.pdb",
    ];
    let spirv = ["spirv/clspv-reflection.spv", "spirv/shader-debug-info.spv"].map(fixture_path);
    let spirv = spirv.into_iter().chain([BROKEN_SPIRV.into()]).map(|it| fs::read(it).unwrap());
    let written = [dxil(), extremes::dxil::buffer_of(vec![vec![20, 0, 2]], NAME, 1)];
    directx.map(fixture).into_iter().chain(spirv).map(renamed).chain(written).collect()
}

fn texts() -> [String; 4] {
    ["OpCapability Shader\nOpName %@ \"@\"\nOp@", "ps_5_0\nmov r0.@\n@", "vs_3_0\n@", "CBV(b0, @)"]
        .map(|text| text.replace('@', NAME))
}

fn write(folder: &Path, files: impl IntoIterator<Item = Vec<u8>>, extension: &str) -> Vec<String> {
    let stem = if cfg!(unix) { NAME.replace('/', "") } else { String::new() };
    let write = |(index, bytes)| {
        let path = folder.join(format!("{stem}{index}.{extension}"));
        fs::write(&path, bytes).unwrap();
        path.to_str().unwrap().to_owned()
    };
    files.into_iter().enumerate().map(write).collect()
}

/// As plain text, in colour, and as JSON.
#[track_caller]
fn assert_inert(arguments: &[&str]) {
    let has_format = arguments.contains(&"--format");
    for (is_coloured, format) in [(false, "text"), (true, "text"), (false, "json")] {
        let mut command = command(arguments);
        command.args(["--format", format].iter().filter(|_| !has_format));
        if is_coloured {
            command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1");
        }
        let output = command.output().unwrap();
        assert!(matches!(output.status.code(), Some(0..=2)), "{arguments:?}");
        let all = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(!all.is_empty() && !all.contains("--help"), "{arguments:?}: {all}");
        let is_colour = |rest: &str| {
            let end = rest.trim_start_matches(|it: char| it == ';' || it.is_ascii_digit());
            is_coloured && end.starts_with('m')
        };
        for line in all.lines() {
            let is_own = |at: usize| line[at..].strip_prefix("\x1b[").is_some_and(is_colour);
            let found = line.char_indices().find(|&(at, letter)| steers(letter) && !is_own(at));
            assert_eq!(found, None, "{arguments:?}: {line:?}");
        }
    }
}

#[test]
fn no_command_lets_a_name_steer_the_terminal() {
    let temporary = tempfile::tempdir().unwrap();
    let (folder, out) = (temporary.path(), tempfile::tempdir().unwrap());
    let (all, out) = (folder.to_str().unwrap(), out.path().join("out"));
    let (shaders, out) = (write(folder, shaders(), "cso"), out.to_str().unwrap());
    let texts = write(folder, texts().map(String::into_bytes), "spvasm");
    write(folder, [wrappings::zip(&[(NAME, &dxil()), (&format!("{NAME}.spv"), b"?")])], "zip");
    for verb in ["dump", "reflect", "dis", "validate", "list"] {
        assert_inert(&[verb, all]);
    }
    assert_inert(&["dis", "--lossless", all]);
    assert_inert(&["validate", "--format", "sarif", all]);
    assert_inert(&["extract", all, "-o", out]);
    texts.iter().for_each(|text| assert_inert(&["asm", text, "-o", "-"]));
    for pair in shaders.windows(2) {
        assert_inert(&["diff", &pair[0], &pair[1]]);
    }
    assert_inert(&["link", &shaders[5], &shaders[6], "--root-signature", "uncovered.1_1.rts0"]);
    assert_inert(&["link", all]);
    assert_inert(&["edit", &shaders[0], "--sign", "-o", "-"]);
}

#[test]
fn a_lossless_listing_keeps_such_names_through_a_pipe() {
    for shader in shaders().into_iter().filter(|bytes| !bytes.starts_with(b"DXBC")) {
        let listing = run_on(&["dis", "--lossless", "-"], &shader).out;
        let assembled = shaderscope::assemble(listing.as_bytes(), &Default::default());
        assert!(shader.starts_with(b"Microsoft") || assembled.bytes == shader, "{listing}");
    }
}

#[test]
fn extracted_files_get_plain_names_in_their_folder() {
    let (folder, shader) = (tempfile::tempdir().unwrap(), dxil());
    let names = [NAME, "../../a", "/b", "C:\\c", "..", "d/..", "-e", "NUL"];
    let archive = wrappings::zip(&names.map(|name| (name, &shader[..])));
    let out = folder.path().join("deep/down");
    assert_eq!(run_on(&["extract", "-", "-o", out.to_str().unwrap()], &archive).status, 0);
    let files = walkdir::WalkDir::new(folder.path()).into_iter().map(|it| it.unwrap().into_path());
    let files: Vec<PathBuf> = files.filter(|path| path.is_file()).collect();
    assert_eq!(files.len(), names.len());
    for path in files {
        let name = path.strip_prefix(&out).unwrap().to_str().unwrap();
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "._-".contains(letter);
        assert!(name.chars().all(is_plain) && !name.starts_with(['.', '-']), "{name}");
    }
}

#[test]
fn a_drawing_has_no_markup_of_the_shaders() {
    let shaders: Vec<_> = shaders().into_iter().map(|it| Document::open(it).unwrap()).collect();
    let drawings: Vec<_> = shaders.iter().flat_map(views::drawings).collect();
    assert!(drawings.iter().filter(|svg| svg.contains("&lt;")).count() >= 3);
    for svg in drawings {
        let own = ["svg", "title", "style", "rect", "g", "path", "text", "tspan"];
        for tag in svg.split('<').skip(1) {
            let name = tag.trim_start_matches('/').split([' ', '>']).next().unwrap();
            assert!(own.contains(&name), "{tag:?}");
        }
        let is_entity = |rest: &str| ["amp;", "lt;", "gt;"].iter().any(|it| rest.starts_with(it));
        assert!(svg.split('&').skip(1).all(is_entity) && !svg.contains(steers), "{svg:?}");
    }
}
