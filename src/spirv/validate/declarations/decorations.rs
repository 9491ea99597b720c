//! The decorations of an id taken together, and against the code that uses it.

use std::cell::OnceCell;

use super::annotations::{TARGET, VALUE, is_memory_object};
use super::queries::*;
use super::uses::{FAST_MATH_DEFAULT, Uses};
use crate::spirv::validate::frame::*;

use Decoration as D;
use StorageClass as S;

codes! {
    CONFLICT = "spirv/decoration-conflict": "A decoration is repeated, or excluded by another decoration, an execution mode or the memory model.";
}

struct Checker<'a> {
    uses: &'a Uses<'a>,
    innermost: OnceCell<TypeTable<u32>>,
}

pub(super) fn check(cx: &Context, uses: &Uses) {
    let checker = Checker { uses, innermost: OnceCell::new() };
    let mut previous: Option<Decorated> = None;
    let mut has_rounding = false;
    for decorated in cx.all_decorations().filter(|it| it.is_sound()) {
        let key = |it: Decorated| (it.target, it.member, it.kind);
        let twin = previous.replace(decorated).filter(|&it| key(it) == key(decorated));
        let Some(target) = cx.lookup(decorated.target).filter(|&it| is_sound(it)) else { continue };
        has_rounding |= decorated.kind == D::FPRoundingMode;
        let _ = check_conflicts(target, decorated, twin)
            .and_then(|()| checker.check_target(target, decorated));
    }
    let has_groups = cx.has_opcode(Op::DecorationGroup);
    let rounds_stores = has_rounding && cx.declared.has(Capability::Shader);
    if has_groups || rounds_stores {
        for user in cx.instructions().filter(|&it| is_sound(it)) {
            user.raw().for_each_id(|word, _| _ = check_use(user.operand_at(word), rounds_stores));
        }
    }
}

fn check_conflicts(target: Inst, decorated: Decorated, twin: Option<Decorated>) -> Check {
    let Decorated { kind, member, inst, .. } = decorated;
    // Groups and strings may repeat and contradict.
    let is_direct = |it: &Decorated| {
        it.inst.raw().id(1) == it.target
            && matches!(it.inst.op(), Op::Decorate | Op::MemberDecorate | Op::MemberDecorateIdEXT)
    };
    if !is_direct(&decorated) {
        return Ok(());
    }
    let (at, subject) = (declaration(target, decorated), subject(target, member));
    let may_repeat = matches!(kind, D::UserSemantic | D::FuncParamAttr);
    let repeats = twin.is_some_and(|twin| is_direct(&twin)) && !may_repeat;
    require!(!repeats, at, CONFLICT, "{subject} has `{kind}` more than once")?;
    let (rival, at) = match (kind, member) {
        (D::Block, None) => (D::BufferBlock, at),
        (D::Restrict, None) => (D::Aliased, at),
        (D::RestrictPointer, None) => (D::AliasedPointer, at),
        (D::FPFastMathMode, None) => (D::NoContraction, inst.into()),
        (D::RowMajor, Some(_)) => (D::ColMajor, at),
        (D::Offset, Some(_)) => (D::OffsetIdEXT, at),
        _ => return Ok(()),
    };
    let others = member.map_or(target.decorations(), |n| Type(target).member_decorations(n));
    let Some(other) = others.get(rival).filter(is_direct) else { return Ok(()) };
    let is_later = kind == D::FPFastMathMode && other.inst.index > inst.index;
    let at = if is_later { other.inst.into() } else { at };
    fail!(at, CONFLICT, "{subject} has both `{kind}` and `{rival}`")
}

impl Checker<'_> {
    fn check_target(&self, target: Inst, decorated: Decorated) -> Check {
        let (cx, op, Decorated { kind, member, .. }) = (target.cx, target.op(), decorated);
        let (at, subject) = (declaration(target, decorated), subject(target, member));
        let is_member = member.is_some() && op == Op::TypeStruct;
        let (fits, expected) = match kind {
            D::Coherent | D::Volatile => {
                let is_banned = cx.declared.has(Capability::VulkanMemoryModel);
                return require!(
                    !is_banned,
                    at.once_for(u32::MAX),
                    CONFLICT,
                    "{subject} is `{kind}`; the Vulkan memory model says that on each access instead"
                );
            }
            _ if op == Op::DecorationGroup => return Ok(()),
            D::NoContraction | D::FPFastMathMode => return self.check_fast_math(target, decorated),
            D::FPRoundingMode => return check_rounding(target, decorated),
            D::Component => return self.check_component(target, decorated),
            D::NonWritable | D::NonReadable if member.is_none() => (
                is_memory_object(target) && may_limit_access(target, kind)?,
                "a buffer, a storage image or a tensor",
            ),
            D::Uniform | D::UniformId => {
                if kind == D::UniformId {
                    decorated.parameter(0).expect_execution_scope()?;
                }
                let has_type = target.raw().result_type().is_some();
                (has_type && target.ty()?.op() != Op::TypeVoid, "a value")
            }
            D::NoSignedWrap | D::NoUnsignedWrap => (
                op.is_extended()
                    || matches!(
                        op,
                        Op::IAdd | Op::ISub | Op::IMul | Op::SNegate | Op::ShiftLeftLogical
                    ),
                "integer arithmetic that can overflow",
            ),
            D::Block | D::BufferBlock => (op == Op::TypeStruct, "a structure"),
            D::Location => (op == Op::Variable || is_member, "a typed variable or a member"),
            D::RelaxedPrecision => (!target.is_type() || is_member, "a value or a member"),
            _ => return Ok(()),
        };
        require!(
            fits,
            at,
            TARGET,
            "`{kind}` is on {subject}, {}; expected {expected}",
            target.kind()
        )
    }

    fn check_fast_math(&self, target: Inst, decorated: Decorated) -> Check {
        let is_old_style = decorated.kind == D::NoContraction
            || FPFastMathMode(decorated.value()).contains(FPFastMathMode::Fast);
        let which = if decorated.kind == D::NoContraction { "NoContraction" } else { "Fast" };
        require!(
            !is_old_style || self.uses.reach(target) & FAST_MATH_DEFAULT == 0,
            declaration(target, decorated),
            CONFLICT,
            "`{}` is `{which}`, but is reached from an entry point with `FPFastMathDefault`",
            name(target)
        )
    }

    fn check_component(&self, target: Inst, decorated: Decorated) -> Check {
        let (at, subject) = (declaration(target, decorated), subject(target, decorated.member));
        let ty = match decorated.member {
            Some(member) => member_operand(target, member).definition()?.as_type().ok_or(Stop)?,
            None => {
                let fits = target.op() == Op::FunctionParameter
                    || target.op() == Op::Variable
                        && matches!(storage(target), S::Input | S::Output);
                require!(
                    fits,
                    at,
                    TARGET,
                    "`Component` is on {subject}; expected an input or output"
                )?;
                data_type(target)?
            }
        };
        if !target.cx.is_vulkan() {
            return Ok(());
        }
        let ty =
            Type(target.cx.inst(self.innermost.get_or_init(|| innermost_types(target.cx)).get(ty)));
        let (first, count) = (decorated.value(), ty.count().unwrap_or(0));
        let (vuid, rule) = match ty.width() {
            None => ("StandaloneSpirv-Component-10583", "only numbers and vectors have components"),
            _ if first > 3 => ("StandaloneSpirv-Component-04920", "the last component is 3"),
            Some(16 | 32) if count > 4 - first => {
                ("StandaloneSpirv-Component-04921", "it runs past component 3")
            }
            Some(64) if count > 2 => ("StandaloneSpirv-Component-07703", "it needs two locations"),
            Some(64) if first % 2 == 1 => {
                ("StandaloneSpirv-Component-04923", "it must start at 0 or 2")
            }
            Some(64) if first + 2 * count > 4 => {
                ("StandaloneSpirv-Component-04922", "it runs past component 3")
            }
            _ => return Ok(()),
        };
        fail!(at.vuid(vuid), VALUE, "{subject}, a `{ty}`, has `Component {first}`, but {rule}")
    }
}

/// Whether `NonWritable` or `NonReadable` means something for this memory.
fn may_limit_access(object: Inst, kind: D) -> Check<bool> {
    let class = object.ty()?.storage_class().ok_or(Stop)?;
    let forbids_writes = kind == D::NonWritable;
    match (object.op(), class) {
        (Op::BufferPointerEXT, _) => return Ok(!(class == S::Uniform && forbids_writes)),
        (Op::RawAccessChainNV, _) | (Op::Variable, S::TileAttachmentQCOM) => return Ok(true),
        (Op::Variable, S::Function | S::Private) => {
            return Ok(forbids_writes && object.cx.module.header().version >= Version::new(1, 4));
        }
        _ => {}
    }
    let Ok(data) = data_type(object).map(without_array) else {
        return Ok(matches!(class, S::Uniform | S::StorageBuffer | S::PhysicalStorageBuffer));
    };
    let has = |kind| data.decorations().has(kind);
    Ok(match class {
        // Vulkan has its own error for a buffer that is no block.
        S::Uniform | S::StorageBuffer if object.cx.is_vulkan() && is_variable(object) => true,
        S::Uniform => has(D::Block) || has(D::BufferBlock),
        S::StorageBuffer | S::PhysicalStorageBuffer => has(D::Block),
        S::UniformConstant if object.op() != Op::UntypedVariableKHR => {
            data.op() == Op::TypeTensorARM
                || data.op() == Op::TypeImage && data.0.raw().word(7) == 2
        }
        _ => false,
    })
}

fn check_rounding(target: Inst, decorated: Decorated) -> Check {
    let (cx, op, at) = (target.cx, target.op(), declaration(target, decorated));
    let is_root =
        target.ext_set() == Some(ExtSet::OpenCl) && OpenCl(target.ext_number()) == OpenCl::sqrt;
    let is_conversion = (Op::ConvertFToU.0..=Op::ConvertUToF.0).contains(&op.0);
    let (fits, expected) = match op {
        Op::FConvert => (true, ""),
        _ if cx.declared.has(Capability::Shader) => (false, "an `OpFConvert`"),
        _ if !cx.declared.has(Capability::Kernel) => (true, ""),
        _ if op == Op::FDiv || is_root => return target.needs(Capability::RoundedDivideSqrtINTEL),
        _ => (is_conversion, "a conversion to or from floats"),
    };
    require!(fits, at, TARGET, "`FPRoundingMode` is on {}; expected {expected}", target.kind())?;
    let mode = FPRoundingMode(decorated.value());
    require!(
        !cx.is_vulkan() || matches!(mode, FPRoundingMode::RTE | FPRoundingMode::RTZ),
        at.vuid("StandaloneSpirv-FPRoundingMode-04675"),
        VALUE,
        "The rounding mode is `{mode}`; Vulkan takes `RTE` or `RTZ`"
    )
}

/// Groups, and a shader's rounded conversions, have few legal uses.
fn check_use(operand: Operand, rounds_stores: bool) -> Check {
    let (user, used) = (operand.inst, operand.definition()?);
    let is_group = used.op() == Op::DecorationGroup;
    let is_rounded =
        rounds_stores && used.op() == Op::FConvert && used.decorations().has(D::FPRoundingMode);
    if !(is_group || is_rounded) || user.ext_set().is_some_and(ExtSet::is_non_semantic) {
        return Ok(());
    }
    let (fits, rule) = match user.op() {
        Op::Name | Op::Decorate | Op::GroupDecorate | Op::GroupMemberDecorate => return Ok(()),
        _ if is_group => (false, "a group can only be named, decorated and applied"),
        op => (
            op == Op::FConvert
                || op.class() == Class::Annotation
                || op == Op::Store && operand.word == 2 && stores_rounded(user.operand_at(1).ty()?),
            "a rounded conversion can only be stored, as 16-bit floats, in a buffer or an interface",
        ),
    };
    let at = Problem::from(used).see(user, "the use");
    require!(fits, at, TARGET, "`{}` is used by `{}`, but {rule}", name(used), user.name())
}

fn stores_rounded(pointer: Type) -> bool {
    let classes = [
        S::StorageBuffer,
        S::PhysicalStorageBuffer,
        S::Uniform,
        S::PushConstant,
        S::Input,
        S::Output,
    ];
    let scalar = pointer.pointee().and_then(Type::scalar);
    scalar.is_some_and(|it| it.op() == Op::TypeFloat && it.width() == Some(16))
        && pointer.storage_class().is_some_and(|class| classes.contains(&class))
}
