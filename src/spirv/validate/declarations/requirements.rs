//! The capabilities, extensions and versions that the grammar asks of opcodes and enumerants.

use super::queries::*;
use crate::spirv::instruction::Enumerants;
use crate::spirv::validate::frame::*;

codes! {
    VERSION = "spirv/needs-version": "Something is not part of the module's version of SPIR-V, and no declared extension adds it.";
}

const STORAGE_16_BIT: &[Capability] = &[
    Capability::StorageBuffer16BitAccess,
    Capability::UniformAndStorageBuffer16BitAccess,
    Capability::StoragePushConstant16,
    Capability::StorageInputOutput16,
];

struct Requirements<'a> {
    cx: &'a Context<'a>,
    version: Version,
    /// Reported as missing, or implied by one that was.
    missing: Vec<Capability>,
}

pub(super) fn check(cx: &Context) {
    let mut needs = Requirements { cx, version: cx.module.header().version, missing: Vec::new() };
    let mut enabled = Memo([[u32::MAX; 2]; _]);
    for inst in cx.instructions() {
        let raw = inst.raw();
        if raw.is_malformed() {
            continue;
        }
        let opcode = inst.op().0;
        let is_enabled =
            enabled.holds([opcode, 0], || is_sound(inst) && needs.check_opcode(inst).is_ok());
        let _ = match raw.enumerants() {
            _ if !is_enabled => continue,
            Enumerants::None => continue,
            // Elsewhere, the opcode and the place tell what kind of enumerant it is.
            Enumerants::One(word) if !matches!(inst.op(), Op::ExtInst | Op::SpecConstantOp) => {
                let (at, value) = (inst.operand_at(word), raw.word(word));
                enabled.holds([opcode | (word as u32) << 16, value], || {
                    raw.kind_at(word).is_some_and(|kind| needs.check_operand(at, kind).is_ok())
                })
            }
            _ => {
                for operand in raw.operands() {
                    let _ = needs.check_operand(inst.operand_at(operand.start), operand.kind);
                }
                continue;
            }
        };
    }
}

/// The latest keys that passed their test. One that is pushed out is only tested again.
struct Memo([[u32; 2]; 256]);

impl Memo {
    #[inline]
    fn holds(&mut self, key: [u32; 2], test: impl FnOnce() -> bool) -> bool {
        let hash = key[0].wrapping_add((key[0] >> 16).wrapping_add(key[1]).wrapping_mul(41));
        let slot = &mut self.0[usize::from(hash as u8)];
        if *slot != key && test() {
            *slot = key;
        }
        *slot == key
    }
}

impl Requirements<'_> {
    fn check_opcode(&mut self, inst: Inst) -> Check {
        let (op, at) = (inst.op(), inst.operand_at(0));
        let entry = op.entry().ok_or(Stop)?;
        let is_within = |first: Op, last: Op| (first.0..=last.0).contains(&op.0);
        let is_reserved = is_within(
            Op::ImageSparseSampleProjImplicitLod,
            Op::ImageSparseSampleProjDrefExplicitLod,
        );
        require!(!is_reserved, inst, VERSION, "`{op}` is reserved, and no module may use it")?;
        let is_amd_group = is_within(Op::GroupIAddNonUniformAMD, Op::GroupSMaxNonUniformAMD);
        if !(is_amd_group && self.cx.declared.has_extension(Extension::SPV_AMD_shader_ballot)) {
            self.check_capabilities(at, entry, entry.capabilities())?;
        }
        // A capability brings its instructions along, whatever their version.
        let comes_along = !entry.capabilities().is_empty() && op != Op::TerminateInvocation;
        self.check_version(at, entry, comes_along)
    }

    fn check_operand(&mut self, at: Operand, kind: OperandKind) -> Check {
        let mut check = |value| self.check_enumerant(at, kind, value);
        match kind.category() {
            Category::ValueEnum => check(at.literal()),
            Category::BitEnum => set_bits(at.literal()).map(check).fold(Ok(()), Check::and),
            Category::Id | Category::Literal => Ok(()),
        }
    }

    fn check_enumerant(&mut self, at: Operand, kind: OperandKind, value: u32) -> Check {
        let (entry, declared) = (kind.enumerant(value).ok_or(Stop)?, &self.cx.declared);
        let rounds_freely = || {
            STORAGE_16_BIT.iter().any(|&each| declared.has(each))
                || declared.has(Capability::WorkgroupMemoryExplicitLayout16BitAccessKHR)
        };
        let capabilities = match kind {
            // Compilers declare all of `gl_PerVertex`, used or not.
            OperandKind::BuiltIn
                if matches!(
                    BuiltIn(value),
                    BuiltIn::PointSize | BuiltIn::ClipDistance | BuiltIn::CullDistance
                ) =>
            {
                return Ok(());
            }
            OperandKind::FPRoundingMode if rounds_freely() => return Ok(()),
            OperandKind::Decoration if Decoration(value) == Decoration::FPRoundingMode => {
                if self.cx.is_vulkan() && !rounds_freely() { STORAGE_16_BIT } else { &[] }
            }
            OperandKind::GroupOperation
                if value <= GroupOperation::ExclusiveScan.0
                    && declared.has_extension(Extension::SPV_AMD_shader_ballot) =>
            {
                return Ok(());
            }
            OperandKind::Capability => &[],
            _ => entry.capabilities(),
        };
        self.check_capabilities(at, entry, capabilities)?;
        let is_in_no_version = entry.first_version().is_none() && entry.extensions().is_empty();
        self.check_version(at, entry, is_in_no_version)
    }

    #[inline]
    fn check_capabilities(&mut self, at: Operand, entry: &Entry, any: &[Capability]) -> Check {
        let is_enabled = any.is_empty() || any.iter().any(|&each| self.cx.declared.has(each));
        if is_enabled { Ok(()) } else { self.report_missing(at, entry, any) }
    }

    #[cold]
    fn report_missing(&mut self, at: Operand, entry: &Entry, any: &[Capability]) -> Check {
        let offered: Vec<_> = any.iter().copied().filter(|&each| self.exists(each)).collect();
        let Some(&first) = offered.first() else { return Ok(()) };
        if offered.iter().any(|each| self.missing.contains(each)) {
            return Err(Stop);
        }
        self.missing.push(first);
        self.missing.extend(first.entry().map_or(&[][..], Entry::capabilities));
        let (at, name) = (Problem::from(at).once_for(first.0), entry.name());
        fail!(at, MISSING_CAPABILITY, "`{name}` needs the capability {}", any_of(&offered))
    }

    /// Whether the target environment's SPIR-V has any way to declare it.
    fn exists(&self, capability: Capability) -> bool {
        let newest = self.cx.env.newest_spirv();
        capability.entry().is_some_and(|entry| {
            entry.first_version().is_some_and(|first| first <= newest)
                || !entry.extensions().is_empty()
                || !entry.capabilities().is_empty()
        })
    }

    #[inline]
    fn check_version(&self, at: Operand, entry: &Entry, is_enabled: bool) -> Check {
        let is_core = entry.first_version().is_some_and(|first| first <= self.version);
        if is_core && entry.last_version().is_none() {
            return Ok(());
        }
        self.check_unusual_version(at, entry, is_enabled || is_core)
    }

    #[cold]
    fn check_unusual_version(&self, at: Operand, entry: &Entry, is_enabled: bool) -> Check {
        let (version, name, extensions) = (self.version, entry.name(), entry.extensions());
        // One missing extension can disable many things.
        let cause = extensions.first().map_or(entry.value, |first| !(first.index() as u32));
        let at = Problem::from(at).once_for(cause);
        if let Some(last) = entry.last_version().filter(|&last| last < version) {
            return fail!(
                at,
                VERSION,
                "`{name}` ends with SPIR-V `{last}`; the module is `{version}`"
            );
        }
        if is_enabled || extensions.iter().any(|&each| self.cx.declared.has_extension(each)) {
            return Ok(());
        }
        let remedy = std::fmt::from_fn(|f| match (entry.first_version(), extensions) {
            (Some(first), []) => write!(f, "needs SPIR-V `{first}`"),
            (Some(first), _) => write!(f, "needs SPIR-V `{first}` or {}", any_of(extensions)),
            (None, []) => f.write_str("is reserved"),
            (None, _) => write!(f, "needs the extension {}", any_of(extensions)),
        });
        fail!(at, VERSION, "`{name}` {remedy}; the module is SPIR-V `{version}`")
    }
}
