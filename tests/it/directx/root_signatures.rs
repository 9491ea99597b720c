//! Root signatures: reading, checking and compiling.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use shaderscope::model::{Checksum, RegisterClass, RootParameterKind};
use shaderscope::{AssemblyOptions, RootSignatureVersion as Version};

use super::writing::{assembled, assembled_with, errors, fixture_text, lossless_text};
use super::*;
use crate::common::seeded;

const PARAMETERS: &str = "parameters.1_1.rts0";

fn compiled(text: &str, version: Version) -> Vec<u8> {
    assembled_with(
        text,
        &AssemblyOptions { root_signature_version: Some(version), ..Default::default() },
    )
}

fn string_of(bytes: Vec<u8>) -> String {
    open(bytes).interface().root_signature.unwrap().text
}

#[test]
fn strings_compile_to_microsofts_bytes() {
    let later =
        ["parameters", "samplers", "volatility", "flags", "empty"].map(|it| (it, Version::V1_1));
    for (name, version) in later.into_iter().chain([("parameters", Version::V1_0)]) {
        let expected = fixture(&format!("{name}.{}.rts0", version.name().replace('.', "_")));
        let source = fixture_text(&format!("{name}.hlsl"));
        let among_code = format!("float4 a;\n{source}\nvoid main() {{}}").replace('\n', "\r\n");
        // Nothing marks an empty macro among others as a root signature.
        let among_code = (name != "empty").then_some(among_code);
        for text in [source.replace('\n', "\r"), source, string_of(expected.clone())]
            .into_iter()
            .chain(among_code)
        {
            assert_eq!(compiled(&text, version), expected, "{text}");
        }
        assert_eq!(assembled(&lossless_text(expected.clone())), expected);
        assert_eq!(problems(&open(expected)), []);
    }
}

#[test]
fn version_1_2_has_the_body_that_llvm_writes() {
    let expected = fixture("samplers.1_2.rts0");
    let text = string_of(expected.clone());
    assert!(text.contains("STATIC_BORDER_COLOR_OPAQUE_WHITE_UINT, flags=UINT_BORDER_COLOR)"));
    assert_eq!(split(&compiled(&text, Version::V1_2)), split(&expected));
    assert_eq!(errors("StaticSampler(s0, flags=UINT_BORDER_COLOR)"), ["1:19 flags"]);
}

#[test]
fn the_model_says_what_is_bound() {
    let signature = open(fixture(PARAMETERS)).interface().root_signature.unwrap();
    assert_eq!(signature.denied_stages.value, ["hull"]);
    assert_eq!(signature.parameters[0].kind, RootParameterKind::Constants(7));
    let table = &signature.parameters[4];
    assert_eq!(table.visibility.value, Some("domain"));
    let range = table.ranges[3];
    let bound = (range.class, range.space.value, range.first.value, range.count.value);
    assert_eq!(bound, (RegisterClass::ShaderResource, 5, 16, None));
}

#[test]
fn it_goes_into_a_shader() {
    let options = AssemblyOptions { into: Some(fixture(VERTEX).into()), ..Default::default() };
    let interface = open(assembled_with("cbv(B1)", &options)).interface();
    assert_eq!(interface.root_signature.unwrap().text, "CBV(b1)");
    assert_eq!(
        (interface.stage.as_deref(), interface.checksum),
        (Some("vertex"), Some(Checksum::Valid))
    );
}

#[test]
fn broken_rules_are_named() {
    for (text, expected) in [
        (
            "DescriptorTable(SRV(t0, numDescriptors=4)), SRV(t3, visibility=SHADER_VISIBILITY_PIXEL)",
            "overlap",
        ),
        (
            "SRV(t3, visibility=SHADER_VISIBILITY_HULL), SRV(t3, visibility=SHADER_VISIBILITY_PIXEL)",
            "",
        ),
        ("RootConstants(num32BitConstants=1, b0), CBV(b0, space=1)", ""),
        ("DescriptorTable(SRV(t0), Sampler(s0))", "mixed-table"),
        ("DescriptorTable(Sampler(s0, flags=DATA_STATIC))", "illegal-flags"),
        ("CBV(b0, flags=DATA_STATIC | DATA_VOLATILE)", "illegal-flags"),
        ("DescriptorTable(SRV(t0, numDescriptors=unbounded), UAV(u0))", "range-overflow"),
        ("StaticSampler(s0, maxAnisotropy=17)", "illegal-value"),
        ("RootConstants(num32BitConstants=63, b0), CBV(b1)", "too-costly"),
    ] {
        let bytes = assembled(&format!("// Root signature, lossless, version 1.1\n{text}"));
        let codes = Vec::from_iter(problems(&open(bytes)).into_iter().map(|(code, _)| code));
        assert_eq!(codes.join(" ").trim_start_matches("root-signature/"), expected, "{text}");
    }
}

#[test]
fn an_unknown_parameter_hides_no_other() {
    let bytes = edited(PARAMETERS, b"RTS0", |body| body[24] = 9);
    let document = assert_problems(bytes, &[("root-signature/illegal-value", 68, 4)]);
    assert_eq!(document.interface().root_signature.unwrap().parameters[4].ranges.len(), 4);
}

#[test]
fn every_error_stands_at_its_place() {
    let text = "#define RS \"CBV(t0), \" \\\n  \"SRV(t1, spase=1), UAV()\"";
    assert_eq!(errors(text), ["1:17 t0", "2:12 spase", "2:22 UAV()"]);
    assert_eq!(errors("CBV(b0),\nCBV(b0)"), ["2:5 b0"]);
}

/// With `#` for a register that no other element has.
fn element() -> impl Strategy<Value = String> {
    let visibility = select(&["", ", visibility=SHADER_VISIBILITY_MESH"][..]);
    let start = prop_oneof![
        (1..4_u32).prop_map(|count| format!("RootConstants(num32BitConstants={count}, b#")),
        (1..99_u32).prop_map(|space| format!("UAV(u#, space={space}")),
        (2..9_u32, 0..99_u32).prop_map(|(n, at)| format!(
            "DescriptorTable(SRV(t#, numDescriptors={n}), CBV(b#, offset={at})"
        )),
        (1..999_u16).prop_map(|lod| format!("StaticSampler(s#, minLOD={}", f32::from(lod) / 7.0)),
    ];
    (start, visibility).prop_map(|(start, visibility)| format!("{start}{visibility})"))
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn generated_strings_round_trip(elements in prop::collection::vec(element(), 1..12), version in select(&Version::ALL[..])) {
        let numbered = elements.iter().enumerate().map(|(at, it)| it.replace('#', &(at * 10).to_string()));
        let mut elements = Vec::from_iter(numbered);
        elements.sort_by_key(|element| element.starts_with("Static"));
        let bytes = compiled(&elements.join(", "), version);
        prop_assert_eq!(string_of(bytes.clone()), elements.join(", "));
        prop_assert_eq!(assembled(&lossless_text(bytes.clone())), bytes);
    }

    #[test]
    fn a_slip_of_the_pen_is_located(at: Index, slip in "[ -~é\n]{1,2}") {
        let mut text = fixture_text("parameters.hlsl");
        text.insert_str(at.index(text.len()), &slip);
        let result = shaderscope::assemble(text.as_bytes(), &AssemblyOptions::default());
        for problem in result.diagnostics.listed() {
            prop_assert!(text.get(problem.span.range()).is_some(), "{problem:?}");
        }
    }
}
