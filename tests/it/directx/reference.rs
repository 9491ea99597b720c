//! Intact shaders, against what Microsoft's and LLVM's tools say of them.

use std::collections::BTreeSet;

use serde_json::Value;
use shaderscope::model::{Checksum, Children, Kind, Matrix, SignatureElement};

use super::*;

pub fn has_unknown_bytes(nodes: &Children) -> bool {
    nodes.iter().any(|node| node.kind == Kind::Unknown || has_unknown_bytes(&node.children))
}

#[test]
fn what_the_compilers_wrote_has_no_problem_and_no_unknown_byte() {
    for name in fixtures_with("") {
        let document = open(fixture(&name));
        assert_eq!(problems(&document), [], "{name}");
        assert!(!has_unknown_bytes(&document.outline()), "{name}");
    }
}

#[test]
fn signatures_match_reflection() {
    let precisions = [(1, "min16float"), (2, "min10float"), (4, "min16int"), (5, "min16uint")];
    for name in fixtures_with(".reflect.json") {
        let reference: Value =
            serde_json::from_slice(&fixture(&format!("{name}.reflect.json"))).unwrap();
        let interface = open(fixture(&name)).interface();
        // DXC's reflection words a domain shader's patch constants as if they were outputs.
        let patch_is_input = interface.stage.as_deref() == Some("domain") && name.ends_with("dxbc");
        for (ours, key, is_input) in [
            (interface.inputs, "InputParameters", true),
            (interface.outputs, "OutputParameters", false),
            (interface.patch_constants, "PatchConstantParameters", patch_is_input),
        ] {
            let theirs = reference[key].as_array().unwrap().iter().map(|element| {
                let number = |key: &str| element[key].as_u64().unwrap() as u32;
                let (mask, usage) = (number("Mask"), number("ReadWriteMask"));
                let used = mask & if is_input { usage } else { !usage };
                let precision = precisions.iter().find(|it| it.0 == number("MinPrecision"));
                (
                    element["SemanticName"].as_str().unwrap().to_uppercase(),
                    [number("SemanticIndex"), number("Stream"), number("Register"), mask, used],
                    ["unknown", "uint", "int", "float"][number("ComponentType") as usize]
                        .to_owned(),
                    precision.map(|it| it.1.to_owned()),
                )
            });
            let ours = ours.into_iter().map(|it: SignatureElement| {
                let register = it.register.value.unwrap_or(u32::MAX);
                let (mask, used) = (it.mask.value.into(), it.used_mask.value.into());
                let numbers = [it.index.value, it.stream.value, register, mask, used];
                (
                    it.name.value.to_uppercase(),
                    numbers,
                    it.component_type.value,
                    it.min_precision.value,
                )
            });
            assert_eq!(ours.collect::<BTreeSet<_>>(), theirs.collect(), "{name}: {key}");
        }
    }
}

/// The set bits of each table that has any, as (row, column).
type Tables = Vec<BTreeSet<(usize, usize)>>;

fn listed_dependencies(listing: &str) -> Tables {
    let numbers = |text: &str| -> Vec<usize> {
        text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
    };
    let mut tables = Tables::new();
    for (head, list) in listing.lines().filter_map(|line| line.split_once(':')) {
        if head.contains("dependent on ViewId") {
            tables.push(numbers(list).into_iter().map(|output| (0, output)).collect());
        } else if head.contains("contributing") {
            tables.push(BTreeSet::new());
        } else if head.contains("depends on") {
            let bits = numbers(list).into_iter().map(|input| (input, numbers(head)[0]));
            tables.last_mut().unwrap().extend(bits);
        }
    }
    tables.retain(|table| !table.is_empty());
    tables
}

fn set_bits(matrix: &Matrix) -> BTreeSet<(usize, usize)> {
    let squares =
        (0..matrix.rows.len()).flat_map(|row| (0..matrix.columns.len()).map(move |it| (row, it)));
    squares.filter(|&(row, column)| matrix.is_set(row, column)).collect()
}

#[test]
fn dependency_tables_match_the_compilers_listing() {
    for name in fixtures_with(".viewid.txt") {
        let listing = String::from_utf8(fixture(&format!("{name}.viewid.txt"))).unwrap();
        let matrices = open(fixture(&name)).interface().pipeline_state.unwrap().matrices;
        let ours: Tables = matrices.iter().map(set_bits).filter(|it| !it.is_empty()).collect();
        assert_eq!(ours, listed_dependencies(&listing), "{name}");
    }
}

#[test]
fn a_mapping_row_names_its_semantic_and_its_registers() {
    // The listing says that output 35 depends on input 41, which is TAIL's y.
    let document = open(fixture("views.hs_6_1.dxil"));
    let row = row(&document, &["PSV0", "Input → output map", "TAIL0.y"]);
    assert_eq!(row.value.to_string(), "o8.w");
    assert_eq!(document.bytes()[row.span.range()], words(&[0, 1 << 3]));
}

#[test]
fn a_name_offset_links_to_its_text() {
    let document = open(fixture(VERTEX));
    let pointer = row(&document, &["OSG1", "Elements", "SV_Position", "Name offset"]);
    assert_eq!(&document.bytes()[pointer.link.unwrap().range()], b"SV_Position\0");
}

#[test]
fn runtime_information_matches_llvm() {
    let cases = [
        ("stages.hs_6_0.val1_0.dxil", 0, "Input control points", "16"),
        ("stages.hs_6_0.val1_0.dxil", 0, "Tessellator domain", "quad"),
        ("stages.hs_6_0.val1_0.dxil", 0, "Tessellator output", "counter-clockwise triangle"),
        ("views.hs_6_1.val1_1.dxil", 1, "Uses the view ID", "yes"),
        ("views.gs_6_1.dxil", 3, "Input primitive", "line"),
        ("views.gs_6_1.dxil", 3, "Output streams", "0, 1, 2, 3"),
        ("views.gs_6_1.dxil", 3, "Maximum vertices", "5"),
        ("views.gs_6_1.dxil", 3, "Entry point", "gs"),
        ("waves.cs_6_8.dxil", 3, "Wave size", "16 to 64 lanes"),
        ("waves.cs_6_8.dxil", 3, "Thread group", "16 × 4 × 2"),
    ];
    for (name, version, label, value) in cases {
        let state = open(fixture(name)).interface().pipeline_state.unwrap();
        assert_eq!(
            (state.version, values(state.facts, label)),
            (version, vec![value.into()]),
            "{name}"
        );
    }
}

#[test]
fn bindings_match_the_compilers_listing() {
    let ranges =
        open(fixture("resources.ps_6_6.dxil")).interface().pipeline_state.unwrap().resources;
    let describe = |at: usize| {
        let it = &ranges[at];
        let shape = &it.shape.as_ref().unwrap().value;
        (it.kind.value.as_str(), shape.as_str(), it.space.value, it.lower.value, it.upper.value)
    };
    assert_eq!(ranges.len(), 23);
    assert_eq!(describe(0), ("sampler", "SamplerState", 1000, 1, 3));
    assert_eq!(describe(15), ("typed SRV", "Texture2D", 1, 8, u32::MAX));
    assert_eq!(describe(19), ("structured UAV with counter", "StructuredBuffer", 0, 2, 2));
}

#[test]
fn the_overview_names_compiler_features_and_debug_file() {
    let doubles = open(fixture("doubles.cs_5_0.dxbc"));
    assert_eq!(doubles.overview().title, "Direct3D 11 compute shader");
    assert_eq!(overview(&doubles, "Compiler"), ["Microsoft (R) HLSL Shader Compiler 10.1"]);
    let features = [
        "Double-precision floats",
        "Double-precision extensions of Direct3D 11.1",
        "Shader extensions of Direct3D 11.1",
    ];
    assert_eq!(overview(&doubles, "Feature"), features);

    let waves = open(fixture("waves.cs_6_8.dxil"));
    assert_eq!(overview(&waves, "Feature"), ["Wave operations"]);
    assert_eq!(
        overview(&waves, "Shader hash"),
        ["0c197ab78951a698b60a9857152e0342 (matches the bitcode)"]
    );

    let private = open(fixture("basic.ps_6_0.private.dxil"));
    assert_eq!(overview(&private, "Debug name"), ["869eb03a7f13c6ec24642fe0f216b964.pdb"]);
}

#[test]
fn the_checksum_has_four_states() {
    let state = |bytes| open(bytes).interface().checksum.unwrap();
    let filled = |byte| {
        let mut bytes = fixture(VERTEX);
        bytes[4..20].fill(byte);
        bytes
    };
    assert_eq!(state(fixture(VERTEX)), Checksum::Valid);
    assert_eq!(state(fixture("basic.ps_6_0.unsigned.dxil")), Checksum::Unsigned);
    assert_eq!(
        [1, 2, 3].map(filled).map(state),
        [Checksum::Bypass, Checksum::Bypass, Checksum::Wrong]
    );
    let debug = overview(&open(fixture("messages.cs_5_0.dxbc")), "Checksum");
    assert!(debug[0].ends_with("(valid, debug variant)"), "{debug:?}");
}
