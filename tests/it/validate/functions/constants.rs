use super::*;

#[test]
fn constituents_match_in_number_and_type() {
    PLAIN.declares("%s = OpTypeStruct %float %uint  %c = OpConstantComposite %s %half %u1");
    PLAIN.declares("%c = OpConstantComposite «wrong-operand-count: %vec2» %half");
    PLAIN.declares("%c = OpConstantComposite %vec2 %half «operand-type: %u1»");
    PLAIN.declares("%c = OpConstantComposite «result-type: %float» %half");
}

#[test]
fn only_a_specialization_constant_is_made_of_others() {
    PLAIN.declares("%s = OpSpecConstant %float 1  %c = OpSpecConstantComposite %vec2 %s %half");
    PLAIN.declares(
        "%s = OpSpecConstant %float 1  %c = OpConstantComposite %vec2 «operand-kind: %s» %half",
    );
}

#[test]
fn shaders_specialize_with_integers_only() {
    PLAIN.declares("%c = OpSpecConstantOp %uint IAdd %u1 %u2");
    PLAIN.declares("%c = OpSpecConstantOp %float «missing-capability: FAdd» %half %half");
}

#[test]
fn result_types_suit_the_kind_of_constant() {
    PLAIN.declares("%c = OpConstantNull %vec2  %d = OpUndef %vec2");
    PLAIN.declares(
        "%s = OpTypeSampler  %a = OpTypeArray %s %u2  %c = OpConstantNull «result-type: %a»",
    );
    PLAIN.declares("%c = OpConstantFalse «result-type: %int»  %d = OpUndef «result-type: %void»");
}

#[test]
fn data_is_packed_and_a_message_is_concrete() {
    let head = r#"OpCapability AbortKHR  OpCapability ConstantDataKHR
        OpExtension "SPV_KHR_abort"  OpExtension "SPV_KHR_constant_data""#;
    let aborting = Shader { head, globals: "%words = OpTypeArray %uint %u2", ..PLAIN };
    aborting.declares("%d = OpConstantDataKHR %words 1 2");
    aborting.declares("%d = «wrong-operand-count: OpSpecConstantDataKHR» %words 1");
    let strided = Shader { decorations: "OpDecorate %words ArrayStride 4", ..aborting };
    strided.declares("%d = OpConstantDataKHR «result-type: %words» 1 2");
    aborting.runs("OpAbortKHR %uint %u1  %dead = OpLabel");
    aborting.runs("OpAbortKHR «operand-type: %bool» %yes  %dead = OpLabel");
}

#[test]
fn numbers_that_can_only_be_stored_are_converted_before_use() {
    let storing = Shader {
        head: "OpCapability StorageBuffer16BitAccess",
        globals: "%short = OpTypeInt 16 0",
        ..PLAIN
    };
    storing.runs("%a = OpUConvert %short %u1  %b = OpUConvert %uint %a");
    storing.runs("%a = OpUConvert %short %u1  %b = OpIAdd %short «small-type-use: %a» %a");
    storing.declares("%c = OpConstant «small-type-use: %short» 1");
    storing.declares(
        "%p = OpTypePointer Private %short  %v = «missing-capability: OpVariable» %p Private",
    );
}
