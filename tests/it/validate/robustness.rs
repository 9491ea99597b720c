use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use shaderscope::internal::spirv::grammar::Op;
use shaderscope::model::{Diagnostics, Span};

use super::edit::fixture;

const FIXTURES: &[&str] = &[
    "call-chain",
    "clspv-reflection",
    "glsl-std-450",
    "graph-debug-info",
    "opencl-debug-info",
    "opencl-std-memory",
    "shader-debug-info",
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Small numbers are mostly other ids, opcodes and enumerants, so edits get past the parser.
    #[test]
    fn any_damage_gives_well_formed_errors(
        name in select(FIXTURES),
        edits in prop::collection::vec((any::<Index>(), any::<Index>(), 0..130_u32), 1..12),
        swap in any::<[Index; 2]>(),
    ) {
        let mut module = fixture(name, "vulkan1.3");
        for (line, word, value) in edits {
            *word.get_mut(&mut line.get_mut(&mut module.lines).words) = value;
        }
        let [a, b] = swap.map(|index| index.index(module.lines.len()));
        module.lines.swap(a, b);
        let file = Span::of(&module.bytes());
        for error in module.verdict(None).diagnostics.listed() {
            prop_assert!(file.covers(error.span) && !error.span.is_empty(), "{error:?}");
            prop_assert!(error.related.iter().all(|related| file.covers(related.span)));
            prop_assert!(!error.message.starts_with(char::is_lowercase), "{error:?}");
            prop_assert!(!error.message.ends_with('.'), "{error:?}");
        }
    }
}

#[test]
fn a_type_that_doubles_at_each_level_has_a_short_name() {
    let mut module = fixture("call-chain", "vulkan1.0");
    let mut inner = "%float".to_owned();
    for level in 0..200 {
        let outer = format!("%level{level}");
        module = module.define(&outer, "%fog", |id| vec![Op::TypeStruct.0, id]);
        module = module.id(&outer, 2, &inner).id(&outer, 3, &inner);
        inner = outer;
    }
    let errors = module.id("%root", 1, &inner).errors();
    assert_eq!(errors.len(), 1);
    assert!(errors[0].message.len() < 400, "{}", errors[0].message);
}

#[test]
fn errors_past_the_limit_are_counted() {
    let mut module = fixture("call-chain", "vulkan1.0");
    for _ in 0..1500 {
        let undefined = |id| vec![Op::CopyObject.0, 0, id, id + 10_000];
        module = module.define("%copy", "%centre", undefined).id("%copy", 1, "%float");
        module.lines.iter_mut().find(|line| line.names[0] == "%copy").unwrap().names =
            Default::default();
    }
    let diagnostics = module.verdict(None).diagnostics;
    assert_eq!((diagnostics.listed().len(), diagnostics.total()), (Diagnostics::LIMIT, 1500));
}
