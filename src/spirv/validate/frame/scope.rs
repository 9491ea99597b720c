//! Operands that name a scope.

use super::*;
use crate::spirv::validate::Api;

codes! {
    SCOPE = "spirv/scope": "A scope is not constant, is unknown, or is not allowed where it is used.";
}

pub const EXECUTION_SCOPE: Shape = Shape::Rule(|scope| scope.expect_execution_scope());
pub const MEMORY_SCOPE: Shape = Shape::Rule(|scope| scope.expect_memory_scope());

static HAS_WORKGROUP: EntryLimit = EntryLimit {
    allows: |_, entry| has_workgroups(entry.model),
    needs: "a compute, task, mesh or tessellation control shader for its `Workgroup` scope",
};

static SHARES_WORKGROUP_MEMORY: EntryLimit = EntryLimit {
    allows: |cx, entry| match entry.model {
        ExecutionModel::TessellationControl => cx.declared.has(Capability::VulkanMemoryModel),
        model => has_workgroups(model),
    },
    needs: "a compute, task or mesh shader, or tessellation control with the Vulkan memory model, \
        for its `Workgroup` memory scope",
};

static TRACES_RAYS: EntryLimit = EntryLimit {
    allows: |_, entry| {
        (ExecutionModel::RayGenerationKHR.0..=ExecutionModel::CallableKHR.0)
            .contains(&entry.model.0)
    },
    needs: "a ray tracing shader for its `ShaderCallKHR` scope",
};

fn has_workgroups(model: ExecutionModel) -> bool {
    use ExecutionModel as M;
    matches!(
        model,
        M::GLCompute | M::TessellationControl | M::TaskNV | M::MeshNV | M::TaskEXT | M::MeshEXT
    )
}

impl Operand<'_> {
    /// The value of a 32-bit integer that shaders must give as a constant, if it is known yet.
    pub fn expect_fixed_in_shaders(self, code: crate::model::Code) -> Check<Option<u32>> {
        self.expect(&INT32)?;
        let (definition, declared) = (self.definition()?, &self.inst.cx.declared);
        let value = definition.integer().map(|value| value as u32);
        let may_specialize = declared.has(Capability::CooperativeMatrixNV)
            && (definition.is_spec_constant() || definition.op() == Op::ConstantSizeOfEXT);
        require!(
            value.is_some() || may_specialize || !declared.has(Capability::Shader),
            self,
            code,
            "{self} is {}; a shader needs an `OpConstant`",
            definition.kind()
        )?;
        Ok(value)
    }

    /// The rules of every scope. `None` if its value is not known yet.
    pub fn expect_scope(self) -> Check<Option<Scope>> {
        let scope = self.expect_fixed_in_shaders(SCOPE)?.map(Scope);
        match scope {
            Some(Scope(value)) if Scope(value).entry().is_none() => {
                let at = Problem::from(self).once_for(self.id().0);
                fail!(at, SCOPE, "{self} is `{value}`, which is no scope")
            }
            _ => Ok(scope),
        }
    }

    pub fn expect_execution_scope(self) -> Check {
        let Some(scope) = self.expect_scope()? else { return Ok(()) };
        let (inst, op) = (self.inst, self.inst.op());
        let is_rotation = op == Op::GroupNonUniformRotateKHR;
        let is_non_uniform = is_rotation
            || (Op::GroupNonUniformElect.0..=Op::GroupNonUniformQuadSwap.0).contains(&op.0);
        let is_vulkan = inst.cx.env.api() == Api::Vulkan;
        let (allows_workgroup, vuid) = match op {
            _ if is_non_uniform && is_vulkan && inst.cx.env.version() > (1, 0) => {
                (false, "StandaloneSpirv-None-04642")
            }
            _ if is_non_uniform => (is_rotation, ""),
            _ if !is_vulkan => return Ok(()),
            Op::ControlBarrierArriveEXT | Op::ControlBarrierWaitEXT => {
                (true, "StandaloneSpirv-OpControlBarrierArriveEXT-13553")
            }
            _ => (true, "StandaloneSpirv-None-04636"),
        };
        match scope {
            Scope::Subgroup => Ok(()),
            Scope::Workgroup if allows_workgroup => {
                if is_vulkan {
                    inst.limit_entry_points_citing(&HAS_WORKGROUP, "StandaloneSpirv-None-04637");
                }
                Ok(())
            }
            _ if allows_workgroup => {
                self.refuse_scope(scope, vuid, "expected `Subgroup` or `Workgroup`")
            }
            _ => self.refuse_scope(scope, vuid, "expected `Subgroup`"),
        }
    }

    pub fn expect_memory_scope(self) -> Check {
        let Some(scope) = self.expect_scope()? else { return Ok(()) };
        let (inst, cx) = (self.inst, self.inst.cx);
        let has = |capability| cx.declared.has(capability);
        match scope {
            Scope::QueueFamily => return self.needs(Capability::VulkanMemoryModel, scope),
            Scope::Device if has(Capability::VulkanMemoryModel) => {
                return self.needs(Capability::VulkanMemoryModelDeviceScope, scope);
            }
            _ if cx.env.api() != Api::Vulkan => {}
            Scope::CrossDevice => {
                let why = "Vulkan has no memory scope wider than `Device`";
                return self.refuse_scope(scope, "StandaloneSpirv-None-04638", why);
            }
            Scope::Subgroup
                if cx.env.version() == (1, 0)
                    && !has(Capability::SubgroupBallotKHR)
                    && !has(Capability::SubgroupVoteKHR) =>
            {
                let why = "Vulkan 1.0 needs `SubgroupBallotKHR` or `SubgroupVoteKHR` for that";
                return self.refuse_scope(scope, "StandaloneSpirv-SubgroupVoteKHR-07951", why);
            }
            Scope::ShaderCallKHR => {
                inst.limit_entry_points_citing(&TRACES_RAYS, "StandaloneSpirv-None-04640");
            }
            Scope::Workgroup => inst
                .limit_entry_points_citing(&SHARES_WORKGROUP_MEMORY, "StandaloneSpirv-None-07321"),
            _ => {}
        }
        Ok(())
    }

    /// For a capability that the operand's `value` calls for.
    pub fn needs(self, capability: Capability, value: impl std::fmt::Display) -> Check {
        require!(
            self.inst.cx.declared.has(capability),
            Problem::from(self).once_for(capability.0),
            super::capabilities::MISSING,
            "{self} is `{value}`, which needs `OpCapability {capability}`"
        )
    }

    fn refuse_scope(self, scope: Scope, vuid: &'static str, why: &str) -> Check {
        let at = Problem::from(self).once_for(self.id().0);
        fail!(at.vuid_in_vulkan(vuid), SCOPE, "{self} is `{scope}`; {why}")
    }
}
