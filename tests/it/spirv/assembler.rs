//! Assembly text. Expected bytes are spirv-as 2026.4's.

use proptest::prelude::*;
use shaderscope::model::{Diagnostic, Printer};
use shaderscope::{AssemblyOptions, Document, Rules, TargetEnv, assemble};

use super::{big_endian, fixture, fixture_names};
use crate::common::{fixture_path, seeded};

fn words_with(text: &str, options: AssemblyOptions) -> Vec<u32> {
    let assembled = assemble(text.as_bytes(), &options);
    assert_eq!(assembled.diagnostics.listed(), []);
    assembled.bytes.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect()
}

fn code(text: &str) -> Vec<u32> {
    words_with(text, AssemblyOptions::default()).split_off(5)
}

fn errors(text: &str) -> Vec<Diagnostic> {
    assemble(text.as_bytes(), &AssemblyOptions::default()).diagnostics.listed().to_vec()
}

fn lossless(file: &[u8]) -> String {
    let listing = Document::open(file.to_vec()).unwrap().lossless_listing().unwrap();
    let mut printer = Printer::plain();
    listing.print(0..listing.line_count(), &mut printer);
    printer.text().to_owned()
}

fn reassemble(text: &str) -> Vec<u8> {
    let assembled = assemble(text.as_bytes(), &AssemblyOptions::default());
    assert_eq!(assembled.diagnostics.listed(), [], "{text}");
    assembled.bytes
}

#[test]
fn fixtures_assemble_to_the_reference_bytes() {
    for name in ["glsl-std-450", "opencl-debug-info", "opencl-std-memory", "shader-debug-info"] {
        let read = |suffix| std::fs::read(fixture_path(&format!("spirv/{name}.{suffix}"))).unwrap();
        let assembled = assemble(&read("spvasm"), &AssemblyOptions::default());
        // The version comes from an option, and the generator is spirv-as's own.
        assert_eq!(assembled.bytes[12..], read("spv")[12..], "{name}");
    }
}

#[test]
fn literals_take_their_type() {
    #[rustfmt::skip]
    let cases: &[(&str, &str, &[u32])] = &[
        ("Int 8 1", "0xff", &[0xFFFF_FFFF]),
        ("Int 16 0", "010", &[8]),
        ("Int 64 1", "-9223372036854775808", &[0, 0x8000_0000]),
        ("Float 16", "0.1", &[0x2E66]),
        ("Float 16", "65519", &[0x7BFF]),
        ("Float 16 BFloat16KHR", "-0.3", &[0xBE99]),
        ("Float 32", "0x1.8p+128", &[0x7FC0_0000]),
        ("Float 32", "0x1p-149", &[1]),
        ("Float 32", "1e-50", &[0]),
        ("Float 64", ".5", &[0, 0x3FE0_0000]),
        ("Float 8 MXInt8EXT", "-1", &[0xC0]),
    ];
    for (ty, literal, expected) in cases {
        let words = code(&format!("%t = OpType{ty} %c = OpConstant %t {literal}"));
        assert_eq!(&words[words.len() - expected.len()..], *expected, "{ty} {literal}");
    }
    #[rustfmt::skip]
    let refused = [
        ("Int 8 1", "128"), ("Int 16 0", "-1"), ("Int 32 0", "1.5"), ("Float 16", "65536"),
        ("Float 32", "inf"), ("Float 32", "1e39"), ("Float 8 Float8E4M3EXT", "449"),
    ];
    for (ty, literal) in refused {
        let found = errors(&format!("%t = OpType{ty} %c = OpConstant %t {literal}"));
        assert_eq!(found[0].code, "spirv/text-literal", "{ty} {literal}");
    }
}

#[test]
fn masks_raw_words_and_strings() {
    assert_eq!(code("%a = OpLoad %t %p Aligned|Volatile 4"), [0x6003D, 1, 2, 3, 3, 4]);
    assert_eq!(
        code("%a = OpConstant !9 2.5 %b -3"),
        [0x6002B, 9, 1, 0x4020_0000, 2, -3_i32 as u32]
    );
    assert_eq!(code("!0x20011 1 OpUnknown(9999, 2) 7"), [0x20011, 1, 0x2270F, 7]);
    assert_eq!(code(r#"OpName %a "\";\\" ; no "string""#), [0x30005, 1, 0x005C_3B22]);
}

#[test]
fn numeric_ids_are_kept_on_request() {
    let text = "%5 = OpTypeVoid %b = OpTypeBool %1 = OpTypeSampler";
    assert_eq!(code(text), [0x20013, 1, 0x20014, 2, 0x2001A, 3]);
    let options = AssemblyOptions { preserve_numeric_ids: true, ..AssemblyOptions::default() };
    assert_eq!(words_with(text, options)[3..], [6, 0, 0x20013, 5, 0x20014, 2, 0x2001A, 1]);
}

#[test]
fn the_environment_outranks_the_version_comment() {
    let text = "; Version: 1.3\nOpNop";
    let options = AssemblyOptions {
        target_env: TargetEnv::from_name("vulkan1.2"),
        ..AssemblyOptions::default()
    };
    assert_eq!(words_with(text, options)[1], 0x10500);
    assert_eq!(words_with(text, AssemblyOptions::default())[1], 0x10300);
    assert_eq!(words_with("OpNop", AssemblyOptions::default())[1], 0x10600);
}

#[test]
fn every_syntax_error_is_reported_once_with_a_suggestion() {
    let text = "OpCapabilty Shader\n\
        OpCapability Shadr\n\
        %int = OpTypeInt 32 1 7\n\
        %fine = OpConstant %int 3\n\
        Store %a %b\n\
        %y = OpLoad %f %p Aligned|Volatil 4\n\
        OpName %y \"open";
    let expected = [
        (1, 1, "`OpCapability`?"),
        (2, 14, "`Shader`?"),
        (3, 23, "no more operands"),
        (5, 1, "`OpStore`?"),
        (6, 27, "`Volatile`?"),
        (7, 11, "not closed"),
    ];
    let verdict = Document::open(text).unwrap().validate(&Rules::default());
    let found = verdict.diagnostics.listed();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (error, (line, column, words)) in found.iter().zip(expected) {
        let quote = error.assembly.as_ref().unwrap();
        assert_eq!((quote.line, quote.column), (line, column));
        assert!(error.message.contains(words), "{}", error.message);
    }
}

#[test]
fn text_gives_the_same_module_however_it_was_saved() {
    let text = "; é\n%s = OpString \"two\nlines é\"\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let forms: [Vec<u8>; 4] = [
        text.replace('\n', "\r\n").into(),
        format!("\u{feff}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    for form in forms {
        assert_eq!(Document::open(form).unwrap().bytes(), Document::open(text).unwrap().bytes());
    }
}

#[test]
fn a_problem_quotes_its_line_of_the_embedded_source() {
    let text = r#"OpCapability Shader OpCapability Linkage OpMemoryModel Logical GLSL450
        %file = OpString "a.comp"
        OpSource GLSL 450 %file "first
sec"
        OpSourceContinued "ond
third"
        OpLine %file 2 0
        %v = OpTypeVector %nothing 4"#;
    let verdict = Document::open(text).unwrap().validate(&Rules::default());
    let source = verdict.diagnostics.listed()[0].source.as_ref().unwrap();
    assert_eq!((&*source.file, source.line, source.text.as_deref()), ("a.comp", 2, Some("second")));
}

#[test]
fn an_edit_of_lossless_text_keeps_the_other_ids() {
    let file = fixture("blur.frag.spv");
    let edited = reassemble(&(lossless(&file) + "%new = OpTypeSampler\n"));
    assert_eq!(edited[20..file.len()], file[20..]);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn lossless_text_gives_the_same_bytes_however_damaged(
        name in prop::sample::select(fixture_names()),
        changes in prop::collection::vec((any::<prop::sample::Index>(), any::<u8>()), 0..4),
        cut in prop::option::of(any::<prop::sample::Index>()),
        swapped in any::<bool>(),
    ) {
        let mut file = fixture(&name);
        for (at, byte) in changes {
            let at = 4 + at.index(file.len() - 4);
            file[at] = byte;
        }
        if swapped {
            file = big_endian(&file);
        }
        file.truncate(cut.map_or(file.len(), |cut| 20 + cut.index(file.len() - 20)));
        prop_assert_eq!(reassemble(&lossless(&file)), file);
    }

    #[test]
    fn any_text_gives_a_module_or_errors_within_it(
        text in r#"(Op(Name|Constant|Switch|ExtInst|TypeInt|Unknown|SpecConstantOp)|%[a1]|[=!"\\;(),|é \n]|-?[0-9]|0x1p| ){1,30}"#,
    ) {
        for error in errors(&text) {
            prop_assert!(error.span.end() as usize <= text.len());
        }
    }
}
