//! Cases that other reflectors got wrong. Each file's comment works out the right answer.

use shaderscope::Document;
use shaderscope::internal::sheets;
use shaderscope::model::{Body, Repeat};

use crate::common::fixture_path;

fn case(name: &str) -> Document {
    let path = fixture_path("spirv/reflection").join(name).with_extension("spvasm");
    Document::open(std::fs::read(path).unwrap()).unwrap()
}

#[test]
fn push_constants_start_at_their_lowest_offset() {
    let shader = case("push_constant_unordered_offsets");
    let sheets = sheets(&shader.overview(), &shader.interface());
    let mut sections = sheets.iter().flat_map(|sheet| &sheet.sections);
    let layout = sections.find(|it| matches!(it.body, Body::Layout(_))).unwrap();
    assert_eq!(layout.note.as_deref(), Some("push constants, 16 B from offset 20"));
}

#[test]
fn a_structure_may_point_to_itself() {
    let buffers = case("self_referencing_pointer").interface().buffers;
    let sizes: Vec<_> = buffers.iter().map(|it| (it.kind, it.size)).collect();
    assert_eq!(sizes, [("push constant", 8), ("referenced", 16)]);
}

#[test]
fn a_length_may_be_a_specialization_constant() {
    let interface = case("array_length_from_spec_constant").interface();
    let constant = &interface.specialization_constants[0];
    assert_eq!((constant.id, constant.default.as_str()), (5, "6"));
    assert_eq!(interface.buffers[0].members[0].type_name, "uint[constant 5 = 6]");
}

#[test]
fn elements_are_placed_by_their_stride() {
    let interface = case("padded_struct_array_in_storage_buffer").interface();
    let member = &interface.buffers[0].members[0];
    let second_of_second: u32 = member.arrays.iter().map(|Repeat { stride, .. }| stride).sum();
    assert_eq!(member.offset + second_of_second, 48);
}

#[test]
fn pieces_of_source_are_joined() {
    assert_eq!(case("source_in_three_pieces").sources().files[0].text, "void run() { }");
}

#[test]
fn a_new_source_language_is_named() {
    let groups = case("source_language_slang").overview().groups;
    assert!(groups.iter().flat_map(|it| &it.facts).any(|it| it.value.starts_with("Slang")));
}

#[test]
fn a_module_without_names_is_still_told_apart() {
    let text = "OpEntryPoint GLCompute %f \"step\"
        OpDecorate %v DescriptorSet 1\nOpDecorate %v Binding 2\nOpDecorate %s Block
        OpMemberDecorate %s 0 Offset 0\nOpMemberDecorate %s 1 Offset 4\nOpDecorate %a ArrayStride 8
        %void = OpTypeVoid\n%t = OpTypeFunction %void\n%float = OpTypeFloat 32
        %a = OpTypeRuntimeArray %float\n%s = OpTypeStruct %float %a
        %p = OpTypePointer StorageBuffer %s\n%v = OpVariable %p StorageBuffer
        %f = OpFunction %void None %t\n%l = OpLabel\nOpReturn\nOpFunctionEnd";
    let shader = Document::open(text.as_bytes()).unwrap();
    assert_eq!(shader.outline().iter().last().unwrap().label, "step");
    let sheets = sheets(&shader.overview(), &shader.interface());
    let mut sections = sheets.iter().flat_map(|sheet| &sheet.sections);
    let section = sections.find(|it| it.title == "Set 1, binding 2").unwrap();
    assert_eq!(section.note.as_deref(), Some("storage buffer, 4 B and then 8 B for each element"));
    let Body::Layout(rows) = &section.body else { panic!("not a drawing") };
    assert!(rows[0].cells.iter().map(|cell| &cell.label).take(2).eq(["#0", "#1[0]"]));
}
