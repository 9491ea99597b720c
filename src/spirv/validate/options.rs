//! The validator's options, under the names that spirv-val gives them.

use super::TargetEnv;

/// Which rules to apply.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// Inferred from the module when `None`. What an optional device feature makes legal is then
    /// a note that names the feature.
    pub target_env: Option<TargetEnv>,
    relaxed: [bool; Relaxation::ALL.len()],
    limits: [Option<u32>; Limit::ALL.len()],
    descriptors: [Option<DescriptorLayout>; Descriptor::ALL.len()],
}

macro_rules! options {
    ($(#[$about:meta])* $type:ident { $($variant:ident = $flag:literal: $help:literal,)+ }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $type {
            $(#[doc = $help] $variant,)+
        }

        impl $type {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            /// Its name on the command line, without the two dashes.
            pub fn flag(self) -> &'static str {
                [$($flag),+][self as usize]
            }

            pub fn help(self) -> &'static str {
                [$($help),+][self as usize]
            }

            pub fn from_flag(flag: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|option| option.flag() == flag)
            }
        }
    };
}

options! {
    /// Something that is allowed only on request.
    Relaxation {
        BlockLayout = "relax-block-layout": "Align vectors as VK_KHR_relaxed_block_layout does, as Vulkan 1.1 always does",
        UniformBufferStandardLayout = "uniform-buffer-standard-layout": "Let uniform buffers use the layout of storage buffers",
        ScalarBlockLayout = "scalar-block-layout": "Align buffer members only to their scalars",
        WorkgroupScalarBlockLayout = "workgroup-scalar-block-layout": "Align workgroup block members only to their scalars",
        SkipBlockLayout = "skip-block-layout": "Do not check the offsets and strides in blocks",
        LocalSizeId = "allow-localsizeid": "Accept LocalSizeId before Vulkan 1.3",
        OffsetTextureOperand = "allow-offset-texture-operand": "Accept the Offset image operand outside gathers",
        AnyBitwiseWidth = "allow-vulkan-32-bit-bitwise": "Accept any integer width in bit field instructions",
        LogicalPointer = "relax-logical-pointer": "Let variables hold pointers, and functions return them",
        StructStore = "relax-struct-store": "Let a structure be stored as another with the same layout",
        BeforeHlslLegalization = "before-hlsl-legalization": "Accept what HLSL compilers write before they legalize it",
    }
}

options! {
    /// One of the specification's universal limits.
    Limit {
        StructMembers = "max-struct-members": "Members of a structure",
        StructDepth = "max-struct-depth": "Depth of nested structures",
        LocalVariables = "max-local-variables": "Variables of a function",
        GlobalVariables = "max-global-variables": "Global variables",
        SwitchBranches = "max-switch-branches": "Cases of a switch",
        FunctionArgs = "max-function-args": "Parameters of a function",
        ControlFlowNestingDepth = "max-control-flow-nesting-depth": "Depth of nested control flow",
        AccessChainIndexes = "max-access-chain-indexes": "Indexes of an access chain",
        IdBound = "max-id-bound": "The id bound",
    }
}

options! {
    /// A kind of descriptor in a descriptor heap.
    Descriptor {
        Buffer = "buffer-descriptor-layout": "Of buffer and acceleration structure descriptors",
        Image = "image-descriptor-layout": "Of image descriptors",
        Sampler = "sampler-descriptor-layout": "Of sampler descriptors",
        Tensor = "tensor-descriptor-layout": "Of tensor descriptors",
    }
}

/// In bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DescriptorLayout {
    pub size: u32,
    pub alignment: u32,
}

impl Limit {
    /// What the specification guarantees.
    pub fn default_value(self) -> u32 {
        match self {
            Self::StructMembers | Self::SwitchBranches => 16_383,
            Self::StructDepth | Self::FunctionArgs | Self::AccessChainIndexes => 255,
            Self::LocalVariables => 524_287,
            Self::GlobalVariables => 65_535,
            Self::ControlFlowNestingDepth => 1023,
            Self::IdBound => 4_194_303,
        }
    }
}

impl Rules {
    pub fn new(target_env: Option<TargetEnv>) -> Self {
        Self { target_env, ..Self::default() }
    }

    pub fn allow(&mut self, relaxation: Relaxation) {
        self.relaxed[relaxation as usize] = true;
        if relaxation == Relaxation::BeforeHlslLegalization {
            self.allow(Relaxation::LogicalPointer);
        }
    }

    pub fn allows(&self, relaxation: Relaxation) -> bool {
        self.relaxed[relaxation as usize]
    }

    pub fn set_limit(&mut self, limit: Limit, most: u32) {
        self.limits[limit as usize] = Some(most);
    }

    pub fn limit(&self, limit: Limit) -> u32 {
        self.limits[limit as usize].unwrap_or(limit.default_value())
    }

    pub fn set_descriptor_layout(&mut self, descriptor: Descriptor, layout: DescriptorLayout) {
        self.descriptors[descriptor as usize] = Some(layout);
    }

    /// `None` if the device's is not known.
    pub fn descriptor_layout(&self, descriptor: Descriptor) -> Option<DescriptorLayout> {
        self.descriptors[descriptor as usize]
    }
}
