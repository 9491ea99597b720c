//! What is inside DXIL, against DXC's listing, reflection and debug information.

use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::Value;
use shaderscope::model::Printer;

use super::*;
use crate::common::seeded;

const DEBUG: &str = "basic.ps_6_0.debug.dxil";

fn json(name: &str) -> Value {
    serde_json::from_slice(&fixture(name)).unwrap()
}

fn printed(document: &Document) -> Printer {
    let mut printer = Printer::linked();
    document.listing().iter().for_each(|it| it.print(0..it.line_count(), &mut printer));
    printer
}

#[test]
fn the_listing_is_that_of_dxc() {
    fn code(text: &str) -> Vec<&str> {
        let lines = text.lines().filter(|line| !line.starts_with([';', '\0']) && !line.is_empty());
        lines.map(|line| line.split(" ; var:").next().unwrap()).collect()
    }
    let expected = String::from_utf8(fixture(&format!("{DEBUG}.ll"))).unwrap();
    assert_eq!(code(printed(&open(fixture(DEBUG))).text()), code(&expected));
}

#[test]
fn lines_lead_to_their_bits_and_back_and_hints_name_things() {
    let document = open(fixture(DEBUG));
    let (listing, printer) = (document.listing().unwrap(), printed(&document));
    for (number, line) in printer.lines().iter().enumerate() {
        if printer.text()[line.text.clone()].starts_with("  ") {
            let bit = u64::from(line.span.offset) * 8 + u64::from(line.bits.unwrap().offset);
            assert_eq!(listing.line_at_bit(bit), Some(number));
        }
    }
    let tokens = printer.lines().iter().flat_map(|line| &line.tokens);
    let hints: Vec<_> = tokens.filter_map(|token| token.hint.as_deref()).collect();
    for hint in ["Texture2D albedo (t0)", "float TEXCOORD0.y", "SV_Target.w"] {
        assert!(hints.contains(&hint), "{hint}");
    }
}

#[test]
fn sources_and_arguments_are_those_that_dxc_reports() {
    let (document, expected) = (open(fixture(DEBUG)), json(&format!("{DEBUG}.debug.json")));
    let sources = document.sources();
    let texts: Vec<_> = sources.files.iter().map(|file| Some(&*file.text)).collect();
    let files = expected["Sources"].as_array().unwrap().iter();
    assert_eq!(texts, files.map(|file| file["Content"].as_str()).collect::<Vec<_>>());
    let pairs = expected["ArgPairs"].as_array().unwrap().iter();
    let words = pairs.flat_map(|pair| {
        [pair[0].as_str().map(|name| format!("-{name}")), pair[1].as_str().map(str::to_owned)]
    });
    assert_eq!(overview(&document, "Arguments"), [words.flatten().collect::<Vec<_>>().join(" ")]);

    let line = printed(&document).text().lines().position(|it| it.contains("%Rsqrt =")).unwrap();
    assert_eq!(sources.run_at(line as u32).map(|run| (run.file, run.line)), Some((1, 3)));
}

#[test]
fn constant_buffers_are_laid_out_as_dxc_reflects_them() {
    let buffers = open(fixture("layout.ps_6_0.dxil")).interface().buffers;
    let expected = json("layout.ps_6_0.dxil.reflect.json");
    for buffer in
        expected["ConstantBuffers"].as_array().unwrap().iter().filter(|it| it["Type"] == 0)
    {
        let found = buffers.iter().find(|it| buffer["Name"] == it.name).unwrap();
        let members =
            found.members.iter().map(|it| format!("{:?} {} {}", it.name, it.offset, it.size));
        let variables = buffer["Variables"].as_array().unwrap().iter();
        let variables =
            variables.map(|it| format!("{} {} {}", it["Name"], it["StartOffset"], it["Size"]));
        assert_eq!(members.collect::<Vec<_>>(), variables.collect::<Vec<_>>());
    }
}

#[test]
fn a_stripped_shader_keeps_its_bindings_and_says_why_they_have_no_names() {
    let interface = open(fixture("basic.ps_6_0.stripped.dxil")).interface();
    assert_eq!(interface.resources.len(), 4);
    assert!(interface.resources_note.unwrap().contains("stripped"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn flipped_bits_leave_every_view_readable(flips in prop::collection::vec(any::<Index>(), 1..4)) {
        let mut bytes = fixture(DEBUG);
        for flip in flips {
            let bit = 32 + flip.index(bytes.len() * 8 - 32);
            bytes[bit / 8] ^= 1 << (bit % 8);
        }
        let document = open(bytes);
        let _ = (document.overview(), document.sources(), printed(&document));
        for (code, span) in problems(&document) {
            prop_assert!(Span::of(document.bytes()).covers(span), "{code} points outside the file");
        }
    }
}
