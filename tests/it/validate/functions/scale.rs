//! Shapes on which a recursive or quadratic rule would overflow the stack or never finish.

use shaderscope::{Document, Limit, Rules, TargetEnv};

use super::*;

const COUNT: usize = 20_000;

fn repeated(count: usize, piece: impl Fn(usize, usize) -> String) -> String {
    (0..count).map(|n| piece(n, n + 1) + "\n").collect()
}

#[track_caller]
fn assert_valid(text: String) {
    let mut rules = Rules::new(TargetEnv::from_name("spv1.3"));
    Limit::ALL.iter().for_each(|&limit| rules.set_limit(limit, 1 << 20));
    let verdict = Document::open(text).unwrap().validate(&rules);
    assert!(!verdict.diagnostics.has_errors(), "{:#?}", verdict.diagnostics.listed().first());
}

#[test]
fn deeply_nested_selections() {
    let inward = repeated(COUNT, |n, next| {
        format!(
            "OpSelectionMerge %m{n} None  OpBranchConditional %yes %b{next} %m{n}  %b{next} = OpLabel"
        )
    });
    let outward =
        repeated(COUNT, |_, next| format!("OpBranch %m{0}  %m{0} = OpLabel", COUNT - next));
    assert_valid(PLAIN.text(&(inward + &outward)));
}

#[test]
fn a_switch_whose_cases_all_fall_through() {
    let list = repeated(COUNT, |n, _| format!("{n} %c{n}"));
    let cases = repeated(COUNT, |n, next| format!("%c{n} = OpLabel  OpBranch %c{next}"));
    let body = format!(
        "OpSelectionMerge %c{COUNT} None  OpSwitch %u0 %c{COUNT} {list} {cases} %c{COUNT} = OpLabel"
    );
    assert_valid(PLAIN.text(&body));
}

#[test]
fn types_that_double_at_each_level() {
    let levels = repeated(200, |n, next| format!("%t{next} = OpTypeStruct %t{n} %t{n}"));
    let globals = &format!(
        "%t0 = OpTypeStruct %int {levels} %null = OpConstantNull %t200  %p = OpTypePointer Function %t200"
    );
    assert_valid(
        Shader { globals, ..PLAIN }.text("%v = OpVariable %p Function %null  %x = OpLoad %t200 %v"),
    );
}

#[test]
fn a_long_chain_of_variable_pointers() {
    let choices =
        repeated(COUNT, |n, next| format!("%p{next} = OpSelect %stored_ptr %yes %p{n} %p0"));
    let varying = Shader { head: "OpCapability VariablePointersStorageBuffer", ..BUFFER };
    assert_valid(varying.text(&format!("%p0 = OpAccessChain %stored_ptr %buffer %u0 {choices}")));
}
