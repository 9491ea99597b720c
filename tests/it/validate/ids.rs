use shaderscope::internal::spirv::Header;
use shaderscope::internal::spirv::grammar::Op;

use super::edit::{Edit, WHOLE, fixture};

fn calls() -> Edit {
    fixture("call-chain", "vulkan1.0")
}

#[test]
fn names_calls_and_branches_may_look_forward() {
    calls().is_accepted();
}

#[test]
fn a_missing_definition_is_one_error_at_its_first_real_use() {
    let message = calls().remove("%root").has_only("id-undefined", "OpFMul", 3);
    assert_eq!(message, "`Operand 1` of `OpFMul` is `%root`, which nothing defines");
    calls().remove("%float").has_only("id-undefined", "OpTypePointer", 3);
    calls().literal("OpName", 1, 999).has_only("id-undefined", "OpName", 1);
}

#[test]
fn a_value_or_a_type_comes_before_its_use() {
    calls().move_before("%root", "%centre").has_only("id-used-early", "%root", 5);
    calls().id("%root", 5, "%root").has_only("id-used-early", "%root", 5);
    calls().id("OpTypePointer", 3, "OpTypePointer").has_only("id-used-early", "OpTypePointer", 3);
}

#[test]
fn types_values_and_labels_are_not_interchangeable() {
    calls().id("%centre", 1, "%fog").has_only("not-a-type", "%centre", 1);
    calls().id("OpFMul", 4, "%float").has_only("not-a-value", "OpFMul", 4);
    calls().id("OpFMul", 4, "OpLabel").has_only("not-a-value", "OpFMul", 4);
    calls().id("%root", 5, "OpLabel").has_only("not-a-value", "%root", 5);
}

#[test]
fn a_bad_operand_does_not_hide_errors_in_the_uses_of_the_result() {
    let module = calls().literal("%centre", 5, 999).id("%root", 1, "%void");
    module.has(&[("id-undefined", "%centre", 5), ("result-type", "%root", 1)]);
}

#[test]
fn the_uses_of_a_redefined_id_are_not_blamed() {
    let module = calls().define("%twin", "%float", |id| vec![Op::TypeBool.0, id]);
    module.id("%twin", 1, "%float").has_only("id-redefined", "%float", 1);
}

#[test]
fn a_low_bound_is_one_error() {
    let mut module = calls();
    module.header[3] = 1;
    let errors = module.errors();
    assert_eq!(errors.len(), 1);
    assert_eq!((&*errors[0].code, errors[0].instruction), ("spirv/id-beyond-bound", Some(2)));
    assert!(errors[0].message.ends_with(&format!("`{}`", calls().header[3])));
    module.confirm(false);
}

#[test]
fn the_bound_has_a_limit() {
    let mut module = calls();
    module.header[3] = 4_194_303;
    module.is_accepted();
    module.header[3] += 1;
    let errors = module.errors();
    assert_eq!((&*errors[0].code, errors[0].span), ("spirv/bound-limit", Header::BOUND_SPAN));
    module.confirm(false);
}

#[test]
fn non_semantic_results_stay_out_of_the_program() {
    let module = fixture("shader-debug-info", "vulkan1.1").id("OpStore", 2, "DebugInfoNone");
    module.has_only("non-semantic-use", "OpStore", 2);
}

#[test]
fn the_forward_form_is_for_non_semantic_instructions_that_look_forward() {
    let forward = |module: Edit, name| module.literal(name, 0, Op::ExtInstWithForwardRefsKHR.0);
    forward(calls(), "%root").has_only("forward-reference-form", "%root", WHOLE);

    let debug = || fixture("shader-debug-info", "vulkan1.1");
    let pointer = "DebugTypePointer";
    forward(debug(), pointer).has_only("forward-reference-form", pointer, WHOLE);
    let ahead = debug().id(pointer, 5, "DebugTypeComposite");
    ahead.has_only("id-used-early", pointer, 5);
    let extension = |_| vec![Op::Extension.0];
    let ahead = ahead.define("relaxed", "OpExtension", extension);
    forward(ahead.text("relaxed", 1, "SPV_KHR_relaxed_extended_instruction"), pointer)
        .is_accepted();
}
