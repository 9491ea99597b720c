//! Bindings, buffers and classes, against Microsoft's reflection.

use serde_json::Value;
use shaderscope::model::{Body, Member, Resource};

use super::*;

fn reference(name: &str) -> Value {
    serde_json::from_slice(&fixture(&format!("{name}.reflect.json"))).unwrap()
}

fn list<'a>(value: &'a Value, key: &str) -> &'a [Value] {
    value[key].as_array().map_or(&[], Vec::as_slice)
}

fn assert_type(ours: &Member, theirs: &Value) {
    let elements = ours.arrays.first().map_or(0, |array| array.count.unwrap());
    assert_eq!(theirs["Elements"], elements, "{}", ours.name);
    if let Some(name) = theirs["Name"].as_str() {
        let plain = ours.type_name.trim_start_matches("row_major ").split('[').next();
        // Microsoft calls a `uint` in a buffer a `dword`.
        assert_eq!(plain, Some(&*name.replace("dword", "uint")));
    }
    assert_eq!(theirs["Members"], ours.members.len());
    for (member, theirs) in ours.members.iter().zip(list(theirs, "MemberTypes")) {
        assert_eq!(theirs["Name"], member.name);
        assert_eq!(theirs["Type"]["Offset"], member.offset);
        assert_type(member, &theirs["Type"]);
    }
}

/// Those of a default value's words that are not padding, or zero.
fn default_words(variable: &Value) -> Option<Vec<u32>> {
    let digits = variable["DefaultValue"].as_str()?;
    let word = |at| u32::from_str_radix(&digits[at..at + 8], 16).unwrap().swap_bytes();
    Some((0..digits.len()).step_by(8).map(word).filter(|&word| word != 0).collect())
}

fn parsed_default(text: &str) -> Vec<u32> {
    let word = |scalar: &str| match scalar {
        "true" => u32::MAX,
        _ if scalar.contains('.') => scalar.parse::<f32>().unwrap().to_bits(),
        _ => scalar.parse::<i64>().unwrap() as u32,
    };
    text.trim_matches(['{', '}']).split(", ").map(word).collect()
}

#[test]
fn variables_have_microsofts_types_and_defaults() {
    for name in [LAYOUT, "layout.ps_4_0.dxbc", "classes.ps_5_0.dxbc", "spaces.ps_5_1.dxbc"] {
        let (buffers, reference) = (open(fixture(name)).interface().buffers, reference(name));
        let theirs = list(&reference, "ConstantBuffers").iter().filter(|it| it["Type"] != 2);
        assert_eq!(buffers.len(), theirs.clone().count());
        for (buffer, theirs) in buffers.iter().zip(theirs) {
            assert_eq!(buffer.members.len(), list(theirs, "Variables").len());
            for (member, variable) in buffer.members.iter().zip(list(theirs, "Variables")) {
                assert_type(member, &variable["Type"]);
                assert_eq!(member.default.as_deref().map(parsed_default), default_words(variable));
                assert_eq!(member.used, variable["uFlags"].as_u64().map(|flags| flags & 2 != 0));
                // The strides are ours, so the size that they add up to is a check on them.
                let repeats = member.arrays.iter().chain(&member.vectors);
                let steps: u32 = repeats.map(|it| (it.count.unwrap() - 1) * it.stride).sum();
                assert_eq!(variable["Size"], steps + member.unit_size, "{}", member.name);
            }
        }
    }
}

#[test]
fn bindings_have_spaces_and_unbounded_ranges() {
    let name = "spaces.ps_5_1.dxbc";
    let row = |it: &Resource| {
        serde_json::json!([it.name, it.space, it.register, it.count.value.unwrap_or(0)])
    };
    let theirs =
        |it: &Value| serde_json::json!([it["Name"], it["Space"], it["BindPoint"], it["BindCount"]]);
    assert_eq!(
        Vec::from_iter(open(fixture(name)).interface().resources.iter().map(row)),
        Vec::from_iter(list(&reference(name), "BoundResources").iter().map(theirs)),
    );
}

#[test]
fn a_stripped_shader_gets_the_same_bindings_from_its_code() {
    let places = |parts: &[Part]| {
        let interface = open(assemble(parts)).interface();
        let place = |it: &Resource| (it.class, it.space.value, it.register.value, it.count.value);
        let mut places = Vec::from_iter(interface.resources.iter().map(place));
        places.sort();
        (places, interface.resources_note.is_some())
    };
    let mut parts = split(&fixture("spaces.ps_5_1.dxbc"));
    let (named, has_note) = places(&parts);
    assert!(!has_note);
    parts.retain(|part| part.0 != *b"RDEF");
    assert_eq!(places(&parts), (named, true));
}

#[test]
fn interface_slots_are_microsofts() {
    let name = "classes.ps_5_0.dxbc";
    let (sheets, reference) = (open(fixture(name)).interface().extra_sheets, reference(name));
    let sheet = sheets.iter().find(|sheet| sheet.title == "Interfaces").unwrap();
    let Body::Table(slots) = &sheet.sections[0].body else { panic!("no table") };
    let range = |variable: &Value| match list(variable, "InterfaceSlots") {
        [first, .., last] => format!("{first}-{last}"),
        only => only[0].to_string(),
    };
    assert_eq!(
        Vec::from_iter(slots.rows.iter().map(|row| row.cells[0].text.clone())),
        Vec::from_iter(list(&reference["ConstantBuffers"][0], "Variables").iter().map(range)),
    );
}
