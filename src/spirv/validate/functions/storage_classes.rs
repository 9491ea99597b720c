//! Which storage classes an environment has, and which stages may use them.

use super::*;
use {ExecutionModel as M, StorageClass as S};

#[rustfmt::skip]
pub(super) fn check_exists(operand: Operand) -> Check {
    let class = StorageClass(operand.literal());
    let exists = !in_vulkan(operand.inst) || matches!(
        class,
        S::UniformConstant | S::Uniform | S::StorageBuffer | S::Input | S::Output | S::Image
        | S::Workgroup | S::Private | S::Function | S::PushConstant | S::PhysicalStorageBuffer
        | S::ShaderRecordBufferKHR | S::TileImageEXT | S::TileAttachmentQCOM
    ) || is_payload(class);
    let at = Problem::from(operand).vuid("StandaloneSpirv-None-04643").once_for(class.0);
    require!(exists, at, STORAGE_CLASS, "Vulkan has no storage class `{class}`")
}

/// Passed from stage to stage, in a layout that only the driver knows.
#[rustfmt::skip]
pub(super) fn is_payload(class: StorageClass) -> bool {
    matches!(
        class,
        S::RayPayloadKHR | S::IncomingRayPayloadKHR | S::HitAttributeKHR | S::CallableDataKHR
        | S::IncomingCallableDataKHR | S::TaskPayloadWorkgroupEXT | S::HitObjectAttributeNV
        | S::HitObjectAttributeEXT | S::NodePayloadAMDX
    )
}

/// Vulkan's rule for an untyped pointer.
pub(super) fn check_untyped(operand: Operand) -> Check {
    let class = StorageClass(operand.literal());
    let capability = match class {
        S::StorageBuffer | S::PhysicalStorageBuffer | S::Uniform | S::PushConstant => return Ok(()),
        S::Workgroup => Capability::WorkgroupMemoryExplicitLayoutKHR,
        S::UniformConstant | S::Image => Capability::DescriptorHeapEXT,
        _ => {
            let at = Problem::from(operand).vuid("StandaloneSpirv-OpTypeUntypedPointerKHR-11417");
            return fail!(
                at,
                STORAGE_CLASS,
                "{operand} is `{class}`; expected one with an explicit layout"
            );
        }
    };
    expect_capability(
        operand.into(),
        operand.inst,
        &[capability],
        format_args!("An untyped pointer in `{class}`"),
    )
}

pub(super) struct StageRule {
    class: StorageClass,
    vuid: &'static str,
    limit: EntryLimit,
}

/// Each row lists the stages that may (`true`) or may not (`false`) use a class.
macro_rules! stages {
    ($($class:ident $vuid:literal: $needs:literal, $is:literal $($model:ident)|+;)+) => {
        &[$(StageRule {
            class: S::$class,
            vuid: $vuid,
            limit: EntryLimit {
                allows: |_, entry| matches!(entry.model, $(M::$model)|+) == $is,
                needs: concat!($needs, " to use the storage class `", stringify!($class), "`"),
            },
        }),+]
    };
}

/// The first [`VULKAN_RULES`] hold only there.
static STAGE_RULES: &[StageRule] = stages! {
    Output "StandaloneSpirv-None-04644":
        "a graphics stage",
        false GLCompute | RayGenerationKHR | IntersectionKHR | AnyHitKHR | ClosestHitKHR | MissKHR | CallableKHR;
    Workgroup "StandaloneSpirv-None-04645":
        "a compute, task or mesh shader",
        true GLCompute | TaskNV | MeshNV | TaskEXT | MeshEXT;
    TileImageEXT "StandaloneSpirv-None-08720":
        "a fragment shader",
        true Fragment;
    CallableDataKHR "StandaloneSpirv-CallableDataKHR-04704":
        "a ray generation, closest-hit, miss or callable shader",
        true RayGenerationKHR | ClosestHitKHR | MissKHR | CallableKHR;
    IncomingCallableDataKHR "StandaloneSpirv-IncomingCallableDataKHR-04705":
        "a callable shader",
        true CallableKHR;
    RayPayloadKHR "StandaloneSpirv-RayPayloadKHR-04698":
        "a ray generation, closest-hit or miss shader",
        true RayGenerationKHR | ClosestHitKHR | MissKHR;
    HitAttributeKHR "StandaloneSpirv-HitAttributeKHR-04701":
        "an intersection, any-hit or closest-hit shader",
        true IntersectionKHR | AnyHitKHR | ClosestHitKHR;
    IncomingRayPayloadKHR "StandaloneSpirv-IncomingRayPayloadKHR-04699":
        "an any-hit, closest-hit or miss shader",
        true AnyHitKHR | ClosestHitKHR | MissKHR;
    ShaderRecordBufferKHR "StandaloneSpirv-ShaderRecordBufferKHR-07119":
        "a ray tracing stage",
        true RayGenerationKHR | IntersectionKHR | AnyHitKHR | ClosestHitKHR | MissKHR | CallableKHR;
    TaskPayloadWorkgroupEXT "":
        "a task or mesh shader",
        true TaskEXT | MeshEXT;
    HitObjectAttributeNV "":
        "a ray generation, closest-hit or miss shader",
        true RayGenerationKHR | ClosestHitKHR | MissKHR;
    HitObjectAttributeEXT "":
        "a ray generation, closest-hit or miss shader",
        true RayGenerationKHR | ClosestHitKHR | MissKHR;
};
const VULKAN_RULES: usize = 3;

/// Remembers the last function in which each rule was applied: once in each says it all.
pub(super) struct Stages(Vec<std::ops::Range<u32>>);

impl Stages {
    pub fn new() -> Self {
        Self(vec![0..0; STAGE_RULES.len()])
    }

    /// The rule that limits the stages which may name this pointer type or variable.
    pub fn rule_for(definition: Inst) -> Option<usize> {
        let class = StorageClass(match definition.op() {
            Op::TypePointer => definition.raw().word(2),
            Op::Variable => definition.raw().word(3),
            _ => return None,
        });
        let rule = STAGE_RULES.iter().position(|rule| rule.class == class)?;
        (rule >= VULKAN_RULES || in_vulkan(definition)).then_some(rule)
    }

    pub fn note_use(&mut self, user: Inst, definition: Inst) {
        let Some(place) =
            Self::rule_for(definition).filter(|&it| !self.0[it].contains(&user.index))
        else {
            return;
        };
        let module = user.cx.module;
        if let Some(function) =
            module.function_containing(user.index).filter(|_| user.op() != Op::Function)
        {
            self.0[place] = module.functions()[function].instructions.clone();
            user.limit_entry_points_citing(&STAGE_RULES[place].limit, STAGE_RULES[place].vuid);
        }
    }
}
