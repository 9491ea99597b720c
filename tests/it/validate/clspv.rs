use shaderscope::internal::spirv::grammar::{Clspv, ExecutionModel, Op};

use super::edit::{Edit, fixture, for_each_extended};

const IMPORT: &str = "OpExtInstImport";

fn reflection() -> Edit {
    fixture("clspv-reflection", "vulkan1.1")
}

/// Just `Kernel` in its first form, `ArgumentInfo`, and one more instruction.
fn alone(name: &str, revision: u32) -> Edit {
    let mut module = reflection().words("Kernel", |words| words.truncate(7));
    let kept = ["Kernel", "ArgumentInfo", name];
    module.lines.retain(|line| line.names[0].starts_with("Op") || kept.contains(&&*line.names[0]));
    module.text(IMPORT, 2, &format!("NonSemantic.ClspvReflection.{revision}"))
}

#[test]
fn every_instruction_is_accepted() {
    reflection().is_accepted();
}

#[test]
fn every_result_is_void() {
    for_each_extended(&reflection(), |name, _, _| {
        reflection().id(name, 1, "%uint").has_only("result-type", name, 1);
    });
}

#[test]
fn every_operand_is_of_its_own_kind() {
    // spirv-val has no rules for the operands of these.
    let free = ["NormalizedSamplerMaskPushConstant", "WorkgroupVariableSize"];
    for_each_extended(&reflection(), |name, _, words| {
        for word in (5..words).filter(|_| !free.contains(&name)) {
            reflection().id(name, word, "OpVariable").has_only("operand-kind", name, word);
        }
    });
}

#[test]
fn numbers_are_plain_unsigned_constants() {
    let with = |op: Op, signedness| {
        let mut module = reflection().define("%number", "OpVariable", |id| vec![op.0, 0, id, 3]);
        module = module.id("%number", 1, "%uint");
        if signedness == 1 {
            module = module.define("%int", "%number", |id| vec![Op::TypeInt.0, id, 32, 1]);
            module = module.id("%number", 1, "%int");
        }
        module.id("SpecConstantWorkDim", 5, "%number")
    };
    with(Op::Constant, 0).is_accepted();
    with(Op::Constant, 1).has_only("operand-kind", "SpecConstantWorkDim", 5);
    with(Op::SpecConstant, 0).has_only("operand-kind", "SpecConstantWorkDim", 5);
}

#[test]
fn an_instruction_needs_the_revision_that_brought_it() {
    for (name, revision) in [
        ("SpecConstantSubgroupMaxSize", 2),
        ("ArgumentPointerPushConstant", 3),
        ("ImageArgumentInfoChannelDataTypeUniform", 3),
        ("ArgumentStorageTexelBuffer", 4),
        ("ArgumentUniformTexelBuffer", 4),
        ("ConstantDataPointerPushConstant", 5),
        ("PrintfBufferPointerPushConstant", 5),
    ] {
        alone(name, revision).is_accepted();
        alone(name, revision - 1).has_only("needs-later-revision", name, 4);
    }
    alone("PropertyRequiredWorkgroupSize", 1).is_accepted();
}

#[test]
fn a_kernel_has_more_operands_from_revision_5() {
    alone("Kernel", 5).id("Kernel", 7, "%uint_1").is_accepted();
    alone("Kernel", 4).id("Kernel", 7, "%uint_1").has_only("needs-later-revision", "Kernel", 7);
}

#[test]
fn an_unknown_revision_is_one_error_if_the_import_is_used() {
    for suffix in ["", "0", "8", "1a"] {
        let name = format!("NonSemantic.ClspvReflection.{suffix}");
        let mut module = reflection().text(IMPORT, 2, &name);
        module.has_only("import-revision", IMPORT, 2);
        module.lines.retain(|line| line.names[0].starts_with("Op"));
        module.is_accepted();
    }
}

#[test]
fn a_kernel_is_a_compute_entry_point_of_its_name() {
    reflection().id("Kernel", 6, "%5").has_only("reflected-kernel", "Kernel", 6);
    let no_mode = || reflection().remove("OpExecutionMode");
    let vertex = no_mode().literal("OpEntryPoint", 1, ExecutionModel::Vertex.0);
    vertex.remove("OpStore").has_only("reflected-kernel", "Kernel", 5);
    let codes: Vec<_> =
        no_mode().remove("OpEntryPoint").errors().into_iter().map(|it| it.code).collect();
    assert_eq!(codes, ["spirv/incomplete-module", "spirv/reflected-kernel"]);
}

#[test]
fn operands_come_from_the_same_import() {
    let second_import = || {
        let module = alone("ArgumentUniform", 7);
        let module = module.define("%other", "OpMemoryModel", |id| vec![Op::ExtInstImport.0, id]);
        module.text("%other", 2, "NonSemantic.ClspvReflection.7")
    };
    second_import().id("Kernel", 3, "%other").has_only("other-import", "ArgumentUniform", 5);
    second_import().id("ArgumentInfo", 3, "%other").has_only("other-import", "ArgumentUniform", 9);
}

#[test]
fn operands_past_the_known_ones_are_left_alone() {
    reflection().literal("ArgumentPodUniform", 4, Clspv::ArgumentUniform.0).is_accepted();
}
