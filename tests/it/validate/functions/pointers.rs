use super::*;

const TWO_FLOATS: &str =
    "%a = OpAccessChain %stored_ptr %buffer %u0  %b = OpAccessChain %stored_ptr %buffer %u1 %u0";
const VARYING: Shader = Shader { head: "OpCapability VariablePointersStorageBuffer", ..BUFFER };

#[test]
fn only_some_instructions_take_or_give_a_logical_pointer() {
    let boxed = Shader { globals: "%box = OpTypeStruct %float_ptr", ..PLAIN };
    let packs = |member| {
        format!("%v = OpVariable %float_ptr Function  %s = OpCompositeConstruct %box {member}")
    };
    boxed.runs(&packs("«logical-pointer: %v»"));
    Shader { rules: "spv1.3 --relax-logical-pointer", ..boxed }.runs(&packs("%v"));
    PLAIN.declares("%null = OpConstantNull «logical-pointer: %float_ptr»");
}

#[test]
fn a_choice_stays_in_one_buffer_without_variable_pointers() {
    VARYING.runs(&format!("{TWO_FLOATS}  %c = OpSelect %stored_ptr %yes %a %b  OpStore %c %half"));
    let decorations = &format!(
        "{} OpDecorate %other DescriptorSet 0  OpDecorate %other Binding 1",
        BUFFER.decorations
    );
    let globals = &format!("{} %other = OpVariable %data_ptr StorageBuffer", BUFFER.globals);
    let across = |select| {
        format!(
            "{TWO_FLOATS}  %o = OpAccessChain %stored_ptr %other %u0  %c = {select} %stored_ptr %yes %a %o"
        )
    };
    Shader { decorations, globals, ..VARYING }.runs(&across("«missing-capability: OpSelect»"));
    Shader { decorations, globals, head: "OpCapability VariablePointers", ..VARYING }
        .runs(&across("OpSelect"));
}

#[test]
fn a_variable_pointer_has_no_array_length() {
    VARYING.runs("%c = OpSelect %data_ptr %yes %buffer %buffer  %d = OpCopyObject %data_ptr %c  %n = OpArrayLength %uint «variable-pointer: %d» 1");
}

#[test]
fn a_variable_pointer_stays_out_of_matrices() {
    let globals = "%mat = OpTypeMatrix %vec2 2  %mp = OpTypePointer Workgroup %mat
        %vp = OpTypePointer Workgroup %vec2  %m = OpVariable %mp Workgroup";
    Shader { globals, head: "OpCapability VariablePointers", ..PLAIN }
        .runs("%a = «variable-pointer: OpAccessChain» %vp %m %u0  %c = OpSelect %vp %yes %a %a");
}
