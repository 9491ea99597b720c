//! Shaders saved in every form that is taken give the same bytes back.

use std::fmt::Write as _;
use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::{STANDARD, URL_SAFE_NO_PAD};
use proptest::prelude::*;
use shaderscope::Document;
use shaderscope::intake::{Entry, Origin, file_stem, unpack};
use stress::wrappings::zip;

use crate::common::seeded;
use crate::directx::{VERTEX, fixture};

fn shaders() -> Vec<Vec<u8>> {
    let spirv = include_bytes!("../../www/samples/broken.spv").to_vec();
    let names = [
        VERTEX,
        "minprec.ps_5_0.dxbc",
        "decal.ps_2_0.d3d9",
        "asm_phase.ps_1_4.d3d9",
        "empty.1_1.rts0",
    ];
    names.map(fixture).into_iter().chain([spirv]).collect()
}

fn entries(file: impl Into<Vec<u8>>) -> Vec<Entry> {
    unpack(file.into().into(), Origin::Chosen)
}

fn found(file: impl Into<Vec<u8>>) -> Vec<Vec<u8>> {
    entries(file).into_iter().map(|entry| entry.content.unwrap().to_vec()).collect()
}

/// The code and message of the only entry.
fn refusal(file: impl Into<Vec<u8>>) -> String {
    let [entry] = &entries(file)[..] else { panic!("not one entry") };
    let reason = entry.content.as_ref().unwrap_err();
    format!("{}: {}", reason.code, reason.message)
}

fn rows(bytes: &[u8], width: usize, row: impl Fn(usize, &[u8]) -> String) -> String {
    bytes.chunks(width).enumerate().map(|(index, chunk)| row(index * width, chunk) + "\n").collect()
}

fn each(bytes: &[u8], group: usize, spell: impl Fn(&[u8]) -> String) -> String {
    bytes.chunks(group).map(spell).collect()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().fold(String::new(), |mut text, byte| (write!(text, "{byte:02x}"), text).1)
}

fn word(bytes: &[u8]) -> u32 {
    u32::from_le_bytes(bytes.try_into().unwrap())
}

fn ascii(bytes: &[u8]) -> String {
    bytes
        .iter()
        .map(|&byte| if (32..127).contains(&byte) { char::from(byte) } else { '.' })
        .collect()
}

fn hexdump(shader: &[u8]) -> String {
    let line = |at: usize, row: &[u8]| {
        let halves = each(row, 8, |half| each(half, 1, |it| hex(it) + " ") + " ");
        let earlier =
            |rows: usize| at.checked_sub(16 * rows).map(|start| &shader[start..start + 16]);
        match (earlier(1) == Some(row), earlier(2) == Some(row)) {
            (true, true) => String::new(),
            (true, false) => "*".to_owned(),
            _ => format!("{at:08x}  {halves:50}|{}|", ascii(row)),
        }
    };
    let lines = rows(shader, 16, line);
    lines
        .lines()
        .filter(|line| !line.is_empty())
        .map(|line| format!("{line}\n"))
        .collect::<String>()
        + &format!("{:08x}\n", shader.len())
}

fn texts(shader: &[u8]) -> Vec<(&'static str, String)> {
    let decimal = rows(shader, 6, |_, row| each(row, 1, |it| format!("{:4},", it[0])));
    let bytes = rows(shader, 12, |_, row| each(row, 1, |it| format!(" 0x{},", hex(it))));
    let words = rows(shader, 32, |_, row| each(row, 4, |it| format!("{:#010x},", word(it))));
    let listing = "#if 0\n// cbuffer A\n// {\ndcl_immediateConstantBuffer { { 1, 2, 3, 4 },\n!1 = !{i32 0, i32 1\n#endif";
    let base64 = STANDARD.encode(shader);
    vec![
        ("fxc /Fh", format!("{listing}\n\nconst BYTE g_main[] =\n{{\n{decimal}}};\n")),
        ("dxc -Fh", format!("{listing}\nconst unsigned char g_main[] = {{\n{bytes}}};\n")),
        (
            "glslang --vn",
            format!("\t// 1114.3.0\n\t #pragma once\nconst uint32_t lit[] = {{\n{words}}};\n"),
        ),
        ("glslang -x", format!("\t// 1114.3.0\n{words}")),
        (
            "xxd -i",
            format!("unsigned char a[] = {{\n{bytes}}};\nunsigned int a_len = {};\n", shader.len()),
        ),
        (
            "signed bytes",
            format!("new byte[] {{ {} }}", each(shader, 1, |it| format!("{}, ", it[0] as i8))),
        ),
        ("xxd -p", rows(shader, 30, |_, row| hex(row))),
        (
            "xxd",
            rows(shader, 16, |at, row| {
                format!("{at:08x}: {:40} {}", each(row, 2, |it| hex(it) + " "), ascii(row))
            }),
        ),
        ("hexdump -C", hexdump(shader)),
        ("spaced hex", each(shader, 1, |it| hex(it).to_uppercase() + " ")),
        (
            "logged words",
            rows(shader, 16, |_, row| {
                format!("[gpu] code: {}", each(row, 4, |it| format!("{:08X} ", word(it))))
            }),
        ),
        ("base64", rows(base64.as_bytes(), 76, |_, row| ascii(row))),
        ("base64 in JSON", format!("{{\"name\": \"lit\", \"code\": \"{base64}\"}}")),
        ("base64 for URLs", URL_SAFE_NO_PAD.encode(shader)),
    ]
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn every_text_form_gives_the_shader_however_it_was_saved() {
    for shader in shaders() {
        for (form, text) in texts(&shader) {
            let crlf = text.replace('\n', "\r\n");
            for file in [utf16(&crlf), format!("\u{feff}{crlf}").into(), text.into()] {
                let contents: Vec<_> =
                    entries(file).into_iter().map(|entry| entry.content.ok()).collect();
                assert!(contents == [Some(shader.clone().into())], "{form}: {:x?}", &shader[..8]);
            }
        }
    }
}

#[test]
fn a_header_gives_each_array_by_its_name() {
    let array = |name: &str, shader: &[u8]| {
        format!(
            "static const uint8_t {name}[{}] = {{ {} }};\n",
            shader.len(),
            each(shader, 1, |it| format!("{},", it[0]))
        )
    };
    let all = shaders();
    let header =
        array("g_vs", &all[0]) + "int weights[4] = { 1, 2, 3, 4 };\n" + &array("g_ps", &all[1]);
    let places: Vec<_> = entries(header.clone()).iter().map(Entry::place).collect();
    assert_eq!(
        (places, found(header)),
        (vec!["g_vs".to_owned(), "g_ps".to_owned()], all[..2].to_vec())
    );
}

#[test]
fn every_archive_gives_the_shader() {
    for shader in shaders() {
        let (head, tail) = shader.split_at(40);
        let in_zip = zip(&[("notes.txt", b"nothing"), ("a/b.bin", &shader)]);
        let frames = [zstd(head), zstd(tail)].concat();
        for file in
            [gzip(&shader), zstd(&shader), frames, gzip(&zip(&[("in.zip", &in_zip)])), in_zip]
        {
            assert_eq!(found(file), std::slice::from_ref(&shader));
        }
    }
}

#[test]
fn a_damaged_entry_does_not_hide_the_others() {
    let shader = &shaders()[0];
    let mut file = zip(&[("first.dxil", shader), ("junk.spv", b"junk"), ("last.dxil", shader)]);
    file[200] ^= 0xFF;
    let outcomes: Vec<_> =
        entries(file).iter().map(|entry| (entry.place(), entry.content.is_ok())).collect();
    assert_eq!(outcomes[0], ("first.dxil".to_owned(), false));
    assert!(outcomes.ends_with(&[("junk.spv".to_owned(), false), ("last.dxil".to_owned(), true)]));
}

#[test]
fn limits_are_named() {
    let nested = |depth| (0..depth).fold(shaders().remove(0), |inner, _| gzip(&inner));
    assert_eq!(found(nested(4)).len(), 1);
    assert!(refusal(nested(5)).contains("deeper than the limit of 4"));

    let mut huge = zip(&[("a", b"a")]);
    let directory = huge.windows(4).position(|tag| tag == b"PK\x01\x02").unwrap();
    huge[directory + 24..][..4].copy_from_slice(&0x7000_0000_u32.to_le_bytes());
    assert!(refusal(huge).contains("unpacks to more than the limit"));
}

#[test]
fn near_misses_name_their_cause() {
    let as_text = String::from_utf8_lossy(&shaders()[0]).into_owned();
    let cases: [(Vec<u8>, &str); 9] = [
        ("float4 main() : SV_Target { return 1; }".into(), "HLSL source"),
        (utf16("#version 450\r\nvoid main() {}"), "GLSL source"),
        ("MTLB\x01\0\x02\0".into(), "Metal library"),
        (
            "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n".into(),
            "git lfs pull",
        ),
        (utf16(&as_text), "file/text-mode"),
        ("\x1B[34m%1\x1B[0m = OpTypeVoid\n".into(), "colour codes"),
        (format!("{}\x1B[0m", "plain words\n".repeat(9)).into(), "colour codes"),
        ("; a\0b\nOpCapability Shader\n".into(), "zero byte"),
        (zip(&[("a.txt", b"words")]), "zip archive holds no shader"),
    ];
    for (file, cause) in cases {
        let message = refusal(file);
        assert!(message.contains(cause), "{message}");
    }
    for shader in shaders().iter().filter(|shader| shader.contains(&b'\n')) {
        let ruined = shader.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
        assert_eq!(
            Document::open(ruined).unwrap().diagnostics().listed()[0].code,
            "file/text-mode"
        );
    }
}

#[test]
fn a_stray_signature_is_no_shader() {
    for shader in shaders() {
        let file = [&[9; 7], &shader[..4], &[0; 64], &shader[..shader.len() / 2 / 4 * 4], &[0; 4]]
            .concat();
        let is_module_without_code = shader.starts_with(&[3, 2]);
        assert!(is_module_without_code || refusal(file).starts_with("file/unknown-format"));
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn shaders_are_found_among_any_bytes(
        pieces in prop::collection::vec(
            (prop::collection::vec(any::<u8>(), 0..90), prop::sample::select(shaders())),
            2..5,
        ),
    ) {
        let (mut file, mut expected) = (Vec::new(), Vec::new());
        for (noise, shader) in pieces {
            file.extend(noise);
            expected.push((Some(file.len() as u32), shader.clone()));
            file.extend(shader);
        }
        let found: Vec<_> = entries(file).into_iter().map(|it| (it.offset, it.content.unwrap().to_vec())).collect();
        prop_assert!(found == expected);
    }

    #[test]
    fn a_saved_name_is_one_harmless_component(name in r"([/\\.:\x00\x1b é*-]|con|NUL|COM1|x){0,8}") {
        let stem = file_stem("in.zip", &Entry { path: vec![name], offset: None, content: Ok(bytes::Bytes::new()) });
        prop_assert!(stem.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_'), "{stem}");
        prop_assert!(stem.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c)));
        prop_assert!(!["con", "nul", "com1"].contains(&stem.to_lowercase().split('.').next().unwrap()));
    }

    #[test]
    fn any_text_gets_an_answer(text in r#"(0x|44|58|[0-9a-f*|:=é\[\]{},/"\\-]| |\n){0,120}"#) {
        prop_assert_eq!(entries(text).len(), 1);
    }
}
