use shaderscope::internal::spirv::grammar::AddressingModel;

use super::edit::{Edit, fixture, for_each_extended};

const GROUPS: [&str; 5] = ["common", "integer", "math", "memory", "native"];

fn opencl(group: &str) -> Edit {
    fixture(&format!("opencl-std-{group}"), "opencl1.2")
}

#[test]
fn every_instruction_is_accepted() {
    GROUPS.into_iter().for_each(|group| opencl(group).is_accepted());
}

#[test]
fn every_result_and_first_operand_has_a_rule() {
    for valid in GROUPS.map(opencl) {
        for_each_extended(&valid, |_, result, _| {
            valid.clone().id(result, 1, "%bool").has_only("result-type", result, 1);
            valid.clone().id(result, 5, "OpFunction").has_only("operand-type", result, 5);
        });
    }
}

#[test]
fn loads_stores_and_shuffles_fit_their_operands() {
    for (name, word, wrong) in [
        ("vloadn", 5, "%uint_2"),
        ("vloadn", 6, "%54"),
        ("vstoren", 7, "%53"),
        ("vload_half", 6, "%52"),
        ("vstore_half", 5, "%half_0x1p_1"),
        ("shuffle", 5, "%28"),
        ("shuffle", 6, "%33"),
        ("shuffle2", 6, "%30"),
        ("shuffle2", 7, "%35"),
        ("printf", 5, "%54"),
        ("prefetch", 5, "%58"),
    ] {
        opencl("memory").id(name, word, wrong).has_only("operand-type", name, word);
    }
    opencl("memory").id("printf", 5, "%50").is_accepted();
    opencl("memory").literal("vloadn", 7, 3).has_only("component-count", "vloadn", 7);
}

#[test]
fn logical_addressing_is_one_error_for_each_rule() {
    let module = opencl("memory").literal("OpMemoryModel", 1, AddressingModel::Logical.0);
    module.has(&[
        ("memory-model", "OpMemoryModel", 1),
        ("logical-pointer", "OpBitcast", 3),
        ("needs-physical-addressing", "vloadn", 5),
    ]);
}
