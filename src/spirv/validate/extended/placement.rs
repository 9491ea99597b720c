//! Where in a module an extended instruction may stand.

use crate::spirv::Section;
use crate::spirv::validate::frame::*;

codes! {
    MISPLACED = "spirv/extended-placement": "An extended instruction stands in a part of the module where it may not.";
}

pub(super) fn check(inst: Inst, set: ExtSet) -> Check {
    let module = inst.cx.module;
    let section = || inst.region().section;
    let in_function = || matches!(section(), Section::Function(_));
    let in_block = || is_in_block(inst);
    let (is_allowed, allowed) = match set {
        ExtSet::ShaderDebug | ExtSet::OpenClDebug | ExtSet::LegacyDebug => {
            if describes_code(inst, set) {
                (in_function(), "in a function")
            } else {
                let first_function = module.functions().first();
                let is_early =
                    first_function.is_none_or(|first| inst.index < first.instructions.start);
                (is_early, "before the first function")
            }
        }
        _ if set.is_non_semantic() => {
            (!in_function() || in_block(), "in a block, or outside functions")
        }
        _ => (in_block() || section() == Section::Graph, "in a block"),
    };
    // An unreadable stretch may hide where a function starts.
    let is_allowed = is_allowed || module.has_unread_words();
    require!(is_allowed, inst, MISPLACED, "`{}` must stand {allowed}", inst.name())
}

fn is_in_block(inst: Inst) -> bool {
    inst.cx.module.block_containing(inst.index).is_some()
        && !inst.cx.inst(inst.index - 1).ends_block()
}

/// The three sets of debug information number these alike.
fn describes_code(inst: Inst, set: ExtSet) -> bool {
    use ShaderDebug as D;
    match D(inst.ext_number()) {
        D::DebugScope | D::DebugNoScope | D::DebugDeclare | D::DebugValue => true,
        D::DebugLine | D::DebugNoLine | D::DebugFunctionDefinition => set == ExtSet::ShaderDebug,
        _ => false,
    }
}

/// The `Definition` of a `DebugFunctionDefinition`, which stands in that function's first block.
pub(super) fn check_function_definition(definition: Operand) -> Check {
    definition.expect(&FUNCTION)?;
    let (inst, module) = (definition.inst, definition.inst.cx.module);
    let function = &module.functions()[module.function_containing(inst.index).ok_or(Stop)?];
    let around = inst.cx.inst(function.instructions.start);
    let at = Problem::from(definition).see(around, "the function around it");
    let is_own = definition.definition()? == around;
    let is_first = module.block_containing(inst.index) == Some(function.blocks.start as usize);
    require!(is_own, at, MISPLACED, "{definition} is not the function that it stands in").and(
        require!(
            is_first,
            inst,
            MISPLACED,
            "`{}` must stand in its function's first block",
            inst.name()
        ),
    )
}
