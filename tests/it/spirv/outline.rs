use shaderscope::model::{Children, Kind, Node, Span};

use super::*;
use crate::common::assert_every_byte_has_an_owner;

fn labels(children: &Children) -> Vec<String> {
    children.iter().map(|node| node.label.into_owned()).collect()
}

fn rows(children: &Children) -> Vec<String> {
    children.iter().map(|node| format!("{}: {}", node.label, node.value)).collect()
}

fn find(children: &Children, label: &str) -> Option<Node> {
    children
        .iter()
        .find_map(|node| if node.label == label { Some(node) } else { find(&node.children, label) })
}

#[test]
fn every_byte_has_an_owner() {
    for name in fixture_names() {
        for bytes in [fixture(&name), big_endian(&fixture(&name))] {
            assert_every_byte_has_an_owner(&Document::open(bytes).unwrap());
        }
    }
}

#[test]
fn sections_then_functions_then_blocks() {
    let outline = Document::open(fixture("blur.frag.spv")).unwrap().outline();
    assert_eq!(
        labels(&outline),
        ["Header", "Mode", "Debug", "Annotations", "Types and globals", "main", "tap"]
    );
    assert_eq!(rows(&outline)[..3], ["Header: SPIR-V 1.5", "Mode: Fragment", "Debug: blur.frag"]);
    let tap = outline.get(6).unwrap().children;
    assert_eq!(
        labels(&tap),
        ["OpLine", "OpFunction", "OpFunctionParameter", "Block", "OpFunctionEnd"]
    );

    let call = find(&outline, "OpFunctionCall").unwrap().children;
    let operands = [
        "Word count, opcode: 5, 57",
        "Result type: %v4float",
        "Result: %46",
        "Function: %tap_i1_",
        "Argument 1: %45",
    ];
    assert_eq!(rows(&call), operands);
    assert_eq!(call.get(3).unwrap().link, Some(tap.get(1).unwrap().span));
    assert_eq!(call.get(4).unwrap().span, Span::new(0x710, 4));
    assert_eq!(find(&outline, "String").unwrap().kind, Kind::Text);
}

#[test]
fn a_wide_switch_has_two_word_cases() {
    let outline = Document::open(fixture("switch_on_64bit_selector.spv")).unwrap().outline();
    let operands = find(&outline, "OpSwitch").unwrap().children;
    assert_eq!(
        labels(&operands)[1..],
        ["Selector", "Default", "Case 1", "Target 1", "Case 2", "Target 2"]
    );
    assert_eq!(rows(&operands)[5], "Case 2: 4294967303");
    assert_eq!(operands.get(5).unwrap().span.length, 8);
}

#[test]
fn the_opcode_lies_where_the_byte_order_puts_it() {
    let little = file(&[instruction(Op::TypeVoid, &[1])]);
    for (bytes, offset) in [(big_endian(&little), 22), (little, 20)] {
        let opcode = find(&Document::open(bytes).unwrap().outline(), "Opcode").unwrap();
        assert_eq!((opcode.span, opcode.value.to_string()), (Span::new(offset, 2), "19".into()));
    }
}

#[test]
fn a_disordered_module_shows_as_it_lies() {
    let document = open(&[
        instruction(Op::TypeVoid, &[1]),
        instruction(Op::Capability, &[1]),
        instruction(Op::Function, &[1, 2, 0, 9]),
        instruction(Op::Label, &[3]),
        with_string(Op::Name, &[3], "inside"),
        instruction(Op::Function, &[1, 4, 0, 9]),
        instruction(Op::FunctionEnd, &[]),
        instruction(Op::FunctionEnd, &[]),
    ]);
    let expected = ["Header", "Types and globals", "Mode", "%2", "%4", "Types and globals"];
    assert_eq!(labels(&document.outline()), expected);
    assert_every_byte_has_an_owner(&document);
}
