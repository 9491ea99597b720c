use super::*;

const CALLING: Shader = Shader {
    globals: "%reads = OpTypeFunction %float %float_ptr  %vec2_ptr = OpTypePointer Function %vec2",
    tail: "%read = OpFunction %float None %reads  %p = OpFunctionParameter %float_ptr
        %start = OpLabel  %value = OpLoad %float %p  OpReturnValue %value  OpFunctionEnd",
    ..PLAIN
};

#[test]
fn a_call_matches_the_function() {
    let local = "%v = OpVariable %float_ptr Function";
    CALLING.runs(&format!("{local}  %x = OpFunctionCall %float %read %v"));
    CALLING.runs(&format!("{local}  %x = OpFunctionCall «result-type: %int» %read %v"));
    CALLING.runs("%x = OpFunctionCall %float %read «operand-type: %half»");
    CALLING.runs("%x = OpFunctionCall %float «wrong-operand-count: %read»");
}

#[test]
fn a_pointer_argument_is_a_whole_variable() {
    let part = "%v = OpVariable %vec2_ptr Function  %a = OpAccessChain %float_ptr %v %u0";
    CALLING.runs(&format!("{part}  %x = OpFunctionCall %float %read «logical-pointer: %a»"));
    Shader { rules: "spv1.3 --before-hlsl-legalization", ..CALLING }
        .runs(&format!("{part}  %x = OpFunctionCall %float %read %a"));
}

#[test]
fn a_definition_matches_its_type() {
    let edited = |from, to| Shader { tail: &CALLING.tail.replace(from, to), ..CALLING }.runs("");
    edited("OpFunction %float", "OpFunction «result-type: %int»");
    edited("Parameter %float_ptr", "Parameter «result-type: %vec2_ptr»");
    edited("OpReturnValue %value", "OpReturnValue «operand-type: %u1»");
    edited("OpReturnValue %value", "«wrong-operand-count: OpReturn»");
}

#[test]
fn a_result_stays_in_its_function() {
    let tail = "%f = OpFunction %void None %action  %l = OpLabel
        %y = OpFNegate %float «use-in-other-function: %x»  OpReturn  OpFunctionEnd";
    Shader { tail, ..PLAIN }.runs("%x = OpFNegate %float %half");
}

#[test]
fn only_a_fragment_shader_discards() {
    PLAIN.runs("«wrong-entry-point: OpKill»  %dead = OpLabel");
}
