//! Target environments.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetEnv;

impl TargetEnv {
    pub const ALL: &[Self] = &[];

    /// As `--target-env` spells it: `vulkan1.2`. `Display` gives `Vulkan 1.2`.
    pub fn name(self) -> &'static str {
        todo!()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|env| env.name() == name)
    }
}

impl std::fmt::Display for TargetEnv {
    fn fmt(&self, _f: &mut std::fmt::Formatter) -> std::fmt::Result {
        todo!()
    }
}
