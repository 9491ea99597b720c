//! Reads the grammar files into one namespace.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::Value;

/// Each extended set's Rust name, file, and import name. A final dot stands for any revision.
const SETS: &[(&str, &str, &str)] = &[
    ("Glsl", "glsl.std.450", "GLSL.std.450"),
    ("OpenCl", "opencl.std.100", "OpenCL.std"),
    ("LegacyDebug", "debuginfo", "DebugInfo"),
    ("OpenClDebug", "opencl.debuginfo.100", "OpenCL.DebugInfo.100"),
    ("ShaderDebug", "nonsemantic.shader.debuginfo", "NonSemantic.Shader.DebugInfo."),
    ("GraphDebug", "nonsemantic.graph.debuginfo", "NonSemantic.Graph.DebugInfo."),
    ("Clspv", "nonsemantic.clspvreflection", "NonSemantic.ClspvReflection."),
    ("Vksp", "nonsemantic.vkspreflection", "NonSemantic.VkspReflection."),
    ("DebugBreak", "nonsemantic.debugbreak", "NonSemantic.DebugBreak"),
    ("DebugPrintf", "nonsemantic.debugprintf", "NonSemantic.DebugPrintf"),
    ("AmdGcn", "spv-amd-gcn-shader", "SPV_AMD_gcn_shader"),
    ("AmdBallot", "spv-amd-shader-ballot", "SPV_AMD_shader_ballot"),
    (
        "AmdVertexParameter",
        "spv-amd-shader-explicit-vertex-parameter",
        "SPV_AMD_shader_explicit_vertex_parameter",
    ),
    ("AmdMinMax", "spv-amd-shader-trinary-minmax", "SPV_AMD_shader_trinary_minmax"),
    ("Tosa", "tosa.001000.1", "TOSA.001000.1"),
    ("ArmMotionEngine", "arm.motion-engine.100", "Arm.MotionEngine.100"),
    ("ArmMl", "arm.experimental-ml-operations", "Arm.ExperimentalMLOperations."),
];

/// Extensions that only change rules, so that no grammar entry names them.
const RULE_EXTENSIONS: &[&str] = &[
    "SPV_AMD_gpu_shader_half_float",
    "SPV_AMD_gpu_shader_int16",
    "SPV_EXT_relaxed_printf_string_address_space",
    "SPV_KHR_non_semantic_info",
];

const MIT_TERMS: &str = "\
Permission is hereby granted, free of charge, to any person obtaining a copy of this software
and associated documentation files (the \"Materials\"), to deal in the Materials without
restriction, including without limitation the rights to use, copy, modify, merge, publish,
distribute, sublicense, and/or sell copies of the Materials, and to permit persons to whom the
Materials are furnished to do so, subject to the following conditions:

The above copyright notice and this permission notice shall be included in all copies or
substantial portions of the Materials.

THE MATERIALS ARE PROVIDED \"AS IS\", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING
BUT NOT LIMITED TO THE WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND
NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM,
DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR OTHERWISE, ARISING FROM,
OUT OF OR IN CONNECTION WITH THE MATERIALS OR THE USE OR OTHER DEALINGS IN THE MATERIALS.";

pub struct Grammar {
    pub notice: String,
    pub opcodes: Vec<Entry>,
    /// Those of the extended sets included, under names that are unique.
    pub kinds: Vec<Kind>,
    pub sets: Vec<Set>,
    pub extensions: BTreeSet<String>,
    /// Each registered tool's number, vendor and name.
    pub generators: Vec<(u16, String, String)>,
}

pub struct Set {
    pub name: &'static str,
    pub import: &'static str,
    pub revision: u32,
    pub instructions: Vec<Entry>,
}

#[derive(Deserialize)]
struct File {
    #[serde(default)]
    copyright: Vec<String>,
    revision: u32,
    instructions: Vec<Entry>,
    #[serde(default)]
    operand_kinds: Vec<Kind>,
}

#[derive(Deserialize)]
pub struct Kind {
    #[serde(rename = "kind")]
    pub name: String,
    pub category: String,
    #[serde(default)]
    pub enumerants: Vec<Entry>,
    /// The two halves of a pair.
    #[serde(default)]
    pub bases: Vec<String>,
}

/// An instruction or an enumerant.
#[derive(Deserialize)]
pub struct Entry {
    #[serde(alias = "opname", alias = "enumerant")]
    pub name: String,
    #[serde(alias = "opcode", deserialize_with = "number")]
    pub value: u32,
    #[serde(default)]
    pub class: String,
    #[serde(default)]
    pub aliases: Vec<String>,
    #[serde(default, alias = "parameters")]
    pub operands: Vec<Operand>,
    #[serde(default)]
    pub capabilities: Vec<String>,
    #[serde(default)]
    pub extensions: Vec<String>,
    pub version: Option<String>,
    #[serde(rename = "lastVersion")]
    pub last_version: Option<String>,
}

#[derive(Deserialize)]
pub struct Operand {
    pub kind: String,
    #[serde(default)]
    pub name: String,
    #[serde(default)]
    pub quantifier: String,
}

impl Entry {
    /// The class as a Rust name.
    pub fn class(&self) -> String {
        match self.class.as_str() {
            "" | "@exclude" => "Other".to_owned(),
            class => class.replace("_and_", "And").replace(['-', '_'], ""),
        }
    }
}

impl Grammar {
    pub fn read(folder: &Path) -> Result<Self> {
        let core = File::read(&folder.join("spirv.core.grammar.json"))?;
        let (mut kinds, mut sets) = (core.operand_kinds, Vec::new());
        for &(name, file, import) in SETS {
            let mut file = File::read(&folder.join(format!("extinst.{file}.grammar.json")))?;
            file.prefix_kinds(name.trim_end_matches("Debug"));
            kinds.extend(file.operand_kinds);
            sets.push(Set {
                name,
                import,
                revision: file.revision,
                instructions: file.instructions,
            });
        }
        let mut grammar = Self {
            notice: format!("{}\n\n{MIT_TERMS}", core.copyright.join("\n")),
            opcodes: core.instructions,
            kinds,
            sets,
            extensions: BTreeSet::new(),
            generators: generators(&read_text(&folder.join("spir-v.xml"))?)?,
        };
        let named = grammar.entries().flat_map(|entry| entry.extensions.iter().map(String::as_str));
        grammar.extensions = named.chain(RULE_EXTENSIONS.iter().copied()).map(Into::into).collect();
        Ok(grammar)
    }

    /// Opcodes, then enumerants, then extended instructions.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        let enumerants = self.kinds.iter().flat_map(|kind| &kind.enumerants);
        self.opcodes
            .iter()
            .chain(enumerants)
            .chain(self.sets.iter().flat_map(|set| &set.instructions))
    }

    /// Pairs are left out: a layout holds their halves.
    pub fn single_kinds(&self) -> impl Iterator<Item = &Kind> {
        self.kinds.iter().filter(|kind| kind.bases.is_empty())
    }

    pub fn kind(&self, name: &str) -> Result<&Kind> {
        let kind = self.kinds.iter().find(|kind| kind.name == name);
        kind.with_context(|| format!("no operand kind is named {name}"))
    }
}

impl File {
    fn read(path: &Path) -> Result<Self> {
        let mut file: Self = serde_json::from_str(&read_text(path)?)
            .with_context(|| format!("{} is no grammar", path.display()))?;
        let enumerants = file.operand_kinds.iter_mut().map(|kind| &mut kind.enumerants);
        for entries in enumerants.chain([&mut file.instructions]) {
            entries.sort_by_key(|entry| entry.value);
            if let Some([_, twin]) = entries.array_windows().find(|[a, b]| a.value == b.value) {
                bail!("{} repeats a value, and is not listed as an alias", twin.name);
            }
        }
        Ok(file)
    }

    /// The debug sets give different kinds the same names.
    fn prefix_kinds(&mut self, prefix: &str) {
        for kind in &mut self.operand_kinds {
            let unique = format!("{prefix}{}", kind.name);
            let operands = self.instructions.iter_mut().flat_map(|entry| &mut entry.operands);
            operands.filter(|operand| operand.kind == kind.name).for_each(|operand| {
                operand.kind.clone_from(&unique);
            });
            kind.name = unique;
        }
    }
}

fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// A JSON number, or a decimal or hexadecimal one in a string.
fn number<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    let value = Value::deserialize(deserializer)?;
    let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    let parsed = text.strip_prefix("0x").map_or(text.parse(), |hex| u32::from_str_radix(hex, 16));
    parsed.map_err(serde::de::Error::custom)
}

fn generators(registry: &str) -> Result<Vec<(u16, String, String)>> {
    let rows = registry.lines().filter(|line| line.trim_start().starts_with("<id "));
    rows.map(|row| {
        let attribute = |name: &str| {
            let (_, rest) = row.split_once(&format!(" {name}=\""))?;
            Some(rest.split_once('"')?.0.replace("&amp;", "&"))
        };
        let number = attribute("value").and_then(|value| value.parse().ok());
        let (number, vendor) =
            number.zip(attribute("vendor")).with_context(|| format!("bad row {row}"))?;
        Ok((number, vendor, attribute("tool").unwrap_or_default()))
    })
    .collect()
}
