//! The versions of extensions, of imported sets, and of the instructions in those.

use std::ops::RangeInclusive;

use crate::spirv::validate::frame::*;

codes! {
    EXTENSION_VERSION = "spirv/extension-version": "An extension needs a later version of SPIR-V.";
    IMPORT_EXTENSION = "spirv/import-needs-extension": "An instruction set is imported without the extension that it needs.";
    IMPORT_REVISION = "spirv/import-revision": "An import's name does not end in a known revision of its set.";
    LATER_REVISION = "spirv/needs-later-revision": "An extended instruction or operand is newer than the imported revision of its set.";
}

pub fn check_extension(inst: Inst) -> Check {
    let extension = Extension::from_name(inst.raw().string_bytes(1)).ok_or(Stop)?;
    let (needed, version) = (first_version(extension), inst.cx.module.header().version);
    require!(
        version >= needed || version < Version::FIRST,
        inst.arg(0)?,
        EXTENSION_VERSION,
        "`{extension}` needs SPIR-V `{needed}`, but the module is `{version}`"
    )
}

fn first_version(extension: Extension) -> Version {
    match extension {
        Extension::SPV_KHR_vulkan_memory_model
        | Extension::SPV_QCOM_cooperative_matrix_conversion => Version::new(1, 3),
        Extension::SPV_EXT_mesh_shader
        | Extension::SPV_EXT_shader_invocation_reorder
        | Extension::SPV_KHR_opacity_micromap
        | Extension::SPV_KHR_workgroup_memory_explicit_layout
        | Extension::SPV_NV_cluster_acceleration_structure
        | Extension::SPV_NV_linear_swept_spheres
        | Extension::SPV_NV_shader_invocation_reorder
        | Extension::SPV_QCOM_image_processing
        | Extension::SPV_QCOM_image_processing2 => Version::new(1, 4),
        _ => Version::FIRST,
    }
}

pub fn check_import(import: Inst) -> Check {
    let set = import.raw().ext_set().ok_or(Stop)?;
    let mut outcome = Ok(());
    if set.is_non_semantic() && import.cx.module.header().version < Version::new(1, 6) {
        outcome = needs(import, Extension::SPV_KHR_non_semantic_info, " before SPIR-V 1.6");
    }
    let known = 1..=set.revision();
    outcome.and(match set {
        // Later revisions only add to earlier ones.
        ExtSet::ShaderDebug => check_revision(import, 100..=u32::MAX),
        ExtSet::GraphDebug => {
            check_revision(import, known).and(needs(import, Extension::SPV_ARM_graph, ""))
        }
        ExtSet::ArmMl => check_revision(import, known),
        _ => Ok(()),
    })
}

fn needs(import: Inst, extension: Extension, when: &str) -> Check {
    let is_declared = import.cx.declared.has_extension(extension);
    require!(
        is_declared,
        import.arg(0)?,
        IMPORT_EXTENSION,
        "this set needs `OpExtension \"{extension}\"`{when}"
    )
}

pub(super) fn check_revision(import: Inst, known: RangeInclusive<u32>) -> Check {
    let set = import.raw().ext_set().ok_or(Stop)?.import_name().trim_end_matches('.');
    let (name, (first, last)) = (import.arg(0)?, known.into_inner());
    match import.cx.declared.revision(import.index) {
        None => {
            fail!(name, IMPORT_REVISION, "the import of `{set}` does not end in a revision number")
        }
        Some(revision) if revision < first => {
            fail!(
                name,
                IMPORT_REVISION,
                "`{set}` has no revision `{revision}`; the first is `{first}`"
            )
        }
        Some(revision) if revision > last => {
            fail!(
                name,
                IMPORT_REVISION,
                "`{set}` has no known revision `{revision}`; the last is `{last}`"
            )
        }
        Some(_) => Ok(()),
    }
}

/// The `OpExtInstImport` of an extended instruction.
pub(super) fn import_of(inst: Inst) -> Check<Inst> {
    inst.operand_at(3).definition()
}

/// Holds an instruction, by its number, or one of its operands to the revision that brought it.
pub(super) fn needs_revision(at: Operand, needed: u32) -> Check {
    let import = import_of(at.inst)?;
    let revision = import.cx.declared.revision(import.index).ok_or(Stop)?;
    let subject = std::fmt::from_fn(|f| match at.word {
        4 => write!(f, "`{}`", at.inst.name()),
        _ => write!(f, "{}", at.place()),
    });
    require!(
        revision >= needed,
        Problem::from(at).see(import, "the import"),
        LATER_REVISION,
        "{subject} needs revision `{needed}` of its set, but `{revision}` is imported"
    )
}
