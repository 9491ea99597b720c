//! RDAT, against DXC's reflection, its listing and the libraries' HLSL.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use serde_json::{Value, json};
use shaderscope::model::Body;

use super::*;
use crate::common::seeded;

const RAYS: &str = "libraries/rays.lib_6_6.dxil";
const GRAPH: &str = "libraries/graph.lib_6_8.dxil";
const LIBRARIES: &[&str] =
    &[RAYS, GRAPH, "libraries/exports.lib_6_3.dxil", "libraries/shadow.lib_6_3.old.dxil"];

fn pairs(facts: &[Fact]) -> Vec<String> {
    facts.iter().map(|fact| format!("{} = {}", fact.label, fact.value)).collect()
}

#[test]
fn exports_match_reflection() {
    // D3D12_SHADER_VERSION_TYPE
    let kinds = "pixel|vertex|geometry|hull|domain|compute|library|ray generation|intersection|\
                 any hit|closest hit|miss|callable|mesh|amplification|node";
    for name in LIBRARIES {
        let reference: Value =
            serde_json::from_slice(&fixture(&format!("{name}.reflect.json"))).unwrap();
        let text = |value: &Value| value["Name"].as_str().unwrap().to_owned();
        let theirs = reference["Functions"].as_array().unwrap().iter().map(|function| {
            let kind = function["Desc"]["Version"].as_u64().unwrap() as usize >> 16;
            let resources = function["BoundResources"].as_array().unwrap().iter().map(text);
            let kind = kinds.split('|').nth(kind).unwrap().to_owned();
            (text(&function["Desc"]), kind, BTreeSet::from_iter(resources))
        });
        let document = assert_problems(fixture(name), &[]);
        let ours = document.interface().exports.into_iter().map(|it| {
            (it.mangled_name.value, it.kind.value, BTreeSet::from_iter(it.resources.value))
        });
        assert_eq!(BTreeSet::from_iter(ours), BTreeSet::from_iter(theirs), "{name}");
        assert!(!reference::has_unknown_bytes(&document.outline()), "{name}");
    }
}

#[test]
fn json_and_the_sheet_give_payload_and_attribute_sizes() {
    let interface = open(fixture(RAYS)).interface();
    let json = serde_json::to_value(&interface).unwrap();
    let sizes = |name: &str| {
        let export = json["exports"].as_array().unwrap().iter().find(|it| it["name"] == name);
        json!([export.unwrap()["payload_size"], export.unwrap()["attribute_size"]])
    };
    // A float3 and a float; barycentrics; a float3; two of them.
    assert_eq!(sizes("leafHit"), json!([16, 8]));
    assert_eq!(sizes("sphereHit"), json!([16, 12]));
    assert_eq!(sizes("lambert"), json!([24, 0]));

    let sheet = interface.extra_sheets.iter().find(|sheet| sheet.title == "Exports").unwrap();
    let Body::Table(table) = &sheet.sections[0].body else { panic!("no table") };
    let row = table.rows.iter().find(|row| row.cells[0].text == "sphereHit").unwrap();
    assert_eq!(row.cells[3].text, "12 B");
    assert_eq!(word(&fixture(RAYS), row.cells[3].span.offset), 12);
}

#[test]
fn subobjects_match_the_listing() {
    let subobjects = open(fixture(RAYS)).interface().subobjects;
    let settings =
        |name| pairs(&subobjects.iter().find(|it| it.name.value == name).unwrap().settings);
    assert_eq!(subobjects.len(), 8);
    assert_eq!(
        settings("leafGroup"),
        ["Geometry = triangles", "Any hit = leafAnyHit", "Closest hit = leafHit"]
    );
    assert_eq!(
        settings("sphereRoot"),
        ["Subobject = localRoot", "Exports = sphereGroup, sphereTest"]
    );
    assert_eq!(settings("sizes"), ["Largest payload = 16", "Largest attributes = 12"]);
    assert_eq!(settings("depth"), ["Recursion depth = 2", "Flags = skip procedural primitives"]);
    assert!(settings("localRoot")[0].contains("RootConstants(num32BitConstants=4, b1)"));
}

#[test]
fn a_node_has_its_attributes() {
    let exports = open(fixture(GRAPH)).interface().exports;
    let node = |name| pairs(&exports.iter().find(|it| it.name.value == name).unwrap().node);
    for (name, expected) in [
        ("classify", "Largest dispatch grid = 16, 8, 1"),
        ("shadeMetal", "Id = shade[2]"),
        ("shadeMetal", "Recursion depth = 3"),
        ("observe", "Shares the input of = classify"),
        ("tick", "Launch = coalescing"),
        ("tick", "Inputs = Type: EmptyNodeInput; Most records: 4"),
    ] {
        assert!(node(name).iter().any(|it| it == expected), "{name}: {:?}", node(name));
    }
}

#[test]
fn the_tables_of_the_work_graph_preview_are_read() {
    // One function of 56 bytes with its node last, and the nodes as type 20.
    let function = [0, 0, u32::MAX, u32::MAX, 15, 0, 0, 0, 0, 0, 0xF0068, 0, u32::MAX, 0];
    let data = [
        words(&[16, 3, 20, 32, 104]),
        [words(&[1, 4]), b"top\0".to_vec()].concat(),
        [words(&[4, 64, 1, 56]), words(&function)].concat(),
        words(&[20, 28, 1, 20, 3, 0, u32::MAX, u32::MAX, u32::MAX]),
    ];
    let document = assert_problems(assemble(&[(*b"RDAT", data.concat())]), &[]);
    let node = pairs(&document.interface().exports[0].node);
    assert_eq!(node, ["Launch = thread", "Group-shared bytes = 0"]);
}

#[test]
fn a_stray_reference_is_reported_and_the_export_stays() {
    let bytes = assemble(&split(&fixture(RAYS)));
    let camera = |label| row(&open(bytes.clone()), &["RDAT", "Functions", "camera", label]);
    let resources = camera("Resources");
    let (array, element) = (resources.span.offset, resources.link.unwrap().offset + 4);
    for (at, code) in [
        (array, "rdat/reference"),
        (element, "rdat/reference"),
        (camera("Mangled name").span.offset, "read/offset-out-of-bounds"),
        (body(&bytes, b"RDAT") + 8 + 5 * 4, "rdat/section-misplaced"),
    ] {
        let document = assert_problems(with_word(bytes.clone(), at, 100_000), &[(code, at, 4)]);
        assert_eq!(document.interface().exports.len(), 7);
    }
}

#[test]
fn records_that_are_too_short_are_reported() {
    let bytes = assemble(&split(&fixture(RAYS)));
    let stride = row(&open(bytes.clone()), &["RDAT", "Functions", "Record size"]).span.offset;
    let document = open(with_word(bytes, stride, 8));
    assert_eq!(problems(&document)[0].0, "read/truncated");
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn overwritten_words(
        name in select(LIBRARIES),
        edits in prop::collection::vec((any::<Index>(), damage::hostile_word()), 1..6),
    ) {
        let mut part = split(&fixture(name)).into_iter().find(|it| it.0 == *b"RDAT").unwrap();
        for (at, value) in edits {
            let offset = 4 * at.index(part.1.len() / 4) as u32;
            part.1 = with_word(part.1, offset, value);
        }
        damage::exercise(assemble(&[part]));
    }
}
