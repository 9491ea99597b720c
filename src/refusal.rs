//! Why some bytes are no shader, or what has ruined one, said so that the user can act on it.

use crate::Document;
use crate::assembly::{decode, is_text, spoiler};
use crate::model::{Diagnostic, Span, codes, counted};

codes! {
    EMPTY = "file/empty": "The file has no bytes.";
    TEXT = "file/text": "The file is source code or other text, with no compiled shader in it.";
    LFS = "file/lfs-pointer": "The file is a Git LFS pointer, which stands in for the real one.";
    METAL = "file/metal": "The file is a Metal library.";
    pub(crate) NO_SHADER = "file/no-shader": "An effect or an archive holds no shader.";
    TEXT_MODE = "file/text-mode": "The binary was saved or copied as text, which changed its bytes.";
    UNKNOWN = "file/unknown-format": "The file starts with no known signature, and holds no shader.";
}

pub fn explain(bytes: &[u8]) -> Diagnostic {
    let start = &bytes[..bytes.len().min(4)];
    let text = decode(&bytes[..bytes.len().min(1 << 14)]);
    let (code, message) = match start {
        [] => (EMPTY, "The file is empty".to_owned()),
        b"MTLB" => (METAL, "The file is a Metal library, a format that is not read".to_owned()),
        [_, _, 0xFF, 0xFE] => (NO_SHADER, "The file is a Direct3D effect, which may hold shaders but is not one".to_owned()),
        _ if text.starts_with("version https://git-lfs") => {
            (LFS, "The file is a Git LFS pointer, not the shader itself: run `git lfs pull`".to_owned())
        }
        _ if Document::recognises(text.as_bytes()) => {
            let remedy = "have the compiler write the file, instead of redirecting its output";
            (TEXT_MODE, format!("The shader was saved as Unicode text, which loses bytes: {remedy}"))
        }
        _ if let Some(cause) = spoiler(&text) => (TEXT, format!("The file {cause}")),
        _ if is_text(bytes) => (TEXT, match language(&text) {
            Some((name, compilers)) => format!("The file is {name} source text: compile it first, with {compilers}"),
            None => "The file is text with no compiled shader in it, as an array, as hex or as base64".to_owned(),
        }),
        _ if start.len() < 4 => {
            (UNKNOWN, format!("The file has only {}, too few to tell its format", counted(start.len(), "byte")))
        }
        _ => {
            let found = start.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" ");
            let known = "a DirectX container starts with `DXBC`, and SPIR-V with `03 02 23 07`";
            (UNKNOWN, format!("The file starts with `{found}`, which is no known format: {known}"))
        }
    };
    Diagnostic::error(code, Span::of(start), message)
}

fn language(text: &str) -> Option<(&'static str, &'static str)> {
    let languages: [(_, _, &[&str]); 4] = [
        (
            "GLSL",
            "`glslang` or `glslc`",
            &["#version ", "gl_Position", "gl_Frag", "layout(", "layout ("],
        ),
        ("Metal", "Apple's tools, whose output is not read here", &["metal_stdlib"]),
        ("WGSL", "`naga` or `tint`", &["@vertex", "@fragment", "@compute"]),
        ("HLSL", "`dxc` or `fxc`", &["SV_", "cbuffer ", "float4", "numthreads", "register("]),
    ];
    let found =
        languages.into_iter().find(|(.., signs)| signs.iter().any(|sign| text.contains(sign)));
    found.map(|(name, compilers, _)| (name, compilers))
}

/// For a shader with errors: whether it is whole again once a text-mode copy is undone.
pub fn text_mode_damage(bytes: &[u8]) -> Option<Diagnostic> {
    let first = memchr::memchr(b'\n', bytes)?;
    if !memchr::memchr_iter(b'\n', bytes).all(|at| bytes[..at].ends_with(b"\r")) {
        return None;
    }
    let is_added = |at: usize| bytes[at..].starts_with(b"\r\n");
    let undone: Vec<u8> =
        (0..bytes.len()).filter(|&at| !is_added(at)).map(|at| bytes[at]).collect();
    (Document::measure(&undone) == Ok(undone.len())).then(|| {
        let message = "Every byte `0A` has become `0D 0A`, so the file was written or copied in text mode: \
                       get it again in binary mode, and mark it `binary` for Git";
        Diagnostic::error(TEXT_MODE, Span::new(first as u32 - 1, 2), message)
    })
}
