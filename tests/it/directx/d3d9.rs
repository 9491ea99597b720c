//! Direct3D 9 bytecode: reading, listing and assembling.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use shaderscope::AssemblyOptions;
use shaderscope::model::{Member, Printer};

use super::writing::{assembled, errors, fixture_text, lossless_text, text_of};
use super::*;
use crate::common::seeded;

const LIGHTS: &str = "lights.vs_3_0.d3d9";

fn programs() -> Vec<String> {
    fixtures_with(".asm").into_iter().filter(|name| name.ends_with(".d3d9")).collect()
}

fn listed(bytes: Vec<u8>) -> String {
    text_of(&*open(bytes).listing().unwrap())
}

#[test]
fn the_listing_is_that_of_fxc_and_assembles_to_itself() {
    for name in programs() {
        let expected = fixture_text(&format!("{name}.asm"));
        assert_eq!(listed(fixture(&name)), expected, "{name}");
        assert_eq!(problems(&open(fixture(&name))), [], "{name}");
        assert_eq!(listed(assembled(&expected.replace('\n', "\r\n"))), expected, "{name}");
    }
}

#[test]
fn the_level_9_program_is_listed_with_its_mappings() {
    let name = "mappings.vs_4_0_level_9_3.dxbc";
    assert!(listed(fixture(name)).contains(&fixture_text(&format!("{name}.level9.txt"))));
}

#[test]
fn hand_written_assembly_gives_microsofts_bytes() {
    for name in ["asm_bump.ps_1_1", "asm_calls.vs_3_0", "asm_phase.ps_1_4"] {
        let source = fixture_text(&format!("{}.txt", name.split_once('.').unwrap().0));
        assert_eq!(assembled(&source), fixture(&format!("{name}.d3d9")), "{name}");
    }
    let old_style = assembled("; title\nvs.1.1\nMOV r0.rg, -c[a0.x + 5].b ; remark");
    assert_eq!(old_style, words(&[0xFFFE_0101, 1, 0x8003_0000, 0xA1AA_2005, 0xFFFF]));
}

#[test]
fn lossless_text_declares_the_table() {
    for name in programs() {
        let text = lossless_text(fixture(&name));
        assert!(!text.contains("dword"), "{text}");
        assert_eq!(assembled(&text), fixture(&name), "{name}");
    }
}

#[test]
fn constants_have_the_types_and_defaults_of_their_source() {
    let buffers = open(fixture(LIGHTS)).interface().buffers;
    let find = |name: &str| {
        buffers.iter().flat_map(|it| it.members.iter()).find(|it| it.name == name).unwrap()
    };
    let defaults =
        ["Skew", "Global", "LampCount", "Toggles"].map(|name| find(name).default.clone().unwrap());
    assert_eq!(defaults, ["{1, 2, 3, 4, 5, 6}", "{40, 0.5, 1.5}", "3", "{true, false, true}"]);
    let place = |it: &Member| format!("{} {} {}", it.type_name, it.name, it.offset / 16);
    let members = Vec::from_iter(find("Lamps").members.iter().map(place));
    assert_eq!(
        members,
        ["float3 position 0", "float4 color 1", "struct falloff 2", "float2x2 cookie 4"]
    );
}

#[test]
fn a_register_leads_to_its_constant() {
    let (document, mut printer) = (open(fixture(LIGHTS)), Printer::linked());
    document.listing().unwrap().print(0..usize::MAX, &mut printer);
    let mut tokens = printer.lines().iter().flat_map(|line| &line.tokens);
    let token = tokens.find(|it| printer.text()[it.text.clone()] == *"c3[a0.x].y").unwrap();
    assert_eq!(token.hint.as_deref(), Some("Lamps[0].falloff.curve"));
    assert_eq!((token.span.length, token.link.unwrap().span), (8, Span::new(12 + 28 + 4 * 20, 20)));
}

#[test]
fn signatures_come_from_declarations_or_use() {
    let interface =
        open(assembled("vs_2_0\ndcl_normal1 v3\nmov oPos, v3.x\nmov oT2.xy, c0")).interface();
    let elements = interface.inputs.iter().chain(&interface.outputs);
    let elements =
        Vec::from_iter(elements.map(|it| format!("{} {}", it.semantic(), it.used_mask.value)));
    assert_eq!(elements, ["NORMAL1 1", "POSITION0 15", "TEXCOORD2 3"]);
}

#[test]
fn floats_are_listed_as_microsofts_library_prints_them() {
    let text = listed(assembled("ps_2_0\ndef c0, 1e9, 1e-4, 0xffc00000, -0"));
    assert!(text.contains("def c0, 1e+009, 9.99999975e-005, -1.#IND, -0\n"), "{text}");
}

#[test]
fn every_error_stands_at_its_place() {
    let text = "ps_2_0\nmvo r0, r1\nadd r0, r1\nmov r0.yx, r1\nmov r0, q1\nconst float2 a : c0 = 1";
    assert_eq!(errors(text), ["2:1 mvo", "3:1 add r0, r1", "4:8 yx", "5:9 q1", "6:23 1"]);
    assert_eq!(errors("vs_3_0\nrep i0\nendif"), ["3:1 endif"]);
}

#[test]
fn damage_is_named() {
    assert_problems(words(&[0xFFFE_0200, 0]), &[("d3d9/no-end-token", 4, 4)]);
    assert_problems(words(&[0xFFFE_0200, 0xFFFF, 7]), &[("d3d9/trailing-bytes", 8, 4)]);
    assert_problems(words(&[0xFFFE_0200, 0x0009_FFFE, 0xFFFF]), &[("read/truncated", 8, 4)]);
    assert_problems(words(&[0xFFFE_0200, 200, 0xFFFF]), &[("d3d9/unknown-opcode", 4, 4)]);
    assert_problems(words(&[0xFFFE_0200, 1, 0xFFFF]), &[("d3d9/operand-count", 4, 4)]);
}

#[test]
fn a_type_that_holds_itself_hides_no_other_constant() {
    // The first member of `Global` gets the type of `Global`.
    let document = open(with_word(fixture(LIGHTS), 12 + 0x168, 0x174));
    assert!(problems(&document).iter().all(|(code, _)| code == "d3d9/type-too-complex"));
    assert!(document.diagnostics().has_errors());
    assert!(document.interface().buffers[0].members.iter().any(|it| it.type_name == "float2x3"));
}

#[test]
fn an_effect_is_named_as_the_cause() {
    assert_eq!(Document::open(words(&[0xFEFF_0901, 0])).err().unwrap().code, "file/no-shader");
}

fn instruction() -> impl Strategy<Value = Vec<u32>> {
    let operand = prop_oneof![
        8 => any::<u32>().prop_map(|bits| bits & 0x73FF_0003 | 1 << 31),
        2 => any::<u32>().prop_map(|bits| bits & 0x7F7F_3807 | 1 << 31),
        1 => any::<u32>(),
    ];
    let extra = select(&[0, 0, 0, 1 << 16, 2 << 16, 1 << 28, 1 << 30][..]);
    (0..97_u32, extra, prop::collection::vec(operand, 0..6))
        .prop_map(|(code, extra, operands)| [vec![code | extra], operands].concat())
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn generated_programs_round_trip(
        version in select(&[0xFFFE_0101, 0xFFFF_0103, 0xFFFF_0104, 0xFFFF_0200, 0xFFFE_0300, 0xFFFF_0300][..]),
        instructions in prop::collection::vec(instruction(), 0..40),
    ) {
        let mut tokens = vec![version];
        for mut instruction in instructions {
            if version & 0xFF00 > 0x100 {
                instruction[0] |= (instruction.len() as u32 - 1) << 24;
            }
            tokens.extend(instruction);
        }
        let bytes = words(&[tokens, vec![0xFFFF]].concat());
        prop_assert_eq!(assembled(&lossless_text(bytes.clone())), bytes);
    }

    #[test]
    fn damaged_programs_round_trip(
        name in select(programs()), at: Index, value in prop_oneof![0..900_u32, any::<u32>()], cut in 0..3_usize,
    ) {
        let bytes = fixture(&name);
        let mut bytes = with_word(bytes.clone(), 4 + 4 * at.index(bytes.len() / 4 - 1) as u32, value);
        bytes.truncate(bytes.len() - cut / 2 * at.index(bytes.len() - 4));
        listed(bytes.clone());
        prop_assert_eq!(assembled(&lossless_text(bytes.clone())), bytes);
    }

    #[test]
    fn a_slip_of_the_pen_is_located(name in select(programs()), is_lossless: bool, at: Index, slip in "[ -~é\n]{1,2}") {
        let mut text = if is_lossless { lossless_text(fixture(&name)) } else { listed(fixture(&name)) };
        text.insert_str(at.index(text.len()), &slip);
        let result = shaderscope::assemble(text.as_bytes(), &AssemblyOptions::default());
        for problem in result.diagnostics.listed() {
            prop_assert!(text.get(problem.span.range()).is_some(), "{problem:?}");
        }
    }
}
