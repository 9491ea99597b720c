//! The listing, against FXC's.

use shaderscope::model::Token;

use super::*;

#[test]
fn the_listing_is_fxcs_comments_included() {
    for (name, expected) in listed_fixtures() {
        let ours = text(open(fixture(&name)).listing());
        let lines = |text: &str| Vec::from_iter(text.lines().map(|it| it.trim_end().to_owned()));
        assert_eq!(lines(&ours), lines(&expected), "{name}");
    }
}

#[test]
fn any_line_prints_alone_and_is_found_by_its_bytes() {
    for (name, _) in listed_fixtures() {
        let listing = open(fixture(&name)).listing().unwrap();
        let whole = printed(&*listing, Printer::linked());
        assert_eq!(whole.text(), printed(&*listing, Printer::plain()).text(), "{name}");
        for (index, line) in whole.lines().iter().enumerate() {
            let (mut alone, text) = (Printer::plain(), &whole.text()[line.text.clone()]);
            listing.print(index..index + 1, &mut alone);
            assert_eq!(alone.text(), format!("{text}\n"), "{name}");
            if !text.is_empty() && !text.starts_with("//") {
                assert_eq!(listing.line_at(line.span.offset), Some(index), "{name}: {text}");
            }
        }
    }
}

/// The last token with this text.
fn token(document: &Document, text: &str) -> Token {
    let printer = printed(&*document.listing().unwrap(), Printer::linked());
    let mut tokens = printer.lines().iter().flat_map(|line| &line.tokens);
    tokens.rfind(|token| printer.text()[token.text.clone()] == *text).expect(text).clone()
}

#[test]
fn registers_are_explained_by_the_sources_names() {
    for (name, text, hint) in [
        (LAYOUT, "cb2[0].w", "Packing: c"),
        (LAYOUT, "cb2[20].xxxx", "Packing: grid[5]"),
        (LAYOUT, "cb2[32].y", "Packing: nameless.hi"),
        (LAYOUT, "t3.xyzw", "Palette"),
        (LAYOUT, "v0.xxxx", "INDEX0"),
        (LAYOUT, "o0.xyzw", "SV_Target"),
        (LAYOUT, "1.000000", "1.0 (0x3f800000)"),
        ("spaces.ps_5_1.dxbc", "CB0[6][0].xyzw", "materials[4]: materials.tint"),
        ("spaces.ps_5_1.dxbc", "T1", "masks[…]"),
    ] {
        assert_eq!(token(&open(fixture(name)), text).hint.as_deref(), Some(hint), "{text}");
    }
}

#[test]
fn a_register_leads_to_its_declaration() {
    let document = open(fixture(LAYOUT));
    let link = token(&document, "cb5[0].y").link.unwrap();
    assert_eq!(link.span, token(&document, "CB5[8]").span);
}

#[test]
fn an_operand_opens_into_bit_fields() {
    let path = ["SHEX", "Instructions", "and", "Destination", "Operand token"];
    let document = open(fixture(LAYOUT));
    let value = |label| row(&document, &[&path[..], &[label]].concat()).value.to_string();
    assert_eq!([value("Register type"), value("Mask")], ["temporary", "x"]);
}
