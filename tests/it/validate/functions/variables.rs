use super::*;

#[test]
fn the_storage_class_suits_the_place_and_the_type() {
    PLAIN.runs("%v = OpVariable %float_ptr Function %half");
    PLAIN.runs("%v = OpVariable %float_ptr «storage-class: Private»  %x = OpLoad %int %v");
    PLAIN.declares("%v = OpVariable %float_ptr «storage-class: Function»");
    VULKAN.declares("%p = OpTypePointer «storage-class: CrossWorkgroup» %int");
}

#[test]
fn an_initializer_is_a_constant_of_the_type() {
    PLAIN.runs("%v = OpVariable %float_ptr Function «operand-type: %u1»");
    let shared = Shader {
        globals: "%p = OpTypePointer Workgroup %uint  %null = OpConstantNull %uint",
        ..VULKAN
    };
    shared.declares("%v = OpVariable %p Workgroup %null");
    shared.declares("%v = OpVariable %p Workgroup «initializer: %u1»");
}

#[test]
fn a_storage_class_limits_the_type() {
    BUFFER.runs("");
    BUFFER.declares("%v = «variable-type: OpVariable» %stored_ptr StorageBuffer");
    PLAIN.declares("%p = OpTypePointer Input %bool  %v = «variable-type: OpVariable» %p Input");
    PLAIN.declares(
        "%p = OpTypePointer Private %float_ptr  %v = «variable-type: OpVariable» %p Private",
    );
}

#[test]
fn a_stage_that_lacks_a_storage_class_has_one_error() {
    let output = "%p = OpTypePointer Output %float  %v = OpVariable %p Output";
    let listed = |shader: Shader, body| {
        let text = Shader { globals: output, decorations: "OpDecorate %v Location 0", ..shader }
            .text(body);
        text::check(shader.rules, &text.replace("\"main\"", "\"main\" %v"));
    };
    listed(PLAIN, "OpStore %v %half");
    listed(VULKAN, "«wrong-entry-point: OpStore» %v %half  OpStore %v %half");
}

#[test]
fn local_variables_come_first() {
    PLAIN.runs("%x = OpFNegate %float %half  %a = «place-in-block: OpVariable» %float_ptr Function  %b = OpVariable %float_ptr Function");
}
