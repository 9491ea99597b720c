//! Target environments: the client API whose rules apply on top of SPIR-V's own.

use std::fmt;

use crate::spirv::grammar::Version;

/// The client API of a [`TargetEnv`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Api {
    Vulkan,
    /// No client API: the rules of the SPIR-V specification alone.
    Universal,
    OpenCl,
    OpenClEmbedded,
    OpenGl,
}

/// A version of a client API.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TargetEnv {
    name: &'static str,
    api: Api,
    version: (u8, u8),
    newest_spirv: Version,
}

const fn env(name: &'static str, api: Api, version: (u8, u8), spirv_minor: u8) -> TargetEnv {
    TargetEnv { name, api, version, newest_spirv: Version::new(1, spirv_minor) }
}

impl TargetEnv {
    /// Oldest first within each API.
    pub const ALL: &[Self] = &[
        env("vulkan1.0", Api::Vulkan, (1, 0), 0),
        env("vulkan1.1", Api::Vulkan, (1, 1), 3),
        env("vulkan1.1spv1.4", Api::Vulkan, (1, 1), 4),
        env("vulkan1.2", Api::Vulkan, (1, 2), 5),
        env("vulkan1.3", Api::Vulkan, (1, 3), 6),
        env("vulkan1.4", Api::Vulkan, (1, 4), 6),
        env("spv1.0", Api::Universal, (1, 0), 0),
        env("spv1.1", Api::Universal, (1, 1), 1),
        env("spv1.2", Api::Universal, (1, 2), 2),
        env("spv1.3", Api::Universal, (1, 3), 3),
        env("spv1.4", Api::Universal, (1, 4), 4),
        env("spv1.5", Api::Universal, (1, 5), 5),
        env("spv1.6", Api::Universal, (1, 6), 6),
        env("opencl1.2", Api::OpenCl, (1, 2), 0),
        env("opencl2.0", Api::OpenCl, (2, 0), 0),
        env("opencl2.1", Api::OpenCl, (2, 1), 0),
        env("opencl2.2", Api::OpenCl, (2, 2), 2),
        env("opencl1.2embedded", Api::OpenClEmbedded, (1, 2), 0),
        env("opencl2.0embedded", Api::OpenClEmbedded, (2, 0), 0),
        env("opencl2.1embedded", Api::OpenClEmbedded, (2, 1), 0),
        env("opencl2.2embedded", Api::OpenClEmbedded, (2, 2), 2),
        env("opengl4.0", Api::OpenGl, (4, 0), 0),
        env("opengl4.1", Api::OpenGl, (4, 1), 0),
        env("opengl4.2", Api::OpenGl, (4, 2), 0),
        env("opengl4.3", Api::OpenGl, (4, 3), 0),
        env("opengl4.5", Api::OpenGl, (4, 5), 0),
    ];

    /// As `--target-env` spells it: `vulkan1.2`. `Display` gives `Vulkan 1.2`.
    pub fn name(self) -> &'static str {
        self.name
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|env| env.name() == name)
    }

    pub fn api(self) -> Api {
        self.api
    }

    /// The API's major and minor version.
    pub fn version(self) -> (u8, u8) {
        self.version
    }

    /// The newest SPIR-V that it takes.
    pub fn newest_spirv(self) -> Version {
        self.newest_spirv
    }
}

impl fmt::Display for TargetEnv {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (api, variant) = match self.api {
            Api::Vulkan if self.newest_spirv.minor() == 4 => ("Vulkan", " with SPIR-V 1.4"),
            Api::Vulkan => ("Vulkan", ""),
            Api::Universal => ("SPIR-V", ""),
            Api::OpenCl => ("OpenCL", ""),
            Api::OpenClEmbedded => ("OpenCL", " embedded"),
            Api::OpenGl => ("OpenGL", ""),
        };
        write!(f, "{api} {}.{}{variant}", self.version.0, self.version.1)
    }
}
