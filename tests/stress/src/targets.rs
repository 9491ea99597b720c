//! Each way in for hostile bytes: where its seeds come from, and what is run on them.

use bytes::Bytes;
use shaderscope::intake::{Origin, file_stem, unpack};
use shaderscope::model::{Format, Span};
use shaderscope::{AssemblyOptions, Document, assemble};

use crate::build::{container, dxil_part, words};
use crate::views::some_views;

pub struct Target {
    pub name: &'static str,
    /// The inputs that a sound shader gives.
    pub seeds: fn(&Document) -> Vec<Vec<u8>>,
    pub run: fn(&[u8]),
}

pub const TARGETS: [Target; 12] = [
    Target { name: "spirv", seeds: |it| whole(it, &[Format::Spirv]), run: shader },
    Target { name: "d3d9", seeds: |it| whole(it, &[Format::D3d9]), run: shader },
    Target { name: "pdb", seeds: |it| whole(it, &[Format::Pdb]), run: shader },
    Target { name: "container", seeds: |it| whole(it, &[Format::Dxbc, Format::Dxil]), run: shader },
    // These three are given one part's contents, so that no size has to be kept right.
    Target {
        name: "dxil",
        seeds: |it| bodies(it, &["DXIL", "ILDB", "STAT"], 24, b"BC"),
        run: |bitcode| shader(&container(&[(*b"DXIL", dxil_part(bitcode))])),
    },
    Target {
        name: "sm4",
        seeds: |it| bodies(it, &["SHDR", "SHEX"], 0, b""),
        run: |code| {
            let mut code = code.to_vec();
            let length = words(&[code.len() as u32 / 4]);
            code.get_mut(4..8).into_iter().for_each(|old| old.copy_from_slice(&length));
            shader(&container(&[(*b"SHEX", code)]));
        },
    },
    Target {
        name: "root_signature",
        seeds: |it| bodies(it, &["RTS0"], 0, b""),
        run: |body| shader(&container(&[(*b"RTS0", body.to_vec())])),
    },
    Target { name: "spirv_text", seeds: |it| texts(it, it.format() == Format::Spirv), run: text },
    Target { name: "d3d9_text", seeds: |it| texts(it, it.format() == Format::D3d9), run: text },
    Target {
        name: "sm4_text",
        seeds: |it| texts(it, has(it, "SHDR") || has(it, "SHEX")),
        run: text,
    },
    Target {
        name: "root_signature_text",
        seeds: |it| texts(it, has(it, "RTS0") && it.parts().len() == 1),
        run: text,
    },
    Target { name: "intake", seeds: |it| crate::wrappings::of(it.bytes()), run: intake },
];

pub fn run(name: &str, input: &[u8]) {
    (TARGETS.iter().find(|target| target.name == name).expect("a target's name").run)(input);
}

fn whole(document: &Document, formats: &[Format]) -> Vec<Vec<u8>> {
    Vec::from_iter(formats.contains(&document.format()).then(|| document.bytes().to_vec()))
}

fn has(document: &Document, tag: &str) -> bool {
    document.parts().iter().any(|part| part.value == tag)
}

/// What follows `skip` bytes of the parts with these tags, if it starts with `magic`.
fn bodies(document: &Document, tags: &[&str], skip: usize, magic: &[u8]) -> Vec<Vec<u8>> {
    let parts = document.parts().into_iter().filter(|part| tags.contains(&&*part.value));
    let bodies = parts.filter_map(|part| document.bytes()[part.span.range()].get(8 + skip..));
    bodies.filter(|body| body.starts_with(magic)).map(<[u8]>::to_vec).collect()
}

fn texts(document: &Document, is_wanted: bool) -> Vec<Vec<u8>> {
    let listings = is_wanted.then(|| [document.listing(), document.lossless_listing()]);
    let without_indents = |text: String| {
        text.lines().flat_map(|line| [line.trim_start(), "\n"]).collect::<String>().into_bytes()
    };
    listings.into_iter().flatten().flatten().map(|it| without_indents(it.to_text())).collect()
}

fn shader(file: &[u8]) {
    let mut file = file.to_vec();
    // A wrong checksum is an error, and some checks wait for a container that has none.
    if let [b'D', b'X', b'B', b'C', rest @ ..] = &mut file[..] {
        rest.iter_mut().take(16).for_each(|byte| *byte = 0);
    }
    Document::open(file).iter().for_each(some_views);
}

fn text(file: &[u8]) {
    let assembled = assemble(file, &AssemblyOptions::default());
    if str::from_utf8(file).is_ok() {
        for problem in assembled.diagnostics.listed() {
            assert!(Span::of(file).covers(problem.span), "outside the text: {problem:?}");
        }
    }
    Document::open(file.to_vec()).iter().for_each(some_views);
}

fn intake(file: &[u8]) {
    for entry in unpack(Bytes::copy_from_slice(file), Origin::Chosen).into_iter().take(4) {
        let stem = file_stem("file", &entry);
        assert!(!stem.starts_with('.') && !stem.contains(['/', '\\', ':']), "{stem}");
        entry.content.and_then(Document::open).iter().for_each(some_views);
    }
}
