//! The records of a root signature and their fields. These tables serve the reader, the writer,
//! the HLSL string and its compiler.

use std::borrow::Cow;

use self::Key::*;
use crate::model::{RegisterClass, exact_float};

/// As a count, unbounded; as an offset, after the range before.
pub const OPEN: u32 = u32::MAX;

/// Numbered as the part stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Version {
    V1_0 = 1,
    #[default]
    V1_1,
    V1_2,
}

impl Version {
    pub const ALL: [Self; 3] = [Self::V1_0, Self::V1_1, Self::V1_2];

    pub fn name(self) -> &'static str {
        ["1.0", "1.1", "1.2"][self as usize - 1]
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|version| version.name() == name)
    }
}

/// A field of a record. The string gives them in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Constants,
    Register,
    Count,
    Filter,
    AddressU,
    AddressV,
    AddressW,
    Bias,
    Anisotropy,
    Comparison,
    Border,
    MinLod,
    MaxLod,
    Space,
    Offset,
    Visibility,
    DescriptorFlags,
    RangeFlags,
    SamplerFlags,
    RootFlags,
}

#[derive(Clone, Copy)]
pub enum Form {
    Number,
    /// With a name for [`OPEN`].
    NumberOr(&'static str),
    Float,
    /// A prefix, and the rest of each name by its value.
    Named(&'static str, &'static [&'static str]),
    Filter,
    /// Names by bit.
    Flags(&'static [&'static str]),
}

pub struct Attribute {
    /// In the string.
    pub name: &'static str,
    /// In the tree.
    pub label: &'static str,
    pub form: Form,
    pub default: u32,
    pub since: Version,
}

#[rustfmt::skip]
pub const STAGES: [&str; 8] = ["all", "vertex", "hull", "domain", "geometry", "pixel", "amplification", "mesh"];
const ADDRESS: Form =
    Form::Named("TEXTURE_ADDRESS_", &["", "WRAP", "MIRROR", "CLAMP", "BORDER", "MIRROR_ONCE"]);
#[rustfmt::skip]
const COMPARISONS: &[&str] =
    &["NONE", "NEVER", "LESS", "EQUAL", "LESS_EQUAL", "GREATER", "NOT_EQUAL", "GREATER_EQUAL", "ALWAYS"];
const BORDERS: &[&str] = &[
    "TRANSPARENT_BLACK",
    "OPAQUE_BLACK",
    "OPAQUE_WHITE",
    "OPAQUE_BLACK_UINT",
    "OPAQUE_WHITE_UINT",
];
#[rustfmt::skip]
const FILTERS: [(u32, &str); 10] = [
    (0x00, "MIN_MAG_MIP_POINT"), (0x01, "MIN_MAG_POINT_MIP_LINEAR"),
    (0x04, "MIN_POINT_MAG_LINEAR_MIP_POINT"), (0x05, "MIN_POINT_MAG_MIP_LINEAR"),
    (0x10, "MIN_LINEAR_MAG_MIP_POINT"), (0x11, "MIN_LINEAR_MAG_POINT_MIP_LINEAR"),
    (0x14, "MIN_MAG_LINEAR_MIP_POINT"), (0x15, "MIN_MAG_MIP_LINEAR"),
    (0x54, "MIN_MAG_ANISOTROPIC_MIP_POINT"), (0x55, "ANISOTROPIC"),
];
/// By bits 7 and 8 of a filter.
const REDUCTIONS: [&str; 4] = ["", "COMPARISON_", "MINIMUM_", "MAXIMUM_"];
#[rustfmt::skip]
const RANGE_FLAGS: &[&str] = &[
    "DESCRIPTORS_VOLATILE", "DATA_VOLATILE", "DATA_STATIC_WHILE_SET_AT_EXECUTE", "DATA_STATIC",
    "", "", "", "", "", "", "", "", "", "", "", "", "DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS",
];
#[rustfmt::skip]
pub const ROOT_FLAGS: &[&str] = &[
    "ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", "DENY_VERTEX_SHADER_ROOT_ACCESS", "DENY_HULL_SHADER_ROOT_ACCESS",
    "DENY_DOMAIN_SHADER_ROOT_ACCESS", "DENY_GEOMETRY_SHADER_ROOT_ACCESS", "DENY_PIXEL_SHADER_ROOT_ACCESS",
    "ALLOW_STREAM_OUTPUT", "LOCAL_ROOT_SIGNATURE", "DENY_AMPLIFICATION_SHADER_ROOT_ACCESS",
    "DENY_MESH_SHADER_ROOT_ACCESS", "CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED", "SAMPLER_HEAP_DIRECTLY_INDEXED",
    "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "", "ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT",
];

const DESCRIPTOR_FLAGS: &[&str] = &["", RANGE_FLAGS[1], RANGE_FLAGS[2], RANGE_FLAGS[3]];

const fn attribute(name: &'static str, label: &'static str, form: Form, default: u32) -> Attribute {
    Attribute { name, label, form, default, since: Version::V1_0 }
}

const fn flags(names: &'static [&'static str], since: Version) -> Attribute {
    Attribute { since, ..attribute("flags", "Flags", Form::Flags(names), 0) }
}

/// By [`Key`].
#[rustfmt::skip]
pub static ATTRIBUTES: [Attribute; RootFlags as usize + 1] = [
    attribute("num32BitConstants", "32-bit values", Form::Number, 0),
    attribute("", "Register", Form::Number, 0),
    attribute("numDescriptors", "Descriptors", Form::NumberOr("unbounded"), 1),
    attribute("filter", "Filter", Form::Filter, 0x55),
    attribute("addressU", "Address U", ADDRESS, 1),
    attribute("addressV", "Address V", ADDRESS, 1),
    attribute("addressW", "Address W", ADDRESS, 1),
    attribute("mipLODBias", "Mip LOD bias", Form::Float, 0),
    attribute("maxAnisotropy", "Maximum anisotropy", Form::Number, 16),
    attribute("comparisonFunc", "Comparison", Form::Named("COMPARISON_", COMPARISONS), 4),
    attribute("borderColor", "Border colour", Form::Named("STATIC_BORDER_COLOR_", BORDERS), 2),
    attribute("minLOD", "Minimum LOD", Form::Float, 0),
    attribute("maxLOD", "Maximum LOD", Form::Float, f32::MAX.to_bits()),
    attribute("space", "Space", Form::Number, 0),
    attribute("offset", "Offset in the table", Form::NumberOr("DESCRIPTOR_RANGE_OFFSET_APPEND"), OPEN),
    attribute("visibility", "Visibility", Form::Named("SHADER_VISIBILITY_", &STAGES), 0),
    flags(DESCRIPTOR_FLAGS, Version::V1_1),
    flags(RANGE_FLAGS, Version::V1_1),
    flags(&["UINT_BORDER_COLOR", "NON_NORMALIZED_COORDINATES"], Version::V1_2),
    flags(ROOT_FLAGS, Version::V1_0),
];

impl Key {
    pub fn attribute(self) -> &'static Attribute {
        &ATTRIBUTES[self as usize]
    }
}

impl Form {
    /// Its named values; of flags, the single ones.
    pub fn names(self) -> Vec<(u32, String)> {
        let listed = |names: &'static [&str]| (0..).zip(names).filter(|(_, name)| !name.is_empty());
        match self {
            Self::Number | Self::Float => Vec::new(),
            Self::NumberOr(name) => vec![(OPEN, name.to_owned())],
            Self::Named(prefix, names) => listed(names)
                .map(|(at, name)| (at, format!("{prefix}{}", name.to_uppercase())))
                .collect(),
            Self::Flags(names) => {
                listed(names).map(|(bit, &name)| (1 << bit, name.into())).collect()
            }
            Self::Filter => {
                let family = |(at, reduction): (u32, _)| {
                    FILTERS
                        .map(|(code, name)| (at << 7 | code, format!("FILTER_{reduction}{name}")))
                };
                (0..).zip(REDUCTIONS).flat_map(family).collect()
            }
        }
    }

    /// Whether `value` has a name, where it needs one.
    pub fn knows(self, value: u32) -> bool {
        let has = |names: &[&str], at: u32| names.get(at as usize).is_some_and(|it| !it.is_empty());
        match self {
            Self::Number | Self::NumberOr(_) => true,
            Self::Float => !f32::from_bits(value).is_nan(),
            Self::Named(_, names) => has(names, value),
            Self::Flags(names) => (0..32).all(|bit| value >> bit & 1 == 0 || has(names, bit)),
            Self::Filter => FILTERS.iter().any(|&(code, _)| code == value & !0x180),
        }
    }

    /// As the string has it. What has no name is a number.
    pub fn spell(self, value: u32) -> String {
        let mut names = self.names().into_iter();
        match self {
            Self::Float => exact_float(value),
            Self::Flags(_) if value != 0 => {
                let (bits, mut set): (Vec<_>, Vec<_>) =
                    names.filter(|(bit, _)| value & bit != 0).unzip();
                let unknown = value - bits.into_iter().sum::<u32>();
                set.extend((unknown != 0).then(|| format!("{unknown:#x}")));
                set.join(" | ")
            }
            _ => names.find(|it| it.0 == value).map_or_else(|| value.to_string(), |it| it.1),
        }
    }

    /// Without the prefix that all its names have.
    pub fn brief(self, value: u32) -> Cow<'static, str> {
        let prefix = match self {
            Self::Named(_, names) if self.knows(value) => return names[value as usize].into(),
            Self::Flags(_) if value == 0 => return "".into(),
            Self::Filter => "FILTER_",
            _ => "DESCRIPTOR_RANGE_OFFSET_",
        };
        self.spell(value).trim_start_matches(prefix).to_owned().into()
    }
}

/// A kind of record.
#[derive(PartialEq)]
pub struct Clause {
    pub name: &'static str,
    pub class: Option<RegisterClass>,
    /// Its fields as they are stored, after its type. A parameter's visibility is stored apart.
    pub stored: &'static [Key],
}

const fn clause(name: &'static str, class: RegisterClass, stored: &'static [Key]) -> Clause {
    Clause { name, class: Some(class), stored }
}

const DESCRIPTOR: &[Key] = &[Register, Space, DescriptorFlags];
const RANGE: &[Key] = &[Count, Register, Space, RangeFlags, Offset];

pub const TABLE: Clause = Clause { name: "DescriptorTable", class: None, stored: &[] };
/// These two are by the value of the type field.
pub static PARAMETERS: [Clause; 5] = [
    TABLE,
    clause("RootConstants", RegisterClass::ConstantBuffer, &[Register, Space, Constants]),
    clause("CBV", RegisterClass::ConstantBuffer, DESCRIPTOR),
    clause("SRV", RegisterClass::ShaderResource, DESCRIPTOR),
    clause("UAV", RegisterClass::UnorderedAccess, DESCRIPTOR),
];
pub static RANGES: [Clause; 4] = [
    clause("SRV", RegisterClass::ShaderResource, RANGE),
    clause("UAV", RegisterClass::UnorderedAccess, RANGE),
    clause("CBV", RegisterClass::ConstantBuffer, RANGE),
    clause("Sampler", RegisterClass::Sampler, RANGE),
];
#[rustfmt::skip]
pub static STATIC_SAMPLER: Clause = clause("StaticSampler", RegisterClass::Sampler, &[
    Filter, AddressU, AddressV, AddressW, Bias, Anisotropy, Comparison, Border, MinLod, MaxLod,
    Register, Space, Visibility, SamplerFlags,
]);
pub static UNKNOWN_PARAMETER: Clause = Clause { name: "Unknown", class: None, stored: &[] };
pub static UNKNOWN_RANGE: Clause = Clause { name: "Unknown", class: None, stored: RANGE };

impl Clause {
    pub fn keys(&self, version: Version) -> impl Iterator<Item = Key> + use<> {
        self.stored.iter().copied().filter(move |key| key.attribute().since <= version)
    }

    pub fn size(&self, version: Version) -> u32 {
        self.keys(version).count() as u32 * 4
    }
}
