//! From text back to bytes.

use proptest::prelude::*;
use proptest::sample::select;
use shaderscope::AssemblyOptions;
use shaderscope::model::Assembled;

use super::*;
use crate::common::seeded;

fn assembled(text: &str, into: Option<&[u8]>) -> Assembled {
    let into = into.map(|file| file.to_vec().into());
    shaderscope::assemble(text.as_bytes(), &AssemblyOptions { into, ..AssemblyOptions::default() })
}

#[track_caller]
fn bytes(text: &str, into: Option<&[u8]>) -> Vec<u8> {
    let result = assembled(text, into);
    assert_eq!(result.diagnostics.listed(), [], "{text}");
    result.bytes
}

/// Gives the text.
#[track_caller]
fn assert_round_trip(file: &[u8]) -> String {
    let text = text(open(file.to_vec()).lossless_listing());
    assert_eq!(bytes(&text, Some(file)), file, "{text}");
    text
}

fn has_raw_line(text: &str) -> bool {
    text.lines().any(|line| line.trim_start().starts_with(".dwords"))
}

#[test]
fn fixtures_come_back_from_either_listing() {
    for (name, listing) in listed_fixtures().filter(|(name, _)| !name.starts_with("library")) {
        let file = fixture(&name);
        assert!(!has_raw_line(&assert_round_trip(&file)), "{name}");
        let again = open(bytes(&listing.replace('\n', "\r\n"), Some(&file)));
        assert_eq!(text(again.listing()), text(open(file).listing()), "{name}");
    }
}

#[test]
fn a_message_that_holds_a_zero_leaves_the_lossless_listing_text() {
    let mut file = edited("messages.cs_5_0.dxbc", b"SHEX", |_| {});
    let message = file.windows(4).position(|it| it == b"item").unwrap();
    file[message] = 0;
    assert!(has_raw_line(&assert_round_trip(&file)));
}

#[test]
fn unchanged_lines_of_a_rounded_listing_keep_their_exact_values() {
    let code = |last| {
        format!(
            "ps_5_0\ndcl_immediateConstantBuffer {{ {{ 0x0f000000, 1e-8, 0, 0}} }}\n\
             mov r0.x, l(1e-8)\nmov r0.x, l(2e-8)\nmov r1.x, l({last})"
        )
    };
    let file = bytes(&code("0.5"), None);
    let edited = text(open(file.clone()).listing()).replace("0.500000", "0.25");
    assert_eq!(bytes(&edited, Some(&file)), bytes(&code("0.25"), None));
}

#[test]
fn a_whole_number_is_a_float_only_where_the_instruction_takes_floats() {
    let last_word = |line: &str| {
        let file = bytes(&format!("ps_5_0\n{line}"), None);
        word(&file, file.len() as u32 - 4)
    };
    assert_eq!(last_word("add r0.x, r0.x, l(2)"), 2_f32.to_bits());
    assert_eq!(last_word("iadd r0.x, r0.x, l(-2)"), -2_i32 as u32);
    assert_eq!(last_word("mov r0.x, l(1e-8)"), 1e-8_f32.to_bits());
}

#[test]
fn every_error_is_reported_at_its_place() {
    let text = "ps_5_0\nmvo r0.x, r1.x\nmov r0.yx, r1.x\nadd r0.x, r1.x\nmov r0.x, l(1, 2)\n\
                dcl_immediateConstantBuffer { { 1, 2, ?, 4},\n { 1, 2, 3, 4} }\nmov r0.x, cb0.x\n";
    let problems = assembled(text, None).diagnostics;
    let quotes = problems.listed().iter().map(|it| it.assembly.as_ref().unwrap());
    let places = Vec::from_iter(quotes.map(|quote| (quote.line, quote.column)));
    assert_eq!(places, [(2, 1), (3, 7), (4, 15), (5, 11), (6, 39), (8, 11)]);
    assert!(problems.listed()[0].message.ends_with("did you mean `mov`?"));
}

#[test]
fn a_problem_of_the_code_leads_back_to_the_text() {
    let document = Document::open(b"ps_5_0\nloop\n  endif\n".to_vec()).unwrap();
    let problems = document.validate(&Rules::default()).diagnostics;
    let [problem] = problems.listed() else { panic!("{problems:?}") };
    assert_eq!((&*problem.code, problem.assembly.as_ref().unwrap().line), ("sm4/nesting", 3));
}

fn source() -> impl Strategy<Value = String> {
    let register = "(r[0-9]|v\\[[0-3]\\]\\[1\\]|icb\\[r1\\.x \\+ [0-9]\\]|x0\\[x1\\[2\\]\\.y \\+ 7\\])\\.([xyzw]|[xyzw]{4})( \\{min16[fiu]\\})?";
    let literal = any::<[u32; 4]>()
        .prop_map(|it| format!("l({})", it.map(|it| format!("{it:#x}")).join(",")));
    (prop_oneof![register, literal], select(&["#", "-#", "|#|", "-|#|"][..]))
        .prop_map(|(operand, modifiers)| modifiers.replace('#', &operand))
}

fn instruction() -> impl Strategy<Value = String> {
    let head =
        "(add|iadd|and|dp3|ge|store_raw)(_sat)?( \\[precise(\\(xz\\))?\\])? o[0-7]\\.x?y?z?w";
    (head, source(), source())
        .prop_map(|(head, first, second)| format!("{head}, {first}, {second}\n"))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn generated_programs_need_no_raw_words(lines in prop::collection::vec(instruction(), 1..12)) {
        let file = bytes(&format!("vs_5_0\n{}", lines.concat()), None);
        prop_assert!(!has_raw_line(&assert_round_trip(&file)));
    }

    #[test]
    fn any_tokens_round_trip(
        instructions in prop::collection::vec(
            (0..240_u32, prop_oneof![Just(0), any::<u32>()], prop::collection::vec(
                prop_oneof![0..4_u32, Just(0x10_00F2), Just(0x4001), any::<u32>()], 0..9)),
            1..20),
        version in select(&[0x40_u32, 0x5_0051][..]),
    ) {
        let mut code = vec![version, 0];
        for (opcode, controls, operands) in instructions {
            code.push(opcode | controls & 0x80FF_F800 | (operands.len() as u32 + 1) << 24);
            code.extend(operands);
        }
        code[1] = code.len() as u32;
        assert_round_trip(&assemble(&[(*b"SHEX", words(&code))]));
    }
}

#[test]
fn comments_of_both_kinds_are_spacing() {
    let bytes = |text: &str| shaderscope::assemble(text.as_bytes(), &Default::default()).bytes;
    let commented = "ps_4_0 // one\n#line 3 \"a.hlsl\"\n/* two\nlines */ mov o0.x, /**/ l(1)\nret";
    assert_eq!(bytes(commented), bytes("ps_4_0\nmov o0.x, l(1)\nret"));
    assert!(!bytes(commented).is_empty());
}

/// A search for each one's end would take quadratic time.
#[test]
fn every_unclosed_comment_is_an_error() {
    let text = format!("ps_4_0\n{}", "/*\n".repeat(2000));
    let assembled = shaderscope::assemble(text.as_bytes(), &Default::default());
    assert_eq!(assembled.diagnostics.total(), 2000);
}
