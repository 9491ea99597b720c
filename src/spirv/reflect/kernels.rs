//! The arguments of OpenCL kernels that clspv compiled for Vulkan.

use super::text;
use crate::model::{Budget, KernelArgument};
use crate::spirv::Instruction;
use crate::spirv::validate::frame::*;

pub(super) fn arguments(cx: &Context, budget: &mut Budget) -> Vec<KernelArgument> {
    let reflection = cx.globals().filter(|inst| inst.ext_set() == Some(ExtSet::Clspv));
    let is_affordable = |it: &KernelArgument| {
        it.name
            .iter()
            .chain(&it.type_name)
            .chain([&it.kernel])
            .for_each(|it| budget.spend_text(it));
        budget.spend()
    };
    reflection.filter_map(|inst| argument(inst.raw())).take_while(is_affordable).collect()
}

/// The set has an instruction for each way to pass one, and their operands share their names.
fn argument(instruction: Instruction) -> Option<KernelArgument> {
    let module = instruction.module();
    let kind =
        instruction.ext_entry()?.name().strip_prefix("Argument").filter(|kind| *kind != "Info")?;
    let operand = |wanted: &str| {
        let is_wanted = |name: &str| name.replace(' ', "").eq_ignore_ascii_case(wanted);
        let found =
            instruction.operands().find(|it| it.spec.is_some_and(|spec| is_wanted(spec.name())))?;
        module.definition(found.id())
    };
    let number = |name| Some(operand(name)?.constant()?.bits() as u32);
    let string = |holder: Option<Instruction>, word| {
        let string = module.definition(holder?.id(word)).filter(|it| it.opcode() == Op::String)?;
        Some(text(string, 2).value)
    };
    Some(KernelArgument {
        kernel: string(module.definition(instruction.id(5)), 6)?,
        ordinal: number("Ordinal")?,
        name: string(operand("ArgInfo"), 5),
        type_name: string(operand("ArgInfo"), 6),
        kind,
        space: number("DescriptorSet"),
        register: number("Binding"),
        offset: number("Offset"),
        size: number("Size").or(number("ElemSize")),
        span: instruction.span(),
    })
}
