//! What only an optional device feature makes legal.

use super::Context;
use crate::model::codes;
use crate::spirv::validate::{Api, Relaxation};

codes! {
    pub NEEDS_FEATURE = "spirv/needs-feature": "The module is valid only on devices that have an optional feature.";
}

impl Relaxation {
    /// The Vulkan feature or extension that it stands for.
    pub(in crate::spirv::validate) fn feature(self) -> Option<&'static str> {
        Some(match self {
            Self::BlockLayout => "VK_KHR_relaxed_block_layout",
            Self::UniformBufferStandardLayout => "uniformBufferStandardLayout",
            Self::ScalarBlockLayout => "scalarBlockLayout",
            Self::WorkgroupScalarBlockLayout => "workgroupMemoryExplicitLayoutScalarBlockLayout",
            Self::LocalSizeId => "maintenance4",
            Self::OffsetTextureOperand => "maintenance8",
            Self::AnyBitwiseWidth => "maintenance9",
            _ => return None,
        })
    }
}

impl Context<'_> {
    pub fn is_vulkan(&self) -> bool {
        self.env.api() == Api::Vulkan
    }

    /// Whether no environment was chosen, so the device may have any feature.
    pub fn assumes_features(&self) -> bool {
        self.rules.target_env.is_none() && self.is_vulkan()
    }
}
