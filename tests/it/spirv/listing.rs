use shaderscope::model::{Role, Span};

use super::*;

#[test]
fn matches_spirv_dis_plain_and_linked_in_both_byte_orders() {
    for name in fixture_names() {
        let expected = String::from_utf8(fixture(&format!("{name}.txt"))).unwrap();
        for bytes in [fixture(&name), big_endian(&fixture(&name))] {
            let document = Document::open(bytes).unwrap();
            assert_eq!(document.diagnostics().listed(), [], "{name}");
            assert_eq!(print(&document, Printer::plain()).text(), expected, "{name}");
            assert_eq!(print(&document, Printer::linked()).text(), expected, "{name}");
        }
    }
}

#[test]
fn a_module_at_an_odd_address_reads_the_same() {
    let shifted = bytes::Bytes::from([&[0], &fixture("blur.frag.spv")[..]].concat()).slice(1..);
    let listing = print(&Document::open(shifted).unwrap(), Printer::plain());
    assert_eq!(listing.text().as_bytes(), fixture("blur.frag.spv.txt"));
}

#[test]
fn each_line_prints_alone_and_is_found_by_its_bytes() {
    let document = Document::open(fixture("blur.frag.spv")).unwrap();
    let (listing, whole) = (document.listing().unwrap(), print(&document, Printer::linked()));
    assert_eq!(whole.lines().len(), listing.line_count());
    for (index, line) in whole.lines().iter().enumerate() {
        let mut alone = Printer::plain();
        listing.print(index..index + 1, &mut alone);
        assert_eq!(alone.text(), &whole.text()[line.text.start..=line.text.end]);
        assert_eq!(listing.line_at(line.span.offset), Some(index));
        assert_eq!(listing.line_at(line.span.end() - 1), Some(index));
        assert_eq!(
            line.tokens.iter().map(|token| token.span.length).sum::<u32>(),
            line.span.length
        );
    }
    assert_eq!(listing.line_at(listing.span().end()), None);
}

#[test]
fn tokens_have_their_bytes_and_link_to_definitions() {
    let document = open(&[instruction(Op::TypeBool, &[1]), instruction(Op::Undef, &[1, 2])]);
    let printer = print(&document, Printer::linked());
    let tokens = printer.lines()[6].tokens.iter();
    let tokens: Vec<_> = tokens
        .map(|token| {
            (
                &printer.text()[token.text.clone()],
                token.role,
                token.span.offset,
                token.link.map(|link| link.span),
            )
        })
        .collect();
    let expected = [
        ("%2", Role::Id, 36, Some(Span::new(28, 12))),
        ("OpUndef", Role::Opcode, 28, None),
        ("%bool", Role::Id, 32, Some(Span::new(20, 8))),
    ];
    assert_eq!(tokens, expected);
}

#[test]
fn hints_give_types_and_values() {
    let document = open(&[
        instruction(Op::TypeFloat, &[1, 16]),
        instruction(Op::TypeVector, &[2, 1, 2]),
        instruction(Op::Constant, &[1, 3, 0x3E00]),
        instruction(Op::Constant, &[1, 4, 0xFC00]),
        instruction(Op::ConstantComposite, &[2, 5, 3, 4]),
        instruction(Op::TypeInt, &[6, 32, 0]),
        instruction(Op::Constant, &[6, 7, 2]),
        instruction(Op::SpecConstant, &[6, 8, 9]),
        instruction(Op::FAdd, &[2, 9, 5, 99]),
        instruction(Op::ControlBarrier, &[7, 8, 7]),
    ]);
    let printer = print(&document, Printer::linked());
    let hints = |index: usize| -> Vec<_> {
        printer.lines()[5 + index].tokens.iter().filter_map(|token| token.hint.as_deref()).collect()
    };
    assert_eq!(hints(2), ["%half = 1.5", "OpTypeFloat 16", "1.5"]);
    assert_eq!(
        hints(8),
        ["%v2half", "OpTypeVector %half 2", "%v2half = (1.5, -inf)", "not defined"]
    );
    assert_eq!(hints(9), ["Workgroup", "%uint = 9 by default", "Acquire"]);
}

#[test]
fn what_is_unknown_lists_as_numbers() {
    let document = open(&[
        instruction(Op(9999), &[7, 8]),
        instruction(Op::Decorate, &[1, 7777, 5]),
        instruction(Op::Store, &[1, 2, 0x4000_0001]),
        instruction(Op::Constant, &[1, 2, 3]),
        instruction(Op::TypeInt, &[3, 128, 0]),
        instruction(Op::Constant, &[3, 4, 1, 0, 0, 2]),
    ]);
    let wide = "0x00000002000000000000000000000001";
    let expected = [
        "OpUnknown(9999, 3) !7 !8",
        "OpDecorate %1 7777 !5",
        "OpStore %1 %2 Volatile|0x40000000",
        "%2 = OpConstant %1 !3",
        "%u128 = OpTypeInt 128 0",
        &format!("%u128_{wide} = OpConstant %u128 {wide}"),
    ];
    assert_eq!(code(&document), expected);
}
